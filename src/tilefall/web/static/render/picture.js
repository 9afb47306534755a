// The tab Picture: the screenshot, with a grid over it that shows what was read.

import { $, element, field, setChildren, setOptions, setValue } from "../browser/dom.js";
import { setVariables } from "../browser/dom.js";
import { ruleSetOf } from "../state/forms.js";
import { corrected, currentReading, nextDoubt, rulesOf, shownGrid } from "../state/picture.js";
import { viewOf } from "../state/picture.js";
import { includesCell, range } from "../state/values.js";
import { tileElement } from "./board.js";
import { showIf, showLabelIf, showNumber, showOffers } from "./parts.js";

/** @param {State} state */
export function renderPicture(state) {
  const { menu, picture, image } = state;
  const ruleSet = picture ? ruleSetOf(menu, rulesOf(menu, picture)) : undefined;
  const grid = picture && shownGrid(menu, picture);
  const isAdjusting = Boolean(grid && picture?.isAdjusting);
  const games = picture?.games ?? [];

  showIf("#shot", picture);
  showIf("#games", games.length && !ruleSet);
  showIf("#shot-game", ruleSet);
  showIf("#shot-tools", isAdjusting);
  showLabelIf("limit", ruleSet?.puzzle);
  showIf("#agree", picture && currentReading(state) && nextDoubt(picture));
  if (!picture || !image) return;

  const offers = games.map(({ title }, value) => ({ label: title, command: "pictureGame", value }));
  showOffers("#games .actions", offers);
  setOptions(
    "pictureRules",
    games.map(({ title }, index) => [title, index]),
    picture.game,
  );
  field("adjust").checked = picture.isAdjusting;
  field("whole").checked = picture.showsWhole;
  showNumber(state, "columns", grid?.size[0] ?? null);
  showNumber(state, "rows", grid?.size[1] ?? null);
  showNumber(state, "colors", picture.colors);
  showNumber(state, "limit", picture.moveLimit);
  setValue("pictureChanges", picture.changes);
  showLabelIf("pictureChanges", ruleSet?.changeable);

  const view = viewOf(menu, picture);
  setVariables($("#shot"), { aspect: view[2] / view[3] });
  $("#shot").classList.toggle("adjusting", isAdjusting);
  if ($("#shot img").getAttribute("src") !== image.src)
    $("#shot img").setAttribute("src", image.src);
  place($("#shot img"), [0, 0, ...picture.size], view);
  showIf("#shot .frame", grid);
  if (!grid) return;
  place($("#shot .frame"), picture.dragged ?? grid.box, view);
  renderCells(picture, grid.size, currentReading(state));
}

/** @type {(target: HTMLElement, box: Box, view: Box) => void} */
function place({ style }, [left, top, width, height], [viewLeft, viewTop, viewWidth, viewHeight]) {
  style.left = `${(100 * (left - viewLeft)) / viewWidth}%`;
  style.top = `${(100 * (top - viewTop)) / viewHeight}%`;
  style.width = `${(100 * width) / viewWidth}%`;
  style.height = `${(100 * height) / viewHeight}%`;
}

/** @type {(picture: Picture, size: Size, reading: Reading | null) => void} */
function renderCells(picture, [columns, rows], reading) {
  setVariables($("#shot"), { columns, rows });
  const seen = reading && corrected(picture, reading);
  const topDown = range(rows).reverse();
  const cells = topDown.flatMap((y) => range(columns).map((x) => /** @type {Cell} */ ([x, y])));
  const buttons = setChildren($("#shot .cells"), cells, (cell) =>
    element("button", { "data-command": "correctCell", "data-value": JSON.stringify(cell) }),
  );
  for (const [index, [x, y]] of cells.entries()) {
    const style = reading?.styles.find(({ color }) => color === seen?.columns[x]?.[y]);
    const isDoubtful = Boolean(seen && includesCell(seen.doubtful, [x, y]));
    const words = `${style?.name ?? "empty"}${isDoubtful ? ", unsure" : ""}`;
    const button = buttons[index];
    button.setAttribute("aria-label", `Column ${x + 1}, row ${y + 1} from the bottom: ${words}`);
    button.classList.toggle("doubtful", isDoubtful);
    setChildren(button, style ? [style] : [], tileElement);
  }
}
