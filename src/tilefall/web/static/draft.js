// The painting with its undo history, which the browser keeps through a reload.
//
// A painting is {tiles, width, height, sized, rules, name, moves, exact, copied}. `tiles` has a
// color by "x,y", also outside the size. `sized` says that the player chose the size, and `copied`
// holds the styles of the board that it was copied from.

import { keep, load } from "./storage.js";
import { same } from "./util.js";

const KEY = "tilefall-draft-1";
const KEPT_STEPS = 20; // of the history, through a reload

export class Draft {
  #past = [];
  #future = [];
  #gesture = null;

  /** `onChange` runs when another tab has painted. */
  constructor(blank, onChange) {
    this.now = blank;
    this.#load();
    addEventListener("storage", ({ key }) => key === KEY && this.#load() && onChange());
  }

  get canUndo() {
    return this.#past.length > 0;
  }

  get canRedo() {
    return this.#future.length > 0;
  }

  /** Changes in a row that name the same `gesture`, such as a stroke, are undone as one. */
  change(changes, gesture = null) {
    const next = { ...this.now, ...changes };
    if (same(next, this.now)) return;
    if (!gesture || gesture !== this.#gesture) this.#past.push(this.now);
    this.#future = [];
    this.#become(next, gesture);
  }

  undo() {
    if (!this.canUndo) return;
    this.#future.push(this.now);
    this.#become(this.#past.pop());
  }

  redo() {
    if (!this.canRedo) return;
    this.#past.push(this.now);
    this.#become(this.#future.pop());
  }

  #become(painting, gesture = null) {
    this.now = painting;
    this.#gesture = gesture;
    keep(KEY, [...this.#past.slice(-KEPT_STEPS), painting]);
  }

  #load() {
    const steps = load(KEY);
    if (!Array.isArray(steps) || !steps.at(-1)?.tiles) return false;
    [this.#past, this.now, this.#future, this.#gesture] = [steps.slice(0, -1), steps.at(-1), [], null];
    return true;
  }
}
