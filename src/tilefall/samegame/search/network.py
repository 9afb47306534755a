"""A small network over the features and perhaps the sight, and its files."""

import functools
from pathlib import Path
from typing import NamedTuple

import numpy as np

from tilefall.errors import TilefallError
from tilefall.native.jit import inlined
from tilefall.native.simd import peek, rectified, store
from tilefall.samegame.kernel import Array
from tilefall.samegame.search.features import FEATURES, NAMES
from tilefall.samegame.search.layer import Layer, add_inputs, fixed, layer_of, likes, weighed
from tilefall.samegame.search.sight import BLIND, VIEW, WIDTH, Sight, sight_of

LAYERS = (FEATURES, 32, 16, 8)
VALUES = FEATURES + WIDTH  # the room that the inputs need
WEIGHTS = Path(__file__).with_name("weights")

# Fixed point: activations have 10 fraction bits, first-layer weights 14 and the others 12.
_ONE, _FIRST, _LATER = 10, 14, 12
OUTPUT_BITS = _ONE + _LATER
_LIKES_1, _LIKES_2, _LIKES_3 = map(likes, LAYERS[1:])


class Network(NamedTuple):
    first: Layer
    middle: Layer
    last: Layer
    sight: Sight


def save_layers(path: Path, layers: list[Array]) -> None:
    """Store floating-point weights (inputs x outputs) and biases, and the features they read.

    Three layers are the network's own. Three more are its sight, whose sum follows the features.
    """
    np.savez(path, *layers, features=np.array(NAMES))


def load_layers(path: Path) -> list[Array]:
    with np.load(path) as file:
        if "features" not in file or tuple(file["features"]) != NAMES:
            raise TilefallError(f"{path} was trained on other features than this version computes")
        return [file[f"arr_{i}"] for i in range(len(file) - 1)]


def quantized(layers: list[Array]) -> Network:
    """Floating-point layers as the kernel reads them."""
    return Network(
        layer_of(layers[0], layers[1], 0, _FIRST),
        layer_of(layers[2], layers[3], _ONE, _LATER),
        layer_of(layers[4], layers[5], _ONE, _LATER),
        sight_of(layers[6:]) if layers[6:] else BLIND,
    )


@functools.cache
def trained(name: str) -> Network:
    """One of the networks that ship with the package."""
    return quantized(load_layers(WEIGHTS / f"{name}.npz"))


def jittered(network: Network, amount: float, seed: int) -> Network:
    """`network` with other blind spots: each last weight changes by about `amount` of itself."""
    if not amount:
        return network
    weights, biases = network.last
    factors = np.random.default_rng(seed).normal(1, amount, len(weights))
    return network._replace(last=Layer(fixed(weights * factors, 0), biases))


@inlined
def sees(network: Network) -> bool:
    return len(network.sight.tables) > 0


@inlined
def forward(network: Network, values: Array) -> None:
    """Replace the inputs in `values` by the outputs, which `output` reads."""
    sums = weighed(network.first, _LIKES_1, values, FEATURES)
    if sees(network):
        sums = add_inputs(sums, network.first, _LIKES_1[0], values, FEATURES, FEATURES + VIEW)
    store(values, 0, rectified(sums, _FIRST - _ONE))
    store(values, 0, rectified(weighed(network.middle, _LIKES_2, values, LAYERS[1]), _LATER))
    store(values, 0, weighed(network.last, _LIKES_3, values, LAYERS[2]))


@inlined
def output(values: Array, index: int) -> int:
    return peek(values, index, np.int32(0))
