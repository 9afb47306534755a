// Turns mouse, touch and keys on a board into cells and directions.

import { cellWithin, neighbor } from "../state/values.js";
import { press as judged } from "./taps.js";

/**
 * @typedef {object} BoardHandler
 * @property {() => Size} size
 * @property {() => Cell} cursor
 * @property {(cell: Cell) => void} moveCursor
 * @property {() => void} describe The keyboard has moved the cursor.
 * @property {(cell: Cell) => void} press A button or Enter goes down, or a finger taps or holds.
 * @property {(cell: Cell | null) => void} [point] The pointer or the cursor is on a cell, or none.
 * @property {(cell: Cell) => boolean} [isDraggable] If so, a finger takes hold of it at once.
 * @property {(cells: Cell[]) => void} [sweep] The press passes over these cells.
 * @property {(direction: Direction) => boolean} [drag] It has gone half a cell. True ends it.
 * @property {(cell: Cell, press: {start: Cell, isTouch?: boolean, isSecondTap?: boolean}) => Promise<void>} [pick]
 *   The press comes up.
 * @property {() => Cell | null} [held] The cell that plain arrow keys push.
 * @property {(cell: Cell, direction: Direction) => Promise<Cell | null>} [push]
 *   An arrow key, with Shift or a held tile. Resolves to the cursor's new cell.
 */

/** @typedef {{clientX: number, clientY: number}} Point */

/** @type {Record<string, Direction | undefined>} */
const ARROWS = { ArrowRight: "right", ArrowLeft: "left", ArrowUp: "up", ArrowDown: "down" };
const HOLD_MILLISECONDS = 300; // for which a finger rests to take hold
const SLIP_PIXELS = 10; // that it may move meanwhile

/** @type {(root: HTMLElement, handler: BoardHandler) => void} */
export function listenToBoard(root, handler) {
  listenToPointer(root, handler);
  listenToKeys(root, handler);
}

/** @type {(root: HTMLElement, size: Size) => number} */
const cellSize = (root, [width]) =>
  (root.getBoundingClientRect().width - 2 * root.clientLeft) / width;

/** @type {(root: HTMLElement, size: Size, point: Point) => Cell | null} */
function cellAt(root, size, { clientX, clientY }) {
  const { left, top } = root.getBoundingClientRect();
  const [width, height] = size;
  const x = Math.floor((clientX - left - root.clientLeft) / cellSize(root, size));
  const y = height - 1 - Math.floor((clientY - top - root.clientTop) / cellSize(root, size));
  return x >= 0 && x < width && y >= 0 && y < height ? [x, y] : null;
}

/**
 * The cells on the straight way between two points, sampled twice a cell.
 * @type {(root: HTMLElement, size: Size, from: Point, to: Point) => Cell[]}
 */
function cellsBetween(root, size, from, to) {
  const right = to.clientX - from.clientX;
  const down = to.clientY - from.clientY;
  const samples = Math.ceil((2 * Math.hypot(right, down)) / cellSize(root, size));
  const cells = Array.from({ length: samples }, (_, index) => {
    const share = (index + 1) / samples;
    const point = { clientX: from.clientX + share * right, clientY: from.clientY + share * down };
    return cellAt(root, size, point);
  });
  return cells.filter((cell) => cell !== null);
}

/** @type {(right: number, down: number) => Direction} */
function directionOf(right, down) {
  if (Math.abs(right) > Math.abs(down)) return right > 0 ? "right" : "left";
  return down > 0 ? "down" : "up";
}

/**
 * A finger that moves before it has taken hold is panning, and does nothing to the board.
 * @type {(root: HTMLElement, handler: BoardHandler) => void}
 */
function listenToPointer(root, handler) {
  /** @type {{start: Cell, first: PointerEvent, last: PointerEvent, isTouch: boolean, holds: boolean, isSpent?: boolean} | null} */
  let press = null;

  /** The press in progress. It can turn out stray at any time, as when a second finger lands. */
  function current() {
    if (press && judged.isStray) end();
    return press;
  }

  function end() {
    if (press?.isTouch) handler.point?.(null);
    press = null;
  }

  /** @param {typeof press} taken */
  function takeHold(taken) {
    if (!taken || taken !== current() || taken.holds) return;
    taken.holds = true;
    handler.moveCursor(taken.start);
    handler.press(taken.start);
    handler.point?.(taken.start);
  }

  root.addEventListener("pointerdown", (event) => {
    const start = cellAt(root, handler.size(), event);
    end();
    if (event.button !== 0 || judged.isStray || !start) return;
    root.setPointerCapture(event.pointerId);
    root.classList.remove("keyed");
    const isTouch = event.pointerType !== "mouse";
    press = { start, first: event, last: event, isTouch, holds: false };
    const isZoomed = (visualViewport?.scale ?? 1) > 1.01;
    if (!isTouch || (handler.isDraggable?.(start) && !isZoomed)) takeHold(press);
    else setTimeout(takeHold, HOLD_MILLISECONDS, press);
  });

  root.addEventListener("pointermove", (event) => {
    const moving = current();
    const size = handler.size();
    if (event.pointerType === "mouse" || moving?.holds) handler.point?.(cellAt(root, size, event));
    if (!moving || moving.isSpent) return;
    const { first, last } = moving;
    if (!moving.holds) {
      const slip = Math.hypot(event.screenX - first.screenX, event.screenY - first.screenY);
      if (slip > SLIP_PIXELS) end();
      return;
    }
    handler.sweep?.(cellsBetween(root, size, last, event));
    moving.last = event;
    const right = event.clientX - first.clientX;
    const down = event.clientY - first.clientY;
    const isFar = Math.hypot(right, down) >= 0.45 * cellSize(root, size);
    if (isFar) moving.isSpent = handler.drag?.(directionOf(right, down));
  });

  root.addEventListener("pointerup", (event) => {
    const ending = current();
    const cell = cellAt(root, handler.size(), event);
    takeHold(ending);
    if (ending && cell && !ending.isSpent) {
      handler.pick?.(cell, { ...ending, isSecondTap: judged.isRepeat });
    }
    end();
  });

  for (const type of ["pointerleave", "pointercancel"]) {
    root.addEventListener(type, () => {
      end();
      handler.point?.(null);
    });
  }

  // A finger that has taken hold neither scrolls the page nor opens a menu.
  const keepFinger = (/** @type {Event} */ event) => {
    if (current()?.holds && event.cancelable) event.preventDefault();
  };
  root.addEventListener("touchmove", keepFinger, { passive: false });
  // eslint-disable-next-line oldestBrowser/scripts -- for Android; board.css does this for iOS
  root.addEventListener("contextmenu", (event) => press && event.preventDefault());

  root.addEventListener("focus", () => {
    if (!press && root.matches(":focus-visible")) root.classList.add("keyed");
  });
}

/** @type {(root: HTMLElement, handler: BoardHandler) => void} */
function listenToKeys(root, handler) {
  /**
   * A key waits for the move before it, which may carry the cursor along.
   * @type {Promise<unknown>}
   */
  let earlier = Promise.resolve();

  /** @param {KeyboardEvent} event */
  async function obey({ key, shiftKey }) {
    const direction = ARROWS[key];
    const cell = handler.cursor();
    if (direction) {
      const pushed = handler.held?.() ?? (shiftKey ? cell : null);
      const landed = pushed && (await handler.push?.(pushed, direction));
      handler.moveCursor(cellWithin(landed ?? neighbor(cell, direction), handler.size()));
    } else {
      handler.press(cell);
      await handler.pick?.(cell, { start: cell });
    }
    handler.point?.(handler.cursor());
    handler.describe();
  }

  root.addEventListener("keydown", async (event) => {
    const picks = event.key === "Enter" || event.key === " ";
    if (!(ARROWS[event.key] || picks) || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    if (picks && event.repeat) return;
    root.classList.add("keyed");
    const done = earlier.then(() => obey(event));
    earlier = done.catch(() => {});
    await done;
  });
}
