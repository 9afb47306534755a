"""Fitting a lattice to the finder's spots.

Each spot gives its place in its cell as two phases, but not which cell that is. A lattice fits
where the phases that it predicts agree with those.
"""

from typing import NamedTuple

import numpy as np

from tilefall.vision.geometry import Matrix, project, scaling, shift
from tilefall.vision.signals import FINDER_PITCH, STRIDE, Spot

_PITCH_STEPS = np.linspace(-0.16, 0.16, 321)  # logarithms of the factors tried on the guessed pitch
_LIKE_SIZE = 0.25  # spots whose cells differ more in their logarithm are of different boards
_TILT_GAIN = 0.04  # the coherence that a tilted lattice must add
_SURELY_LEVEL = 0.95
_GROWTH = 1.4
_FEWEST_SPOTS = 6


class Spots(NamedTuple):
    """Spots that seem to lie in tiles. All but the weights have a row for x and a row for y."""

    places: np.ndarray  # pixels
    phases: np.ndarray  # complex; their length is the finder's confidence
    log_pitches: np.ndarray
    weights: np.ndarray

    def where(self, chosen: np.ndarray) -> "Spots":
        return Spots(*(part[..., chosen] for part in self))


class Fit(NamedTuple):
    lattice: Matrix
    coherence: float  # from 0 to 1: how well the spots agree with it
    cells: np.ndarray  # the columns and the rows of those that are mostly tile


def tile_spots(found: np.ndarray) -> Spots:
    rows, columns = np.nonzero(found[..., Spot.TILE] > 0)
    out = found[rows, columns].T.astype(float)
    phases = out[[Spot.COS_ACROSS, Spot.COS_DOWN]] + 1j * out[[Spot.SIN_ACROSS, Spot.SIN_DOWN]]
    weights = np.abs(phases).clip(0.01, 1).prod(axis=0) / (1 + np.exp(-out[Spot.TILE]))
    places = (np.array([columns, rows]) + 0.5) * STRIDE
    return Spots(places, phases, out[Spot.LOG_WIDTH :] + np.log(FINDER_PITCH), weights)


def fits(spots: Spots, most: int) -> list[Fit]:
    """Lattices for up to `most` boards, the one with the most spots first."""
    found: list[Fit] = []
    while len(found) < most and len(spots.weights) >= _FEWEST_SPOTS:
        seed = _densest(spots)
        is_alike = _size_gap(spots, spots.log_pitches[:, seed]) < _LIKE_SIZE
        fit = _best_fit(spots.where(is_alike), spots.places[:, seed])
        found.append(fit)
        across, down = np.floor(project(np.linalg.inv(fit.lattice), *spots.places))
        is_near = np.abs(across - fit.cells[0, :, None]) + np.abs(down - fit.cells[1, :, None]) <= 2
        is_used = is_near.any(axis=0)
        is_used[seed] = True
        spots = spots.where(~is_used)
    return [fit for fit in found if fit.cells.size]


def _size_gap(spots: Spots, log_pitches: np.ndarray) -> np.ndarray:
    return np.abs(spots.log_pitches - log_pitches[:, None]).max(axis=0)


def _densest(spots: Spots) -> int:
    """The spot with the most weight near it, in cells of about its own size."""
    step = 1 + len(spots.weights) // 200
    some = spots.where(np.arange(0, len(spots.weights), step))
    distances = np.abs(some.places[:, :, None] - some.places[:, None]).max(axis=0)
    gaps = np.abs(some.log_pitches[:, :, None] - some.log_pitches[:, None]).max(axis=0)
    nearness = np.exp(-((distances / (3 * np.exp(some.log_pitches[0]))) ** 2) - (gaps / 0.15) ** 2)
    return step * int((nearness * some.weights).sum(axis=1).argmax())


def _best_fit(spots: Spots, seed: np.ndarray) -> Fit:
    level = _judged(_level_lattice(spots), spots)
    if level.coherence > _SURELY_LEVEL:
        return level
    tilted = _judged(_tilted_lattice(spots, seed), spots)
    # A few tiles fit a lattice with more freedom better by chance.
    needed = _TILT_GAIN * (1 + 10 / (1 + tilted.cells.shape[1]))
    return tilted if tilted.coherence > level.coherence + needed else level


def _misses(to_cells: Matrix, spots: Spots) -> np.ndarray:
    """How far each spot says that it is from where a lattice puts it, from -0.5 to 0.5 cells."""
    predicted = np.exp(2j * np.pi * project(to_cells, *spots.places))
    return np.angle(spots.phases / predicted) / (2 * np.pi)


def _judged(lattice: Matrix, spots: Spots) -> Fit:
    to_cells = np.linalg.inv(lattice)
    agreement = np.cos(2 * np.pi * _misses(to_cells, spots))
    coherence = np.average(agreement, axis=1, weights=spots.weights).clip(0).prod()
    agreeing = spots.where(agreement.min(axis=0) > 0.3)
    homes = np.floor(project(to_cells, *agreeing.places))
    cells, counts = np.unique(homes[0] + 1j * homes[1], return_counts=True)
    per_cell = np.exp(spots.log_pitches.sum(axis=0).mean()) / STRIDE**2
    cells = cells[counts > 0.35 * per_cell]
    return Fit(lattice, float(coherence), np.array([cells.real, cells.imag], int))


def _level_lattice(spots: Spots) -> Matrix:
    """On each axis, the strongest frequency of the phases near the pitch that the spots guess."""
    pitches, starts = [], []
    for places, phases, log_pitches in zip(*spots[:3], strict=True):
        lines, weighted = (places / STRIDE).astype(int), phases * spots.weights
        sums = np.bincount(lines, weighted.real) + 1j * np.bincount(lines, weighted.imag)
        tried = np.exp(np.average(log_pitches, weights=spots.weights) + _PITCH_STEPS)
        waves = np.exp(-2j * np.pi * (np.arange(len(sums)) + 0.5) * STRIDE / tried[:, None])
        strengths = (waves * sums).sum(axis=1) / spots.weights.sum()
        best = (np.abs(strengths) - 0.5 * _PITCH_STEPS**2).argmax()
        pitches.append(tried[best])
        starts.append(-np.angle(strengths[best]) / (2 * np.pi) * tried[best])
    return scaling(*pitches, *starts)


def _tilted_lattice(spots: Spots, seed: np.ndarray) -> Matrix:
    """A homography, fitted to a disk around the seed that grows until it holds all spots.

    In a small disk no phase is off by a whole turn, and each fit predicts a little beyond itself.
    """
    distances = np.hypot(*(spots.places - seed[:, None]))
    pitches = np.exp(spots.log_pitches[:, distances.argmin()])
    to_units = scaling(*1 / pitches) @ shift(*-seed)
    local = spots._replace(places=project(to_units, *spots.places))
    distances, radius = np.hypot(*local.places), 1.2
    near = local.where(distances < radius)
    offsets = np.angle((near.phases / np.exp(2j * np.pi * near.places) * near.weights).sum(axis=1))
    to_cells = shift(*offsets / (2 * np.pi))
    while radius < distances.max() * _GROWTH**2:
        near = local.where(distances < radius)
        to_cells = _improved(_improved(to_cells, near), near)
        radius *= _GROWTH
    return np.linalg.inv(to_cells @ to_units)


def _improved(to_cells: Matrix, spots: Spots) -> Matrix:
    """One Gauss-Newton step, in which spots that miss by much count little."""
    points = np.array([*spots.places, np.ones_like(spots.weights)])
    points /= np.maximum(0.2, (to_cells[2, :, None] * points).sum(axis=0))
    cells, misses = project(to_cells, *spots.places), _misses(to_cells, spots)
    # The prior holds the scale and the roll loosely, and the keystone firmly.
    prior = np.array([1, 1, 0.001, 1, 1, 0.001, 300, 300])
    normal, wanted = np.diag(prior), prior * (np.eye(3) - to_cells).flat[:8]
    for axis in 0, 1:
        slopes = np.zeros((8, points.shape[1]))
        slopes[3 * axis : 3 * axis + 3] = points
        slopes[6:] = -cells[axis] * points[:2]
        weighted = slopes * spots.weights / (1 + (misses[axis] / 0.12) ** 2)
        normal += weighted @ slopes.T
        wanted += weighted @ misses[axis]
    return to_cells + np.append(np.linalg.solve(normal, wanted), 0).reshape(3, 3)
