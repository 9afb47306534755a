import assert from "node:assert/strict";
import { beforeEach, test } from "node:test";

import { newGame } from "../../../src/tilefall/web/static/state/game.js";
import * as sets from "../../../src/tilefall/web/static/state/level-set.js";
import { blankPainting } from "../../../src/tilefall/web/static/state/painting.js";
import { A, B, BOARD, style } from "./examples.js";

/** As in a browser, the items are the object's own properties. */
class Storage {
  static room = Infinity; // characters for one item

  getItem(key) {
    return this[key] ?? null;
  }
  setItem(key, text) {
    if (text.length > Storage.room) throw new Error("full");
    this[key] = text;
  }
  removeItem(key) {
    delete this[key];
  }
}

globalThis.location = { origin: "http://127.0.0.1" };
const games = await import("../../../src/tilefall/web/static/storage/games.js");
const levels = await import("../../../src/tilefall/web/static/storage/level-set.js");
const { timeAfter } = await import("../../../src/tilefall/web/static/storage/local.js");

beforeEach(() => {
  globalThis.localStorage = new Storage();
  Storage.room = Infinity;
});

const BLANK = blankPainting("mayan", [5, 7]);
const savedIds = () => games.savedGames().map(({ id }) => id);

/** One level, whose name is the number of changes so far. */
function setAfter(changes) {
  let set = sets.newLevelSet(BLANK);
  for (let k = 1; k <= changes; k++) set = sets.repaint(set, { ...BLANK, name: `${k}` });
  return set;
}

test("a damaged game keeps no other from opening", () => {
  games.saveGame(newGame("good", [BOARD]));
  localStorage["tilefall-game-1"] = "{cut sho";
  localStorage["tilefall-game-2:odd"] = JSON.stringify({ boards: [BOARD], index: 0 });
  assert.deepEqual(savedIds(), ["good"]);
});

test("only the oldest spare games give way to new ones", () => {
  games.saveGame({ ...newGame("set", [BOARD, BOARD]), touched: 1 });
  for (let k = 2; k <= 60; k++) games.saveGame({ ...newGame(`${k}`, [BOARD]), touched: k });
  assert.equal(savedIds().length, 51);
  assert.deepEqual(savedIds().slice(-2), ["11", "set"]);
});

test("an older game keeps whose each move was, and once removed it stays so", () => {
  const level = { moves: [A, B], played: 1, helped: { 1: "solver" }, known: [[B, A]] };
  const old = { id: "old", boards: [BOARD], index: 0, levels: { 0: level }, touched: 5 };
  localStorage["tilefall-game-2:old"] = JSON.stringify(old);
  const game = games.savedGame("old");
  const { moves, played, origins, record } = game.levels[0];
  assert.deepEqual([moves, played, origins], [[A, B], 1, ["own", "solver"]]);
  assert.deepEqual(record[0].rest, [B, A]);
  games.saveGame(game);
  assert.deepEqual(savedIds(), ["old"]);
  games.forgetGame(game);
  assert.deepEqual(savedIds(), []);
});

test("a set is stored with 20 steps of its history each way", () => {
  assert.equal(levels.saveLevelSet({ ...setAfter(50), at: 25 }), true);
  const { history, at } = levels.savedLevelSet();
  const names = [history[0], history[at], history.at(-1)].map(([{ name }]) => name);
  assert.deepEqual(names, ["5", "25", "45"]);
});

test("in a full storage the history gives way, and then the failure is told", () => {
  Storage.room = 400;
  assert.equal(levels.saveLevelSet(setAfter(9)), true);
  assert.deepEqual(levels.savedLevelSet().history, [[{ ...BLANK, name: "9" }]]);
  Storage.room = 10;
  assert.equal(levels.saveLevelSet(setAfter(10)), false);
});

test("an older painting gets its own colors back, and is left as it was stored", () => {
  const old = { ...BLANK, tiles: { "0,0": "red", "1,0": "green" }, copied: [style("1", "red")] };
  const text = JSON.stringify([old]);
  localStorage["tilefall-draft-1"] = text;
  assert.deepEqual(sets.shownPainting(levels.savedLevelSet()).tiles, {
    "0,0": "1",
    "1,0": "green",
  });
  assert.deepEqual({ ...localStorage }, { "tilefall-draft-1": text });
});

test("a save is later than the one before, even if the clock was set back", () => {
  const tomorrow = Date.now() + 86_400_000;
  assert.ok(timeAfter(3, tomorrow) > tomorrow);
});
