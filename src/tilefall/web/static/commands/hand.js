// The player's hand on the board in play: what pointing, picking and pushing do, given the legal
// moves. input/board.js calls these.

import { ask } from "../backend/api.js";
import { stopSolver } from "../state/advice.js";
import { boardOf, choicesAt, cursorWords, levelOf, movesTiles } from "../state/game.js";
import { restingCell } from "../state/game.js";
import { shownMoves } from "../state/level.js";
import { neighbor, same } from "../state/values.js";
import { set, state } from "../store.js";
import { changesDone, isChanging } from "./game-changes.js";
import { playMove } from "./play.js";

/**
 * The tile that the press in progress began on.
 * @type {Promise<Cell | null>}
 */
let pressed = Promise.resolve(null);

/** @param {Partial<Hand>} fields */
function setHand(fields) {
  const hand = { ...state.hand, ...fields };
  if (!same(hand, state.hand)) set({ hand });
}

/**
 * The cell that is meant by pointing at `cell` now, when the last move may be under way.
 * @type {(cell: Cell) => Promise<Cell | null>}
 */
async function aimedAt(cell) {
  const seen = state.position;
  if (!isChanging() && state.step === null) return cell;
  const wasAtRest = state.step === null;
  await changesDone();
  const isUnmoved = wasAtRest && same(seen?.columns, state.position?.columns);
  return isUnmoved ? cell : restingCell(state.steps, cell);
}

/**
 * Play the move, or have the rules say why not. Resolves to whether it is legal.
 * @type {(cell: Cell, direction?: Direction) => Promise<boolean>}
 */
async function attempt([x, y], direction) {
  const { game, position } = state;
  const choice = choicesAt(position, [x, y]).find(({ move }) => move[2] === direction);
  if (choice) {
    await playMove(choice.move);
    return true;
  }
  if (game && position?.columns[x]?.[y] && !position.ending) {
    const move = direction ? [x, y, direction] : [x, y];
    const request = { board: boardOf(game), moves: shownMoves(levelOf(game)), move };
    const { text } = await ask("refusal", request);
    if (text && position === state.position) {
      set({ ...stopSolver(state), message: { text, tone: "refused" } });
    }
  }
  return false;
}

/**
 * Move the held tile to `cell` if it can go there, and else hold the tile in `cell`.
 * @param {Cell} cell
 */
async function takeOrPlace(cell) {
  const { position, hand } = state;
  const way = choicesAt(position, hand.held).find(
    ({ move: [x, y, direction] }) => direction && same(neighbor([x, y], direction), cell),
  );
  if (way) return playMove(way.move);
  const canHold = !same(cell, hand.held) && choicesAt(position, cell).length > 0;
  setHand({ held: canHold ? cell : null });
}

/** @type {import("../input/board.js").BoardHandler} */
export const hand = {
  size: () => [state.position?.columns.length ?? 1, state.position?.height ?? 1],
  cursor: () => state.hand.cursor,
  held: () => state.hand.held,
  moveCursor: (cursor) => setHand({ cursor }),
  point: (pointed) => setHand({ pointed }),

  isDraggable: (cell) =>
    movesTiles(state.position) &&
    (state.step !== null || choicesAt(state.position, cell).length > 0),

  press(cell) {
    pressed = aimedAt(cell);
  },

  drag(direction) {
    if (!movesTiles(state.position)) return false;
    pressed.then((cell) => cell && attempt(cell, direction));
    return true;
  },

  async pick(cell, { start, isTouch, isSecondTap }) {
    const stayed = same(cell, start);
    const [from, to] = await Promise.all([pressed, stayed ? pressed : aimedAt(cell)]);
    const { position } = state;
    if (!to) return;
    if (movesTiles(position)) return stayed ? takeOrPlace(to) : undefined;
    // A finger hides what it touches, so it may slide to its group. A mouse slides off to cancel.
    const isSameGroup = choicesAt(position, from)[0] === choicesAt(position, to)[0];
    if ((stayed || isTouch || isSameGroup) && !isSecondTap) await attempt(to);
  },

  async push(cell, direction) {
    if (!movesTiles(state.position)) return null;
    if (!(await attempt(cell, direction))) return cell;
    const next = neighbor(cell, direction);
    return restingCell(state.steps, next) ?? next;
  },

  // After a move, the cell is told along with the outcome, once the tiles are at rest.
  describe() {
    if (state.step === null) set({ announcement: cursorWords(state) });
  },
};
