"""The player's own tiles, cut from their picture, to draw a solution with."""

import base64
import struct
import zlib

import numpy as np

from tilefall.vision.geometry import scaling
from tilefall.vision.image import Image
from tilefall.vision.values import Reading

_SIDE = 48  # pixels of a cutout
_GLANCE = 8  # pixels of a side, for comparing tiles


def cutouts(image: Image, reading: Reading) -> dict[str, str]:
    """For each color, its most typical tile as the address of a PNG that holds itself."""
    columns, rows = reading.size
    view = reading.lattice @ scaling(1 / _GLANCE, 1 / _GLANCE)
    board = image.resampled(view, columns * _GLANCE, rows * _GLANCE)
    looks = board.reshape(rows, _GLANCE, columns, _GLANCE, 4).swapaxes(1, 2)

    grid = np.array([list(row) for row in reading.rows])
    found = {}
    for color in sorted(set("".join(reading.rows)) - {"."}):
        own = looks[grid == color]
        typical = np.abs(own - np.median(own, axis=0)).sum(axis=(1, 2, 3)).argmin()
        row, column = np.argwhere(grid == color)[typical]
        view = reading.lattice @ scaling(1 / _SIDE, 1 / _SIDE, column, row)
        found[color] = png_address(image.resampled(view, _SIDE, _SIDE))
    return found


def png_address(pixels: np.ndarray) -> str:
    """Written by hand, as Pillow does not run in a browser."""
    height, width = pixels.shape[:2]
    header = struct.pack(">2I5B", width, height, 8, 6, 0, 0, 0)  # 8 bits each of RGBA
    rows = zlib.compress(b"".join(b"\0" + row.tobytes() for row in pixels))
    chunks = (
        struct.pack(">I", len(chunk) - 4) + chunk + struct.pack(">I", zlib.crc32(chunk))
        for chunk in (b"IHDR" + header, b"IDAT" + rows, b"IEND")
    )
    png = b"\x89PNG\r\n\x1a\n" + b"".join(chunks)
    return f"data:image/png;base64,{base64.b64encode(png).decode()}"
