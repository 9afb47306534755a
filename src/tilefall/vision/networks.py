"""The three networks in NumPy. Pixels and features are (row, column, channel)."""

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from tilefall.native.matrices import product
from tilefall.vision.signals import (
    CELL,
    HEADS,
    INPUT_MATRIX,
    INPUT_OFFSET,
    STRIDE,
    Mark,
)


def _relu(x: np.ndarray) -> np.ndarray:
    return np.maximum(x, 0)


def _inputs(pixels: np.ndarray) -> np.ndarray:
    flat = product(pixels.reshape(-1, 4).astype(np.float32), INPUT_MATRIX) + INPUT_OFFSET
    return flat.reshape(pixels.shape)


class Networks:
    def __init__(self, weights: dict[str, np.ndarray]) -> None:
        """`weights` have the names and the shapes that PyTorch gives them."""
        self._weights = {
            name: np.ascontiguousarray(array.transpose(2, 3, 1, 0) if array.ndim == 4 else array.T)
            for name, array in weights.items()
        }

    def find(self, pixels: np.ndarray) -> np.ndarray:
        """The finder's outputs for each spot, in the order of `Spot`."""
        x = _relu(self._convolve("finder.stem", _inputs(pixels), STRIDE))
        x = x + _relu(self._convolve("finder.fine", x))
        skips = []
        for level in range(self._count("finder.down.{}.weight")):
            skips.append(x)
            x = _relu(self._convolve(f"finder.down.{level}", x, 2))
            inner = _relu(self._convolve(f"finder.first.{level}", x))
            x = x + self._convolve(f"finder.second.{level}", inner)
        for level, skip in reversed(list(enumerate(skips))):
            quarters = self._convolve(f"finder.up.{level}", x).reshape(*x.shape[:2], 2, -1)
            x = skip + quarters.swapaxes(1, 2).reshape(skip.shape)
            x = x + self._convolve(f"finder.merge.{level}", _relu(x))
        return self._convolve("finder.out", _relu(x))

    def read(self, pixels: np.ndarray) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        """Each cell's log odds by `Mark`, each cell's vector, and the log odds by `Mishap`."""
        x = _inputs(pixels)
        looks = _relu(self._convolve("reader.stem", x, 4))
        looks = _relu(self._convolve("reader.detail", looks, 2))
        means = x.reshape(len(x) // 4, 4, -1, 4, 4).sum(axis=1).sum(axis=2) / 16
        cells = self._convolve("reader.look", looks, 2)
        cells += self._convolve("reader.color", means, CELL // 4)
        for block in range(self._count("reader.blocks.{}.near.weight")):
            cells = self._block(f"reader.blocks.{block}", cells)
        cells = self._norm("reader.norm", cells)
        signs = _relu(self._linear("reader.signs", cells))
        pooled = np.concatenate([signs.mean(axis=(0, 1)), signs.max(axis=(0, 1))])
        mishaps = self._linear("reader.whole_out", _relu(self._linear("reader.whole", pooled)))
        out = self._linear("reader.out", cells)
        return out[..., : len(Mark)], out[..., len(Mark) :], mishaps

    def orient(self, pixels: np.ndarray) -> np.ndarray:
        """The compass's log weights for 0 to 3 quarter turns counterclockwise."""
        x = _relu(self._convolve("compass.stem", _inputs(pixels), 2))
        for level in range(self._count("compass.down.{}.weight")):
            x = _relu(self._convolve(f"compass.down.{level}", x, 2))
            x = x + _relu(self._convolve(f"compass.same.{level}", x))
        return np.logaddexp.reduce(self._convolve("compass.out", x).reshape(-1, 4))

    def _block(self, name: str, cells: np.ndarray) -> np.ndarray:
        near = self._convolve(f"{name}.near", self._norm(f"{name}.near_norm", cells))
        cells = cells + self._linear(f"{name}.near_out", _relu(near))
        tokens = self._norm(f"{name}.far_norm", cells).reshape(-1, cells.shape[-1])
        queries, keys, values = (
            np.split(self._linear(f"{name}.{part}", tokens), HEADS, axis=1)
            for part in ("query", "key", "value")
        )
        seen = []
        for query, key, value in zip(queries, keys, values, strict=True):
            scores = product((query + key) * key.shape[1] ** -0.5, key.T)
            # The floor keeps denormal numbers, which are slow, out of the product.
            shares = np.exp(np.maximum(scores - scores.max(axis=1, keepdims=True), -30))
            seen.append(product(shares, value) / shares.sum(axis=1, keepdims=True))
        mixed = _relu(self._linear(f"{name}.mix", np.concatenate([tokens, *seen], axis=1)))
        return cells + self._linear(f"{name}.mix_out", mixed).reshape(cells.shape)

    def _count(self, pattern: str) -> int:
        return sum(pattern.format(index) in self._weights for index in range(len(self._weights)))

    def _convolve(self, name: str, x: np.ndarray, stride: int = 1) -> np.ndarray:
        side = len(self._weights[f"{name}.weight"])
        border = (side - stride) // 2
        padded = np.pad(x, ((border, border), (border, border), (0, 0)))
        patches = sliding_window_view(padded, (side, side, x.shape[2]))[::stride, ::stride, 0]
        return self._linear(name, patches.reshape(*patches.shape[:2], -1))

    def _linear(self, name: str, x: np.ndarray) -> np.ndarray:
        matrix = self._weights[f"{name}.weight"].reshape(x.shape[-1], -1)
        out = product(x.reshape(-1, x.shape[-1]), matrix)
        out += self._weights[f"{name}.bias"]
        return out.reshape(*x.shape[:-1], -1)

    def _norm(self, name: str, x: np.ndarray) -> np.ndarray:
        centered = x - x.mean(axis=-1, keepdims=True)
        scale = 1 / np.sqrt(np.square(centered).mean(axis=-1, keepdims=True) + 1e-5)
        return centered * scale * self._weights[f"{name}.weight"] + self._weights[f"{name}.bias"]
