"""Where cells could lie: their pitch, from edges that repeat, and the place of their borders."""

import math
from typing import NamedTuple

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from PIL import Image

MIN_PITCH = 7  # pixels
MAX_STRETCH = 1.7  # a cell's long side over its short side
OVERHANG = 0.3  # the share of a cell that may lie outside the picture
_FAINT_EDGE, _FULL_EDGE = 6, 60  # steps in level: under the first is noise, over the second no more
_LAGS_A_PIXEL = 8
_PITCH_STEP = 1.002
_SQUARE_GUESSES = 7
_HUM = 100  # energy added to every window, so that a nearly blank one is never clear
_PHASES = 8  # samples across a cell, in finding its borders


class Axis(NamedTuple):
    """Some `cells` of `pitch` pixels each, of which the first begins at `start`."""

    start: float
    pitch: float
    cells: int

    @property
    def end(self) -> float:
        return self.start + self.pitch * self.cells

    def part(self, cells: range) -> "Axis":
        return Axis(self.start + cells.start * self.pitch, self.pitch, len(cells))

    def across(self, length: int) -> "Axis":
        """The same cells, continued both ways through a picture `length` pixels long."""
        first = math.ceil(-self.start / self.pitch - OVERHANG)
        last = math.floor((length - self.start) / self.pitch + OVERHANG)
        return self.part(range(first, max(first + 1, last)))


class Lattice(NamedTuple):
    x: Axis
    y: Axis

    def across(self, image: Image.Image) -> "Lattice":
        return Lattice(self.x.across(image.width), self.y.across(image.height))

    def part(self, columns: range, rows: range) -> "Lattice":
        return Lattice(self.x.part(columns), self.y.part(rows))

    def sample(self, image: Image.Image, side: int) -> np.ndarray:
        """The picture redrawn at `side` pixels a cell. Its rim continues beyond its edges."""
        x, y = self
        over = max(-x.start, -y.start, x.end - image.width, y.end - image.height, 0)
        if pad := math.ceil(over):
            image = _padded(image, pad)
        box = (x.start + pad, y.start + pad, x.end + pad, y.end + pad)
        size = (x.cells * side, y.cells * side)
        return np.asarray(image.resize(size, Image.Resampling.HAMMING, box), np.float32)


def _padded(image: Image.Image, pad: int) -> Image.Image:
    width, height = image.size
    wide = Image.new("RGB", (width + 2 * pad, height + 2 * pad))
    wide.paste(image, (pad, pad))
    for source, target in ((pad, 0), (pad + width - 1, pad + width)):
        line = wide.crop((source, 0, source + 1, wide.height))
        wide.paste(line.resize((pad, wide.height), Image.Resampling.NEAREST), (target, 0))
    for source, target in ((pad, 0), (pad + height - 1, pad + height)):
        line = wide.crop((0, source, wide.width, source + 1))
        wide.paste(line.resize((wide.width, pad), Image.Resampling.NEAREST), (0, target))
    return wide


def strongest(differences: np.ndarray) -> np.ndarray:
    """The largest of each red, green and blue difference."""
    size = np.abs(differences)
    return np.maximum(np.maximum(size[..., 0], size[..., 1]), size[..., 2])


def _echo(image: Image.Image) -> np.ndarray:
    """For each lag, how well the upright edges match themselves that far to the right."""
    lines = image.reduce((1, max(1, image.height // 300)))
    steps = np.diff(np.asarray(lines, np.int16), axis=1)
    edges = np.clip(strongest(steps), _FAINT_EDGE, _FULL_EDGE).astype(np.float32) - _FAINT_EDGE
    # A tile's two sides are a little less than a cell apart. Their signs keep them from matching.
    signed = edges * np.sign(steps[..., 0] + steps[..., 1] + steps[..., 2])
    length = 1 << (2 * image.width).bit_length()
    power = sum(
        weight * (np.abs(np.fft.rfft(part, length)) ** 2).mean(axis=0)
        for part, weight in ((edges, 1), (signed, 0.6))
    )
    power *= np.cos(np.pi * np.fft.rfftfreq(length)) ** 2  # cell borders are rounded to pixels
    return np.fft.irfft(power, length * _LAGS_A_PIXEL)[: length * _LAGS_A_PIXEL // 2] * image.height


def _repeats(image: Image.Image, pitches: np.ndarray, multiples: int) -> np.ndarray:
    """How far the echo stands above its surroundings at the multiples of each pitch."""
    echo = _echo(image)
    lags = np.arange(len(echo)) / _LAGS_A_PIXEL
    area = np.cumsum(echo) / _LAGS_A_PIXEL
    at, reach = np.outer(np.arange(1, multiples + 1), pitches), pitches / 4
    around = (np.interp(at + reach, lags, area) - np.interp(at - reach, lags, area)) / (2 * reach)
    return np.maximum((np.interp(at, lags, echo, right=0) - around).sum(axis=0), 0)


def _both_ways(image: Image.Image) -> tuple[Image.Image, Image.Image]:
    return image, image.transpose(Image.Transpose.TRANSPOSE)


def _peaks(pitches: np.ndarray, scores: np.ndarray, count: int) -> list[float]:
    found, scores = [], scores.copy()
    while len(found) < count and scores.max() > 0:
        found.append(float(pitches[scores.argmax()]))
        scores[np.abs(np.log(pitches / found[-1])) < 0.07] = 0
    return found


def pitches(image: Image.Image) -> list[tuple[float, float]]:
    """The likeliest widths and heights of a cell: some square, and some not."""
    longest = min(min(image.size), max(image.size) / 2.5)
    if longest <= MIN_PITCH:
        return []
    tried = np.exp(np.arange(math.log(MIN_PITCH), math.log(longest), math.log(_PITCH_STEP)))
    across, down = (_repeats(view, tried, 4) for view in _both_ways(image))
    found = [(p, p) for p in _peaks(tried, np.sqrt(across) + np.sqrt(down), _SQUARE_GUESSES)]
    for wide in _peaks(tried, across, 2):
        for tall in _peaks(tried, down, 2):
            if 1.01 < max(wide / tall, tall / wide) < MAX_STRETCH:
                found.append((wide, tall))
    return found


def _waves(pixels: np.ndarray) -> np.ndarray:
    """For each cell, a wave whose angle says where cells have their middles, and its full size.

    Taking from each pixel the one a cell below leaves only what tells tiles apart. That is alike
    on both sides of a cell's middle, and unrelated on the two sides of a border. It holds for any
    drawing of a tile, with or without lines between tiles.
    """
    rows, width = len(pixels) // _PHASES, pixels.shape[1]
    change = pixels - (np.roll(pixels, -_PHASES, axis=0) if rows > 1 else pixels.mean(axis=(0, 1)))
    change /= strongest(change)[..., None] + _FULL_EDGE
    strips = change.reshape(rows, _PHASES, width, 3).swapaxes(1, 2).reshape(rows, width, -1)
    mirrored = np.zeros((rows, width))
    for gap in range(1, _PHASES, 2):
        products = np.einsum("ijk,ijk->ij", strips[:, :-gap], strips[:, gap:])
        mirrored[:, (gap + 1) // 2 :][:, : width - gap] += products
    wave = mirrored.reshape(rows, -1, _PHASES) @ np.exp(2j * np.pi * np.arange(_PHASES) / _PHASES)
    energy = np.einsum("ijk,ijk->ij", strips, strips).reshape(rows, -1, _PHASES).sum(axis=2)
    return np.stack([wave, energy])


def _window_sums(grids: np.ndarray, side: int) -> np.ndarray:
    for axis in (-1, -2):
        grids = sliding_window_view(grids, min(side, grids.shape[axis]), axis).sum(axis=-1)
    return grids


def align(image: Image.Image, rough: Lattice, window: int) -> tuple[Lattice, float]:
    """`rough`, shifted to put its borders between tiles, and how clearly it fits, from 0 to 1.

    The square of `window` cells a side that fits best decides, so that clutter has no say.
    """
    pixels = rough.sample(image, _PHASES)
    both = np.stack([_waves(pixels), _waves(pixels.swapaxes(0, 1)).swapaxes(1, 2)], axis=1)
    waves, energy = _window_sums(both, window).reshape(2, 2, -1)
    clarity = (np.abs(waves) / (energy.real + _HUM)).min(axis=0)
    middles = np.angle(waves[:, clarity.argmax()]) / (2 * np.pi) % 1
    shifted = (
        axis._replace(start=axis.start + (middle - 0.5) * axis.pitch)
        for axis, middle in zip(rough, middles.tolist(), strict=True)
    )
    return Lattice(*shifted), float(clarity.max())


def refine(image: Image.Image, board: Lattice) -> tuple[Lattice, float]:
    """The pitch and the borders measured again, on the board alone."""
    x, y = board
    left, top = max(0, x.start - x.pitch / 4), max(0, y.start - y.pitch / 4)
    right, low = min(image.width, x.end + x.pitch / 4), min(image.height, y.end + y.pitch / 4)
    axes = []
    for axis, view in zip(board, _both_ways(image.crop((left, top, right, low))), strict=True):
        pitch = axis.pitch
        if axis.cells > 2:
            tried = pitch * np.linspace(0.96, 1.04, 321)
            scores = _repeats(view, tried, axis.cells - 1)
            pitch = float(tried[scores.argmax()]) if scores.any() else pitch
        axes.append(Axis((axis.start + axis.end - pitch * axis.cells) / 2, pitch, axis.cells))
    return align(image, Lattice(*axes), max(x.cells, y.cells))
