"""Making vectors, moving and comparing their lanes, and counting bits, for compiled code.

Each function is a Numba *intrinsic*. Numba calls it while compiling, with a context, which we
ignore, and the types of the arguments. It returns a signature, written `result(*arguments)`, and a
function `build` that writes the LLVM instructions. An argument `like` only gives a vector's type.
"""

from collections.abc import Callable
from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic

from tilefall.native.simd.vector import (
    I8,
    I32,
    I64,
    VectorType,
    broadcast,
    call_llvm,
    is_wasm,
    on_halves,
    popcount,
    shuffle,
    vector_type,
)

int64, uint64 = types.int64, types.uint64  # conversions, for kernels that do without NumPy


def _building(write: Callable[..., Any]) -> Callable[..., Any]:
    """The `build` function for `write(builder, *args)`, which needs nothing else."""
    return lambda context, builder, signature, args: write(builder, *args)


# Making a vector


@intrinsic
def splat(_: Any, like: Any, value: Any) -> Any:
    """A vector with `value` in every lane."""
    vector = vector_type(like)

    def build(context: Any, builder: Any, _: Any, args: Any) -> Any:
        return broadcast(context, builder, vector, args[1], value)

    return vector(like, value), build


@intrinsic
def vector_of(_: Any, like: Any, numbers: Any) -> Any:
    """A vector that starts with a tuple of numbers, and goes on with zeros.

    The first are put in last, so a loop that changes only those need not build the rest again.
    """
    vector = vector_type(like)

    def build(context: Any, builder: Any, _: Any, args: Any) -> Any:
        result = vector.llvm(None)
        values = cgutils.unpack_tuple(builder, args[1])
        for i in reversed(range(len(values))):
            element = context.cast(builder, values[i], numbers[i], vector.element)
            result = builder.insert_element(result, element, I32(i))
        return result

    return vector(like, numbers), build


@intrinsic
def lane_numbers(_: Any, like: Any) -> Any:
    """The vector 0, 1, 2..."""
    vector = vector_type(like)
    return vector(like), lambda *_: vector.llvm(list(range(vector.lanes)))


@intrinsic(prefer_literal=True)
def zeros(_: Any, array: Any, lanes: Any) -> Any:
    """A zero vector of the array's element type. `lanes` must be a constant."""
    vector = VectorType(array.dtype, lanes.literal_value)
    return vector(array, lanes), lambda *_: vector.llvm(None)


# Reading and moving lanes


@intrinsic
def lane(_: Any, vector: Any, index: Any) -> Any:
    """The unsigned number in one lane."""

    def write(builder: Any, value: Any, i: Any) -> Any:
        return builder.zext(builder.extract_element(value, i), I64)

    return types.int64(vector, types.intp), _building(write)


@intrinsic
def from_next(_: Any, vector: Any) -> Any:
    """Lane i gets lane i + 1, and the last lane gets 0."""
    zero = vector.llvm(None)
    order = range(1, vector.lanes + 1)
    return vector(vector), _building(lambda builder, value: shuffle(builder, value, zero, order))


@intrinsic
def from_previous(_: Any, vector: Any) -> Any:
    """Lane i gets lane i - 1, and the first lane gets 0."""
    zero = vector.llvm(None)
    order = range(vector.lanes - 1, 2 * vector.lanes - 1)
    return vector(vector), _building(lambda builder, value: shuffle(builder, zero, value, order))


# Lane by lane


def _comparison(operator: str) -> Callable[..., Any]:
    return _building(
        lambda builder, a, b: builder.sext(builder.icmp_signed(operator, a, b), a.type)
    )


@intrinsic
def equal(_: Any, a: Any, b: Any) -> Any:
    """All ones in the lanes where `a` and `b` are equal, and 0 in the others."""
    return a(a, a), _comparison("==")


@intrinsic
def greater(_: Any, a: Any, b: Any) -> Any:
    """All ones in the lanes where `a` is greater, as a signed number, and 0 in the others."""
    return a(a, a), _comparison(">")


@intrinsic
def maximum(_: Any, a: Any, b: Any) -> Any:
    """The larger of each pair of lanes, as signed numbers."""
    return a(a, a), _building(lambda builder, *pair: call_llvm(builder, "smax", a.llvm, *pair))


@intrinsic
def average(_: Any, a: Any, b: Any) -> Any:
    """Half the sum of each pair of unsigned lanes, rounded up. The sum need not fit in a lane."""

    def write(builder: Any, *pair: Any) -> Any:
        if is_wasm(builder) and a.element.bitwidth == 16:  # LLVM often misses the instruction there
            return _wasm_average(builder, *pair)
        wide = ir.VectorType(ir.IntType(2 * a.element.bitwidth), a.lanes)
        one = wide([1] * a.lanes)
        total = builder.add(*(builder.zext(value, wide) for value in pair))
        return builder.trunc(builder.lshr(builder.add(total, one), one), a.llvm)

    return a(a, a), _building(write)


def _wasm_average(builder: Any, a: Any, b: Any) -> Any:
    if a.type.count * a.type.element.width == 128:  # all that the instruction takes
        return call_llvm(builder, "wasm.avgr.unsigned", a.type, a, b)
    return on_halves(builder, lambda *halves: _wasm_average(builder, *halves), a, b)


@intrinsic
def signed_shift(_: Any, vector: Any, bits: Any) -> Any:
    """`vector >> bits` that keeps each lane's sign."""

    def build(context: Any, builder: Any, _: Any, args: Any) -> Any:
        return builder.ashr(args[0], broadcast(context, builder, vector, args[1], bits))

    return vector(vector, bits), build


@intrinsic
def lane_counts(_: Any, vector: Any) -> Any:
    """The number of set bits in each lane."""
    return vector(vector), _building(popcount)


# From a vector to a number


@intrinsic
def nonzero_lanes(_: Any, vector: Any) -> Any:
    """A number whose bit i tells whether lane i is not 0."""

    def write(builder: Any, value: Any) -> Any:
        flags = builder.icmp_unsigned("!=", value, vector.llvm(None))
        if is_wasm(builder) and vector.lanes >= 32:  # there LLVM gets the cast below wrong
            return builder.zext(_wasm_bitmask(builder, builder.sext(flags, vector.llvm)), I64)
        return builder.zext(builder.bitcast(flags, ir.IntType(vector.lanes)), I64)

    return types.int64(vector), _building(write)


def _wasm_bitmask(builder: Any, value: Any) -> Any:
    """The lanes' sign bits as a number. The instruction takes 128 bits at a time."""
    lanes_at_a_time = 128 // value.type.element.width
    bits = I32(0)
    for first in range(0, value.type.count, lanes_at_a_time):
        part = shuffle(builder, value, value, range(first, first + lanes_at_a_time))
        signs = call_llvm(builder, "wasm.bitmask", I32, part)
        bits = builder.or_(bits, builder.shl(signs, I32(first)))
    return bits


@intrinsic
def lane_sum(_: Any, vector: Any) -> Any:
    """The sum of the lanes, which must fit in one lane."""

    def write(builder: Any, value: Any) -> Any:
        total = call_llvm(builder, "vector.reduce.add", vector.llvm.element, value)
        return builder.zext(total, I64)

    return types.int64(vector), _building(write)


@intrinsic
def count(_: Any, vector: Any) -> Any:
    """The number of set bits in the whole vector."""

    def write(builder: Any, value: Any) -> Any:
        as_words = ir.VectorType(I64, vector.bits // 64)
        counts = call_llvm(builder, "ctpop", as_words, builder.bitcast(value, as_words))
        return call_llvm(builder, "vector.reduce.add", I64, counts)

    return types.int64(vector), _building(write)


# Prefix scans


@intrinsic
def running_sum(_: Any, vector: Any) -> Any:
    """Lane i gets the sum of lanes 0 to i."""
    return vector(vector), _prefix_scan(vector, lambda builder, a, b: builder.add(a, b))


@intrinsic
def running_max(_: Any, vector: Any) -> Any:
    """Each byte of lane i gets the largest of that byte in lanes 0 to i."""
    as_bytes = ir.VectorType(I8, vector.bits // 8)

    def larger(builder: Any, a: Any, b: Any) -> Any:
        pair = builder.bitcast(a, as_bytes), builder.bitcast(b, as_bytes)
        return builder.bitcast(call_llvm(builder, "umax", as_bytes, *pair), vector.llvm)

    return vector(vector), _prefix_scan(vector, larger)


def _prefix_scan(vector: VectorType, combine: Callable[..., Any]) -> Callable[..., Any]:
    """Combine each lane with the one 1 before it, then 2 before it, then 4 and so on.

    Lanes move cheaply only within 128 bits. So each such block is scanned on its own, and then
    combined with the last lanes of the blocks before it.
    """
    lanes = vector.lanes
    block = min(lanes, 128 // vector.element.bitwidth)

    def partner(i: int, distance: int) -> int:
        """The lane that lane i is combined with. From `lanes` on, they are zeros."""
        if distance >= block:
            return (i & -distance) - 1 if i & distance else lanes
        if i % block >= distance:
            return i - distance
        # Any zero would do. This one makes the whole shuffle a shift of each block.
        return lanes + block + i - distance

    def write(builder: Any, value: Any) -> Any:
        for power in range(lanes.bit_length() - 1):
            partners = [partner(i, 1 << power) for i in range(lanes)]
            value = combine(builder, value, shuffle(builder, value, vector.llvm(None), partners))
        return value

    return _building(write)


# On single numbers


@intrinsic
def lowest_bit(_: Any, number: Any) -> Any:
    """The place of the lowest set bit of a 64-bit number that is not 0."""
    build = _building(lambda builder, value: builder.cttz(value, cgutils.true_bit))
    return types.int64(number), build


@intrinsic
def bit_count(_: Any, number: Any) -> Any:
    """The number of set bits in a 64-bit number."""
    return types.int64(number), _building(lambda builder, value: builder.ctpop(value))


@intrinsic
def select(_: Any, test: Any, a: Any, b: Any) -> Any:
    """`a if test else b` for numbers, without a branch, where no CPU could predict the `test`."""

    def write(builder: Any, *args: Any) -> Any:
        choice = builder.select(*args)
        choice.set_metadata("unpredictable", builder.module.add_metadata([]))
        return choice

    return types.int64(types.boolean, types.int64, types.int64), _building(write)
