"""The compiled Mayan rules and the search's move tables, held to the plain rules."""

from collections import Counter
from random import Random

import numpy as np
import pytest

from tests.helpers.mayan_boards import (
    BOX,
    MAYAN,
    distinct_moves,
    kernel_moves,
    kernel_play,
    members,
    packed,
    scattered,
)
from tilefall import Board, legal_moves, play
from tilefall.core.board import rules_of
from tilefall.core.step import DIRECTIONS, fall
from tilefall.mayan import kernel
from tilefall.mayan.encoding import plain_move
from tilefall.mayan.rules import runs, swap
from tilefall.mayan.search.moves import (
    SWAP_RIGHT,
    SWAP_UP,
    changing_moves,
    decode_move,
    effect_table,
    encode_move,
    null_moves,
    quiet_swaps,
)
from tilefall.native.jit import entry
from tilefall.native.simd import splat, store


def random_boards(count):
    rng = Random(1)
    for _ in range(count):
        width, height = rng.choice([(5, 7), (5, 7), (7, 9), (8, 15), (3, 4), (1, 9), (8, 1)])
        tiles = rng.choice([width * height, rng.randint(3, width * height)])
        colors = min(tiles // 3, rng.choice([2, 3, 4, 15]))
        yield scattered(rng, width, height, tiles, colors, rng.choice([MAYAN, BOX]))


def destination(move):
    x, y, direction = move
    dx, dy = DIRECTIONS[direction]
    return x + dx, y + dy


def moved(columns, move):
    """`columns` after a move and its fall, before any run goes."""
    return fall(swap(columns, move[:2], destination(move))).after


def kind_of(number):
    return number & 3


def test_the_kernel_plays_every_legal_move_as_the_plain_rules_do():
    cascades = 0
    for board in random_boards(120):
        lanes = packed(board)
        for x, y, direction in legal_moves(board):
            after = kernel_play(lanes, 64 * x + 4 * y + list(DIRECTIONS).index(direction))
            steps = rules_of(board).steps(board, (x, y, direction))
            columns = [
                tuple(board.colors[int(digit, 16) - 1] for digit in f"{lane:x}".strip("0")[::-1])
                for lane in after.tolist()[: board.width]
            ]
            assert columns == list(steps[-1].after), (board, x, y, direction)
            cascades += len(steps) > 4
    assert cascades > 500


@entry
def _store_kernel_swaps(lanes, vertical, out):
    position = kernel.as_vector(lanes)
    store(out, 0, kernel.same_color_swaps(position, vertical))
    store(out, 1, kernel.quiet_horizontal_swaps(position))


def test_the_kernel_finds_the_distinct_moves_and_the_swaps_that_remove_nothing():
    for board in random_boards(200):
        lanes = packed(board)
        moves = [plain_move(number) for number in kernel_moves(lanes, board)]
        assert moves == distinct_moves(board)

        sets = np.zeros((2, kernel.LANES), lanes.dtype)
        _store_kernel_swaps(lanes, board.rules == BOX, sets)
        same_color, quiet = ([*map(plain_move, members(each))] for each in sets.tolist())
        assert same_color == [move for move in moves if board[destination(move)] == board[move[:2]]]
        if not runs(board.columns):
            swaps = [move for move in moves if move[2] == "right" and board[destination(move)]]
            assert quiet == [move for move in swaps if len(rules_of(board).steps(board, move)) == 2]


@entry
def _store_search_moves(lanes, width, vertical, out):
    position = kernel.as_vector(lanes)
    every_cell = splat(position, kernel.EVERY_CELL)
    store(out, 0, changing_moves(position, width, vertical, (every_cell, every_cell, every_cell)))
    store(out, 1, null_moves(position, vertical))
    store(out, 2, quiet_swaps(position, vertical))


def test_the_search_generates_the_moves_of_the_plain_rules():
    for board in random_boards(200):
        lanes = packed(board)
        sets = np.zeros((3, kernel.LANES), lanes.dtype)
        _store_search_moves(lanes, board.width, board.rules == BOX, sets)
        changing, null, quiet = map(members, sets.tolist())
        numbers = sorted(changing + null)
        assert [decode_move(n) for n in numbers] == distinct_moves(board)
        assert [encode_move(board, move) for move in distinct_moves(board)] == numbers
        after = {n: moved(board.columns, decode_move(n)) for n in numbers}
        assert null == [n for n in numbers if after[n] == board.columns]
        if not runs(board.columns):
            swaps = [n for n in changing if kind_of(n) in (SWAP_RIGHT, SWAP_UP)]
            assert [n for n in quiet if n not in null] == [n for n in swaps if not runs(after[n])]


def test_moves_that_do_not_conflict_commute_and_an_undo_takes_a_move_back():
    def moves_by_number(columns):
        board = Board([["a"] * len(column) for column in columns], 15, BOX)
        return {encode_move(board, move): move for move in distinct_moves(board)}

    rng = Random(5)
    cases = Counter()
    for width, height in [(5, 7), (5, 7), (5, 3), (3, 15), (8, 4)] * 4:
        heights = [rng.randint(0, height) for _ in range(width - 1)]
        heights.insert(rng.randrange(width), height)
        # Every tile has a color of its own, so that any difference shows.
        columns = tuple(tuple(f"{x}-{y}" for y in range(top)) for x, top in enumerate(heights))
        effects = effect_table(kernel.lane_type(width, height, 1))
        moves = moves_by_number(columns)
        for number, move in moves.items():
            between = moved(columns, move)
            next_moves = moves_by_number(between)
            for undo in next_moves.keys() & members(effects[number].undo):
                assert moved(between, next_moves[undo]) == columns
                cases["undo", kind_of(number)] += 1
            for other in moves.keys() - members(effects[number].conflicting):
                other_first = moved(moved(columns, moves[other]), move)
                assert moved(between, next_moves[other]) == other_first, (heights, move, other)
                cases[kind_of(number), kind_of(other)] += 1
    assert len(cases) == 4 + 4 * 4, cases


@pytest.mark.parametrize(
    "board",
    [
        Board(["ab", "baa", "cb", "cac", ""], 7, MAYAN),
        Board(["", "a", "", "", "bab", "a", "b"], 9, BOX),
    ],
)
def test_perft(board):
    def plain_count(board, depth):
        after = (play(board, move) for move in distinct_moves(board))
        return sum(plain_count(each, depth - 1) for each in after) if depth else 1

    def kernel_count(lanes, depth):
        after = (kernel_play(lanes, move) for move in kernel_moves(lanes, board))
        return sum(kernel_count(each, depth - 1) for each in after) if depth else 1

    assert kernel_count(packed(board), 3) == plain_count(board, 3) > 1000
