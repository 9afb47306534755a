// The one render: it makes the whole page show a state. No other code writes to the page, and
// none reads anything back from it.

import { $, setText } from "../browser/dom.js";
import { isEnabled } from "../commands/table.js";
import { renderMore } from "./more.js";
import { renderNewGame } from "./new-game.js";
import { showIf } from "./parts.js";
import { renderPlay } from "./play.js";

/** @param {State} state */
export function render(state) {
  showIf("#not-started", false);
  renderPlay(state);
  if (state.dialog === "new") renderNewGame(state);
  if (state.dialog === "more") renderMore(state);
  for (const control of document.querySelectorAll("button[data-command], select[data-command]")) {
    const name = control.getAttribute("data-command") ?? "";
    control.toggleAttribute("disabled", !isEnabled(name, state));
  }
  renderWait(state);
  for (const dialog of document.querySelectorAll("dialog")) {
    const isOpen = dialog.id === `${state.dialog}-dialog`;
    if (isOpen && !dialog.open) dialog.showModal();
    if (!isOpen && dialog.open) dialog.close();
  }
}

/** @param {State} state */
function renderWait({ waits, dialog }) {
  const wait = Object.values(waits).find(Boolean);
  showIf("#wait", wait);
  if (!wait) return;
  // An open dialog covers all that is outside it.
  const parent = dialog ? $(`#${dialog}-dialog`) : document.body;
  if ($("#wait").parentElement !== parent) parent.append($("#wait"));
  setText($("#wait span"), wait.text);
  if (wait.share === undefined) $("#wait progress").removeAttribute("value");
  else $("#wait progress").setAttribute("value", String(wait.share));
}
