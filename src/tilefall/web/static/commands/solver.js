// Hint, Solve, Step and Move by move. A command only says what the player wants to see. The
// search that this needs, and the solver's own moves, follow from the state.

import { ask, search } from "../backend/api.js";
import { pause } from "../backend/latest.js";
import { focusBoard } from "../browser/dom.js";
import { download } from "../browser/files.js";
import { askSolver, isFollowing, keepingAim, markedChoice } from "../state/advice.js";
import { movesToCome, neededSearch, shownAdvice, stopSolver } from "../state/advice.js";
import { boardOf, levelOf, withLevel } from "../state/game.js";
import { adoptWatched, movesAhead, play, rewind, shownMoves, watch } from "../state/level.js";
import { isPlaytest } from "../state/playtest.js";
import { same } from "../state/values.js";
import { hintWords } from "../state/words.js";
import { set, state, update, whenever } from "../store.js";
import { changeGame, changeLevel, isChanging } from "./game-changes.js";
import { expectWithin, reasonOf } from "./messages.js";

// For how many milliseconds Solve points a move out before making it.
const LOOK_AT_GROUP = 260;
const LOOK_AT_ARROW = 700;

export function watchSolver() {
  whenever(neededSearch, runSearch);
  whenever(dueMove, makeSolversMove);
  whenever(markedChoice, (choice) => {
    if (state.position) set({ announcement: hintWords(state.position, choice) });
  });
}

/** @type {(needed: NonNullable<ReturnType<typeof neededSearch>>, signal: AbortSignal) => Promise<void>} */
async function runSearch({ action, request }, signal) {
  const searching = search(action, { ...request, record: levelOf(state.game).record }, signal);
  const usualSeconds = action === "review" ? 15 : 4 * (state.longerSeconds ?? 1.5);
  try {
    const { record } = await expectWithin(usualSeconds, searching);
    // The record is the board's, so it is worth keeping even if a move has been made meanwhile.
    const isSameBoard = () => state.game && same(boardOf(state.game), request.board);
    await changeLevel((level) => (isSameBoard() ? { ...level, record } : null), "stay");
    signal.throwIfAborted();
    set({ longerSeconds: null });
    // A search that is no longer needed has been aborted by now. So this one gave too little.
    if (!signal.aborted) throw new Error("The search did not finish.");
  } catch (error) {
    if (!signal.aborted) set({ ...stopSolver(state), searchFailure: reasonOf(error) });
  }
}

/**
 * What Solve or Step does next: a move from the position after `after`, or none if it has no line.
 * @param {State} now
 */
function dueMove(now) {
  const isPlaying = now.solver === "solve" || now.solver === "step";
  if (!isPlaying || now.step !== null || !shownAdvice(now)) return null;
  const after = shownMoves(levelOf(now.game));
  return { solver: now.solver, after, move: markedChoice(now)?.move };
}

/** @type {(due: NonNullable<ReturnType<typeof dueMove>>, signal: AbortSignal) => Promise<void>} */
async function makeSolversMove({ solver, after, move }, signal) {
  if (!move) return set({ solver: "hint" }); // which shows why
  const seen = state;
  if (solver === "solve") await pause(move[2] ? LOOK_AT_ARROW : LOOK_AT_GROUP, signal);
  else update(stopSolver);
  try {
    await changeLevel((level) => {
      return same(shownMoves(level), after) ? watch(keepingAim(seen, level), move) : null;
    }, "move");
  } catch (error) {
    set({ ...stopSolver(state), message: { text: reasonOf(error), tone: "error" } });
  }
}

/**
 * In Move by move, go to where `played` moves are made. Forward, that redoes the moves that the
 * player has really made before it takes any of the solver's.
 * @param {number} played
 */
function goTo(played) {
  const seen = state;
  const from = levelOf(seen.game).played;
  const moves = movesToCome(seen).slice(0, Math.max(0, played - from));
  return changeLevel(
    (level) => {
      if (level.played !== from) return null;
      let next = keepingAim(seen, level);
      if (played < from) return rewind(next, played);
      for (const { move } of moves) {
        next = play(next, move, movesAhead(next).length ? next.origins[next.played] : "followed");
      }
      return next;
    },
    played === from + 1 ? "move" : "jump",
  );
}

/** @param {boolean} following */
function setFollowing(following) {
  update(stopSolver);
  return changeGame((game) => withLevel({ ...game, following }, adoptWatched(levelOf(game))));
}

async function downloadSteps() {
  const { game } = state;
  if (!game) return;
  const board = boardOf(game);
  const moves = [...shownMoves(levelOf(game)), ...movesToCome(state).map(({ move }) => move)];
  // The steps begin where the player began to follow the solver.
  const { origins, played } = levelOf(game);
  const first = origins.findIndex((origin) => origin === "followed" || origin === "marked");
  const skipped = first < 0 ? played : Math.min(first, played);
  const request = { board, moves, played: skipped, title: game.title, tiles: game.tiles };
  download((await ask("steps", request)).text, board.name, "steps.html");
}

/** @type {(state: State) => boolean} */
const isInPlay = ({ position }) => Boolean(position && !position.ending);

/** @type {(state: State) => boolean} */
const canAsk = (now) => isInPlay(now) && !isPlaytest(now);

/** @type {(state: State) => boolean} */
const hasNextMove = (now) => !now.isMarking && movesToCome(now).length > 0;

/** @type {Record<string, Command>} */
export const solverCommands = {
  hint: {
    enabled: canAsk,
    keys: { play: ["h"] },
    run: () => update((now) => askSolver(now, "hint")),
  },
  step: {
    enabled: canAsk,
    keys: { play: ["."] },
    run: () => update((now) => askSolver(now, "step")),
  },
  solve: {
    enabled: canAsk,
    keys: { play: ["s"] },
    run: () =>
      update((now) => (now.solver === "solve" ? stopSolver(now) : askSolver(now, "solve"))),
  },
  aim: {
    async run(aim) {
      if (!isFollowing(state)) update((now) => askSolver(now, "hint"));
      await changeLevel((level) => ({ ...level, aim }), "stay");
    },
  },
  searchLonger: {
    run: (seconds) =>
      update((now) => ({
        ...askSolver(now, isFollowing(now) ? "off" : "hint"),
        longerSeconds: Number(seconds),
      })),
  },
  retrySearch: {
    run: () => update((now) => askSolver(now, isFollowing(now) || !isInPlay(now) ? "off" : "hint")),
  },

  follow: { enabled: canAsk, keys: { play: ["m"] }, run: () => setFollowing(true) },
  stopFollowing: { keys: { guide: ["Escape"] }, run: () => setFollowing(false) },
  next: {
    enabled: hasNextMove,
    keys: { guide: ["ArrowRight"] },
    // A move is passed only once it has been pointed out, so haste skips none.
    run: () => markedChoice(state) && !isChanging() && goTo(levelOf(state.game).played + 1),
  },
  goToMove: { enabled: ({ isMarking }) => !isMarking, run: (played) => goTo(Number(played)) },
  markOtherMove: {
    enabled: isInPlay,
    keys: { marking: ["Escape"] },
    run() {
      set({ isMarking: !state.isMarking, message: null });
      focusBoard();
    },
  },
  downloadSteps: {
    enabled: (now) => hasNextMove(now) || Boolean(now.position?.ending),
    run: downloadSteps,
  },
};
