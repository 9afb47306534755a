import assert from "node:assert/strict";
import { test } from "node:test";

import * as level from "../../../src/tilefall/web/static/state/level.js";
import { A, B, C, D, frozen, levelAfter } from "./examples.js";

const { play, redo, rewind, shownMoves, undo, watch } = level;

test("undo and redo walk along the moves, and stop at both ends", () => {
  const start = undo(undo(undo(levelAfter([A, B]))));
  assert.deepEqual(shownMoves(start), []);
  assert.deepEqual(shownMoves(redo(start)), [A]);
  assert.deepEqual(shownMoves(redo(redo(redo(start)))), [A, B]);
});

test("playing the move that was undone keeps the moves after it", () => {
  const again = play(rewind(levelAfter([A, B, C]), 0), A, "own");
  assert.deepEqual([again.moves, again.played, again.replaced], [[A, B, C], 1, null]);
});

test("the line that lost the most to a new move can be switched to, and back", () => {
  const cut = play(rewind(levelAfter([A, B, C]), 0), D, "own");
  const cutAgain = frozen(play(undo(cut), B, "own"));
  assert.deepEqual(shownMoves(level.switchLines(cutAgain)), [A, B, C]);
  assert.deepEqual(shownMoves(level.switchLines(level.switchLines(cutAgain))), [B]);
});

test("watching the solver leaves the player's moves, also the undone ones", () => {
  const watching = frozen(watch(watch(undo(levelAfter([A, B])), C), D));
  assert.deepEqual(shownMoves(watching), [A, C, D]);
  assert.deepEqual(shownMoves(redo(undo(watching))), [A, C, D]);
  assert.deepEqual(shownMoves(rewind(watching, 2)), [A, C]);
  assert.deepEqual(shownMoves(redo(undo(undo(watching)))), [A, B]);
});

test("playing on after the solver takes its moves into the game, as the solver's", () => {
  const mixed = play(watch(levelAfter([A]), B), C, "own");
  assert.deepEqual([mixed.moves, mixed.watched], [[A, B, C], null]);
  assert.deepEqual(level.advisedMoves(mixed), [1]);
  assert.equal(level.isBySolver(mixed), true);
  assert.equal(level.isBySolver(rewind(mixed, 1)), false);
});

test("a solver's move that the player then makes counts as a hint", () => {
  const replayed = play(undo(levelAfter([A], "solver")), A, "own");
  assert.deepEqual([level.isBySolver(replayed), level.advisedMoves(replayed)], [false, [0]]);
});

test("only the player's own best game is their result, and a win stays", () => {
  const win = { won: true, isOwnBest: true };
  const own = frozen(level.withResult(levelAfter([A, B]), win));
  assert.deepEqual([own.won, own.finished], [true, [A, B]]);
  const worse = level.withResult(play(undo(own), C, "own"), { won: false, isOwnBest: false });
  assert.deepEqual([worse.won, worse.finished], [true, [A, B]]);
  assert.deepEqual(level.withResult(watch(rewind(own, 0), D), win).finished, [A, B]);
  assert.equal(level.withResult(levelAfter([A], "followed"), win).won, false);
});

test("only moves that were made in another app lie ahead", () => {
  const followed = play(play(levelAfter([A], "followed"), B, "marked"), C, "own");
  assert.deepEqual(level.movesAhead(rewind(followed, 0)), [A, B]);
  assert.deepEqual(level.movesAhead(rewind(followed, 2)), []);
});
