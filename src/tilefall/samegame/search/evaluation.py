"""The evaluation: what a position is likely to score from here on.

It is a sum of four *stakes*, each times one output of a network: the size of the board, what the
first and the second color would score as one group each, and the bonus.

The networks are trained on groups that score about n^2, and on leftovers that cost 25 each. Any
other scoring is brought to that scale, which also keeps every value within 32 bits. The scale only
ranks positions; the scores themselves stay exact.
"""

import math
from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from tilefall.native.jit import inlined
from tilefall.native.simd import Vector, nonzero_lanes
from tilefall.samegame.kernel import MAX_COLORS, Array, Position, of_color
from tilefall.samegame.objective import LEFTOVER, Objective
from tilefall.samegame.search.features import FEATURES, describe
from tilefall.samegame.search.network import OUTPUT_BITS, Network, forward, output, sees, trained
from tilefall.samegame.search.sight import glance, look

UNIT = 16  # estimates count sixteenths of a point
_MOVE = 50  # points that a move costs the network for the fewest moves
_LARGEST = 1 << 22  # points, on the networks' scale


class Guide(NamedTuple):
    """How to rank positions under one scoring."""

    network: Network
    saved: Array  # the stake of a color with so many tiles: 0 where saving a color does not pay
    bonus: int
    factor: int  # a score in UNITs is score * factor >> shift
    shift: int


def guide_for(
    objective: Objective,
    counts: list[int],
    cells: int,
    networks: Callable[[str], Network] = trained,
) -> Guide:
    """The guide for a board of so many cells, with so many tiles of each color."""
    points, ending, tiles = objective.points, objective.ending, len(objective.points) - 1
    first, rates = max(counts), points[1:] / np.arange(1, tiles + 1)
    # Saving a color pays if its tiles score more in one large group than in groups half as large.
    saves = first < 4 or rates[first - 1] > 1.2 * rates[: first // 2].max()
    if saves := bool(saves and points[first] > 0):
        scale = max(first - 2, 1) ** 2 / points[first]
        scale = 1 if 0.4 < scale < 2 else scale
        classic = ending[0] > 0 and len(counts) == 5 and cells <= 256
        graded = tiles > 9 and ending[0] > ending[3] > ending[9] >= 0
        name = "popstar" if graded else "classic" if classic else "general"
    elif points.max() == 0 > points.min():  # every move costs
        singles = not objective.stuck.any()
        name, scale = ("moves", _MOVE) if singles else ("clear", _MOVE / 4)
        scale, ending = scale / -points.min(), np.zeros(1)  # a line's end is never ranked
    else:
        few = min(4, tiles)
        cost = max(rates.max(), 0) + (ending[0] - ending[few]) / few  # of a leftover
        name, scale = "clear", LEFTOVER / max(cost, np.abs(rates).max(), 1)
    reach = tiles * np.abs(rates).max() + np.abs(ending).max()
    scale = min(scale, _LARGEST / max(reach, 1))
    shift = max(0, 8 - math.floor(math.log2(scale * UNIT)))
    saved = np.rint(objective.most * scale * saves).astype(np.int64)
    bonus = round(saves * scale * max(ending[0] - max(ending[-1], 0), 0))
    return Guide(networks(name), saved, bonus, round(scale * UNIT * 2**shift), shift)


def hold(cells: int, colors: int) -> int:
    """The usual `hold` for `worth_trying`: a little over half of a full board's other tiles."""
    return int(0.58 * cells * (1 - 1 / colors))


@inlined
def in_units(guide: Guide, score: int) -> int:
    return score * guide.factor >> guide.shift


@inlined
def leaders(counts: Array, favor: Array) -> tuple[int, int]:
    """The two color codes with the most tiles, each count weighted by favor[code]."""
    a = b = 0
    for code in range(1, len(counts)):
        key = counts[code] * favor[code] * (MAX_COLORS + 1) + code
        a, b = max(a, key), max(b, min(a, key))
    return a & MAX_COLORS, b & MAX_COLORS


@inlined
def stakes(guide: Guide, tiles: int, first: int, second: int) -> tuple[int, int, int, int]:
    """The stakes, given the tiles in all and of the leading colors. An output of 8 wins one."""
    return 4 * max(tiles, 256), guide.saved[first], guide.saved[second], guide.bonus


@inlined
def estimate(
    p: Position,
    tiles: int,
    counts: Array,
    leading: tuple[int, int],
    guide: Guide,
    values: Array,
    memory: Array,
) -> int:
    """The points to come from `p`, in UNITs. `values` is scratch, and `memory` the sight's."""
    first, second = leading
    network = guide.network
    if sees(network):
        glance(p, leading, memory)
    describe(p, tiles, counts, first, second, values)
    if sees(network):
        look(network.sight, p, leading, np.int64(counts[first]), memory, values[FEATURES:])
    forward(network, values)
    at_stake = stakes(guide, tiles, counts[first], counts[second])
    total = 0
    for i in range(len(at_stake)):
        total += at_stake[i] * output(values, i)
    # The network corrects the guess that the first color goes as one group.
    return (total * (UNIT // 8) >> OUTPUT_BITS) + UNIT * at_stake[1]


@inlined
def worth_trying(
    p: Position, seeds: Vector, tiles: int, counts: Array, first: int, hold: int
) -> Vector:
    """`seeds` without the first color, while the rest has over `hold` tiles and a group."""
    others = seeds & ~of_color(p, first)
    return others if tiles - counts[first] > hold and nonzero_lanes(others) else seeds
