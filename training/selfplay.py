"""Greedy games on random boards, and the value each position turned out to have."""

from typing import NamedTuple

import numpy as np

from tilefall.board import Board
from tilefall.jit import entry
from tilefall.samegame import kernel
from tilefall.samegame.evaluation import (
    UNIT,
    Network,
    estimate,
    hold,
    leaders,
    stakes,
    worth_trying,
)
from tilefall.samegame.features import FEATURES, describe
from tilefall.samegame.kernel import Array, Shape, code_of, first_spot, flood, links, tile_at
from tilefall.samegame.objective import Objective, count_colors, final_value, objective
from tilefall.simd.vector import count, nonzero_lanes

TRACE = 0.7  # the lambda of TD(lambda)
LEFTOVER = 10  # points taken for each tile left, since greedy play clears too seldom to learn from


class Kind(NamedTuple):
    width: int
    height: int
    colors: int
    rules: str
    goal: str


class Samples(NamedTuple):
    features: Array
    stakes: Array
    targets: Array  # what the network's part of the estimate should have been
    weights: Array


@entry
def _play(
    shape: Shape,
    starts: Array,
    goal: Objective,
    network: Network,
    favors: Array,
    wait: int,
    scratch: tuple[Array, Array, Array],
    out: Samples,
) -> tuple[int, int]:
    """Play every start to its end. Returns the number of samples and the sum of the results."""
    counts, values, points = scratch
    n = total = 0
    for game in range(len(starts)):
        p, favor, began = kernel.get(starts, game, shape), favors[game], n
        count_colors(p, counts)
        tiles = count(kernel.occupied(p))
        up, right = links(p)
        while nonzero_lanes(up | right):
            seeds = worth_trying(p, up | right, tiles, counts, leaders(counts, favor)[0], wait)
            best = (-(1 << 60), 0, 0, 0, p)
            while nonzero_lanes(seeds):
                group = flood(tile_at(up, first_spot(seeds)), up, right)
                seeds &= ~group
                size, code, child = count(group), code_of(p, group), kernel.without(p, group)
                counts[code] -= size
                child_up, child_right = links(child)
                value = UNIT * final_value(goal, counts)
                if nonzero_lanes(child_up | child_right):
                    value = estimate(child, tiles - size, counts, favor, goal, network, values)
                counts[code] += size
                if value + UNIT * goal.points[size] > best[0]:
                    best = value + UNIT * goal.points[size], value, size, code, child
            _, value, size, code, p = best
            tiles, total = tiles - size, total + goal.points[size]
            counts[code] -= size
            first, second = leaders(counts, favor)
            describe(p, tiles, counts, first, second, out.features[n])
            for i, stake in enumerate(stakes(goal, tiles, counts[first], counts[second])):
                out.stakes[n, i] = stake / 8
            out.targets[n], points[n] = value / UNIT, goal.points[size]
            n += 1
            up, right = links(p)
        total += final_value(goal, counts)
        if n > began:
            n -= 1  # the last position's value is known, so it is no sample
            future = points[n] + out.targets[n]
            for i in range(n - 1, began - 1, -1):
                guess = out.targets[i]
                out.targets[i], out.weights[i] = future - 8 * out.stakes[i, 1], future - guess
                future = points[i] + guess + TRACE * (future - guess)
    return n, total


def play(
    kind: Kind, games: int, network: Network, rng: np.random.Generator
) -> tuple[Samples, float]:
    """Samples from `games` random boards of one kind, and their mean result."""
    width, height, colors = kind[:3]
    tiles = width * height
    usual = max(width, height) <= 16 and colors < 8
    shape = kernel.shape_for(16, 16, 7) if usual else kernel.shape_for(32, 32, 15)
    codes = rng.integers(1, colors + 1, (games, width, height))
    starts = kernel.new_positions(games, shape)
    for plane in range(len(shape)):
        starts[:, plane, :width] = (codes >> plane & 1) @ (1 << np.arange(height))
    goal = objective(Board((("a",) * height,) * width, height, kind.rules), kind.goal, "none")
    wait = tiles
    if kind.goal == "score":
        goal.ending[:] -= LEFTOVER * np.arange(tiles + 1)
        wait = hold(tiles, colors)
    room = games * (tiles // 2)
    out = Samples(
        np.zeros((room, FEATURES), np.int16),
        np.zeros((room, 4), np.float32),
        *np.zeros((2, room), np.float32),
    )
    scratch = np.zeros(colors + 1, np.int64), np.zeros(FEATURES, np.int16), np.zeros(room)
    favors = rng.integers(95, 106, (games, colors + 1))
    n, total = _play(shape, starts, goal, network, favors, wait, scratch, out)
    # The kernel left each error in `weights`. Kinds with large scores must not drown the others.
    out.weights[:] = 1 / (np.mean(out.weights[:n] ** 2) + 25)
    return Samples(*(array[:n] for array in out)), total / games
