"""`solve` from Python and from the command line: options, progress, output and its own check."""

import json
import threading

import pytest

import tilefall
from tests.helpers.solving import random_board, saved
from tilefall import InputError, legal_moves, replay, solve
from tilefall.core.board import rules_of
from tilefall.core.search import SearchResult


def test_progress_has_a_score_only_in_a_search_for_one():
    reports = []
    solve(random_board(2, (6, 6)), goal="clear", effort=1, progress=reports.append)
    assert {report.score for report in reports} == {None}


def test_stop_and_progress():
    stop = threading.Event()
    scores = []

    def watch(progress):
        scores.append(replay(random_board(2), progress.moves).score)
        assert progress.status == f"best score {scores[-1]}" and progress.score == scores[-1]
        if len(scores) == 4:
            stop.set()

    answer = solve(random_board(2), time=1e6, stop=stop, progress=watch)
    assert scores == sorted(scores) and answer.score >= scores[-1]


@pytest.mark.parametrize(
    "options",
    [
        {"time": 0},
        {"time": float("nan")},
        {"threads": 0},
        {"effort": -1},
        {"memory": 1000},
        {"goal": "win"},
        {"penalty": "some"},
        {"moves": 3},
        {"exact": True},
        {"seed": "x"},
    ],
    ids=str,
)
def test_bad_options(options):
    with pytest.raises(InputError):
        solve(random_board(0), **options)


def test_a_batch_survives_its_bad_boards(cli, tmp_path):
    text = "name: a\naab\naab\n\nname: floats\na.\n.a\n\nname: wide\n" + "ab" * 20
    text += "\n\nname: m\nrules: mayan\naa.a.\n"
    (tmp_path / "some.txt").write_text(text)
    done = cli("solve", "some.txt", "absent.txt", "--json", cwd=tmp_path)
    a, floats, wide, m, absent = map(json.loads, done.stdout.splitlines())
    assert done.returncode == 2 and "Traceback" not in done.stderr
    assert " ".join(a) == "name rules moves score cleared tiles_left proven seconds"
    assert (a["score"], a["proven"], m["moves"], m["score"]) == (1004, True, [[3, 0, "left"]], None)
    assert "some.txt, line 6" in floats["error"] and "32x32" in wide["error"]
    assert absent["name"] == "absent.txt" and "error" in absent


@pytest.mark.parametrize(
    ("board", "flags", "words"),
    [
        ("aab\naab", [], ["4 of color a", "Score 1004", "Proven: the highest score"]),
        ("aa.a.", ["--rules", "mayan"], ["Proven: the fewest moves"]),
        (
            "aa..a",
            ["--rules", "mayan", "--moves", "1"],
            ["no solution within 1 move, as the colors need at least 2 moves"],
        ),
        ("brown brown brwn", ["--rules", "mayan"], ["no solution, as brown has only 2 tiles"]),
        ("aab", ["--goal", "moves"], ["no solution, as color b has only one tile"]),
    ],
)
def test_output_for_people(cli, board, flags, words):
    done = cli("solve", "-", *flags, stdin=board)
    assert done.returncode == 0 and all(word in done.stdout for word in words)


def test_what_solve_prints_verifies(cli, tmp_path):
    path = saved(tmp_path, random_board(3, colors=7))
    done = cli("solve", path, "--effort", 1, "--penalty", "colors", "--json")
    assert cli("verify", path, "-", stdin=done.stdout).returncode == 0


def test_a_misspelled_option_names_the_public_function():
    for function in solve, tilefall.solve_all:
        with pytest.raises(TypeError, match=rf"^{function.__name__}\(\) got .* 'tiem'"):
            function(random_board(0), tiem=1)


@pytest.mark.parametrize("size", [(3, 3), (8, 8), (15, 15)])
def test_an_endless_time_is_a_time_like_any_other(size):
    stop = threading.Event()
    answer = solve(
        random_board(0, size),
        time=1e308,
        stop=stop,
        progress=lambda p: p.seconds > 0.1 and stop.set(),
    )
    assert not legal_moves(replay(random_board(0, size), answer.moves).board)


PAIRS = tilefall.parse("aab\naab")
PUZZLE = tilefall.parse("aa.a.", rules="mayan")


@pytest.mark.parametrize(
    ("board", "options", "found", "fault"),
    [
        (PAIRS, {}, SearchResult(((0, 0), (0, 0)), True, 1005), "claimed score 1005 is wrong"),
        (
            PAIRS,
            {"goal": "clear"},
            SearchResult(((0, 0), (0, 0)), True, 2),
            "2 tiles left is wrong",
        ),
        (PAIRS, {}, SearchResult(((0, 0),), True, 4), "the game is over is wrong"),
        (PAIRS, {}, SearchResult(((9, 9),), True, 4), "illegal move 1"),
        (PAIRS, {}, SearchResult(None, True), "is missing"),
        (PUZZLE, {}, SearchResult(((0, 0, "right"),), True, 1), "do not clear the board"),
        (PUZZLE, {}, SearchResult(((3, 0, "left"),), True, 1, 2), "lower bound 2 is wrong"),
        (
            PUZZLE,
            {"moves": 2, "exact": True},
            SearchResult(((3, 0, "left"),), True),
            "exactly 2 moves",
        ),
    ],
    ids=range(8),
)
def test_an_answer_that_the_replay_denies_is_neither_shown_nor_kept(
    monkeypatch, tmp_path, board, options, found, fault
):
    monkeypatch.setattr(type(rules_of(board)), "search", lambda *_: (each for each in [found]))
    with pytest.raises(tilefall.TilefallError, match=f"{fault}.*a bug in tilefall"):
        solve(board, checkpoint=tmp_path / "kept", **options)
    (kept,) = json.loads((tmp_path / "kept").read_text())["boards"]
    assert (kept["moves"], kept["proven"]) == (None, False)


def test_a_mayan_start_with_a_run_gets_a_notice(cli):
    assert "starts with a run" in cli("solve", "-", "--rules", "mayan", stdin="aaa").stderr
