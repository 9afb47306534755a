"""A link to a whole set, and a playtester's results on their way back to `verify`."""

import json
import textwrap
from dataclasses import replace

import pytest

from tilefall import Board, InputError, parse_all
from tilefall.formats import playtest
from tilefall.formats.boards import read, write_boards
from tilefall.formats.link import fragment
from tilefall.formats.playtest import Played

LEVELS = parse_all(
    "name: won\nrules: mayan\nmoves: 2\naa..a\n"
    "name: lost\nrules: mayan\nmoves: 1\naa.a.\n"
    "name: slow\nrules: mayan\nmoves: 1\n.aa.a\n"
    "name: skipped\nrules: former\nab\n"
    "name: points\nrules: samegame\naaab"
)
GAMES = [
    Played(((4, 0, "left"), (3, 0, "left")), {"tries": 2, "seconds": 41}),
    Played(((3, 0, "right"),)),
    Played(((1, 0, "right"), (4, 0, "left"))),
    None,
    Played(((0, 0),)),
]
RESULTS = playtest.write(LEVELS, GAMES)
OUTCOMES = {"won": "won", "skipped": "not played"}
OUTCOMES |= dict.fromkeys(("lost", "slow", "points"), "not won")


@pytest.fixture
def verify(cli, tmp_path):
    def run(results, *options, levels=LEVELS):
        (tmp_path / "levels.txt").write_text(write_boards(levels))
        return cli("verify", "levels.txt", "-", *options, stdin=results, cwd=tmp_path)

    return run


def outcomes(done):
    records = map(json.loads, done.stdout.splitlines())
    return {record["name"]: record.get("outcome") for record in records}


@pytest.mark.parametrize("hides_solver", [False, True])
def test_a_link_carries_a_whole_set(cli, hides_solver):
    link = f"https://example.org/{fragment(*LEVELS, hides_solver=hides_solver)}"
    reading = read(f"Try these: {link}")
    assert list(map(vars, reading.boards)) == list(map(vars, LEVELS))
    assert reading.hides_solver == hides_solver
    assert cli("read", link).stdout == write_boards(LEVELS)
    made = cli("read", link, "--to", "playtest" if hides_solver else "link")
    assert link.endswith(made.stdout.strip())
    with pytest.raises(InputError, match="cut short"):
        parse_all(link[:-9])


def test_a_link_leaves_out_solutions_and_notes(cli):
    level = json.dumps({"name": "x", "rows": [[1, 1]], "solution": [[0, 0]], "note": "dull"})
    link = cli("read", "-", "--to", "playtest", stdin=level).stdout.strip()
    assert link == fragment(Board(["1", "1"], 1, name="x"), hides_solver=True)


def test_no_link_is_made_that_could_not_be_opened():
    with pytest.raises(InputError, match="up to 1 MB"):
        fragment(*[Board([["a"] * 500] * 500, 500)] * 5)


def test_the_form_of_version_1():
    assert RESULTS.splitlines()[:2] == [
        "tilefall playtest 1, 5 levels",
        "Level 1 [670e02a6] cleared; tries 2; seconds 41; moves (4, 0) left, (3, 0) left.",
    ]


def test_each_level_gets_its_verdict(verify):
    done = verify(RESULTS)
    assert done.stdout.splitlines() == [
        "won: ok, 2 moves, cleared; by the tester's word: tries 2, seconds 41",
        "lost: not won: the moves do not clear the board (1 move, 3 tiles left)",
        "slow: not won: the puzzle asks for at most 1 move (2 moves, cleared)",
        "skipped: not played: the tester has no game on this level",
        "points: ok, score 1, 1 move, 1 tile left",
    ]
    assert (done.returncode, done.stderr) == (1, "")
    assert verify(playtest.write(LEVELS[:1], GAMES[:1]), levels=LEVELS[:1]).returncode == 0


@pytest.mark.parametrize(
    "sent",
    [
        f"Hi Ann. Level 2 is hard!\n\n{RESULTS}\nBo",
        " ".join(RESULTS.split()),
        textwrap.indent(textwrap.fill(RESULTS, 13), "> ").replace("\n", "\r\n"),
        f"```\n{RESULTS.replace(' ', chr(0xA0))}```",
    ],
    ids=["among words", "one line", "wrapped and quoted", "fenced"],
)
def test_results_as_people_send_them(verify, sent):
    assert outcomes(verify(sent, "--json")) == OUTCOMES


def test_a_result_follows_its_level_and_never_a_changed_one(verify):
    won, lost, *others = LEVELS
    recolored = replace(won, columns=[["red"] * len(column) for column in won.columns])
    done = verify(RESULTS, "--json", levels=[*others, replace(lost, moves=3), recolored])
    assert outcomes(done) == OUTCOMES | {"lost": "not played"}
    assert "line 3: skipping a level that is not in levels.txt, or has changed" in done.stderr


@pytest.mark.parametrize(
    ("old", "new", "verdict"),
    [
        ("] not cleared; moves (3", "] cleared; moves (3", "lost: failed: the claim that the"),
        ("score 1;", "score 9;", "points: failed: the claimed score 9 is wrong"),
        ("(3, 0) right", "(4, 0) right", "lost: failed: illegal move 1"),
    ],
)
def test_a_false_result_fails(verify, old, new, verdict):
    assert verdict in verify(RESULTS.replace(old, new)).stdout


@pytest.mark.parametrize(
    ("sent", "cause"),
    [
        (RESULTS[:-5], "should have 5 levels, not 4"),
        (RESULTS[10:], "lack their first line"),
        (RESULTS * 2, "several playtests"),
        (RESULTS.replace("playtest 1", "playtest 2"), "newer version"),
        (RESULTS.replace("not played", "boring"), "line 5: a level is cleared"),
        (playtest.write([Board(["aa"], 2)], [None]), "for other levels than levels.txt"),
    ],
    ids=range(6),
)
def test_damaged_results_get_their_cause(verify, sent, cause):
    done = verify(sent)
    assert (done.returncode, done.stdout) == (2, "") and cause in done.stderr
