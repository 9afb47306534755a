"""The page keeps a player's work, and says so when the server fails."""

from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from tests.helpers.page_steps import (
    FIRST,
    LEVELS,
    OFFLINE,
    click,
    cut_off,
    first_of,
    hold,
    new_game,
    paste,
    press,
    says,
    serving,
    shows,
    start,
)

pytest_plugins = ["tests.helpers.page_fixtures"]


def test_each_level_keeps_its_moves_and_its_win(page):
    paste(page, "name: one\naa\n\nname: two\naabb\n\nname: three\ncc\n", "aa")
    click(page, 0, 0)
    press(page, "Next board")
    shows(page, "aabb")
    click(page, 0, 0)
    shows(page, "aabb", (0, 0))
    page.select_option("#levels", index=0)
    says(page, "Cleared in 1 move")
    page.reload()
    names = ["1 of 3: one ✓ won", "2 of 3: two", "3 of 3: three"]
    expect(page.locator("#levels option")).to_have_text(names)
    page.select_option("#levels", index=1)
    shows(page, "aabb", (0, 0))


def test_tabs_follow_each_other(page, address):
    text = "aabbccddee"
    paste(page, text)
    click(page, 0, 0)
    shows(page, text, (0, 0))
    with page.context.new_page() as other:
        other.goto(address)
        for played in 1, 2:
            shows(other, text, *[(0, 0)] * played)
            click(other, 0, 0)
        shows(page, text, *[(0, 0)] * 3)
        page.click("#undo")
        shows(other, text, *[(0, 0)] * 2)
        other.reload()
        other.click("#redo")
        shows(page, text, *[(0, 0)] * 3)

        cut_off(page)
        shows(other, text, *[(0, 0)] * 3)
        click(other, 0, 0)
        says(page, OFFLINE)
        page.unroute_all()
        page.click("#undo")  # on a position that is out of date
        shows(page, text, *[(0, 0)] * 4)


def test_a_restart_of_the_server_keeps_the_game_unless_the_file_is_another(page, tmp_path):
    file = tmp_path / "levels.txt"
    file.write_text(LEVELS)
    with serving(file) as address:
        page.goto(address)
        shows(page, FIRST)
        paste(page, "aabbcc")
        click(page, 0, 0)
        shows(page, "aabbcc", (0, 0))
    click(page, 0, 0)
    says(page, OFFLINE)
    with serving(file, port=urlsplit(address).port):
        page.reload()
        shows(page, "aabbcc", (0, 0))
        press(page, "Play this page's levels")
        shows(page, FIRST)
    file.write_text("ccdd")
    with serving(file, port=urlsplit(address).port):
        page.reload()
        shows(page, "ccdd")


@pytest.mark.parametrize("failure", ["opening", "position", "refused"])
def test_a_failure_during_a_reload_keeps_the_save(page, failure):
    click(page, 1, 0)
    shows(page, FIRST, (1, 0))
    stored = page.evaluate("({ ...localStorage })")
    if failure == "refused":
        page.route("**/api/position", lambda route: route.fulfill(status=400, json={"error": "no"}))
    else:
        cut_off(page, failure)
    page.reload()
    says(page, "could not be opened")
    assert page.evaluate("({ ...localStorage })") == stored
    page.unroute_all()
    press(page, "Try again")
    shows(page, FIRST, (1, 0))


def test_recent_games_can_be_opened_removed_and_brought_back(page):
    click(page, 1, 0)
    shows(page, FIRST, (1, 0))
    paste(page, "aabb")
    new_game(page, "recent")
    press(page, "Remove")
    page.click("#start")
    says(page, "Choose a game first.", "#new-status")
    press(page, "Bring back")
    start(page)
    shows(page, FIRST, (1, 0))


def test_recent_shows_each_board_small_with_its_result(page):
    paste(page, "rules: former\nr.\nrb")
    paste(page, last := "rules: former\nbb\nbb")
    click(page, 0, 0)
    shows(page, last, (0, 0))
    held = hold(page, "position")
    new_game(page, "recent")
    play = page.locator("#start").bounding_box()
    first_of(page, held).continue_()
    page.unroute_all()
    results = ["Cleared in 1 move.", "3 tiles left.", "12 tiles left. Score 0."]
    expect(page.locator("#recent .result")).to_have_text(results)
    assert page.locator("#start").bounding_box() == play
    cells = """(canvas) => [0, 4, 8, 12].map((k) => {
        const [red, , blue, alpha] = canvas.getContext("2d").getImageData(0, 0, 2, 2).data.slice(k);
        return alpha ? (red > blue ? "r" : "b") : ".";
    }).join("")"""
    pictures = page.locator("#recent canvas").all()[:2]
    assert [picture.evaluate(cells) for picture in pictures] == ["bbbb", "r.rb"]


def test_moves_that_a_new_move_replaced_can_be_brought_back(page):
    text = "aabbccdd"
    paste(page, text)
    for played in 1, 2:
        click(page, 0, 0)
        shows(page, text, *[(0, 0)] * played)
    page.click("#restart")
    shows(page, text)
    click(page, 6, 0)
    shows(page, text, (6, 0))
    page.click("#more")
    press(page, "Switch to that line of 2 moves")
    shows(page, text, (0, 0), (0, 0))


def test_a_full_storage_is_reported_and_the_game_goes_on(page):
    page.evaluate("() => { Storage.prototype.setItem = () => { throw new Error('full'); }; }")
    click(page, 1, 0)
    expect(page.locator("#unsaved")).to_be_visible()
    page.click("#undo")
    shows(page, FIRST)


def test_every_failed_action_says_so(page):
    click(page, 3, 1)
    shows(page, FIRST, (3, 1))
    cut_off(page)
    for action in (
        lambda: click(page, 1, 0),
        lambda: page.click("#undo"),
        lambda: page.click("#restart"),
        lambda: page.click("#hint"),
        lambda: page.select_option("#levels", index=1),
    ):
        page.focus("#board")
        page.keyboard.press("Escape")
        expect(page.locator("#status")).to_be_empty()
        action()
        says(page, OFFLINE)
    assert page.locator("#levels").evaluate("(levels) => levels.selectedIndex") == 0
    page.click("#more")
    press(page, "Download board")
    says(page, OFFLINE, "#more-dialog")
    shows(page, FIRST, (3, 1))


@pytest.mark.parametrize("action", ["position", "advice"])
def test_a_server_that_hangs_gets_words(page, action):
    page.clock.install()
    held = hold(page, "*")
    click(page, 1, 0) if action == "position" else page.click("#hint")
    first_of(page, held)
    page.clock.run_for(3000)
    assert action == "advice" or page.is_visible("#wait")
    page.clock.run_for(9000)
    says(page, OFFLINE)
    expect(page.locator("#wait")).to_be_hidden()
    page.clock.resume()


def test_a_tab_that_waited_writes_over_no_move_of_another(page, address):
    text = "aabbccddee"
    paste(page, text)
    with page.context.new_page() as other:
        other.goto(address)
        shows(other, text)
        held = hold(page, "position")
        click(page, 8, 0)
        late = first_of(page, held)
        click(other, 0, 0)
        shows(other, text, (0, 0))
        late.continue_()
        page.unroute_all()
        shows(page, text, (0, 0))
        other.reload()
        shows(other, text, (0, 0))


def test_room_is_never_made_by_dropping_what_may_be_painted(page):
    page.evaluate("""() => {
        const boards = [{ columns: [["red"]], height: 1, rules: "samegame", name: "" }];
        for (let id = 0; id < 120; id++) {
            const game = { id, boards, index: 0, levels: {}, touched: id + 1 };
            if (id >= 60) game.spare = true;
            localStorage[`tilefall-game-2:${id}`] = JSON.stringify(game);
        }
    }""")
    paste(page, "aabb")
    ids = page.evaluate("Object.keys(localStorage).map((key) => key.split(':')[1])")
    assert {int(id) for id in ids if id and id.isdigit()} == {*range(60), *range(71, 120)}


@pytest.mark.parametrize("file", ["start.js", "main.js", "state/level.js", "css/board.css"])
def test_a_file_that_does_not_load_gets_a_sentence(page, file):
    page.route(f"**/{file}", lambda route: route.abort())
    page.reload()
    expect(page.locator("#not-started")).to_be_visible()
    says(page, "heck the connection", "#not-started")
    expect(page.locator("button[data-command]:visible:enabled")).to_have_count(0)
    page.unroute_all()
    if file == "start.js":
        page.reload()
    else:
        press(page, "Try again")
    shows(page, FIRST)
    expect(page.locator("#not-started")).to_be_hidden()
