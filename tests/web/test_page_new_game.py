"""The New game dialog: generating, pasting and painting."""

from datetime import date

import pytest
from playwright.sync_api import expect

from tests.helpers.page_steps import (
    COMPILING,
    FIRST,
    click,
    drag,
    drop,
    first_of,
    hold,
    keys,
    new_game,
    paste,
    press,
    says,
    shows,
    start,
)
from tilefall import parse

pytest_plugins = ["tests.helpers.page_fixtures"]

CHANGES = "points=n*(n-1), smallest=3, closes=right"


def test_generate(page):
    page.click("#new")
    page.select_option("[name=rules]", "mayan")
    page.click("#start")
    expect(page.locator("#moves")).to_have_text("0 / 2", timeout=COMPILING)
    page.click("#solve")
    expect(page.locator("#status")).to_have_text("Cleared in 2 moves.", timeout=COMPILING)


def test_a_bad_paste_keeps_the_text_and_the_game(page):
    page.click("#new")
    page.check("[value=paste]")
    page.fill("textarea", "a.\n.a")
    page.click("#start")
    expect(page.locator("#new-status")).to_contain_text("upside down")
    expect(page.locator("textarea")).to_have_value("a.\n.a")
    shows(page, FIRST)


@pytest.mark.parametrize("how", ["cancel", "escape", "tab"])
def test_an_abandoned_generation_starts_no_game(page, how):
    held = hold(page, "generate")
    page.click("#new")
    page.click("#start")
    first_of(page, held)
    with page.expect_event("requestfailed", lambda request: request.url.endswith("/generate")):
        if how == "tab":
            page.check("[value=paste]")
        elif how == "escape":
            keys(page, "Escape")
        else:
            press(page, "Cancel")
    expect(page.locator("#new-dialog")).to_be_visible(visible=how == "tab")
    shows(page, FIRST)


def test_a_text_that_names_its_rules_gets_them(page):
    for text, title in ("aa.a.", "Move the Box"), ("rules: samegame\naabb", "SameGame"):
        new_game(page, "paste")
        page.select_option("[name=pasteRules]", "move-the-box")
        page.fill("textarea", text)
        start(page)
        expect(page.locator("#heading")).to_have_text(title)
        expect(page.locator("[name=pasteRules]")).to_have_value("")


def test_changed_rules_paste_play_copy_and_come_again(page):
    text = f"rules: tatham({CHANGES})\nbbaaa"
    paste(page, text)
    new_game(page, "paint")
    page.click("#copy")
    expect(page.locator("[name=paintChanges]")).to_have_value(CHANGES)
    start(page)
    click(page, 2, 0)
    shows(page, text, (2, 0))
    expect(page.locator("#score")).to_have_text("6")
    paste(page, text)
    click(page, 2, 0)
    shows(page, text, (2, 0))
    page.reload()
    press(page, "Play another")
    expect(page.locator("[name=size]")).to_have_value("6x6")
    expect(page.locator("[name=changes]")).to_have_value(CHANGES)
    page.fill("[name=changes]", "smalest=3")
    page.click("#start")
    says(page, "not 'smalest'", "#new-status")
    page.fill("[name=changes]", CHANGES)
    start(page)
    expect(page.locator("#heading")).to_contain_text(f"tatham({CHANGES})")
    expect(page.locator("#tiles")).to_have_text("36")


def test_play_another_offers_the_same_game_after_a_reload(page):
    paste(page, "rules: move-the-box\nmoves: 3\naa.a...")
    drag(page, (3, 0), (2, 0))
    says(page, "Cleared")
    page.reload()
    press(page, "Play another")
    for name, value in ("rules", "move-the-box"), ("size", "7x9"), ("level", "medium"):
        expect(page.locator(f"[name={name}]")).to_have_value(value)


def test_a_word_is_no_board(page):
    new_game(page, "paste")
    page.fill("textarea", "hello")
    page.click("#start")
    says(page, "looks like words", "#new-status")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_a_dropped_board_file_is_text_whatever_its_name(page, encoding):
    drop(page, "红红绿\n红绿绿".encode(encoding), "level.board")
    expect(page.locator("textarea")).to_have_value("红红绿\n红绿绿")
    start(page)
    shows(page, "红红绿\n红绿绿")


def test_todays_puzzle_is_taken_up_where_it_was_left(page):
    def todays():
        new_game(page, "today")
        page.get_by_role("radio", name="Former").check()
        start(page)
        says(page, f"Puzzle of {date.today()} · Former", "#heading")

    todays()
    click(page, 0, 0)
    expect(page.locator("#moves")).to_have_text("1")
    paste(page, "aabb")
    todays()
    expect(page.locator("#moves")).to_have_text("1")


def test_a_link_carries_the_puzzle_and_leaves_a_way_back(page):
    text = "name: <img src=x onerror=alert(1)>\nrules: mayan\nmoves: 2\naa.a.\nbb.b."
    page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    paste(page, text)
    press(page, "Share")
    says(page, "is copied")
    link = page.evaluate("navigator.clipboard.readText()")
    assert (parse(link), parse(link).moves) == (parse(text), 2)
    paste(page, "aabbcc")
    click(page, 0, 0)
    shows(page, "aabbcc", (0, 0))
    for before in "icon.svg", "":  # in a new page, and in one that is open
        page.goto(link.partition("#")[0] + before)
        page.goto(link[:-3])
        says(page, "cut short")
        assert "#" not in page.url
        shows(page, "aabbcc", (0, 0))
        page.goto(link)
        shows(page, text)
        says(page, "<img src=x onerror=alert(1)> · Mayan", "#heading")
        expect(page.locator("#moves")).to_have_text("0 / 2")
        press(page, "Back to your last game")
        shows(page, "aabbcc", (0, 0))
