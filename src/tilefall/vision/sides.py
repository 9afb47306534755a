"""Where the board ends to the left and the right, which the stack may not reach.

Each run of columns that holds the stack is a candidate. Its likelihood is that of its width in
this game, times that of its place: between walls that the reader sees or, if it sees none, in the
middle of the picture.
"""

import math
from collections import defaultdict
from typing import NamedTuple

import numpy as np

from tilefall.vision.signals import Mark
from tilefall.vision.stack import Stack
from tilefall.vision.values import Hints

_WALL_ROWS = 4  # from the floor, over which the odds of a wall are averaged
_UNUSUAL_WIDTH = 0.01  # how likely each other width is, beside a usual one
_UNUSUAL_PUZZLE_WIDTH = 0.0003
_EMPTY_BESIDE_FULL = 0.01  # how likely a full stack is to have empty columns beside it
_OFF_CENTER, _CENTER_SPREAD = 0.02, 0.12  # likelihood of any place, and cells around the middle
_TRIMMED = 0.3  # cells of a board that may be beyond the picture's edge
_OUT_OF_SIGHT = 0.002  # likelihood of a place that reaches further out


class Sides(NamedTuple):
    columns: range  # of the stack's window
    odds: float  # log odds that moves are numbered right, and that a puzzle has the right room


def find_sides(stack: Stack, game: Hints, width: int | None = None) -> Sides:
    """The board's columns. If its `width` is given, only its place is open."""
    used = stack.columns
    if game.closes == "left":  # empty columns at the right change no move
        return Sides(range(used.start, used.start + (width or len(used))), math.inf)
    likelihoods = dict.fromkeys(_candidates(stack, game, width), 0.0)
    lefts, rights = _walls(stack)
    for place in likelihoods:
        likelihoods[place] = _of_width(stack, game, place) * _of_place(stack, place, lefts, rights)

    # Outside a puzzle, candidates with the same first column are the same reading.
    def reading(place: range) -> range | int:
        return place if game.walls else place.start

    by_reading: dict[range | int, float] = defaultdict(float)
    for place, likelihood in likelihoods.items():
        by_reading[reading(place)] += likelihood
    best = max(likelihoods, key=lambda place: (by_reading[reading(place)], likelihoods[place]))
    in_favor = by_reading.pop(reading(best))
    return Sides(best, math.log(in_favor / (sum(by_reading.values()) + 1e-30) + 1e-30))


def _candidates(stack: Stack, game: Hints, width: int | None) -> list[range]:
    used = stack.columns
    widest = max(stack.tiles.shape[1], *(usual for usual, _ in game.sizes))
    widths = [width] if width else range(len(used), widest + 1)
    if game.closes == "right":
        return [range(used.stop - each, used.stop) for each in widths]
    return [
        range(first, first + each)
        for each in widths
        for first in range(min(used.stop - each, used.start), used.start + 1)
    ]


def _walls(stack: Stack) -> tuple[dict[int, float], dict[int, float]]:
    """For each column, the probability that a wall shows at its left, and at its right."""
    floor = stack.rows.stop
    odds = stack.marks[max(0, floor - _WALL_ROWS) : floor].mean(axis=0)
    shares = 1 / (1 + np.exp(-odds.astype(float)))
    lefts = shares[: stack.columns.start + 1, Mark.LEFT_WALL]
    rights = shares[stack.columns[-1] :, Mark.RIGHT_WALL]
    return dict(enumerate(lefts)), dict(enumerate(rights, stack.columns[-1]))


def _of_width(stack: Stack, game: Hints, place: range) -> float:
    likelihood = 1.0
    if all(len(place) != usual for usual, _ in game.sizes):
        likelihood = _UNUSUAL_PUZZLE_WIDTH if game.walls else _UNUSUAL_WIDTH
    is_new_game = stack.is_full and len(stack.rows) > 3 and not game.walls
    if is_new_game and place != stack.columns:
        likelihood *= _EMPTY_BESIDE_FULL
    return likelihood


def _of_place(
    stack: Stack, place: range, lefts: dict[int, float], rights: dict[int, float]
) -> float:
    has_walls = min(0.999, (sum(lefts.values()) + sum(rights.values())) / 2)
    between_walls = lefts.get(place[0], 0) * rights.get(place[-1], 0) / has_walls

    left, right = stack.edges[::2]
    off_center = (place.start + place.stop - left - right) / 2
    without_walls = _OFF_CENTER + math.exp(-((off_center / _CENTER_SPREAD) ** 2) / 2)
    if place.start < left - _TRIMMED or place.stop > right + _TRIMMED:
        without_walls = _OUT_OF_SIGHT
    return between_walls + (1 - has_walls) * without_walls
