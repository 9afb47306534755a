// The board in words, mostly for a screen reader. Columns and rows count from 1, as the steps do.

import { count } from "./values.js";

/** @typedef {{columns: Grid, styles: Style[]}} Tiles */

/** @type {(choice: Choice) => string} */
export function groupWords({ cells, points }) {
  const size = count(cells.length, "tile");
  return points === null ? size : `${size} · ${points < 0 ? "" : "+"}${points}`;
}

/** @type {(tiles: Tiles, x: number, y: number) => string} */
function colorAt({ columns, styles }, x, y) {
  return styles.find(({ color }) => color === columns[x]?.[y])?.name ?? "empty";
}

/** @type {(tiles: Tiles, cell: Cell, detail?: string) => string} */
export function cellWords(tiles, [x, y], detail = "") {
  return `Column ${x + 1}, row ${y + 1}: ${colorAt(tiles, x, y)}${detail && `, ${detail}`}.`;
}

/** @type {(position: Position, choice: Choice) => string} */
export function hintWords(position, { move: [x, y, direction], cells }) {
  const color = colorAt(position, x, y);
  const place = `at column ${x + 1}, row ${y + 1}`;
  if (direction) return `Hint: move the ${color} tile ${place} ${direction}.`;
  return `Hint: pick the ${count(cells.length, `${color} tile`)} ${place}.`;
}

/** @type {(position: Position, steps: Step[]) => string} */
export function outcomeWords({ score, tilesLeft }, steps) {
  const removed = steps.filter(({ kind }) => kind === "remove").flatMap(({ cells }) => cells);
  const sentences = [`${count(tilesLeft, "tile")} left.`];
  if (steps.length) sentences.unshift(`${count(removed.length, "tile")} removed.`);
  if (score !== null) sentences.push(`Score ${score}.`);
  return sentences.join(" ");
}
