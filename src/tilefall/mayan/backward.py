"""Playing Mayan backward at random. Starting from the empty board, that makes solvable puzzles.

Going back one move means inserting the runs that it removed, the last first, and then undoing the
move itself. For example, in one row:

    . . . . .    the empty board
    a a a . .    a run is inserted, lifting whatever was in those cells
    a a . a .    a move that made the run is undone

Each inserted run must be the only one on the board, and none may be left after the move is undone.
Played forward, the move then removes just those runs, one after the other.

kernel.py explains positions, flags and sets of moves. A `stream` is the state of the random number
generator.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from random import Random
from typing import NamedTuple

import numpy as np

from tilefall.core.board import Board, Move, rules_of
from tilefall.mayan import kernel
from tilefall.mayan.encoding import LEFT, RIGHT, UP, move_at, pack_move, plain_move, unpack_move
from tilefall.mayan.kernel import EVERY_CELL, filled, in_column, runs
from tilefall.native.jit import compiled, entry, inlined
from tilefall.native.memory import Array
from tilefall.native.random_numbers import draw, draw_bit
from tilefall.native.simd import (
    Vector,
    bit_count,
    count,
    equal,
    from_next,
    from_previous,
    greater,
    lane,
    lane_numbers,
    nonzero_lanes,
    splat,
    store,
)

_TRIES = 4  # at inserting one run, at undoing one move, and at the two together
_NO_MOVE = -1
_ANY_LENGTH = 0

# In a set of moves to undo, swaps use each cell's bits RIGHT and UP. The other two bits say that
# the cell's tile came from a neighboring column and fell here.
_FELL_FROM_LEFT, _FELL_FROM_RIGHT = 1, 3


class Geometry(NamedTuple):
    width: int
    height: int
    vertical: bool  # whether tiles may swap vertically


def ways_back(
    board: Board,
    colors: Sequence[str],
    rng: Random,
    crossing: bool = False,
    tries: int = 40,
    lengths: Sequence[int] = (),
) -> Iterator[tuple[Board, Move]]:
    """Up to `tries` different boards with no run, each with a move that leads to `board`.

    The move removes one run of each of `colors`, the last color first. The runs have those
    `lengths`, or else random ones. With `crossing`, each run is a row with two more tiles in one of
    its columns, like a T or an L.
    """
    names = sorted({*board.colors, *colors})
    geometry = Geometry(board.width, board.height, "up" in rules_of(board).directions)
    after = kernel.pack_columns(board.columns, names, kernel.LARGE_LANE)
    before = type(after)()  # which each attempt fills in
    numbers = np.array([names.index(color) + 1 for color in colors], np.int64)
    sizes = np.array(lengths or [_ANY_LENGTH] * len(colors), np.int64)
    stream = np.array([rng.getrandbits(64)], np.uint64)
    attempt = _try_way_back.bound(after, stream, geometry, numbers, sizes, bool(crossing), before)
    seen: set[bytes] = set()
    for _ in range(10 * tries):
        move = attempt()
        if move != _NO_MOVE and len(seen) < tries and bytes(before) not in seen:
            seen.add(bytes(before))
            columns = tuple(_column(bits, board.height, names) for bits in before[: board.width])
            yield replace(board, columns=columns), plain_move(move)


def _column(bits: int, height: int, names: Sequence[str]) -> tuple[str, ...]:
    """The colors in one lane of a position."""
    cells = [(bits >> 4 * y) & 15 for y in range(height)]
    return tuple(names[number - 1] for number in cells if number)


@entry
def _try_way_back(
    after: Array,
    stream: Array,
    geometry: Geometry,
    colors: Array,
    lengths: Array,
    crossing: bool,
    before: Array,
) -> int:
    """Store a position in `before`, and return the move from it to `after`, or else _NO_MOVE."""
    position = kernel.as_vector(after)
    for run in range(len(colors)):
        position, inserted = _insert_run(
            position, stream, geometry, colors[run], lengths[run], crossing, 10 * _TRIES
        )
        if not inserted:
            return _NO_MOVE
    position, move = _undo_random_move(position, stream, geometry)
    store(before, 0, position)
    return move


@compiled
def random_puzzle(
    position: Vector, stream: Array, geometry: Geometry, colors: int, moves: int
) -> Vector:
    """From the empty `position`, make one with tiles and no run that at most `moves` clear."""
    while moves:
        # A move removes 0, 1 or 2 runs, but the one that clears the board must remove some.
        run_count = max((0, 1, 1, 2)[draw(stream, 4)], int(not nonzero_lanes(position)))
        for _ in range(_TRIES):
            grown = position
            for _ in range(run_count):
                color = 1 + draw(stream, colors)
                grown, _ = _insert_run(grown, stream, geometry, color, _ANY_LENGTH, False, _TRIES)
            before, move = _undo_random_move(grown, stream, geometry)
            if move != _NO_MOVE:
                position = before
                break
        moves -= nonzero_lanes(position) != 0  # a failure on the empty board does not count
    return position


@inlined
def _columns_left_of(like: Vector, x: int) -> Vector:
    """All ones in the lanes before x."""
    return greater(splat(like, x), lane_numbers(like))


@inlined
def _insertion_points(position: Vector, geometry: Geometry, tall: int) -> Vector:
    """Flags on the cells where a stack of `tall` tiles can be inserted."""
    tiles = filled(position)
    low_enough = (1 << 4 * max(geometry.height - tall + 1, 0)) - 1  # where such a stack may start
    supported = tiles << 4 | 1  # the bottom cell, and each cell on top of a tile
    has_room = equal(supported & low_enough, supported)
    return supported & has_room & _columns_left_of(tiles, geometry.width)


@inlined
def _insert_tiles(position: Vector, columns: Vector, bit: int, tall: int, color: int) -> Vector:
    """`position` with `tall` tiles inserted into each of `columns`, starting at the cell at `bit`.

    `columns` has all ones in the chosen lanes.
    """
    lifted = position & columns & (-1 << bit)
    stack = (EVERY_CELL & ((1 << 4 * tall) - 1)) * color
    return (position ^ lifted) | (lifted << 4 * tall) | (columns & (stack << bit))


@inlined
def _insert_run(
    position: Vector,
    stream: Array,
    geometry: Geometry,
    color: int,
    asked_length: int,
    crossing: bool,
    tries: int,
) -> tuple[Vector, bool]:
    """`position` with a run inserted that breaks every other run, and whether that succeeded."""
    # Step 1. Flag the cells that the new run should touch. To break a run, it must go into it or
    # under it. If there is none, it should lie in or beside a column with tiles, so as to be part
    # of the puzzle. On an empty board any cell will do.
    matched = runs(position)
    tiles = filled(position)
    wanted = matched | matched >> 4 | matched >> 8 | matched >> 12
    if not nonzero_lanes(matched):
        wanted = ~equal(tiles | from_next(tiles) | from_previous(tiles), matched)  # matched is 0
        wanted |= -np.int64(not nonzero_lanes(tiles))

    for _ in range(tries):
        # Step 2. Draw a shape: horizontal 3 times in 5, and of length 3, 4 or 5 at odds of 6:2:1.
        horizontal = (draw(stream, 5) < 3) | crossing
        roll = draw(stream, 9)
        length = 3 + (roll > 5) + (roll > 7) if asked_length == _ANY_LENGTH else asked_length
        wide, tall = (length, 1) if horizontal else (1, length)

        # Step 3. Flag where its left or lower end can go: it must fit, and touch a wanted cell.
        fitting = _insertion_points(position, geometry, tall + 2 * crossing)
        touching = wanted
        for _ in range(wide - 1):
            fitting &= from_next(fitting)
            touching |= from_next(touching)

        if nonzero_lanes(fitting & touching):
            # Step 4. Insert it at one of those. A crossing run gets three tiles in one column.
            x, bit = draw_bit(stream, fitting & touching)
            columns = _columns_left_of(position, x + wide) & ~_columns_left_of(position, x)
            grown = _insert_tiles(position, columns, bit, tall, color)
            if crossing:
                stem = in_column(tiles, x + draw(stream, wide), -1)
                stem_bit = bit - 4 * draw(stream, 3)
                grown = _insert_tiles(position, columns & ~stem, bit, 1, color)
                grown = _insert_tiles(grown, stem, max(stem_bit, 0), 3, color)

            # Step 5. Keep it if the new tiles are the only ones in a run.
            if count(runs(grown)) == length + 2 * crossing:
                return grown, True
    return position, False


@inlined
def _moves_to_undo(position: Vector, geometry: Geometry) -> Vector:
    """The swaps and falls that can have led to `position`, and made its run if it has one."""
    tiles = filled(position)
    matched = runs(position)
    moved = matched if nonzero_lanes(matched) else tiles  # the move must involve one of these

    horizontal = tiles & from_next(tiles) & (moved | from_next(moved))
    vertical = (tiles >> 4) & (moved | moved >> 4) & -np.int64(geometry.vertical)
    swaps = horizontal << RIGHT | vertical << UP
    swaps &= ~kernel.same_color_swaps(position, geometry.vertical)

    # A tile that fell is on top of its column. It made a run there, or in the column that it left.
    tops = tiles & ~(tiles >> 4)
    origins = _insertion_points(position, geometry, 1)
    columns_with_run = ~equal(matched, splat(tiles, 0))
    from_left = tops & from_previous(origins) & (moved | from_previous(columns_with_run))
    from_right = tops & from_next(origins) & (moved | from_next(columns_with_run))
    return swaps | from_left << _FELL_FROM_LEFT | from_right << _FELL_FROM_RIGHT


@inlined
def _undo(position: Vector, x: int, bit: int, stream: Array) -> tuple[Vector, int]:
    """The position before one of the `_moves_to_undo`, and the move as it is played from there."""
    _, y, kind = unpack_move(move_at(x, bit))
    if kind in (RIGHT, UP):  # a swap is its own reverse
        return kernel.move_tile(position, move_at(x, bit)), move_at(x, bit)

    # The tile goes back into the neighboring column, at its present height or any above it.
    from_x, direction = (x - 1, RIGHT) if kind == _FELL_FROM_LEFT else (x + 1, LEFT)
    from_y = y + draw(stream, bit_count(lane(filled(position), from_x) >> 4 * y) + 1)
    color = lane(position, x) >> 4 * y
    without_tile = position ^ in_column(position, x, color << 4 * y)
    before = _insert_tiles(without_tile, in_column(position, from_x, -1), 4 * from_y, 1, color)
    return before, pack_move(from_x, from_y, direction)


@inlined
def _undo_random_move(position: Vector, stream: Array, geometry: Geometry) -> tuple[Vector, int]:
    """A position without runs and the move that turns it into `position`, or else _NO_MOVE."""
    moves = _moves_to_undo(position, geometry)
    for _ in range(_TRIES):
        if not nonzero_lanes(moves):
            break
        x, bit = draw_bit(stream, moves)
        before, move = _undo(position, x, bit, stream)
        if not kernel.has_run(before):
            return before, move
        moves ^= in_column(moves, x, 1 << bit)
    return position, _NO_MOVE
