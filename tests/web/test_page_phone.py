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
    paste,
    press,
    says,
    shows,
    slide,
    spot,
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
    page.locator("#new-dialog").evaluate("(dialog) => dialog.scrollTo(0, 0)")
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
    page.wait_for_function("document.querySelector('#new-dialog').scrollTop > 0")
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
