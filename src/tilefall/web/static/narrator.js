// The board in words, for a screen reader.

import { $, count } from "./util.js";

export function announce(...sentences) {
  $("#cursor-text").textContent = sentences.filter(Boolean).join(" ");
}

export function worth({ cells, points }) {
  return count(cells.length, "tile") + (points === null ? "" : ` · ${points < 0 ? "" : "+"}${points}`);
}

function colorAt({ columns, styles }, [x, y]) {
  return styles.find(({ color }) => color === columns[x]?.[y])?.name ?? "empty";
}

export function cellWords(position, [x, y], detail = "") {
  return `Column ${x}, row ${y}: ${colorAt(position, [x, y])}${detail && `, ${detail}`}.`;
}

export function hintWords(position, { move, cells }) {
  const [x, y, direction] = move;
  const [color, place] = [colorAt(position, move), `at column ${x}, row ${y}`];
  if (direction) return `Hint: move the ${color} tile ${place} ${direction}.`;
  return `Hint: pick the ${count(cells.length, `${color} tile`)} ${place}.`;
}

export function outcomeWords({ steps, score, tilesLeft }, moved) {
  const gone = steps.filter(({ kind }) => kind === "remove").flatMap(({ cells }) => cells).length;
  const move = moved ? `${count(gone, "tile")} removed. ` : "";
  return `${move}${count(tilesLeft, "tile")} left.${score === null ? "" : ` Score ${score}.`}`;
}
