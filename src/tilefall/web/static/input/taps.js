// Which presses are meant. These three are not: the second tap of a double tap, a tap that only
// stops a pan, and any finger of a pinch. They are judged here for the whole window, since the
// first tap, the pan or the other finger can be anywhere.

const DOUBLE_TAP_MILLISECONDS = 350;
const DOUBLE_TAP_PIXELS = 28;
const STILL_PANNING_MILLISECONDS = 150; // after the last scroll event

/** @typedef {{time: number, x: number, y: number, control: Element | null}} Tap */

/** @type {(earlier: Tap | null, later: Tap) => boolean} */
export function isSoonAfter(earlier, later) {
  if (!earlier || later.time - earlier.time > DOUBLE_TAP_MILLISECONDS) return false;
  return Math.hypot(later.x - earlier.x, later.y - earlier.y) <= DOUBLE_TAP_PIXELS;
}

/** What is known of the press in progress, or of the last one. */
export const press = {
  /** It repeats a tap on the same control. A few controls want that. */
  isRepeat: false,
  /** It stops a pan, is part of a pinch, or repeats a tap that was on another control. */
  isStray: false,
};

/** @type {Tap | null} */
let lastTap = null;
let lastScroll = -Infinity;
let isMouse = false;

/** @type {(event: PointerEvent) => Tap} */
function tapOf({ timeStamp, screenX, screenY, target }) {
  const control = target instanceof Element ? target.closest(".board, button, label") : null;
  return { time: timeStamp, x: screenX, y: screenY, control };
}

/** @param {PointerEvent} event */
function judge(event) {
  const tap = tapOf(event);
  isMouse = event.pointerType === "mouse";
  const isSecond = isSoonAfter(lastTap, tap);
  const isSameControl = tap.control === lastTap?.control;
  const isOnBoard = Boolean(tap.control?.matches(".board"));
  // A browser sends no click for such a tap, but a board listens to the pointer itself.
  const stopsPan = isOnBoard && !isMouse && tap.time - lastScroll < STILL_PANNING_MILLISECONDS;
  press.isRepeat = !isMouse && isSecond && isSameControl;
  // A board acts as the mouse goes down, before the browser has counted the clicks.
  const missesItsControl = isSecond && !isSameControl && (!isMouse || isOnBoard);
  press.isStray = !event.isPrimary || stopsPan || missesItsControl;
}

export function watchTaps() {
  const early = { capture: true, passive: true };
  addEventListener("pointerdown", judge, early);
  // For a mouse, the system's own setting says what a double click is.
  addEventListener(
    "mousedown",
    ({ detail, target }) => {
      if (!isMouse || detail < 2 || detail % 2 || !(target instanceof Element)) return;
      if (target.closest(".board, button, label") === lastTap?.control) press.isRepeat = true;
      else press.isStray = true;
    },
    early,
  );
  addEventListener(
    "pointerup",
    (event) => {
      // A third tap counts from the first, so steady tapping is slowed and never shut out.
      if (!press.isRepeat && !press.isStray) lastTap = tapOf(event);
    },
    early,
  );
  // A finger that is already panning has had its pointer canceled, but it is still a touch.
  addEventListener("touchstart", ({ touches }) => (press.isStray ||= touches.length > 1), early);
  const onScroll = (/** @type {Event} */ { timeStamp }) => (lastScroll = timeStamp);
  addEventListener("scroll", onScroll, early);
  visualViewport?.addEventListener("scroll", onScroll);
}
