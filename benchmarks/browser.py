"""The site in Chromium beside this machine: speed, download, start, a screenshot and memory.

Run `make site` first. The native searches get AVX2 and no more, as a browser has narrower vectors.
"""

import argparse
import contextlib
import gzip
import os
import shutil
import subprocess
import sys
import threading
from collections.abc import Callable, Iterator
from dataclasses import asdict
from functools import cache, partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from time import perf_counter
from typing import Any

import psutil
from playwright.sync_api import Page, sync_playwright

os.environ |= {"NUMBA_CPU_NAME": "x86-64-v3", "NUMBA_CPU_FEATURES": "+avx2"}

import tilefall

ROOT = Path(__file__).resolve().parents[1]
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-gpu"]
# Each is a board, and an effort that takes about a second.
SEARCHES = {
    "SameGame": (next(tilefall.generate("samegame", random=True, seed=1)).board, 5),
    "Former": (next(tilefall.generate("former", colors=5, seed=1)).board, 40),
    "Mayan": (tilefall.parse("rules: mayan\nabcab\nbcdba\ncabcd\ndbadc\nacbda\nbdacb"), 10),
}
SOLVE = """
import tilefall
found = tilefall.solve(tilefall.parse({text!r}), effort={effort}, threads=1)
result = f"{{found.seconds}} {{found.moves}}"
result
"""
BARE = """(runtime) => new Promise((done) => {
    const code = `const { loadPyodide } = await import("${runtime}"); await loadPyodide(); postMessage(0);`;
    const address = URL.createObjectURL(new Blob([code], { type: "text/javascript" }));
    new Worker(address, { type: "module" }).onmessage = () => done(performance.now());
})"""  # noqa: E501
PLAYABLE = """() => new Promise(function look(done) {
    document.querySelector("#board .tile") ? done(performance.now()) : setTimeout(look, 5, done);
})"""


@cache
def _compressed(path: str) -> bytes:
    return gzip.compress(Path(path).read_bytes(), 6)


class Host(SimpleHTTPRequestHandler):
    """Compresses and caches as GitHub Pages does, and notes what it has sent."""

    sent: dict[str, int]

    def do_GET(self) -> None:
        path = self.translate_path(self.path + "index.html" * self.path.endswith("/"))
        if not Path(path).is_file():
            return self.send_error(404)
        content = _compressed(path)
        self.sent[self.path] = self.sent.get(self.path, 0) + len(content)
        self.send_response(200)
        self.send_header("Content-Type", self.guess_type(path))
        self.send_header("Content-Encoding", "gzip")
        self.send_header("Cache-Control", "max-age=600")
        self.end_headers()
        self.wfile.write(content)

    def log_message(self, *_: Any) -> None:
        pass


@contextlib.contextmanager
def serving() -> Iterator[str]:
    command = [sys.executable, "-m", "tilefall", "play", "--port", "0", "--no-browser"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as server:
        try:
            yield server.stdout.readline().decode().strip()  # type: ignore[union-attr]
        finally:
            server.terminate()


def medians(runs: int, *measures: Callable[[], float]) -> list[float]:
    """They take turns, after one turn that warms up."""
    turns = [[measure() for measure in measures] for _ in range(runs + 1)]
    return [median(column) for column in zip(*turns[1:], strict=True)]


def speeds(page: Page, runs: int) -> None:
    for name, (board, effort) in SEARCHES.items():
        code, lines = SOLVE.format(text=str(board), effort=effort), set()

        def seconds(is_native: bool, code: str = code, lines: set[str] = lines) -> float:
            if is_native:
                exec(code, names := {})
            result = names["result"] if is_native else run_python(page, code)
            lines.add(result.partition(" ")[2])
            return float(result.split()[0])

        native, wasm = medians(runs, partial(seconds, True), partial(seconds, False))
        equal = "equal answers" if len(lines) == 1 else "DIFFERENT ANSWERS"
        print(f"{name}: {native:.2f} s native, {wasm:.2f} s here: {native / wasm:.2f}; {equal}")


def run_python(page: Page, code: str) -> Any:
    return page.workers[-1].evaluate("(code) => python.runPython(code)", code)


def screenshot_seconds(page: Page, picture: Path) -> float:
    began = perf_counter()
    page.set_input_files("#shot-file", picture)
    page.locator("#games").get_by_text("Former", exact=True).click()
    page.locator("#start-solving:enabled").click()
    page.locator("#new-dialog").wait_for(state="hidden")
    page.locator("#status").filter(has_text="the fewest possible").wait_for()
    return perf_counter() - began


def megabytes(page: Page) -> float:
    """The most that the page's process has had in memory of its own, after the longest search."""
    search = """async (board) => {
        const main = document.querySelector("script").src;
        const { search } = await import(new URL("backend/api.js", main));
        window.searching = true;
        search("advice", { board, moves: [], seconds: 96 }).then(() => (searching = false));
    }"""
    peak = 0
    for board, _ in SEARCHES.values():
        page.evaluate(search, asdict(board))
        while page.evaluate("searching"):
            every = psutil.Process().children(recursive=True)
            pages = [each for each in every if "--type=renderer" in " ".join(each.cmdline())]
            peak = max(peak, *(each.memory_full_info().uss for each in pages))
            page.wait_for_timeout(500)
    return peak / 1e6


def measure(browser: Any, root: str, options: argparse.Namespace) -> None:
    page, site = browser.new_page(), f"{root}/site/"
    page.goto(site)
    page.evaluate(PLAYABLE)
    first = sum(size for path, size in Host.sent.items() if "solver.pack" not in path)
    page.wait_for_function("() => navigator.serviceWorker.controller")
    print(f"download: {first / 1e6:.2f} MB to play, {sum(Host.sent.values()) / 1e6:.2f} MB in all")
    (runtime,) = (path.name for path in ROOT.glob("build/downloads/pyodide@*"))

    def start(is_bare: bool) -> float:
        page.goto(f"{root}/downloads/{runtime}/package.json" if is_bare else site)
        address = f"{root}/downloads/{runtime}/pyodide.mjs"
        return (page.evaluate(BARE, address) if is_bare else page.evaluate(PLAYABLE)) / 1000

    bare, ours = medians(options.runs, partial(start, True), partial(start, False))
    print(f"second visit: {ours:.2f} s, and a bare Pyodide {bare:.2f} s: {ours / bare:.2f}")
    with serving() as address:
        (served := browser.new_page()).goto(address)
        both = (partial(screenshot_seconds, each, options.picture) for each in (served, page))
        native, wasm = medians(options.runs, *both)
        served.close()
    print(f"screenshot: {wasm:.2f} s, and under tilefall play {native:.2f} s: {wasm / native:.2f}")
    speeds(page, options.runs)
    if not options.quick:
        page.reload()
        print(f"memory: {megabytes(page):.0f} MB")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--picture", type=Path, default=ROOT / "examples/screenshot.png")
    parser.add_argument("--runs", type=int, default=5)
    parser.add_argument("--quick", action="store_true", help="leave out the longest searches")
    options, Host.sent = parser.parse_args(), {}
    host = ThreadingHTTPServer(("127.0.0.1", 0), partial(Host, directory=ROOT / "build"))
    threading.Thread(target=host.serve_forever, daemon=True).start()
    with sync_playwright() as playwright, TemporaryDirectory() as profile:
        browser = playwright.chromium.launch_persistent_context(
            profile, executable_path=shutil.which("chromium"), args=QUIET, reduced_motion="reduce"
        )
        browser.set_default_timeout(120_000)
        measure(browser, f"http://127.0.0.1:{host.server_port}", options)
        browser.close()


if __name__ == "__main__":
    main()
