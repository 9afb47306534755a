"""The page that needs no server, as a file host serves it to Chromium."""

import gzip
import json
import re
import shutil
import subprocess
from dataclasses import asdict
from itertools import product

import pytest
from playwright.sync_api import expect

from tests.helpers.other_browsers import main_flows
from tests.helpers.page_pictures import SHOT
from tests.helpers.page_steps import (
    COMPILING,
    FIRST,
    TWO_RUNS,
    choose,
    click,
    hint,
    new_game,
    paste,
    press,
    says,
    shows,
    spot,
    start,
)
from tests.helpers.site_fixtures import BUILD, hosting
from tilefall import generate
from tilefall.core.registry import RULE_SETS

pytest_plugins = [
    "tests.helpers.other_browsers",
    "tests.helpers.page_fixtures",
    "tests.helpers.site_fixtures",
]
pytestmark = pytest.mark.timeout(1000)  # the first test builds the site


@pytest.fixture
def page(browser):
    with browser.new_context(reduced_motion="reduce") as context:
        context.set_default_timeout(COMPILING)  # each visit starts Python
        faults = []
        context.on("weberror", faults.append)
        context.on("request", lambda asked: is_own(asked) or faults.append(asked))
        yield context.new_page()
        assert not faults


def is_own(request):
    return request.method == "GET" and re.match(r"(blob:)?http://127\.0\.0\.1:", request.url)


def visit(page, host):
    page.goto(host.address)
    shows(page, FIRST)


def solver(page):
    hint(page, "yes")
    return page.workers[-1]


def wait_until_kept(page):
    says(page, "Works offline", "#offline")


ANSWERS = """
import json, threading, tilefall
from tilefall.web.actions import SLOW

def answer(text, options):
    found = tilefall.solve(tilefall.parse(text), **{"effort": 1, "seed": 3} | options)
    return found.moves, found.score, found.proven, found.lower_bound

days = [{"rules": rules, "date": "2027-03-04"} for rules in ("former", "mayan", "samegame")]
answers = [answer(*each) for each in questions]
answers += [SLOW["daily"](day, threading.Event()) for day in days]
answers = json.dumps(answers)
"""


def questions():
    def random(rules, **wish):
        return str(next(generate(rules, random=True, seed=1, **wish)).board)

    for name, rules in RULE_SETS.items():
        yield str(next(generate(name, seed=1)).board) if rules.puzzle else random(name), {}
    yield random("samegame(points=n*(n-1), smallest=3, closes=right)"), {"penalty": "colors"}
    yield str(next(generate("mayan", size=(8, 15), moves=4, seed=1)).board), {}
    # Each shape of each SameGame kernel: the beam, the exact search, and the proof of fewest moves.
    for width, height, colors in product((8, 16, 32), (16, 32), (3, 8)):
        size = f"size: {width}x{height}\n"
        yield random("samegame", size=(width - 1, height - 1), colors=colors), {}
        yield size + random("samegame", size=(6, 5), colors=colors), {}
        yield size + random("former", size=(5, 5), colors=colors), {}


def test_the_answers_are_the_native_ones(page, host):
    visit(page, host)
    native = {"questions": list(questions())}
    exec(ANSWERS, native)
    code = f"questions = {native['questions']!r}\n{ANSWERS}\nanswers"
    answers = solver(page).evaluate("(code) => python.runPython(code)", code)
    assert json.loads(answers) == json.loads(native["answers"])


def test_all_of_the_page_works_offline_after_one_visit_to_an_awkward_host(page, host):
    host.redirects_index = True
    host.unknown_endings = ".mjs", ".wasm"
    page.goto(host.address)
    expect(page.locator("#wait progress")).to_be_visible()
    shows(page, FIRST)
    wait_until_kept(page)
    host.broken.append("/")
    page.reload()
    shows(page, FIRST)
    click(page, 1, 0)
    shows(page, FIRST, (1, 0))

    choose(page, SHOT, "Former")
    page.click("#start-solving")
    says(page, "the fewest possible")
    press(page, "Close")
    page.click("#new")
    page.check("[value=generate]")
    page.select_option("[name=rules]", "move-the-box")
    start(page)
    page.click("#solve")
    says(page, "You followed the solver: 2 moves", "#review")
    paste(page, "rules: tatham(smallest=3)\nMy board\nbbaaa\nbccaa")
    click(page, 0, 0)
    expect(page.locator("#moves")).to_have_text("1")
    new_game(page, "paint")
    page.select_option("[name=paintRules]", "mayan")
    for x in 0, 1, 4:
        page.mouse.click(*spot(page, x, 0, "#canvas"))
    says(page, "Shortest: 2 moves; proven. Solutions of that length: 1", "#analysis")


def test_the_offline_copy_is_tried_again_until_it_is_whole(page, host):
    host.broken.append("licenses.txt")
    visit(page, host)
    says(page, "Not yet offline", "#offline")
    host.broken.clear()
    wait_until_kept(page)
    host.broken.append("/")
    page.reload()
    shows(page, FIRST)


def test_two_sites_of_one_host_keep_their_own_games_and_levels(page, built, tmp_path):
    (tmp_path / "some").mkdir()
    for name in "path", "other":
        (tmp_path / "some" / name).symlink_to(built / "some/path")
    with hosting(tmp_path) as host:
        visit(page, host)
        click(page, 1, 0)
        shows(page, FIRST, (1, 0))
        new_game(page, "paint")
        page.mouse.click(*spot(page, 0, 0, "#canvas"))
        for name, moves, tiles in ("other", [], 0), ("path", [(1, 0)], 1):
            page.goto(host.address.replace("path/", f"{name}/index.html"))
            shows(page, FIRST, *moves)
            new_game(page, "paint")
            expect(page.locator("#canvas .tile")).to_have_count(tiles)


def test_the_main_flows_in_other_browsers(other, host, tmp_path):
    host.redirects_index = True
    main_flows(other, host.address, tmp_path)
    other.until("navigator.serviceWorker.controller")
    host.broken.append("/")
    other.visit(host.address)
    other.says("Move 2 of", "#guide-place")


SPY = """
from tilefall.web import solver
stopped, complete = [], solver.complete

def spy(record, read, stop):
    complete(record, read, stop)
    stopped.append(stop.is_set())

solver.complete = spy
"""


def test_playing_waits_for_no_search_and_a_search_that_is_not_wanted_stops(page, host):
    visit(page, host)
    worker = solver(page)
    worker.evaluate("(code) => python.runPython(code)", SPY)
    board = next(generate("samegame", random=True, seed=1)).board
    page.evaluate(
        """async (board) => {
            const main = document.querySelector("script").src;
            const { search } = await import(new URL("backend/api.js", main));
            window.unwanted = new AbortController();
            search("advice", { board, moves: [], seconds: 96 }, unwanted.signal).catch(() => {});
        }""",
        asdict(board),
    )
    click(page, 1, 0)
    shows(page, FIRST, (1, 0))
    paste(page, TWO_RUNS)
    hint(page, "yes")  # goes before the long search, which then starts over
    page.evaluate("unwanted.abort()")
    assert worker.evaluate("python.runPython('any(stopped)')")  # only an idle worker answers


@pytest.mark.parametrize("file", ["pyodide.asm.wasm", "rules.pack", "worker.js", "solver.pack"])
def test_a_failed_download_gets_a_sentence_and_another_try(page, host, file):
    host.broken.append(file)
    page.goto(host.address)
    if file == "solver.pack":
        page.click("#hint")
    says(page, "Check the connection, and try again.")
    host.broken.clear()
    if file != "solver.pack":
        press(page, "Try again")
    hint(page, "yes")


def test_a_crashed_worker_loses_nothing(page, host):
    visit(page, host)
    solver(page)
    for worker in page.workers:
        worker.evaluate("python.runPython('import json; json.loads = None')")
    click(page, 1, 0)
    says(page, "Your games are safe, so try that again.")
    click(page, 1, 0)
    shows(page, FIRST, (1, 0))
    paste(page, TWO_RUNS)
    page.click("#hint")
    says(page, "Something went wrong in the solver")
    hint(page, "yes")


def test_a_browser_without_simd_is_told_so(page, host):
    page.add_init_script("WebAssembly.validate = () => false")
    page.goto(host.address)
    says(page, "This browser cannot run tilefall")
    expect(page.get_by_role("button", name="Try again")).to_be_visible()


def test_a_new_version_replaces_the_old_one_whole_and_keeps_the_games(page, built, tmp_path):
    site = shutil.copytree(built / "some/path", tmp_path / "some/path")
    with hosting(tmp_path) as host:
        visit(page, host)
        click(page, 1, 0)
        wait_until_kept(page)
        (old,) = (path.name for path in site.iterdir() if path.is_dir())
        (site / old).rename(site / "newer")
        for path in site / "index.html", site / "newer/index.html", site / "offline.js":
            path.write_text(path.read_text().replace(old, "newer"))
        version = "document.querySelector('script').src.split('/').at(-2)"
        update = """async () => {
            const registration = await navigator.serviceWorker.ready;
            await registration.update();
            const worker = registration.installing ?? registration.waiting ?? registration.active;
            while (!/activated|redundant/.test(worker.state)) await new Promise(setTimeout);
        }"""
        for broken, expected in (["solver.pack"], old), ([], "newer"):
            host.broken[:] = broken
            page.evaluate(update)  # which may only join the try that the last reload began
            page.evaluate(update)
            page.reload()
            shows(page, FIRST, (1, 0))
            assert page.evaluate(version) == expected


def test_the_download_is_small_and_has_its_licenses(built):
    paths = [path for path in (built / "some/path").rglob("*") if path.is_file()]
    sizes = {path.name: len(gzip.compress(path.read_bytes(), 6)) for path in paths}
    assert sum(sizes.values()) <= 14e6
    assert sum(sizes.values()) - sizes["solver.pack"] - sizes["licenses.txt"] <= 9e6
    licenses = (built / "some/path/licenses.txt").read_text("utf-8")
    assert all(
        words in licenses for words in ["Mozilla Public", "PSF", "NumPy Developers", "Pydantic"]
    )


def test_the_build_refuses_bad_levels_and_a_folder_that_is_no_site(built, tmp_path):
    (tmp_path / "mine.txt").write_text("a.\n.a")
    for options, cause in [
        (["--output", tmp_path], "holds other files"),
        (["--output", tmp_path / "new", "--levels", tmp_path / "mine.txt"], "mine.txt, line 1"),
    ]:
        done = subprocess.run([*BUILD, *options], capture_output=True, text=True)
        assert (done.returncode, cause in done.stderr) == (2, True)
    assert [path.name for path in tmp_path.iterdir()] == ["mine.txt"]
