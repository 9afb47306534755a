"""The first stage of training: TD(lambda) learning from greedy games on random boards.

`play` makes the move with the best evaluation until the game ends, and notes for each position what
it turned out to be worth. `fit` then moves the network toward those values.
"""

from typing import NamedTuple

import numpy as np
import torch
from model import Model, optimize

from tilefall.core.registry import rule_set
from tilefall.native.jit import entry
from tilefall.native.simd import count, load, nonzero_lanes
from tilefall.samegame import kernel
from tilefall.samegame.kernel import Array, Mechanics, Shape, links, move_seeds
from tilefall.samegame.objective import (
    CLEARING,
    FEWEST_MOVES,
    Objective,
    final_value,
    objective_for,
)
from tilefall.samegame.packing import mechanics_of
from tilefall.samegame.search.evaluation import (
    FULL_OUTPUT,
    UNIT,
    Evaluator,
    estimate,
    evaluator_for,
    in_units,
    leading_colors,
    output_scales,
    usual_tabu_threshold,
    without_tabu_color,
)
from tilefall.samegame.search.features import FEATURE_COUNT, compute_features
from tilefall.samegame.search.network import Network

BATCH = 512
# Greedy play is far weaker than the search that will use the network. So the fit aims not at the
# mean result but at this expectile of it: what happens when things go well.
EXPECTILE = 0.9
LAMBDA = 0.7
LEFTOVER_PENALTY = 10  # points for each tile left, as greedy play clears too seldom to learn from


class BoardKind(NamedTuple):
    width: int
    height: int
    colors: int
    rules: str
    goal: str


class Samples(NamedTuple):
    """Each array has a row for each position."""

    features: Array
    scales: Array  # the points for each of the network's outputs
    targets: Array  # what the network's part of the estimate should have been
    weights: Array  # in the loss


class _Scratch(NamedTuple):
    counts: Array  # of each color
    network: Array
    groups: Array
    rewards: Array  # for each sample, the points of the move that led to it
    errors: Array  # for each sample, its return less its estimate


def play(
    kind: BoardKind, games: int, network: Network, rng: np.random.Generator
) -> tuple[Samples, float]:
    """Samples from `games` random boards of one kind, and the games' mean result."""
    tiles = kind.width * kind.height
    rules = rule_set(kind.rules)
    shape, starts = _random_starts(kind, games, rng)
    color_weights = rng.integers(95, 106, (games, kind.colors + 1))

    scoring = {"score": rules.scoring, "clear": CLEARING, "moves": FEWEST_MOVES}[kind.goal]
    objective = objective_for(scoring, "none", rules.smallest, tiles)
    counts = [tiles // kind.colors] * kind.colors
    evaluator = evaluator_for(objective, counts, tiles, lambda _: network)
    tabu_threshold = tiles  # never reached
    if kind.goal == "score":
        tabu_threshold = usual_tabu_threshold(tiles, kind.colors)
        penalty_units = LEFTOVER_PENALTY * UNIT * np.arange(tiles + 1)
        penalty = penalty_units * 2**evaluator.shift // evaluator.factor  # in the rules' points
        objective = objective._replace(ending=objective.ending - penalty)

    room = games * (tiles // rules.smallest)
    out = Samples(
        features=np.zeros((room, FEATURE_COUNT), np.int16),
        scales=np.zeros((room, 4), np.float32),
        targets=np.zeros(room, np.float32),
        weights=np.zeros(room, np.float32),
    )
    scratch = _Scratch(
        counts=np.zeros(kind.colors + 1, np.int64),
        network=np.zeros(FEATURE_COUNT, np.int16),
        groups=kernel.new_positions(tiles, shape),
        rewards=np.zeros(room),
        errors=np.zeros(room, np.float32),
    )
    mechanics = mechanics_of(rules)
    samples, total = _play_games(
        shape, starts, mechanics, objective, evaluator, color_weights, tabu_threshold, scratch, out
    )
    # Kinds with large scores, and so with large errors, must not drown the others.
    out.weights[:] = 1 / (np.mean(scratch.errors[:samples] ** 2) + 25)
    return Samples(*(array[:samples] for array in out)), total / games


def _random_starts(kind: BoardKind, games: int, rng: np.random.Generator) -> tuple[Shape, Array]:
    """Packed full boards. Only two shapes are used, so that little has to be compiled."""
    is_small = max(kind.width, kind.height) <= 16 and kind.colors < 8
    shape = kernel.shape_for(16, 16, 7) if is_small else kernel.shape_for(32, 32, 15)
    codes = rng.integers(1, kind.colors + 1, (games, kind.width, kind.height))
    starts = kernel.new_positions(games, shape)
    for plane in range(len(shape)):
        starts[:, plane, : kind.width] = (codes >> plane & 1) @ (1 << np.arange(kind.height))
    return shape, starts


@entry
def _play_games(
    shape: Shape,
    starts: Array,
    mechanics: Mechanics,
    objective: Objective,
    evaluator: Evaluator,
    all_color_weights: Array,
    tabu_threshold: int,
    scratch: _Scratch,
    out: Samples,
) -> tuple[int, int]:
    """Play every start to its end. Returns the number of samples and the sum of the results."""
    counts = scratch.counts
    no_cache = counts[:0]  # the network has no encoder
    n = total = 0
    for game in range(len(starts)):
        p = kernel.load_position(starts, game, shape)
        color_weights = all_color_weights[game]
        first_sample = n
        kernel.count_colors(p, counts)
        tiles = count(kernel.occupied(p))
        up, right = links(p)
        while nonzero_lanes(move_seeds(p, up, right, mechanics)):
            # Step 1. Find the move with the most points now and to come.
            seeds = move_seeds(p, up, right, mechanics)
            first_color = leading_colors(counts, color_weights)[0]
            seeds = without_tabu_color(p, seeds, tiles, counts, first_color, tabu_threshold)
            best_sum = -(1 << 60)
            best = (0, 0, 0, p)
            for move in range(kernel.list_groups(seeds, up, right, scratch.groups)):
                group = load(scratch.groups, move, up)
                size = count(group)
                code = kernel.code_of(p, group)
                q = kernel.make_move(p, group, mechanics)
                counts[code] -= size
                child_up, child_right = links(q)
                if nonzero_lanes(move_seeds(q, child_up, child_right, mechanics)):
                    leading = leading_colors(counts, color_weights)
                    to_come = estimate(
                        q, tiles - size, counts, leading, evaluator, scratch.network, no_cache
                    )
                else:
                    to_come = in_units(evaluator, final_value(objective, counts))
                counts[code] += size
                now_and_to_come = in_units(evaluator, objective.points[size]) + to_come
                if now_and_to_come > best_sum:
                    best_sum = now_and_to_come
                    best = to_come, size, code, q

            # Step 2. Make it.
            to_come, size, code, p = best
            tiles -= size
            total += objective.points[size]
            counts[code] -= size
            up, right = links(p)

            # Step 3. Record the new position. Its target holds its estimate until step 4.
            first, second = leading_colors(counts, color_weights)
            compute_features(p, tiles, counts, first, second, out.features[n])
            scales = output_scales(evaluator, tiles, counts[first], counts[second])
            for i, scale in enumerate(scales):
                out.scales[n, i] = scale / FULL_OUTPUT
            out.targets[n] = to_come / UNIT
            scratch.rewards[n] = in_units(evaluator, objective.points[size]) / UNIT
            n += 1
        total += final_value(objective, counts)

        # Step 4. Work out the lambda-returns, from the end of the game back.
        if n > first_sample:
            n -= 1  # the last position's value is known, so it is no sample
            lambda_return = scratch.rewards[n] + out.targets[n]
            for i in range(n - 1, first_sample - 1, -1):
                estimated = out.targets[i]
                error = lambda_return - estimated
                first_potential = FULL_OUTPUT * out.scales[i, 1]  # this part is not the network's
                out.targets[i] = lambda_return - first_potential
                scratch.errors[i] = error
                lambda_return = scratch.rewards[i] + estimated + LAMBDA * error
    return n, total


def fit(
    layers: list[Array], samples: Samples, steps: int, rate: float, rng: np.random.Generator
) -> list[Array]:
    """`layers` after so many steps of expectile regression on the samples."""
    some = samples.features[rng.integers(len(samples.targets), size=20_000)]
    covariance = np.cov(some.T) + 2 * np.eye(FEATURE_COUNT)
    model = Model(layers, some.mean(0), covariance, with_encoder=False)

    def batch_loss() -> torch.Tensor:
        rows = rng.integers(len(samples.targets), size=BATCH)
        scales = torch.from_numpy(samples.scales[rows])
        targets = torch.from_numpy(samples.targets[rows])
        weights = torch.from_numpy(samples.weights[rows])
        errors = (model(samples.features[rows]) * scales).sum(1) - targets
        return (errors**2 * weights * torch.where(errors < 0, EXPECTILE, 1 - EXPECTILE)).sum()

    optimize(model, (batch_loss() for _ in range(steps)), steps, rate)
    return model.layers()
