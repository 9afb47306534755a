// The More dialog: the rules, the downloads, and what the browser keeps.

import { $, setText } from "../browser/dom.js";
import { levelOf, movesTiles, takesMoveLimit } from "../state/game.js";
import { SILENCE } from "../state/status.js";
import { count } from "../state/values.js";
import { showIf, showLabelIf, showMessage, showNumber } from "./parts.js";

const POINTING = "Point at a group to see its worth, or hold a finger on it and slide to another.";
const DRAGGING = "In place of a drag, you can pick a tile and then the cell beside it.";

/** @param {State} state */
export function renderMore(state) {
  const { position } = state;
  const { replaced } = levelOf(state.game);
  setText($("#rules-title"), `How to play ${position?.title ?? ""}`.trim());
  setText($("#rules-text"), position?.briefing ?? "Start a game, and its rules appear here.");
  setText($("#controls-text"), movesTiles(position) ? DRAGGING : POINTING);
  showLabelIf("moveLimit", takesMoveLimit(state));
  showNumber(state, "moveLimit", position?.target?.moves ?? null);
  showIf("#may-delete", !state.isPersistent);
  showIf("#replaced", replaced);
  setText($("#switch"), `Switch to that line of ${count(replaced?.moves.length ?? 0, "move")}`);
  showMessage("#more-status", state.dialogMessage ?? SILENCE);
}
