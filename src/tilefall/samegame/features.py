"""What the evaluation sees of a position: counts of tile patterns.

Colors are ranked by their number of tiles. The first is the one worth saving for a single huge
group, and the second often is too, so the leading colors are described one by one.
"""

import numpy as np

from tilefall.jit import inlined
from tilefall.samegame.kernel import flood, tile_at, first_spot, Array, Position, alike, links, next_column, occupied, of_color
from tilefall.simd.reductions import totals
from tilefall.simd.vector import (
    Vector,
    equal,
    from_next,
    from_previous,
    greater,
    lane_counts,
    lane_numbers,
    maximum,
    running_max,
    running_sum,
    nonzero_lanes,
    count,
    splat,
    store,
)

FEATURES = 144
Ranking = tuple[int, int, int]


@inlined
def _columns(mask: Vector) -> Vector:
    """Every cell of the columns in which `mask` has a tile."""
    return ~equal(mask, splat(mask, 0))


@inlined
def _beside(mask: Vector) -> Vector:
    return from_next(mask) | from_previous(mask)


@inlined
def _up_to_top(mask: Vector) -> Vector:
    """The cells at or below each column's highest tile of `mask`."""
    mask |= mask >> 1
    mask |= mask >> 2
    mask |= mask >> 4
    mask |= mask >> 8
    return mask | mask >> 8 >> 8


@inlined
def _distance(a: Vector, b: Vector) -> Vector:
    return maximum(a - b, b - a)


@inlined
def _squeezed(p: Position, gone: Vector) -> Position:
    """The position after the tiles `gone` vanish and the rest fall. Columns stay open.

    Round k moves the tiles whose fall has bit k set, found as the parity of the holes below.
    """
    keep = ~gone
    a, b, c, d = p[0] & keep, p[1] & keep, p[2] & keep, p[3] & keep
    holes = gone << 1
    for k in range(4):
        odd = holes ^ holes << 1
        odd ^= odd << 2
        odd ^= odd << 4
        odd ^= odd << 8
        odd ^= odd << 8 << 8
        a = a & ~odd | (a & odd) >> (1 << k)
        b = b & ~odd | (b & odd) >> (1 << k)
        c = c & ~odd | (c & odd) >> (1 << k)
        d = d & ~odd | (d & odd) >> (1 << k)
        holes &= ~odd
    return a, b, c, d


@inlined
def _joined(up: Vector, right: Vector) -> Vector:
    return up | up << 1 | right | from_previous(right)


@inlined
def _one_color(
    tiles: Vector, up: Vector, right: Vector, lone: Vector, far: Vector, loose: Vector
) -> Vector:
    """Sixteen counts that tell how near the `tiles` of one color are to being one group."""
    n = lane_counts
    amount, present = n(tiles), _columns(tiles)
    under = (tiles - 1) & ~tiles & present
    span = _up_to_top(tiles) & ~under
    neighbors = present & from_next(present)
    return totals(
        (
            amount,
            n(tiles & up),
            n(tiles & right),
            n(tiles & up & right & right >> 1),
            n(tiles & lone),
            n(tiles & far),
            present & 2,
            neighbors & 4,
            neighbors & ~_columns(tiles & right) & 2,
            neighbors & ~_columns(span & from_next(span)) & 2,
            amount * amount >> 2,
            amount * from_next(amount) >> 2,
            n(under),
            n(span),
            n(span & ~tiles & lone),
            n(((tiles << 1 & ~tiles) + (loose & ~tiles)) & tiles),
        )
    )


@inlined
def _pieces(running: Vector, joined: Vector) -> Vector:
    """Squared tile counts of the stretches of columns that are `joined` to the next."""
    ends = running & ~joined
    size = (running - from_previous(running_max(ends))) & ~joined
    return size * size


@inlined
def _comps(tiles, up, right):
    seeds = tiles & (up | right)
    big = sq = 0
    while nonzero_lanes(seeds):
        g = flood(tile_at(up, first_spot(seeds)), up, right)
        seeds &= ~g
        k = count(g)
        big = max(big, k)
        sq += k * k
    return big, sq


@inlined
def describe(p: Position, counts: Array, ranking: Ranking, out: Array) -> None:
    """Fill `out` with the features of `p`, which has counts[code] tiles of each color code."""
    n = lane_counts
    tiles = occupied(p)
    first, second, third = of_color(p, ranking[0]), of_color(p, ranking[1]), of_color(p, ranking[2])
    first &= tiles
    rest = tiles & ~first

    # Where each tile has its own color nearby.
    up, right = links(p)
    q = next_column(p)
    rise1, rise2, rise3 = alike(p, q, 1), alike(p, q, 2), alike(p, q, 3)
    drop1, drop2, drop3 = alike(q, p, 1), alike(q, p, 2), alike(q, p, 3)
    skip1, skip2 = alike(p, p, 2), alike(p, p, 3)
    higher1, lower1 = rise1 | from_previous(drop1), from_previous(rise1 << 1) | drop1 << 1
    higher2, lower2 = rise2 | from_previous(drop2), from_previous(rise2 << 2) | drop2 << 2
    near1 = higher1 | lower1 | skip1 | skip1 << 2
    near2 = higher2 | lower2 | skip2 | skip2 << 3
    near3 = rise3 | from_previous(drop3 | rise3 << 3) | drop3 << 3
    lone = tiles & ~_joined(up, right)
    far = lone & ~near1
    farther = far & ~near2
    loose = rest & ~lone

    # Tiles whose color is missing from the columns beside them, or from their own too.
    zero = splat(tiles, 0)
    cut_off, single, variety, borders = zero, zero, zero, zero
    ones = twos = threes = colors = 0
    for code in range(1, len(counts)):
        color = of_color(p, code)
        present = _columns(color)
        cut_off |= color & ~_beside(present)
        single |= color & ~_columns(color & (color - 1))
        variety -= present
        borders -= present & ~from_next(present)
        ones += counts[code] == 1
        twos += counts[code] == 2
        threes += counts[code] == 3
        colors += counts[code] > 0
    stranded = cut_off & single

    store(out, 0, _one_color(first, up, right, lone, far, loose))
    store(out, 1, _one_color(second, up, right, lone, far, loose))
    store(out, 2, _one_color(third, up, right, lone, far, loose))

    used = _columns(tiles)
    left_edge, right_edge = used & ~from_previous(used), used & ~from_next(used)
    edges = left_edge | right_edge
    stray = lone & rest
    store(
        out,
        3,
        totals(
            (
                n(rest & up),
                n(rest & right),
                n(rest & up & right & right >> 1),
                n(stray),
                n(rest & far),
                n(rest & farther),
                n(rest & farther & ~near3),
                n(stray & (skip1 | skip1 << 2)),
                n(stray & higher1),
                n(stray & lower1),
                n(stray & (higher1 | higher2)),
                n(rest & (rise1 | drop1 << 1)),
                n(rest & skip1),
                n(stray & single),
                n(rest & stranded) << 1,
                n(rest & cut_off),
            )
        ),
    )

    height = n(tiles)
    bare = used & ~_columns(first)
    floor = (first - 1) & rest
    store(
        out,
        4,
        totals(
            (
                (stray & 1) << 1,
                (rest & farther & 1) << 1,
                n(stray & 7),
                n(rest & far & 7),
                n(stray & edges),
                n(rest & farther & edges) << 1,
                n(stranded & edges) << 2,
                (stray & edges & 1) << 2,
                n(stray & floor),
                n(far & floor),
                n(stranded & floor) << 1,
                n(stray & bare),
                height & bare,
                n(stray & _beside(loose)),
                n(stray & loose << 1),
                n(stray & ~_up_to_top(loose)),
            )
        ),
    )

    store(
        out,
        5,
        totals(
            (
                height,
                used & 2,
                height * height >> 3,
                _distance(height, from_next(height)),
                height & edges,
                n(first & edges),
                n(second & edges),
                used & greater(splat(tiles, 3), height) & 2,
                n(tiles & ~_beside(tiles)),
                variety,
                borders << 1,
                n(first & 3),
                n(second & 3),
                n(((second << 1 & first) + first) & second),
                n(((first << 1 & ~first) + (rest & ~second)) & second),
                n(first) * n(second) >> 2,
            )
        ),
    )

    # Two looks ahead: the board once the first color has gone, and once the other groups have.
    a = _squeezed(p, first)
    a_up, a_right = links(a)
    a_lone = occupied(a) & ~_joined(a_up, a_right)
    a_second = of_color(a, ranking[1])
    b = _squeezed(p, loose & ~second)
    b_up, b_right = links(b)
    b_lone = occupied(b) & ~_joined(b_up, b_right)
    b_first, b_second = of_color(b, ranking[0]), of_color(b, ranking[1])
    b_rest = ~(b_first | b_second)
    store(
        out,
        6,
        totals(
            (
                n(a_up),
                n(a_right),
                n(a_lone),
                (a_lone & 1) << 1,
                n(a_second & a_right),
                n(a_second & a_lone),
                n(a_second & a_up & a_right & a_right >> 1),
                _columns(a_second & a_right) & 2,
                n(b_rest & b_lone),
                n(b_rest & b_lone & 3),
                n(b_first & b_right),
                _columns(b_first & b_right) & 2,
                n(b_first & b_lone),
                n(b_second & b_right),
                n(b_second & b_lone),
                _columns(b_second & b_right) & 2,
            )
        ),
    )

    x = lane_numbers(tiles)
    store(
        out,
        7,
        totals(
            (
                n(first & up & up >> 1),
                n(second & up & up >> 1),
                n(second & (rise1 | drop1 << 1)),
                n(first & (rise1 | drop1 << 1)),
                n(first & cut_off),
                n(second & cut_off),
                n(first & farther),
                n(second & farther),
                greater(n(first), splat(tiles, 1)) & 2,
                greater(n(second), splat(tiles, 1)) & 2,
                greater(n(first), n(rest)) & 2,
                zero & x,
                zero,
                zero,
                zero,
                zero,
            )
        ),
    )
    out[123] = 8 * min(ones, 1)
    out[124] = 4 * twos
    out[125] = 4 * threes
    out[126] = 4 * colors
    out[127] = np.int16(8 * np.sqrt(np.float32(out[80])))
    ra, rb = running_sum(n(first)), running_sum(n(second))
    sa = _up_to_top(first) & ~((first - 1) & ~first)
    sb = _up_to_top(second) & ~((second - 1) & ~second)
    wa = maximum(ra, splat(ra, counts[ranking[0]]) - ra)
    wa = splat(ra, counts[ranking[0]]) - wa
    store(out, 8, totals((
        _pieces(ra, _columns(first & right)),
        _pieces(ra, _columns(first) & from_next(_columns(first))),
        _pieces(ra, _columns(sa & from_next(sa | sa << 1 | sa >> 1))),
        _pieces(ra, _columns(b_first & b_right)),
        _pieces(rb, _columns(second & right)),
        _pieces(rb, _columns(second) & from_next(_columns(second))),
        _pieces(rb, _columns(sb & from_next(sb | sb << 1 | sb >> 1))),
        _pieces(rb, _columns(a_second & a_right)),
        (wa & ~_columns(first & right)) >> 1,
        wa * n(stray & bare) >> 2,
        wa * n(stray & sa) >> 3,
        wa * _distance(n(floor), from_next(n(floor))) >> 4,
        zero, zero, zero, zero)))
    na, nb = counts[ranking[0]], counts[ranking[1]]
    for i in range(4):
        out[128 + i] = 48 * out[128 + i] // (na * na + 1)
        out[132 + i] = 48 * out[132 + i] // (nb * nb + 1)
    big, sq = _comps(first, up, right)
    out[140] = big
    out[141] = 48 * sq // (na * na + 1)
    big, sq = _comps(second, up, right)
    out[142] = big
    out[143] = 48 * sq // (nb * nb + 1)
