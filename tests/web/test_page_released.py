"""What the page of each release stored in the browser opens whole."""

import json

import pytest
from playwright.sync_api import expect

from tests.helpers.page_pictures import ROWS
from tests.helpers.page_steps import FIRST, new_game, press, says, shows, start
from tests.helpers.paths import STORED

pytest_plugins = ["tests.helpers.page_fixtures"]


@pytest.fixture
def released(page):
    """The page with the storage of d3a0254, and with the boards that it had been started with."""
    saved = json.loads((STORED / "d3a0254/browser.json").read_text())
    file = json.loads(saved["tilefall-game-2:" + json.loads(saved["tilefall-file-1"])])
    opening = {"boards": file["boards"]}
    page.evaluate("(all) => { localStorage.clear(); Object.assign(localStorage, all); }", saved)
    page.route("**/api/opening", lambda route: route.fulfill(json=route.fetch().json() | opening))
    page.reload()
    says(page, "Move 3 of 8", "#guide-place")
    return page


def open_recent(page, title):
    new_game(page, "recent")
    page.get_by_role("radio", name=title).check()
    start(page)


def test_the_games_of_d3a0254(released):
    page = released
    shows(page, f"rules: former\n{ROWS}", (3, 2), (3, 0))
    says(page, "1st column, 2nd tile from the bottom (1 tile)", "#guide-words")
    expect(page.locator("#board .tile.pictured")).to_have_count(18)
    press(page, "Close")

    open_recent(page, "Brick Pop")
    shows(page, ROWS, (0, 0), (2, 3))
    expect(page.locator("#board .tile.pictured")).not_to_have_count(0)
    open_recent(page, "Puzzle of 2027-01-04")
    expect(page.locator("#moves")).to_have_text("2")
    open_recent(page, "solved")
    says(page, "You followed the solver: 18 points. Its best line gives 29 points.", "#review")
    open_recent(page, "reviewed")
    says(page, "Move 2 cost the most: 1001 points.", "#review")
    open_recent(page, "cut")
    expect(page.get_by_role("button", name="Back to Paint")).to_be_visible()

    open_recent(page, "1 of 3 boards won")
    names = ["1 of 3: one ✓ won", "2 of 3: two", "3 of 3: three"]
    expect(page.locator("#levels option")).to_have_text(names)
    shows(page, "aabbccdd", (6, 0))
    page.click("#redo")
    shows(page, "aabbccdd", (6, 0), (2, 0))
    press(page, "More")
    press(page, "Switch to that line of 3 moves")
    shows(page, "aabbccdd", *[(0, 0)] * 3)


def test_the_painted_levels_of_d3a0254(released):
    page = released
    press(page, "Close")
    new_game(page, "paint")
    names = ["1 of 3: first", "2 of 3: digits", "3 of 3: cut"]
    expect(page.locator("[name=paintLevel] option")).to_have_text(names)
    expect(page.locator("[name=paintChanges]")).to_have_value("smallest=3")
    says(page, "leaves out 1 painted tile", "#new-dialog")
    for button, tiles in ("redo", 7), ("undo", 4):
        page.click(f"#paint-{button}")
        expect(page.locator("#canvas .tile")).to_have_count(tiles)
    page.select_option("[name=paintLevel]", index=0)
    expect(page.locator("[name=target]")).to_have_value("1")
    expect(page.locator("[name=exact]")).to_be_checked()
    page.select_option("[name=paintLevel]", index=1)
    start(page)
    shows(page, "rules: mayan\n11.1.\n22.2.")


@pytest.mark.parametrize("file", ["none", "another"])
def test_the_game_of_1b0a873(page, file):
    saved = (STORED / "1b0a873/browser.json").read_text()
    page.evaluate(
        "(text) => { localStorage.clear(); localStorage.setItem('tilefall-game-1', text); }", saved
    )
    if file == "none":
        page.route(
            "**/api/opening",
            lambda route: route.fulfill(json=route.fetch().json() | {"boards": []}),
        )
    page.reload()
    if file == "another":
        shows(page, FIRST)
        new_game(page, "recent")
        start(page)
    text, moves = "aabbc\nabbcc\nccaab", json.loads(saved)["moves"]
    shows(page, text, *moves[:2])
    page.reload()
    expect(page.locator("#levels option")).to_have_text(["1 of 2: first", "2 of 2: second"])
    page.click("#redo")
    shows(page, text, *moves)


def test_the_levels_and_the_painting_of_a9112e1(page):
    saved = json.loads((STORED / "a9112e1/browser.json").read_text())
    page.evaluate("(all) => { localStorage.clear(); Object.assign(localStorage, all); }", saved)
    (game,) = (json.loads(text) for key, text in saved.items() if "game-2" in key)
    opening = {"boards": game["boards"]}
    page.route("**/api/opening", lambda route: route.fulfill(json=route.fetch().json() | opening))
    page.reload()
    text = "aabbccdd"
    shows(page, text, (6, 0))
    expect(page.locator("#levels option")).to_have_text(["1 of 2: one ✓ won", "2 of 2: two"])
    page.click("#redo")
    shows(page, text, (6, 0), (2, 0))
    page.click("#more")
    press(page, "Switch to that line of 3 moves")
    shows(page, text, *[(0, 0)] * 3)
    new_game(page, "paint")
    expect(page.locator("#canvas .tile")).to_have_count(4)
    page.reload()
    new_game(page, "paint")
    page.keyboard.press("Control+z")
    start(page)
    shows(page, ". . .\nred red red")
