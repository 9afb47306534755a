import assert from "node:assert/strict";
import { test } from "node:test";

import * as pictures from "../../../src/tilefall/web/static/state/picture.js";
import { MENU, frozen, style } from "./examples.js";

const { agree, correct, corrected, neededReading, nextDoubt, withReading } = pictures;

const READING = frozen({
  columns: [
    ["a", "b"],
    ["b", null],
  ],
  height: 2,
  styles: [style("a"), style("b")],
  box: [100, 100, 20, 20],
  doubts: [],
  doubtful: [],
});
const NEW = frozen(pictures.newPicture("id", [200, 300]));
const NAMED = frozen({ ...NEW, games: [{ title: "Boxes", rules: "mayan" }], game: 0 });
const READ = frozen(withReading(NAMED, READING));

test("a picture is read once its game is named, and again when the grid changes", () => {
  assert.equal(neededReading(MENU, NEW).action, "games");
  assert.equal(neededReading(MENU, { ...NAMED, game: null }), null);
  const answered = { ...READ, answered: JSON.stringify(neededReading(MENU, NAMED)) };
  assert.equal(neededReading(MENU, correct(answered, [0, 0])), null);
  const grid = { box: [0, 0, 9, 9], size: [3, 3] };
  assert.deepEqual(neededReading(MENU, { ...answered, grid }).request.size, [3, 3]);
});

test("each press gives a cell the next color, then none, and then the first", () => {
  let picture = READ;
  for (const expected of ["b", null, "a"]) {
    picture = frozen(correct(picture, [0, 0]));
    assert.equal(corrected(picture, READING).columns[0][0], expected);
  }
});

test("a correction stays on its place in the picture when the grid grows", () => {
  const wider = { ...READING, columns: [["a", "a"], ...READING.columns], box: [90, 100, 30, 20] };
  assert.deepEqual(corrected(correct(READ, [0, 0]), wider).columns.slice(0, 2), [
    ["a", "a"],
    ["b", "b"],
  ]);
});

test("a correction to a color that is no longer read is a doubt", () => {
  const fewer = { ...READING, styles: [style("a")] };
  assert.deepEqual(corrected(correct(READ, [0, 0]), fewer).doubtful, [[0, 0]]);
});

test("one confirmation settles one doubt, and only for that reading", () => {
  const reading = { ...READING, doubts: ["the top", "the left"], doubtful: [[1, 0]] };
  let picture = withReading(NAMED, reading);
  for (const words of [/The top/, /The left/, /1 marked cell/]) {
    assert.match(nextDoubt(picture).text, words);
    picture = frozen(agree(picture));
  }
  assert.equal(nextDoubt(withReading(picture, reading)), null);
  const moved = { ...reading, box: [100, 110, 20, 20] };
  assert.match(nextDoubt(withReading(picture, moved)).text, /The top/);
});

test("an edge moves alone, and never past the one opposite", () => {
  const moved = (edge, pixels) => pictures.withEdgeMoved(READING.box, edge, pixels);
  assert.deepEqual(moved("left", -5), [95, 100, 25, 20]);
  assert.deepEqual(moved("bottom", 5), [100, 100, 20, 25]);
  assert.deepEqual(moved("top", 99), [100, 112, 20, 8]);
  assert.deepEqual(moved("right", -99), [100, 100, 8, 20]);
});

test("the board has the player's move limit, and no floating tile", () => {
  const { board, title } = pictures.pictureGame(MENU, { ...READ, moveLimit: 3 }, READING);
  assert.deepEqual([board.columns, board.moves, title], [[["a", "b"], ["b"]], 3, "Boxes"]);
  const emptied = correct(correct(READ, [0, 0]), [0, 0]);
  assert.throws(() => pictures.pictureGame(MENU, emptied, READING), /floats in column 1/);
});
