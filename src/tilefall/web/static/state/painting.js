// One painted level. Its tiles stay where they are painted, and drop when it becomes a board.

import { ruleSetOf, tidyRules } from "./forms.js";
import { range } from "./values.js";

/** @type {(rules: string, size: Size) => Painting} */
export function blankPainting(rules, [width, height]) {
  return {
    tiles: {},
    width,
    height,
    sized: false,
    rules,
    name: "",
    moves: null,
    exact: false,
    styles: [],
  };
}

/** @type {(key: string) => number[]} */
const cellOf = (key) => key.split(",").map(Number);

/** @type {(painting: Painting) => boolean} */
export const isBlank = ({ tiles, name }) => !Object.keys(tiles).length && !name;

/** @type {(painting: Painting) => Grid} */
export function gridOf({ tiles, width, height }) {
  return range(width).map((x) => range(height).map((y) => tiles[`${x},${y}`] ?? null));
}

/**
 * The tiles beyond the size. They are kept, so that a larger size brings them back.
 * @type {(painting: Painting) => Cell[]}
 */
export function cellsOutside({ tiles, width, height }) {
  const cells = /** @type {Cell[]} */ (Object.keys(tiles).map(cellOf));
  return cells.filter(([x, y]) => x >= width || y >= height);
}

/**
 * A color of null erases.
 * @type {(painting: Painting, cells: Cell[], color: string | null) => Painting}
 */
export function paint(painting, cells, color) {
  const tiles = { ...painting.tiles };
  for (const [x, y] of cells) {
    if (color === null) delete tiles[`${x},${y}`];
    else tiles[`${x},${y}`] = color;
  }
  return { ...painting, tiles };
}

/**
 * Other rules bring their usual size, but never at the cost of the designer's work.
 * @type {(painting: Painting, rules: string, usual: Size) => Painting}
 */
export function withRules(painting, rules, [width, height]) {
  const cells = Object.keys(painting.tiles).map(cellOf);
  if (cells.length && painting.sized) return { ...painting, rules };
  return {
    ...painting,
    rules,
    width: Math.max(width, ...cells.map(([x]) => x + 1)),
    height: Math.max(height, ...cells.map(([, y]) => y + 1)),
    sized: false,
  };
}

/**
 * The usual brushes, but a color that the level came with takes the place of the one that looks
 * like it. So in a level of 1 and 2, the red brush paints 1.
 * @type {(menu: Menu, painting: Painting) => Style[]}
 */
export function brushesFor({ brushes }, { styles }) {
  const usual = brushes
    .map((brush) => styles.find(({ name }) => name === brush.name) ?? brush)
    .filter((brush) => styles.includes(brush) || !styles.some((own) => own.color === brush.color));
  return [...usual, ...styles.filter((style) => !usual.includes(style))];
}

/**
 * Null is the eraser. A brush that this level does not have gives way to its first.
 * @type {(state: State, painting: Painting) => Style | null}
 */
export function chosenBrush({ menu, brush }, painting) {
  const brushes = brushesFor(menu, painting);
  return brush ? (brushes.find(({ name }) => name === brush) ?? brushes[0]) : null;
}

/** @type {(board: Board, styles: Style[]) => Painting} */
export function paintingOf({ columns, height, rules, name, moves, exact }, styles) {
  const tiles = columns.flatMap((column, x) => column.map((color, y) => [`${x},${y}`, color]));
  return {
    tiles: Object.fromEntries(tiles),
    width: columns.length,
    height,
    sized: true,
    rules,
    name,
    moves,
    exact,
    styles: styles.map((style) => ({ ...style, picture: undefined })),
  };
}

/** @type {(menu: Menu, painting: Painting) => Board} */
export function paintedBoard(menu, painting) {
  const ruleSet = ruleSetOf(menu, painting.rules);
  const moves = ruleSet?.countsMoves ? painting.moves : null;
  return {
    columns: gridOf(painting).map((column) => column.filter((color) => color !== null)),
    height: painting.height,
    rules: tidyRules(painting.rules),
    name: painting.name.trim(),
    moves,
    exact: Boolean(ruleSet?.puzzle) && moves !== null && painting.exact,
  };
}
