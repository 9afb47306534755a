// A designer's set of painted levels, with its undo history.

import { blankPainting, isBlank } from "./painting.js";
import { checksum, clamp, same } from "./values.js";

/** @type {(first: Painting) => LevelSet} */
export function newLevelSet(first) {
  return { history: [[first]], at: 0, shown: 0, gesture: null, downloaded: null, touched: 0 };
}

/** @type {(set: LevelSet) => Painting[]} */
export const levelsOf = (set) => set.history[set.at];

/** @type {(set: LevelSet) => Painting} */
export const shownPainting = (set) => levelsOf(set)[set.shown];

/** @type {(set: LevelSet, shown: number) => LevelSet} */
export function show(set, shown) {
  return { ...set, shown: clamp(shown, 0, levelsOf(set).length - 1), gesture: null };
}

/** @type {(set: LevelSet, levels: Painting[], shown: number, gesture?: string | null) => LevelSet} */
function arrange(set, levels, shown, gesture = null) {
  const continuesGesture = gesture !== null && gesture === set.gesture;
  const at = continuesGesture ? set.at : set.at + 1;
  return { ...set, history: [...set.history.slice(0, at), levels], at, shown, gesture };
}

/**
 * Put `painting` in the place of the shown level.
 * @type {(set: LevelSet, painting: Painting, gesture?: string | null) => LevelSet}
 */
export function repaint(set, painting, gesture = null) {
  if (same(painting, shownPainting(set))) return set;
  return arrange(set, levelsOf(set).with(set.shown, painting), set.shown, gesture);
}

/**
 * The next level starts empty, with the same rules, size and colors.
 * @type {(set: LevelSet) => LevelSet}
 */
export function addLevel(set) {
  const { rules, width, height, sized, styles } = shownPainting(set);
  const added = { ...blankPainting(rules, [width, height]), sized, styles };
  return arrange(set, levelsOf(set).toSpliced(set.shown + 1, 0, added), set.shown + 1);
}

/** @type {(set: LevelSet) => LevelSet} */
export function removeLevel(set) {
  return arrange(set, levelsOf(set).toSpliced(set.shown, 1), Math.max(0, set.shown - 1));
}

/** @type {(set: LevelSet, by: number) => LevelSet} */
export function moveLevel(set, by) {
  const others = levelsOf(set).toSpliced(set.shown, 1);
  return arrange(set, others.toSpliced(set.shown + by, 0, shownPainting(set)), set.shown + by);
}

/**
 * A file's levels come after those that are painted, so they replace none.
 * @type {(set: LevelSet, paintings: Painting[]) => LevelSet}
 */
export function appendLevels(set, paintings) {
  const levels = levelsOf(set);
  const kept = levels.length === 1 && isBlank(levels[0]) ? [] : levels;
  return arrange(set, [...kept, ...paintings], kept.length);
}

/**
 * Undo with -1 and redo with 1. The level that this changes comes into view.
 * @type {(set: LevelSet, by: number) => LevelSet}
 */
export function travel(set, by) {
  const before = levelsOf(set);
  const after = set.history[set.at + by];
  if (!after) return set;
  const changed = after.findIndex((painting, index) => painting !== before[index]);
  return show({ ...set, at: set.at + by }, changed < 0 ? after.length - 1 : changed);
}

/** @type {(set: LevelSet, index: number) => string} */
export function levelTitle(set, index) {
  const name = levelsOf(set)[index].name.trim();
  return `Level ${index + 1}${name && ` (${name})`}`;
}

/** @type {(set: LevelSet) => boolean} */
export const isDownloaded = (set) => set.downloaded === checksum(levelsOf(set));
