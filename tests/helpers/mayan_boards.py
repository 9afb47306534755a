"""Random Mayan boards, a solver that prunes nothing, and ways to call the kernel from Python."""

import functools

import numpy as np

from tilefall import Board, legal_moves, play
from tilefall.core.board import rules_of
from tilefall.core.search import Limits, outcome
from tilefall.mayan import kernel
from tilefall.mayan.search.deepening import search
from tilefall.mayan.search.searcher import DEFAULT_SETTINGS
from tilefall.native.jit import entry
from tilefall.native.simd import store

MAYAN, BOX = "mayan", "move-the-box"
ONE_THREAD = Limits()


def scattered(rng, width, height, tiles, colors, rule_set, span=None):
    """A board with three or more of each color, in `span` neighboring columns. It may hold runs."""
    pool = [*"abcdefghijklmno"[:colors] * 3]
    pool += rng.choices(pool, k=tiles - len(pool))
    rng.shuffle(pool)
    columns = [""] * width
    span = span or width
    left = rng.randint(0, width - span)
    for tile in pool:
        with_room = [x for x in range(left, left + span) if len(columns[x]) < height]
        columns[rng.choice(with_room)] += tile
    return Board(columns, height, rule_set)


def distinct_moves(board):
    """The legal moves, with each swap only as a move right or up."""
    return [
        (x, y, direction)
        for x, y, direction in legal_moves(board)
        if direction in ("right", "up") or (direction == "left" and board[x - 1, y] is None)
    ]


@functools.cache
def successors(board):
    return [(move, play(board, move)) for move in legal_moves(board)]


@functools.cache
def brute_force(board, moves):
    """The first solution of exactly so many moves, found by trying every legal move in order."""
    if moves == 0:
        return () if board.cleared else None
    for move, after in successors(board):
        rest = brute_force(after, moves - 1)
        if rest is not None:
            return (move, *rest)
    return None


def answer(board, limit, exact=False, limits=ONE_THREAD, settings=DEFAULT_SETTINGS):
    """The real search's solution or None, and whether that is proven."""
    result = outcome(search(board, limit, exact, limits, settings))
    return result.moves, result.proven


def packed(board):
    return np.array(kernel.pack(board))


def members(move_set):
    """The numbers of the moves in a set."""
    return [64 * x + bit for x, bits in enumerate(move_set) for bit in range(60) if bits >> bit & 1]


@entry
def _play(lanes, move):
    store(lanes, 0, kernel.play(kernel.as_vector(lanes), move)[0])


def kernel_play(lanes, move):
    after = lanes.copy()
    _play(after, move)
    return after


@entry
def _store_distinct_moves(lanes, rules, out):
    position = kernel.as_vector(lanes)
    store(out, 0, rules.distinct(position, rules.legal(position)))


@functools.cache
def _compiled_rules(board):
    return rules_of(board).compiled(board.width, max(map(len, board.columns)), len(board.colors))


def kernel_moves(lanes, board):
    """The numbers of the distinct moves, in a position that has come from `board`."""
    move_set = np.zeros_like(lanes)
    _store_distinct_moves(lanes, _compiled_rules(board), move_set)
    return members(move_set.tolist())
