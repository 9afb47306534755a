"""`tilefall.engine` against the plain rules, from Python and from compiled code."""

import copy
import math
import os
import pickle
import subprocess
import sys
from collections import Counter
from dataclasses import replace
from random import Random

import numba
import numpy as np
import pytest
from numba.core.errors import TypingError

import tilefall
from tests.helpers.engine_boards import (
    BOARD_KINDS,
    SMALL,
    distinct_moves,
    game_points,
    random_board,
)
from tests.helpers.paths import ROOT
from tilefall import Board, IllegalMoveError, InputError, legal_moves, parse, play
from tilefall.engine import Position


@numba.njit
def use_every_method(position, rng):
    """Play one random game, and record what every method gives along the way."""
    records = [(0, 0, 0, 0, 0, 0, 0.0, position.to_array(), position.copy())]
    while not position.over:
        moves = position.moves()
        scores, line = position.playouts(2, rng, spare=position.color(moves[0]))
        facts = position.size(line[0]), position.key(), scores.sum(), position.play(line[0])
        left = position.tiles_left, position.moves_left
        records.append((*facts, *left, position.evaluate(), position.to_array(), position.copy()))
    return records


@numba.njit
def compiled_play(position, move):
    return position.play(move)


@pytest.mark.parametrize("kind", BOARD_KINDS, ids=str)
def test_games_follow_the_plain_rules(kind):
    for seed in range(1 if kind[2] > 8 else 8):
        board = start = random_board(*kind, seed)
        position = Position(board)
        rng = Random(seed)
        line = []
        points = 0
        while True:
            expected = distinct_moves(board) if len(line) != start.moves else []
            assert list(map(position.decode, position.moves())) == expected
            assert position.to_board() == board and position.tiles_left == board.tiles_left
            assert position.over == (not expected)
            if position.over:
                break
            x, y, *direction = rng.choice(legal_moves(board))
            if not direction and board[x, y + 1] == board[x, y]:
                y += 1  # any tile of a group will do
            line.append((x, y, *direction))
            move = position.encode(line[-1])
            after = play(board, line[-1])
            assert position.colors[position.color(move) - 1] == board[x, y]
            assert position.size(move) == board.tiles_left - after.tiles_left
            before = position.moves_left
            points += position.play(move)
            board = after
            assert position.moves_left < before
        assert points == (game_points(start, line) if line else 0)


@pytest.mark.parametrize("kind", BOARD_KINDS, ids=str)
def test_compiled_code_sees_what_python_does(kind):
    in_python = Position(random_board(*kind))
    in_numba = in_python.copy()
    expected = use_every_method.py_func(in_python, np.random.default_rng(1))
    records = use_every_method(in_numba, np.random.default_rng(1))
    assert in_python == in_numba and in_numba.over
    for record, expected_record in zip(records, expected, strict=True):
        *numbers, array, position = record
        *expected_numbers, expected_array, expected_position = expected_record
        assert numbers == expected_numbers
        assert np.array_equal(array, expected_array)
        assert position == expected_position
    assert len(use_every_method.signatures) == 1


@pytest.mark.parametrize("kind", BOARD_KINDS, ids=str)
def test_exactly_the_illegal_moves_are_refused(kind):
    board = random_board(*kind)
    for _ in range(3):
        if moves := legal_moves(board):
            board = play(board, moves[0])
    start = Position(board)
    actions = board.width * board.height * {"mayan": 2, "move-the-box": 4}.get(board.rules, 1)
    for move in [*range(-2, actions + 2), 2**32, -(2**32), 2**63 - 1, -(2**63)]:
        try:
            after = play(board, start.decode(move))
        except IllegalMoveError:
            after = None
        for make_move in Position.play, compiled_play:
            position = start.copy()
            if after is None:
                with pytest.raises(IllegalMoveError):
                    make_move(position, move)
            else:
                make_move(position, move)
            assert position.to_board() == (after or board)


@pytest.mark.parametrize("kind", BOARD_KINDS, ids=str)
def test_the_best_playout_replays(kind):
    board = random_board(*kind)
    position = Position(board)
    scores, line = position.playouts(30, np.random.default_rng(0))
    assert len(scores) == 30 and position == Position(board)
    assert scores.max() == game_points(board, map(position.decode, line))


@pytest.mark.parametrize(
    "board", [parse("aabc\naabc\naadd"), parse("moves: 1\na.b..\nc.a..", rules="mayan")]
)
@pytest.mark.parametrize("spare", [0, 1])
def test_playouts_choose_evenly_among_the_moves_not_spared(board, spare):
    position = Position(board)
    rng = np.random.default_rng(0)
    firsts = Counter(position.playouts(1, rng, spare)[1][0] for _ in range(3000))
    expected = [move for move in position.moves() if position.color(move) != spare]
    assert sorted(firsts) == expected
    assert list(firsts.values()) == pytest.approx([3000 / len(firsts)] * len(firsts), rel=0.15)


def test_a_spared_color_goes_when_nothing_else_can():
    scores, line = Position(parse("aabbaa")).playouts(20, np.random.default_rng(0), spare=1)
    assert set(scores) == {1004} and list(line) == [2, 0]


@pytest.mark.parametrize(("exact", "moves", "points"), [(False, 2, 1), (True, 2, 0), (True, 1, 1)])
def test_a_mayan_target_is_kept(exact, moves, points):
    position = Position(replace(parse("aa.a.", rules="mayan"), moves=moves, exact=exact))
    assert position.play(position.encode((3, 0, -1))) == points and position.over
    assert position.evaluate() == (0 if points else -math.inf)
    assert (position.to_board().moves, position.to_board().exact) == (moves - 1, exact)


def test_the_mayan_evaluation_is_a_lower_bound():
    for puzzle in tilefall.generate("mayan", moves=3, count=20, seed=1):
        assert -3 <= Position(puzzle.board).evaluate() < 0
    assert Position(parse("aa...", rules="mayan")).evaluate() == -math.inf
    assert Position(parse("moves: 1\naa..a", rules="mayan")).evaluate() == -math.inf


@pytest.mark.parametrize("rules", ["samegame", "popstar", "clickomania", "former"])
def test_the_evaluation_is_in_points_and_beats_random_play(rules):
    def move_value(move):
        child = position.copy()
        return child.play(move) + child.evaluate()

    expected = greedy = chance = 0
    for seed in range(20):
        position = Position(random_board(rules, 8, 10, 4, seed))
        expected += position.evaluate()
        chance += position.playouts(20, np.random.default_rng(seed))[0].mean()
        while not position.over:
            greedy += position.play(max(position.moves(), key=move_value))
        assert position.evaluate() == 0
    assert greedy > chance + 0.05 * abs(chance) and 0.4 < expected / greedy < 2.5


def test_keys_tell_positions_apart_however_they_are_reached():
    boards = {}  # by key
    fresh = [Position(random_board("samegame", 6, 6, 3))]
    while fresh and len(boards) < 5000:
        position = fresh.pop()
        if position.key() not in boards:
            for move in position.moves():
                fresh.append(position.copy())
                fresh[-1].play(move)
        assert boards.setdefault(position.key(), position.to_board()) == position.to_board()
    assert len(set(boards.values())) == len(boards) > 500
    with pytest.raises(TypeError, match="key"):
        hash(position)


@pytest.mark.parametrize("board", [SMALL, parse("moves: 3\nbaa.a\ncbbcc", rules="mayan")])
def test_copies_and_conversions(board):
    position = Position(board)
    position.play(position.moves()[0])
    array = position.to_array()
    twins = [position.copy(), copy.copy(position), copy.deepcopy(position)]
    twins += pickle.loads(pickle.dumps(position)), Position(position.to_board())
    twins += [Position.from_array(array, board.rules, moves=position.to_board().moves)]
    for twin in twins:
        assert twin == position
        twin.play(twin.moves()[0])
        assert twin != position
    assert np.array_equal(position.to_array(), array)
    assert np.rot90(Position(SMALL).to_array()).tolist() == [[1, 1, 2], [1, 2, 2], [3, 3, 1]]


@pytest.mark.parametrize(
    ("mistake", "message"),
    [
        (lambda p: Position("aab"), "expected a Board, not str"),
        (lambda p: Position(Board(["a"] * 33, 1)), "up to 32x32"),
        (lambda p: Position(Board(["a"] * 9, 1, "mayan")), "up to 8 wide"),
        (lambda p: Position(Board(["a"], 1, "mayan", moves=100)), "from 0 to 99"),
        (lambda p: p.from_array([[0, 1]]), r"\(0, 1\) floats"),
        (lambda p: p.from_array([[1, 16]]), "not 16"),
        (lambda p: p.from_array([[1, -1]]), "not -1"),
        (lambda p: p.from_array([[1.0]]), "holds float64"),
        (lambda p: p.from_array([1, 2]), r"shape \(2,\)"),
        (lambda p: p.from_array(np.zeros((0, 3), int)), r"shape \(0, 3\)"),
        (lambda p: p.from_array([[1], [1, 2]]), "one length"),
        (lambda p: p.from_array([[1]], "chess"), "unknown rules"),
        (lambda p: p.from_array([[1]], moves=3), "no limit on moves"),
        (lambda p: p.play((0, 1)), "`encode`"),
        (lambda p: p.play(1.0), "whole number"),
        (lambda p: p.playouts(0, np.random.default_rng()), "count must"),
        (lambda p: p.playouts(1, np.random.default_rng(), 16), "spare must"),
        (lambda p: p.playouts(1, 7), "default_rng"),
    ],
)
def test_mistakes(mistake, message):
    with pytest.raises(InputError, match=message):
        mistake(Position(SMALL))


def test_an_illegal_move_says_why():
    for move, why in (6, r"\(2, 0\) is a lone tile"), (2**64 + 1, "off the board"):
        with pytest.raises(IllegalMoveError, match=why):
            Position(SMALL).play(move)
    with pytest.raises(IllegalMoveError, match="off the board"):
        Position(SMALL).encode((0, 3))
    with pytest.raises(TypingError, match="expected a whole number, not float64"):
        compiled_play(Position(SMALL), 1.0)


CHECKED = """
import numpy, tilefall.engine, tests.engine.test_position as t
for kind in ("former", 8, 16, 7), ("move-the-box", 8, 15, 15):
    t.use_every_method.py_func(t.Position(t.random_board(*kind)), numpy.random.default_rng(0))
    for evaluate in None, lambda boards: boards[:, 0, 0]:
        tilefall.engine.beam(t.Position(t.random_board(*kind)), 3, evaluate)
"""


def test_no_routine_goes_outside_its_arrays():
    env = os.environ | {"NUMBA_BOUNDSCHECK": "1"}
    subprocess.run([sys.executable, "-c", CHECKED], env=env, cwd=ROOT, check=True)


def test_a_warm_position_does_without_numba():
    Position(SMALL).play(0)
    code = "import sys, tilefall.engine as e, tilefall; e.Position(tilefall.parse('aa')).play(0)"
    subprocess.run([sys.executable, "-c", f"{code}; assert 'numba' not in sys.modules"], check=True)
