"""The page on a phone: what is in view, how large it is, and what a swipe does."""

import pytest
from playwright.sync_api import expect

from tests.helpers.page_pictures import SHOT, seen
from tests.helpers.page_steps import (
    COMPILING,
    FIRST,
    TWO_RUNS,
    choose,
    click,
    new_game,
    open_file,
    paste,
    press,
    says,
    shows,
    slide,
    spot,
    tap_twice,
    touch_in_turn,
)

pytest_plugins = ["tests.helpers.page_fixtures"]

UPRIGHT, LYING = {"width": 390, "height": 720}, {"width": 720, "height": 390}
TALL = "rules: former\n" + "abababa\nbababab\n" * 4 + "ccccccc"


@pytest.fixture(scope="module")
def tab(browser):
    return browser.new_context(has_touch=True, is_mobile=True).new_page()


def in_reach(page, *selectors):
    """Whole, uncovered and, if it is a button, large enough for a thumb."""
    for selector in selectors:
        expect(page.locator(f"{selector}:visible").first).to_be_visible()
        for part in page.locator(f"{selector}:visible").all():
            expect(part).to_be_in_viewport(ratio=0.99)
            assert part.evaluate("""(part) => {
                const { x, width, bottom, height } = part.getBoundingClientRect();
                const isOnTop = part.contains(document.elementFromPoint(x + width / 2, bottom - 4));
                return isOnTop && (height >= 44 || part.tagName !== "BUTTON");
            }"""), selector


@pytest.mark.parametrize("size", [UPRIGHT, LYING], ids=["upright", "lying"])
def test_each_screen_fits(page, size):
    page.set_viewport_size(size)
    in_reach(page, "header button", "nav button", "#board")
    new_game(page, "paint")
    page.select_option("[name=paintRules]", "move-the-box")
    page.locator("#paint-tab").evaluate("(tab) => tab.scrollTo(0, 0)")
    in_reach(page, "#canvas", "#brushes", "#level-bar button", "#start")
    page.check("[value=picture]")
    choose(page, SHOT, "Former")
    seen(page)
    page.check("[name=adjust]")
    in_reach(page, "#shot", "[name=rows]", "#find", "#start-solving")
    press(page, "Cancel")

    paste(page, TALL)
    press(page, "Move by move")
    expect(page.locator(".ring")).to_be_visible(timeout=COMPILING)
    in_reach(page, "#board", "#guide-words", "#guide-buttons button", "#guide-close")
    assert page.locator("#board").bounding_box()["width"] > 250
    press(page, "Close")

    paste(page, tall := "name: tall\nsize: 8x12\nddbbaaab")
    for played in 1, 2, 3:
        click(page, 0, 0)
        shows(page, tall, *[(0, 0)] * played)
    says(page, "cost the most", "#review")
    in_reach(page, "#board", "#review", "#message button")


def swipe(page, start, end, board="#board", rest=0):
    (x, y), (to_x, to_y) = spot(page, *start, board), spot(page, *end, board)
    slide(page, *((x + (to_x - x) * k / 3, y + (to_y - y) * k / 3) for k in range(4)), rest=rest)


def test_a_swipe_plays_no_move_and_pans_a_zoomed_board(page):
    page.set_viewport_size(UPRIGHT)
    swipe(page, (1, 0), (3, 1))
    page.touchscreen.tap(*spot(page, 1, 0))
    shows(page, FIRST, (1, 0))
    paste(page, TWO_RUNS.replace("aa.a.\nbb.b.", "ab...\n" * 2 + "ba...\n" * 2 + "ab...\n" * 2))
    zoom = page.context.new_cdp_session(page)
    zoom.send("Emulation.setPageScaleFactor", {"pageScaleFactor": 1.2})
    swipe(page, (1, 3), (0, 3))
    page.wait_for_function("visualViewport.offsetLeft > 0")
    zoom.send("Emulation.setPageScaleFactor", {"pageScaleFactor": 1})
    expect(page.locator("#moves")).to_have_text("0 / 2")


def test_in_paint_a_swipe_scrolls_and_a_finger_that_rests_paints(page):
    page.set_viewport_size(UPRIGHT)
    new_game(page, "paint")
    swipe(page, (0, 0), (4, 0), "#canvas", rest=600)
    page.touchscreen.tap(*spot(page, 9, 9, "#canvas"))
    expect(page.locator("#canvas .tile")).to_have_count(6)
    swipe(page, (7, 2), (7, 12), "#canvas")
    page.wait_for_function("document.querySelector('#paint-tab').scrollTop > 0")
    expect(page.locator("#canvas .tile")).to_have_count(6)


def test_a_swipe_along_the_grids_edge_leaves_it_alone(page):
    page.set_viewport_size(UPRIGHT)
    choose(page, SHOT, "Former")
    seen(page)
    for is_adjusting, share in (False, 0.5), (True, 0.15):
        page.set_checked("[name=adjust]", is_adjusting)
        place = page.get_attribute("#shot img", "style")
        box = page.locator("#shot .frame").bounding_box()
        x, y = box["x"] + share * box["width"], box["y"] + box["height"] + 4
        slide(page, (x, y), (x, y - 40), (x, y - 80))
        seen(page)
        assert page.get_attribute("#shot img", "style") == place


def places(page, selector):
    return [button.bounding_box() for button in page.locator(selector).all()]


def test_no_button_moves_in_the_course_of_a_game(page):
    page.set_viewport_size(UPRIGHT)
    paste(page, tall := "size: 8x12\nddbbaaab")
    buttons = "header button, nav button, #share, #message .actions, #board"
    at_first = places(page, buttons)
    for played in 1, 2, 3:
        click(page, 0, 0)
        shows(page, tall, *[(0, 0)] * played)
    says(page, "cost the most", "#review")
    assert places(page, buttons) == at_first
    tap_twice(page, "#undo")
    shows(page, tall, (0, 0))
    page.click("#hint")
    says(page, "to go")
    assert places(page, buttons) == at_first

    page.click("#new")
    buttons = ".tabs label, #new-dialog footer > [data-command=closeDialog], #start"
    at_first = places(page, buttons)
    for tab in "today", "recent", "paste":
        page.check(f"[value={tab}]")
        assert places(page, buttons) == at_first
    page.fill("textarea", "banana")
    page.click("#start")
    says(page, "looks like words", "#new-status")
    assert places(page, buttons) == at_first


ROW = "aabbccddee"


def test_a_double_tap_removes_one_group(page):
    paste(page, ROW)
    touch_in_turn(page, *[spot(page, 0, 0)] * 2)
    click(page, 6, 0)
    shows(page, ROW, (0, 0), (6, 0))


@pytest.mark.parametrize("first", ["on the board", "off the board"])
def test_a_pinch_with_one_finger_off_the_board_plays_nothing(page, first):
    paste(page, ROW)
    heading = page.locator("#heading").bounding_box()
    points = [spot(page, 0, 0), (heading["x"] + 5, heading["y"] + 5)]
    points = [{"x": x, "y": y, "id": k} for k, (x, y) in enumerate(points)]
    if first == "off the board":
        points.reverse()
    fingers = page.context.new_cdp_session(page)
    for kind, down in ("touchStart", points[:1]), ("touchStart", points), ("touchEnd", []):
        fingers.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": down})
    click(page, 8, 0)
    shows(page, ROW, (8, 0))


def test_a_tap_that_stops_a_pan_plays_nothing(page):
    paste(page, ROW)
    page.evaluate("""() => {
        const scroll = () => visualViewport.dispatchEvent(new Event("scroll"));
        window.panning = setInterval(scroll, 16);
        scroll();
    }""")
    page.touchscreen.tap(*spot(page, 0, 0))
    page.evaluate("clearInterval(panning)")
    click(page, 8, 0)
    shows(page, ROW, (8, 0))


def double_click(page, selector):
    page.dblclick(selector)


def hold_enter(page, selector):
    page.focus(selector)
    for _ in range(2):
        page.keyboard.down("Enter")
    page.keyboard.up("Enter")


@pytest.mark.parametrize("twice", [tap_twice, double_click, hold_enter])
def test_a_double_tap_confirms_one_doubt_takes_one_step_and_removes_one_level(page, twice):
    doubts = {"doubts": ["unsure of the top", "unsure of the left"]}
    page.route("**/api/picture", lambda route: route.fulfill(json=route.fetch().json() | doubts))
    page.set_viewport_size(UPRIGHT)
    choose(page, SHOT, "Former")
    seen(page, "Unsure of the top")
    twice(page, "#agree")
    seen(page, "Unsure of the left")
    page.wait_for_timeout(400)
    twice(page, "#agree")  # and Solve takes its place
    seen(page, "Press a wrong cell")

    page.click("#start-solving")
    expect(page.locator(".ring")).to_be_visible(timeout=COMPILING)
    twice(page, "#guide-next")
    expect(page.locator(".ring")).to_be_visible()
    says(page, "Move 2 of", "#guide-place")
    press(page, "Close")

    new_game(page, "paint")
    open_file(page, "Open levels", "set.txt", "name: 1\naa\n\nname: 2\nbb\n\nname: 3\ncc")
    expect(page.locator("[name=paintLevel] option")).to_have_count(3)
    twice(page, "#level-remove")
    expect(page.locator("[name=paintLevel] option")).to_have_count(2)


def test_a_board_file_opens_and_the_verdict_on_a_painting_is_in_view(page):
    page.set_viewport_size(UPRIGHT)
    new_game(page, "paste")
    open_file(page, "Open a file", "level.txt", text := "rules: mayan\nmoves: 1\naa..a")
    expect(page.locator("textarea")).to_have_value(text)
    page.click("#start")
    shows(page, text)
    new_game(page, "paint")
    page.click("#copy")
    page.locator("#paint-tab").evaluate("(tab) => tab.scrollTo(0, 0)")
    says(page, "It cannot be won", "#new-status")
    in_reach(page, "#new-status", "#canvas")
