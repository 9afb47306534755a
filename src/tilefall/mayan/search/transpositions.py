"""The Mayan search's transposition table: the positions that some line has already reached.

An entry holds a whole position, so a hash collision cannot change an answer. It also holds the
*stamp* of the line that reached it, which packs three numbers, the most significant first:

iteration   counts the searches to one depth. It only goes up, even from puzzle to puzzle, so a
            table never needs clearing: a stamp below the puzzle's `first_stamp` marks a free entry.
task        the part of the iteration that the line is in. Threads take the tasks one by one, and
            they are numbered in the order of their lines.
length      the line's number of moves

A bucket has two entries. A new position replaces the one with the longer line, which has less
search below it. So a full table keeps both what was expensive and what is recent.

All threads share the table, and a bucket's first stamp is also its lock. A thread exchanges it for
LOCKED before it reads or writes the rest, so nobody sees half of a position. A thread that finds a
bucket locked does not wait: it goes on as if the position were new.
"""

import ctypes

from tilefall.mayan.kernel import LANES, is_small
from tilefall.native.jit import compiled, inlined
from tilefall.native.memory import Array, block
from tilefall.native.simd import (
    Vector,
    exchange,
    greater,
    int64,
    lane_numbers,
    lane_sum,
    load,
    nonzero_lanes,
    prefetch,
    release,
    splat,
    store,
    uint64,
)

LOCKED = -1
_LENGTH_BITS = 8
_TASK_BITS = 26
_ITERATION_SHIFT = _TASK_BITS + _LENGTH_BITS

# An entry's size in 64-bit words, of which the stamp is the last. A small position has at most five
# columns, so there the stamp takes the place of its last two 32-bit lanes.
_SMALL_ENTRY_WORDS = LANES // 2
_LARGE_ENTRY_WORDS = LANES + 1


@inlined
def pack_stamp(iteration: int, task: int, length: int) -> int:
    return (iteration << _ITERATION_SHIFT) + (task << _LENGTH_BITS) + length


@inlined
def _length_of(stamp: int) -> int:
    return stamp & ((1 << _LENGTH_BITS) - 1)


def new_table(size: int, small: bool) -> Array:
    """An empty table of at most `size` bytes, or of one bucket. It is [bucket, entry, word]."""
    words = _SMALL_ENTRY_WORDS if small else _LARGE_ENTRY_WORDS
    bucket_bytes = 2 * 8 * words
    buckets = min(max(size // bucket_bytes, 1), 1 << 30)
    return block(ctypes.c_int64, buckets, 2, words)


@inlined
def _entry_words(like: Vector) -> int:
    return _SMALL_ENTRY_WORDS if is_small(like) else _LARGE_ENTRY_WORDS


@inlined
def _stamp_lanes(like: Vector) -> Vector:
    """All ones in the lanes that the stamp overlaps. A large position has no such lane."""
    return greater(lane_numbers(like), splat(like, 5 if is_small(like) else LANES))


@inlined
def prefetch_bucket(table: Array, position: Vector, stamp: int, exact: bool) -> int:
    """Return the index of the bucket for `position`, and start loading it into the CPU's cache.

    An `exact` search, for a solution of just so many moves, keeps a position once for each length.
    """
    multipliers = lane_numbers(position) * 0x3C6E_F372 + 0x2545_F491_4F6C_DD1D  # all odd
    mixed = position * multipliers
    key = (lane_sum(mixed ^ (mixed >> 15)) + _length_of(stamp) * exact) * 0x5851_F42D_4C95_7F2D
    index = (((key >> 32) & 0xFFFF_FFFF) * len(table)) >> 32  # scales 32 bits to the table's size
    prefetch(table, index * 2 * _entry_words(position))
    return index


@inlined
def probe_and_store(
    bucket: Array, position: Vector, stamp: int, first_stamp: int, exact: bool
) -> bool:
    """Whether a better line has reached `position`. If not, store it with this line's `stamp`.

    A line is better if it is as long and comes earlier in this iteration or, unless the search is
    `exact`, if it is shorter. Either way it could take over the rest of any solution through here,
    and that solution would come first or be shorter. So it does not matter whether the search below
    the better line is finished.

    The conditions are joined by & and |, since branches here would often be mispredicted.
    """
    # Step 1. Lock the bucket.
    stamp_word = _entry_words(position) - 1
    stamp_lanes = _stamp_lanes(position)
    stamp_0 = exchange(bucket[0], stamp_word, LOCKED)
    if stamp_0 == LOCKED:
        return False
    stamp_1 = bucket[1, stamp_word]

    # Step 2. Look for the position. What an earlier puzzle left is ignored, so that it cannot
    # change the work that this one takes.
    in_0 = nonzero_lanes((load(bucket[0], 0, position) ^ position) & ~stamp_lanes) == 0
    in_1 = nonzero_lanes((load(bucket[1], 0, position) ^ position) & ~stamp_lanes) == 0
    in_0 &= stamp_0 >= first_stamp
    in_1 &= stamp_1 >= first_stamp

    # Step 3. Choose an entry: the position's own, or a free one, or the one with the longer line.
    is_1_longer = _length_of(stamp_1) >= _length_of(stamp_0)
    replace_1 = (stamp_1 < first_stamp) | (is_1_longer & (stamp_0 >= first_stamp))
    chosen = int64(in_1 | ((not in_0) & replace_1))
    old_stamp = _choose(chosen, stamp_0, stamp_1)

    # Step 4. Compare the lines. Within one task, whatever is in the table came earlier.
    length, old_length = _length_of(stamp), _length_of(old_stamp)
    iteration_start = pack_stamp(stamp >> _ITERATION_SHIFT, 0, 0)
    is_earlier = (old_length == length) & (iteration_start <= old_stamp) & (old_stamp <= stamp)
    is_shorter = (old_length < length) & (old_stamp >= first_stamp) & (not exact)
    is_known = (in_0 | in_1) & (is_earlier | is_shorter)

    # Step 5. Store the position with the better stamp, and unlock. Where the position overlaps the
    # lock it is written as all ones, which is LOCKED.
    new_stamp = _choose(int64(is_known), stamp, old_stamp)
    store(bucket[uint64(chosen)], 0, position | stamp_lanes)
    bucket[1, stamp_word] = _choose(chosen, stamp_1, new_stamp)
    release(bucket[0], stamp_word, _choose(chosen, new_stamp, stamp_0))
    return is_known


@inlined
def _choose(which: int, if_0: int, if_1: int) -> int:
    """A choice without a branch."""
    return if_0 ^ ((if_0 ^ if_1) & -which)


@compiled
def copy_entries(old: Array, new: Array, like: Vector, first_stamp: int, exact: bool) -> None:
    """Copy this puzzle's entries from an `old` table, which other threads may still be using."""
    stamp_word = _entry_words(like) - 1
    for index in range(len(old)):
        bucket = old[index]
        stamp_0 = exchange(bucket[0], stamp_word, LOCKED)
        if stamp_0 == LOCKED:
            continue
        for entry in range(2):
            stamp = _choose(entry, stamp_0, bucket[1, stamp_word])
            if stamp >= first_stamp:
                position = load(bucket[entry], 0, like) & ~_stamp_lanes(like)
                new_bucket = new[prefetch_bucket(new, position, stamp, exact)]
                probe_and_store(new_bucket, position, stamp, first_stamp, exact)
        release(bucket[0], stamp_word, stamp_0)
