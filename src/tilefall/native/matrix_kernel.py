"""A product of float32 matrices for WebAssembly. matrices.py says when it is used."""

import numpy as np

from tilefall.native.jit import entry
from tilefall.native.memory import Array, VectorShape
from tilefall.native.simd import Vector, load, splat, store

_LANES = 8
_FLOATS = VectorShape([np.float32(0)] * _LANES)
_FLOATS.kind = "float32", _LANES


def product(left: np.ndarray, right: np.ndarray) -> np.ndarray:
    depth, columns = right.shape
    padded = np.zeros((depth, -(-columns // _LANES) * _LANES), np.float32)
    padded[:, :columns] = right
    result = np.empty((len(left), padded.shape[1]), np.float32)
    _multiply(np.ascontiguousarray(left, np.float32), padded, result, _FLOATS)
    return result[:, :columns]


@entry
def _multiply(left: Array, right: Array, result: Array, like: Vector) -> None:
    """Work on four rows and one vector of columns at a time, whose sums stay in registers."""
    rows, depth = left.shape
    vectors = right.shape[1] // _LANES
    for row0 in range(0, rows, 4):
        # Past the end, the last row is done again.
        row1 = min(row0 + 1, rows - 1)
        row2 = min(row0 + 2, rows - 1)
        row3 = min(row0 + 3, rows - 1)
        left0, left1, left2, left3 = left[row0], left[row1], left[row2], left[row3]
        for vector in range(vectors):
            sum0 = sum1 = sum2 = sum3 = splat(like, 0)
            for inner in range(depth):
                factors = load(right, inner * vectors + vector, like)
                sum0 += factors * left0[inner]
                sum1 += factors * left1[inner]
                sum2 += factors * left2[inner]
                sum3 += factors * left3[inner]
            store(result, row0 * vectors + vector, sum0)
            store(result, row1 * vectors + vector, sum1)
            store(result, row2 * vectors + vector, sum2)
            store(result, row3 * vectors + vector, sum3)
