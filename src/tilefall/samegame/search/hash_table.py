"""A lossy hash table from 64-bit hashes to signed 32-bit numbers, for compiled code.

A table is an array of int64 whose length is a power of two. The low bits of a hash choose the slot,
which holds the hash's upper half and the number. A new entry replaces whatever was in its slot, and
two hashes may be confused. So a table may save work, but no proof can rest on it.
"""

import numpy as np

from tilefall.native.jit import inlined
from tilefall.native.simd import select
from tilefall.samegame.kernel import Array, unsigned

_LOWER_HALF = (1 << 32) - 1


@inlined
def scramble(key: int) -> int:
    """A well-mixed 64-bit hash of any number."""
    product = np.uint64(key) * np.uint64(0x2545F491_4F6CDD1D)  # a signed product must not overflow
    return np.int64(product ^ product >> 32)  # type: ignore[return-value]


@inlined
def probe(table: Array, key: int, default: int) -> int:
    """The number recorded for the hash `key`, or else `default`."""
    slot = table[unsigned(key & (len(table) - 1))]
    return select((slot ^ key) >> 32 == 0, slot << 32 >> 32, default)  # the shifts keep the sign


@inlined
def record(table: Array, key: int, number: int) -> None:
    table[unsigned(key & (len(table) - 1))] = key & ~_LOWER_HALF | number & _LOWER_HALF
