import assert from "node:assert/strict";
import { test } from "node:test";

import * as sets from "../../../src/tilefall/web/static/state/level-set.js";
import { blankPainting, paint } from "../../../src/tilefall/web/static/state/painting.js";
import { checksum } from "../../../src/tilefall/web/static/state/values.js";
import { frozen } from "./examples.js";

const { levelsOf, repaint, show, shownPainting, travel } = sets;

const BLANK = frozen(blankPainting("mayan", [5, 7]));
const named = (name) => ({ ...BLANK, name });
const THREE = frozen(sets.appendLevels(sets.newLevelSet(BLANK), ["a", "b", "c"].map(named)));

/** Such as "a[b]c", where b is shown. */
function outline(set) {
  return levelsOf(set)
    .map(({ name }, index) => (index === set.shown ? `[${name}]` : name))
    .join("");
}

test("opened levels replace only a blank canvas", () => {
  assert.equal(outline(THREE), "[a]bc");
  assert.equal(outline(sets.appendLevels(THREE, [named("d")])), "abc[d]");
  assert.equal(outline(sets.appendLevels(sets.newLevelSet(named("a")), [named("d")])), "a[d]");
});

test("levels are added, moved and removed beside the one that is shown", () => {
  const second = frozen(show(THREE, 1));
  assert.equal(outline(sets.addLevel(second)), "ab[]c");
  assert.equal(outline(sets.moveLevel(second, 1)), "ac[b]");
  assert.equal(outline(sets.moveLevel(second, -1)), "[b]ac");
  assert.equal(outline(sets.removeLevel(second)), "[a]c");
});

test("undo and redo show the level that they change, from whichever is in view", () => {
  const renamed = repaint(show(THREE, 1), named("x"));
  for (const elsewhere of [0, 1, 2]) {
    const undone = travel(show(renamed, elsewhere), -1);
    assert.equal(outline(undone), "a[b]c");
    assert.equal(outline(travel(show(undone, elsewhere), 1)), "a[x]c");
  }
});

test("a level that undo or redo brings back is shown", () => {
  for (const [index, expected] of ["[a]bc", "a[b]c", "ab[c]"].entries()) {
    assert.equal(outline(travel(sets.removeLevel(show(THREE, index)), -1)), expected);
  }
  const undone = travel(sets.addLevel(show(THREE, 2)), -1);
  assert.equal(outline(travel(show(undone, 0), 1)), "abc[]");
});

test("a stroke is one step of the history, and a change of nothing is none", () => {
  const dab = (set, x, stroke) => repaint(set, paint(shownPainting(set), [[x, 0]], "red"), stroke);
  const twoStrokes = frozen(dab(dab(dab(THREE, 0, "first"), 1, "first"), 2, "second"));
  const tiles = (set) => Object.keys(shownPainting(set).tiles).length;
  assert.equal(tiles(travel(twoStrokes, -1)), 2);
  assert.equal(tiles(travel(travel(twoStrokes, -1), -1)), 0);
  assert.equal(dab(twoStrokes, 2, "third"), twoStrokes);
});

test("a set counts as downloaded while its levels are those of the file", () => {
  const downloaded = frozen({ ...THREE, downloaded: checksum(levelsOf(THREE)) });
  assert.equal(sets.isDownloaded(THREE), false);
  assert.equal(sets.isDownloaded(show(downloaded, 2)), true);
  for (const changed of [repaint(downloaded, named("x")), sets.moveLevel(downloaded, 1)]) {
    assert.equal(sets.isDownloaded(changed), false);
    assert.equal(sets.isDownloaded(travel(changed, -1)), true);
  }
});
