// The status line, and the buttons under it that go with what it says.

import { $, button, tell, whileBusy } from "./util.js";

/** A button that hands the keyboard to the board, since the next message removes it. */
export function offer(label, action) {
  return button(label, () => {
    $("#board").focus({ preventScroll: true });
    return action();
  });
}

export function say(text, tone = "", offers = []) {
  tell($("#status"), text, tone);
  $("#offers").replaceChildren(...offers);
}

export function sayWhile(text, work, usual = undefined) {
  $("#offers").replaceChildren();
  return whileBusy($("#status"), text, work, usual);
}

/** Say why something failed, where the player is looking: in the open dialog, if there is one. */
export function complain(error, offers = []) {
  const inDialog = $("dialog[open] [role=alert]");
  if (inDialog) tell(inDialog, error.message, "error");
  else say(error.message, "error", offers);
}
