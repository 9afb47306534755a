"""The Paint tab."""

import pytest
from playwright.sync_api import expect

from tests.helpers.page_steps import (
    TWO_RUNS,
    downloaded,
    drag,
    keys,
    new_game,
    open_file,
    paste,
    press,
    says,
    shows,
    spot,
    start,
)
from tilefall import load_all, parse

pytest_plugins = ["tests.helpers.page_fixtures"]


def painted(page, tiles):
    expect(page.locator("#canvas .tile")).to_have_count(tiles)


def stroke(page, start, end):
    drag(page, start, end, "#canvas", steps=1)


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


def test_the_level_is_checked_as_it_is_painted(page):
    new_game(page, "paint")
    page.select_option("[name=paintRules]", "mayan")
    stroke(page, (0, 0), (1, 0))
    says(page, "It cannot be cleared, as red has only 2 tiles.", "#analysis")
    page.mouse.click(*spot(page, 4, 3, "#canvas"))
    says(page, "Shortest: 2 moves; proven. Solutions of that length: 1; unique.", "#analysis")
    page.fill("[name=target]", "1")
    says(page, "so it cannot be won", "#analysis")
    says(page, "It cannot be won in at most 1 move", "#new-status")
    page.fill("[name=width]", "9")
    says(page, "The Mayan solver takes boards up to 8 wide", "#analysis")
    page.click("#wipe")
    says(page, "Paint tiles", "#analysis")


def test_ctrl_z_undoes_a_stroke_however_fast_and_leaves_the_size(page):
    new_game(page, "paint")
    page.fill("[name=height]", "16")
    stroke(page, (0, 15), (14, 15))
    stroke(page, (0, 0), (0, 4))
    painted(page, 20)
    page.focus("[name=height]")
    keys(page, "Control+z")
    painted(page, 15)
    expect(page.locator("[name=height]")).to_have_value("16")
    keys(page, "Control+y")
    start(page)
    expect(page.locator("#tiles")).to_have_text("20")


def test_a_painting_outlasts_clear_copy_a_reload_and_a_smaller_size(page):
    new_game(page, "paint")
    stroke(page, (0, 0), (0, 4))
    for button, tiles in ("#wipe", 0), ("#copy", 12):
        page.click(button)
        painted(page, tiles)
        page.reload()
        new_game(page, "paint")
        painted(page, tiles)
        page.click("#paint-undo")
        painted(page, 5)
    page.fill("[name=height]", "3")
    says(page, "leaves out 2 painted tiles", "#new-status")
    page.fill("[name=height]", "5")
    painted(page, 5)
    expect(page.locator("#new-status")).not_to_contain_text("leaves out")


def test_the_size_follows_the_rules_and_the_canvas_the_window(page):
    page.set_viewport_size({"width": 1280, "height": 800})
    new_game(page, "paint")
    page.select_option("[name=paintRules]", "move-the-box")
    expect(page.locator("[name=width]")).to_have_value("7")
    expect(page.locator("[name=height]")).to_have_value("9")
    assert page.locator("#canvas").bounding_box()["height"] > 500
    stroke(page, (5, 0), (6, 0))
    page.select_option("[name=paintRules]", "mayan")
    expect(page.locator("[name=height]")).to_have_value("7")
    painted(page, 2)


def test_colors_look_the_same_in_play(page):
    def fills(board):
        tiles = page.locator(f"{board} .tile")
        return tiles.evaluate_all("(all) => all.map((t) => t.style.getPropertyValue('--fill'))")

    paste(page, "mmnnss")
    new_game(page, "paint")
    page.click("#copy")
    page.get_by_title("purple").check()
    stroke(page, (0, 0), (1, 0))
    before = fills("#canvas")
    start(page)
    assert fills("#board") == before


def test_a_copy_keeps_the_name_and_what_is_left_of_the_target(page):
    paste(page, "name: mine\n" + TWO_RUNS)
    drag(page, (3, 0), (2, 0))
    shows(page, TWO_RUNS, (3, 0, "left"))
    new_game(page, "paint")
    page.click("#copy")
    start(page)
    expect(page.locator("#moves")).to_have_text("0 / 1")
    expect(page.locator("#heading")).to_have_text("mine · Mayan")


def names(page, *expected):
    options = [f"{k} of {len(expected)}: {name}" for k, name in enumerate(expected, 1)]
    expect(page.locator("[name=paintLevel] option")).to_have_text(options)


def test_a_set_of_levels_is_named_ordered_tried_and_saved_as_one_file(page):
    new_game(page, "paint")
    page.select_option("[name=paintRules]", "mayan")
    for name, last in ("<b>one", 1), ("two", 3):
        stroke(page, (0, 0), (last, 0))
        page.fill("[name=boardName]", name)
        page.fill("[name=target]", str(last))
        keys(page, "Enter")
        expect(page.locator("#new-dialog")).to_be_visible()
        if last == 1:
            press(page, "Add")
    press(page, "Move earlier")
    games = "Object.keys(localStorage).filter((key) => key.includes('game-3')).length"
    for _ in range(3):
        start(page)
        expect(page.locator("#heading")).to_have_text("two · Mayan")
        press(page, "Back to Paint")
    assert page.evaluate(games) == 2
    names(page, "two", "<b>one")

    file = downloaded(page, "#level-save")
    two, one = load_all(file)
    assert two == parse("red red red red", rules="mayan")
    assert [(b.name, b.moves, b.tiles_left) for b in (two, one)] == [
        ("two", 3, 4),
        ("<b>one", 1, 2),
    ]
    press(page, "Remove")
    with page.expect_file_chooser() as chooser:
        press(page, "Open levels")
    chooser.value.set_files(file)
    names(page, "<b>one", "two", "<b>one")
    painted(page, 4)

    page.click("#paint-undo")
    page.click("#paint-undo")
    page.reload()
    new_game(page, "paint")
    names(page, "two", "<b>one")
    page.click("#paint-redo")
    names(page, "<b>one")


def test_an_opened_level_keeps_its_colors_and_clear_keeps_its_name_and_target(page):
    new_game(page, "paint")
    open_file(page, "Open levels", "set.txt", "name: mine\nrules: mayan\nmoves: 3\n12...")
    painted(page, 2)
    for brush, x in ("blue", 2), ("yellow", 3):
        page.get_by_title(brush).check()
        page.mouse.click(*spot(page, x, 0, "#canvas"))
    says(page, "as red has only one tile", "#new-status")
    (level,) = load_all(downloaded(page, "#level-save"))
    assert level == parse("1 2 2 yellow .", rules="mayan")
    page.click("#wipe")
    painted(page, 0)
    expect(page.locator("[name=boardName]")).to_have_value("mine")
    expect(page.locator("[name=target]")).to_have_value("3")


@pytest.mark.parametrize(
    ("field", "typed", "kept"),
    [
        ("target", "100", "100"),
        ("target", "1001", ""),
        ("width", "100", "5"),
        ("height", "1e", "7"),
    ],
)
def test_a_number_is_kept_as_typed_or_refused_and_never_cut_short(page, field, typed, kept):
    new_game(page, "paint")
    page.select_option("[name=paintRules]", "mayan")
    page.locator(f"[name={field}]").select_text()
    page.keyboard.type(typed)
    if kept != typed:
        says(page, "must be a whole number", "#new-status")
    page.reload()
    new_game(page, "paint")
    expect(page.locator(f"[name={field}]")).to_have_value(kept)


def test_a_level_that_cannot_be_downloaded_whole_is_named(page):
    new_game(page, "paint")
    text = "".join(f"name: {name}\naabb\n\n" for name in ("good", "cut", "odd"))
    open_file(page, "Open levels", "set.txt", text)
    names(page, "good", "cut", "odd")
    for index, field, value in (1, "width", "3"), (2, "paintChanges", "smalest=3"):
        page.select_option("[name=paintLevel]", index=index)
        page.fill(f"[name={field}]", value)
    page.click("#level-save")
    says(page, "Level 2 (cut) cannot be downloaded: its size leaves out 1 painted", "#new-status")
    press(page, "Show level 2")
    press(page, "Erase it")
    page.click("#level-save")
    says(page, "Level 3 (odd) cannot be downloaded", "#new-status")
    file = downloaded(page, "text=Download the other 2")
    assert [(b.name, b.tiles_left) for b in load_all(file)] == [("good", 4), ("cut", 3)]
    says(page, "Downloaded without Level 3 (odd).", "#new-status")
    expect(page.locator("#backup")).to_have_text("Not downloaded")


@pytest.mark.parametrize("is_granted", [True, False])
def test_without_persistent_storage_the_page_shows_if_the_set_is_downloaded(page, is_granted):
    page.evaluate("(granted) => void (navigator.storage.persist = async () => granted)", is_granted)
    new_game(page, "paint")
    stroke(page, (0, 0), (1, 0))
    painted(page, 2)
    expect(page.locator("#backup")).to_be_visible(visible=not is_granted)
    if not is_granted:
        downloaded(page, "#backup")
        says(page, "✓ Downloaded", "#backup")
        page.reload()
        new_game(page, "paint")
        says(page, "✓ Downloaded", "#backup")
        stroke(page, (0, 1), (1, 1))
        says(page, "Not downloaded", "#backup")


def test_a_tab_that_slept_writes_over_no_newer_set(page, address):
    with page.context.new_page() as asleep:
        asleep.add_init_script("""
            for (const type of ["storage", "focus", "pageshow", "visibilitychange"])
                addEventListener(type, (event) => event.stopImmediatePropagation(), true);""")
        asleep.goto(address)
        for each in asleep, page:
            new_game(each, "paint")
        stroke(page, (0, 0), (4, 0))
        painted(page, 5)
        asleep.mouse.click(*spot(asleep, 9, 9, "#canvas"))
        says(asleep, "Another tab had changed these levels", "#new-status")
        painted(asleep, 5)
        asleep.mouse.click(*spot(asleep, 9, 9, "#canvas"))
        painted(page, 6)
