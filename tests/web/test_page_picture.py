"""From a screenshot to the last move, on the page."""

import base64
import io
import re

import pytest
from PIL import Image, ImageOps
from playwright.sync_api import expect

from tests.helpers.page_pictures import ROWS, SHOT, png, seen
from tests.helpers.page_steps import (
    choose,
    click,
    cut_off,
    downloaded,
    drop,
    keys,
    press,
    says,
    serving,
    shows,
    start,
)
from tilefall import parse, play, solve
from tilefall.render.raster import board_image

pytest_plugins = ["tests.helpers.page_fixtures"]

FORMER = f"rules: former\n{ROWS}"


def cell(page, column, row):
    return page.get_by_label(f"Column {column}, row {row} from the bottom")


@pytest.mark.parametrize(("event", "kind"), [("paste", "image/png"), ("drop", "")])
def test_a_picture_pasted_or_dropped_is_played_under_the_name_that_was_chosen(page, event, kind):
    drop(page, SHOT, "shot", kind, event)
    page.locator("#games").get_by_text("Brick Pop").click()
    seen(page)
    start(page)
    shows(page, ROWS)
    expect(page.locator("#heading")).to_have_text("Brick Pop")
    says(page, "Leave as few tiles as you can")


def test_the_game_is_asked_for_each_picture_with_the_likeliest_first(page, data):
    for _ in range(2):
        choose(page, (data / "screenshots/former.png").read_bytes())
        expect(page.locator("#games button").first).to_have_text("Former")
        expect(page.locator("#start-solving")).to_be_disabled()
        page.locator("#games button").first.click()
        seen(page, "63 tiles, 4 colors")


def test_a_grid_that_is_one_row_off_is_in_doubt(page, data):
    choose(page, (data / "screenshots/former.png").read_bytes(), "Former")
    seen(page, "63 tiles")
    page.check("[name=adjust]")
    pitch = cell(page, 1, 1).bounding_box()["height"]
    for edge in "top", "bottom":
        move_edge(page, edge, 0, pitch)
        expect(page.locator("#new-status")).not_to_have_attribute("data-tone", "busy")
    expect(page.locator("#start")).to_be_disabled()
    assert page.locator("#shot .doubtful").count() > 6 or "grid" in page.inner_text("#new-status")


def move_edge(page, name, right, down):
    edge = page.locator(f".edge.{name}").bounding_box()
    x, y = edge["x"] + edge["width"] / 2, edge["y"] + edge["height"] / 2
    page.mouse.move(x, y)
    page.mouse.down()
    page.mouse.move(x + right, y + down, steps=3)
    page.mouse.up()


def test_moving_an_edge_changing_a_count_and_correcting_a_cell(page):
    choose(page, SHOT, "SameGame")
    seen(page)
    page.check("[name=adjust]")
    move_edge(page, "right", -cell(page, 1, 1).bounding_box()["width"], 0)
    page.fill("[name=rows]", "")
    page.fill("[name=columns]", "3")
    keys(page, "Enter")
    seen(page, "15 tiles, 4 colors")
    cell(page, 3, 1).click()  # yellow is the last color, so this empties it
    page.click("#start")
    seen(page, "floats in column 3")
    cell(page, 3, 1).click()
    page.select_option("[name=pictureRules]", label="Former")  # which keeps the correction
    start(page)
    shows(page, "rgy\ngrt\nyyg\ntrg\nrrg")


def test_each_doubt_must_be_settled(page):
    def doubting(route):
        doubts = {"doubts": ["unsure of the grid"], "doubtful": [[1, 2], [0, 4]]}
        route.fulfill(json=route.fetch().json() | doubts)

    page.route("**/api/picture", doubting)
    choose(page, SHOT, "SameGame")
    seen(page, "Unsure of the grid")
    press(page, "It is right")
    seen(page, "Unsure of 2 marked cells")
    cell(page, 1, 5).click()
    expect(page.locator("#shot .doubtful")).to_have_accessible_name(
        "Column 2, row 3 from the bottom: yellow, unsure"
    )
    expect(page.locator("#start")).to_be_disabled()
    expect(page.locator("#start-solving")).to_be_disabled()
    press(page, "It is right")
    start(page)
    shows(page, "t" + ROWS[1:])


def test_what_cannot_be_read_is_said_and_leaves_no_older_picture(page):
    choose(page, SHOT, "SameGame")
    seen(page)
    choose(page, b"no picture")
    seen(page, "no picture that this browser can open")
    expect(page.locator("#shot")).to_be_hidden()
    expect(page.locator("#start")).to_be_disabled()
    choose(page, png(Image.new("RGB", (200, 200))), "Former")
    seen(page, "move the grid's edges onto it")
    expect(page.locator(".edge.left")).to_be_visible()


def at_move(page, words):
    says(page, words, "#guide-place")
    expect(page.locator(".ring")).to_be_visible()


def test_the_line_is_followed_to_its_end_also_behind_a_token(page, cli, tmp_path):
    length = len(solve(parse(FORMER)).moves)
    with serving("--host", "127.0.0.1") as link:
        page.goto(link)
        choose(page, SHOT, "Former")
        page.click("#start-solving")
        at_move(page, f"Move 1 of {length}")
        expect(page.locator("#guide-title")).to_have_text("Former")
        expect(page.locator("#board .tile.pictured")).to_have_count(20)
        steps = downloaded(page, "#guide-save").read_text()
        assert f"Former · Move 1 of {length}" in steps and steps.count("<image") == 4
        cut_off(page, "advice")  # the line is kept, so no search is needed again
        for key, number in ("ArrowRight", 2), ("ArrowRight", 3), ("ArrowLeft", 2):
            keys(page, key)
            at_move(page, f"Move {number} of")
        words = page.inner_text("#guide-words")
        keys(page, "Escape")
        page.click("#more")
        board, moves = (downloaded(page, f"#save-{kind}") for kind in ("board", "moves"))
        assert f"ok, {length} moves, cleared" in cli("verify", board, moves).stdout
        page.reload()
        press(page, "Move by move")
        at_move(page, "Move 2 of")
        page.reload()
        at_move(page, "Move 2 of")
        expect(page.locator("#guide-words")).to_have_text(words)
        page.select_option("#guide-moves", index=length - 1)
        at_move(page, f"Move {length} of")
        press(page, "Next")
        says(page, f"Cleared in {length} moves")
        press(page, "Close")
        page.evaluate("void (navigator.clipboard.write = () => Promise.reject())")
        press(page, "Share")
        assert link.split("/")[-2] not in page.get_by_label("Text to copy").input_value()
        page.evaluate("localStorage.clear()")


def test_a_player_who_played_something_else_gets_a_line_from_there(page):
    choose(page, SHOT, "Former")
    page.click("#start-solving")
    at_move(page, "Move 1 of")
    move = (0, 4) if "1st column, 5th" not in page.inner_text("#guide-words") else (1, 4)
    click(page, *move)
    says(page, "That is not the marked move")
    press(page, "I played something else")
    expect(page.get_by_role("button", name="New screenshot")).to_be_visible()
    click(page, *move)
    shows(page, FORMER, move)
    at_move(page, f"Move 2 of {1 + len(solve(play(parse(FORMER), move)).moves)}")


def test_show_draws_the_steps_with_the_tiles_of_the_picture(cli, tmp_path):
    negative = ImageOps.invert(board_image(parse(ROWS)))
    (shot := tmp_path / "s.png").write_bytes(png(negative))
    moves = cli("solve", shot, "--rules", "former", "--json").stdout
    assert cli("show", shot, "-", "-o", tmp_path / "steps.html", stdin=moves).returncode == 0
    tiles = re.findall(r'base64,([^"]+)', (tmp_path / "steps.html").read_text())
    fills = {Image.open(io.BytesIO(base64.b64decode(each))).getpixel((8, 24)) for each in tiles}
    assert fills == {negative.getpixel((24 + 48 * x + 8, 48)) for x in range(4)}


def test_back_and_next_keep_the_move_that_the_player_really_made(page):
    choose(page, SHOT, "Former")
    page.click("#start-solving")
    at_move(page, "Move 1 of")
    expect(page.locator(".number.column")).to_have_text(["1", "2", "3", "4"])
    solvers = page.inner_text("#guide-words")
    move = (0, 4) if "1st column, 5th" not in solvers else (1, 4)
    press(page, "I played something else")
    click(page, *move)
    at_move(page, "Move 2 of")
    second = page.inner_text("#guide-words")
    for goes_on in True, False:
        press(page, "Back")
        at_move(page, "Move 1 of")
        page.reload()
        at_move(page, "Move 1 of")
        says(page, "As you played it.", "#guide-words")
        if goes_on:
            press(page, "Next")
            shows(page, FORMER, move)
            expect(page.locator("#guide-words")).to_have_text(second)
    press(page, "Ask the solver from here")
    expect(page.locator("#guide-words")).to_have_text(solvers)


def test_a_reload_keeps_the_picture_and_its_corrections(page):
    doubts = {"doubts": ["unsure of the sides"], "doubtful": []}
    page.route("**/api/picture", lambda route: route.fulfill(json=route.fetch().json() | doubts))
    choose(page, SHOT, "Move the Box")
    seen(page, "20 tiles")
    press(page, "It is right")
    page.fill("[name=limit]", "3")
    as_read = cell(page, 4, 5).get_attribute("aria-label")
    cell(page, 4, 5).click()
    corrected = cell(page, 4, 5).get_attribute("aria-label")
    assert corrected != as_read
    cut_off(page, "picture")
    page.reload()
    expect(cell(page, 4, 5)).to_have_attribute("aria-label", corrected)
    assert page.locator("#shot img").evaluate("(image) => image.decode().then(() => image.src)")
    start(page)
    expect(page.locator("#moves")).to_have_text("0 / 3")
    page.reload()
    expect(page.locator("#moves")).to_have_text("0 / 3")
    expect(page.locator("#new-dialog")).to_be_hidden()
