// A game from a link for playtesters. It has no solver, and notes how each level went.

import { UNPLAYED } from "./level.js";

/** @type {(game: Game) => Game} */
export const asPlaytest = (game) => ({ ...game, playtest: true, spare: false });

/** @type {(state: State) => boolean} */
export const isPlaytest = ({ game }) => Boolean(game?.playtest);

/** @type {(state: State, level: Level, kind: "undos" | "restarts") => Level} */
export function counted(state, level, kind) {
  if (!isPlaytest(state)) return level;
  return { ...level, counts: { ...level.counts, [kind]: (level.counts?.[kind] ?? 0) + 1 } };
}

/**
 * The request for the action "results": each level's best finished game, or else its last try.
 * @param {Game} game
 */
export function resultsRequest({ boards, levels }) {
  const games = boards.map((_, index) => {
    const { finished, moves, counts = {} } = levels[index] ?? UNPLAYED;
    return finished || moves.length ? { moves: finished ?? moves, counts } : null;
  });
  return { boards, games };
}
