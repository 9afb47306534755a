// The project's own ESLint settings refuse what Safari 16.4 lacks.

import assert from "node:assert/strict";
import { test } from "node:test";

import { ESLint } from "eslint";

const eslint = new ESLint();

/** The lines that get a complaint, when they stand in the place of one of the page's files. */
async function refused(file, lines) {
  const filePath = `src/tilefall/web/static/${file}`;
  const [{ messages }] = await eslint.lintText(lines.join("\n"), { filePath });
  return lines.filter((_, index) => messages.some(({ line }) => line === index + 1));
}

test("scripts", async () => {
  const tooNew = [
    "document.body.togglePopover();",
    "document.querySelector('dialog')?.showPopover();",
    "document.body.checkVisibility();",
    "AbortSignal.any([]);",
    "URL.canParse('');",
    "Object.groupBy([], String);",
    "Promise.withResolvers();",
    "new Set().union(new Set());",
    "new Map().keys().toArray();",
    "requestIdleCallback(() => {});",
    "window.requestIdleCallback(() => {});",
    "globalThis.requestIdleCallback(() => {});",
    "new CloseWatcher();",
    "export const { startViewTransition } = document;",
    "/[a]/v.test('');",
    "addEventListener('scrollend', () => {});",
    "document.body.addEventListener('beforetoggle', () => {});",
  ];
  const fine = [
    "[1].toSpliced(0, 1).with(0, 1);",
    "AbortSignal.timeout(1);",
    "new DecompressionStream('gzip');",
    "navigator.storage.persist();",
    "document.body.addEventListener('pointerdown', () => {});",
  ];
  assert.deepEqual(await refused("main.js", [...tooNew, ...fine]), tooNew);
});

test("style sheets", async () => {
  const tooNew = [
    "a { color: light-dark(red, blue); }",
    ":root { --ink: light-dark(red, blue); }",
    "a { b { color: red; } }",
    "a { &:hover { color: red; } }",
    "a:popover-open { color: red; }",
    "a { text-wrap: balance; }",
    "a { field-sizing: content; }",
    "a { backdrop-filter: blur(1px); }",
    "@starting-style { a { opacity: 0; } }",
  ];
  const fine = ["a:has(b) { height: 100dvh; }", "a { container-type: size; }"];
  assert.deepEqual(await refused("css/page.css", [...tooNew, ...fine]), tooNew);
});
