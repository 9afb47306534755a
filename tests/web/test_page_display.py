"""How the page shows a game: motion, and windows of all sizes."""

import pytest
from playwright.sync_api import expect

from tests.helpers.page_steps import (
    click,
    drag,
    first_of,
    freeze_animations,
    hold,
    keys,
    paste,
    says,
    shows,
    spot,
)

pytest_plugins = ["tests.helpers.page_fixtures"]

CASCADE = "rules: mayan\n.b...\n.a...\n.a...\nabb..\n"  # (0, 0) right takes the a's, then the b's


def test_clicks_during_an_animation_keep_the_score_right(page):
    text = "dd.bbb\ncc.bbb\ncceaaa\n"
    paste(page, text)
    page.emulate_media(reduced_motion="no-preference")
    freeze_animations(page)
    page.mouse.dblclick(*spot(page, 3, 0))
    expect(page.locator("#score")).to_have_text("1")
    click(page, 4, 0)  # on the vanishing group, where another is about to land
    click(page, 0, 0)  # on a group that is at rest
    expect(page.locator("#moves")).to_have_text("2")
    expect(page.locator("#score")).to_have_text("5")
    page.reload()
    shows(page, text, (3, 0), (0, 0))


@pytest.mark.parametrize("motion", ["reduce", "no-preference"])
def test_reduced_motion_is_obeyed(page, motion):
    page.emulate_media(reduced_motion=motion)
    freeze_animations(page)
    click(page, 1, 0)
    expect(page.locator("#moves")).to_have_text("1")
    assert page.evaluate("document.getAnimations().length > 0") is (motion != "reduce")


def test_the_ending_waits_for_the_cascade(page):
    paste(page, CASCADE)
    page.emulate_media(reduced_motion="no-preference")
    freeze_animations(page)
    drag(page, (0, 0), (1, 0))
    expect(page.locator("#moves")).to_have_text("1")
    seen = []
    while page.evaluate("document.querySelector('#board .tile') !== null"):
        seen.append((page.inner_text("#tiles"), page.inner_text("#status")))
        page.locator("#board").evaluate(
            "(board) => board.getAnimations({ subtree: true }).forEach((each) => each.finish())"
        )
    assert list(dict.fromkeys(seen)) == [("6", ""), ("3", "")]
    says(page, "Cleared in 1 move")
    expect(page.locator("#tiles")).to_have_text("0")


def test_without_motion_a_cascade_is_shown_run_by_run(page):
    paste(page, CASCADE)
    page.evaluate("""() => {
        window.seen = [];
        new MutationObserver(() => seen.push(
            [...document.querySelectorAll(".going")].map((tile) => tile.dataset.color).join(""),
        )).observe(document.querySelector("#board"), { subtree: true, attributes: true });
    }""")
    drag(page, (0, 0), (1, 0))
    says(page, "Cleared in 1 move")
    assert page.evaluate("[...new Set(seen)].filter(Boolean)") == ["aaa", "bbb"]


def test_the_second_click_of_a_double_click_removes_nothing(page):
    text = "bbcc\naadd"
    paste(page, text)
    click(page, 0, 0)
    shows(page, text, (0, 0))
    page.mouse.down(click_count=2)
    page.mouse.up(click_count=2)
    click(page, 2, 0)
    shows(page, text, (0, 0), (2, 0))


@pytest.mark.parametrize("by", ["mouse", "keys"])
def test_a_tile_can_be_moved_again_before_its_first_move_is_over(page, by):
    text = "rules: mayan\na....\nb...."
    paste(page, text)
    page.emulate_media(reduced_motion="no-preference")
    freeze_animations(page)
    held = hold(page, "position")
    if by == "mouse":
        drag(page, (0, 1), (1, 1))
        drag(page, (1, 1), (2, 1))
    else:
        keys(page, "ArrowUp", "Shift+ArrowRight", "Shift+ArrowRight")
    first_of(page, held).continue_()
    page.unroute_all()
    expect(page.locator("#moves")).to_have_text("2")
    page.reload()
    shows(page, text, (0, 1, "right"), (1, 0, "right"))


def test_board_score_and_last_words_all_fit_any_window(page):
    paste(page, "\n".join(["zzz" + "ab" * 10] + ["ab" * 11 + "a", "ba" * 11 + "b"] * 8))
    click(page, 0, 16)
    expect(page.locator("#status")).to_contain_text("No moves left")
    expect(page.locator("#score")).to_have_text("1")
    for width, height in (1280, 720), (320, 480), (568, 320), (600, 600):
        page.set_viewport_size({"width": width, "height": height})
        boxes = [
            page.locator(s).bounding_box() for s in ("#board", "#score", "#status", "#new", "nav")
        ]
        edges = [(b["x"], b["y"], b["x"] + b["width"], b["y"] + b["height"]) for b in boxes]
        for k, (left, top, right, bottom) in enumerate(edges):
            assert 0 <= left < right <= width
            assert 0 <= top < bottom <= height
            for other in edges[:k]:
                assert (
                    right <= other[0] or other[2] <= left or bottom <= other[1] or other[3] <= top
                )
        assert boxes[0]["width"] > min(width, height) / 2


@pytest.mark.parametrize(("width", "height"), [(320, 568), (667, 375), (1280, 720)])
def test_large_text_cuts_nothing_off(page, width, height):
    paste(page, "rules: samegame\naabcbc")
    click(page, 0, 0)
    says(page, "No moves left")
    page.set_viewport_size({"width": width, "height": height})
    page.evaluate("document.documentElement.style.fontSize = '200%'")
    for part in "#new", "#status", "#next", "#step", "#board":
        page.locator(part).evaluate("(part) => part.scrollIntoView({ block: 'center' })")
        expect(page.locator(part)).to_be_in_viewport(ratio=0.98)
    assert page.evaluate("document.documentElement.scrollWidth") <= width
    assert page.locator("#status").evaluate("(p) => p.scrollHeight <= p.clientHeight")
    assert page.locator("#board").bounding_box()["width"] > min(width, height) / 2
