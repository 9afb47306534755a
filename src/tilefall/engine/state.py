"""A game in play under any family's turn: which moves are legal, their points, and the end.

A *state* is a row of int64: the header's fields, and then the position as the turn packs it. A move
is a number, (x * height + y) * ways + direction.
"""

from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np

from tilefall.core.board import Board, rules_of
from tilefall.core.numbers import whole_number
from tilefall.formats.limits import MAX_PUZZLE_MOVES
from tilefall.native.dice import GOLDEN, mixed
from tilefall.native.jit import inlined
from tilefall.native.memory import Array
from tilefall.native.simd import Vector, int64, lane, lowest_bit, nonzero_lanes, uint64

# Only a Position fills in the first four. GAME is the address of its routines' table, and ROOM the
# length of the array that they may fill.
GAME, ROOM, WIDTH, HEIGHT, EXACT, OVER, MOVES_LEFT, TILES, HEADER = range(9)


def state_of(turn: Any, board: Board, colors: tuple[str, ...]) -> list[int]:
    """The state of `board`, where `colors[i]` has number i + 1. OVER is left at 0."""
    tiles, exact = board.tiles_left, turn.puzzle and board.moves is not None and bool(board.exact)
    limit = MAX_PUZZLE_MOVES if board.moves is None else board.moves
    left = (
        whole_number("moves", limit, 0, MAX_PUZZLE_MOVES) if turn.puzzle else tiles // turn.smallest
    )
    words = turn.pack(board.columns[:: -1 if turn.mirrored else 1], colors)
    return [0, 0, 0, 0, exact, False, left, tiles, *words.tolist()]


def board_of(grid: Array, colors: tuple[str, ...], rules: str, state: Any = None) -> Board:
    """The board of an observation. A puzzle gets what is left of the target in its `state`."""
    columns = (tuple(colors[code - 1] for code in codes if code) for codes in grid.tolist())
    board = Board(tuple(columns), grid.shape[1], rules)
    if state is None or not rules_of(board).puzzle:
        return board
    return replace(board, moves=int(state[MOVES_LEFT]), exact=bool(state[EXACT]))


class Moment(NamedTuple):
    """A state as compiled code holds it from move to move."""

    position: Any
    moves: Vector  # the legal ones; with none, the game is over
    tiles: int
    moves_left: int
    exact: int


@inlined
def moment(turn: Any, position: Any, tiles: int, moves_left: int, exact: int) -> Moment:
    moves = turn.legal(position) & -int64(moves_left > 0)
    return Moment(position, moves, tiles, moves_left, exact)


@inlined
def read(turn: Any, state: Array) -> Moment:
    return moment(turn, turn.get(state[HEADER:]), state[TILES], state[MOVES_LEFT], state[EXACT])


@inlined
def write(turn: Any, state: Array, now: Moment) -> None:
    turn.put(state[HEADER:], now.position)
    state[EXACT], state[OVER], state[TILES] = now.exact, not nonzero_lanes(now.moves), now.tiles
    state[MOVES_LEFT] = now.moves_left if turn.puzzle else _divided(now.tiles, turn.smallest)


@inlined
def ending(turn: Any, now: Moment) -> int:
    """The points for the end, if this is it. An exact puzzle gives none before its last move."""
    counts = (nonzero_lanes(now.moves) == 0) & (now.exact * now.moves_left == 0)
    return turn.ending[now.tiles] if counts else 0


@inlined
def take(turn: Any, now: Moment, x: int, bit: int) -> tuple[Moment, int]:
    """What follows a legal move, and its points."""
    position, removed = turn.after(now.position, x, bit)
    then = moment(turn, position, now.tiles - removed, now.moves_left - 1, now.exact)
    return then, turn.points[removed] + ending(turn, then)


@inlined
def _divided(a: int, b: int) -> int:
    return int64(np.uint32(a) // np.uint32(b))  # unsigned is quicker


@inlined
def turned(turn: Any, x: int) -> int:
    """The lane of column x, and the reverse too."""
    return turn.width - 1 - x if turn.mirrored else x


@inlined
def number_of(turn: Any, x: int, bit: int) -> int:
    """The move at a lane and a bit."""
    return turned(turn, x) * turn.height * turn.ways + turn.rank(bit)


@inlined
def located(turn: Any, now: Moment, move: int) -> tuple[int, int, bool]:
    """The lane and the bit of a move from 0 up, and whether it is legal."""
    column = _divided(move, turn.height * turn.ways)
    x, bit = turned(turn, column), turn.bit(move - column * turn.height * turn.ways)
    return x, bit, column < turn.width and lane(now.moves, x) >> bit & 1 != 0


@inlined
def list_moves(turn: Any, now: Moment, out: Array) -> int:
    """Store the distinct legal moves in order, and count them."""
    moves, listed = turn.distinct(now.position, now.moves), 0
    for column in range(turn.width):
        x = turned(turn, column)
        bits = lane(moves, x)
        while bits:
            out[listed] = number_of(turn, x, lowest_bit(bits))
            listed, bits = listed + 1, bits & bits - 1
    return listed


@inlined
def observe(turn: Any, position: Any, cells: Array) -> None:
    """Store each cell's color, by column and then from the bottom up."""
    for x in range(turn.width):
        for y in range(turn.height):
            cells[uint64(x * turn.height + y)] = turn.color(position, turned(turn, x), y)


@inlined
def digest(words: Array) -> int:
    """63 bits. Each word gets a whole mix of its own, since positions differ in few bits."""
    z = salt = uint64(0)
    for word in words:
        salt += uint64(GOLDEN)
        z += mixed(uint64(word) + salt)
    return int64(z >> uint64(1))
