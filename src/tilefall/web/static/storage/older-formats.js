// What earlier releases stored, in today's form. Their keys have no site's path, so every site of
// a host reads them until it has saved its own copy. Opening them changes nothing.

import { UNPLAYED } from "../state/level.js";

export const GAME_1 = "tilefall-game-1"; // {boards, index, moves, played}
export const GAME_2 = "tilefall-game-2:"; // followed by the game's id
export const FILE_1 = "tilefall-file-1"; // the id of the game of the page's own boards
export const DRAFT_1 = "tilefall-draft-1"; // the paintings of one level, the oldest first
export const LEVELS_1 = "tilefall-levels-1"; // {paintings, steps: [{levels, index}], at}

/** The id of the one game of format 1. */
export const FIRST_GAME = "first";
const SEARCH_SECONDS = 1.5;

/** @type {(old: any) => Game} */
export function fromGame1({ boards, index, moves, played }) {
  const levels = { [index]: { moves, played } };
  return fromGame2({ id: FIRST_GAME, boards, index, levels, touched: 1 });
}

/** @type {(old: any) => Game} */
export function fromGame2(old) {
  const bySolver = old.following ? "followed" : "solver";
  const levels = Object.entries(old.levels).map(([k, level]) => [k, levelFrom(level, bySolver)]);
  return { ...old, levels: Object.fromEntries(levels) };
}

/** @type {(old: any, bySolver: Origin) => Level} */
function levelFrom({ moves, played, helped, won = false, replaced, known = [], plan }, bySolver) {
  /** @type {(line: Move[], help?: Record<number, Origin>) => Origin[]} */
  const originsOf = (line, help = {}) =>
    line.map((_, index) => (help[index] === "solver" ? bySolver : (help[index] ?? "own")));
  /** @type {{moves: Move[], tone: string, text: string}[]} */
  const lines = plan?.lines ?? [];
  const chosen = lines[plan?.chosen];
  // A plan's first line is its best, unless that is one that clears a puzzle off target.
  const isOffTarget = lines[0]?.tone !== "yes" && /still be cleared, but/.test(plan?.text);
  /** @type {Finding[]} */
  const planned = lines.map((line, index) => ({
    played: plan.asked,
    rest: line.moves,
    aim: index > 0 || isOffTarget ? "clearing" : "best",
    seconds: SEARCH_SECONDS,
    proven: line.text.includes("the fewest possible"),
  }));
  /** @type {Finding[]} */
  const others = known.map((/** @type {Move[]} */ rest) => ({
    played: [],
    rest,
    aim: "best",
    seconds: 0,
  }));
  return {
    ...UNPLAYED,
    moves,
    played,
    origins: originsOf(moves, helped),
    won,
    replaced: replaced
      ? {
          moves: replaced.moves,
          origins: originsOf(replaced.moves, replaced.helped),
          lost: replaced.lost,
        }
      : null,
    record: [...planned, ...others],
    aim: chosen && (plan.chosen > 0 || isOffTarget) ? "clearing" : "best",
  };
}

/** @type {(paintings: any[]) => any} */
export function fromDraft1(paintings) {
  const steps = paintings.map((_, index) => ({ levels: [index], index: 0 }));
  return fromLevels1({ paintings, steps, at: paintings.length - 1 });
}

/**
 * The stored form of format 2. In format 1 a tile had the word for its look, and `copied` said
 * which of the level's own colors that was.
 * @type {(old: {paintings: any[], steps: {levels: number[], index: number}[], at: number}) => any}
 */
export function fromLevels1({ paintings, steps, at }) {
  /** @type {(old: Painting & {copied: Style[]}) => Painting} */
  const renamed = ({ copied, tiles, ...rest }) => {
    const colors = new Map(copied.map(({ name, color }) => [name, color]));
    const named = Object.entries(tiles).map(([cell, name]) => [cell, colors.get(name) ?? name]);
    return { ...rest, tiles: Object.fromEntries(named), styles: copied };
  };
  return {
    paintings: paintings.map(renamed),
    history: steps.map(({ levels }) => levels),
    at,
    shown: steps[at].index,
    downloaded: null,
    touched: 1,
  };
}
