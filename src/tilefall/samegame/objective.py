"""What a search maximizes, as tables that compiled code can read."""

from typing import NamedTuple

import numpy as np

from tilefall.board import Board, rules_of
from tilefall.jit import inlined
from tilefall.samegame import scoring
from tilefall.samegame.kernel import Array, Position, of_color
from tilefall.simd.vector import count

_TILE = 25  # the cost of a leftover when clearing, which gives both goals a like scale


class Objective(NamedTuple):
    """A line's value is the `points` of its groups, plus its ending. All are indexed by a count."""

    points: Array  # for a group of this size
    ending: Array  # for ending with this many tiles
    ending_by_color: Array  # for ending with this many tiles of a color, summed over colors


def objective(board: Board, goal: str, penalty: str) -> Objective:
    sizes = np.arange(board.tiles_left + 1)
    nothing = np.zeros_like(sizes)
    if goal == "clear":
        return Objective(nothing, -_TILE * sizes, nothing)
    points = np.array([scoring.points(board, size) if size > 1 else 0 for size in sizes.tolist()])
    leftover = -((sizes - 2) ** 2) * (sizes > 0)
    ending = leftover.copy() if penalty == "total" else nothing.copy()
    ending[0] = rules_of(board).bonus
    return Objective(points, ending, leftover if penalty == "colors" else nothing)


def status(value: int, scored: bool) -> str:
    """A line's value in words."""
    return f"best score {value}" if scored else f"tiles left: {-value // _TILE}"


@inlined
def count_colors(p: Position, counts: Array) -> None:
    for code in range(1, len(counts)):
        counts[code] = count(of_color(p, code))


@inlined
def final_value(goal: Objective, counts: Array) -> int:
    """The value of ending with counts[code] tiles of each color."""
    tiles = value = 0
    for code in range(1, len(counts)):
        tiles += counts[code]
        value += goal.ending_by_color[counts[code]]
    return value + goal.ending[tiles]


@inlined
def ceiling(goal: Objective, counts: Array) -> int:
    """No line from a position with these counts gains more.

    Points are convex, so a color scores most as one group. The last tile of a color can never
    go; with k of those at least k tiles remain. No ending is above 0 but a cleared board's, and
    an ending is never better for more tiles once past the two that the penalties forgive.
    """
    value = singles = 0
    for code in range(1, len(counts)):
        value += goal.points[counts[code]]
        singles += counts[code] == 1
    if singles == 1:
        return value + max(goal.ending[1], goal.ending[min(2, len(goal.ending) - 1)])
    return value + goal.ending[singles]
