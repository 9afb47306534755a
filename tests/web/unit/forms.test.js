import assert from "node:assert/strict";
import { test } from "node:test";

import * as forms from "../../../src/tilefall/web/static/state/forms.js";
import { BOARD, MENU, playing } from "./examples.js";

/** Type `text` key by key over a field that holds 5. Gives its value, and whether it was refused. */
function typed(text, isOptional = false) {
  const rule = { field: "width", label: "The width", most: 40, isOptional };
  let now = { state: playing(), value: 5 };
  for (let length = 0; length <= text.length; length++) {
    const state = { ...now.state, dialogMessage: null };
    now = forms.typeNumber(state, rule, text.slice(0, length), now.value);
  }
  return [now.value, now.state.dialogMessage !== null];
}

test("a number is taken whole or refused, and never cut short", () => {
  for (const text of ["1", "40", "07"]) assert.deepEqual(typed(text), [Number(text), false]);
  for (const text of ["41", "100", "0", "-3", "2.5", "3?"])
    assert.deepEqual(typed(text), [5, true]);
});

test("only an optional number can be emptied", () => {
  assert.deepEqual(typed("", true), [null, false]);
  assert.deepEqual(typed(""), [5, false]);
});

test("changes to the rules stay as typed, where the game takes any", () => {
  const rules = forms.editRules(MENU, "samegame", { changes: "points=n*(n-1), " });
  assert.deepEqual(forms.splitRules(rules), { base: "samegame", changes: "points=n*(n-1), " });
  assert.equal(forms.tidyRules(rules), "samegame(points=n*(n-1),)");
  assert.equal(forms.tidyRules("samegame( )"), "samegame");
  assert.equal(forms.editRules(MENU, rules, { base: "mayan" }), "mayan");
});

test("Generate offers only what the chosen game has", () => {
  const generator = { rules: "samegame(smallest=3)", size: "15x15", level: "hard" };
  const expected = { rules: "mayan", size: "5x7", level: "easy" };
  assert.deepEqual(forms.generatorFor(MENU, generator, "mayan"), expected);
  assert.deepEqual(forms.generatorLike(MENU, BOARD), { ...expected, level: "medium" });
});

test("a pasted text gets the rules that it names, until the player chooses others", () => {
  const text = "rules: mayan\naa.a";
  assert.equal(forms.withPastedText({ text: "", rules: "former" }, text).rules, "");
  assert.equal(forms.withPastedText({ text, rules: "former" }, `${text}.`).rules, "former");
  assert.equal(forms.withPastedText({ text: "", rules: "former" }, "aa").rules, "former");
});
