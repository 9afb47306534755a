"""One layer of a network, in whole numbers, which give every CPU one answer."""

from typing import NamedTuple

import numpy as np

from tilefall.native.jit import inlined
from tilefall.native.memory import aligned
from tilefall.native.simd import Vector, load, pair_products, peek
from tilefall.samegame.kernel import Array

Like = tuple[np.integer, ...]


class Layer(NamedTuple):
    weights: Array  # for each pair of inputs, the two weights of each output in turn
    biases: Array


def fixed(numbers: Array, bits: int, dtype: type = np.int16) -> Array:
    """With so many fraction bits."""
    result, most = aligned(numbers.shape, dtype), np.iinfo(dtype).max
    result[:] = np.rint(numbers.astype(float) * 2**bits).clip(-most, most)
    return result


def layer_of(weights: Array, biases: Array, input_bits: int, bits: int) -> Layer:
    """From floating-point weights (inputs x outputs), which get `bits` fraction bits."""
    pairs = weights.reshape(-1, 2, len(biases)).transpose(0, 2, 1).ravel()
    return Layer(fixed(pairs, bits), fixed(biases, input_bits + bits, np.int32))


def likes(outputs: int) -> tuple[Like, Like]:
    """The vector types of a layer's weights and of its sums."""
    return (np.int16(0),) * 2 * outputs, (np.int32(0),) * outputs


@inlined
def add_inputs(
    sums: Vector, layer: Layer, like: Like, values: Array, start: int, end: int
) -> Vector:
    for i in range(start // 2, end // 2):
        sums += pair_products(load(layer.weights, i, like), peek(values, i, np.int32(0)))
    return sums


@inlined
def weighed(layer: Layer, like: tuple[Like, Like], values: Array, inputs: int) -> Vector:
    """The layer's sums for the first of `values`."""
    return add_inputs(load(layer.biases, 0, like[1]), layer, like[0], values, 0, inputs)
