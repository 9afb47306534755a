"""The play page in Chromium, against a real `tilefall play`."""

import json
import os
import shutil
import signal
import subprocess
import sys
from pathlib import Path

import pytest
from playwright.sync_api import expect, sync_playwright

from tilefall import parse, replay

QUIET = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-gpu",
    "--disable-quic",
    "--disable-sync",
    "--no-first-run",
]
COMPILING = 200_000  # milliseconds that a first search may take on a busy machine
FIRST = "name: <script>alert(1)</script>\nbbac\naaac\nbaab\n"
LEVELS = FIRST + "\nname: second\naabb\n"
TWO_RUNS = "rules: mayan\nmoves: 2\naa.a.\nbb.b.\n"


@pytest.fixture(scope="module")
def browser():
    path = shutil.which("chromium") or shutil.which("chromium-browser")
    if not path:
        give_up = pytest.fail if os.environ.get("TILEFALL_REQUIRE_BROWSER") == "1" else pytest.skip
        give_up("the browser tests need chromium on PATH")
    expect.set_options(timeout=20_000)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=QUIET)


@pytest.fixture(scope="module")
def address(browser, tmp_path_factory):
    levels = tmp_path_factory.mktemp("play") / "levels.txt"
    levels.write_text(LEVELS)
    command = [sys.executable, "-m", "tilefall", "play", levels, "--port", "0", "--no-browser"]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    with subprocess.Popen(command, **pipes) as server:
        yield server.stdout.readline().strip()
        server.send_signal(signal.SIGINT)
        assert "Traceback" not in server.communicate(timeout=30)[1]
        assert server.returncode == 130


@pytest.fixture(scope="module")
def tab(browser):
    """One tab serves every test, since opening one costs more than most tests do."""
    return browser.new_page(has_touch=True)


@pytest.fixture
def page(tab, address):
    faults = []
    listeners = {
        "pageerror": lambda error: faults.append(error),
        "dialog": lambda dialog: faults.append(dialog),
        "request": lambda request: address[:-1] in request.url or faults.append(request.url),
    }
    for event, listener in listeners.items():
        tab.on(event, listener)
    tab.emulate_media(reduced_motion="reduce")
    tab.set_viewport_size({"width": 900, "height": 600})
    tab.goto(address)
    shows(tab, FIRST)
    yield tab
    tab.unroute_all(behavior="ignoreErrors")
    tab.evaluate("localStorage.clear()")
    for event, listener in listeners.items():
        tab.remove_listener(event, listener)
    assert not faults


def shows(page, text, *moves):
    """Wait until the page's tiles are those of the board `text` after `moves`."""
    columns = replay(parse(text), moves).board.columns
    tiles = [f"{x},{y},{c}" for x, column in enumerate(columns) for y, c in enumerate(column)]
    page.wait_for_function(
        """(tiles) => tiles.join() === [...document.querySelectorAll("#board .tile")].map((tile) =>
            [tile.style.getPropertyValue("--x"), tile.style.getPropertyValue("--y"),
             tile.dataset.color]).join()""",
        arg=tiles,
    )


def spot(page, x, y, board="#board"):
    """The middle of a cell, in the window."""
    box = page.locator(board).bounding_box()
    width = int(page.locator(board).evaluate("(b) => b.style.getPropertyValue('--width')"))
    cell = (box["width"] - 12) / width
    return box["x"] + 6 + (x + 0.5) * cell, box["y"] + box["height"] - 6 - (y + 0.5) * cell


def click(page, x, y):
    page.mouse.click(*spot(page, x, y))


def drag(page, start, end, board="#board"):
    page.mouse.move(*spot(page, *start, board))
    page.mouse.down()
    page.mouse.move(*spot(page, *end, board), steps=6)
    page.mouse.up()


def keys(page, *names):
    for name in names:
        page.keyboard.press(name)


def paste(page, text):
    page.click("#new")
    page.check("[value=paste]")
    page.fill("textarea", text)
    page.click("#start")
    expect(page.locator("#new-dialog")).to_be_hidden()
    shows(page, text)


def hint(page, clearable):
    page.click("#hint")
    expect(page.locator("#status")).to_have_attribute("data-tone", clearable, timeout=COMPILING)


def test_samegame_to_the_end(page, cli, tmp_path):
    text = "abbc\naabc\nbabb\n"
    paste(page, text)
    page.mouse.move(*spot(page, 2, 1))
    expect(page.locator(".lit")).to_have_count(5)
    expect(page.locator(".tip")).to_have_text("5 tiles · +9")
    click(page, 2, 1)
    expect(page.locator("#score")).to_have_text("9")
    hint(page, "no")
    page.click("#undo")
    shows(page, text)
    page.reload()
    page.click("#redo")
    shows(page, text, (2, 1))
    page.click("#restart")
    shows(page, text)

    hint(page, "yes")
    while page.locator("#tiles").inner_text() != "0":
        played = int(page.locator("#moves").inner_text())
        hint(page, "yes")
        box = page.locator(".hinted").first.bounding_box()
        page.mouse.click(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
        expect(page.locator("#moves")).to_have_text(str(played + 1))
    page.reload()
    expect(page.locator("#status")).to_contain_text("Cleared")

    page.click("#more")
    for kind in "board", "moves":
        with page.expect_download() as download:
            page.click(f"[data-download={kind}]")
        download.value.save_as(tmp_path / kind)
    for command in "verify", "show":
        done = cli(command, tmp_path / "board", tmp_path / "moves")
        assert done.returncode == 0
        assert page.locator("#score").inner_text() in done.stdout


def test_mayan_to_the_end(page):
    paste(page, TWO_RUNS)
    drag(page, (3, 0), (4, 0))
    expect(page.locator("#moves")).to_have_text("1 / 2")
    page.reload()
    shows(page, TWO_RUNS, (3, 0, "right"))
    page.click("#undo")
    shows(page, TWO_RUNS)
    hint(page, "yes")
    expect(page.locator(".arrow.advice")).to_have_count(1)
    for moves, text in [(1, "1 / 2"), (2, "2 / 2")]:
        click(page, 3, 0)
        expect(page.locator(".held")).to_have_count(1)
        click(page, 2, 0)
        shows(page, TWO_RUNS, *[(3, 0, "left")] * moves)
        expect(page.locator("#moves")).to_have_text(text)
    expect(page.locator("#status")).to_have_text("Cleared in 2 moves.")


def test_keyboard(page):
    keys(page, "ArrowUp", "ArrowRight", "Enter")  # the first arrow enters the board
    shows(page, FIRST, (1, 0))
    keys(page, "u")
    shows(page, FIRST)
    keys(page, "Control+Shift+Z")
    shows(page, FIRST, (1, 0))
    paste(page, TWO_RUNS)
    keys(page, "ArrowRight", "ArrowRight", "Enter", "ArrowLeft")
    shows(page, TWO_RUNS, (3, 0, "left"))
    keys(page, "ArrowRight", "Shift+ArrowLeft")
    expect(page.locator(".banner")).to_be_visible()


def test_touch(page):
    page.touchscreen.tap(*spot(page, 1, 0))
    shows(page, FIRST, (1, 0))
    paste(page, TWO_RUNS)
    finger = page.context.new_cdp_session(page)
    for kind, cells in (
        ("touchStart", [3]),
        ("touchMove", [2.6]),
        ("touchMove", [2]),
        ("touchEnd", []),
    ):
        points = [dict(zip("xy", spot(page, x, 0), strict=True)) for x in cells]
        finger.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
    shows(page, TWO_RUNS, (3, 0, "left"))


def test_solve_pauses_and_steps(page):
    paste(page, "aabbccddeeaabbccddee")
    page.click("#solve")
    expect(page.locator("#moves")).not_to_have_text("0", timeout=COMPILING)
    page.get_by_role("button", name="Pause").click()
    page.wait_for_timeout(400)
    played = int(page.locator("#moves").inner_text())
    page.click("#step")
    expect(page.locator("#moves")).to_have_text(str(played + 1))
    page.wait_for_timeout(600)
    expect(page.locator("#moves")).to_have_text(str(played + 1))
    page.click("#solve")
    expect(page.locator(".banner")).to_be_visible()


def test_generate(page):
    page.click("#new")
    page.select_option("[name=rules]", "mayan")
    page.click("#start")
    expect(page.locator("#moves")).to_have_text("0 / 2", timeout=COMPILING)
    page.click("#solve")
    expect(page.locator("#status")).to_have_text("Cleared in 2 moves.", timeout=COMPILING)


def test_paint(page):
    page.click("#new")
    page.check("[value=paint]")
    page.fill("[name=width]", "3")
    page.fill("[name=height]", "2")
    page.click("#start")
    expect(page.locator("#new-status")).to_have_text("Paint some tiles first.")
    drag(page, (0, 1), (2, 1), "#canvas")
    for brush, cell in ("blue", (0, 0)), ("eraser", (2, 1)):
        page.get_by_title(brush).check()
        page.mouse.click(*spot(page, *cell, "#canvas"))
    page.click("#start")
    shows(page, "red . .\nblue red .")


def test_a_bad_paste_keeps_the_text_and_the_game(page):
    page.click("#new")
    page.check("[value=paste]")
    page.fill("textarea", "a.\n.a")
    page.click("#start")
    expect(page.locator("#new-status")).to_contain_text("upside down")
    expect(page.locator("textarea")).to_have_value("a.\n.a")
    shows(page, FIRST)


def test_names_are_text_and_a_file_of_boards_is_a_list_of_levels(page):
    expect(page.locator("#levels option").first).to_have_text("1 of 2: <script>alert(1)</script>")
    page.select_option("#levels", index=1)
    page.wait_for_function("() => document.querySelectorAll('#board .tile').length === 4")
    page.reload()
    shows(page, "aabb")
    paste(page, FIRST)
    expect(page.locator("#heading")).to_contain_text("<script>alert(1)</script>")


def test_a_move_during_a_hint_is_played_and_the_late_hint_dropped(page):
    held = []
    page.route("**/api/advice", lambda route: held.append(route))
    with page.expect_request("**/api/advice"):
        page.click("#hint")
    click(page, 1, 0)
    shows(page, FIRST, (1, 0))
    held[0].fulfill(json={"moves": [[0, 0]], "clearable": "yes", "text": "Late."})
    page.wait_for_timeout(200)
    expect(page.locator("#status")).not_to_contain_text("Late")


def freeze_animations(page):
    """Make each animation stop at its start, and stay there."""
    page.evaluate("""() => {
        const animate = Element.prototype.animate;
        Element.prototype.animate = function (...details) {
            const animation = animate.apply(this, details);
            animation.pause();
            return animation;
        };
    }""")


def test_clicks_during_an_animation_keep_the_score_right(page):
    text = "dd.bbb\ncc.bbb\ncceaaa\n"
    paste(page, text)
    page.emulate_media(reduced_motion="no-preference")
    freeze_animations(page)
    page.mouse.dblclick(*spot(page, 3, 0))
    expect(page.locator("#score")).to_have_text("1")
    click(page, 4, 0)  # on the vanishing group, where another is about to land
    click(page, 0, 0)  # on a group that is at rest
    expect(page.locator("#moves")).to_have_text("2")
    expect(page.locator("#score")).to_have_text("5")
    page.reload()
    shows(page, text, (3, 0), (0, 0))


@pytest.mark.parametrize("motion", ["reduce", "no-preference"])
def test_reduced_motion_is_obeyed(page, motion):
    page.emulate_media(reduced_motion=motion)
    freeze_animations(page)
    click(page, 1, 0)
    expect(page.locator("#moves")).to_have_text("1")
    assert page.evaluate("document.getAnimations().length > 0") is (motion != "reduce")


def test_board_score_and_last_words_all_fit_any_window(page):
    paste(page, "\n".join(["zzz" + "ab" * 10] + ["ab" * 11 + "a", "ba" * 11 + "b"] * 8))
    click(page, 0, 16)
    expect(page.locator("#status")).to_contain_text("No moves left")
    expect(page.locator("#score")).to_have_text("1")
    for width, height in (1280, 720), (320, 480), (568, 320), (600, 600):
        page.set_viewport_size({"width": width, "height": height})
        boxes = [
            page.locator(s).bounding_box() for s in ("#board", "#score", "#status", "#new", "nav")
        ]
        edges = [(b["x"], b["y"], b["x"] + b["width"], b["y"] + b["height"]) for b in boxes]
        for k, (left, top, right, bottom) in enumerate(edges):
            assert 0 <= left < right <= width
            assert 0 <= top < bottom <= height
            for other in edges[:k]:
                assert (
                    right <= other[0] or other[2] <= left or bottom <= other[1] or other[3] <= top
                )
        assert boxes[0]["width"] > min(width, height) / 2


def test_a_game_saved_by_the_release_opens_whole(page):
    saved = (Path(__file__).parent / "released/stored/browser.json").read_text()
    page.evaluate(
        """async (text) => {
            const { launch } = JSON.parse(localStorage.getItem("tilefall-game-1"));
            localStorage.clear();
            const game = { ...JSON.parse(text), launch };
            localStorage.setItem("tilefall-game-1", JSON.stringify(game));
        }""",
        saved,
    )
    page.reload()
    moves = json.loads(saved)["moves"]
    shows(page, "aabbc\nabbcc\nccaab", *moves[:2])
    expect(page.locator("#levels option")).to_have_text(["1 of 2: first", "2 of 2: second"])
    page.click("#redo")
    shows(page, "aabbc\nabbcc\nccaab", *moves)
