"""What the tests of the play page do and look for."""

import contextlib
import os
import signal
import subprocess
import sys
import time

import pytest
from playwright.sync_api import expect

from tilefall import parse, replay

COMPILING = 200_000  # milliseconds that a first search may take on a busy machine
FIRST = "name: <script>alert(1)</script>\nbbac\naaac\nbaab\n"
LEVELS = FIRST + "\nname: second\naabb\n"
TWO_RUNS = "rules: mayan\nmoves: 2\naa.a.\nbb.b.\n"
ONE_MOVE = "rules: mayan\nmoves: 1\naa.a.\n"
OFFLINE = "The server does not answer"
# The board's tiles, as `tiles_of` gives them.
TILES = """[...document.querySelectorAll("#board .tile")].map((tile) =>
    [tile.style.getPropertyValue("--x"), tile.style.getPropertyValue("--y"),
     tile.dataset.color]).join()"""


def give_up(why):
    (pytest.fail if os.environ.get("TILEFALL_REQUIRE_TOOLS") == "1" else pytest.skip)(why)


@contextlib.contextmanager
def serving(*files, port=0):
    """Run `tilefall play`, and give its address."""
    options = ["--port", str(port), "--no-browser"]
    command = [sys.executable, "-m", "tilefall", "play", *files, *options]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    with subprocess.Popen(command, **pipes) as server:
        try:
            yield server.stdout.readline().strip()
        finally:
            server.send_signal(signal.SIGINT)
        assert "Traceback" not in server.communicate(timeout=30)[1]
        assert server.returncode == 130


def tiles_of(text, *moves):
    columns = replay(parse(text), moves).board.columns
    return ",".join(f"{x},{y},{c}" for x, tiles in enumerate(columns) for y, c in enumerate(tiles))


def shows(page, text, *moves):
    """Wait until the page's tiles are those of the board `text` after `moves`."""
    page.wait_for_function(f"(tiles) => tiles === {TILES}", arg=tiles_of(text, *moves))


def says(page, words, where="#status"):
    expect(page.locator(where)).to_contain_text(words, timeout=COMPILING)


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def spot(page, x, y, board="#board"):
    """The middle of a cell, in the window."""
    box = page.locator(board).bounding_box()
    width = int(page.locator(board).evaluate("(b) => b.style.getPropertyValue('--width')"))
    cell = (box["width"] - 12) / width
    return box["x"] + 6 + (x + 0.5) * cell, box["y"] + box["height"] - 6 - (y + 0.5) * cell


def click(page, x, y):
    page.mouse.click(*spot(page, x, y))


def drag(page, start, end, board="#board", steps=6):
    page.mouse.move(*spot(page, *start, board))
    page.mouse.down()
    page.mouse.move(*spot(page, *end, board), steps=steps)
    page.mouse.up()


def slide(page, *points, rest=0):
    """Put a finger down, `rest` it for some milliseconds, move it over the points, and lift it."""
    finger = page.context.new_cdp_session(page)
    for k, (x, y) in enumerate(points):
        touch = {"type": "touchMove" if k else "touchStart", "touchPoints": [{"x": x, "y": y}]}
        finger.send("Input.dispatchTouchEvent", touch)
        page.wait_for_timeout(0 if k else rest)
    finger.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})


def tap_twice(page, selector):
    """A double tap, whose second half lands on whatever is there by then."""
    page.locator(selector).scroll_into_view_if_needed()
    box = page.locator(selector).bounding_box()
    touch_in_turn(page, *[(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)] * 2)


def touch_in_turn(page, *points):
    """Taps that the page sees a tenth of a second apart, however busy the machine is."""
    finger = page.context.new_cdp_session(page)
    began = time.time()
    for k, (x, y) in enumerate(points):
        for kind, down in ("touchStart", [{"x": x, "y": y}]), ("touchEnd", []):
            touch = {"type": kind, "touchPoints": down, "timestamp": began + k / 10}
            finger.send("Input.dispatchTouchEvent", touch)
        page.wait_for_timeout(300)  # for the page to act on it


def open_file(page, button, name, content):
    with page.expect_file_chooser() as chooser:
        press(page, button)
    chooser.value.set_files({"name": name, "mimeType": "", "buffer": content.encode()})


def drop(page, content, name, kind="", event="drop"):
    page.evaluate(
        """([bytes, name, type, event]) => {
            const data = new DataTransfer();
            data.items.add(new File([Uint8Array.from(bytes)], name, { type }));
            dispatchEvent(event === "paste" ? new ClipboardEvent(event, { clipboardData: data })
                                            : new DragEvent(event, { dataTransfer: data }));
        }""",
        [list(content), name, kind, event],
    )


def choose(page, content, game=None):
    """Give the page a screenshot, as its first screen offers."""
    file = {"name": "s.png", "mimeType": "image/png", "buffer": content}
    with page.expect_file_chooser() as chooser:
        page.click("#choose-shot" if page.is_visible("#choose-shot") else "#shoot")
    chooser.value.set_files(file)
    if game:
        page.locator("#games").get_by_text(game, exact=True).click(timeout=COMPILING)


def downloaded(page, selector):
    with page.expect_download() as download:
        page.click(selector)
    return download.value.path()


def keys(page, *names):
    for name in names:
        page.keyboard.press(name)


def new_game(page, source):
    page.click("#new")
    page.check(f"[value={source}]")


def start(page):
    page.click("#start")
    expect(page.locator("#new-dialog")).to_be_hidden(timeout=COMPILING)


def paste(page, text, first=None):
    """Start a game from `text`. If that has several boards, `first` is the first."""
    new_game(page, "paste")
    page.fill("textarea", text)
    start(page)
    shows(page, first or text)


def hint(page, tone):
    page.click("#hint")
    expect(page.locator("#status")).to_have_attribute("data-tone", tone, timeout=COMPILING)


def hold(page, action):
    """Keep the page's requests for `action` waiting, and return the list that they join."""
    held = []
    page.route(f"**/api/{action}", lambda route: held.append(route))
    return held


def first_of(page, held):
    while not held:
        page.wait_for_timeout(10)
    return held[0]


def cut_off(page, action="*"):
    page.route(f"**/api/{action}", lambda route: route.abort())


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


def finish_animations(page):
    """Play each frozen animation to its end, until the tiles are at rest."""
    page.wait_for_function("""() => {
        const frozen = document.getAnimations().filter((each) => each.playState === "paused");
        frozen.forEach((each) => each.finish());
        return !frozen.length;
    }""")
