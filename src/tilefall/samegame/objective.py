"""What a search maximizes, as tables that compiled code can read, and an upper bound on it.

Every goal is put as a score: points for each group removed, plus a value for the end of the game.
To leave few tiles, each leftover costs points. To use few moves, each move costs one.
"""

import functools
from typing import NamedTuple

import numpy as np

from tilefall.core.scoring import PENALTIES, Scoring
from tilefall.native.jit import inlined
from tilefall.samegame.kernel import Array

LEFTOVER_COST = 25  # of a tile when the goal is to clear; this puts values on a score's scale
CLEARING = Scoring(ending=f"-{LEFTOVER_COST}*r")
FEWEST_MOVES = Scoring("-1", "-2000*r")  # one leftover is worse than the longest game


class Objective(NamedTuple):
    """A line's value is the `points` of its groups, plus its ending. A tile count indexes each."""

    points: Array  # for a group of this size
    ending: Array  # for ending with this many tiles
    ending_by_color: Array  # for ending with this many tiles of a color; summed over the colors
    # The other tables follow from those, and serve the upper bound.
    max_points: Array  # that this many tiles of a color can give, however they are grouped
    unremovable: Array  # of this many tiles of a color: all if they are too few for a group, else 0
    best_ending: Array  # for ending with this many tiles or more


@functools.lru_cache(maxsize=64)
def objective_for(scoring: Scoring, penalty: str, smallest: int, tiles: int) -> Objective:
    """The tables for up to so many tiles. They are shared, so they must not be changed."""
    sizes = range(tiles + 1)
    total_penalty, color_penalty = PENALTIES[penalty]
    points = np.array([scoring.points(n) if n >= smallest else 0 for n in sizes], np.int64)
    ending = np.array([scoring.ending(r) - total_penalty(r) for r in sizes], np.int64)
    ending_by_color = np.array([-color_penalty(r) for r in sizes], np.int64)
    return objective_from_tables(points, ending, ending_by_color, smallest)


def objective_from_tables(
    points: Array, ending: Array, ending_by_color: Array, smallest: int
) -> Objective:
    counts = np.arange(len(points), dtype=np.int64)
    # The best split of n tiles is one group of some size, plus the best split of the others. A size
    # that is too small to remove has 0 points, and stands for tiles that stay.
    max_points = points.copy()
    for n in counts[1:]:
        max_points[n] = (points[1 : n + 1] + max_points[:n][::-1]).max()
    unremovable = np.where(counts < smallest, counts, 0)
    best_ending = _suffix_maxima(ending)
    if smallest == 1:  # every game ends with a cleared board
        best_ending[:] = ending[0]
    return Objective(points, ending, ending_by_color, max_points, unremovable, best_ending)


def _suffix_maxima(values: Array) -> Array:
    return np.maximum.accumulate(values[::-1])[::-1].copy()


def fewest_moves_objective(smallest: int, tiles: int) -> Objective:
    """Its upper bound counts one move for each color, since leaving a color costs far more."""
    objective = objective_for(FEWEST_MOVES, "none", smallest, tiles)
    return objective._replace(max_points=objective.points)


class Shaping(NamedTuple):
    """Reward shaping: a change to the value of endings that leave tiles, to steer a search.

    Both numbers are shares of the bonus for clearing. Take a bonus of 1,000 and 4 tiles left. With
    partial_bonus=0.8 that ending gains 700, and with leftover_penalty=0.1 it loses 400.
    """

    partial_bonus: float = 0  # what a near miss keeps, less a fortieth for each tile left
    leftover_penalty: float = 0  # what each tile left costs


NO_SHAPING = Shaping()


def shaped(objective: Objective, shaping: Shaping) -> Objective:
    left = np.arange(len(objective.ending))
    bonus = max(objective.ending[0] - objective.ending[1], 0)
    shares = np.maximum(shaping.partial_bonus - left / 40, 0) - shaping.leftover_penalty * left
    shares[0] = 0  # a cleared board has its bonus already
    ending = objective.ending + (shares * bonus).astype(np.int64)
    return objective._replace(ending=ending, best_ending=_suffix_maxima(ending))


@inlined
def final_value(objective: Objective, counts: Array) -> int:
    """The value of ending with counts[code] tiles of each color. Codes start at 1."""
    tiles = value = 0
    for code in range(1, len(counts)):
        tiles += counts[code]
        value += objective.ending_by_color[counts[code]]
    return value + objective.ending[tiles]


@inlined
def upper_bound_terms(objective: Objective, counts: Array) -> tuple[int, int]:
    """The sums of `max_points` and of `unremovable` over the colors."""
    points = unremovable = 0
    for code in range(1, len(counts)):
        points += objective.max_points[counts[code]]
        unremovable += objective.unremovable[counts[code]]
    return points, unremovable


@inlined
def upper_bound(objective: Objective, counts: Array) -> int:
    """No line gains more from a position with counts[code] tiles of each color.

    Each color gives at most its `max_points`, and the game ends with at least the unremovable
    tiles. `ending_by_color` is never above 0, so it can be left out.
    """
    points, unremovable = upper_bound_terms(objective, counts)
    return points + objective.best_ending[unremovable]
