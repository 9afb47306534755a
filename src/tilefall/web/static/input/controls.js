// Connects buttons, fields, keys, the clipboard and dropped files to the table of commands.

import { $, focusBoard } from "../browser/dom.js";
import { commands, run } from "../commands/table.js";
import { isFollowing } from "../state/advice.js";
import { showsTab } from "../state/initial.js";
import { set, state } from "../store.js";
import { press } from "./taps.js";

export function listenToControls() {
  addEventListener("click", onClick, true);
  addEventListener("input", onInput);
  addEventListener("change", onFileChosen);
  addEventListener("focusout", () => state.typing && setTimeout(endTyping));
  addEventListener("keydown", onKey, true);
  addEventListener("paste", onPaste);
  addEventListener("dragover", (event) => {
    if (event.dataTransfer?.types.includes("Files")) event.preventDefault();
  });
  addEventListener("drop", onDrop);
  for (const dialog of document.querySelectorAll("dialog")) {
    // Escape and a phone's Back gesture cancel, and the browser may then close it by itself.
    dialog.addEventListener("cancel", (event) => event.target === dialog && run("closeDialog"));
  }
}

/** A field that is left shows the value that counts. */
function endTyping() {
  if (state.typing?.field !== document.activeElement?.getAttribute("name")) set({ typing: null });
}

/** @param {MouseEvent} event */
function onClick(event) {
  if (!(event.target instanceof Element)) return;
  const button = event.target.closest("button");
  const name = button?.dataset.command;
  const isByPointer = event.detail > 0;
  const isRepeat = press.isRepeat && name && !commands[name].repeatable;
  if (isByPointer && (press.isStray || isRepeat)) return event.preventDefault();
  if (!button || !name) return;
  // An offer goes with its message, and would take the keyboard's focus along.
  if (button.closest("#offers")) focusBoard();
  run(name, button.dataset.value);
}

/** @param {Event} event */
function onInput({ target }) {
  const input = /** @type {HTMLInputElement} */ (target);
  const name = input.dataset.command;
  if (!name || input.type === "file") return;
  if (input.type === "checkbox") run(name, input.checked);
  // A number field hides a text that is no number, and that must not count as empty.
  else run(name, input.validity.badInput ? "?" : input.value);
}

/** @param {Event} event */
function onFileChosen({ target }) {
  if (!(target instanceof HTMLInputElement) || !target.files?.length) return;
  run(target.dataset.command ?? "", target.files[0]);
  target.value = ""; // so that the same file counts as a change
}

/** @returns {KeyScope | null} */
function keyScope() {
  if (state.dialog) return showsTab(state, "paint") ? "paint" : null;
  if (!isFollowing(state)) return "play";
  return state.isMarking ? "marking" : "guide";
}

/**
 * Such as "u", "Mod+Shift+z" or "ArrowLeft".
 * @param {KeyboardEvent} event
 */
function keyName({ key = "", ctrlKey, metaKey, shiftKey }) {
  const isLetter = /^[a-z]$/i.test(key);
  const parts = [isLetter ? key.toLowerCase() : key];
  if (isLetter && shiftKey) parts.unshift("Shift");
  if (ctrlKey || metaKey) parts.unshift("Mod");
  return parts.join("+");
}

/**
 * Enter that is held down would press a button again and again, like a double tap.
 * @param {KeyboardEvent} event
 */
function isHeldOnButton({ key, repeat, target }) {
  const name = target instanceof HTMLButtonElement && target.dataset.command;
  return key === "Enter" && repeat && name && !commands[name].repeatable;
}

/** @param {KeyboardEvent} event */
function onKey(event) {
  if (isHeldOnButton(event)) return event.preventDefault();
  const scope = keyScope();
  const key = keyName(event);
  // A field keeps its keys. But the browser's own undo of a number would go round Paint's history.
  const fields = scope === "paint" ? "[type=text]" : "select, input";
  const isInField = event.target instanceof Element && event.target.matches(fields);
  if (!scope || isInField || event.altKey) return;
  const name = Object.keys(commands).find((each) => commands[each].keys?.[scope]?.includes(key));
  if (name) {
    event.preventDefault();
    event.stopPropagation();
    run(name);
  } else if (scope === "play" && key.startsWith("Arrow") && event.target !== $("#board")) {
    $("#board").focus();
  }
}

/**
 * A spreadsheet puts both text and a picture of it on the clipboard.
 * @param {ClipboardEvent} event
 */
function onPaste({ clipboardData }) {
  const text = clipboardData?.getData("text") ?? "";
  const file = clipboardData?.files[0];
  if (file && !text.trim().includes("\n")) run("takeFile", file);
  else if (!state.dialog) run("takeText", text);
}

/** @param {DragEvent} event */
function onDrop(event) {
  const file = event.dataTransfer?.files[0];
  if (!file) return;
  event.preventDefault();
  run("takeFile", file);
}
