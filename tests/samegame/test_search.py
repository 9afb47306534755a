"""The searches for the highest score and for the fewest tiles left."""

import functools
import random

import numpy as np
import pytest

import tilefall
from tests.helpers.solving import random_board
from tilefall import Board, legal_moves, replay, solve
from tilefall.core.search import Limits, Question
from tilefall.samegame.objective import Shaping
from tilefall.samegame.search.beam import NO_LINE, BeamOptions, beam_search
from tilefall.samegame.search.beam_runner import BeamRunner, Job
from tilefall.samegame.search.exact import exact_search
from tilefall.samegame.search.game import Line, PreparedGame
from tilefall.samegame.search.genetic import genetic_search
from tilefall.samegame.search.workspace import cleared_for, new_workspace


@functools.cache
def optimum(board, goal, penalty):
    """By trying every line with the plain rules."""
    lines = [replay(board, [move]) for move in legal_moves(board)]
    if goal == "clear":
        return max((optimum(x.board, goal, penalty) for x in lines), default=-board.tiles_left)
    if not lines:
        return replay(board, [], penalty=penalty).score
    return max(x.points[0] + optimum(x.board, goal, penalty) for x in lines)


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
    for seed in range(10):
        board = random_board(seed, (5, 5), 3)
        game = PreparedGame(Question(board, "score"))
        *_, last = exact_search(game, BeamRunner(game).first_line(), 10**9, memory=0)
        assert (last.best.value, last.complete) == (optimum(board, "score", "none"), True)


@pytest.mark.parametrize("memory", [0, 1 << 12, 1 << 24])
def test_threads_that_share_a_proof_reach_the_optimum(memory):
    for seed in range(12):
        board = random_board(seed, (5, 5), 3 + seed % 2)
        game = PreparedGame(Question(board, "score"))
        # In slices so short that even these small searches interleave.
        *earlier, last = exact_search(game, Line(-1), 10**9, memory, threads=3, slice_moves=40)
        assert (last.best.value, last.complete) == (optimum(board, "score", "none"), True)
        assert not any(progress.complete for progress in earlier)


@pytest.mark.parametrize(
    ("penalty", "shaping", "sign"),
    [
        ("none", Shaping(partial_bonus=0.8), 1),
        ("total", Shaping(partial_bonus=0.8), 1),
        ("none", Shaping(leftover_penalty=0.1), -1),
    ],
)
def test_shaping_ranks_a_near_miss_but_never_changes_its_score(penalty, shaping, sign):
    gains = []
    for seed in range(12):
        board = random_board(seed)
        game = PreparedGame(Question(board, "score", penalty))
        job = Job(
            (), 3, game.equal_color_weights, BeamOptions(game.tabu_threshold), shaping=shaping
        )
        line, _ = BeamRunner(game).run(job)
        moves = game.packing.unpack_moves(line.moves)
        assert line.value == replay(board, moves, penalty=penalty).score
        gains.append(game.shaping_gain(line, shaping))
    assert max(sign * gain for gain in gains) > 500


@pytest.mark.parametrize(("bonus", "penalized"), [(1000, True), (50, False)])
def test_leftovers_are_penalized_only_for_a_bonus_that_matters(bonus, penalized):
    rules = f"samegame(ending={bonus} * (r == 0))"
    boards = (random_board(seed, rules=rules) for seed in range(50))
    runners = (BeamRunner(PreparedGame(Question(board, "score"))) for board in boards)
    runner = next(each for each in runners if 0 < each.game.tiles_left(each.first_line()) <= 10)
    search = genetic_search(runner, Limits(effort=1), runner.first_line())
    assert (search.fork(0.5).choose_job(0.5).shaping.leftover_penalty > 0) == penalized


def test_a_beam_goes_on_when_a_better_way_to_its_only_position_found_no_room():
    """That befalls the first beam on about one board in 2,000. Here it is made to, at the start."""
    board = random_board(0)
    game = PreparedGame(Question(board, "score"))
    work = cleared_for(new_workspace(game.shape, game.tiles, 1, 0), game.tiles, 1)
    work.transpositions[0] = 1  # the start's hash is 0, and its own score is 0
    _, length, _ = beam_search(
        game.shape,
        game.start,
        game.mechanics,
        game.objective,
        game.evaluator,
        np.array(game.equal_color_weights),
        BeamOptions(game.tabu_threshold),
        work,
        NO_LINE,
        np.zeros(1, np.uint8),
    )
    moves = game.packing.unpack_moves(work.line[:length][::-1].tolist())
    assert not legal_moves(replay(board, moves).board)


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


def test_public_tatham_ids_are_cleared(data):
    answers = tilefall.solve_all(
        tilefall.load_all(data / "tatham/ids.txt"), goal="clear", effort=60
    )
    assert [answer.cleared for answer in answers] == [True] * 25
