// The play on one board: the player's own moves and, apart from them, those that they watch.

import { same } from "./values.js";

/** @type {Level} */
export const UNPLAYED = {
  moves: [],
  played: 0,
  origins: [],
  won: false,
  finished: null,
  replaced: null,
  watched: null,
  record: [],
  aim: "best",
};

/** @type {(line: Line | null) => Move[]} */
export const playedIn = (line) => (line ? line.moves.slice(0, line.played) : []);

/**
 * The moves that lead to the tiles on the screen.
 * @type {(level: Level) => Move[]}
 */
export const shownMoves = (level) => [...playedIn(level), ...playedIn(level.watched)];

/** @type {(level: Level) => Origin[]} */
function shownOrigins(level) {
  const watched = playedIn(level.watched).map(() => /** @type {Origin} */ ("solver"));
  return [...level.origins.slice(0, level.played), ...watched];
}

/** @type {(origin: Origin) => boolean} */
const isAdvised = (origin) => origin !== "own" && origin !== "marked";

/**
 * The indices of the shown moves that the solver chose. A review does not blame those.
 * @type {(level: Level) => number[]}
 */
export function advisedMoves(level) {
  return shownOrigins(level).flatMap((origin, index) => (isAdvised(origin) ? [index] : []));
}

/**
 * Whether the solver made any shown move. A hint leaves the move to the player.
 * @type {(level: Level) => boolean}
 */
export function isBySolver(level) {
  return shownOrigins(level).some((origin) => origin === "solver" || origin === "followed");
}

/**
 * The moves that the player has made in another app, and gone back over in Move by move.
 * @type {(level: Level) => Move[]}
 */
export function movesAhead({ moves, played, origins }) {
  let end = played;
  while (origins[end] === "followed" || origins[end] === "marked") end += 1;
  return moves.slice(played, end);
}

/**
 * The player makes a move. The move that Redo would play keeps the ones after it.
 * @type {(level: Level, move: Move, origin: Origin) => Level}
 */
export function play(level, move, origin) {
  return appended(adoptWatched(level), move, origin);
}

/** @type {(level: Level, move: Move, origin: Origin) => Level} */
function appended(level, move, origin) {
  const { moves, played, origins } = level;
  if (same(moves[played], move)) {
    const wasAdvised = origin === "own" && isAdvised(origins[played]);
    const kept = origins.with(played, wasAdvised ? "hint" : origin);
    return { ...level, played: played + 1, origins: kept };
  }
  const cut = cutUndone(level);
  return {
    ...cut,
    moves: [...cut.moves, move],
    origins: [...cut.origins, origin],
    played: played + 1,
  };
}

/**
 * Drop the undone moves. The line that has lost the most this way can be brought back.
 * @type {(level: Level) => Level}
 */
export function cutUndone(level) {
  const { moves, played, origins } = level;
  const lost = moves.length - played;
  const replaced = lost >= (level.replaced?.lost ?? 1) ? { moves, origins, lost } : level.replaced;
  return { ...level, moves: moves.slice(0, played), origins: origins.slice(0, played), replaced };
}

/**
 * To play on from where the solver stands, the player takes its moves into their own game.
 * @type {(level: Level) => Level}
 */
export function adoptWatched(level) {
  /** @type {Level} */
  let adopted = { ...level, watched: null };
  for (const move of playedIn(level.watched)) adopted = appended(adopted, move, "solver");
  return adopted;
}

/**
 * The solver makes a move for the player to watch.
 * @type {(level: Level, move: Move) => Level}
 */
export function watch(level, move) {
  const moves = [...playedIn(level.watched), move];
  return { ...level, watched: { moves, played: moves.length } };
}

/** @type {(level: Level) => Level} */
export function undo(level) {
  const { watched } = level;
  if (!watched?.played) return rewind(level, Math.max(0, level.played - 1));
  // Back at the player's own position, Redo is theirs again if they have undone moves.
  const isBack = watched.played === 1 && level.played < level.moves.length;
  return { ...level, watched: isBack ? null : { ...watched, played: watched.played - 1 } };
}

/** @type {(level: Level) => boolean} */
export function canRedo(level) {
  const line = level.watched ?? level;
  return line.played < line.moves.length;
}

/** @type {(level: Level) => Level} */
export function redo(level) {
  if (!canRedo(level)) return level;
  const { watched } = level;
  if (watched) return { ...level, watched: { ...watched, played: watched.played + 1 } };
  return { ...level, played: level.played + 1 };
}

/**
 * Go back to where `played` of the shown moves had been made.
 * @type {(level: Level, played: number) => Level}
 */
export function rewind(level, played) {
  if (level.watched && played > level.played) {
    return { ...level, watched: { ...level.watched, played: played - level.played } };
  }
  return { ...level, played: Math.min(played, level.moves.length), watched: null };
}

/**
 * Exchange the player's moves with those that they replaced.
 * @type {(level: Level) => Level}
 */
export function switchLines(level) {
  const { moves, origins, replaced } = level;
  if (!replaced) return level;
  return {
    ...level,
    moves: replaced.moves,
    origins: replaced.origins,
    played: replaced.moves.length,
    replaced: { ...replaced, moves, origins },
    watched: null,
  };
}

/**
 * Note the player's result, if `position` ends a game of their own.
 * @type {(level: Level, position: Position) => Level}
 */
export function withResult(level, { won, isOwnBest }) {
  if (isBySolver(level)) return level;
  const finished = isOwnBest ? playedIn(level) : level.finished;
  return { ...level, won: level.won || won, finished };
}
