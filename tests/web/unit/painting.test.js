import assert from "node:assert/strict";
import { test } from "node:test";

import * as paintings from "../../../src/tilefall/web/static/state/painting.js";
import { BOARD, MENU, frozen, style } from "./examples.js";

const { brushesFor, cellsOutside, paint, paintedBoard, withRules } = paintings;

const OPENED = frozen(paintings.paintingOf(BOARD, [style("1", "red"), style("2", "blue")]));

test("an opened level is the same board", () => {
  assert.deepEqual(paintedBoard(MENU, OPENED), BOARD);
});

test("no new or lost color renames the others, and tiles drop", () => {
  const added = paint(OPENED, [[2, 1]], "green");
  assert.deepEqual(paintedBoard(MENU, added).columns, [["1", "2"], ["1"], ["green"]]);
  const erased = paint(OPENED, [[0, 1]], null);
  assert.deepEqual(paintedBoard(MENU, erased).columns, [["1"], ["1"], []]);
});

test("a level's own colors take the brushes that look like them, and none comes twice", () => {
  const colors = (styles) => brushesFor(MENU, { styles }).map(({ color }) => color);
  assert.deepEqual(colors(OPENED.styles), ["1", "2", "green"]);
  assert.deepEqual(colors([style("x", "pink")]), ["red", "blue", "green", "x"]);
  assert.deepEqual(colors([style("green", "red")]), ["green", "blue"]);
});

test("a brush that the level lacks gives way to its first, and none is the eraser", () => {
  const chosen = (brush) => paintings.chosenBrush({ menu: MENU, brush }, OPENED)?.color;
  assert.deepEqual(["blue", "pink", ""].map(chosen), ["2", "1", undefined]);
});

test("a smaller size keeps the tiles beyond it", () => {
  assert.deepEqual(cellsOutside({ ...OPENED, width: 1 }), [[1, 0]]);
  assert.deepEqual(cellsOutside({ ...OPENED, height: 1 }), [[0, 1]]);
  assert.deepEqual(cellsOutside(OPENED), []);
});

test("other rules bring their size, unless that would cut tiles or undo a choice", () => {
  const size = (painting) => {
    const { width, height } = withRules(painting, "mayan", [5, 7]);
    return [width, height];
  };
  const blank = frozen(paintings.blankPainting("samegame", [15, 15]));
  assert.deepEqual(size(blank), [5, 7]);
  assert.deepEqual(size(paint(blank, [[8, 0]], "red")), [9, 7]);
  assert.deepEqual(size(OPENED), [3, 2]);
});

test("a target counts only in a puzzle, and is kept meanwhile", () => {
  const other = withRules(OPENED, "samegame", [15, 15]);
  const { moves, exact } = paintedBoard(MENU, other);
  assert.deepEqual([moves, exact], [null, false]);
  assert.deepEqual(paintedBoard(MENU, withRules(other, "mayan", [5, 7])), BOARD);
});
