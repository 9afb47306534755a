"""What the evaluation sees of where the tiles are.

Each tile looks at some masks of its own column and the next on each side, through a *window* of 9
bits: the 7 rows around its own, and whether the mask has anything above them or below. A layer
weighs those bits. Its sums over a column's tiles pass two more layers and make the column's *view*.
The network gets the sum of all views.

A view depends on three columns only, and a move changes few. So views are kept in a *memory*, and
about one in fifteen has to be worked out.
"""

from typing import NamedTuple

import numpy as np

from tilefall.native.jit import inlined
from tilefall.native.simd import (
    Vector,
    bit_count,
    equal,
    greater,
    lane,
    lane_counts,
    lane_numbers,
    load,
    maximum,
    nonzero_lanes,
    prefetch,
    rectified,
    running_sum,
    signed_shift,
    splat,
    store,
    vector_of,
)
from tilefall.samegame.kernel import (
    MAX_SIDE,
    Array,
    Position,
    alike,
    next_column,
    occupied,
    of_color,
)
from tilefall.samegame.search.guesses import hashed
from tilefall.samegame.search.layer import Layer, fixed, layer_of, likes, weighed

MASKS, WINDOW = 14, 9
WIDTH = 32  # of the layers
VIEW = 28  # numbers, which fill a cache line together with their key
INLAND = 8  # of those count more the more of the first color there is on both sides
VIEW_BITS = 6  # fraction bits
LEAST = -4  # of a number in a view
WORDS = 8  # of memory for one view
LEAST_MEMORY = MAX_SIDE + WORDS  # words; it starts with the keys of one position's views

_TILE_BITS, _HIDDEN_BITS, _WEIGHT_BITS = 7, 10, 12
_ROW, _FEW, _LIKES = (np.int16(0),) * WIDTH, (np.int16(0),) * INLAND, likes(WIDTH)
_LANES = (np.uint32(0),) * 16  # one for each mask
_FAR = 9  # so many masks are also seen beyond the 7 rows
_ODD = tuple(np.random.default_rng(0).integers(1 << 64, size=4, dtype=np.uint64) | np.uint64(1))

Column = tuple[int, int, int, int]  # one lane of a position


class Sight(NamedTuple):
    tables: Array  # for each mask and each content of its window, what a tile's sums gain
    hidden: Layer
    last: Layer


def sight_of(layers: list[Array]) -> Sight:
    """From the floating-point weights and biases of the three layers."""
    weights, biases, hidden, hidden_biases, last, last_biases = layers
    bits = np.arange(1 << WINDOW)[:, None] >> np.arange(WINDOW) & 1
    tables = bits @ fixed(weights, 16, np.int32).reshape(MASKS, WINDOW, WIDTH) / 2**16
    tables[0] += biases
    raised = last_biases - LEAST + 0.5 / 2**VIEW_BITS  # so that a view is rounded to the nearest
    wide = np.pad(last, ((0, 0), (0, WIDTH - VIEW))), np.pad(raised, (0, WIDTH - VIEW))
    return Sight(
        fixed(tables.ravel(), _TILE_BITS),
        layer_of(hidden, hidden_biases, _TILE_BITS, _WEIGHT_BITS),
        layer_of(*wide, _HIDDEN_BITS, _WEIGHT_BITS),
    )


_NO_LAYER = Layer(np.zeros(0, np.int16), np.zeros(0, np.int32))
BLIND = Sight(np.zeros(0, np.int16), _NO_LAYER, _NO_LAYER)


@inlined
def column(p: Position, x: int) -> Column:
    return lane(p[0], x), lane(p[1], x), lane(p[2], x), lane(p[3], x)


@inlined
def following(p: Position, x: int) -> Column:
    """Column x + 1, which may be past the last lane."""
    return column(next_column(p), x)


@inlined
def _width(p: Position) -> int:
    """Up to the last column that has tiles."""
    used = nonzero_lanes(occupied(p))
    for step in 1, 2, 4, 8, 16:
        used |= used >> step
    return bit_count(used)


@inlined
def column_key(c: Column) -> int:
    key = np.uint64(0)  # a signed product must not overflow
    for plane in range(len(c)):
        key += np.uint64(c[plane]) * _ODD[plane]
    return np.int64(key)  # type: ignore[return-value]


@inlined
def view_key(left: int, own: int, right: int, leading: tuple[int, int]) -> int:
    """From the keys of three columns. At 63 bits, no two are ever confused in practice."""
    colors = hashed(~(leading[0] << 4 | leading[1]))
    return (left >> 21 ^ left << 43) ^ (own >> 42 ^ own << 22) ^ right ^ colors | 1


@inlined
def windows(a: Column, b: Column, c: Column, y: int, leading: tuple[int, int]) -> Vector:
    """What the tile in row y of column `b` sees of each mask, between the columns `a` and `c`."""
    code = b[0] >> y & 1 | (b[1] >> y & 1) << 1 | (b[2] >> y & 1) << 2 | (b[3] >> y & 1) << 3
    left, right = alike(a, b, 0), alike(b, c, 0)
    up_a, up_b, up_c = alike(a, a, 1), alike(b, b, 1), alike(c, c, 1)
    seen = (
        of_color(a, code),
        of_color(b, code),
        of_color(c, code),
        of_color(a, leading[0]),
        of_color(b, leading[0]),
        of_color(c, leading[0]),
        of_color(b, leading[1]),
        occupied(b),
        left | right | up_b | up_b << 1,
        left | up_a | up_a << 1,
        right | up_c | up_c << 1,
        occupied(a),
        occupied(c),
        up_b,
    )
    masks, zero = vector_of(_LANES, seen), splat(_LANES, 0)
    above, below = masks >> y, masks << 31 - y << 1
    beyond = ~equal(above >> 4, zero) & 1 << 7 | ~equal(below << 3, zero) & 1 << 8
    return (above & 15) << 3 | below >> 29 | beyond & greater(zero + _FAR, lane_numbers(zero))


@inlined
def inland(p: Position, code: int, tiles: int) -> Vector:
    """From 0 to 16: how near each column is to the middle of so many `tiles` of a color."""
    own = lane_counts(of_color(p, code))
    before = running_sum(own) * 2 - own
    return (splat(own, 2 * tiles) - maximum(before, splat(own, 2 * tiles) - before)) * (
        4096 // max(tiles, 1)
    ) >> 8


@inlined
def _gain(sight: Sight, seen: Vector, mask: int) -> Vector:
    return load(sight.tables, (mask << WINDOW) + lane(seen, mask), _ROW)


@inlined
def _gains(sight: Sight, seen: Vector, first: int) -> Vector:
    """Of seven masks. LLVM would not unroll a loop over them."""
    sums = _gain(sight, seen, first) + _gain(sight, seen, first + 1) + _gain(sight, seen, first + 2)
    sums += _gain(sight, seen, first + 3) + _gain(sight, seen, first + 4)
    return sums + _gain(sight, seen, first + 5) + _gain(sight, seen, first + 6)


@inlined
def _view(
    sight: Sight, a: Column, b: Column, c: Column, leading: tuple[int, int], scratch: Array
) -> Vector:
    total = zero = splat(_ROW, 0)
    for y in range(bit_count(occupied(b))):
        seen = windows(a, b, c, y, leading)
        total += maximum(_gains(sight, seen, 0) + _gains(sight, seen, 7), zero)
    store(scratch, 0, total)
    sums = weighed(sight.hidden, _LIKES, scratch, WIDTH)
    store(scratch, 0, rectified(sums, _TILE_BITS + _WEIGHT_BITS - _HIDDEN_BITS))
    sums = weighed(sight.last, _LIKES, scratch, WIDTH)
    return rectified(sums, _HIDDEN_BITS + _WEIGHT_BITS - VIEW_BITS) + (LEAST << VIEW_BITS)


@inlined
def _slot(memory: Array, key: int) -> int:
    return MAX_SIDE // WORDS + (
        (key >> 32 & 0xFFFF_FFFF) * ((len(memory) - MAX_SIDE) // WORDS) >> 32
    )


@inlined
def glance(p: Position, leading: tuple[int, int], memory: Array) -> None:
    """Note the keys for `look`, and start to fetch their views. Other work can hide that wait."""
    left, own = 0, column_key(column(p, 0))
    for x in range(_width(p)):
        right = column_key(following(p, x))
        memory[np.uint64(x)] = key = view_key(left, own, right, leading)
        prefetch(memory, _slot(memory, key) * WORDS)
        left, own = own, right


@inlined
def look(
    sight: Sight, p: Position, leading: tuple[int, int], tiles: int, memory: Array, out: Array
) -> None:
    """Write the sum of the views to `out`, which has WIDTH numbers. The first color has `tiles`."""
    total, weighted, weights = splat(_ROW, 0), splat(_FEW, 0), inland(p, leading[0], tiles)
    for x in range(_width(p)):
        slot = _slot(memory, memory[np.uint64(x)])
        check = np.uint64((slot + 1) * WORDS - 1)
        if memory[check] != memory[np.uint64(x)]:
            a = column(p, x - 1) if x else (0, 0, 0, 0)
            store(memory, slot, _view(sight, a, column(p, x), following(p, x), leading, out))
            memory[check] = memory[np.uint64(x)]
        total += load(memory, slot, _ROW)
        weighted += signed_shift(load(memory, slot * (WIDTH // INLAND), _FEW) * lane(weights, x), 4)
    store(out, 0, total)
    store(out, 0, weighted)
