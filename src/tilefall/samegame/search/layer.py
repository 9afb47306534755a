"""A fully connected layer of a neural network, in fixed point.

Inputs and weights are 16-bit integers and sums are 32-bit, so every CPU gives the same answer. The
inputs are taken two at a time, as one SIMD instruction multiplies a pair and adds the products.
"""

from typing import NamedTuple

import numpy as np

from tilefall.native.jit import inlined
from tilefall.native.memory import aligned
from tilefall.native.simd import Vector, load, pair_products, peek
from tilefall.samegame.kernel import Array

VectorType = tuple[np.integer, ...]  # a zero for each lane; compiled code reads only its type


class Layer(NamedTuple):
    weights: Array  # for each pair of inputs, the two weights of each output in turn
    biases: Array


def fixed_point(numbers: Array, fraction_bits: int, dtype: type = np.int16) -> Array:
    """`numbers` times 2**fraction_bits, rounded, and clipped to what `dtype` can hold."""
    largest = np.iinfo(dtype).max
    result = aligned(numbers.shape, dtype)
    result[:] = np.rint(numbers.astype(float) * 2**fraction_bits).clip(-largest, largest)
    return result


def quantize_layer(weights: Array, biases: Array, input_bits: int, weight_bits: int) -> Layer:
    """A layer from floating-point weights, indexed [input, output].

    Its sums have as many fraction bits as its inputs and its weights together.
    """
    pairs = weights.reshape(-1, 2, len(biases)).transpose(0, 2, 1).ravel()
    return Layer(
        fixed_point(pairs, weight_bits), fixed_point(biases, input_bits + weight_bits, np.int32)
    )


def vector_types(outputs: int) -> tuple[VectorType, VectorType]:
    """For a layer with so many outputs, the types of its weights for one pair, and of its sums."""
    return (np.int16(0),) * 2 * outputs, (np.int32(0),) * outputs


@inlined
def add_inputs(
    sums: Vector, layer: Layer, weight_type: VectorType, inputs: Array, start: int, end: int
) -> Vector:
    """`sums` plus the weighted inputs[start:end]."""
    for pair in range(start // 2, end // 2):
        weights = load(layer.weights, pair, weight_type)
        sums += pair_products(weights, peek(inputs, pair, np.int32(0)))
    return sums


@inlined
def weighted_sums(
    layer: Layer, types: tuple[VectorType, VectorType], inputs: Array, count: int
) -> Vector:
    """The layer's biases plus the weighted inputs[:count]."""
    return add_inputs(load(layer.biases, 0, types[1]), layer, types[0], inputs, 0, count)
