// The painted levels in the browser's storage. Each painting is stored once, and the history has
// the places of its paintings in that list.

import { keep, load, scoped } from "./local.js";
import { DRAFT_1, LEVELS_1, fromDraft1, fromLevels1 } from "./older-formats.js";

const KEY = scoped("levels-2");
const KEPT_STEPS = 20; // of the history, each way

/** @returns {LevelSet | null} */
export function savedLevelSet() {
  const formats = [
    () => load(KEY),
    () => fromLevels1(load(LEVELS_1)),
    () => fromDraft1(load(DRAFT_1)),
  ];
  for (const read of formats) {
    try {
      const { paintings, history: places, ...rest } = read();
      const history = places.map((/** @type {number[]} */ step) => step.map((k) => paintings[k]));
      if (history[rest.at][rest.shown].tiles) return { ...rest, history, gesture: null };
    } catch {
      // Nothing readable is stored in this format.
    }
  }
  return null;
}

/**
 * Returns whether there was room. In a full storage the history gives way to the levels.
 * @type {(set: LevelSet) => boolean}
 */
export function saveLevelSet(set) {
  return keep(KEY, storedForm(set, KEPT_STEPS)) || keep(KEY, storedForm(set, 0));
}

/** @type {(set: LevelSet, steps: number) => object} */
function storedForm({ history, at, shown, downloaded, touched }, steps) {
  const first = Math.max(0, at - steps);
  const kept = history.slice(first, at + steps + 1);
  const paintings = [...new Set(kept.flat())];
  const places = new Map(paintings.map((painting, place) => [painting, place]));
  return {
    paintings,
    history: kept.map((levels) => levels.map((painting) => places.get(painting))),
    at: at - first,
    shown,
    downloaded,
    touched,
  };
}
