"""The evaluation function: how many points a position is likely to score from here on.

Most points come from saving one color for one huge group. The *first* and the *second* color are
the two commonest, and a color's *potential* is what its tiles would score as one group. The
estimate is the first color's potential, plus four corrections from a neural network. Each is one
output of the network times a *scale*: the size of the board, the potentials of the two colors, and
the bonus for clearing. That lets one network serve boards of many sizes.

The networks are trained on groups that score about n^2, and on leftovers that cost 25 each. Any
other scoring is multiplied to match, which also keeps every value within 32 bits. Such values only
rank positions; the scores themselves stay exact.
"""

import math
from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from tilefall.native.jit import inlined
from tilefall.native.simd import Vector, nonzero_lanes
from tilefall.samegame.kernel import MAX_COLORS, Array, Position, of_color
from tilefall.samegame.objective import LEFTOVER_COST, Objective
from tilefall.samegame.search.features import FEATURE_COUNT, compute_features
from tilefall.samegame.search.network import (
    OUTPUT_BITS,
    Network,
    forward,
    has_encoder,
    output,
    shipped_network,
)
from tilefall.samegame.search.positional import prefetch_embeddings, sum_embeddings

UNIT = 16  # estimates are whole numbers of *units*, and so many make one of the networks' points
INFINITY = 1 << 30  # units; more than any estimate
FULL_OUTPUT = 8  # a network output of this size adds its scale once
_MOVE_COST = 50  # points, for the network that estimates the moves to come
_MAX_POINTS = 1 << 22  # that a game may be worth after the multiplication


class Evaluator(NamedTuple):
    """All that `estimate` needs to rank positions under one scoring."""

    network: Network
    potential: Array  # of a color with so many tiles; all 0 if saving a color does not pay
    bonus: int  # for clearing; like the potentials, in the networks' points
    factor: int  # a true score is `score * factor >> shift` units
    shift: int

    @property
    def saves_a_color(self) -> bool:
        return bool(self.potential.any())


def evaluator_for(
    objective: Objective,
    counts: list[int],
    cells: int,
    network_named: Callable[[str], Network] = shipped_network,
) -> Evaluator:
    """The evaluator for a board of so many cells, with so many tiles of each color."""
    points = objective.points
    ending = objective.ending
    tiles = len(points) - 1
    first_count = max(counts)
    per_tile = points[1:] / np.arange(1, tiles + 1)  # in groups of 1, 2, ... tiles

    # Step 1. Choose a network, and the multiplier from true points to those that it was trained on.
    saving_pays = _saving_pays(per_tile, first_count)
    if saving_pays:
        name = _score_network_name(ending, len(counts), cells)
        multiplier = max(first_count - 2, 1) ** 2 / points[first_count]
        if 0.4 < multiplier < 2:
            multiplier = 1
    elif points.max() == 0 > points.min():  # every move costs, so the goal is the fewest moves
        singles_may_go = not objective.unremovable.any()
        name = "moves" if singles_may_go else "clear"
        move_cost = _MOVE_COST if singles_may_go else _MOVE_COST / 4
        multiplier = move_cost / -points.min()
        ending = np.zeros(1)  # finished games are never ranked, so their huge costs need not fit
    else:
        name = "clear"
        few = min(4, tiles)
        leftover_cost = max(per_tile.max(), 0) + (ending[0] - ending[few]) / few
        multiplier = LEFTOVER_COST / max(leftover_cost, np.abs(per_tile).max(), 1)

    # Step 2. Lower the multiplier if values could overflow, and put it in fixed point.
    largest_value = tiles * np.abs(per_tile).max() + np.abs(ending).max()
    multiplier = min(multiplier, _MAX_POINTS / max(largest_value, 1))
    shift = max(0, 8 - math.floor(math.log2(multiplier * UNIT)))
    factor = round(multiplier * UNIT * 2**shift)

    # Step 3. Work out the scales that depend on the scoring.
    potential = np.zeros(tiles + 1, np.int64)
    bonus = 0
    if saving_pays:
        potential = np.rint(objective.max_points * multiplier).astype(np.int64)
        bonus = round(multiplier * max(ending[0] - max(ending[-1], 0), 0))
    return Evaluator(network_named(name), potential, bonus, factor, shift)


def _saving_pays(per_tile: Array, count: int) -> bool:
    """Whether `count` tiles score clearly more as one group than in groups up to half as large."""
    as_one_group = per_tile[count - 1]
    if as_one_group <= 0:
        return False
    return count < 4 or as_one_group > 1.2 * per_tile[: count // 2].max()


def _score_network_name(ending: Array, colors: int, cells: int) -> str:
    if len(ending) > 10 and ending[0] > ending[3] > ending[9] >= 0:
        return "popstar"  # the bonus falls off with the tiles left
    if ending[0] > 0 and colors == 5 and cells <= 256:
        return "classic"
    return "general"


def usual_tabu_threshold(cells: int, colors: int) -> int:
    """The threshold for `without_tabu_color`: a little over half of a full board's other tiles."""
    return int(0.58 * cells * (1 - 1 / colors))


@inlined
def without_tabu_color(
    p: Position, seeds: Vector, tiles: int, counts: Array, first_color: int, threshold: int
) -> Vector:
    """The tabu color rule: leave the first color alone early on, so that it can gather.

    `seeds` is a mask of moves. Those of the first color are dropped while the other colors have
    more than `threshold` tiles and a move.
    """
    others = seeds & ~of_color(p, first_color)
    return others if tiles - counts[first_color] > threshold and nonzero_lanes(others) else seeds


@inlined
def in_units(evaluator: Evaluator, score: int) -> int:
    return score * evaluator.factor >> evaluator.shift


@inlined
def leading_colors(counts: Array, color_weights: Array) -> tuple[int, int]:
    """The codes of the first and the second color, by counts[code] * color_weights[code]."""
    first = second = 0
    for code in range(1, len(counts)):
        key = counts[code] * color_weights[code] * (MAX_COLORS + 1) + code  # code in the low bits
        first, second = max(first, key), max(second, min(first, key))
    return first & MAX_COLORS, second & MAX_COLORS


@inlined
def output_scales(
    evaluator: Evaluator, tiles: int, first_count: int, second_count: int
) -> tuple[int, int, int, int]:
    """The scale of each of the network's outputs, in its points."""
    return (
        4 * max(tiles, 256),
        evaluator.potential[first_count],
        evaluator.potential[second_count],
        evaluator.bonus,
    )


@inlined
def estimate(
    p: Position,
    tiles: int,
    counts: Array,
    leading: tuple[int, int],
    evaluator: Evaluator,
    scratch: Array,
    embedding_cache: Array,
) -> int:
    """The points to come from `p`, in units. It has counts[code] tiles of each color."""
    first, second = leading
    network = evaluator.network
    if has_encoder(network):
        prefetch_embeddings(p, leading, embedding_cache)
    compute_features(p, tiles, counts, first, second, scratch)
    if has_encoder(network):
        first_count = np.int64(counts[first])
        after_features = scratch[FEATURE_COUNT:]
        sum_embeddings(network.encoder, p, leading, first_count, embedding_cache, after_features)
    forward(network, scratch)
    scales = output_scales(evaluator, tiles, counts[first], counts[second])
    correction = 0
    for i in range(len(scales)):
        correction += scales[i] * output(scratch, i)
    first_potential = scales[1]
    return (correction * (UNIT // FULL_OUTPUT) >> OUTPUT_BITS) + UNIT * first_potential
