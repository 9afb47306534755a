"""The networks' weights as they are stored: a byte each, and a scale for each output.

That keeps the site's download small. The rounding is far less than what one step of training moves
a weight by, so training can go on from this file too.
"""

from pathlib import Path

import numpy as np

SHIPPED = Path(__file__).with_name("weights.npz")
_SCALE = ".scale"


def packed(weights: dict[str, np.ndarray]) -> dict[str, np.ndarray]:
    """The arrays to store. Biases and other vectors stay as they are."""
    arrays = {}
    for name, array in weights.items():
        if array.ndim == 1:
            arrays[name] = array
            continue
        inputs = tuple(range(1, array.ndim))
        scale = np.abs(array).max(axis=inputs, keepdims=True) / 127 + 1e-12
        arrays[name] = np.rint(array / scale).astype(np.int8, order="C")
        arrays[name + _SCALE] = scale
    return arrays


def load_weights(path: Path = SHIPPED) -> dict[str, np.ndarray]:
    with np.load(path) as file:
        arrays = dict(file)
    return {
        name: array.astype(np.float32) * arrays.get(name + _SCALE, 1)
        for name, array in arrays.items()
        if name.endswith((".weight", ".bias"))
    }
