"""The evaluation: a small integer network over the features.

It estimates the points still to come as a sum of four *stakes*, each times one output of the
network: a constant, what the first and the second color would score as one group each, and the
bonus. Integer arithmetic gives the same answers on every CPU.
"""

import functools
from pathlib import Path

import numpy as np

from tilefall.jit import inlined
from tilefall.samegame.features import FEATURES, Ranking
from tilefall.samegame.kernel import Array
from tilefall.simd.reductions import pair_products, rectified
from tilefall.simd.vector import load, peek, signed_shift, splat, store

LAYERS = (FEATURES, 32, 16, 8)
STAKES = 4
USUAL_TILES = 256  # a larger board is shown to the network scaled down to this many tiles
WEIGHTS = Path(__file__).with_name("weights")

# Fixed point: activations have 10 fraction bits, first-layer weights 14 and the others 12.
_ONE, _FIRST, _LATER = 10, 14, 12
_WEIGHTS_1, _WEIGHTS_2, _WEIGHTS_3 = ((np.int16(0),) * 2 * n for n in LAYERS[1:])
_SUMS_1, _SUMS_2, _SUMS_3 = ((np.int32(0),) * n for n in LAYERS[1:])
_H1, _H2, _H3 = LAYERS[1:]

Network = tuple[Array, ...]  # weights and biases of each layer in turn


def quantized(layers: list[Array]) -> Network:
    """Floating-point weights (inputs x outputs) and biases, as the kernel reads them."""
    network = []
    for depth, (weights, biases) in enumerate(zip(layers[::2], layers[1::2], strict=True)):
        bits = _LATER if depth else _FIRST
        fixed = np.rint(weights * 2**bits).clip(-32767, 32767).astype(np.int16)
        pairs = fixed.reshape(-1, 2, len(biases)).transpose(0, 2, 1)
        network.append(_aligned(pairs.ravel()))
        network.append(np.rint(biases * 2 ** (bits + _ONE if depth else _ONE)).astype(np.int32))
    return tuple(network)


def _aligned(array: Array) -> Array:
    memory = np.zeros(array.size + 32, array.dtype)
    start = -memory.ctypes.data % 64 // array.itemsize
    memory[start : start + array.size] = array
    return memory[start : start + array.size]


@inlined
def ranked(counts: Array, favor: Array) -> Ranking:
    """The three color codes with the most tiles, each count weighted by favor[code]."""
    a = b = c = 0
    for code in range(1, len(counts)):
        key = counts[code] * favor[code] * 16 + code
        a, key = max(a, key), min(a, key)
        b, key = max(b, key), min(b, key)
        c = max(c, key)
    return a & 15, b & 15, c & 15


@inlined
def outputs(network: Network, values: Array, tiles: int) -> None:
    """Run the network on the features in `values`, which then holds the outputs, as int32."""
    sums = splat(_SUMS_1, 0)
    for i in range(FEATURES // 2):
        sums += pair_products(load(network[0], i, _WEIGHTS_1), peek(values, i, np.int32(0)))
    sums = signed_shift(sums, _FIRST - _ONE)
    if tiles > USUAL_TILES:
        sums = signed_shift(sums * (1024 * USUAL_TILES // tiles), 10)
    store(values, 0, rectified(sums + load(network[1], 0, _SUMS_1), 0))
    middle = load(network[3], 0, _SUMS_2)
    for i in range(_H1 // 2):
        middle += pair_products(load(network[2], i, _WEIGHTS_2), peek(values, i, np.int32(0)))
    store(values, 0, rectified(middle, _LATER))
    last = load(network[5], 0, _SUMS_3)
    for i in range(_H2 // 2):
        last += pair_products(load(network[4], i, _WEIGHTS_3), peek(values, i, np.int32(0)))
    store(values, 0, last)


@inlined
def estimate(values: Array, stakes: tuple[int, int, int, int]) -> int:
    """Sixteen times the points to come, from the network's outputs."""
    total = 0
    for i in range(STAKES):
        total += stakes[i] * peek(values, i, np.int32(0))
    return (total >> (_ONE + _LATER - 1)) + 16 * stakes[1]


@functools.cache
def trained(name: str) -> Network:
    """One of the networks that ship with the package."""
    with np.load(WEIGHTS / f"{name}.npz") as file:
        return quantized([file[f"arr_{i}"] for i in range(2 * len(LAYERS) - 2)])
