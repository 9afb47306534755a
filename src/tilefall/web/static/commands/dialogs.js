// Opening and closing the dialogs, and the commands of More.

import { ask } from "../backend/api.js";
import { download } from "../browser/files.js";
import { isFollowing, movesToCome, stopSolver } from "../state/advice.js";
import { typeNumber } from "../state/forms.js";
import { boardOf, levelOf, takesMoveLimit, withMoveLimit } from "../state/game.js";
import { hasMenu } from "../state/initial.js";
import { isBySolver, shownMoves, switchLines } from "../state/level.js";
import { set, state, update } from "../store.js";
import { changeGame } from "./game-changes.js";
import { hasGame, takeOver } from "./play.js";

/** @param {Tab} tab */
export function showTab(tab) {
  update((now) => ({ ...stopSolver(now), dialog: "new", tab, dialogMessage: null }));
}

export function closeDialog() {
  set({ dialog: null, dialogMessage: null, typing: null });
}

/**
 * The moves shown and, unless it only gave hints in a game of the player's, the rest of the
 * solver's line.
 * @type {(state: State) => Move[]}
 */
function movesToSave(now) {
  const level = levelOf(now.game);
  const moves = shownMoves(level);
  if (moves.length && !isBySolver(level) && !isFollowing(now)) return moves;
  return [...moves, ...movesToCome({ ...now, solver: "step" }).map(({ move }) => move)];
}

/** @type {(ending: string, action: string, request: (board: Board) => object) => Promise<void>} */
async function downloadAs(ending, action, request) {
  if (!state.game) return;
  const board = boardOf(state.game);
  download((await ask(action, request(board))).text, board.name, ending);
}

/** @type {Record<string, Command>} */
export const dialogCommands = {
  newGame: { enabled: hasMenu, keys: { play: ["n"] }, run: () => showTab(state.tab) },
  tab: { run: showTab },
  more: {
    // A hint stays, as the dialog may have been opened to give it the move limit.
    run: () => set({ dialog: "more", solver: state.solver === "hint" ? "hint" : "off" }),
  },
  closeDialog: { run: closeDialog },
  downloadBoard: {
    enabled: hasGame,
    run: () => downloadAs("board.txt", "write", (board) => ({ levels: [{ board }] })),
  },
  downloadMoves: {
    enabled: (now) => movesToSave(now).length > 0,
    run: () => downloadAs("moves.txt", "moves", (board) => ({ board, moves: movesToSave(state) })),
  },
  switchLines: {
    async run() {
      await takeOver(switchLines);
      closeDialog();
    },
  },
  moveLimit: {
    enabled: takesMoveLimit,
    run(text) {
      const most = state.menu.maxMoves;
      const rule = { field: "moveLimit", label: "The limit", most, isOptional: true };
      const typed = typeNumber(state, rule, text, state.position?.target?.moves ?? null);
      set(typed.state);
      return changeGame((game) =>
        boardOf(game).moves === typed.value ? null : withMoveLimit(game, typed.value),
      );
    },
  },
};
