"""Where a picture may have a board: a glance at two scales, and a closer look at each find."""

import math

import numpy as np

from tilefall.vision import fitting
from tilefall.vision.fitting import Fit
from tilefall.vision.geometry import Matrix, pitch, project, scaling
from tilefall.vision.image import Image
from tilefall.vision.networks import Networks
from tilefall.vision.signals import FINDER_MULTIPLE, FINDER_PITCH, STRIDE, Spot

_GLANCES = 170**2, 440**2  # the picture's area at each, in pixels
_LONGEST_GLANCE = 1024
_CLOSER_LOOKS = 3
_MARGIN = 2.5  # cells around a find that the closer look takes in
_LONGEST_SIDE = 100  # cells
_FEWEST_TILES = 2
_WEAK = 0.25  # a find with less than this share of the best one's merit is dropped,
_MINIATURE, _COHERENT = 1.5, 0.75  # unless its cells are this much larger and it fits this well


def find_boards(picture: Image, networks: Networks) -> list[Fit]:
    """Different lattices that may hold a board, the likeliest first."""
    glimpsed = []
    for area in _GLANCES:
        scale = math.sqrt(area / (picture.width * picture.height))
        scale = min(scale, _LONGEST_GLANCE / max(picture.size))
        size = picture.width * scale, picture.height * scale
        glimpsed += _look(picture, networks, scaling(1 / scale, 1 / scale), size, most=2)
    found: list[Fit] = []
    for glimpse in _distinct(glimpsed)[:_CLOSER_LOOKS]:
        if not any(is_same(glimpse, fit) for fit in found):
            found += _closer(picture, networks, glimpse)
    return _distinct(found)


def merit(fit: Fit) -> float:
    return fit.coherence**3 * math.sqrt(min(fit.cells.shape[1], 150))


def centers(fit: Fit) -> np.ndarray:
    """The middles of the tiles, in pixels."""
    return project(fit.lattice, *fit.cells + 0.5)


def is_same(first: Fit, second: Fit) -> bool:
    """Whether the first has the lattice of the second, and lies about where that does."""
    cells = project(np.linalg.inv(second.lattice), *centers(first)) - 0.5
    is_as_fine = np.allclose(_pitch(first), _pitch(second), rtol=0.15)
    is_aligned = np.abs(cells - cells.round()).mean(axis=1).max() < 0.15
    beyond = np.maximum(second.cells.min(axis=1) - cells.T, cells.T - second.cells.max(axis=1))
    return bool(is_aligned and is_as_fine and np.median(beyond.max(axis=1)) < 4)


def _distinct(fits: list[Fit]) -> list[Fit]:
    kept: list[Fit] = []
    for fit in sorted(fits, key=merit, reverse=True):
        if not kept or (_can_rival(fit, kept[0]) and not any(is_same(fit, each) for each in kept)):
            kept.append(fit)
    return kept


def _can_rival(fit: Fit, best: Fit) -> bool:
    """The best may be a miniature, and a few large tiles the real board."""
    is_larger = min(_pitch(fit)) > _MINIATURE * max(_pitch(best)) and fit.coherence > _COHERENT
    return is_larger or merit(fit) > _WEAK * merit(best)


def _pitch(fit: Fit) -> tuple[float, float]:
    return pitch(fit.lattice, *fit.cells.mean(axis=1))


def _closer(picture: Image, networks: Networks, glimpse: Fit) -> list[Fit]:
    """Look again, straightened and at the finder's best scale, until the lattice stays put."""
    for _ in range(2):
        first = glimpse.cells.min(axis=1) - _MARGIN
        size = (glimpse.cells.max(axis=1) + 1 + _MARGIN - first) * FINDER_PITCH
        view = glimpse.lattice @ scaling(1 / FINDER_PITCH, 1 / FINDER_PITCH, *first)
        found = _look(picture, networks, view, size, most=1)
        if not found or is_same(found[0], glimpse):
            break
        glimpse = found[0]
    return found


def _look(
    picture: Image, networks: Networks, view: Matrix, size: tuple[float, float], most: int
) -> list[Fit]:
    width, height = (FINDER_MULTIPLE * math.ceil(side / FINDER_MULTIPLE) for side in size)
    pixels = picture.resampled(view, width, height)
    found = networks.find(pixels)
    found[pixels[STRIDE // 2 :: STRIDE, STRIDE // 2 :: STRIDE, 3] == 0, Spot.TILE] = -1
    return [
        fit._replace(lattice=view @ fit.lattice)
        for fit in fitting.fits(fitting.tile_spots(found), most)
        if fit.cells.shape[1] >= _FEWEST_TILES and np.ptp(fit.cells, axis=1).max() < _LONGEST_SIDE
    ]
