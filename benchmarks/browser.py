"""The site in Chromium beside this machine: download, start, a screenshot, speed and memory.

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
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import asdict
from functools import cache, partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from time import perf_counter
from typing import Any, ClassVar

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
# Python that runs both here and in the browser. Pyodide returns the value of the last line.
SOLVE = """
import tilefall
found = tilefall.solve(tilefall.parse({text!r}), effort={effort}, threads=1)
result = f"{{found.seconds}} {{found.moves}}"
result
"""
# These two give the milliseconds from the start of a visit.
UNTIL_BARE_PYODIDE = """(address) => new Promise((done) => {
    const code = `await (await import("${address}")).loadPyodide(); postMessage("ready");`;
    const script = URL.createObjectURL(new Blob([code], { type: "text/javascript" }));
    new Worker(script, { type: "module" }).onmessage = () => done(performance.now());
})"""
UNTIL_PLAYABLE = """async () => {
    while (!document.querySelector("#board .tile")) {
        await new Promise((resume) => setTimeout(resume, 5));
    }
    return performance.now();
}"""
START_LONGEST_SEARCH = """async (board) => {
    const script = document.querySelector("script").src;
    const { search } = await import(new URL("backend/api.js", script));
    window.searching = true;
    search("advice", { board, moves: [], seconds: 96 }).then(() => (searching = false));
}"""


@cache
def compressed(path: Path) -> bytes:
    return gzip.compress(path.read_bytes(), 6)


class Host(SimpleHTTPRequestHandler):
    """Compresses and caches as GitHub Pages does, and counts the bytes that it sends."""

    bytes_sent: ClassVar[Counter[str]] = Counter()  # by path

    def do_GET(self) -> None:
        path = Path(self.translate_path(self.path))
        if path.is_dir():
            path /= "index.html"
        if not path.is_file():
            self.send_error(404)
            return
        content = compressed(path)
        self.bytes_sent[self.path] += len(content)
        self.send_response(200)
        self.send_header("Content-Type", self.guess_type(path))
        self.send_header("Content-Encoding", "gzip")
        self.send_header("Cache-Control", "max-age=600")
        self.end_headers()
        self.wfile.write(content)

    def log_message(self, *_: Any) -> None:
        pass


@contextlib.contextmanager
def tilefall_play() -> Iterator[str]:
    """Run the server, and give its address."""
    command = [sys.executable, "-m", "tilefall", "play", "--port", "0", "--no-browser"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as server:
        assert server.stdout
        try:
            yield server.stdout.readline().decode().strip()
        finally:
            server.terminate()


def medians(runs: int, *measures: Callable[[], float]) -> list[float]:
    """The median of each measure. They take turns, after one turn that only warms up."""
    turns = [[measure() for measure in measures] for _ in range(runs + 1)]
    return [median(column) for column in zip(*turns[1:], strict=True)]


def report_download(page: Page, site: str) -> None:
    page.goto(site)
    page.evaluate(UNTIL_PLAYABLE)
    to_play = sum(size for path, size in Host.bytes_sent.items() if "solver.pack" not in path)
    page.wait_for_function("() => navigator.serviceWorker.controller")
    in_all = Host.bytes_sent.total()
    print(f"download: {to_play / 1e6:.2f} MB to play, {in_all / 1e6:.2f} MB in all")


def report_start(page: Page, site: str, downloads: str, runs: int) -> None:
    (folder,) = ROOT.glob("build/downloads/pyodide@*")
    pyodide = f"{downloads}{folder.name}"

    def start_bare_pyodide() -> float:
        page.goto(f"{pyodide}/package.json")  # any page of this host will do
        return page.evaluate(UNTIL_BARE_PYODIDE, f"{pyodide}/pyodide.mjs") / 1000

    def start_site() -> float:
        page.goto(site)
        return page.evaluate(UNTIL_PLAYABLE) / 1000

    bare, ours = medians(runs, start_bare_pyodide, start_site)
    print(f"second visit: {ours:.2f} s, and a bare Pyodide {bare:.2f} s: {ours / bare:.2f}")


def report_screenshot(page: Page, picture: Path, runs: int) -> None:
    """From choosing a screenshot of Former to a proven line."""

    def solve_on(tab: Page) -> float:
        began = perf_counter()
        tab.set_input_files("#shot-file", picture)
        tab.locator("#games").get_by_text("Former", exact=True).click()
        tab.locator("#start-solving:enabled").click()
        tab.locator("#new-dialog").wait_for(state="hidden")
        tab.locator("#status").filter(has_text="the fewest possible").wait_for()
        return perf_counter() - began

    with tilefall_play() as address, page.context.new_page() as served:
        served.goto(address)
        served.evaluate(UNTIL_PLAYABLE)
        native, wasm = medians(runs, partial(solve_on, served), partial(solve_on, page))
    print(f"screenshot: {wasm:.2f} s, and under tilefall play {native:.2f} s: {wasm / native:.2f}")


def report_search(page: Page, name: str, runs: int) -> None:
    board, effort = SEARCHES[name]
    code = SOLVE.format(text=str(board), effort=effort)
    answers = set()

    def seconds_in(result: str) -> float:
        seconds, moves = result.split(maxsplit=1)
        answers.add(moves)
        return float(seconds)

    def solve_natively() -> float:
        variables: dict[str, Any] = {}
        exec(code, variables)
        return seconds_in(variables["result"])

    def solve_in_browser() -> float:
        solver = page.workers[-1]
        return seconds_in(solver.evaluate("(code) => python.runPython(code)", code))

    native, wasm = medians(runs, solve_natively, solve_in_browser)
    verdict = "equal answers" if len(answers) == 1 else "DIFFERENT ANSWERS"
    print(f"{name}: {native:.2f} s native, {wasm:.2f} s here: {native / wasm:.2f}; {verdict}")


def report_memory(page: Page) -> None:
    """The most private memory that the page's process has during the longest searches."""
    page.reload()
    peak = 0
    for board, _ in SEARCHES.values():
        page.evaluate(START_LONGEST_SEARCH, asdict(board))
        while page.evaluate("searching"):
            for process in psutil.Process().children(recursive=True):
                if "--type=renderer" in " ".join(process.cmdline()):
                    peak = max(peak, process.memory_full_info().uss)
            page.wait_for_timeout(500)
    print(f"memory: {peak / 1e6:.0f} MB")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--picture", type=Path, default=ROOT / "examples/screenshot.png")
    parser.add_argument("--runs", type=int, default=5)
    parser.add_argument("--quick", action="store_true", help="leave out the longest searches")
    options = parser.parse_args()

    host = ThreadingHTTPServer(("127.0.0.1", 0), partial(Host, directory=ROOT / "build"))
    threading.Thread(target=host.serve_forever, daemon=True).start()
    root = f"http://127.0.0.1:{host.server_port}"
    site = f"{root}/site/"
    with sync_playwright() as playwright, TemporaryDirectory() as profile:
        browser = playwright.chromium.launch_persistent_context(
            profile, executable_path=shutil.which("chromium"), args=QUIET, reduced_motion="reduce"
        )
        browser.set_default_timeout(120_000)
        page = browser.new_page()
        report_download(page, site)
        report_start(page, site, f"{root}/downloads/", options.runs)
        report_screenshot(page, options.picture, options.runs)
        for name in SEARCHES:
            report_search(page, name, options.runs)
        if not options.quick:
            report_memory(page)
        browser.close()


if __name__ == "__main__":
    main()
