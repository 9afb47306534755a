"""What the evaluation sees of a position: counts of tile patterns.

Most points come from saving the *first* color, the commonest, for one huge group, so most counts
say how near it is to being joined, or how hard the *rest* will be to remove. Some are taken after
a rough look ahead, in which all groups of the rest go at once, several times over.
"""

import math

from tilefall.jit import inlined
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
from tilefall.simd.reductions import tallies, totals
from tilefall.simd.vector import (
    Vector,
    equal,
    from_next,
    from_previous,
    greater,
    lane_counts,
    maximum,
    running_max,
    running_sum,
    splat,
    store,
)

FEATURES = 80
_WHOLE = 181  # shares of a color are out of this, the largest number whose square fits a lane


@inlined
def _columns(mask: Vector) -> Vector:
    """Every cell of the columns in which `mask` has a tile."""
    return ~equal(mask, splat(mask, 0))


@inlined
def _beside(mask: Vector) -> Vector:
    return from_next(mask) | from_previous(mask)


@inlined
def _span(mask: Vector) -> Vector:
    """The cells from each column's lowest tile of `mask` to its highest."""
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
def _survey(p: Position) -> tuple[Vector, Vector, Vector]:
    """The links up and right, and the lone tiles."""
    up, right = links(p)
    return up, right, occupied(p) & ~(up | up << 1 | right | from_previous(right))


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
def _pieces(share: Vector, bridges: Vector) -> Vector:
    """Cut after each column without `bridges`; these are the squared shares of the pieces."""
    cuts = ~_columns(bridges)
    size = (share - from_previous(running_max(share & cuts))) & cuts
    return size * size >> 9


@inlined
def describe(p: Position, tiles: int, counts: Array, code1: int, code2: int, out: Array) -> None:
    """Fill `out` with the features of `p`, which has counts[code] tiles of each color code."""
    first, second = of_color(p, code1), of_color(p, code2)
    rest = occupied(p) & ~first
    up, right, lone = _survey(p)
    stray, loose = rest & lone, rest & ~lone
    far = lone & ~_nearby(p, 1)
    farther = far & ~_nearby(p, 2)
    square = up & right & right >> 1
    span, floor = _span(first), (first - 1) & rest
    used, held = _columns(occupied(p)), _columns(first)
    edges = used & ~(from_previous(used) & from_next(used))

    # Tiles whose color is missing from the columns beside them, or from the rest of their own.
    cut_off = single = variety = splat(first, 0)
    ones = twos = threes = colors = 0
    for code in range(1, len(counts)):
        color = of_color(p, code)
        cut_off |= color & ~_beside(_columns(color))
        single |= color & ~_columns(color & (color - 1))
        variety -= _columns(color)
        ones += counts[code] == 1
        twos += counts[code] == 2
        threes += counts[code] == 3
        colors += counts[code] > 0

    of_leaders = (
        first & up,
        first & right,
        first & square,
        first & lone,
        first & far,
        first & cut_off,
        first & 3,
        first & up & up >> 1,
        span,
        span & stray,
        ((first << 1 & ~first) + loose) & first,  # only groups lie between it and one below
        second & up,
        second & right,
        second & lone,
        _span(second) & ~second & lone,
        occupied(p) & ~_beside(occupied(p)),
    )
    of_rest = (
        rest & up,
        rest & right,
        rest & square,
        rest & far,
        rest & farther,
        rest & cut_off & single,
        rest & edges,
        rest & ~held,
        stray,
        stray & single,
        stray & 1,
        stray & 7,
        stray & edges,
        stray & edges & 1,
        stray & floor,
        stray & loose << 1,
    )
    store(out, 0, tallies(of_leaders))
    store(out, 1, tallies(of_rest))

    # The looks ahead: a has lost the first color; b, c and d ever more of the rest.
    a = without(p, first)
    a_up, a_right, a_lone = _survey(a)
    b = without(p, loose & ~second)
    _, b_right, b_lone = _survey(b)
    b_first, b_second = of_color(b, code1), of_color(b, code2)
    c = without(b, occupied(b) & ~b_lone & ~b_first)
    _, c_right, c_lone = _survey(c)
    c_first = of_color(c, code1)
    d = without(c, occupied(c) & ~c_lone & ~c_first)
    d = without(d, occupied(d) & ~_survey(d)[2] & ~of_color(d, code1))
    _, d_right, d_lone = _survey(d)
    d_first = of_color(d, code1)
    d_stray = d_lone & ~d_first
    ahead = (
        a_up | a_right,
        a_lone,
        a_lone & 1,
        of_color(a, code2) & ~a_lone,
        b_lone & ~(b_first | b_second),
        b_lone & b_first,
        b_lone & b_second,
        b_right & b_second,
        c_lone & c_first,
        c_lone & ~c_first,
        occupied(d),
        d_stray,
        d_stray & ~_nearby(d, 1),
        d_stray & (d_first - 1),
        d_lone & d_first,
        d_right & d_first,
    )
    store(out, 2, tallies(ahead))

    share = _share(first, counts[code1])
    inland = splat(share, _WHOLE) - maximum(share, splat(share, _WHOLE) - share)
    height, amount = lane_counts(occupied(p)), lane_counts(second)
    by_column = (
        _pieces(share, first & right),
        _pieces(share, held & from_next(held)),
        _pieces(share, span & from_next(span | span << 1 | span >> 1)),
        _pieces(_share(b_first, counts[code1]), b_first & b_right),
        _pieces(_share(c_first, counts[code1]), c_first & c_right),
        _pieces(_share(d_first, counts[code1]), d_first & d_right),
        _pieces(_share(second, counts[code2]), second & right),
        (inland & ~_columns(first & right)) >> 3,
        inland * lane_counts(stray & ~held) >> 4,
        inland * lane_counts(stray & span) >> 5,
        inland * _change(lane_counts(floor)) >> 6,
        amount * from_next(amount) >> 2,
        height * height >> 3,
        _change(height),
        used & greater(splat(height, 3), height) & 2,
        variety,
    )
    store(out, 3, totals(by_column))

    bridged = held & from_next(held)
    zero = splat(first, 0)
    more = (
        used & 2,
        held & 2,
        bridged & 2,
        bridged & ~_columns(first & right) & 2,
        bridged & ~_columns(span & from_next(span)) & 2,
        _columns(d_first & d_right) & 2,
        _columns(second) & 2,
        _columns(second & right) & 2,
    )
    store(out, 4, totals((*more, zero, zero, zero, zero, zero, zero, zero, zero)))
    of_counts = (
        tiles,
        int(8 * math.sqrt(tiles)),
        counts[code1],
        counts[code2],
        8 * min(ones, 1),
        4 * twos,
        4 * threes,
        4 * colors,
    )
    for i in range(len(of_counts)):
        out[FEATURES - len(of_counts) + i] = of_counts[i]
