"""`rank_moves` and `review`, against searches that try every move."""

import threading
from dataclasses import replace
from random import Random

import pytest

import tilefall
from tests.helpers import brute
from tests.helpers.mayan_boards import brute_force
from tilefall import IllegalMoveError, legal_moves, play, rank_moves, replay, review


def samegame_points(board):
    columns = tuple(map("".join, board.columns))
    return brute.best_score(columns, lambda n: (n - 2) ** 2, lambda r: 1000 * (r == 0), 2, "left")


def tiles_left(board):
    columns = tuple(map("".join, board.columns))
    return -brute.best_score(columns, lambda n: 0, lambda r: -r, 2, "left")


def former_moves(board):
    return brute.fewest_moves(board.columns)


# For each rule set: the best result from a board, what a move adds to it, and the sign of "better".
GAMES = {
    "samegame": (samegame_points, lambda tiles: (tiles - 2) ** 2, 1),
    "clickomania": (tiles_left, lambda tiles: 0, -1),
    "former": (former_moves, lambda tiles: 1, -1),
}


def small_boards(rules):
    size = (3, 3) if rules == "former" else (5, 4)
    made = tilefall.generate(rules, size=size, colors=3, random=True, count=6, seed=2)
    return [puzzle.board for puzzle in made]


def true_result(board, move):
    best_from, gain, _ = GAMES[board.rules]
    after = play(board, move)
    return gain(board.tiles_left - after.tiles_left) + best_from(after)


def random_game(board, rng, most=99):
    moves = []
    while (legal := legal_moves(board)) and len(moves) < most:
        moves.append(rng.choice(legal))
        board = play(board, moves[-1])
    return moves


@pytest.mark.parametrize("rules", GAMES)
def test_every_legal_move_gets_its_true_result_and_the_best_comes_first(rules):
    sign = GAMES[rules][2]
    for board in small_boards(rules):
        ranked = rank_moves(board, threads=1)
        assert {each.move: each.result for each in ranked} == {
            move: true_result(board, move) for move in legal_moves(board)
        }
        merits = [sign * each.result for each in ranked]
        assert merits == sorted(merits, reverse=True) and all(each.proven for each in ranked)


@pytest.mark.parametrize("rules", GAMES)
def test_proven_costs_are_exact_and_add_up_to_the_distance_from_the_best(rules):
    best_from, _, sign = GAMES[rules]
    for board in small_boards(rules):
        game = replay(board, random_game(board, Random(1)))
        reviewed = review(board, game.moves, threads=1)
        for before, each in zip(game.boards, reviewed, strict=False):
            assert each.proven
            assert each.cost == sign * (best_from(before) - true_result(before, each.move))
            assert true_result(before, each.best) == best_from(before)
        result = {
            "samegame": game.score,
            "clickomania": game.board.tiles_left,
            "former": len(game.moves),
        }[rules]
        assert sum(each.cost for each in reviewed) == sign * (best_from(board) - result)


def shortest(board, most):
    return next((n for n in range(most + 1) if brute_force(board, n) is not None), None)


@pytest.mark.parametrize("rules", ["mayan", "move-the-box", "panel-de-pon"])
def test_in_a_puzzle_a_move_that_cannot_win_in_time_has_no_result(rules):
    for puzzle in tilefall.generate(rules, moves=2, colors=2, count=2, seed=3):
        board = replace(puzzle.board, moves=2)
        expected = {}
        for move in legal_moves(board):
            rest = shortest(play(board, move), 1)
            expected[move] = None if rest is None else rest + 1
        ranked = rank_moves(board, threads=1)
        assert {each.move: each.result for each in ranked} == expected
        assert ranked[0].result == 2 and ranked[-1].result is None

        fatal = ranked[-1].move
        game = [fatal, *random_game(play(board, fatal), Random(1), most=2)]
        first, *later = review(board, game, threads=1)
        assert (first.cost, first.proven, expected[first.best]) == (None, True, 2)
        assert [each.cost for each in later] == [0] * len(later)


def test_a_detour_in_a_puzzle_without_a_limit_costs_its_moves():
    board = tilefall.parse("aa.a.", rules="mayan")
    reviewed = review(board, [(3, 0, "right"), (4, 0, "left"), (3, 0, "left")])
    assert [(each.cost, each.in_reach) for each in reviewed] == [(2, 1), (0, 3), (0, 3)]
    assert reviewed[0].best == (3, 0, "left")


def large_board(seed):
    (puzzle,) = tilefall.generate("samegame", size=(12, 12), colors=4, random=True, seed=seed)
    return puzzle.board


@pytest.mark.parametrize("seed", [1, 2, 3])
def test_the_solvers_own_line_gets_no_blame_and_a_random_one_does(seed):
    board = large_board(seed)
    line = tilefall.solve(board, effort=1, seed=seed).moves
    own = review(board, line, effort=3)
    assert not any(each.cost for each in own) and not all(each.proven for each in own)
    assert any(each.cost for each in review(board, random_game(board, Random(1)), effort=3))


def test_after_a_stop_every_move_still_has_a_line():
    stop = threading.Event()
    stop.set()
    board = large_board(1)
    for each in rank_moves(board, time=600, stop=stop):
        assert each.line[0] == each.move and replay(board, each.line).score == each.result


def test_a_finished_board_has_no_moves_and_an_illegal_game_is_refused():
    board = tilefall.parse("ab")
    assert rank_moves(board) == [] == review(board, [])
    with pytest.raises(IllegalMoveError):
        review(board, [(0, 0)])
