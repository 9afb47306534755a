"""What a search maximizes, as tables that compiled code can read."""

import functools
from typing import NamedTuple

import numpy as np

from tilefall.core.scoring import PENALTIES, Scoring
from tilefall.native.jit import inlined
from tilefall.native.simd import count
from tilefall.samegame.kernel import Array, Position, of_color

LEFTOVER = 25  # what a tile costs when the goal is to clear, which gives both goals a like scale
CLEARING = Scoring(ending=f"-{LEFTOVER}*r")
FEWEST_MOVES = Scoring("-1", "-2000*r")  # one leftover is worse than the longest game


class Objective(NamedTuple):
    """A line's value is the `points` of its groups, plus its ending. All are indexed by a count."""

    points: Array  # for a group of this size
    ending: Array  # for ending with this many tiles
    ending_by_color: Array  # for ending with this many tiles of a color, summed over colors
    # The rest follow from those, and make the ceiling.
    most: Array  # points that this many tiles of a color can give, however they are grouped
    stuck: Array  # how many of this many tiles of a color can never go: all of them, or 0
    best_ending: Array  # for ending with this many tiles or more


@functools.lru_cache(maxsize=64)
def objective_for(scoring: Scoring, penalty: str, smallest: int, tiles: int) -> Objective:
    """The tables for up to so many tiles. They are shared, so they must not be changed."""
    sizes, (of_total, of_color) = range(tiles + 1), PENALTIES[penalty]
    points = np.array([scoring.points(n) if n >= smallest else 0 for n in sizes], np.int64)
    ending = np.array([scoring.ending(r) - of_total(r) for r in sizes], np.int64)
    by_color = np.array([-of_color(r) for r in sizes], np.int64)
    return objective_of(points, ending, by_color, smallest)


def objective_of(points: Array, ending: Array, by_color: Array, smallest: int) -> Objective:
    counts, most = np.arange(len(points), dtype=np.int64), points.copy()
    for n in counts[1:]:  # a size too small to go stands for tiles that stay, at 0 points
        most[n] = (points[1 : n + 1] + most[:n][::-1]).max()
    best_ending = np.maximum.accumulate(ending[::-1])[::-1].copy()
    if smallest == 1:  # every game ends with a cleared board
        best_ending[:] = ending[0]
    return Objective(points, ending, by_color, most, counts * (counts < smallest), best_ending)


def fewest_moves(smallest: int, tiles: int) -> Objective:
    """Its ceiling counts a move for each color, since leaving the color would cost far more."""
    objective = objective_for(FEWEST_MOVES, "none", smallest, tiles)
    return objective._replace(most=objective.points)


def softened(objective: Objective, mercy: float) -> Objective:
    """`objective` in which a near miss keeps about the share `mercy` of the bonus for clearing.

    Each tile left takes a fortieth of the bonus from that. A `mercy` below 0 is instead the share
    of the bonus that each tile left costs, beyond the bonus itself.
    """
    ending, left = objective.ending, np.arange(len(objective.ending))
    shares = mercy * left if mercy < 0 else np.maximum(mercy - left / 40, 0)
    relief = (shares * max(ending[0] - ending[1], 0)).astype(np.int64)
    relief[0] = 0
    best_ending = np.maximum.accumulate((ending + relief)[::-1])[::-1].copy()
    return objective._replace(ending=ending + relief, best_ending=best_ending)


@inlined
def count_colors(p: Position, counts: Array) -> None:
    for code in range(1, len(counts)):
        counts[code] = count(of_color(p, code))


@inlined
def final_value(objective: Objective, counts: Array) -> int:
    """The value of ending with counts[code] tiles of each color."""
    tiles = value = 0
    for code in range(1, len(counts)):
        tiles += counts[code]
        value += objective.ending_by_color[counts[code]]
    return value + objective.ending[tiles]


@inlined
def ceiling_terms(objective: Objective, counts: Array) -> tuple[int, int]:
    """The sums of `most` and of `stuck` over the colors."""
    value = stuck = 0
    for code in range(1, len(counts)):
        value += objective.most[counts[code]]
        stuck += objective.stuck[counts[code]]
    return value, stuck


@inlined
def ceiling(objective: Objective, counts: Array) -> int:
    """No line from a position with these counts gains more.

    Each color gives at most its `most`, and the game ends with at least the tiles that are stuck.
    An `ending_by_color` is never above 0, so it can be left out.
    """
    value, stuck = ceiling_terms(objective, counts)
    return value + objective.best_ending[stuck]
