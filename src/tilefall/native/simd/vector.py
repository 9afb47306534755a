"""A Numba type that is an LLVM vector of whole numbers.

Vectors support & | ^ ~ + - *, and << >> by a number. A vector type is named by a *like*: another
vector, or a tuple with one NumPy scalar for each lane, which is how Python passes a shape in.
"""

import operator
from collections.abc import Callable
from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.core.typing.templates import AbstractTemplate, infer_global
from numba.extending import intrinsic, lower_builtin, models, register_model

I32, I64 = ir.IntType(32), ir.IntType(64)
int64, uint64 = types.int64, types.uint64  # conversions, for kernels that do without NumPy


class VectorType(types.Type):
    def __init__(self, element: Any, lanes: int) -> None:
        self.element, self.lanes = element, lanes
        super().__init__(f"vector_{lanes}x{element}")

    @property
    def llvm(self) -> Any:
        return ir.VectorType(ir.IntType(self.element.bitwidth), self.lanes)


@register_model(VectorType)
class _VectorModel(models.PrimitiveModel):
    def __init__(self, manager: Any, vector: VectorType) -> None:
        super().__init__(manager, vector, vector.llvm)


def named(like: Any) -> VectorType:
    return like if isinstance(like, VectorType) else VectorType(like.dtype, like.count)


def shuffle(builder: Any, a: Any, b: Any, order: Any) -> Any:
    order = list(order)
    return builder.shuffle_vector(a, b, ir.Constant(ir.VectorType(I32, len(order)), order))


def is_wasm(builder: Any) -> bool:
    return "wasm" in builder.module.triple


def _splat(context: Any, builder: Any, vector: VectorType, value: Any, source: Any) -> Any:
    zero = vector.llvm(None)
    first = builder.insert_element(
        zero, context.cast(builder, value, source, vector.element), I32(0)
    )
    return shuffle(builder, first, zero, [0] * vector.lanes)


def call(builder: Any, name: str, result: Any, *args: Any) -> Any:
    """Call the LLVM intrinsic `name` for the type of the last argument."""
    last = args[-1].type
    suffix = f"v{last.count}{last.element.intrinsic_name}" if hasattr(last, "count") else last
    signature = ir.FunctionType(result, [arg.type for arg in args])
    function = cgutils.get_or_insert_function(builder.module, signature, f"llvm.{name}.{suffix}")
    return builder.call(function, args)


def _by_blocks(builder: Any, name: str, a: Any, b: Any) -> Any:
    """`call` an intrinsic that takes only 128 bits."""
    lanes = a.type.count
    if lanes * a.type.element.width == 128:
        return call(builder, name, a.type, a, b)
    low, high = (
        _by_blocks(builder, name, shuffle(builder, a, a, half), shuffle(builder, b, b, half))
        for half in (range(lanes // 2), range(lanes // 2, lanes))
    )
    return shuffle(builder, low, high, range(lanes))


def _operator(name: str, *functions: Callable[..., Any]) -> None:
    """Define `vector op vector` and `vector op number` as the LLVM instruction `name`."""

    def generic(_: Any, args: Any, keywords: Any) -> Any:
        a, b = args
        if isinstance(a, VectorType) and (a == b or isinstance(b, types.Integer)):
            return a(a, types.unliteral(b))
        return None

    def build(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        a, b = signature.args
        other = args[1] if a == b else _splat(context, builder, a, args[1], b)
        return getattr(builder, name)(args[0], other)

    for function in functions:
        infer_global(function)(type("Operator", (AbstractTemplate,), {"generic": generic}))
        lower_builtin(function, VectorType, VectorType)(build)
        lower_builtin(function, VectorType, types.Integer)(build)


_operator("and_", operator.and_, operator.iand)
_operator("or_", operator.or_, operator.ior)
_operator("xor", operator.xor, operator.ixor)
_operator("add", operator.add, operator.iadd)
_operator("sub", operator.sub, operator.isub)
_operator("mul", operator.mul, operator.imul)
_operator("shl", operator.lshift, operator.ilshift)
_operator("lshr", operator.rshift, operator.irshift)


@infer_global(operator.invert)
class _Invert(AbstractTemplate):
    def generic(self, args: Any, keywords: Any) -> Any:
        return args[0](args[0]) if isinstance(args[0], VectorType) else None


@lower_builtin(operator.invert, VectorType)
def _invert(context: Any, builder: Any, signature: Any, args: Any) -> Any:
    return builder.not_(args[0])


@intrinsic
def splat(_: Any, like: Any, value: Any) -> Any:
    """A vector with `value` in every lane."""
    vector = named(like)
    return vector(like, value), lambda c, b, _, args: _splat(c, b, vector, args[1], value)


@intrinsic
def vector_of(_: Any, like: Any, numbers: Any) -> Any:
    """A vector that starts with a tuple of numbers, and goes on with zeros.

    The first are put in last, so a loop that changes only those need not build the rest again.
    """
    vector = named(like)

    def build(context: Any, builder: Any, _: Any, args: Any) -> Any:
        value = vector.llvm(None)
        for i, number in reversed(list(enumerate(cgutils.unpack_tuple(builder, args[1])))):
            number = context.cast(builder, number, numbers[i], vector.element)
            value = builder.insert_element(value, number, I32(i))
        return value

    return vector(like, numbers), build


@intrinsic
def lane_numbers(_: Any, like: Any) -> Any:
    """The vector 0, 1, 2..."""
    vector = named(like)
    return vector(like), lambda *_: vector.llvm(list(range(vector.lanes)))


@intrinsic(prefer_literal=True)
def zeros(_: Any, array: Any, lanes: Any) -> Any:
    """A zero vector of the array's element type. `lanes` must be a constant."""
    vector = VectorType(array.dtype, lanes.literal_value)
    return vector(array, lanes), lambda *_: vector.llvm(None)


@intrinsic
def lane(_: Any, vector: Any, index: Any) -> Any:
    """The unsigned number in one lane."""
    signature = types.int64(vector, types.intp)
    return signature, lambda c, b, _, args: b.zext(b.extract_element(*args), I64)


@intrinsic
def from_next(_: Any, vector: Any) -> Any:
    """Lane i gets lane i + 1, and the last lane 0."""
    order = range(1, vector.lanes + 1)
    return vector(vector), lambda c, b, _, args: shuffle(b, args[0], vector.llvm(None), order)


@intrinsic
def from_previous(_: Any, vector: Any) -> Any:
    """Lane i gets lane i - 1, and the first lane 0."""
    order = range(vector.lanes - 1, 2 * vector.lanes - 1)
    return vector(vector), lambda c, b, _, args: shuffle(b, vector.llvm(None), args[0], order)


@intrinsic
def equal(_: Any, a: Any, b: Any) -> Any:
    """All ones in the lanes where `a` and `b` are equal, and 0 in the others."""
    return a(a, a), lambda c, b, _, args: b.sext(b.icmp_signed("==", *args), a.llvm)


@intrinsic
def greater(_: Any, a: Any, b: Any) -> Any:
    """All ones in the lanes where `a` is greater, as a signed number, and 0 in the others."""
    return a(a, a), lambda c, b, _, args: b.sext(b.icmp_signed(">", *args), a.llvm)


def _lane_bits(builder: Any, vector: VectorType, value: Any) -> Any:
    flags = builder.icmp_unsigned("!=", value, vector.llvm(None))
    step, bits = 128 // vector.element.bitwidth, I32(0)
    if not is_wasm(builder) or vector.lanes < 32:
        return builder.zext(builder.bitcast(flags, ir.IntType(vector.lanes)), I64)
    flags = builder.sext(flags, vector.llvm)  # LLVM gets that cast wrong there, for 32 lanes
    for first in range(0, vector.lanes, step):
        part = call(
            builder, "wasm.bitmask", I32, shuffle(builder, flags, flags, range(first, first + step))
        )
        bits = builder.or_(bits, builder.shl(part, I32(first)))
    return builder.zext(bits, I64)


@intrinsic
def nonzero_lanes(_: Any, vector: Any) -> Any:
    """A number whose bit i tells whether lane i is not 0."""
    return types.int64(vector), lambda c, b, _, args: _lane_bits(b, vector, args[0])


def counted(builder: Any, value: Any) -> Any:
    """WebAssembly counts the bits of bytes alone, and LLVM would take wider lanes one by one."""
    kind, size = value.type, value.type.element.width // 8
    if not is_wasm(builder) or size not in (2, 4):
        return call(builder, "ctpop", kind, value)
    octets = ir.VectorType(ir.IntType(8), size * kind.count)
    counts = builder.bitcast(call(builder, "ctpop", octets, builder.bitcast(value, octets)), kind)
    summed = builder.mul(counts, kind([int("01" * size, 16)] * kind.count))  # in the top byte
    return builder.lshr(summed, kind([8 * size - 8] * kind.count))


@intrinsic
def lane_counts(_: Any, vector: Any) -> Any:
    """The number of set bits in each lane."""
    return vector(vector), lambda c, b, _, args: counted(b, args[0])


@intrinsic
def lane_sum(_: Any, vector: Any) -> Any:
    """The sum of integer lanes, which must fit in one lane."""

    def build(context: Any, builder: Any, _: Any, args: Any) -> Any:
        return builder.zext(call(builder, "vector.reduce.add", vector.llvm.element, args[0]), I64)

    return types.int64(vector), build


@intrinsic
def count(_: Any, vector: Any) -> Any:
    """The number of set bits in the whole vector."""

    def build(context: Any, builder: Any, _: Any, args: Any) -> Any:
        words = ir.VectorType(I64, vector.lanes * vector.element.bitwidth // 64)
        counts = call(builder, "ctpop", words, builder.bitcast(args[0], words))
        return call(builder, "vector.reduce.add", I64, counts)

    return types.int64(vector), build


@intrinsic
def lowest_bit(_: Any, number: Any) -> Any:
    """The position of the lowest set bit of a 64-bit number that is not 0."""
    return types.int64(number), lambda c, b, _, args: b.cttz(args[0], cgutils.true_bit)


@intrinsic
def select(_: Any, test: Any, a: Any, b: Any) -> Any:
    """`a if test else b` for numbers, without a branch, where no CPU could guess the `test`."""

    def build(context: Any, builder: Any, _: Any, args: Any) -> Any:
        choice = builder.select(*args)
        choice.set_metadata("unpredictable", builder.module.add_metadata([]))
        return choice

    return types.int64(types.boolean, types.int64, types.int64), build


@intrinsic
def bit_count(_: Any, number: Any) -> Any:
    """The number of set bits in a 64-bit number."""
    return types.int64(number), lambda c, b, _, args: b.ctpop(args[0])


@intrinsic
def maximum(_: Any, a: Any, b: Any) -> Any:
    """The larger of each pair of lanes, as signed numbers."""
    return a(a, a), lambda c, b, _, args: call(b, "smax", a.llvm, *args)


@intrinsic
def average(_: Any, a: Any, b: Any) -> Any:
    """Half the sum of each pair of unsigned lanes, rounded up. The sum may overflow a lane."""

    def build(context: Any, builder: Any, _: Any, args: Any) -> Any:
        if is_wasm(builder) and a.element.bitwidth == 16:  # LLVM often misses the instruction there
            return _by_blocks(builder, "wasm.avgr.unsigned", *args)
        wide = ir.VectorType(ir.IntType(2 * a.element.bitwidth), a.lanes)
        total, one = builder.add(*(builder.zext(arg, wide) for arg in args)), wide([1] * a.lanes)
        return builder.trunc(builder.lshr(builder.add(total, one), one), a.llvm)

    return a(a, a), build


@intrinsic
def signed_shift(_: Any, vector: Any, bits: Any) -> Any:
    """`vector >> bits` that keeps each lane's sign."""

    def build(context: Any, builder: Any, _: Any, args: Any) -> Any:
        return builder.ashr(args[0], _splat(context, builder, vector, args[1], bits))

    return vector(vector, bits), build


def _running(vector: VectorType, combine: Callable[..., Any]) -> Callable[..., Any]:
    def build(context: Any, builder: Any, _: Any, args: Any) -> Any:
        value, lanes = args[0], vector.lanes
        # Lanes move cheaply only within 128 bits. So each such block is done on its own, and then
        # takes over the last lanes of the blocks before it.
        block = min(lanes, 128 // vector.element.bitwidth)
        for step in (1 << k for k in range(lanes.bit_length() - 1)):
            if step < block:
                earlier = [i - step + (lanes + block) * (i % block < step) for i in range(lanes)]
            else:
                earlier = [(i & -step) - 1 if i & step else lanes for i in range(lanes)]
            value = combine(builder, value, shuffle(builder, value, vector.llvm(None), earlier))
        return value

    return build


@intrinsic
def running_sum(_: Any, vector: Any) -> Any:
    """Lane i gets the sum of lanes 0 to i."""
    return vector(vector), _running(vector, lambda builder, a, b: builder.add(a, b))


@intrinsic
def running_max(_: Any, vector: Any) -> Any:
    """Each byte of lane i gets the largest of that byte in lanes 0 to i."""
    octets = ir.VectorType(ir.IntType(8), vector.lanes * vector.element.bitwidth // 8)

    def larger(builder: Any, *pair: Any) -> Any:
        result = call(builder, "umax", octets, *(builder.bitcast(each, octets) for each in pair))
        return builder.bitcast(result, vector.llvm)

    return vector(vector), _running(vector, larger)
