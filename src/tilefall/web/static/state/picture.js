// A screenshot that is being checked: what was read in it, the player's corrections, and the
// doubts that they have settled.

import { editRules, ruleSetOf, splitRules, tidyRules } from "./forms.js";
import { capitalized, count, same, tileCount } from "./values.js";

/** @type {(id: string, size: Size) => Picture} */
export function newPicture(id, size) {
  return {
    id,
    size,
    games: null,
    game: null,
    changes: "",
    colors: null,
    moveLimit: null,
    grid: null,
    dragged: null,
    answered: null,
    reading: null,
    failure: null,
    corrections: [],
    agreed: [],
    isAdjusting: false,
    showsWhole: false,
  };
}

/** @type {(picture: Picture) => {title: string, rules: string} | undefined} */
const chosenGame = ({ games, game }) => (game === null ? undefined : games?.[game]);

/**
 * The rules' name, or "" until the player has said which game it is.
 * @type {(menu: Menu, picture: Picture) => string}
 */
export function rulesOf(menu, picture) {
  const base = chosenGame(picture)?.rules ?? "";
  return tidyRules(editRules(menu, base, { changes: picture.changes }));
}

/**
 * What has yet to be asked about the picture: which games it may show, or what its cells hold.
 * @param {Menu} menu
 * @param {Picture} picture
 */
export function neededReading(menu, picture) {
  const { id, games, grid, colors } = picture;
  const rules = rulesOf(menu, picture);
  if (games && !rules) return null;
  const request = games ? { rules, size: grid?.size, colors } : {};
  const needed = { id, action: games ? "picture" : "games", box: grid?.box, request };
  return JSON.stringify(needed) === picture.answered ? null : needed;
}

/**
 * Confirmed doubts were about the old reading, so they count only if the new one is the same.
 * @type {(picture: Picture, reading: Reading) => Picture}
 */
export function withReading(picture, reading) {
  const old = picture.reading;
  const isSame = same([reading.columns, reading.box], [old?.columns, old?.box]);
  return { ...picture, reading, failure: null, agreed: isSame ? picture.agreed : [] };
}

/**
 * The grid over the picture. Where none was found, it is a box in the middle to start from.
 * @type {(menu: Menu, picture: Picture) => PictureGrid | null}
 */
export function shownGrid(menu, picture) {
  const { grid, reading, failure } = picture;
  if (grid) return grid;
  if (reading)
    return { box: reading.box, size: [reading.columns.length, reading.columns[0].length] };
  const ruleSet = ruleSetOf(menu, rulesOf(menu, picture));
  if (!failure || !ruleSet) return null;
  const [width, height] = picture.size;
  const box = [0.1 * width, 0.1 * height, 0.8 * width, 0.8 * height].map(Math.round);
  return { box: /** @type {Box} */ (box), size: ruleSet.usualSize };
}

const SMALLEST_SIDE = 8; // pixels

/** @type {(box: Box, edge: string, pixels: number) => Box} */
export function withEdgeMoved([left, top, width, height], edge, pixels) {
  if (edge === "right") return [left, top, Math.max(SMALLEST_SIDE, width + pixels), height];
  if (edge === "bottom") return [left, top, width, Math.max(SMALLEST_SIDE, height + pixels)];
  const shift = Math.min(pixels, (edge === "left" ? width : height) - SMALLEST_SIDE);
  if (edge === "left") return [left + shift, top, width - shift, height];
  return [left, top + shift, width, height - shift];
}

const MARGIN = 0.11; // of the grid's size: how much of the picture shows around it

/**
 * The part of the picture that is shown.
 * @type {(menu: Menu, picture: Picture) => Box}
 */
export function viewOf(menu, picture) {
  const grid = shownGrid(menu, picture);
  const showsWhole = !picture.reading || (picture.isAdjusting && picture.showsWhole);
  if (!grid || showsWhole) return [0, 0, ...picture.size];
  const [left, top, width, height] = grid.box;
  const margin = MARGIN * Math.max(width, height);
  return [left - margin, top - margin, width + 2 * margin, height + 2 * margin];
}

/** @type {(reading: Reading, point: [number, number]) => Cell} */
function cellAt({ box: [left, top, width, height], columns }, [x, y]) {
  return [
    Math.floor(((x - left) / width) * columns.length),
    Math.floor(((top + height - y) / height) * columns[0].length),
  ];
}

/** @type {(reading: Reading, cell: Cell) => [number, number]} */
function middleOf({ box: [left, top, width, height], columns }, [x, y]) {
  return [
    left + ((x + 0.5) * width) / columns.length,
    top + height - ((y + 0.5) * height) / columns[0].length,
  ];
}

/**
 * The tiles with the player's corrections, and the cells that are still in doubt. A correction to
 * a color that is no longer read is such a doubt.
 * @type {(picture: Picture, reading: Reading) => {columns: Grid, doubtful: Cell[]}}
 */
export function corrected({ corrections, agreed }, reading) {
  const columns = reading.columns.map((column) => [...column]);
  const doubtful = new Map(reading.doubtful.map((cell) => [`${cell}`, cell]));
  for (const { point, color } of corrections) {
    const [x, y] = cellAt(reading, point);
    if (columns[x]?.[y] === undefined) continue;
    if (color === null || reading.styles.some((style) => style.color === color)) {
      columns[x][y] = color;
      doubtful.delete(`${x},${y}`);
    } else {
      doubtful.set(`${x},${y}`, [x, y]);
    }
  }
  return {
    columns,
    doubtful: [...doubtful.values()].filter((cell) => !agreed.includes(`${cell}`)),
  };
}

/**
 * Each press gives the cell the next color, and after the last one none.
 * @type {(picture: Picture, cell: Cell) => Picture}
 */
export function correct(picture, cell) {
  const { reading } = picture;
  if (!reading) return picture;
  const colors = [...reading.styles.map(({ color }) => color), null];
  const now = corrected(picture, reading).columns[cell[0]][cell[1]];
  const color = colors[(colors.indexOf(now) + 1) % colors.length];
  const others = picture.corrections.filter(({ point }) => !same(cellAt(reading, point), cell));
  return { ...picture, corrections: [...others, { point: middleOf(reading, cell), color }] };
}

/**
 * The next doubt to settle: first each about the whole picture, and then the cells together.
 * @type {(picture: Picture) => {text: string, keys: string[]} | null}
 */
export function nextDoubt(picture) {
  const { reading, agreed } = picture;
  if (!reading) return null;
  const whole = reading.doubts.find((text) => !agreed.includes(text));
  if (whole) {
    const cure = "Compare with your game, and adjust the grid or take a new screenshot.";
    return { text: `${capitalized(whole)}. ${cure}`, keys: [whole] };
  }
  const { doubtful } = corrected(picture, reading);
  if (!doubtful.length) return null;
  const text = `Unsure of ${count(doubtful.length, "marked cell")}. Press any that is wrong.`;
  return { text, keys: doubtful.map(String) };
}

/** @type {(picture: Picture) => Picture} */
export function agree(picture) {
  return { ...picture, agreed: [...picture.agreed, ...(nextDoubt(picture)?.keys ?? [])] };
}

/**
 * The reading, unless a newer one is on its way.
 * @type {(state: State) => Reading | null}
 */
export function currentReading({ menu, picture }) {
  return picture && !neededReading(menu, picture) ? picture.reading : null;
}

/** @type {(state: State) => boolean} */
export function isSettled(state) {
  return Boolean(state.picture && currentReading(state) && !nextDoubt(state.picture));
}

/** @type {(state: State) => Message} */
export function pictureStatus({ menu, picture }) {
  if (!picture) return { text: "", tone: "" };
  const { reading, failure } = picture;
  if (neededReading(menu, picture)) return { text: "Reading the picture…", tone: "busy" };
  if (failure) {
    return { text: failure, tone: "error", offers: [{ label: "Try again", command: "reread" }] };
  }
  if (!reading) return { text: "", tone: "" };
  const { columns } = corrected(picture, reading);
  const size = `${columns.length} × ${columns[0].length}`;
  const seen = `${size}, ${count(tileCount(columns), "tile")}, ${count(reading.styles.length, "color")}.`;
  const doubt = nextDoubt(picture);
  if (doubt) return { text: `${seen} ${doubt.text}`, tone: "no" };
  const how = picture.isAdjusting
    ? "Drag a handle to move an edge."
    : "Press a wrong cell to change it.";
  return { text: `${seen} ${how}`, tone: "" };
}

/**
 * The board, with the name and the tiles of the player's game. Throws if it is no board.
 * @param {Menu} menu
 * @param {Picture} picture
 * @param {Reading} reading
 */
export function pictureGame(menu, picture, reading) {
  const grid = corrected(picture, reading).columns;
  const columns = grid.map((column) => column.filter((color) => color !== null));
  const floating = columns.findIndex(({ length }, x) => grid[x].slice(0, length).includes(null));
  if (floating >= 0) {
    throw new Error(`A tile floats in column ${floating + 1}. Correct it, or the cell below.`);
  }
  if (!tileCount(columns)) throw new Error("The grid holds no tiles.");
  const rules = rulesOf(menu, picture);
  const moves = ruleSetOf(menu, rules)?.puzzle ? picture.moveLimit : null;
  const { changes } = splitRules(rules);
  return {
    board: { columns, height: reading.height, rules, name: "", moves, exact: false },
    title: `${chosenGame(picture)?.title}${changes && ` (${changes})`}`,
    tiles: Object.fromEntries(reading.styles.map((style) => [style.color, style.picture ?? ""])),
  };
}
