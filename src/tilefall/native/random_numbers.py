"""Random numbers for compiled code, by the SplitMix64 generator.

A `stream` is the generator's state: an array of one uint64, which each draw advances.
"""

import numpy as np

from tilefall.native.jit import inlined
from tilefall.native.simd import (
    Vector,
    greater,
    lane,
    lane_counts,
    lane_sum,
    lowest_bit,
    nonzero_lanes,
    running_sum,
    splat,
)

GOLDEN = 0x9E3779B97F4A7C15  # what the state grows by: 2**64 divided by the golden ratio


@inlined
def mixed(z: np.uint64) -> np.uint64:
    """SplitMix64's scrambling, without its last shift. It also serves as a hash."""
    z = (z ^ (z >> np.uint64(30))) * np.uint64(0xBF58476D1CE4E5B9)
    return (z ^ (z >> np.uint64(27))) * np.uint64(0x94D049BB133111EB)


@inlined
def draw(stream: np.ndarray, n: int) -> int:
    """A random number from 0 to n - 1."""
    stream[0] += np.uint64(GOLDEN)
    high_bits = np.int64(mixed(stream[0]) >> np.uint64(32))
    return (high_bits * n) >> 32  # type: ignore[return-value]


@inlined
def draw_bit(stream: np.ndarray, flags: Vector) -> tuple[int, int]:
    """Pick evenly among the set bits, of which there must be one. Returns its lane and place."""
    counts = lane_counts(flags)
    chosen = draw(stream, lane_sum(counts))  # counting the set bits from lane 0 on
    sums = running_sum(counts)
    x = lowest_bit(nonzero_lanes(greater(sums, splat(sums, chosen))))
    bits = lane(flags, x)
    for _ in range(chosen - lane(sums - counts, x)):
        bits &= bits - 1  # clears the lowest
    return x, lowest_bit(bits)
