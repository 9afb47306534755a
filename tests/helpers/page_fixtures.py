"""Fixtures for the tests of the play page: Chromium, and a real `tilefall play`."""

import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.helpers.page_steps import FIRST, LEVELS, give_up, serving, shows

QUIET = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-gpu",
    "--disable-quic",
    "--disable-sync",
    "--no-first-run",
]


@pytest.fixture(scope="module")
def browser():
    path = shutil.which("chromium") or shutil.which("chromium-browser")
    if not path:
        give_up("the browser tests need chromium on PATH")
    expect.set_options(timeout=20_000)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=QUIET)


@pytest.fixture(scope="module")
def address(tmp_path_factory):
    levels = tmp_path_factory.mktemp("play") / "levels.txt"
    levels.write_text(LEVELS)
    with serving(levels) as address:
        yield address


@pytest.fixture(scope="module")
def tab(browser):
    """One tab serves every test, since opening one costs more than most tests do."""
    return browser.new_context(has_touch=True).new_page()


@pytest.fixture
def page(tab, address):
    faults = []
    listeners = {
        "pageerror": lambda error: faults.append(error),
        "dialog": lambda dialog: faults.append(dialog),
        "request": lambda request: "//127.0.0.1:" in request.url or faults.append(request.url),
    }
    for event, listener in listeners.items():
        tab.on(event, listener)
    tab.emulate_media(reduced_motion="reduce")
    tab.set_viewport_size({"width": 900, "height": 600})
    tab.goto(address)
    shows(tab, FIRST)
    yield tab
    tab.unroute_all(behavior="ignoreErrors")
    tab.goto(f"{address}icon.svg")  # where no script is left to save anything
    tab.evaluate("localStorage.clear()")
    for event, listener in listeners.items():
        tab.remove_listener(event, listener)
    assert not faults
