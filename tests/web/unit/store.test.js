import assert from "node:assert/strict";
import { test } from "node:test";

import { latest, pause } from "../../../src/tilefall/web/static/backend/latest.js";
import * as store from "../../../src/tilefall/web/static/store.js";

test("the latest task wins, and the one before it ends in silence", async () => {
  const tasks = latest();
  const finished = [];
  const task = (name) => async (signal) => {
    await pause(0, signal);
    finished.push(name);
  };
  await Promise.all([tasks.run(task("first")), tasks.run(task("second"))]);
  assert.deepEqual(finished, ["second"]);
});

test("the failure of the latest task is not hidden", async () => {
  const failing = latest().run(() => Promise.reject(new Error("no answer")));
  await assert.rejects(failing, /no answer/);
});

test("a task runs once for each new need, and is aborted when the need goes", () => {
  const signals = [];
  store.whenever(
    ({ longerSeconds }) => longerSeconds && { longerSeconds },
    (_, signal) => signals.push(signal),
  );
  const aborted = () => signals.map((signal) => signal.aborted);
  for (const longerSeconds of [6, 6, 24]) store.set({ longerSeconds });
  assert.deepEqual(aborted(), [true, false]);
  store.set({ longerSeconds: null });
  assert.deepEqual(aborted(), [true, true]);
});

test("changes that are made together, or by a task at once, are rendered once", () => {
  const rendered = [];
  store.whenever(
    ({ dialog }) => dialog,
    () => store.set({ announcement: "opened" }),
  );
  store.renderWith(({ tab, dialog, announcement }) => rendered.push([tab, dialog, announcement]));
  store.inOneChange(() => {
    store.set({ tab: "paint" });
    store.set({ dialog: "new" });
  });
  assert.deepEqual(rendered.slice(1), [["paint", "new", "opened"]]);
});
