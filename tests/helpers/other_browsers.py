"""The page's main flows in Firefox and WebKitGTK. Playwright drives only its own builds."""

import contextlib
import importlib.util
import json
import os
import shutil
import socket
import subprocess

import pytest

from tests.helpers.page_pictures import SHOT
from tests.helpers.page_steps import COMPILING, FIRST, TILES, TWO_RUNS, give_up, tiles_of

ARROW_LEFT, CONTROL, ENTER = "\ue012", "\ue009", "\ue007"  # WebDriver's codes for keys


class Browser:
    """`driver` has the methods that Marionette and Selenium share."""

    def __init__(self, driver, visit, perform):
        self.driver, self.visit, self.perform = driver, visit, perform

    def until(self, expression):
        script = (
            f"const look = () => ({expression}) ? arguments[0]() : setTimeout(look, 10); look();"
        )
        try:
            self.driver.execute_async_script(script)
        except Exception as error:
            error.add_note(f"The page says: {self.find('body').text}")
            raise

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
        first, last = (
            {
                "type": "pointerMove",
                "x": int(box["x"] + 6 + (x + 0.5) * cell),
                "y": int(box["y"] + box["height"] - 6 - (y + 0.5) * cell),
            }
            for x, y in (start, end or start)
        )
        down, up = ({"type": kind, "button": 0} for kind in ("pointerDown", "pointerUp"))
        self.perform({"type": "pointer", "id": "mouse", "actions": [first, down, last, up]})

    def keys(self, *keys):
        """Press the keys together."""
        actions = [{"type": kind, "value": key} for kind in ("keyDown", "keyUp") for key in keys]
        self.perform({"type": "key", "id": "keyboard", "actions": actions})

    def paste(self, text):
        self.press("#new", "[value=paste]")
        self.driver.execute_script(
            f"""const field = document.querySelector("textarea");
            field.value = {json.dumps(text)};
            field.dispatchEvent(new Event("input", {{ bubbles: true }}));"""
        )
        self.press("#start")
        self.shows(text)


@contextlib.contextmanager
def running(command, **options):
    with subprocess.Popen(command, stderr=subprocess.DEVNULL, **options) as process:
        try:
            yield process
        finally:
            process.terminate()


@contextlib.contextmanager
def firefox(home):
    path = shutil.which("firefox-esr") or shutil.which("firefox")
    if not (path and importlib.util.find_spec("marionette_driver")):
        give_up("these tests need firefox on PATH, and the package marionette_driver")
    from marionette_driver.marionette import Marionette

    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    (home / "user.js").write_text(f'user_pref("marionette.port", {port});')
    command = [path, "--headless", "--marionette", "--no-remote", "--profile", home]
    with running(command, stdout=subprocess.DEVNULL):
        driver = Marionette("127.0.0.1", port=port)
        driver.start_session(timeout=120)
        driver.set_window_rect(width=1200, height=850)
        driver.timeout.script = COMPILING / 1000
        yield Browser(driver, driver.navigate, lambda source: driver.actions.perform([source]))
        driver.delete_session()


@contextlib.contextmanager
def webkit(home):
    path = shutil.which("WebKitWebDriver")
    if not (path and shutil.which("Xvfb") and importlib.util.find_spec("selenium")):
        give_up("these tests need WebKitWebDriver and Xvfb on PATH, and the package selenium")
    from selenium.webdriver import WebKitGTK, WebKitGTKService

    command = ["Xvfb", "-displayfd", "1", "-nolisten", "tcp"]
    with running(command, stdout=subprocess.PIPE, text=True) as screen:
        own = {"DISPLAY": f":{screen.stdout.readline().strip()}", "HOME": str(home)}
        with WebKitGTK(service=WebKitGTKService(path, env=os.environ | own)) as driver:
            driver.set_script_timeout(COMPILING / 1000)
            yield Browser(
                driver, driver.get, lambda source: driver.execute("actions", {"actions": [source]})
            )


@pytest.fixture(params=[firefox, webkit])
def other(request, tmp_path_factory):
    with request.param(tmp_path_factory.mktemp("home")) as browser:
        yield browser


def main_flows(browser, address, folder):
    """It reloads by visiting again, since Marionette's refresh goes round a service worker."""
    browser.visit(address)
    browser.shows(FIRST)
    browser.drag((0, 0))
    browser.says("That is a lone tile.")
    browser.drag((1, 0))
    browser.shows(FIRST, (1, 0))
    browser.visit(address)
    browser.shows(FIRST, (1, 0))
    browser.keys("u")
    browser.shows(FIRST)
    browser.press("#solve")
    browser.says("You followed the solver", "#review")

    browser.paste(TWO_RUNS)
    browser.drag((3, 0), (2, 0))
    browser.says("3 tiles removed", "#cursor-text")
    browser.keys(ENTER)
    browser.says("held", "#cursor-text")
    browser.keys(ARROW_LEFT)
    browser.says("Cleared in 2 moves.")

    browser.press("#new", "[value=paint]")
    browser.drag((0, 0), (9, 0), "#canvas")
    browser.drag((0, 1), (9, 1), "#canvas")
    browser.keys(CONTROL, "z")
    browser.press("#start")
    browser.shows(" ".join(["red"] * 10))

    browser.press("#new", "[value=recent]", "#start")
    browser.says("Cleared in 2 moves.")

    (folder / "shot.png").write_bytes(SHOT)
    browser.driver.execute_script("document.querySelector('#shot-file').hidden = false")
    browser.find("#shot-file").send_keys(str(folder / "shot.png"))
    browser.until("document.querySelector('#games button')?.checkVisibility()")
    browser.driver.find_element("xpath", "//*[@id='games']//button[text()='Former']").click()
    browser.says("20 tiles, 4 colors", "#new-status")
    browser.press("#start-solving")
    browser.says("the fewest possible")
    browser.press("#guide-next")
    browser.says("Move 2 of", "#guide-place")
    browser.visit(address)
    browser.says("Move 2 of", "#guide-place")
