"""`Image.resampled` of the package, with Pillow: several times as fast, but not for a browser."""

import numpy as np
from PIL import Image
from PIL.Image import Resampling, Transform

from tilefall.vision.geometry import Matrix, is_level, pitch, project, scaling


def resample(picture: Image.Image, view: Matrix, width: int, height: int) -> np.ndarray:
    """Bytes of red, green, blue and coverage. `view` maps these pixels to the picture's.

    All four are 0 beyond the picture's edges.
    """
    if is_level(view):
        return _scaled(picture, view, width, height)
    return _warped(picture, view, width, height)


def _scaled(picture: Image.Image, view: Matrix, width: int, height: int) -> np.ndarray:
    pixels = np.zeros((height, width, 4), np.uint8)
    to_view = np.linalg.inv(view)
    left, top = np.rint(project(to_view, 0, 0)).clip(0, (width, height)).astype(int)
    right, bottom = np.rint(project(to_view, *picture.size)).clip(0, (width, height)).astype(int)
    if left < right and top < bottom:
        first = project(view, left, top).clip(0, picture.size)
        last = project(view, right, bottom).clip(0, picture.size)
        part = picture.resize((right - left, bottom - top), Resampling.BILINEAR, (*first, *last))
        pixels[top:bottom, left:right] = np.asarray(part.convert("RGBA"))
    return pixels


def _warped(picture: Image.Image, view: Matrix, width: int, height: int) -> np.ndarray:
    # Pillow's warp reads only four pixels for each that it writes, so a large picture would alias.
    factor = max(1, int(min(pitch(view, width / 2, height / 2)) + 0.3))
    view = scaling(1 / factor, 1 / factor) @ view
    terms = tuple((view / view[2, 2]).flat)[:8]
    reduced = picture.reduce(factor).convert("RGBA")
    reduced = Image.frombuffer("RGBa", reduced.size, reduced.tobytes())  # opaque, so the same
    return np.asarray(
        reduced.transform((width, height), Transform.PERSPECTIVE, terms, Resampling.BILINEAR)
    )
