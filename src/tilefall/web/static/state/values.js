// Small functions on plain values.

/** @type {(a: unknown, b: unknown) => boolean} */
export const same = (a, b) => JSON.stringify(a) === JSON.stringify(b);

/** @type {(number: number, noun: string) => string} */
export const count = (number, noun) => `${number} ${noun}${number === 1 ? "" : "s"}`;

/** @type {(text: string) => string} */
export const capitalized = (text) => text.charAt(0).toUpperCase() + text.slice(1);

/** @type {(length: number) => number[]} */
export const range = (length) => Array.from({ length }, (_, index) => index);

/** @type {(value: number, low: number, high: number) => number} */
export const clamp = (value, low, high) => Math.max(low, Math.min(value, high));

/** @type {(cells: Cell[], cell: Cell) => boolean} */
export const includesCell = (cells, [x, y]) => cells.some((cell) => cell[0] === x && cell[1] === y);

/** @type {(grid: Grid) => number} */
export const tileCount = (grid) => grid.flat().filter((color) => color !== null).length;

/** @type {(cell: Cell, size: Size) => Cell} */
export const cellWithin = ([x, y], [width, height]) => [
  clamp(x, 0, width - 1),
  clamp(y, 0, height - 1),
];

const OFFSETS = { right: [1, 0], left: [-1, 0], up: [0, 1], down: [0, -1] };

/** @type {(cell: Cell, direction: Direction) => Cell} */
export function neighbor([x, y], direction) {
  const [right, up] = OFFSETS[direction];
  return [x + right, y + up];
}

/**
 * The FNV-1a hash of a value's JSON.
 * @type {(value: unknown) => number}
 */
export function checksum(value) {
  const text = JSON.stringify(value);
  let hash = 0x811c9dc5;
  for (let index = 0; index < text.length; index++) {
    hash = Math.imul(hash ^ text.charCodeAt(index), 0x01000193);
  }
  return hash;
}
