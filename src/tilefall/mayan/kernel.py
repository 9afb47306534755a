"""The rules of Mayan and Move the Box as SIMD code, which works on all columns at once.

A *position* is one vector with a lane for each column. A cell takes four bits of its lane, the
bottom cell lowest, and holds its color's number or 0 when empty. So a column with colors 1, 1, 2
from the bottom up is the lane 0x211. To compare every cell with a neighbor, move the whole board:

    position >> 4             puts in each cell the tile above it
    position << 4             the tile below it
    from_next(position)       the tile on its right
    from_previous(position)   the tile on its left

*Flags* are a vector with the same layout that marks some cells by their lowest bit. A set of moves
uses all four bits of a cell, one for each direction. A single move is a number (encoding.py).

Boards up to 5x7 have 32-bit lanes and all others 64-bit lanes. Numba compiles the same source once
for each, and `is_small` is a constant in both.
"""

import ctypes
from collections.abc import Sequence
from typing import Any

from tilefall.core.board import Board
from tilefall.errors import InputError
from tilefall.mayan.encoding import RIGHT, UP, unpack_move
from tilefall.native.jit import inlined
from tilefall.native.memory import Array
from tilefall.native.simd import (
    Vector,
    bit_count,
    count,
    equal,
    from_next,
    from_previous,
    int64,
    lane,
    lane_numbers,
    load,
    nonzero_lanes,
    splat,
    zeros,
)

LANES = 8
SMALL_LANE = ctypes.c_int32
LARGE_LANE = ctypes.c_int64
SMALL_WIDTH, SMALL_HEIGHT = 5, 7  # the largest board that gets small lanes
MAX_WIDTH, MAX_HEIGHT = LANES, 15
MAX_COLORS = 15
EVERY_CELL = 0x1111_1111_1111_1111  # flags on a whole column


def lane_type(width: int, height: int, colors: int) -> Any:
    """The narrowest type of lane that holds such a board. Raises InputError if none does."""
    if width > MAX_WIDTH or height > MAX_HEIGHT:
        raise InputError(
            f"the Mayan solver takes boards up to {MAX_WIDTH} wide and {MAX_HEIGHT} high, "
            f"not {width}x{height}"
        )
    if colors > MAX_COLORS:
        raise InputError(f"the Mayan solver takes up to {MAX_COLORS} colors, not {colors}")
    return SMALL_LANE if width <= SMALL_WIDTH and height <= SMALL_HEIGHT else LARGE_LANE


def pack_columns(columns: Sequence[Sequence[str]], colors: Sequence[str], lane_type: Any) -> Array:
    """A position as an array of lanes, in which `colors[i]` has number i + 1."""
    lanes = (lane_type * LANES)()
    for x, column in enumerate(columns):
        lanes[x] = sum((colors.index(color) + 1) << 4 * y for y, color in enumerate(column))
    return lanes


def pack(board: Board) -> Array:
    """The position of `board` in the narrowest lanes that hold it."""
    # No tile ever rises above the tallest column, so the empty rows on top do not count.
    height = max(map(len, board.columns))
    colors = board.colors
    return pack_columns(board.columns, colors, lane_type(board.width, height, len(colors)))


@inlined
def as_vector(lanes: Array) -> Vector:
    """Load an array of `LANES` numbers."""
    return load(lanes, 0, zeros(lanes, LANES))


@inlined
def is_small(position: Vector) -> bool:
    """Whether the lanes have 32 bits. The compiler reduces this to a constant."""
    return count(splat(position, -1)) == 32 * LANES


@inlined
def filled(cells: Vector) -> Vector:
    """Flags on the cells that are not 0."""
    cells |= cells >> 2
    return (cells | cells >> 1) & EVERY_CELL


@inlined
def empty(cells: Vector) -> Vector:
    """Flags on the cells that are 0. So `empty(a ^ b)` flags the cells where a and b agree."""
    return filled(cells) ^ EVERY_CELL


@inlined
def in_column(like: Vector, x: int, bits: int) -> Vector:
    """A vector of the same type as `like`, with `bits` in lane x and 0 in the others."""
    return equal(lane_numbers(like), splat(like, x)) & bits


@inlined
def same_color_swaps(position: Vector, vertical: bool) -> Vector:
    """The set of moves right, and up if the rules are `vertical`, that swap tiles of one color."""
    tiles = filled(position)
    right = tiles & empty(position ^ from_next(position))
    up = tiles & empty(position ^ (position >> 4)) & -int64(vertical)
    return right << RIGHT | up << UP


@inlined
def move_tile(position: Vector, move: int) -> Vector:
    """The position after a legal move and its fall, before any run goes."""
    x, y, direction = unpack_move(move)
    x &= LANES - 1  # changes nothing, but shows the compiler that the lane exists
    from_bit = 4 * y
    sign = 1 - 2 * (direction & 1)  # 1 for right and up, -1 for left and down
    if direction < UP:
        to_x, to_bit = (x + sign) & (LANES - 1), from_bit
    else:
        to_x, to_bit = x, from_bit + 4 * sign
    column = lane(position, x)
    color = (column >> from_bit) & 15
    other = (lane(position, to_x) >> to_bit) & 15

    # Find the bits that flip in the two columns. In a swap both cells flip by `color ^ other`.
    # If the other cell is empty, the tile lands on top of that column, and the tiles above its
    # old place come down by one.
    to_bit = to_bit if other else 4 * bit_count(lane(filled(position), to_x))
    leaving = (color ^ other) << from_bit if other else (column ^ (column >> 4)) & (-1 << from_bit)
    arriving = (color ^ other) << to_bit
    return position ^ in_column(position, x, leaving) ^ in_column(position, to_x, arriving)


@inlined
def _alike(a: Vector, b: Vector, c: Vector) -> Vector:
    """Flags on the cells where all three agree."""
    return empty((a ^ b) | (a ^ c))


@inlined
def runs(position: Vector) -> Vector:
    """Flags on the tiles in a run of three or more."""
    # Find the bottom tile of each three in a column and the middle tile of each three in a row.
    bottoms = filled(position) & _alike(position, position >> 4, position >> 8)
    middles = filled(position) & _alike(position, from_previous(position), from_next(position))
    in_columns = bottoms | bottoms << 4 | bottoms << 8
    return in_columns | middles | from_next(middles) | from_previous(middles)


@inlined
def has_run(position: Vector) -> bool:
    bottoms = _alike(position, position >> 4, position >> 8)
    middles = _alike(position, from_previous(position), from_next(position))
    return nonzero_lanes(filled(position) & (bottoms | middles)) != 0


@inlined
def quiet_horizontal_swaps(position: Vector) -> Vector:
    """Flags on the tiles that can swap to the right and make no run. The position has no run."""
    left, right = from_previous(position), from_next(position)
    run_in_left_cell = _run_after_side_swap(position, right, left, from_previous(left))
    run_in_right_cell = _run_after_side_swap(position, left, right, from_next(right))
    return filled(position) & filled(right) & ~(run_in_left_cell | from_next(run_in_right_cell))


@inlined
def _run_after_side_swap(position: Vector, arriving: Vector, near: Vector, far: Vector) -> Vector:
    """Flags on the cells where the tile `arriving` from one side would be in a run.

    `near` and `far` are the next two tiles on the other side.
    """
    above, below = position >> 4, position << 4
    at_an_end = _alike(arriving, above, position >> 8) | _alike(arriving, below, position << 8)
    return at_an_end | _alike(arriving, above, below) | _alike(arriving, near, far)


@inlined
def quiet_vertical_swaps(position: Vector) -> Vector:
    """Flags on the tiles that can swap upward and make no run. The position has no run."""
    above, below = position >> 4, position << 4
    run_in_lower_cell = _horizontal_run(position, above) | _alike(above, below, position << 8)
    run_in_upper_cell = _horizontal_run(position, below) | _alike(below, above, position >> 8)
    return filled(above) & ~(run_in_lower_cell | run_in_upper_cell >> 4)


@inlined
def _horizontal_run(position: Vector, arriving: Vector) -> Vector:
    """Flags on the cells where the `arriving` tile would be in a horizontal run."""
    left, right = from_previous(position), from_next(position)
    at_right_end = _alike(arriving, left, from_previous(left))
    at_left_end = _alike(arriving, right, from_next(right))
    return at_right_end | at_left_end | _alike(arriving, left, right)


@inlined
def cascade(position: Vector, matched: Vector) -> Vector:
    """Remove the `matched` tiles, let the rest fall, and repeat while that makes new runs."""
    while nonzero_lanes(matched):
        while nonzero_lanes(matched):
            # In all columns at once, remove the lowest matched tile. In a column without one,
            # `below` has every bit set, so nothing moves.
            below = (matched - 1) & ~matched
            position = (position & below) | ((position >> 4) & ~below)
            matched = (matched & (matched - 1)) >> 4
        matched = runs(position)
    return position


@inlined
def play(position: Vector, move: int) -> tuple[Vector, int]:
    """The position after a legal move and all its cascades, and how many tiles they removed."""
    position = move_tile(position, move)
    matched = runs(position)
    if not nonzero_lanes(matched):
        return position, 0
    settled = cascade(position, matched)
    return settled, count(filled(position)) - count(filled(settled))
