import assert from "node:assert/strict";
import { beforeEach, test } from "node:test";

import { press, watchTaps } from "../../../src/tilefall/web/static/input/taps.js";

/** A button or the board. */
class Control {
  closest = () => this;
  matches = () => this === BOARD;
}
const BOARD = new Control();
const BUTTON = new Control();

const listeners = {};
globalThis.Element = Control;
globalThis.visualViewport = null;
globalThis.addEventListener = (type, listener) => (listeners[type] = listener);
watchTaps();

let now = 0;
beforeEach(() => (now += 10_000));

/** Tap `target` some milliseconds after the last event. Gives what the tap is taken for. */
function tap(target, after, fields = {}) {
  now += after;
  const finger = { screenX: 0, screenY: 0, pointerType: "touch", isPrimary: true };
  const event = { ...finger, target, timeStamp: now, ...fields };
  listeners.pointerdown(event);
  listeners.mousedown(event);
  listeners.pointerup(event);
  if (press.isStray) return "stray";
  return press.isRepeat ? "repeat" : "meant";
}

test("the second tap of a double tap is a repeat, and steady tapping gets through", () => {
  const taps = [0, 200, 200, 200].map((after) => tap(BUTTON, after));
  assert.deepEqual(taps, ["meant", "repeat", "meant", "repeat"]);
});

test("a second tap is stray if something else has come under the finger", () => {
  assert.deepEqual([tap(BUTTON, 0), tap(BOARD, 100)], ["meant", "stray"]);
});

test("a quick tap elsewhere is meant", () => {
  assert.deepEqual([tap(BOARD, 0), tap(BOARD, 100, { screenX: 60 })], ["meant", "meant"]);
});

test("a tap on the board is stray only while the page pans", () => {
  listeners.scroll({ timeStamp: now });
  assert.deepEqual([tap(BOARD, 30), tap(BOARD, 200)], ["stray", "meant"]);
});

test("both fingers of a pinch are stray", () => {
  assert.equal(tap(BOARD, 0), "meant");
  listeners.touchstart({ touches: [{}, {}] });
  assert.equal(press.isStray, true);
  assert.equal(tap(BOARD, 1000, { isPrimary: false }), "stray");
});

test("for a mouse, the system says what a double click is", () => {
  const click = (after, detail) => tap(BUTTON, after, { pointerType: "mouse", detail });
  assert.deepEqual([click(0, 1), click(100, 1), click(480, 2)], ["meant", "meant", "repeat"]);
});
