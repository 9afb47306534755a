// Commands on the game in play.

import { focusBoard } from "../browser/dom.js";
import { isFollowing, keepingAim, markedChoice, stopSolver } from "../state/advice.js";
import { levelOf } from "../state/game.js";
import { canRedo, cutUndone, play, redo, rewind, shownMoves } from "../state/level.js";
import { undo } from "../state/level.js";
import { counted } from "../state/playtest.js";
import { same } from "../state/values.js";
import { set, state, update } from "../store.js";
import { changeGame, changeLevel } from "./game-changes.js";
import { askForPersistence } from "./persistence.js";

/**
 * The player acts, which ends whatever the solver was doing.
 * @type {(edit: (level: Level) => Level | null, how?: "move" | "jump") => Promise<void>}
 */
export function takeOver(edit, how) {
  update(stopSolver);
  return changeLevel(edit, how);
}

/**
 * A legal move that the player has made on the board.
 * @param {Move} move
 */
export async function playMove(move) {
  const seen = state;
  const isMarked = same(move, markedChoice(seen)?.move);
  /** @type {Origin} */
  let origin = isMarked ? "hint" : "own";
  if (isFollowing(seen)) {
    const { origins, played } = levelOf(seen.game);
    const followed = origins[played] === "marked" ? "marked" : "followed";
    origin = isMarked ? followed : "marked";
  }
  if (origin === "marked" && !isMarked && !seen.isMarking) {
    const text =
      "That is not the marked move. If you made it in your game, press “I played something else” first.";
    return set({ message: { text, tone: "refused" } });
  }
  askForPersistence();
  await takeOver((level) => {
    // The move was chosen on the tiles that the player saw.
    if (!same(state.position?.columns, seen.position?.columns)) return null;
    return play(isMarked ? keepingAim(seen, level) : level, move, origin);
  }, "move");
}

/** @param {number} index */
export function chooseBoard(index) {
  focusBoard();
  update(stopSolver);
  return changeGame((game) => ({ ...game, index }));
}

/** @type {(state: State) => boolean} */
export const hasGame = ({ game }) => game !== null;

/** @type {(state: State) => boolean} */
const hasMoved = ({ game }) => shownMoves(levelOf(game)).length > 0;

/** @type {Record<string, Command>} */
export const playCommands = {
  undo: {
    enabled: hasMoved,
    keys: { play: ["u", "z", "Mod+z"], guide: ["ArrowLeft"] },
    repeatable: true,
    run() {
      const seen = state;
      return takeOver((level) => counted(seen, undo(keepingAim(seen, level)), "undos"));
    },
  },
  redo: {
    enabled: ({ game }) => canRedo(levelOf(game)),
    keys: { play: ["y", "Shift+z", "Mod+y", "Mod+Shift+z"] },
    repeatable: true,
    run: () => takeOver((level) => (canRedo(level) ? redo(level) : null), "move"),
  },
  restart: {
    enabled: hasMoved,
    keys: { play: ["r"] },
    run: () =>
      takeOver((level) => counted(state, { ...rewind(level, 0), aim: "best" }, "restarts")),
  },
  /** Back to where `played` moves had been made, to play otherwise from there. */
  takeBack: {
    run: (played) =>
      takeOver((level) => {
        const rewound = rewind(level, Number(played));
        // In Move by move, undone moves would be shown again as those that were really made.
        return { ...(isFollowing(state) ? cutUndone(rewound) : rewound), aim: "best" };
      }),
  },
  stopWatching: { run: () => takeOver((level) => ({ ...level, watched: null })) },
  pause: {
    keys: { play: ["Escape"] },
    run() {
      update(stopSolver);
      set({ message: null, searchFailure: null, hand: { ...state.hand, held: null } });
    },
  },
  chooseBoard: { run: (index) => chooseBoard(Number(index)) },
  reload: { run: () => location.reload() },
};
