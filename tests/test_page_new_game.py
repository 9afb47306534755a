"""The New game dialog: generating, pasting and painting."""

import pytest
from page_steps import (
    COMPILING,
    FIRST,
    click,
    drag,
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
from playwright.sync_api import expect

pytest_plugins = ["page_fixtures"]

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
    page.reload()
    press(page, "Play another")
    expect(page.locator("[name=size]")).to_have_value("6x6")
    expect(page.locator("[name=changes]")).to_have_value(CHANGES)
    page.fill("[name=changes]", "smalest=3")
    page.click("#start")
    says(page, "not 'smalest'", "#new-status")
    page.fill("[name=changes]", CHANGES)
    start(page)
    expect(page.locator("#heading")).to_have_text(f"tatham({CHANGES})")
    expect(page.locator("#tiles")).to_have_text("36")


def test_play_another_offers_the_same_game_after_a_reload(page):
    paste(page, "rules: move-the-box\nmoves: 3\naa.a...")
    drag(page, (3, 0), (2, 0))
    says(page, "Cleared")
    page.reload()
    press(page, "Play another")
    for name, value in ("rules", "move-the-box"), ("size", "7x9"), ("level", "medium"):
        expect(page.locator(f"[name={name}]")).to_have_value(value)
