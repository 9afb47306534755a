// Turns mouse, touch and keys on a board into cells and directions.

const ARROWS = { ArrowRight: "right", ArrowLeft: "left", ArrowUp: "up", ArrowDown: "down" };
const OFFSETS = { right: [1, 0], left: [-1, 0], up: [0, 1], down: [0, -1] };

export function neighbor([x, y], direction) {
  const [dx, dy] = OFFSETS[direction];
  return [x + dx, y + dy];
}

/**
 * Calls these of `handler`, where it has them:
 *   point(cell, pressed)    the pointer or the cursor is on a cell, or on none
 *   press(cell)             a button or a finger goes down
 *   pick(cell, from)        it comes up again, having gone down on `from`; or Enter
 *   push(cell, direction)   a drag, or an arrow key with Shift; true if that moved a tile
 *   holding()               the cell that plain arrow keys should push, if any
 *   describe(cell)          the cursor has moved
 */
export function listen(view, handler) {
  const { root } = view;
  let cursor = [0, 0];
  let press = null;

  function moveCursor([x, y]) {
    cursor = [Math.max(0, Math.min(x, view.width - 1)), Math.max(0, Math.min(y, view.height - 1))];
    view.unmark("cursor");
    view.mark("cursor", cursor);
  }

  root.addEventListener("pointerdown", (event) => {
    const cell = view.cellAt(event);
    if (event.button !== 0 || !event.isPrimary || !cell) return;
    root.setPointerCapture(event.pointerId);
    root.classList.remove("keyed");
    moveCursor(cell);
    press = { cell, x: event.clientX, y: event.clientY };
    if (handler.press?.(cell) === false) press = null;
    handler.point?.(cell, press !== null);
  });

  root.addEventListener("pointermove", (event) => {
    handler.point?.(view.cellAt(event), press !== null);
    if (!press) return;
    const [dx, dy] = [event.clientX - press.x, event.clientY - press.y];
    if (Math.hypot(dx, dy) < view.cellSize * 0.45) return;
    const direction = Math.abs(dx) > Math.abs(dy) ? (dx > 0 ? "right" : "left") : dy > 0 ? "down" : "up";
    if (handler.push?.(press.cell, direction)) press = null;
  });

  root.addEventListener("pointerup", (event) => {
    const cell = view.cellAt(event);
    if (press && cell) handler.pick?.(cell, press.cell);
    press = null;
  });

  for (const type of ["pointerleave", "pointercancel"]) {
    root.addEventListener(type, () => {
      press = null;
      handler.point?.(null, false);
    });
  }

  root.addEventListener("focus", () => {
    if (!press && root.matches(":focus-visible")) root.classList.add("keyed");
    moveCursor(cursor);
  });

  root.addEventListener("keydown", (event) => {
    const direction = ARROWS[event.key];
    const picks = event.key === "Enter" || event.key === " ";
    if (!(direction || picks) || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    root.classList.add("keyed");
    moveCursor(cursor);
    const held = handler.holding?.() ?? (event.shiftKey ? cursor : null);
    if (picks) {
      if (!event.repeat && handler.press?.(cursor) !== false) handler.pick?.(cursor, cursor);
    } else if (held && handler.push?.(held, direction)) {
      moveCursor(neighbor(held, direction));
    } else if (!handler.holding?.()) {
      moveCursor(neighbor(cursor, direction));
    }
    handler.point?.(cursor, false);
    handler.describe?.(cursor);
  });
}
