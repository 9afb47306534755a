"""The evaluation network's 80 hand-made inputs: counts of tile patterns, in six groups.

Most points come from saving the *first* color, the commonest, for one huge group. So most counts
say how near that color is to being joined, or how hard the *rest* will be to remove. The *second*
color is the next commonest. A few more terms:

lone        a tile that touches none of its color. A lone tile of the rest is a *stray*.
far         a lone tile that would still be lone if it or a tile near it fell one row
cut off     a tile whose color is in neither of the neighboring columns
span        in each column, the cells from a color's lowest tile to its highest
floor       the tiles below the first color's lowest tile in their column

Some counts are taken after a rough look ahead, in which many groups are removed at once:

a   the position without the first color
b   the position after all groups go but those of the first two colors
c   b, after all groups go but those of the first color
d   c, after two more such rounds

The weight files store FEATURE_NAMES, and each expression below is marked with its name. kernel.py
explains the masks, and tests/helpers/plain_features.py computes the same numbers over sets.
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
    popcounts,
    running_max,
    running_sum,
    splat,
    store,
    totals,
)
from tilefall.samegame.kernel import (
    Array,
    Position,
    links,
    occupied,
    of_color,
    remove_and_close,
    same_color,
    shifted_left,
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
FEATURE_NAMES = tuple(
    f"{group}.{name}" for group, names in _GROUPS.items() for name in names.split()
)
FEATURE_COUNT = len(FEATURE_NAMES)

_WHOLE = 181  # shares of a color are out of this, the largest number whose square fits a lane


class _Masks(NamedTuple):
    """A position, and the masks that most features start from."""

    position: Position
    tiles: Vector
    up: Vector  # the tiles linked to the one above
    right: Vector  # the tiles linked to the one on their right
    lone: Vector
    first: Vector  # the tiles of the first color
    second: Vector


@inlined
def compute_features(
    p: Position, tiles: int, counts: Array, first: int, second: int, out: Array
) -> None:
    """Fill `out` with the features of `p`, which has counts[code] tiles of each color.

    `first` and `second` are color codes. Each look ahead must wait for the one before, so they are
    interleaved with other work for the CPU.
    """
    now = _masks(p, first, second)
    cut_off, single, variety = _color_patterns(p, len(counts) - 1)
    ahead = _remove_groups(now, now.first | now.second, 6)
    store(out, 0, popcounts(_leader_features(now, cut_off)))
    b = _masks(ahead, first, second)
    ahead = _remove_groups(b, b.first, 4)
    store(out, 1, popcounts(_rest_features(now, cut_off, single)))
    c = _masks(ahead, first, second)
    ahead = _remove_groups(c, c.first, 4)
    a = _masks(remove_and_close(p, now.first, 6), first, second)
    d = _masks(ahead, first, second)
    d = _masks(_remove_groups(d, d.first, 3), first, second)
    store(out, 2, popcounts(_look_ahead_features(a, b, c, d)))
    store(out, 3, totals(_profile_features(now, b, c, d, counts[first], counts[second], variety)))
    store(out, 4, totals(_column_features(now, d)))
    last = _count_features(tiles, counts, first, second)
    for i in range(len(last)):
        out[FEATURE_COUNT - len(last) + i] = last[i]


@inlined
def _leader_features(now: _Masks, cut_off: Vector) -> tuple[Vector, ...]:
    """How joined the first two colors are. Each feature is the number of cells in a mask."""
    p, tiles, up, right, lone, first, second = now
    span = _span(first)
    removable = tiles & ~first & ~lone
    return (
        first & up,  # up
        first & right,  # right
        first & up & right & right >> 1,  # squares: of 2x2 tiles
        first & lone,  # lone
        first & lone & ~_linked_after_fall(p, 1),  # far
        first & cut_off,  # cut_off
        first & 0b11,  # low: in the bottom two rows
        first & up & up >> 1,  # towers: three in a stack
        span,  # span
        span & lone & ~first,  # span_strays
        # stackable: only removable tiles lie between it and the next of its color below. The carry
        # of the addition runs up through them.
        ((first << 1 & ~first) + removable) & first,
        second & up,  # second_up
        second & right,  # second_right
        second & lone,  # second_lone
        _span(second) & ~second & lone,  # second_span_lone
        tiles & ~_beside(tiles),  # peaks: of any color, with no tile on either side
    )


@inlined
def _rest_features(now: _Masks, cut_off: Vector, single: Vector) -> tuple[Vector, ...]:
    """How hard the rest will be to remove. Each feature is the number of cells in a mask."""
    p, tiles, up, right, lone, first, _ = now
    rest = tiles & ~first
    used = _whole_columns(tiles)
    stray = rest & lone
    edges = used & ~(from_previous(used) & from_next(used))  # the outer columns
    far = stray & ~_linked_after_fall(p, 1)
    return (
        rest & up,  # up
        rest & right,  # right
        rest & up & right & right >> 1,  # squares
        far,  # far
        far & ~_linked_after_fall(p, 2),  # farther
        rest & cut_off & single,  # stranded: no other of its color within one column
        rest & edges,  # edge
        rest & ~_whole_columns(first),  # apart: in a column without the first color
        stray,  # strays
        stray & single,  # single
        stray & 1,  # bottom
        stray & 0b111,  # low
        stray & edges,  # edge_strays
        stray & edges & 1,  # corner
        stray & (first - 1),  # floor
        stray & (rest & ~lone) << 1,  # perched: on a removable tile, so it is likely to fall
    )


@inlined
def _look_ahead_features(a: _Masks, b: _Masks, c: _Masks, d: _Masks) -> tuple[Vector, ...]:
    """What is lone and what is linked after each look ahead. Each is the cells in a mask."""
    stray = d.lone & ~d.first
    return (
        a.up | a.right,  # a_links
        a.lone,  # a_lone
        a.lone & 1,  # a_bottom
        a.second & ~a.lone,  # a_second
        b.lone & ~(b.first | b.second),  # b_others
        b.lone & b.first,  # b_first
        b.lone & b.second,  # b_second
        b.right & b.second,  # b_second_right
        c.lone & c.first,  # c_first
        c.lone & ~c.first,  # c_others
        d.tiles,  # d_tiles
        stray,  # d_strays
        stray & ~_linked_after_fall(d.position, 1),  # d_far
        stray & (d.first - 1),  # d_floor
        d.lone & d.first,  # d_first
        d.right & d.first,  # d_first_right
    )


@inlined
def _profile_features(
    now: _Masks,
    b: _Masks,
    c: _Masks,
    d: _Masks,
    first_count: int,
    second_count: int,
    variety: Vector,
) -> tuple[Vector, ...]:
    """Where the first color is cut in two, and how uneven the board is.

    Each feature is the sum of a number for each column. The shifts keep them in a like range.
    """
    _, tiles, _, right, lone, first, second = now
    span = _span(first)
    held = _whole_columns(first)
    stray = lone & ~first
    share = _running_share(first, first_count)
    height = lane_counts(tiles)
    seconds = lane_counts(second)
    # An obstacle matters most where half of the first color lies on each side of it.
    centrality = splat(share, _WHOLE) - maximum(share, splat(share, _WHOLE) - share)
    share_b = _running_share(b.first, first_count)
    share_c = _running_share(c.first, first_count)
    share_d = _running_share(d.first, first_count)
    share_second = _running_share(second, second_count)
    spans_meet = span & from_next(span | span << 1 | span >> 1)
    zero = splat(share, 0)
    return (
        *_pieces(share, first & right, share, held & from_next(held)),  # pieces, column_pieces
        *_pieces(share, spans_meet, share_b, b.first & b.right),  # span_pieces, b_pieces
        *_pieces(share_c, c.first & c.right, share_d, d.first & d.right),  # c_pieces, d_pieces
        _pieces(share_second, second & right, zero, zero)[0],  # second_pieces
        (centrality & ~_whole_columns(first & right)) >> 3,  # cuts
        centrality * lane_counts(stray & ~held) >> 4,  # apart_strays
        centrality * lane_counts(stray & span) >> 5,  # span_strays
        centrality * _steps(lane_counts((first - 1) & tiles & ~first)) >> 6,  # floor_steps
        seconds * from_next(seconds) >> 2,  # second_pairs
        height * height >> 3,  # mass
        _steps(height),  # steps
        _whole_columns(tiles) & greater(splat(height, 3), height) & 2,  # short: 1 or 2 tiles
        variety,  # variety
    )


@inlined
def _column_features(now: _Masks, d: _Masks) -> tuple[Vector, ...]:
    """Twice the number of columns of each kind, and eight zeros to fill a vector."""
    _, tiles, _, right, _, first, second = now
    span = _span(first)
    held = _whole_columns(first)
    zero = splat(first, 0)
    bridged = held & from_next(held)
    kinds = (
        _whole_columns(tiles) & 2,  # used
        held & 2,  # held: it has the first color
        bridged & 2,  # bridged: so does the next column
        bridged & ~_whole_columns(first & right) & 2,  # unlinked: but they have no link
        bridged & ~_whole_columns(span & from_next(span)) & 2,  # unspanned: spans share no row
        _whole_columns(d.first & d.right) & 2,  # d_linked
        _whole_columns(second) & 2,  # second
        _whole_columns(second & right) & 2,  # second_linked
    )
    return (*kinds, zero, zero, zero, zero, zero, zero, zero, zero)


@inlined
def _count_features(tiles: int, counts: Array, first: int, second: int) -> tuple[int, ...]:
    """What follows from the number of tiles of each color."""
    histogram = 0  # byte n counts the colors with n tiles, and byte 4 those with more
    for code in range(1, len(counts)):
        histogram += 1 << 8 * min(int64(counts[code]), 4)
    singles = histogram >> 8 & 0xFF
    pairs = histogram >> 16 & 0xFF
    triples = histogram >> 24 & 0xFF
    colors = singles + pairs + triples + (histogram >> 32)
    return (
        tiles,  # tiles
        int(8 * math.sqrt(tiles)),  # root
        int64(counts[first]),  # first
        int64(counts[second]),  # second
        8 * min(singles, 1),  # any_single
        4 * pairs,  # pairs
        4 * triples,  # triples
        4 * colors,  # colors
    )


@inlined
def _masks(p: Position, first: int, second: int) -> _Masks:
    up, right = links(p)
    lone = occupied(p) & ~(up | up << 1 | right | from_previous(right))
    return _Masks(p, occupied(p), up, right, lone, of_color(p, first), of_color(p, second))


@inlined
def _remove_groups(masks: _Masks, kept: Vector, unroll: int) -> Position:
    """The position after all groups go at once, but for the tiles in `kept`."""
    return remove_and_close(masks.position, masks.tiles & ~(masks.lone | kept), unroll)


@inlined
def _whole_columns(mask: Vector) -> Vector:
    """Every cell of the columns in which `mask` has a tile. As a number, such a lane is -1."""
    return ~equal(mask, splat(mask, 0))


@inlined
def _beside(mask: Vector) -> Vector:
    return from_next(mask) | from_previous(mask)


@inlined
def _span(mask: Vector) -> Vector:
    up_to_highest = mask | mask >> 1
    up_to_highest |= up_to_highest >> 2
    up_to_highest |= up_to_highest >> 4
    up_to_highest |= up_to_highest >> 8
    up_to_highest |= up_to_highest >> 8 >> 8  # one shift by 16 is undefined in a 16-bit lane
    from_lowest = mask | ~(mask - 1)
    return up_to_highest & from_lowest


@inlined
def _steps(amounts: Vector) -> Vector:
    """How much `amounts` differs from each column to the next."""
    return maximum(amounts - from_next(amounts), from_next(amounts) - amounts)


@inlined
def _linked_after_fall(p: Position, dy: int) -> Vector:
    """The tiles that would touch another of their color if one of the two fell `dy` rows."""
    neighbors = shifted_left(p)
    rising = same_color(p, neighbors, dy)  # the right one of the two is higher
    falling = same_color(neighbors, p, dy)  # the left one is higher
    stacked = same_color(p, p, dy + 1)  # both are in one column
    sideways = rising | falling << dy | from_previous(falling | rising << dy)
    return sideways | stacked | stacked << (dy + 1)


@inlined
def _running_share(mask: Vector, tiles: int) -> Vector:
    """The share of the `tiles` of `mask` that lie in each column or to its left."""
    return running_sum(lane_counts(mask)) * (_WHOLE * 256 // max(tiles, 1)) >> 8


@inlined
def _pieces(share: Vector, bridges: Vector, share2: Vector, bridges2: Vector) -> tuple[Vector, ...]:
    """Cut a color after each column that has no cell in `bridges`, and square each piece's share.

    Points grow with the square of a group's size, so the sum says what the cuts cost: a color in
    two halves gets half as much as a whole one. `share` is the color's `_running_share`. A share
    fits in a byte, so a second such question is answered in the upper byte of each lane.
    """
    both = share | share2 << 8
    cuts = ~_whole_columns(bridges) & 0xFF | ~_whole_columns(bridges2) & 0xFF00
    sizes = (both - from_previous(running_max(both & cuts))) & cuts  # less the last cut's share
    size = sizes & 0xFF
    size2 = sizes >> 8
    return size * size >> 9, size2 * size2 >> 9


@inlined
def _color_patterns(p: Position, colors: int) -> tuple[Vector, Vector, Vector]:
    """The cut-off tiles, the only tiles of their color in a column, and each column's colors."""
    patterns = splat(p[0], 0), splat(p[0], 0), splat(p[0], 0)
    for code in range(1, 6):  # a code that the compiler knows takes a third of the time
        patterns = _add_color(patterns, of_color(p, code))
    for code in range(6, colors + 1):
        patterns = _add_color(patterns, of_color(p, code))
    return patterns


@inlined
def _add_color(patterns: tuple[Vector, ...], color: Vector) -> tuple[Vector, Vector, Vector]:
    cut_off, single, variety = patterns
    cut_off |= color & ~_beside(_whole_columns(color))
    single |= color & ~_whole_columns(color & (color - 1))
    return cut_off, single, variety - _whole_columns(color)  # subtracting -1 adds one
