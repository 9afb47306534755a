// Carries actions to Python in this browser. One worker has the rules and another the solver, so
// playing never waits for a search.

import { opening } from "./built.js";
import { keepOfflineCopy } from "./offline-copy.js";
import { Python } from "./python.js";

// The smallest module that uses 128-bit vectors.
const SIMD = Uint8Array.of(0, 97, 115, 109, 1, 0, 0, 0, 1, 5, 1, 96, 0, 1, 123, 3, 2, 1, 0, 10, 10, 1, 8, 0, 65, 0, 253, 15, 253, 98, 11); // prettier-ignore
const TOO_OLD =
  "This browser cannot run tilefall, as it lacks WebAssembly with SIMD. Update it, or try another.";

/** This file is in the folder `backend` of the version's folder. */
const SITE = new URL("../../", import.meta.url);

export const links = { start: SITE.href, note: "" };
export const storageScope = SITE.pathname;

/** @type {TransportListener | null} */
let listener = null;

/** @param {TransportListener} page */
export function reportTo(page) {
  listener = page;
}

/** @type {TransportListener["wait"]} */
const showWait = (owner, wait) => listener?.wait(owner, wait);
const rules = new Python("the game", ["rules.pack"], showWait);
const solver = new Python("the solver", ["rules.pack", "solver.pack"], showWait);
let isPrepared = false;

/** @type {(action: string, body: string, signal: AbortSignal | undefined, isSlow: boolean) => Promise<any>} */
export async function send(action, body, signal, isSlow) {
  if (!globalThis.WebAssembly?.validate(SIMD)) throw new Error(TOO_OLD);
  if (action === "opening") return opening;
  if (isSlow) return search(action, body, signal);
  const { answer } = await rules.call(action, body);
  if (!isPrepared) prepare();
  return answer;
}

/** Once there is a board to play on: the solver, and then the copy for going offline. */
function prepare() {
  isPrepared = true;
  const loaded = solver.start().catch(() => {}); // whoever needs it tries again, and hears why
  keepOfflineCopy(new URL("offline.js", SITE), loaded, (copy) => listener?.offline(copy));
}

/**
 * A busy worker hears no message, and shared memory would need headers that file hosts do not
 * send. But it can fetch a blob's address. So a running search has one, `wanted`, and stops when
 * that is revoked.
 * @typedef {object} Search
 * @property {string} action
 * @property {string} body
 * @property {string} wanted
 * @property {(answer: unknown) => void} resolve
 * @property {(error: unknown) => void} reject
 */

/** @type {Search[]} */
let searches = []; // the last one is the one to run
/** @type {Search | undefined} */
let running;

/**
 * The newest search goes first. One that it interrupts starts over afterward.
 * @type {(action: string, body: string, signal?: AbortSignal) => Promise<unknown>}
 */
function search(action, body, signal) {
  return new Promise((resolve, reject) => {
    const added = { action, body, wanted: "", resolve, reject };
    signal?.addEventListener("abort", () => {
      reject(signal.reason);
      drop(added);
    });
    searches.push(added);
    if (running) URL.revokeObjectURL(running.wanted);
    else runSearches();
  });
}

/** @param {Search} done */
function drop(done) {
  URL.revokeObjectURL(done.wanted);
  searches = searches.filter((each) => each !== done);
}

async function runSearches() {
  for (running = searches.at(-1); running; running = searches.at(-1)) {
    running.wanted = URL.createObjectURL(new Blob());
    try {
      const { answer, wasStopped } = await solver.call(
        running.action,
        running.body,
        running.wanted,
      );
      if (wasStopped) continue;
      running.resolve(answer);
    } catch (error) {
      running.reject(error);
    }
    drop(running);
  }
}
