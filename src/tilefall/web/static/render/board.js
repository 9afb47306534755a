// Draws a board, and animates the step that it is given. It knows no rules.

import { pause } from "../backend/latest.js";
import { element, setChildren, setVariables } from "../browser/dom.js";
import { range } from "../state/values.js";

/**
 * @typedef {object} Scene
 * @property {Grid} columns
 * @property {number} height
 * @property {Style[]} styles
 * @property {Step} [step] It is animated from its own tiles, in place of `columns`.
 * @property {boolean} [isCascade] Whether the step follows from an earlier one.
 * @property {Record<string, Cell[]>} [highlights] The tiles that get each class.
 * @property {Mark[]} marks
 * @property {boolean} [isNumbered] Whether the columns and rows are numbered, from 1.
 */

/** @typedef {{kind: string, cell: Cell, direction?: Direction, text?: string}} Mark */

const TURNS = { right: "0deg", down: "90deg", left: "180deg", up: "270deg" };

/** @type {(style: Style) => HTMLElement} */
export function tileElement({ color, fill, edge, ink, shape, letter, picture }) {
  const tile = element("div", { class: "tile", "data-color": color });
  setVariables(tile, { fill, edge, symbol: ink });
  if (picture) {
    tile.classList.add("pictured");
    setVariables(tile, { picture: `url("${picture}")` });
  } else if (shape.length) {
    const corners = shape.map(([x, y]) => `${50 + 47 * x}% ${50 + 47 * y}%`);
    setVariables(tile, { shape: `polygon(${corners})` });
  } else {
    tile.dataset.letter = letter;
  }
  return tile;
}

/** @type {(mark: Mark) => HTMLElement} */
function markElement({ kind, cell: [x, y], direction, text }) {
  const mark = element("div", { class: `mark ${kind}` });
  setVariables(mark, { x, y });
  if (direction) setVariables(mark, { turn: TURNS[direction] });
  if (text) mark.append(element("span", {}, text));
  return mark;
}

/** @type {(scene: Scene) => Mark[]} */
function numbers({ columns, height }) {
  /** @type {(kind: string, cell: Cell, index: number) => Mark} */
  const number = (kind, cell, index) => ({ kind, cell, text: `${index + 1}` });
  return [
    ...range(columns.length).map((x) => number("number column", [x, 0], x)),
    ...range(height).map((y) => number("number row", [0, y], y)),
  ];
}

export class BoardView {
  /** @type {Map<string, HTMLElement>} */
  #tiles = new Map(); // by "x,y"
  #drawn = ""; // what the tiles were drawn from
  /** @type {Step | undefined} */
  #step;
  #tileLayer = element("div");
  #markLayer = element("div");
  /**
   * Resolves when the step that was drawn last has played.
   * @type {Promise<unknown>}
   */
  stepPlayed = Promise.resolve();

  /** @param {HTMLElement} root */
  constructor(root) {
    this.root = root;
    root.append(this.#tileLayer, this.#markLayer);
  }

  /** @param {Scene} scene */
  draw(scene) {
    const { columns, height, styles, step, highlights = {}, marks, isNumbered = false } = scene;
    setVariables(this.root, { width: columns.length, height });
    this.root.classList.toggle("numbered", isNumbered);
    const drawn = JSON.stringify([step?.before ?? columns, styles]);
    if (drawn !== this.#drawn || step !== this.#step) {
      this.#drawn = drawn;
      this.#step = step;
      this.#lay(step?.before ?? columns, styles);
      if (step) this.stepPlayed = this.#play(step, scene.isCascade ?? false);
    }
    for (const [name, cells] of Object.entries(highlights)) {
      const chosen = new Set(cells.map(String));
      for (const [key, tile] of this.#tiles) tile.classList.toggle(name, chosen.has(key));
    }
    setChildren(this.#markLayer, isNumbered ? [...numbers(scene), ...marks] : marks, markElement);
  }

  /** @type {(columns: Grid, styles: Style[]) => void} */
  #lay = (columns, styles) => {
    this.#tiles.clear();
    for (const [x, column] of columns.entries()) {
      for (const [y, color] of column.entries()) {
        const style = styles.find((each) => each.color === color);
        if (!style) continue;
        const tile = tileElement(style);
        setVariables(tile, { x, y });
        this.#tiles.set(`${x},${y}`, tile);
      }
    }
    this.#tileLayer.replaceChildren(...this.#tiles.values());
  };

  /** @type {(step: Step, isCascade: boolean) => Promise<unknown>} */
  #play = async ({ kind, cells, moved }, isCascade) => {
    const tileAt = (/** @type {Cell} */ cell) => this.#tiles.get(`${cell}`);
    if (matchMedia("(prefers-reduced-motion: reduce)").matches) {
      // Without motion, a cascade is a row of still pictures that mark what goes next.
      if (kind !== "remove") return;
      for (const cell of cells) tileAt(cell)?.classList.add("going");
      return pause(isCascade ? 500 : 200);
    }
    const animations =
      kind === "remove"
        ? cells.map((cell) => tileAt(cell)?.animate(...vanishing(isCascade)))
        : moved.map(([from, to]) => tileAt(from)?.animate(...traveling(from, to, kind)));
    return Promise.allSettled(animations.map((animation) => animation?.finished));
  };
}

/** @typedef {[Keyframe[], KeyframeAnimationOptions]} Motion */

/** @type {(isCascade: boolean) => Motion} */
function vanishing(isCascade) {
  const flash = { scale: 1.1, opacity: 1, filter: "brightness(1.6)", offset: 0.4 };
  const gone = { scale: 0.2, opacity: 0, filter: "brightness(1.6)" };
  return [[flash, gone], { duration: isCascade ? 320 : 150, fill: "forwards" }];
}

/** @type {(from: Cell, to: Cell, kind: Step["kind"]) => Motion} */
function traveling([x, y], [toX, toY], kind) {
  const frames = [{ translate: "0 0" }, { translate: `${100 * (toX - x)}% ${100 * (y - toY)}%` }];
  if (kind !== "fall") return [frames, { duration: 160, easing: "ease-in-out", fill: "forwards" }];
  const parabola = "cubic-bezier(0.33, 0, 0.67, 0.33)";
  return [frames, { duration: 120 * Math.sqrt(y - toY), easing: parabola, fill: "forwards" }];
}
