"""A cache of how much each move changed the evaluation, so that a beam search can skip most moves.

The positions of one beam are much alike, and a move's effect depends mostly on the columns around
it. So a move's *gain*, the value after it less the value before, predicts its gain in another
position with the same columns. Each gain is cached under two keys:

- the *wide* key hashes the columns that the group lies in, and the next column on each side;
- the *narrow* key hashes only the group's columns, so it hits more often but predicts less well.

Neither key says where the columns are, since they shift when others close.
"""

from tilefall.native.jit import inlined
from tilefall.native.simd import (
    Vector,
    bit_count,
    from_next,
    from_previous,
    lane,
    lowest_bit,
    nonzero_lanes,
    running_sum,
)
from tilefall.samegame.kernel import Array, Position
from tilefall.samegame.search.evaluation import INFINITY
from tilefall.samegame.search.hash_table import probe, record, scramble

UNKNOWN = INFINITY  # the gain of a move that is not cached; being so high, it is never skipped
_NARROW_KEY = (1 << 32) - 1  # the narrow key is the lower half of the wide one


@inlined
def _mix(a: Vector, b: Vector) -> Vector:
    product = a * 0x9E37_79B5
    return (product ^ product >> 7) + b


@inlined
def column_hashes(p: Position) -> tuple[Vector, ...]:
    """Prefix sums of the columns' hashes, so that one subtraction hashes any range of columns.

    The four vectors hold the narrow sums before and through each column, and then the wide ones.
    """
    own = _mix(_mix(_mix(p[3], p[2]), p[1]), p[0])
    narrow = _mix(_mix(own, own), own)
    wide = _mix(_mix(_mix(from_previous(own), from_next(own)), own), own)
    narrow_sums = running_sum(narrow)
    wide_sums = running_sum(wide)
    return narrow_sums - narrow, narrow_sums, wide_sums - wide, wide_sums


@inlined
def move_key(hashes: tuple[Vector, ...], group: Vector, first_color: int) -> int:
    """A move's wide key, given the `column_hashes` of its position.

    The key includes the color that the evaluation wants to save, as gains depend on that.
    """
    narrow_before, narrow_through, wide_before, wide_through = hashes
    leftmost = lowest_bit(nonzero_lanes(group))
    rightmost = leftmost + bit_count(nonzero_lanes(group)) - 1
    narrow = (lane(narrow_through, rightmost) - lane(narrow_before, leftmost)) & 0xFFFF
    wide = (lane(wide_through, rightmost) - lane(wide_before, leftmost)) & 0xFFFF
    return wide << 32 | narrow << 16 | lowest_bit(lane(group, leftmost)) << 4 | first_color


@inlined
def cached_gains(cache: Array, key: int) -> tuple[int, int]:
    """The gains under a move's wide and narrow key. Either may be UNKNOWN."""
    return probe(cache, scramble(key), UNKNOWN), probe(cache, scramble(key & _NARROW_KEY), UNKNOWN)


@inlined
def record_gain(cache: Array, key: int, gain: int) -> None:
    """Under both keys, store the mean of `gain` and what was there."""
    for hashed in scramble(key), scramble(key & _NARROW_KEY):
        record(cache, hashed, (gain + probe(cache, hashed, gain)) >> 1)
