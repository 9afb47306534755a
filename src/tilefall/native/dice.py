"""Random numbers for compiled code."""

import numpy as np

from tilefall.native.jit import inlined


@inlined
def draw(stream: np.ndarray, n: int) -> int:
    """A random number below `n`, by SplitMix64, whose state is stream[0]."""
    stream[0] += np.uint64(0x9E3779B97F4A7C15)
    z = stream[0]
    z = (z ^ z >> np.uint64(30)) * np.uint64(0xBF58476D1CE4E5B9)
    z = (z ^ z >> np.uint64(27)) * np.uint64(0x94D049BB133111EB)
    return np.int64(z >> np.uint64(32)) * n >> 32  # type: ignore[return-value]
