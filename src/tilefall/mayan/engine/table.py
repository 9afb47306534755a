"""The table of positions that other lines have reached, shared by all threads.

An entry is a whole position, so a hash collision cannot change an answer, and the *stamp* of a line
that reached it: its round, its task and its length. A round is one search to one depth, and tasks
are the parts of a round that threads take, numbered in the order of their lines. Rounds only count
up, so a table never needs clearing.

The stamp is also the entry's lock. A thread swaps it for BUSY before it reads or writes the
position, so nobody sees half of one. A thread that finds it BUSY does without the entry.
"""

import ctypes

from tilefall.mayan.engine.encoding import pack_stamp, unpack_stamp
from tilefall.mayan.engine.kernel import LANES, is_small
from tilefall.native.jit import inlined
from tilefall.native.memory import Array, block
from tilefall.native.simd import (
    Vector,
    exchange,
    greater,
    lane_numbers,
    lane_sum,
    load,
    nonzero_lanes,
    prefetch,
    release,
    splat,
    store,
)

BUSY = -1
# In 64-bit words. The stamp is the last; a small position leaves it two of its lanes.
_SMALL_ENTRY, _LARGE_ENTRY = LANES // 2, LANES + 1


def new_table(size: int, small: bool) -> Array:
    """An empty table of at most `size` bytes, or of one entry."""
    words = _SMALL_ENTRY if small else _LARGE_ENTRY
    entries = min(max(size // (8 * words), 1), 1 << 30)
    return block(ctypes.c_int64, entries, words)


@inlined
def locate(table: Array, position: Vector, salt: int) -> int:
    """The number of the entry for `position`, which starts on its way to the cache.

    An exact search salts with the line's length, since it keeps a position once for each length.
    """
    mixed = position * ((lane_numbers(position) * 0x3C6E_F372) + 0x2545_F491_4F6C_DD1D)
    key = (lane_sum(mixed ^ mixed >> 15) + salt) * 0x5851_F42D_4C95_7F2D
    slot = (key >> 32 & 0xFFFF_FFFF) * len(table) >> 32
    prefetch(table, slot * (_SMALL_ENTRY if is_small(position) else _LARGE_ENTRY))
    return slot


@inlined
def is_repeat(table: Array, slot: int, position: Vector, stamp: int, since: int) -> bool:
    """Whether a better line has reached `position`. If not, record this one.

    A line is better if it is as long and comes earlier in this round, or if it is shorter and
    stamped after `since`. Either way it could take over the rest of a solution through here, and
    that solution would come first or be shorter. It does not matter if its search is finished.
    """
    entry = table[slot]
    last = (_SMALL_ENTRY if is_small(position) else _LARGE_ENTRY) - 1
    if is_small(position):
        position |= greater(lane_numbers(position), splat(position, 5))  # BUSY over the stamp
    old = exchange(entry, last, BUSY)
    if old == BUSY:
        return False
    (round, length), (_, old_length) = unpack_stamp(stamp), unpack_stamp(old)
    earlier = (old_length == length) & (pack_stamp(round, 0, 0) <= old) & (old <= stamp)
    shorter = (old_length < length) & (old >= since)
    repeat = (nonzero_lanes(load(entry, 0, position) ^ position) == 0) & (earlier | shorter)
    store(entry, 0, position)
    release(entry, last, old if repeat else stamp)
    return repeat
