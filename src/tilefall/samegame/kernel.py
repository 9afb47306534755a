"""SameGame's rules on bitboards, compiled for the searches.

A *mask* is a set of cells: a SIMD vector with a lane for each column and a bit for each row, bit 0
at the bottom. So `mask << 1` moves every cell up a row, `from_next(mask)` one column left, and
`from_previous(mask)` one column right. Examples write a column in binary, with its bottom last.

Each color has a *code* from 1 to 15, and an empty cell has code 0. A position is four masks, the
bit planes of those codes. A `Shape` names the vector type and says how many planes are stored: with
fewer than 8 colors the fourth is a constant zero, which the compiler drops.

Two neighboring tiles of one color are *linked*, and a *group* is all the tiles that links connect.
A move removes a group. Most functions take the links as two masks: `up` has the tiles that are
linked to the tile above, and `right` those linked to the tile on the right.
"""

import functools
from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from tilefall.errors import InputError
from tilefall.native.jit import compiled, inlined
from tilefall.native.memory import VectorShape, aligned
from tilefall.native.simd import (
    Vector,
    average,
    count,
    equal,
    from_next,
    from_previous,
    greater,
    lane,
    lane_numbers,
    load,
    lowest_bit,
    nonzero_lanes,
    splat,
    store,
)

_Y_BITS = 5
MAX_SIDE = 1 << _Y_BITS
MAX_COLORS = 15

Array = NDArray[Any]
Position = tuple[Vector, Vector, Vector, Vector]
Shape = VectorShape  # a tuple of zero vectors, one for each stored plane; only its type matters

unsigned = np.uint64  # for array indices in hot loops: it spares Numba's test for negative ones


class Mechanics(NamedTuple):
    """The parts of a rule set that decide how tiles move."""

    smallest: int  # the size of the smallest group that may be removed
    closes: bool  # whether empty columns close to the left


# Positions in memory


@functools.cache
def shape_for(width: int, height: int, colors: int) -> Shape:
    """The narrowest shape that holds such a board."""
    if max(width, height) > MAX_SIDE or colors > MAX_COLORS:
        raise InputError(
            f"the SameGame solver takes boards up to {MAX_SIDE}x{MAX_SIDE} with {MAX_COLORS} "
            f"colors; this one is {width}x{height} with {colors}"
        )
    zero = np.uint16(0) if height <= 16 else np.uint32(0)
    lanes = next(lanes for lanes in (8, 16, 32) if lanes >= width)
    planes = 3 if colors < 8 else 4
    shape = VectorShape(((zero,) * lanes,) * planes)
    shape.kind = f"{planes} planes of {lanes} x {zero.dtype}"  # a key for its compiled code
    return shape


def new_positions(count: int, shape: Shape) -> Array:
    """An array of empty positions, indexed [position, plane, column]."""
    return aligned((count, len(shape), len(shape[0])), type(shape[0][0]))


def pack(columns: Sequence[Sequence[str]], shape: Shape, colors: Sequence[str]) -> Array:
    """An array of one position, in which `colors[i]` has code i + 1."""
    codes = {color: code for code, color in enumerate(colors, 1)}
    grid = np.zeros((len(shape[0]), MAX_SIDE), np.int64)
    for x, column in enumerate(columns):
        grid[x, : len(column)] = [codes[color] for color in column]
    packed = new_positions(1, shape)
    for plane in range(len(shape)):
        packed[0, plane] = (grid >> plane & 1) @ (1 << np.arange(MAX_SIDE, dtype=np.int64))
    return packed


def unpack(position: Array) -> Array:
    """The color code of each cell of one position, indexed [x, y]."""
    bits = position[:, :, None].astype(np.int64) >> np.arange(MAX_SIDE) & 1
    return np.tensordot(1 << np.arange(len(position)), bits, 1)


@inlined
def load_position(positions: Array, index: int, shape: Shape) -> Position:
    like = shape[0]
    first = index * len(shape)
    fourth = load(positions, first + 3, like) if len(shape) == 4 else splat(like, 0)
    return (
        load(positions, first, like),
        load(positions, first + 1, like),
        load(positions, first + 2, like),
        fourth,
    )


@inlined
def store_position(positions: Array, index: int, shape: Shape, p: Position) -> None:
    first = index * len(shape)
    store(positions, first, p[0])
    store(positions, first + 1, p[1])
    store(positions, first + 2, p[2])
    if len(shape) == 4:
        store(positions, first + 3, p[3])


# Cells and masks


@inlined
def pack_cell(x: int, y: int) -> int:
    """A cell as one number. The searches name a move by a packed cell of its group."""
    return x << _Y_BITS | y


@inlined
def unpack_cell(cell: int) -> tuple[int, int]:
    return cell >> _Y_BITS, cell & (MAX_SIDE - 1)


@inlined
def cell_mask(like: Vector, cell: int) -> Vector:
    """The mask of one packed cell, in a vector of the same type as `like`."""
    x, y = unpack_cell(cell)
    return equal(lane_numbers(like), splat(like, x)) & (1 << y)


@inlined
def first_cell(mask: Vector) -> int:
    """The leftmost, then lowest, cell of a mask that is not empty, packed."""
    x = lowest_bit(nonzero_lanes(mask))
    return pack_cell(x, lowest_bit(lane(mask, x)))


@inlined
def occupied(p: Position) -> Vector:
    return p[0] | p[1] | p[2] | p[3]


@inlined
def of_color(p: Position, code: int) -> Vector:
    """The tiles with a color code, which must not be 0."""
    # `bit - 1` is all ones where the code's bit is 0, so those planes are inverted.
    return (
        (p[0] ^ ((code & 1) - 1))
        & (p[1] ^ ((code >> 1 & 1) - 1))
        & (p[2] ^ ((code >> 2 & 1) - 1))
        & (p[3] ^ ((code >> 3 & 1) - 1))
    )


@inlined
def count_colors(p: Position, counts: Array) -> None:
    """Set counts[code] to the number of tiles of each color. counts[0] is left alone."""
    for code in range(1, len(counts)):
        counts[code] = count(of_color(p, code))


@inlined
def code_of(p: Position, group: Vector) -> int:
    """The color code of a group."""
    return (
        (nonzero_lanes(p[0] & group) != 0)
        + (nonzero_lanes(p[1] & group) != 0) * 2
        + (nonzero_lanes(p[2] & group) != 0) * 4
        + (nonzero_lanes(p[3] & group) != 0) * 8
    )


@inlined
def shifted_left(p: Position) -> Position:
    """The position moved one column to the left, so that each cell holds its right neighbor."""
    return from_next(p[0]), from_next(p[1]), from_next(p[2]), from_next(p[3])


@inlined
def blend(mask: Vector, p: Position, q: Position) -> Position:
    """`p` in the cells of `mask`, and `q` in the others."""
    return (
        p[0] & mask | q[0] & ~mask,
        p[1] & mask | q[1] & ~mask,
        p[2] & mask | q[2] & ~mask,
        p[3] & mask | q[3] & ~mask,
    )


# Finding groups


@inlined
def same_color(p: Position, q: Position, dy: int) -> Vector:
    """The tiles of `p` for which the cell `dy` rows higher in `q` has the same color."""
    differ = (p[0] ^ q[0] >> dy) | (p[1] ^ q[1] >> dy) | (p[2] ^ q[2] >> dy) | (p[3] ^ q[3] >> dy)
    return occupied(p) & ~differ


@inlined
def links(p: Position) -> tuple[Vector, Vector]:
    """The masks `up` and `right`."""
    return same_color(p, p, 1), same_color(p, shifted_left(p), 0)


@inlined
def _grow(group: Vector, up: Vector, right: Vector) -> Vector:
    """`group` after one step sideways along the links, and then one step up and down."""
    group |= from_previous(group & right) | (from_next(group) & right)
    return group | (group & up) << 1 | (group >> 1 & up)


@inlined
def flood_fill(seed: Vector, up: Vector, right: Vector) -> Vector:
    """The whole groups of the tiles in `seed`."""
    # Most groups are whole after two steps. A test costs more than a step, so it comes after two.
    group = _grow(_grow(seed, up, right), up, right)
    while True:
        grown = _grow(group, up, right)
        if not nonzero_lanes(grown ^ group):
            return group
        group = _grow(grown, up, right)


@inlined
def move_seeds(p: Position, up: Vector, right: Vector, mechanics: Mechanics) -> Vector:
    """Seeds for flood fills: some tiles of every group that may be removed, and of no other.

    If the mask is empty, the game is over.
    """
    if mechanics.smallest <= 2:
        return up | right if mechanics.smallest == 2 else occupied(p)
    # A group of three or more has a tile with two links.
    down = up << 1
    left = from_previous(right)
    seeds = (up | down) & (left | right) | up & down | left & right
    return seeds if mechanics.smallest == 3 else _large_groups(seeds, up, right, mechanics.smallest)


@compiled
def _large_groups(seeds: Vector, up: Vector, right: Vector, smallest: int) -> Vector:
    """Of the groups of `seeds`, those with at least `smallest` tiles."""
    kept = splat(seeds, 0)
    while nonzero_lanes(seeds):
        group = flood_fill(cell_mask(up, first_cell(seeds)), up, right)
        kept |= group & -np.int64(count(group) >= smallest)
        seeds &= ~group
    return kept


@inlined
def _fill_upward(group: Vector, up: Vector) -> Vector:
    """`group` and all that is linked to it straight above, found by the carry of an addition.

    With up = 0011 and group = 0001, the sum is 0100, and XOR with `up` gives the three tiles 0111.
    """
    return group | (((group & up) + up) ^ up)


@inlined
def list_groups(seeds: Vector, up: Vector, right: Vector, out: Array) -> int:
    """Store in `out` the mask of each group that `move_seeds` gave `seeds` for. Returns how many.

    A flood fill ends in a branch that the CPU often mispredicts. So most groups are found by a
    fixed number of steps, and only the others by flood fill.
    """
    # Step 1. Choose starting tiles: the foot of each vertical stack of one color, unless one of its
    # lowest four tiles is linked to the left. Every group has a start, and most have only one.
    left = from_previous(right)
    joined_left = left | left >> 1 & up  # this tile or the next in its stack is linked to the left
    joined_left |= joined_left >> 2 & up & up >> 1  # or one of the two after those
    # The foot of a group's leftmost stack is a seed, or is linked to one above it or on its right.
    near_seeds = seeds | seeds >> 1 & up | from_next(seeds) & right
    starts = near_seeds & ~(joined_left | up << 1)

    # Step 2. Grow each start up and to the right, over three columns.
    found = 0
    waiting = starts
    unfinished = starts
    while nonzero_lanes(waiting):
        lowest = waiting & ~(waiting - 1)  # one start from each column
        columns = nonzero_lanes(waiting)
        waiting ^= lowest
        while columns:
            start = lowest & equal(lane_numbers(starts), splat(starts, lowest_bit(columns)))
            group = _fill_upward(start, up)
            for _ in range(2):
                group |= from_previous(group & right)
                group = _fill_upward(group | group >> 1 & up, up)
            # The result counts if no link leaves it and it has no other start. If it does not
            # count, the next one overwrites it.
            open_links = (group ^ group >> 1) & up | (group ^ from_next(group)) & right
            is_whole = nonzero_lanes(open_links | ((group & starts) ^ start)) == 0
            store(out, found, group)
            found += is_whole
            unfinished ^= start & -np.int64(is_whole)
            columns &= columns - 1

    # Step 3. Flood fill the remaining groups.
    while nonzero_lanes(unfinished):
        group = flood_fill(cell_mask(up, first_cell(unfinished)), up, right)
        store(out, found, group)
        found += 1
        unfinished &= ~group
    return found


# Making moves


@inlined
def _fill_lowest_holes(p: Position, holes: Vector) -> tuple[Position, Vector]:
    """Let the tiles above each column's lowest hole fall one row. Also returns the other holes.

    Halving a column moves its tiles down a row. The tiles below the hole are added twice, so they
    stay. For 1101 with a hole in bit 1, the average of 1101 and 0001 is 0111.
    """
    below = holes - 1  # the cells below the lowest hole, and the higher holes
    fallen = (
        average(p[0], p[0] & below),
        average(p[1], p[1] & below),
        average(p[2], p[2] & below),
        average(p[3], p[3] & below),
    )
    return fallen, (holes & below) >> 1


@inlined
def _keep_zero_plane(old: Position, p: Position) -> Position:
    """`p`, which a loop made from `old`. This shows the compiler that a zero plane stayed zero."""
    return p[0], p[1], p[2], p[3] if nonzero_lanes(old[3]) else old[3]


@inlined
def remove_and_fall(old: Position, holes: Vector, unroll: int = 2) -> Position:
    """The position after the tiles in `holes` are removed and the others fall.

    A mispredicted branch costs more than a step, so the loop tests only after each `unroll` steps.
    """
    p = old[0] & ~holes, old[1] & ~holes, old[2] & ~holes, old[3] & ~holes
    while True:
        for _ in range(unroll):
            p, holes = _fill_lowest_holes(p, holes)
        if not nonzero_lanes(holes):
            return _keep_zero_plane(old, p)


@inlined
def _close_columns(old: Position, used: int) -> Position:
    """The position without gaps between columns. `used` has a bit for each column with tiles."""
    p = old
    while used & (used + 1):  # an empty column has tiles to its right
        left_of_gap = greater(splat(p[0], lowest_bit(~used)), lane_numbers(p[0]))
        p = blend(left_of_gap, p, shifted_left(p))
        used = used >> 1 | used & ~(used + 1)  # without its lowest 0 bit: 1011 becomes 111
    return _keep_zero_plane(old, p)


@inlined
def remove_and_close(p: Position, removed: Vector, unroll: int = 2) -> Position:
    """The position after any tiles are removed, the others fall, and empty columns close."""
    used = nonzero_lanes(occupied(p) & ~removed)
    return _close_columns(remove_and_fall(p, removed, unroll), used)


@inlined
def make_move(p: Position, group: Vector, mechanics: Mechanics) -> Position:
    """The position after a group is removed."""
    used = nonzero_lanes(occupied(p) & ~group) if mechanics.closes else 0  # 0 shows no gap
    return _close_columns(remove_and_fall(p, group), used)
