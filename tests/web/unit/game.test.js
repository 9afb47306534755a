import assert from "node:assert/strict";
import { test } from "node:test";

import * as games from "../../../src/tilefall/web/static/state/game.js";
import { hintWords } from "../../../src/tilefall/web/static/state/words.js";
import { A, B, C, D, levelAfter, playing } from "./examples.js";

test("a new move limit keeps the solver's lines, but none of its proofs", () => {
  const finding = { played: [], rest: [A], aim: "best" };
  const record = [{ ...finding, seconds: 6, proven: true, lower_bound: 1 }];
  const { game } = playing({ level: { ...levelAfter([B]), record } });
  const request = games.positionRequest(games.withMoveLimit(game, null));
  assert.deepEqual(request.record, [{ ...finding, seconds: 0 }]);
  assert.deepEqual([request.board.moves, request.board.exact, request.moves], [null, false, [B]]);
});

test("a move is shown step by step, and then told", () => {
  const { game, position, ...rest } = playing({ hand: { cursor: [9, 9], held: A } });
  const steps = [{ kind: "remove", cells: [A, B] }, { kind: "fall" }];
  const first = games.showPosition(rest, game, { ...position, steps }, true);
  assert.deepEqual([first.step, first.hand.cursor, first.hand.held], [0, D, null]);
  const last = games.showStep(first, 2);
  assert.equal(last.step, null);
  const told = "2 tiles removed. 4 tiles left. Score 0. Column 4, row 1: blue, 1 tile · +1.";
  assert.equal(last.announcement, told);
  assert.equal(games.showPosition(rest, game, { ...position, steps }, false).step, null);
});

test("a spoken hint counts from 1, as the numbers beside the board do", () => {
  const words = hintWords(playing().position, { move: [2, 0, "left"], cells: [C] });
  assert.equal(words, "Hint: move the blue tile at column 3, row 1 left.");
});

test("a press during a move reaches only a tile that kept still or was just moved", () => {
  const swap = { kind: "swap", cells: [A, B], moved: [] };
  const fall = { kind: "fall", cells: [], moved: [[B, C]] };
  const removal = { kind: "remove", cells: [C], moved: [] };
  assert.deepEqual(games.restingCell([swap, fall], B), C);
  assert.deepEqual(games.restingCell([swap, fall], D), D);
  assert.equal(games.restingCell([swap, fall], C), null);
  assert.equal(games.restingCell([swap, fall, removal], B), null);
  assert.equal(games.restingCell([], D), null); // after Undo, any tile may be another
});
