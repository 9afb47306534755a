"""Playing on the page: moves, and the words that go with them."""

import pytest
from playwright.sync_api import expect

from tests.helpers.page_steps import (
    FIRST,
    TWO_RUNS,
    click,
    drag,
    hint,
    keys,
    new_game,
    paste,
    press,
    says,
    shows,
    slide,
    spot,
)

pytest_plugins = ["tests.helpers.page_fixtures"]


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
    while page.locator("#hint").is_enabled():
        played = int(page.locator("#moves").inner_text())
        hint(page, "yes")
        box = page.locator(".hinted").first.bounding_box()
        page.mouse.click(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
        expect(page.locator("#moves")).to_have_text(str(played + 1))
    page.reload()
    says(page, "Cleared")

    page.click("#more")
    for kind in "board", "moves":
        with page.expect_download() as download:
            page.click(f"#save-{kind}")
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


def spots(page, *cells):
    return [spot(page, *cell) for cell in cells]


def test_touch(page):
    page.touchscreen.tap(*spot(page, 1, 0))
    shows(page, FIRST, (1, 0))
    page.click("#undo")
    shows(page, FIRST)
    slide(page, *spots(page, (1, 0), (2, 1), (3, 1)), rest=600)
    shows(page, FIRST, (3, 1))
    paste(page, TWO_RUNS)
    slide(page, *spots(page, (3, 0), (2.6, 0), (2, 0)))
    shows(page, TWO_RUNS, (3, 0, "left"))


def test_a_pinch_may_zoom_and_plays_nothing(page):
    expect(page.locator("#board")).to_have_css("touch-action", "manipulation")
    fingers = page.context.new_cdp_session(page)
    points = [dict(zip("xy", spot(page, x, 1), strict=True), id=x) for x in (0, 2)]
    for kind, down in ("touchStart", points[:1]), ("touchStart", points), ("touchEnd", []):
        fingers.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": down})
    click(page, 3, 1)
    shows(page, FIRST, (3, 1))


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("aabb", "Clearing the board adds 1,000."),
        ("rules: clickomania\naabb", "Leave as few tiles as you can."),
        (TWO_RUNS, "left or right. Three in a line go. Clear the board. Use at most 2 moves."),
    ],
)
def test_the_opening_line_and_the_help_state_the_goal(page, text, words):
    paste(page, text)
    says(page, words)
    page.click("#more")
    says(page, words, "#more-dialog")


def test_a_refused_move_says_why(page):
    click(page, 0, 0)
    says(page, "That is a lone tile. Pick a group of two or more")
    paste(page, TWO_RUNS)
    drag(page, (0, 0), (0, 1))
    says(page, "moves only left or right")
    keys(page, "Shift+ArrowLeft")
    says(page, "would leave the board")
    shows(page, TWO_RUNS)


def test_the_keyboard_is_on_the_board_after_a_change_of_level(page):
    paste(page, "name: one\naa\n\nname: two\nbb\n", "aa")
    click(page, 0, 0)
    press(page, "Next board")
    shows(page, "bb")
    expect(page.locator("#board")).to_be_focused()
    page.focus("#levels")
    page.select_option("#levels", index=0)
    says(page, "Cleared")
    expect(page.locator("#board")).to_be_focused()


def test_a_screen_reader_hears_colors_hints_and_the_position_after_a_move(page):
    paste(page, "abb\naaa")
    says(page, "Column 1, row 1: red, 4 tiles", "#cursor-text")
    page.click("#hint")
    says(page, "Hint: pick the ", "#cursor-text")
    says(page, "tiles at column ", "#cursor-text")
    page.focus("#board")
    keys(page, "Enter")
    says(page, "4 tiles removed. 2 tiles left. Score 4. Column 1, row 1: blue", "#cursor-text")


def test_names_are_text_and_a_file_of_boards_is_a_list_of_levels(page):
    expect(page.locator("#levels option").first).to_have_text("1 of 2: <script>alert(1)</script>")
    page.select_option("#levels", index=1)
    page.wait_for_function("() => document.querySelectorAll('#board .tile').length === 4")
    page.reload()
    shows(page, "aabb")
    paste(page, FIRST)
    expect(page.locator("#heading")).to_contain_text("<script>alert(1)</script>")
    new_game(page, "recent")
    says(page, "<script>alert(1)</script>", "#recent")
