// The one way in which the game changes. A change counts only once the rules have accepted it and
// given its position. Then it is saved and shown. Changes run one after another.

import { ask } from "../backend/api.js";
import { stopSolver } from "../state/advice.js";
import { dressed, levelOf, positionRequest, showPosition } from "../state/game.js";
import { withLevel, withOutcome } from "../state/game.js";
import { same } from "../state/values.js";
import { saveGame, savedGame } from "../storage/games.js";
import { timeAfter } from "../storage/local.js";
import { set, state, update } from "../store.js";

/** @type {Promise<unknown>} */
let queue = Promise.resolve();
let queued = 0;

export const isChanging = () => queued > 0;

/** Resolves when the changes that were asked for so far are done, or have failed. */
export const changesDone = () => queue;

/** @type {(change: () => Promise<void>) => Promise<void>} */
async function enqueue(change) {
  queued += 1;
  const done = queue.then(change).finally(() => (queued -= 1));
  queue = done.catch(() => {}); // a failure holds up no other change
  await done; // a new promise, so that a failure which no caller handles still reaches main.js
}

/** @type {(game: Game, signal?: AbortSignal) => Promise<Position>} */
async function positionOf(game, signal) {
  return dressed(await ask("position", positionRequest(game), signal), game);
}

/**
 * Save the game, and return it as it was saved.
 * @type {(game: Game, position: Position) => Game}
 */
function saved(game, position) {
  const touched = timeAfter(game.touched, state.game?.touched ?? 0);
  const stamped = { ...withOutcome(game, position), touched };
  set({ saved: { ...state.saved, game: saveGame(stamped) } });
  return stamped;
}

/** @type {(game: Game, signal?: AbortSignal) => Promise<void>} */
export function openGame(game, signal) {
  update(stopSolver);
  return enqueue(async () => {
    const position = await positionOf(game, signal);
    const opened = saved(game, position);
    update((now) => showPosition(stopSolver(now), opened, position, false));
  });
}

/**
 * `edit` gets the game as it is when its turn comes, and returns null to leave it so.
 * @param {(game: Game) => Game | null} edit
 * @param {"move" | "jump" | "stay"} how the tiles go to the new position; "stay" if they are there
 */
export function changeGame(edit, how = "jump") {
  return enqueue(async () => {
    // A tab that has missed another's moves, also while it waited, catches up and drops its edit.
    if (!state.game || !state.position || (await catchUp())) return;
    const edited = edit(state.game);
    if (!edited) return;
    const isSameRequest = same(positionRequest(edited), positionRequest(state.game));
    const position = isSameRequest ? state.position : await positionOf(edited);
    if (await catchUp()) return;
    const game = saved(edited, position);
    if (how === "stay") set({ game, position });
    else update((now) => showPosition(now, game, position, how === "move"));
  });
}

/** @type {(edit: (level: Level) => Level | null, how?: "move" | "jump" | "stay") => Promise<void>} */
export function changeLevel(edit, how) {
  return changeGame((game) => {
    const level = edit(levelOf(game));
    return level && withLevel(game, level);
  }, how);
}

/** Show the game as another tab has saved it since. Resolves to whether one has. */
async function catchUp() {
  const stored = state.game && savedGame(state.game.id);
  if (!stored || stored.touched <= (state.game?.touched ?? 0)) return false;
  const position = await positionOf(stored);
  update((now) => showPosition(stopSolver(now), stored, position, false));
  return true;
}

export const followOtherTabs = () => changeGame(() => null);
