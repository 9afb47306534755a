// Hints, Solve, Move by move and the review. All are read from the position, which the rules
// derive from the level's one record, so no two of them can disagree.

import { levelOf, positionRequest } from "./game.js";
import { movesAhead, shownMoves } from "./level.js";
import { same } from "./values.js";

/** @type {(state: State) => boolean} */
export const isFollowing = ({ game }) => Boolean(game?.following);

/** @type {(state: State) => boolean} */
const wantsAdvice = (state) => (isFollowing(state) ? !state.isMarking : state.solver !== "off");

/**
 * The search that the record lacks for what the player has asked to see, as an action and its
 * request. The record itself is added when that is sent.
 * @param {State} state
 */
export function neededSearch(state) {
  const { game, position, longerSeconds } = state;
  if (!game || !position || game.playtest || state.searchFailure) return null;
  const { board, moves, aim, advised, ahead, finished } = positionRequest(game);
  if (position.ending) {
    const isNeeded = moves.length > 0 && !position.review;
    return isNeeded ? { action: "review", request: { board, moves, advised } } : null;
  }
  const { advice } = position;
  const isEnough = state.solver === "hint" ? advice?.isComplete : advice;
  if (!wantsAdvice(state) || position.endsAhead || (isEnough && !longerSeconds)) return null;
  const seconds = longerSeconds ?? undefined;
  return {
    action: "advice",
    request: { board, moves: [...moves, ...ahead], aim, finished, seconds },
  };
}

/**
 * The advice on the screen.
 * @type {(state: State) => Advice | null}
 */
export function shownAdvice(state) {
  return wantsAdvice(state) && !neededSearch(state) ? (state.position?.advice ?? null) : null;
}

/**
 * The moves to come, with their words. In Move by move, those that the player has really made
 * come first, whatever the solver would have played.
 * @type {(state: State) => {move: Move, words: string}[]}
 */
export function movesToCome(state) {
  const level = levelOf(state.game);
  const ahead = isFollowing(state) ? movesAhead(level) : [];
  const made = ahead.map((move, k) => ({ move, words: state.position?.aheadWords[k] ?? "" }));
  const advice = shownAdvice(state);
  const advised = advice?.moves.map((move, k) => ({ move, words: advice.words[k] })) ?? [];
  return [...made, ...advised.slice(shownMoves(level).length + ahead.length)];
}

/**
 * The move that is pointed out on the board.
 * @type {(state: State) => Choice | null}
 */
export function markedChoice(state) {
  if (state.step !== null || state.isMarking) return null;
  const [next] = movesToCome(state);
  return state.position?.choices.find(({ move }) => same(move, next?.move)) ?? null;
}

/**
 * A player who goes on from a shown line, forward or back, stays with its aim. So a line that
 * clears the board is never exchanged for one that leaves tiles unless they ask.
 * @type {(state: State, level: Level) => Level}
 */
export function keepingAim(state, level) {
  const advice = shownAdvice(state);
  return advice?.moves.length ? { ...level, aim: advice.aim } : level;
}

/** @type {(state: State) => State} */
export function stopSolver(state) {
  return { ...state, solver: "off", longerSeconds: null };
}

/** @type {(state: State, solver: State["solver"]) => State} */
export function askSolver(state, solver) {
  return { ...state, solver, searchFailure: null, message: null };
}
