"""The evaluation: a small integer network over the features.

It estimates the points still to come as a sum of four *stakes*, each times one output of the
network: the size of the board, what the first and the second color would score as one group each,
and the bonus. Integer arithmetic gives the same answers on every CPU.
"""

import functools
from pathlib import Path

import numpy as np

from tilefall.jit import inlined
from tilefall.samegame.features import FEATURES, describe
from tilefall.samegame.kernel import Array, Position, of_color
from tilefall.samegame.objective import Objective
from tilefall.simd.memory import aligned
from tilefall.simd.reductions import pair_products, rectified
from tilefall.simd.vector import Vector, load, nonzero_lanes, peek, signed_shift, splat, store

LAYERS = (FEATURES, 32, 16, 8)
UNIT = 16  # estimates count sixteenths of a point
WEIGHTS = Path(__file__).with_name("weights")

# Fixed point: activations have 10 fraction bits, first-layer weights 14 and the others 12.
_ONE, _FIRST, _LATER = 10, 14, 12
_WEIGHTS_1, _WEIGHTS_2, _WEIGHTS_3 = ((np.int16(0),) * 2 * n for n in LAYERS[1:])
_SUMS_1, _SUMS_2, _SUMS_3 = ((np.int32(0),) * n for n in LAYERS[1:])

Network = tuple[Array, ...]  # weights and biases of each layer in turn


def quantized(layers: list[Array]) -> Network:
    """Floating-point weights (inputs x outputs) and biases, as the kernel reads them."""
    network = []
    for depth, (weights, biases) in enumerate(zip(layers[::2], layers[1::2], strict=True)):
        bits = _LATER if depth else _FIRST
        fixed = np.rint(weights * 2**bits).clip(-32767, 32767).astype(np.int16)
        pairs = aligned(fixed.size, np.int16)
        pairs[:] = fixed.reshape(-1, 2, len(biases)).transpose(0, 2, 1).ravel()
        network.append(pairs)
        network.append(np.rint(biases * 2 ** (bits + _ONE if depth else _ONE)).astype(np.int32))
    return tuple(network)


@functools.cache
def trained(name: str) -> Network:
    """One of the networks that ship with the package."""
    with np.load(WEIGHTS / f"{name}.npz") as file:
        return quantized([file[f"arr_{i}"] for i in range(2 * len(LAYERS) - 2)])


def hold(cells: int, colors: int) -> int:
    """The usual `hold` for `worth_trying`: a little over half of a full board's other tiles."""
    return int(0.58 * cells * (1 - 1 / colors))


def jittered(network: Network, amount: float, seed: int) -> Network:
    """`network` with other blind spots: each last weight changes by about `amount` of itself."""
    if not amount:
        return network
    factors = np.random.default_rng(seed).normal(1, amount, len(network[4]))
    return (*network[:4], (network[4] * factors).clip(-32767, 32767).astype(np.int16), network[5])


@inlined
def leaders(counts: Array, favor: Array) -> tuple[int, int]:
    """The two color codes with the most tiles, each count weighted by favor[code]."""
    a = b = 0
    for code in range(1, len(counts)):
        key = counts[code] * favor[code] * 16 + code
        a, b = max(a, key), max(b, min(a, key))
    return a & 15, b & 15


@inlined
def stakes(goal: Objective, tiles: int, first: int, second: int) -> tuple[int, int, int, int]:
    """The stakes, given the tiles in all and of the leading colors. An output of 8 wins one."""
    return 4 * max(tiles, 256), goal.points[first], goal.points[second], goal.ending[0]


@inlined
def _layer(weights: Array, like: tuple[int, ...], sums: Vector, values: Array, n: int) -> Vector:
    for i in range(n // 2):
        sums += pair_products(load(weights, i, like), peek(values, i, np.int32(0)))
    return sums


@inlined
def estimate(
    p: Position,
    tiles: int,
    counts: Array,
    favor: Array,
    goal: Objective,
    network: Network,
    values: Array,
) -> int:
    """The points to come from `p`, in UNITs. `values` is scratch for the layers."""
    first, second = leaders(counts, favor)
    describe(p, tiles, counts, first, second, values)
    sums = _layer(network[0], _WEIGHTS_1, splat(_SUMS_1, 0), values, LAYERS[0])
    sums = signed_shift(sums, _FIRST - _ONE) + load(network[1], 0, _SUMS_1)
    store(values, 0, rectified(sums, 0))
    middle = _layer(network[2], _WEIGHTS_2, load(network[3], 0, _SUMS_2), values, LAYERS[1])
    store(values, 0, rectified(middle, _LATER))
    store(
        values, 0, _layer(network[4], _WEIGHTS_3, load(network[5], 0, _SUMS_3), values, LAYERS[2])
    )
    at_stake = stakes(goal, tiles, counts[first], counts[second])
    total = 0
    for i in range(len(at_stake)):
        total += at_stake[i] * peek(values, i, np.int32(0))
    # The network corrects the guess that the first color goes as one group.
    return (total * (UNIT // 8) >> (_ONE + _LATER)) + UNIT * at_stake[1]


@inlined
def worth_trying(
    p: Position, seeds: Vector, tiles: int, counts: Array, first: int, hold: int
) -> Vector:
    """`seeds` without the first color, while the rest has over `hold` tiles and a group."""
    others = seeds & ~of_color(p, first)
    return others if tiles - counts[first] > hold and nonzero_lanes(others) else seeds
