// Starts Python with the packs that its first message names, and then answers actions one by one.
// It posts {share} as it loads, {done} for each message, {failed}, and {} as a sign of life.

import { sizes } from "../backend/built.js";
import createPyodideModule from "./pyodide.asm.js";
import { loadPyodide } from "./pyodide.js";

const LIBRARY = "/packages";
const NEWLINE = 10;

/** @param {unknown} error */
function fail(error) {
  console.error(error);
  postMessage({ failed: true });
}

/**
 * Pyodide fetches its own files and only warns if that fails, so every download is watched here.
 * @param {string[]} names
 */
function watchDownloads(names) {
  const total = names.reduce((sum, name) => sum + sizes[name], 0);
  const plainFetch = fetch;
  let loaded = 0;

  /** @param {Response} response */
  async function count(response) {
    if (!response.ok || !response.body) throw new Error(`${response.url}: ${response.status}`);
    const reader = response.body.getReader();
    for (let part = await reader.read(); !part.done; part = await reader.read()) {
      loaded += part.value.length;
      postMessage({ share: (0.9 * loaded) / total }); // the rest is for starting Python
    }
  }

  self.fetch = async (address, options) => {
    const fetching = plainFetch(address, options);
    fetching.then((response) => count(response.clone())).catch(fail);
    const response = await fetching;
    const type = "application/wasm";
    const isMistyped =
      response.url.endsWith(".wasm") && response.headers.get("content-type") !== type;
    // A browser compiles WebAssembly only under its own type, which an older host does not know.
    return isMistyped
      ? new Response(response.body, { headers: { "content-type": type } })
      : response;
  };
}

/**
 * Each file of a pack, with its path. See build.py.
 * @type {(name: string) => Promise<[string, Uint8Array][]>}
 */
async function unpack(name) {
  const stream = (await fetch(name)).body?.pipeThrough(new DecompressionStream("gzip"));
  const bytes = new Uint8Array(await new Response(stream).arrayBuffer());
  let end = bytes.indexOf(NEWLINE) + 1;
  /** @type {[string, number][]} */
  const index = JSON.parse(new TextDecoder().decode(bytes.subarray(0, end)));
  return index.map(([file, size]) => {
    end += size;
    return [`${LIBRARY}/${file}`, bytes.subarray(end - size, end)];
  });
}

/** @typedef {(action: string, body: string, isWanted: () => boolean) => string} Answer */

/** @type {(packs: string[]) => Promise<Answer>} */
async function start(packs) {
  watchDownloads(["pyodide.asm.wasm", "python_stdlib.zip", ...packs]);
  const indexURL = new URL("./", import.meta.url).href;
  const loading = loadPyodide({ indexURL, createPyodideModule, env: { PYTHONPATH: LIBRARY } });
  const [python, ...files] = await Promise.all([loading, ...packs.map(unpack)]);
  for (const [path, content] of files.flat()) {
    python.FS.mkdirTree(path.slice(0, path.lastIndexOf("/")));
    python.FS.writeFile(path, content, { canOwn: true });
  }
  python.runPython("import importlib; importlib.invalidate_caches()");
  Object.assign(self, { python }); // for the tests and the benchmark
  return python.pyimport("tilefall.web.worker").prepared(packs.includes("solver.pack"));
}

/** @param {string} address */
function exists(address) {
  try {
    const request = new XMLHttpRequest();
    request.open("GET", address, false);
    request.send();
    return request.status === 200;
  } catch {
    return false;
  }
}

/** @type {(answer: Answer, call: {action: string, body: string, wanted: string}) => object} */
function reply(answer, { action, body, wanted }) {
  let wasStopped = false;
  const text = answer(action, body, () => {
    postMessage({});
    wasStopped ||= !exists(wanted);
    return !wasStopped;
  });
  return { text, wasStopped };
}

/** @type {Answer | null} */
let answer = null;
onmessage = async ({ data }) => {
  try {
    if (answer) return postMessage({ done: reply(answer, data) });
    answer = await start(data);
    postMessage({ done: true });
  } catch (error) {
    fail(error);
  }
};
