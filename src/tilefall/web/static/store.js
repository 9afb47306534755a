// Holds the one state. Each change starts whatever work the new state needs, and is then rendered.

import { latest } from "./backend/latest.js";
import { initialState } from "./state/initial.js";

export let state = initialState();

/** @type {(() => void)[]} */
const watchers = [];
/** @type {(state: State) => void} */
let render = () => {};
let isChanging = false;

/** @param {(state: State) => void} renderer */
export function renderWith(renderer) {
  render = renderer;
  render(state);
}

/** @param {(state: State) => State} change */
export function update(change) {
  inOneChange(() => {
    state = change(state);
  });
}

/**
 * The updates that `work` makes at once are watched and rendered together, when it returns.
 * @type {<T>(work: () => T) => T}
 */
export function inOneChange(work) {
  if (isChanging) return work();
  isChanging = true;
  try {
    return work();
  } finally {
    // A watcher's task may itself change the state.
    let seen;
    do {
      seen = state;
      for (const watcher of watchers) watcher();
    } while (seen !== state);
    isChanging = false;
    render(state);
  }
}

/** @param {Partial<State>} fields */
export function set(fields) {
  update((now) => ({ ...now, ...fields }));
}

/**
 * Run `task` whenever `need` gives a new value other than null. The task for the value before it
 * is aborted, so no answer can arrive for a state that has gone.
 * @template T
 * @param {(state: State) => T | null} need
 * @param {(value: T, signal: AbortSignal) => unknown} task
 */
export function whenever(need, task) {
  const tasks = latest();
  let last = "null";
  watchers.push(() => {
    const value = need(state);
    const key = JSON.stringify(value);
    if (key === last) return;
    last = key;
    if (value === null) tasks.cancel();
    else tasks.run((signal) => task(value, signal));
  });
}
