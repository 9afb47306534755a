"""The first stage: greedy games on random boards, and what each position turned out to be worth."""

from typing import NamedTuple

import numpy as np
import torch
from model import Model, descend

from tilefall.core.registry import rule_set
from tilefall.native.jit import entry
from tilefall.native.simd import count, load, nonzero_lanes
from tilefall.samegame import kernel
from tilefall.samegame.kernel import (
    Array,
    Mechanics,
    Shape,
    code_of,
    links,
    list_groups,
    seeds_of,
)
from tilefall.samegame.objective import (
    CLEARING,
    FEWEST_MOVES,
    Objective,
    count_colors,
    final_value,
    objective_for,
)
from tilefall.samegame.packing import mechanics_of
from tilefall.samegame.search.evaluation import (
    UNIT,
    Guide,
    estimate,
    guide_for,
    hold,
    in_units,
    leaders,
    stakes,
    worth_trying,
)
from tilefall.samegame.search.features import FEATURES, describe
from tilefall.samegame.search.network import Network

BATCH = 512
# Greedy play is far weaker than the search that will use the network. So the fit aims not at the
# mean result but at this expectile of it: what happens when things go well.
OPTIMISM = 0.9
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
    mechanics: Mechanics,
    objective: Objective,
    guide: Guide,
    favors: Array,
    wait: int,
    scratch: tuple[Array, Array, Array, Array],
    out: Samples,
) -> tuple[int, int]:
    """Play every start to its end. Returns the number of samples and the sum of the results."""
    counts, values, points, groups = scratch
    n = total = 0
    for game in range(len(starts)):
        p, favor, began = kernel.get(starts, game, shape), favors[game], n
        count_colors(p, counts)
        tiles = count(kernel.occupied(p))
        up, right = links(p)
        while nonzero_lanes(seeds_of(p, up, right, mechanics)):
            seeds = seeds_of(p, up, right, mechanics)
            seeds = worth_trying(p, seeds, tiles, counts, leaders(counts, favor)[0], wait)
            best = (-(1 << 60), 0, 0, 0, p)
            for k in range(list_groups(seeds, up, right, groups)):
                group = load(groups, k, up)
                size, code = count(group), code_of(p, group)
                child = kernel.after(p, group, mechanics)
                counts[code] -= size
                child_up, child_right = links(child)
                value = in_units(guide, final_value(objective, counts))
                if nonzero_lanes(seeds_of(child, child_up, child_right, mechanics)):
                    leading, no_memory = leaders(counts, favor), counts[:0]  # it has no sight
                    value = estimate(child, tiles - size, counts, leading, guide, values, no_memory)
                counts[code] += size
                gain = in_units(guide, objective.points[size])
                if value + gain > best[0]:
                    best = value + gain, value, size, code, child
            _, value, size, code, p = best
            tiles, total = tiles - size, total + objective.points[size]
            counts[code] -= size
            first, second = leaders(counts, favor)
            describe(p, tiles, counts, first, second, out.features[n])
            for i, stake in enumerate(stakes(guide, tiles, counts[first], counts[second])):
                out.stakes[n, i] = stake / 8
            out.targets[n], points[n] = value / UNIT, in_units(guide, objective.points[size]) / UNIT
            n += 1
            up, right = links(p)
        total += final_value(objective, counts)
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
    rules = rule_set(kind.rules)
    scoring = {"score": rules.scoring, "clear": CLEARING, "moves": FEWEST_MOVES}[kind.goal]
    objective, wait = objective_for(scoring, "none", rules.smallest, tiles), tiles
    guide = guide_for(objective, [tiles // colors] * colors, tiles, lambda _: network)
    if kind.goal == "score":
        leftover = LEFTOVER * UNIT * np.arange(tiles + 1) * 2**guide.shift // guide.factor
        objective, wait = (
            objective._replace(ending=objective.ending - leftover),
            hold(tiles, colors),
        )
    room = games * (tiles // rules.smallest)
    out = Samples(
        np.zeros((room, FEATURES), np.int16),
        np.zeros((room, 4), np.float32),
        *np.zeros((2, room), np.float32),
    )
    groups = kernel.new_positions(tiles, shape)
    scratch = np.zeros(colors + 1, np.int64), np.zeros(FEATURES, np.int16), np.zeros(room), groups
    favors = rng.integers(95, 106, (games, colors + 1))
    n, total = _play(
        shape, starts, mechanics_of(rules), objective, guide, favors, wait, scratch, out
    )
    # The kernel left each error in `weights`. Kinds with large scores must not drown the others.
    out.weights[:] = 1 / (np.mean(out.weights[:n] ** 2) + 25)
    return Samples(*(array[:n] for array in out)), total / games


def learn(
    layers: list[Array], samples: Samples, steps: int, rate: float, rng: np.random.Generator
) -> list[Array]:
    some = samples.features[rng.integers(len(samples.targets), size=20_000)]
    model = Model(layers, some.mean(0), np.cov(some.T) + 2 * np.eye(FEATURES), sees=False)

    def loss() -> torch.Tensor:
        rows = rng.integers(len(samples.targets), size=BATCH)
        at_stake, targets, weights = (torch.from_numpy(array[rows]) for array in samples[1:])
        errors = (model(samples.features[rows]) * at_stake).sum(1) - targets
        return (errors**2 * weights * torch.where(errors < 0, OPTIMISM, 1 - OPTIMISM)).sum()

    descend(model, (loss() for _ in range(steps)), steps, rate)
    return model.layers()
