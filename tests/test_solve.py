"""`solve` for SameGame, from Python and from the command line."""

import functools
import json
import os
import random
import signal
import subprocess
import sys
import threading
import time

import pytest

import tilefall
from tilefall import Board, InputError, legal_moves, play, replay, solve
from tilefall.samegame.scoring import final_points, points

TILEFALL = [sys.executable, "-m", "tilefall"]


def random_board(seed, size=(15, 15), colors=5, rules="samegame"):
    (puzzle,) = tilefall.generate(rules, size=size, colors=colors, random=True, seed=seed)
    return puzzle.board


def saved(folder, *boards):
    (folder / "boards.txt").write_text("\n\n".join(map(str, boards)))
    return folder / "boards.txt"


@functools.cache
def optimum(board, goal, penalty):
    """By trying every line with the plain rules."""
    after = [play(board, move) for move in legal_moves(board)]
    if not after:
        return final_points(board, penalty) if goal == "score" else -board.tiles_left
    return max(
        optimum(b, goal, penalty) + (goal == "score") * points(b, board.tiles_left - b.tiles_left)
        for b in after
    )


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
    from tilefall.samegame.problem import Problem

    for seed in range(10):
        board = random_board(seed, (5, 5), 3)
        problem = Problem(board, "score", "none")
        line, _, proven = problem.prove(problem.first_line(), 10**9, memory=0)
        assert (line.value, proven) == (optimum(board, "score", "none"), True)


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


def test_stop_and_progress():
    stop, scores = threading.Event(), []

    def watch(progress):
        scores.append(replay(random_board(2), progress.moves).score)
        assert progress.status == f"best score {scores[-1]}"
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
        ("aa..a", ["--rules", "mayan", "--moves", "1"], ["no solution within 1 move"]),
    ],
)
def test_output_for_people(cli, board, flags, words):
    done = cli("solve", "-", *flags, stdin=board)
    assert done.returncode == 0 and all(word in done.stdout for word in words)


def test_what_solve_prints_verifies(cli, tmp_path):
    path = saved(tmp_path, random_board(3, colors=7))
    done = cli("solve", path, "--effort", 1, "--penalty", "colors", "--json")
    assert cli("verify", path, "-", stdin=done.stdout).returncode == 0


def kept_boards(path):
    return json.loads(path.read_text())["boards"] if path.exists() else []


def running(folder, *boards):
    """A long search, once its checkpoint shows that it is under way."""
    command = ["solve", saved(folder, *boards), "--json", "--checkpoint", folder / "kept.json"]
    process = subprocess.Popen([*TILEFALL, *command, "--time", "200"], stdout=subprocess.PIPE)
    while not any(
        b["seconds"] > 0.5 and not b["proven"] for b in kept_boards(folder / "kept.json")
    ):
        assert process.poll() is None
        time.sleep(0.05)
    return process, command


@pytest.mark.skipif(os.name != "posix", reason="needs signals")
def test_ctrl_c_prints_the_best_answer(tmp_path):
    process, _ = running(tmp_path, random_board(4), random_board(5))
    process.send_signal(signal.SIGINT)
    (answer,) = map(json.loads, process.communicate()[0].splitlines())
    assert process.returncode == 130
    assert replay(random_board(4), answer["moves"]).score == answer["score"] > 500


def test_a_killed_search_goes_on_and_is_never_worse(cli, tmp_path):
    process, command = running(tmp_path, random_board(4, (6, 5)), random_board(6))
    process.kill()
    process.communicate()
    small, large = kept_boards(tmp_path / "kept.json")
    done = cli(*command, "--time", large["seconds"] + 0.01)
    first, second = map(json.loads, done.stdout.splitlines())
    assert "going on from this checkpoint" in done.stderr
    assert first["moves"] == small["moves"] and second["seconds"] > large["seconds"]
    assert second["score"] >= replay(random_board(6), large["moves"]).score


VERSION_1 = """{"format": "tilefall-checkpoint", "version": 1, "boards": [{"name": "",
"question": {"columns": [["a", "a"], ["b", "b"]], "height": 2, "rules": "samegame",
"goal": "score", "penalty": "none", "moves": null, "exact": false},
"moves": [[1, 1], [0, 1]], "proven": true, "seconds": 12.5, "effort": 0}]}"""


def test_a_version_1_checkpoint_opens(tmp_path):
    (tmp_path / "kept").write_text(VERSION_1)
    answer = solve(tilefall.parse("ab\nab"), checkpoint=tmp_path / "kept")
    assert (answer.moves, answer.score, answer.seconds) == (((1, 1), (0, 1)), 1000, 12.5)


@pytest.mark.parametrize(
    ("old", "new", "why"),
    [
        ('"b", "b"', '"b", "a"', "other boards"),
        ('"samegame"', '"tatham"', "other boards"),
        ('"score"', '"clear"', "other boards"),
        ('"version": 1', '"version": 2', "version 2"),
        ("[0, 1]]", "[1, 1]]", "damaged"),
        (", [0, 1]]", "]", "damaged"),
        (VERSION_1, "my notes", "no checkpoint"),
        (VERSION_1, "[]", "no checkpoint"),
    ],
    ids=range(8),
)
def test_another_checkpoint_is_refused_and_untouched(tmp_path, old, new, why):
    (tmp_path / "kept").write_text(VERSION_1.replace(old, new))
    with pytest.raises(InputError, match=why):
        solve(tilefall.parse("ab\nab"), checkpoint=tmp_path / "kept")
    assert (tmp_path / "kept").read_text() == VERSION_1.replace(old, new)
