"""Vector operations that change the number or width of lanes: sums, a hash, a network's layers.

Each public function is a Numba intrinsic: given its arguments' types, it returns a signature and a
function `build` that writes the LLVM instructions.
"""

import random
from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic

from tilefall.native.simd.vector import (
    I8,
    I16,
    I32,
    I64,
    VectorType,
    broadcast,
    call_llvm,
    is_wasm,
    on_halves,
    popcount,
    shuffle,
)

_SIXTEEN_SUMS = VectorType(types.int16, 16)


@intrinsic
def totals(_: Any, vectors: Any) -> Any:
    """Lane i is the sum of the lanes of `vectors[i]`, for a tuple of 16 vectors."""

    def build(context: Any, builder: Any, _: Any, args: Any) -> Any:
        return _horizontal_sums(builder, cgutils.unpack_tuple(builder, args[0]))

    return _SIXTEEN_SUMS(vectors), build


@intrinsic
def popcounts(_: Any, vectors: Any) -> Any:
    """Lane i is the number of set bits in `vectors[i]`, for a tuple of 16 vectors."""
    vector = vectors[0]

    def build(context: Any, builder: Any, _: Any, args: Any) -> Any:
        rows = cgutils.unpack_tuple(builder, args[0])
        if vector.lanes > 16 or vector.element.bitwidth > 16:
            return _horizontal_sums(builder, [popcount(builder, row) for row in rows])
        # Counting by bytes is cheaper, and sixteen counts of at most 8 cannot overflow one. So the
        # two bytes of a lane are summed side by side, and added together only at the end.
        as_bytes = ir.VectorType(I8, 2 * vector.lanes)
        rows = [call_llvm(builder, "ctpop", as_bytes, builder.bitcast(r, as_bytes)) for r in rows]
        sums = _horizontal_sums(builder, [builder.bitcast(row, vector.llvm) for row in rows])
        low_bytes = builder.and_(sums, sums.type([255] * 16))
        high_bytes = builder.lshr(sums, sums.type([8] * 16))
        return builder.add(low_bytes, high_bytes)

    return _SIXTEEN_SUMS(vectors), build


def _horizontal_sums(builder: Any, vectors: Any) -> Any:
    """Lane i is the sum of the lanes of `vectors[i]`, for 16 vectors.

    Each round merges pairs of vectors, as a transposition does, so there are half as many vectors
    and each holds twice as many sums. With two lanes, [a0 a1] and [b0 b1] become [a0 b1] + [a1 b0].
    That takes a third of the work of 16 separate sums.
    """
    rows = [_narrowed(builder, vector) for vector in vectors]
    if is_wasm(builder):
        return _wasm_horizontal_sums(builder, rows)
    for k in 8, 4, 2, 1:
        straight = [i + 16 if i & k else i for i in range(16)]
        crossed = [i ^ k for i in straight]
        pairs = zip(rows[:k], rows[k:], strict=True)
        rows = [_add_shuffles(builder, a, b, straight, crossed) for a, b in pairs]
    return rows[0]


def _wasm_horizontal_sums(builder: Any, rows: list[Any]) -> Any:
    """The same in 128 bits, using only shuffles that a browser turns into one instruction."""
    rows = [_add_shuffles(builder, row, row, range(8), range(8, 16)) for row in rows]
    for k in 1, 2, 4:
        # Interleave the low halves of two rows, k lanes at a time; and likewise the high halves.
        low = [i % k + i // (2 * k) * k + 8 * (i // k % 2) for i in range(8)]
        high = [i + 4 for i in low]
        pairs = zip(rows[::2], rows[1::2], strict=True)
        rows = [_add_shuffles(builder, a, b, low, high) for a, b in pairs]
    return shuffle(builder, rows[0], rows[1], range(16))


def _add_shuffles(builder: Any, a: Any, b: Any, first_order: Any, second_order: Any) -> Any:
    return builder.add(shuffle(builder, a, b, first_order), shuffle(builder, a, b, second_order))


def _narrowed(builder: Any, value: Any) -> Any:
    """`value` as 16 lanes of 16 bits with the same total."""
    lanes = value.type.count
    if value.type.element.width > 16:
        value = builder.trunc(value, ir.VectorType(I16, lanes))
    zero = value.type(None)
    if lanes == 32:
        return _add_shuffles(builder, value, zero, range(16), range(16, 32))
    return shuffle(builder, value, zero, range(16))


@intrinsic
def digest(_: Any, vectors: Any) -> Any:
    """A 64-bit hash of a tuple of vectors, like the NH hash of UMAC."""

    def build(context: Any, builder: Any, _: Any, args: Any) -> Any:
        keys = random.Random(1)
        words = vectors[0].bits // 64
        as_halves = ir.VectorType(I32, 2 * words)
        as_words = ir.VectorType(I64, words)

        # Add a key to each 32-bit half of each word, multiply the two halves, and sum the products.
        total = as_words(None)
        for vector in cgutils.unpack_tuple(builder, args[0]):
            key = as_halves([keys.getrandbits(31) for _ in range(2 * words)])
            keyed = builder.bitcast(builder.add(builder.bitcast(vector, as_halves), key), as_words)
            low = builder.and_(keyed, as_words([0xFFFFFFFF] * words))
            high = builder.lshr(keyed, as_words([32] * words))
            total = builder.add(total, builder.mul(low, high))
        result = call_llvm(builder, "vector.reduce.add", I64, total)

        # Mix the sum, so that any of its bits can serve as an index.
        result = builder.xor(result, builder.lshr(result, I64(29)))
        result = builder.mul(result, I64(keys.getrandbits(63) | 1))
        return builder.xor(result, builder.lshr(result, I64(32)))

    return types.int64(vectors), build


@intrinsic
def pair_products(_: Any, weights: Any, pair: Any) -> Any:
    """Lane i is weights[2i] * a + weights[2i + 1] * b, where `pair` packs 16-bit a and b."""
    result = VectorType(types.int32, weights.lanes // 2)

    def build(context: Any, builder: Any, _: Any, args: Any) -> Any:
        repeated = broadcast(context, builder, result, args[1], types.int32)
        pairs = builder.bitcast(repeated, weights.llvm)
        if builder.module.triple.startswith(("x86_64", "wasm")):
            return _multiply_add(context, builder, args[0], pairs)
        wide = ir.VectorType(I32, weights.lanes)
        products = builder.mul(builder.sext(args[0], wide), builder.sext(pairs, wide))
        even, odd = range(0, weights.lanes, 2), range(1, weights.lanes, 2)
        return _add_shuffles(builder, products, products, even, odd)

    return result(weights, types.int32), build


def _multiply_add(context: Any, builder: Any, a: Any, b: Any) -> Any:
    """The instruction made for `pair_products`, which LLVM does not reliably pick by itself."""
    lanes = a.type.count
    has_avx2 = not is_wasm(builder) and "+avx2" in context.codegen().magic_tuple()[2]
    if lanes > (16 if has_avx2 else 8):
        return on_halves(builder, lambda *halves: _multiply_add(context, builder, *halves), a, b)
    if is_wasm(builder):
        name = "llvm.wasm.dot"
    elif lanes == 16:
        name = "llvm.x86.avx2.pmadd.wd"
    else:
        name = "llvm.x86.sse2.pmadd.wd"
    signature = ir.FunctionType(ir.VectorType(I32, lanes // 2), [a.type, a.type])
    return builder.call(cgutils.get_or_insert_function(builder.module, signature, name), [a, b])


@intrinsic
def clipped_relu(_: Any, vector: Any, shift: Any) -> Any:
    """A clipped ReLU: 32-bit lanes shifted right, held between 0 and 32767, and cut to 16 bits."""
    result = VectorType(types.int16, vector.lanes)

    def build(context: Any, builder: Any, _: Any, args: Any) -> Any:
        value = builder.ashr(args[0], broadcast(context, builder, vector, args[1], types.int32))
        value = call_llvm(builder, "smax", vector.llvm, value, vector.llvm(None))
        value = call_llvm(builder, "smin", vector.llvm, value, vector.llvm([32767] * vector.lanes))
        return builder.trunc(value, result.llvm)

    return result(vector, types.int32), build
