// The tab Recent. A row shows the player's own result, whatever they have watched since.

import { $, element, setChildren, setText } from "../browser/dom.js";
import { boardOf, levelOf } from "../state/game.js";
import { isBySolver } from "../state/level.js";
import { count } from "../state/values.js";
import { checkRadio, radio, showIf } from "./parts.js";

/** @param {State} state */
export function renderRecent({ recent: { rows, chosen }, game: inPlay, menu }) {
  showIf("#no-recent", !rows.length);
  const ids = rows.map(({ game }) => game.id);
  const elements = setChildren($("#recent"), ids, emptyRow);
  checkRadio("recent", chosen);
  for (const [index, { game, isRemoved, position }] of rows.entries()) {
    const [title, progress, result] = elements[index].querySelectorAll("span > *");
    const [input, toggle] = elements[index].querySelectorAll("input, button");
    setText(title, titleOf(menu, game));
    setText(progress, progressOf(game));
    setText(result, position ? resultOf(position) : "");
    input.toggleAttribute("disabled", isRemoved);
    setText(toggle, isRemoved ? "Bring back" : "Remove");
    elements[index].classList.toggle("in-play", game.id === inPlay?.id);
    const canvas = elements[index].querySelector("canvas");
    if (canvas && position) drawSmall(canvas, boardOf(game), position.styles);
  }
}

/** @type {(id: string) => HTMLElement} */
function emptyRow(id) {
  const lines = [element("span"), element("small"), element("small", { class: "result" })];
  const picture = element("canvas", { "aria-hidden": "true" });
  const choice = radio("recent", id, "chooseRecent");
  return element(
    "div",
    {},
    element("label", {}, choice, picture, element("span", {}, ...lines)),
    element("button", { class: "quiet", "data-command": "toggleRecent", "data-value": id }),
    element("small", {}, "in play"),
  );
}

/** @type {(menu: Menu, game: Game) => string} */
function titleOf(menu, game) {
  const { name, rules, columns, height } = boardOf(game);
  const title = game.title ?? menu.rules[rules]?.title ?? rules;
  return [name, title, `${columns.length}×${height}`].filter(Boolean).join(" · ");
}

/** @type {(game: Game) => string} */
function progressOf(game) {
  const level = levelOf(game);
  const won = Object.values(game.levels).filter((each) => each.won).length;
  const facts = [];
  if (game.boards.length > 1) facts.push(`${won} of ${game.boards.length} boards won`);
  else facts.push(count(level.finished?.length ?? level.played, "move"));
  if (game.boards.length === 1 && won) facts.push("won");
  if (!level.finished && isBySolver({ ...level, watched: null })) facts.push("with the solver");
  const when = new Date(game.touched).toLocaleString(undefined, {
    dateStyle: "medium",
    timeStyle: "short",
  });
  const isDated = game.touched > 1; // the first release stored no time
  return facts.join(", ") + (isDated ? ` · ${when}` : "");
}

/** @type {(position: Position) => string} */
function resultOf({ ending, score, tilesLeft }) {
  if (ending) return ending.replace("No moves left. ", ""); // the row has room for two lines
  return `${count(tilesLeft, "tile")} left.${score === null ? "" : ` Score ${score}.`}`;
}

/**
 * A pixel for each tile of the starting board.
 * @type {(canvas: HTMLCanvasElement, board: Board, styles: Style[]) => void}
 */
function drawSmall(canvas, { columns, height }, styles) {
  canvas.width = columns.length;
  canvas.height = height;
  const context = canvas.getContext("2d");
  if (!context) return;
  for (const [x, column] of columns.entries()) {
    for (const [y, color] of column.entries()) {
      context.fillStyle = styles.find((style) => style.color === color)?.fill ?? "gray";
      context.fillRect(x, height - 1 - y, 1, 1);
    }
  }
}
