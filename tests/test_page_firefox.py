"""The page's main flows in Firefox, through Marionette: Playwright drives only its own build."""

import importlib.util
import json
import shutil
import socket
import subprocess

import pytest
from page_steps import (
    COMPILING,
    FIRST,
    LEVELS,
    OFFLINE,
    TILES,
    TWO_RUNS,
    give_up,
    serving,
    tiles_of,
)

ARROW_LEFT, CONTROL, ENTER = "\ue012", "\ue009", "\ue007"  # WebDriver's codes for keys


class Firefox:
    def __init__(self, driver):
        self.driver = driver

    def until(self, expression):
        self.driver.execute_async_script(
            f"const look = () => ({expression}) ? arguments[0]() : setTimeout(look, 10); look();",
            script_timeout=COMPILING,
            sandbox=None,
        )

    def shows(self, text, *moves):
        self.until(f"{TILES} === {json.dumps(tiles_of(text, *moves))}")

    def says(self, words, where="#status"):
        self.until(f"document.querySelector('{where}').textContent.includes({json.dumps(words)})")

    def find(self, selector):
        return self.driver.find_element("css selector", selector)

    def press(self, *selectors):
        for selector in selectors:
            self.find(selector).click()

    def drag(self, start, end=None, board="#board"):
        """Without an `end`, a click."""
        box = self.find(board).rect
        cell = (box["width"] - 12) / int(self.find(board).value_of_css_property("--width"))
        (x, y), (to_x, to_y) = (
            (box["x"] + 6 + (x + 0.5) * cell, box["y"] + box["height"] - 6 - (y + 0.5) * cell)
            for x, y in (start, end or start)
        )
        mouse = self.driver.actions.sequence("pointer", "mouse", {"pointerType": "mouse"})
        mouse.pointer_move(int(x), int(y)).pointer_down()
        mouse.pointer_move(int(to_x), int(to_y)).pointer_up().perform()

    def keys(self, *keys):
        """Press the keys together."""
        keyboard = self.driver.actions.sequence("key", "keyboard")
        for key in keys:
            keyboard.key_down(key)
        for key in keys:
            keyboard.key_up(key)
        keyboard.perform()

    def paste(self, text):
        self.press("#new", "[value=paste]")
        self.find("textarea").clear()
        self.find("textarea").send_keys(text)
        self.press("#start")
        self.shows(text)


@pytest.fixture(scope="module")
def firefox(tmp_path_factory):
    path = shutil.which("firefox-esr") or shutil.which("firefox")
    if not (path and importlib.util.find_spec("marionette_driver")):
        give_up("the Firefox tests need firefox on PATH, and the package marionette_driver")
    from marionette_driver.marionette import Marionette

    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    profile = tmp_path_factory.mktemp("firefox")
    (profile / "user.js").write_text(f'user_pref("marionette.port", {port});')
    command = [path, "--headless", "--marionette", "--no-remote", "--profile", profile]
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as browser:
        try:
            driver = Marionette("127.0.0.1", port=port)
            driver.start_session(timeout=120)
            driver.set_window_rect(width=1200, height=850)
            yield Firefox(driver)
            driver.delete_session()
        finally:
            browser.terminate()


def test_the_main_flows(firefox, tmp_path):
    (tmp_path / "levels.txt").write_text(LEVELS)
    with serving(tmp_path / "levels.txt") as address:
        firefox.driver.navigate(address)
        firefox.shows(FIRST)
        firefox.drag((0, 0))
        firefox.says("That is a lone tile.")
        firefox.drag((1, 0))
        firefox.shows(FIRST, (1, 0))
        firefox.driver.refresh()
        firefox.shows(FIRST, (1, 0))
        firefox.keys("u")
        firefox.shows(FIRST)
        firefox.press("#solve")
        firefox.says("Solver: ", "#review")

        firefox.paste(TWO_RUNS)
        firefox.drag((3, 0), (2, 0))
        firefox.says("3 tiles removed", "#cursor-text")
        firefox.keys(ENTER)
        firefox.says("held", "#cursor-text")
        firefox.keys(ARROW_LEFT)
        firefox.says("Cleared in 2 moves.")

        firefox.press("#new", "[value=paint]")
        firefox.drag((0, 0), (9, 0), "#canvas")
        firefox.drag((0, 1), (9, 1), "#canvas")
        firefox.keys(CONTROL, "z")
        firefox.press("#start")
        firefox.shows(" ".join(["red"] * 10))

        firefox.press("#new", "[value=recent]", "#start")
        firefox.says("Cleared in 2 moves.")
    firefox.press("#undo")
    firefox.says(OFFLINE)
    assert firefox.find("#moves").text == "2 / 2"
