"""A designer's set on its way to others: links, playtests, and the designer's own keys."""

import json
import subprocess
import sys

from playwright.sync_api import expect

from tests.helpers.page_steps import (
    FIRST,
    LEVELS,
    click,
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
)
from tilefall import parse_all

pytest_plugins = ["tests.helpers.page_fixtures"]

PUZZLES = [
    "name: one\nrules: mayan\nmoves: 1\naa.a.\n",
    "name: two\nrules: mayan\nmoves: 2\naa..a\n",
    "name: three\nrules: mayan\nmoves: 1\nb.bb.\n",
]


def copied(page, button, words, where="#status"):
    page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    press(page, button)
    says(page, f"{words} is copied", where)
    return page.evaluate("navigator.clipboard.readText()")


def test_share_links_the_whole_set_or_one_level(page):
    boards = parse_all(LEVELS)
    assert parse_all(copied(page, "Share", "all 2 levels")) == boards
    assert parse_all(copied(page, "Only this level", "this puzzle")) == boards[:1]


def test_a_playtester_gets_no_solver_and_sends_results_that_verify_reads(page, tmp_path):
    paste(page, "\n".join(PUZZLES), PUZZLES[0])
    copied(page, "Share", "all 3 levels")
    link = copied(page, "For playtesters", "for playtesters")
    says(page, "Paste it into any tilefall page")  # as it points at this computer
    searches = []
    for action in "advice", "review":
        page.route(f"**/api/{action}", lambda route: searches.append(route.request.url))
    page.goto(link)
    says(page, "This is a playtest")
    page.reload()
    says(page, "This is a playtest")
    for button in "#hint", "#solve", "#follow":
        expect(page.locator(button)).to_be_hidden()
    keys(page, "h", "s", "m")

    drag(page, (3, 0), (4, 0))
    shows(page, PUZZLES[0], (3, 0, "right"))
    press(page, "Undo")
    shows(page, PUZZLES[0])
    drag(page, (3, 0), (2, 0))
    press(page, "Next board")
    shows(page, PUZZLES[1])
    drag(page, (0, 0), (1, 0))
    drag(page, (4, 0), (3, 0))
    expect(page.locator("#moves")).not_to_have_text("0 / 2")
    results = copied(page, "Share", "report of your games")
    assert not searches

    (tmp_path / "set.txt").write_text("\n".join(PUZZLES))
    command = [sys.executable, "-m", "tilefall", "verify", tmp_path / "set.txt", "-", "--json"]
    done = subprocess.run(command, input=results, capture_output=True, text=True)
    verdicts = list(map(json.loads, done.stdout.splitlines()))
    assert [each["outcome"] for each in verdicts] == ["won", "not won", "not played"]
    assert verdicts[0]["counts"] == {"undos": 1}


def test_a_playtest_leaves_the_designers_own_game_of_that_set_alone(page):
    click(page, 1, 0)
    shows(page, FIRST, (1, 0))
    copied(page, "Share", "all 2 levels")
    page.goto(copied(page, "For playtesters", "for playtesters"))
    shows(page, FIRST)
    press(page, "Back to your last game")
    shows(page, FIRST, (1, 0))
    expect(page.locator("#hint")).to_be_enabled()


def test_paint_shares_its_set_also_without_a_clipboard(page):
    new_game(page, "paint")
    press(page, "Share all levels")
    says(page, "Level 1 has no tiles", "#new-status")
    open_file(page, "Open levels", "set.txt", "\n".join(PUZZLES))
    expect(page.locator("[name=paintLevel] option")).to_have_count(3)
    page.evaluate("void (navigator.clipboard.write = () => Promise.reject())")
    press(page, "Share all levels")
    says(page, "Copy this link to all 3 levels", "#new-status")
    link = page.get_by_label("Link to copy").input_value()
    assert parse_all(link) == parse_all("\n".join(PUZZLES))


def test_own_keys_survive_paint_and_a_rating_only_while_it_is_true(page):
    rating = {"solution": [[3, 0, "left"]], "difficulty": 2.0, "stars": [3, 2, 1]}
    own = {"id": 2**62 + 1, "music": {"volume": 1.0, "tags": ["a", None]}}
    level = {"rules": "mayan", "moves": 1, "rows": ["aa.a."], **own, **rating}
    former = {"rules": "former", "moves": 2, "rows": ["ab"]}
    content = json.dumps({"world": "Ice", "boards": [level, level, former]})
    new_game(page, "paint")
    open_file(page, "Open levels", "set.json", content)
    expect(page.locator("[name=paintLevel] option")).to_have_count(3)
    page.mouse.click(*spot(page, 4, 0, "#canvas"))
    expect(page.locator("#canvas .tile")).to_have_count(4)
    page.reload()
    new_game(page, "paint")

    saved = json.loads(downloaded(page, "#level-save").read_text())
    edited, untouched, last = saved["boards"]
    assert saved["world"] == "Ice"
    assert repr({key: untouched[key] for key in own | rating}) == repr(own | rating)
    assert {key: edited[key] for key in own | rating if key in edited} == own
    assert last["moves"] == 2


def test_paint_rates_a_samegame_board(page):
    new_game(page, "paint")
    open_file(page, "Open levels", "level.txt", FIRST)
    says(page, "not calibrated on people", "#analysis")
