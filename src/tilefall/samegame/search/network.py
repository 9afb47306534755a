"""The small neural network that evaluates SameGame positions, and its weight files.

It has three fully connected layers in fixed point, with ReLU between them. Its inputs are the
pattern counts of features.py. Some networks also have an encoder (positional.py), whose output is
appended to those. evaluation.py turns the network's outputs into points.
"""

import functools
from pathlib import Path
from typing import NamedTuple

import numpy as np

from tilefall.errors import TilefallError
from tilefall.native.jit import inlined
from tilefall.native.simd import clipped_relu, peek, store
from tilefall.samegame.kernel import Array
from tilefall.samegame.search.features import FEATURE_COUNT, FEATURE_NAMES
from tilefall.samegame.search.layer import (
    Layer,
    add_inputs,
    fixed_point,
    quantize_layer,
    vector_types,
    weighted_sums,
)
from tilefall.samegame.search.positional import (
    EMBEDDING_SIZE,
    ENCODER_WIDTH,
    NO_ENCODER,
    Encoder,
    quantize_encoder,
)

LAYER_SIZES = (FEATURE_COUNT, 32, 16, 8)
SCRATCH_LENGTH = FEATURE_COUNT + ENCODER_WIDTH  # the int16 numbers that one evaluation needs
WEIGHTS_FOLDER = Path(__file__).with_name("weights")

# Fraction bits. The inputs have none.
_ACTIVATION_BITS = 10
_FIRST_WEIGHT_BITS = 14
_WEIGHT_BITS = 12
OUTPUT_BITS = _ACTIVATION_BITS + _WEIGHT_BITS

_FIRST_TYPES, _MIDDLE_TYPES, _LAST_TYPES = map(vector_types, LAYER_SIZES[1:])


class Network(NamedTuple):
    first: Layer
    middle: Layer
    last: Layer
    encoder: Encoder  # or NO_ENCODER


def save_layers(path: Path, layers: list[Array]) -> None:
    """Write a weight file, which also names the features that the network was trained on.

    `layers` has floating-point weights, indexed [input, output], and biases in turn: six arrays for
    the network's own layers, and six more if it has an encoder.
    """
    np.savez(path, *layers, features=np.array(FEATURE_NAMES))


def load_layers(path: Path) -> list[Array]:
    with np.load(path) as file:
        if "features" not in file or tuple(file["features"]) != FEATURE_NAMES:
            raise TilefallError(f"{path} was trained on other features than this version computes")
        return [file[f"arr_{i}"] for i in range(len(file) - 1)]


def quantize(layers: list[Array]) -> Network:
    """The fixed-point network for the floating-point layers of a weight file."""
    return Network(
        quantize_layer(layers[0], layers[1], 0, _FIRST_WEIGHT_BITS),
        quantize_layer(layers[2], layers[3], _ACTIVATION_BITS, _WEIGHT_BITS),
        quantize_layer(layers[4], layers[5], _ACTIVATION_BITS, _WEIGHT_BITS),
        quantize_encoder(layers[6:]) if layers[6:] else NO_ENCODER,
    )


@functools.cache
def shipped_network(name: str) -> Network:
    return quantize(load_layers(WEIGHTS_FOLDER / f"{name}.npz"))


def with_weight_noise(network: Network, deviation: float, seed: int) -> Network:
    """`network` with each weight of its last layer multiplied by a random factor near 1.

    Searches with different noise make different mistakes.
    """
    if not deviation:
        return network
    weights, biases = network.last
    factors = np.random.default_rng(seed).normal(1, deviation, len(weights))
    return network._replace(last=Layer(fixed_point(weights * factors, 0), biases))


@inlined
def has_encoder(network: Network) -> bool:
    return len(network.encoder.tables) > 0


@inlined
def forward(network: Network, scratch: Array) -> None:
    """Run the network on the inputs in `scratch`. Each layer's results overwrite its inputs."""
    sums = weighted_sums(network.first, _FIRST_TYPES, scratch, FEATURE_COUNT)
    if has_encoder(network):
        end = FEATURE_COUNT + EMBEDDING_SIZE
        sums = add_inputs(sums, network.first, _FIRST_TYPES[0], scratch, FEATURE_COUNT, end)
    store(scratch, 0, clipped_relu(sums, _FIRST_WEIGHT_BITS - _ACTIVATION_BITS))
    middle_sums = weighted_sums(network.middle, _MIDDLE_TYPES, scratch, LAYER_SIZES[1])
    store(scratch, 0, clipped_relu(middle_sums, _WEIGHT_BITS))
    store(scratch, 0, weighted_sums(network.last, _LAST_TYPES, scratch, LAYER_SIZES[2]))


@inlined
def output(scratch: Array, index: int) -> int:
    """One output after `forward`, with OUTPUT_BITS fraction bits."""
    return peek(scratch, index, np.int32(0))
