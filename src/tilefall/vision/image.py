"""A picture's pixels, and views of them at any scale and tilt. A browser has no Pillow for that."""

import math

import numpy as np

from tilefall.vision.geometry import Matrix, is_level, pitch, project, scaling
from tilefall.vision.values import Box

_SPARE_DETAIL = 1.4  # a warp's source has this many pixels for each of its own, as warping blurs


class Image:
    """RGB `pixels`, by row from the top, that show the `area` of a picture, perhaps shrunk."""

    def __init__(self, pixels: np.ndarray, area: Box) -> None:
        self.pixels = pixels
        self.area = area
        self.height, self.width = pixels.shape[:2]
        self.size = self.width, self.height

    @property
    def to_picture(self) -> Matrix:
        """The map from these pixels to those of the whole picture."""
        left, top, width, height = self.area
        return scaling(width / self.width, height / self.height, left, top)

    def resampled(self, view: Matrix, width: int, height: int) -> np.ndarray:
        """Bytes of red, green, blue and opacity, which are all 0 beyond the picture's edges.

        `view` maps the new pixels to these.
        """
        if is_level(view):
            return self._scaled(view, width, height)
        return self._warped(view, width, height)

    def _scaled(self, view: Matrix, width: int, height: int) -> np.ndarray:
        result = np.zeros((height, width, 4), np.uint8)
        to_view = np.linalg.inv(view)
        left, top = np.rint(project(to_view, 0, 0)).clip(0, (width, height)).astype(int)
        right, bottom = np.rint(project(to_view, *self.size)).clip(0, (width, height)).astype(int)
        if left < right and top < bottom:
            first = project(view, left, top).clip(0, self.size)
            last = project(view, right, bottom).clip(0, self.size)
            rows = _resized(self.pixels, first[1], last[1], bottom - top)
            columns = _resized(rows.swapaxes(0, 1), first[0], last[0], right - left)
            result[top:bottom, left:right, :3] = columns.swapaxes(0, 1)
            result[top:bottom, left:right, 3] = 255
        return result

    def _warped(self, view: Matrix, width: int, height: int) -> np.ndarray:
        # Interpolation reads only four pixels for each that it writes, so shrink the source first.
        step = max(1, min(pitch(view, width / 2, height / 2)) / _SPARE_DETAIL)
        columns = math.ceil(self.width / step)
        rows = math.ceil(self.height / step)
        source = self._scaled(scaling(step, step), columns, rows)
        middles = np.arange(width) + 0.5, np.arange(height)[:, None] + 0.5
        x, y = project(scaling(1 / step, 1 / step) @ view, *middles)
        result = _interpolated(source, x, y)
        result[(x < 0) | (x >= columns) | (y < 0) | (y >= rows)] = 0
        return result


def _resized(pixels: np.ndarray, first: float, last: float, count: int) -> np.ndarray:
    """The rows from `first` to `last` as `count` rows, by a triangle filter."""
    step = (last - first) / count
    radius = max(1, step)
    middles = first + (np.arange(count)[:, None] + 0.5) * step
    sources = np.floor(middles - radius + 0.5).astype(int) + np.arange(math.ceil(2 * radius))
    weights = np.maximum(0, 1 - np.abs(sources + 0.5 - middles) / radius)
    weights[(sources < 0) | (sources >= len(pixels))] = 0
    weights = (weights / weights.sum(axis=1, keepdims=True)).astype(np.float32)

    lines = pixels.reshape(len(pixels), -1)
    sums = np.full((count, lines.shape[1]), 0.5, np.float32)  # the half is for rounding
    for source, weight in zip(sources.T, weights.T, strict=True):
        sums += lines.take(source, axis=0, mode="clip") * weight[:, None]
    return sums.astype(np.uint8).reshape(count, *pixels.shape[1:])


def _interpolated(pixels: np.ndarray, x: np.ndarray, y: np.ndarray) -> np.ndarray:
    """The colors at some points, each from the four pixels around it."""
    height, width = pixels.shape[:2]
    across, left = np.modf((x - 0.5).clip(0, width - 1).astype(np.float32))
    down, top = np.modf((y - 0.5).clip(0, height - 1).astype(np.float32))
    flat = pixels.reshape(height * width, -1)
    top_left = top.astype(int) * width + left.astype(int)
    sums = np.full((*x.shape, flat.shape[1]), 0.5, np.float32)
    for row, row_weight in enumerate((1 - down, down)):
        for column, column_weight in enumerate((1 - across, across)):
            corner = flat.take(top_left + row * width + column, axis=0, mode="clip")
            sums += corner * (row_weight * column_weight)[..., None]
    return sums.astype(np.uint8)
