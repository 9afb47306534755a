import assert from "node:assert/strict";
import { test } from "node:test";

import * as solver from "../../../src/tilefall/web/static/state/advice.js";
import { UNPLAYED, rewind, watch } from "../../../src/tilefall/web/static/state/level.js";
import * as words from "../../../src/tilefall/web/static/state/status.js";
import { A, B, C, D, advice, levelAfter, playing } from "./examples.js";

const { markedChoice, movesToCome, neededSearch } = solver;

const offered = (offers) => offers.map(({ label, value }) => [label, value]);

test("a search is needed only for what is asked and not yet known", () => {
  const needed = (fields) => neededSearch(playing(fields))?.action;
  const known = { advice: advice([A]) };
  const partly = { advice: advice([A], { isComplete: false }) };
  assert.equal(needed({}), undefined);
  assert.equal(needed({ solver: "hint" }), "advice");
  assert.equal(needed({ game: { following: true } }), "advice");
  assert.equal(needed({ solver: "hint", position: known }), undefined);
  assert.equal(needed({ solver: "hint", position: known, longerSeconds: 6 }), "advice");
  assert.equal(needed({ solver: "hint", searchFailure: "No answer." }), undefined);
  // A hint says whether the board can be cleared. Solve has no use for that.
  assert.equal(needed({ solver: "hint", position: partly }), "advice");
  assert.equal(needed({ solver: "solve", position: partly }), undefined);
  assert.equal(needed({ level: levelAfter([A]), position: { ending: "Cleared." } }), "review");
});

test("the next move of the line is marked, but not unasked and not on moving tiles", () => {
  const fields = { level: levelAfter([A]), position: { advice: advice([A, C, B]) } };
  assert.deepEqual(markedChoice(playing({ ...fields, solver: "hint" })).move, C);
  assert.equal(markedChoice(playing(fields)), null);
  assert.equal(markedChoice(playing({ ...fields, solver: "hint", step: 0 })), null);
});

test("after Back, the move that the player really made comes before the solver's", () => {
  const state = playing({
    game: { following: true },
    level: rewind(levelAfter([D], "marked"), 0),
    position: { aheadWords: ["theirs"], advice: advice([D, A]) },
  });
  assert.deepEqual(movesToCome(state), [
    { move: D, words: "theirs" },
    { move: A, words: "column 1" },
  ]);
  assert.deepEqual(neededSearch({ ...state, longerSeconds: 6 }).request.moves, [D]);
  assert.deepEqual(offered(words.standingOffers(state)), [["Ask the solver from here", 0]]);
});

test("a player who goes on from a clearing line keeps that aim", () => {
  const position = { advice: advice([A], { aim: "clearing" }) };
  assert.equal(solver.keepingAim(playing({ position, solver: "hint" }), UNPLAYED).aim, "clearing");
  assert.equal(solver.keepingAim(playing({ position }), UNPLAYED).aim, "best");
});

test("off the shortest line, a hint offers the way back and asks for the limit", () => {
  const position = { isPuzzle: true, advice: advice([], { undos: 2 }) };
  const state = playing({ level: levelAfter([A, B, C]), position, solver: "hint" });
  assert.deepEqual(offered(words.status(state).offers), [
    ["Undo 2 moves", 1],
    ["Enter the move limit", undefined],
  ]);
});

test("the ending and the review wait until the tiles are at rest", () => {
  const position = { ending: "Cleared.", won: true, review: { text: "You: 1.", costliest: 2 } };
  const over = playing({ level: levelAfter([A, B]), position });
  assert.equal(words.status(over).text, "Cleared.");
  assert.deepEqual(offered(words.reviewStatus(over).offers), [["Back to move 2", 1]]);
  assert.equal(words.status({ ...over, step: 0 }).text, "");
  assert.equal(words.reviewStatus({ ...over, step: 0 }).text, "");
});

test("a player who watches the solver is offered their own game, if they have one", () => {
  const offers = (level) => offered(words.standingOffers(playing({ level: watch(level, B) })));
  assert.deepEqual(offers(levelAfter([A])), [["Back to your game", undefined]]);
  assert.deepEqual(offers(UNPLAYED), []);
});
