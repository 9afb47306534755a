// The tab Paint.

import { $, element, field, setChildren, setOptions, setText } from "../browser/dom.js";
import { setValue, setVariables } from "../browser/dom.js";
import { ruleSetOf } from "../state/forms.js";
import { isDownloaded, levelsOf, shownPainting } from "../state/level-set.js";
import { brushesFor, cellsOutside, chosenBrush, gridOf, isBlank } from "../state/painting.js";
import { SILENCE } from "../state/status.js";
import { cellWithin, count } from "../state/values.js";
import { BoardView, tileElement } from "./board.js";
import { checkRadio, radio, showIf, showLabelIf, showMessage, showNumber } from "./parts.js";
import { showOffers, showRules } from "./parts.js";

const canvas = new BoardView($("#canvas"));

const INVITATION =
  "Paint tiles, and the level is checked here. On a touch screen, tap a cell, or hold it and then sweep. Tiles drop when the game starts.";
const UNSAVED =
  "The browser will not save these levels. Download them, or remove games under Recent.";

/** @param {State} state */
export function renderPaint(state) {
  const { menu, levelSet, analysis } = state;
  const levels = levelsOf(levelSet);
  const painting = shownPainting(levelSet);
  const { width, height } = painting;

  /** @type {[string, number][]} */
  const names = levels.map(({ name }, index) => [
    `${index + 1} of ${levels.length}${name.trim() && `: ${name}`}`,
    index,
  ]);
  setOptions("paintLevel", names, levelSet.shown);

  const brushes = brushesFor(menu, painting);
  setVariables($("#new-dialog"), { aspect: width / height });
  const cursor = { kind: "cursor", cell: cellWithin(state.paintCursor, [width, height]) };
  canvas.draw({ columns: gridOf(painting), height, styles: brushes, marks: [cursor] });
  setText($("#canvas-text"), state.announcement);
  setChildren($("#brushes"), [...brushes, null], brushLabel);
  checkRadio("brush", chosenBrush(state, painting)?.name ?? "");

  showRules(menu, ["paintRules", "paintChanges"], painting.rules);
  showNumber(state, "width", width);
  showNumber(state, "height", height);
  showNumber(state, "target", painting.moves);
  setValue("boardName", painting.name);
  field("exact").checked = painting.exact;
  showLabelIf("target", ruleSetOf(menu, painting.rules)?.countsMoves);
  showLabelIf("exact", ruleSetOf(menu, painting.rules)?.puzzle);

  const isReport = analysis && analysis.lines.length > 0;
  const report = isReport ? { ...SILENCE, text: analysis.lines.join("\n") } : analysis?.headline;
  showMessage("#analysis", report ?? { text: INVITATION, tone: "quiet" });
  const longer = { label: "Search longer", command: "analyzeLonger", value: analysis?.longer ?? 0 };
  showOffers("#analysis-offers", longer.value ? [longer] : []);
  renderBackup(state);
}

/**
 * Where the browser may delete the levels, the designer sees whether a file has them all.
 * @param {State} state
 */
function renderBackup({ levelSet, isPersistent }) {
  const isSafe = isDownloaded(levelSet);
  showIf("#backup", !isPersistent);
  $("#backup").classList.toggle("blank", levelsOf(levelSet).every(isBlank));
  setText($("#backup"), isSafe ? "✓ Downloaded" : "Not downloaded");
  $("#backup").dataset.tone = isSafe ? "yes" : "no";
  showIf("#backup-note", !isPersistent);
}

/** @type {(style: Style | null) => HTMLElement} */
function brushLabel(style) {
  const choice = radio("brush", style?.name ?? "", "brush");
  choice.title = style?.name ?? "eraser";
  const look = style ? tileElement(style) : element("div", { class: "tile eraser" });
  return element("label", {}, choice, look);
}

/**
 * For the dialog's footer, which is always in view: the worst news first.
 * @type {(state: State) => Message}
 */
export function paintStatus({ levelSet, saved, analysis }) {
  if (!saved.levelSet) return { text: UNSAVED, tone: "no" };
  const cut = cellsOutside(shownPainting(levelSet)).length;
  if (!cut) return analysis?.headline ?? SILENCE;
  return {
    text: `This size leaves out ${count(cut, "painted tile")}. Undo, or make it larger.`,
    tone: "no",
    offers: [{ label: cut === 1 ? "Erase it" : "Erase them", command: "eraseOutside" }],
  };
}
