"""What the evaluation sees of a position: counts of tile patterns, in six groups.

Most points come from saving the *first* color, the commonest, for one huge group, so most counts
say how near it is to being joined, or how hard the *rest* will be to remove. Some are taken after
a rough look ahead, in which all groups of the rest go at once, several times over.

A tile is *lone* if it touches none of its color, and a lone tile of the rest is a *stray*. A
color's *span* in a column is the cells from its lowest tile there to its highest. What each name in
NAMES means is said in plain Python by tests/helpers/plain_features.py.
"""

import math
from typing import NamedTuple

from tilefall.native.jit import inlined
from tilefall.native.simd import (
    Vector,
    equal,
    from_next,
    from_previous,
    greater,
    int64,
    lane_counts,
    maximum,
    running_max,
    running_sum,
    splat,
    store,
    tallies,
    totals,
)
from tilefall.samegame.kernel import (
    Array,
    Position,
    alike,
    links,
    next_column,
    occupied,
    of_color,
    without,
)

_GROUPS = {
    "leaders": "up right squares lone far cut_off low towers span span_strays stackable "
    "second_up second_right second_lone second_span_lone peaks",
    "rest": "up right squares far farther stranded edge apart strays single bottom low "
    "edge_strays corner floor perched",
    "ahead": "a_links a_lone a_bottom a_second b_others b_first b_second b_second_right "
    "c_first c_others d_tiles d_strays d_far d_floor d_first d_first_right",
    "profile": "pieces column_pieces span_pieces b_pieces c_pieces d_pieces second_pieces "
    "cuts apart_strays span_strays floor_steps second_pairs mass steps short variety",
    "columns": "used held bridged unlinked unspanned d_linked second second_linked",
    "counts": "tiles root first second any_single pairs triples colors",
}
NAMES = tuple(f"{group}.{name}" for group, names in _GROUPS.items() for name in names.split())
FEATURES = len(NAMES)

_WHOLE = 181  # shares of a color are out of this, the largest number whose square fits a lane


class _View(NamedTuple):
    """A position, and the masks that most features start from."""

    p: Position
    tiles: Vector
    up: Vector  # the tiles linked to the one above
    right: Vector
    lone: Vector
    first: Vector
    second: Vector


@inlined
def _view(p: Position, code1: int, code2: int) -> _View:
    up, right = links(p)
    lone = occupied(p) & ~(up | up << 1 | right | from_previous(right))
    return _View(p, occupied(p), up, right, lone, of_color(p, code1), of_color(p, code2))


@inlined
def columns(mask: Vector) -> Vector:
    """Every cell of the columns in which `mask` has a tile."""
    return ~equal(mask, splat(mask, 0))


@inlined
def beside(mask: Vector) -> Vector:
    return from_next(mask) | from_previous(mask)


@inlined
def _span(mask: Vector) -> Vector:
    below = mask | mask >> 1
    below |= below >> 2
    below |= below >> 4
    below |= below >> 8
    return (below | below >> 8 >> 8) & (mask | ~(mask - 1))


@inlined
def _change(amount: Vector) -> Vector:
    """How much `amount` differs from each column to the next."""
    return maximum(amount - from_next(amount), from_next(amount) - amount)


@inlined
def _nearby(p: Position, dy: int) -> Vector:
    """The tiles that would touch their own color after one of the two fell `dy` rows."""
    q = next_column(p)
    rise, drop, skip = alike(p, q, dy), alike(q, p, dy), alike(p, p, dy + 1)
    return rise | drop << dy | from_previous(drop | rise << dy) | skip | skip << (dy + 1)


@inlined
def _share(mask: Vector, tiles: int) -> Vector:
    """The share of the `tiles` of `mask` that lie in each column or to its left."""
    return running_sum(lane_counts(mask)) * (_WHOLE * 256 // max(tiles, 1)) >> 8


@inlined
def _pieces(share: Vector, bridges: Vector, share2: Vector, bridges2: Vector) -> tuple[Vector, ...]:
    """Cut after each column without `bridges`; these are the squared shares of the pieces.

    A share fits in a byte, so two such questions are answered at once.
    """
    both, cuts = share | share2 << 8, ~columns(bridges) & 0xFF | ~columns(bridges2) & 0xFF00
    sizes = (both - from_previous(running_max(both & cuts))) & cuts
    size, size2 = sizes & 0xFF, sizes >> 8
    return size * size >> 9, size2 * size2 >> 9


@inlined
def _with_color(sums: tuple[Vector, ...], color: Vector) -> tuple[Vector, Vector, Vector]:
    cut_off, single, variety = sums
    cut_off |= color & ~beside(columns(color))
    return cut_off, single | color & ~columns(color & (color - 1)), variety - columns(color)


@inlined
def _by_color(p: Position, colors: int) -> tuple[Vector, Vector, Vector]:
    """Tiles *cut off* from their color in both next columns, *single* ones of their color in a
    column, and the number of colors in each column."""
    sums = splat(p[0], 0), splat(p[0], 0), splat(p[0], 0)
    for code in range(1, 6):  # a code that the compiler knows takes a third of the time
        sums = _with_color(sums, of_color(p, code))
    for code in range(6, colors + 1):
        sums = _with_color(sums, of_color(p, code))
    return sums


@inlined
def _of_leaders(now: _View, cut_off: Vector) -> tuple[Vector, ...]:
    """How joined the first two colors are."""
    p, tiles, up, right, lone, first, second = now
    span, loose = _span(first), tiles & ~first & ~lone
    return (
        first & up,
        first & right,
        first & up & right & right >> 1,
        first & lone,
        first & lone & ~_nearby(p, 1),
        first & cut_off,
        first & 0b11,
        first & up & up >> 1,
        span,
        span & lone & ~first,
        ((first << 1 & ~first) + loose) & first,  # the carry runs up through tiles in groups
        second & up,
        second & right,
        second & lone,
        _span(second) & ~second & lone,
        tiles & ~beside(tiles),
    )


@inlined
def _of_rest(now: _View, cut_off: Vector, single: Vector) -> tuple[Vector, ...]:
    """How hard the other colors will be to remove."""
    p, tiles, up, right, lone, first, _ = now
    rest, used = tiles & ~first, columns(tiles)
    stray, edges = rest & lone, used & ~(from_previous(used) & from_next(used))
    far = stray & ~_nearby(p, 1)
    return (
        rest & up,
        rest & right,
        rest & up & right & right >> 1,
        far,
        far & ~_nearby(p, 2),
        rest & cut_off & single,
        rest & edges,
        rest & ~columns(first),
        stray,
        stray & single,
        stray & 1,
        stray & 0b111,
        stray & edges,
        stray & edges & 1,
        stray & (first - 1),
        stray & (rest & ~lone) << 1,
    )


@inlined
def _thinned(view: _View, kept: Vector, rounds: int) -> Position:
    """The position after all groups go at once, but for the tiles in `kept`."""
    return without(view.p, view.tiles & ~(view.lone | kept), rounds)


@inlined
def _ahead(a: _View, b: _View, c: _View, d: _View) -> tuple[Vector, ...]:
    """What is lone and what is linked after each look ahead."""
    stray = d.lone & ~d.first
    return (
        a.up | a.right,
        a.lone,
        a.lone & 1,
        a.second & ~a.lone,
        b.lone & ~(b.first | b.second),
        b.lone & b.first,
        b.lone & b.second,
        b.right & b.second,
        c.lone & c.first,
        c.lone & ~c.first,
        d.tiles,
        stray,
        stray & ~_nearby(d.p, 1),
        stray & (d.first - 1),
        d.lone & d.first,
        d.right & d.first,
    )


@inlined
def _profile(
    now: _View, b: _View, c: _View, d: _View, count1: int, count2: int, variety: Vector
) -> tuple[Vector, ...]:
    """A number for each column: where the first color is cut, and how uneven the board is."""
    _, tiles, _, right, lone, first, second = now
    span, held, stray = _span(first), columns(first), lone & ~first
    share, height, amount = _share(first, count1), lane_counts(tiles), lane_counts(second)
    inland = splat(share, _WHOLE) - maximum(share, splat(share, _WHOLE) - share)
    share_b, share_c = _share(b.first, count1), _share(c.first, count1)
    share_d, share2 = _share(d.first, count1), _share(second, count2)
    return (
        *_pieces(share, first & right, share, held & from_next(held)),
        *_pieces(share, span & from_next(span | span << 1 | span >> 1), share_b, b.first & b.right),
        *_pieces(share_c, c.first & c.right, share_d, d.first & d.right),
        _pieces(share2, second & right, splat(share, 0), splat(share, 0))[0],
        (inland & ~columns(first & right)) >> 3,
        inland * lane_counts(stray & ~held) >> 4,
        inland * lane_counts(stray & span) >> 5,
        inland * _change(lane_counts((first - 1) & tiles & ~first)) >> 6,
        amount * from_next(amount) >> 2,
        height * height >> 3,
        _change(height),
        columns(tiles) & greater(splat(height, 3), height) & 2,
        variety,
    )


@inlined
def _of_columns(now: _View, d: _View) -> tuple[Vector, ...]:
    """Twice the number of columns of each kind, and eight zeros to fill a vector."""
    _, tiles, _, right, _, first, second = now
    span, held, zero = _span(first), columns(first), splat(first, 0)
    bridged = held & from_next(held)
    kinds = (
        columns(tiles) & 2,
        held & 2,
        bridged & 2,
        bridged & ~columns(first & right) & 2,
        bridged & ~columns(span & from_next(span)) & 2,
        columns(d.first & d.right) & 2,
        columns(second) & 2,
        columns(second & right) & 2,
    )
    return (*kinds, zero, zero, zero, zero, zero, zero, zero, zero)


@inlined
def _of_counts(tiles: int, counts: Array, code1: int, code2: int) -> tuple[int, ...]:
    tally = 0  # byte n counts the colors with n tiles, and byte 4 those with more
    for code in range(1, len(counts)):
        tally += 1 << 8 * min(int64(counts[code]), 4)
    ones, twos, threes = tally >> 8 & 0xFF, tally >> 16 & 0xFF, tally >> 24 & 0xFF
    colors = ones + twos + threes + (tally >> 32)
    root, first, second = int(8 * math.sqrt(tiles)), int64(counts[code1]), int64(counts[code2])
    return tiles, root, first, second, 8 * min(ones, 1), 4 * twos, 4 * threes, 4 * colors


@inlined
def describe(p: Position, tiles: int, counts: Array, code1: int, code2: int, out: Array) -> None:
    """Fill `out` with the features of `p`, which has counts[code] tiles of each color code.

    It looks ahead to four positions. a has lost the first color. b has lost all groups but those of
    the first two colors, c then all but those of the first, and d has lost those twice more. Each
    of these steps must wait for the last, so the CPU is given other work between them.
    """
    now = _view(p, code1, code2)
    cut_off, single, variety = _by_color(p, len(counts) - 1)
    q = _thinned(now, now.first | now.second, 6)
    store(out, 0, tallies(_of_leaders(now, cut_off)))
    b = _view(q, code1, code2)
    q = _thinned(b, b.first, 4)
    store(out, 1, tallies(_of_rest(now, cut_off, single)))
    c = _view(q, code1, code2)
    q = _thinned(c, c.first, 4)
    a = _view(without(p, now.first, 6), code1, code2)
    d = _view(q, code1, code2)
    d = _view(_thinned(d, d.first, 3), code1, code2)
    store(out, 2, tallies(_ahead(a, b, c, d)))
    store(out, 3, totals(_profile(now, b, c, d, counts[code1], counts[code2], variety)))
    store(out, 4, totals(_of_columns(now, d)))
    last = _of_counts(tiles, counts, code1, code2)
    for i in range(len(last)):
        out[FEATURES - len(last) + i] = last[i]
