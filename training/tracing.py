"""Which of a beam's nodes lie on a line: those from which the line's other moves can still be made.

Moves in distant columns can swap, so a line goes through far more positions than it has moves. To
follow it in any order, each tile is known by its spot at the start, its *home*. A position is then
a mask for each column, of the homes whose tiles are *left*.
"""

from typing import NamedTuple

import numpy as np

from tilefall.native.jit import entry, inlined
from tilefall.native.simd import bit_count, count, lane, lowest_bit
from tilefall.samegame import kernel
from tilefall.samegame.kernel import MAX_SIDE, Array, Mechanics, Position, Shape
from tilefall.samegame.search.beam import ORIGIN, Workspace
from tilefall.samegame.search.encoding import unpack_origin, unpack_valued
from tilefall.samegame.search.finder import Finder, Line


class Trace(NamedTuple):
    """A line, by the homes of its tiles."""

    move_of: Array  # for each home, or -1 if its tile stays
    groups: Array  # each move's mask
    homes: Array  # one tile of each move
    sizes: Array
    start: Array  # the mask of all tiles


@inlined
def _home(left: Array, spot: int) -> int:
    """Of the tile that is now at `spot`, or -1 if there is none."""
    x, y = kernel.unpack_spot(spot)
    for column, tiles in enumerate(left):
        x -= tiles != 0
        if x < 0:
            for _ in range(y):
                tiles &= tiles - 1
            return kernel.pack_spot(column, lowest_bit(tiles)) if tiles else -1
    return -1


@inlined
def _spot(left: Array, home: int) -> int:
    column, row = kernel.unpack_spot(home)
    x = 0
    for tiles in left[:column]:
        x += tiles != 0
    return kernel.pack_spot(x, bit_count(left[column] & (1 << row) - 1))


@inlined
def _remove(left: Array, group: Array, out: Array) -> None:
    for column in range(len(left)):
        out[column] = left[column] & ~group[column]


@entry
def _trace(
    shape: Shape, mechanics: Mechanics, start: Array, spots: Array, left: Array, out: Trace
) -> None:
    p = kernel.get(start, 0, shape)
    for move, spot in enumerate(spots):
        up, right = kernel.links(p)
        group = kernel.flood(kernel.tile_at(up, spot), up, right)
        p, out.homes[move] = kernel.after(p, group, mechanics), _home(left, spot)
        for x in range(len(left)):
            for y in range(MAX_SIDE):
                if lane(group, x) >> y & 1:
                    home = _home(left, kernel.pack_spot(x, y))
                    column, row = kernel.unpack_spot(home)
                    out.move_of[home] = move
                    out.groups[move, column] |= 1 << row
        _remove(left, out.groups[move], left)


def trace_of(finder: Finder, line: Line) -> Trace:
    start = np.bitwise_or.reduce(finder.start[0]).astype(np.int64)
    groups, homes = np.zeros((len(line.spots), len(start)), np.int64), np.array(line.spots)
    out = Trace(np.full(MAX_SIDE**2, -1), groups, homes, np.array(line.sizes), start)
    _trace(finder.shape, finder.mechanics, finder.start, homes.copy(), start.copy(), out)
    return out


@inlined
def _goes_on(p: Position, mechanics: Mechanics, trace: Trace, left: Array, scratch: Array) -> bool:
    """Whether the moves whose tiles are left, in their order, take groups of the line's sizes."""
    for move, home in enumerate(trace.homes):
        column, row = kernel.unpack_spot(home)
        if left[column] >> row & 1:
            up, right = kernel.links(p)
            seed = kernel.tile_at(up, _spot(left, home)) & kernel.occupied(p)
            group = kernel.flood(seed, up, right)
            if count(group) != trace.sizes[move]:
                return False
            p = kernel.after(p, group, mechanics)
            _remove(left, trace.groups[move], scratch)
            left = scratch
    return True


@entry
def _mark(
    shape: Shape,
    mechanics: Mechanics,
    work: Workspace,
    trace: Trace,
    opening: Array,
    left: Array,
    on: Array,
) -> None:
    breadth = len(work.heaps) // len(work.sizes)
    root, scratch = len(work.heaps) - breadth, left[0]  # the bucket without tiles has no nodes
    _remove(trace.start, scratch, left[root])
    for spot in opening:
        home = _home(left[root], spot)
        if home < 0 or trace.move_of[home] < 0:
            return
        _remove(left[root], trace.groups[trace.move_of[home]], left[root])
    for tiles in range(len(work.sizes) - 1, 0, -1):
        for node in range(tiles * breadth, tiles * breadth + work.sizes[tiles]):
            parent, spot = unpack_origin(unpack_valued(work.facts[node, ORIGIN])[1])
            if node != root:
                home = _home(left[parent], spot) if on[parent] else -1
                move = trace.move_of[home] if home >= 0 else -1
                if move < 0 or trace.sizes[move] != parent // breadth - tiles:
                    continue
                _remove(left[parent], trace.groups[move], left[node])
            p = kernel.get(work.positions, node, shape)
            on[node] = _goes_on(p, mechanics, trace, left[node], scratch)


def on_line(finder: Finder, work: Workspace, opening: tuple[int, ...], trace: Trace) -> Array:
    """Indexed [tiles, place in the bucket], for the beam that began after `opening`."""
    on, left = (
        np.zeros(len(work.heaps), np.uint8),
        np.zeros((len(work.heaps), len(trace.start)), np.int64),
    )
    _mark(finder.shape, finder.mechanics, work, trace, np.array(opening, np.int64), left, on)
    return on.reshape(len(work.sizes), -1) > 0
