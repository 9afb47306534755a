"""`solve` for SameGame, from Python and from the command line."""

import functools
import json
import random
import threading

import numpy as np
import pytest

import tilefall
from tests.helpers.solving import random_board, saved
from tilefall import Board, InputError, legal_moves, replay, solve
from tilefall.core.board import rules_of
from tilefall.core.search import Limits, Question, SearchResult


@functools.cache
def optimum(board, goal, penalty):
    """By trying every line with the plain rules."""
    lines = [replay(board, [move]) for move in legal_moves(board)]
    if not lines:
        return replay(board, [], penalty=penalty).score if goal == "score" else -board.tiles_left
    return max(optimum(x.board, goal, penalty) + (goal == "score") * x.points[0] for x in lines)


@pytest.mark.parametrize(
    ("rules", "goal", "penalty"),
    [
        ("samegame", "score", "none"),
        ("samegame", "score", "colors"),
        ("samegame", "score", "total"),
        ("samegame", "clear", "none"),
        ("tatham", "score", "total"),
        ("tatham-s1", "score", "none"),
        ("clickomania", "clear", "none"),
    ],
)
def test_small_boards_are_proven_and_match_brute_force(rules, goal, penalty):
    rng = random.Random(0)
    for _ in range(60):
        colors = "abcdef"[: rng.randint(1, 6)]
        columns = [rng.choices(colors, k=rng.choice([0, 1, 3, 5, 5, 5])) for _ in range(5)]
        board = Board(columns, 5, rules)
        answer = solve(board, goal=goal, penalty=penalty)
        value = answer.score if goal == "score" else -answer.tiles_left
        assert (value, answer.proven) == (optimum(board, goal, penalty), True)


def test_six_by_five_is_proven_even_with_no_time():
    assert all(solve(random_board(k, (6, 5), 2 + k % 4), time=1e-6).proven for k in range(40))


def test_a_proof_does_not_depend_on_the_size_of_its_table():
    from tilefall.samegame.search.finder import Finder

    for seed in range(10):
        board = random_board(seed, (5, 5), 3)
        finder = Finder(Question(board, "score"))
        *_, (line, _, proven) = finder.prove(finder.first_line(), 10**9, memory=0)
        assert (line.value, proven) == (optimum(board, "score", "none"), True)


@pytest.mark.parametrize("memory", [0, 1 << 12, 1 << 24])
def test_threads_that_share_a_proof_reach_the_optimum(memory, monkeypatch):
    from tilefall.samegame.search import finder as module

    monkeypatch.setattr(module, "_SLICE", 40)  # so that even these small searches interleave
    for seed in range(12):
        board = random_board(seed, (5, 5), 3 + seed % 2)
        finder = module.Finder(Question(board, "score"))
        *steps, last = finder.prove(module.Line(-1, (), (), ()), 10**9, memory, threads=3)
        assert (last[0].value, last[2]) == (optimum(board, "score", "none"), True)
        assert not any(ended for _, _, ended in steps)


@pytest.mark.parametrize(("penalty", "mercy"), [("none", 0.8), ("total", 0.8), ("none", -0.1)])
def test_mercy_ranks_a_near_miss_but_never_changes_its_score(penalty, mercy):
    from tilefall.samegame.search.beam import Bias
    from tilefall.samegame.search.finder import Finder, Job

    reliefs = []
    for seed in range(12):
        finder = Finder(Question(board := random_board(seed), "score", penalty))
        line, _ = finder.run(Job((), 3, finder.even_favor, Bias(finder.hold), mercy=mercy))
        game = replay(board, finder.packing.moves(line.spots), penalty=penalty)
        assert line.value == game.score
        reliefs.append(finder.relief(line, mercy))
    assert max(relief * np.sign(mercy) for relief in reliefs) > 500


@pytest.mark.parametrize(("bonus", "presses"), [(1000, True), (50, False)])
def test_a_near_miss_is_pressed_only_for_a_bonus_that_matters(bonus, presses):
    from tilefall.samegame.search.finder import Finder
    from tilefall.samegame.search.plan import plan_for

    rules = f"samegame(ending={bonus} * (r == 0))"
    boards = (random_board(seed, rules=rules) for seed in range(50))
    finders = (Finder(Question(board, "score")) for board in boards)
    finder = next(each for each in finders if 0 < each.left_by(each.first_line()) <= 10)
    plan = plan_for(finder, Limits(effort=1), finder.first_line())
    assert (plan.fork(0.5).job(0.5).mercy < 0) == presses


def test_a_beam_goes_on_when_a_better_way_to_its_only_position_found_no_room(monkeypatch):
    """That befalls the first beam on about one board in 2,000. Here it is made to, at the start."""
    from tilefall.samegame.search import beam

    def outdone(*args, narrowed=beam.narrowed):
        work = narrowed(*args)
        work.seen[0] = 1  # the start's hash is 0
        return work

    monkeypatch.setattr(beam, "narrowed", outdone)
    board = random_board(0)
    assert not legal_moves(replay(board, solve(board, time=0.01).moves).board)


def test_effort_gives_one_answer_on_any_threads_and_seeds_differ():
    board = random_board(1)
    lines = [solve(board, effort=2, seed=7, threads=threads).moves for threads in (1, 2, 5)]
    assert lines[0] == lines[1] == lines[2] != solve(board, effort=2, seed=8).moves


def test_the_search_is_strong():
    """One huge group and a cleared board are worth about 3,600 here; random play gets 200."""
    answers = [solve(random_board(seed), effort=4) for seed in range(4)]
    assert sum(answer.score for answer in answers) > 4 * 3100
    assert not any(answer.proven for answer in answers)


def test_the_largest_board_gets_a_whole_game():
    board = random_board(0, (32, 32), 10)
    line = replay(board, solve(board, effort=1).moves)
    assert len(line.moves) > 200 and not legal_moves(line.board)


def test_a_cleared_board_ends_the_search_early():
    (puzzle,) = tilefall.generate("clickomania", colors=4, seed=0)
    answer = solve(puzzle.board, effort=10**6)  # days of work, if it did not
    assert (answer.cleared, answer.proven, answer.score) == (True, True, None)


def test_progress_has_a_score_only_in_a_search_for_one():
    reports = []
    solve(random_board(2, (6, 6)), goal="clear", effort=1, progress=reports.append)
    assert {report.score for report in reports} == {None}


def test_stop_and_progress():
    stop, scores = threading.Event(), []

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


def test_public_tatham_ids_are_cleared(data):
    answers = tilefall.solve_all(
        tilefall.load_all(data / "tatham/ids.txt"), goal="clear", effort=60
    )
    assert [answer.cleared for answer in answers] == [True] * 25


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


PAIRS, PUZZLE = tilefall.parse("aab\naab"), tilefall.parse("aa.a.", rules="mayan")


@pytest.mark.parametrize(
    ("board", "options", "found", "fault"),
    [
        (PAIRS, {}, SearchResult(((0, 0), (0, 0)), True, 1005), "is worth 1004, not 1005"),
        (PAIRS, {"goal": "clear"}, SearchResult(((0, 0), (0, 0)), True, 2), "is worth 0, not 2"),
        (PAIRS, {}, SearchResult(((0, 0),), True, 4), "stops before the game is over"),
        (PAIRS, {}, SearchResult(((9, 9),), True, 4), "is illegal at move 1"),
        (PAIRS, {}, SearchResult(None, True), "is missing"),
        (PUZZLE, {}, SearchResult(((0, 0, "right"),), True, 1), "does not clear the board"),
        (PUZZLE, {}, SearchResult(((3, 0, "left"),), True, 1, 2), "shorter than the 2 moves"),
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
