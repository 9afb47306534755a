"""The Numba type of an LLVM vector of whole numbers, its operators, and helpers that build LLVM.

Vectors support & | ^ ~ + - * << >>, lane by lane. The right side is a vector of the same type, or a
number that stands for itself in every lane. >> shifts in zeros. The lanes may also be float32, but
then only + - * work.

Functions that make a vector take an argument `like`, whose only use is to give the type. It is
another vector, or a tuple with one NumPy scalar for each lane, which is how Python passes one in.
"""

import operator
from collections.abc import Callable, Iterable
from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.core.typing.templates import AbstractTemplate, infer_global
from numba.extending import lower_builtin, models, register_model

I8, I16, I32, I64 = (ir.IntType(bits) for bits in (8, 16, 32, 64))


class VectorType(types.Type):
    def __init__(self, element: Any, lanes: int) -> None:
        self.element = element
        self.lanes = lanes
        super().__init__(f"vector_{lanes}x{element}")

    @property
    def llvm(self) -> Any:
        """The LLVM type. Call it with a list to get a constant, or with None to get zeros."""
        if self.element == types.float32:
            return ir.VectorType(ir.FloatType(), self.lanes)
        return ir.VectorType(ir.IntType(self.element.bitwidth), self.lanes)

    @property
    def bits(self) -> int:
        return self.lanes * self.element.bitwidth


@register_model(VectorType)
class _VectorModel(models.PrimitiveModel):
    def __init__(self, manager: Any, vector: VectorType) -> None:
        super().__init__(manager, vector, vector.llvm)


def vector_type(like: Any) -> VectorType:
    """The vector type that a `like` of this Numba type stands for."""
    return like if isinstance(like, VectorType) else VectorType(like.dtype, like.count)


def is_wasm(builder: Any) -> bool:
    return "wasm" in builder.module.triple


def shuffle(builder: Any, a: Any, b: Any, order: Iterable[int]) -> Any:
    """A vector of the lanes listed in `order`. Those of `b` are numbered after those of `a`."""
    order = list(order)
    return builder.shuffle_vector(a, b, ir.Constant(ir.VectorType(I32, len(order)), order))


def on_halves(builder: Any, operation: Callable[[Any, Any], Any], a: Any, b: Any) -> Any:
    """Apply `operation` to the low halves of two vectors and to the high ones; join the results."""
    lanes = a.type.count
    low, high = (
        operation(shuffle(builder, a, a, half), shuffle(builder, b, b, half))
        for half in (range(lanes // 2), range(lanes // 2, lanes))
    )
    return shuffle(builder, low, high, range(2 * low.type.count))


def broadcast(context: Any, builder: Any, vector: VectorType, value: Any, value_type: Any) -> Any:
    """A vector with the number `value` in every lane."""
    zero = vector.llvm(None)
    element = context.cast(builder, value, value_type, vector.element)
    in_first_lane = builder.insert_element(zero, element, I32(0))
    return shuffle(builder, in_first_lane, zero, [0] * vector.lanes)


def call_llvm(builder: Any, name: str, result_type: Any, *args: Any) -> Any:
    """Call the LLVM intrinsic `name`, in its variant for the type of the last argument."""
    last = args[-1].type
    suffix = f"v{last.count}{last.element.intrinsic_name}" if hasattr(last, "count") else last
    signature = ir.FunctionType(result_type, [arg.type for arg in args])
    function = cgutils.get_or_insert_function(builder.module, signature, f"llvm.{name}.{suffix}")
    return builder.call(function, args)


def popcount(builder: Any, value: Any) -> Any:
    """The number of set bits in each lane."""
    llvm_type = value.type
    lane_bytes = llvm_type.element.width // 8
    if not is_wasm(builder) or lane_bytes not in (2, 4):
        return call_llvm(builder, "ctpop", llvm_type, value)
    # WebAssembly counts bits only in bytes, and LLVM would take wider lanes one by one. So count by
    # bytes, and multiply by 0x0101..., which adds up a lane's bytes in its top one.
    as_bytes = ir.VectorType(I8, lane_bytes * llvm_type.count)
    counts = call_llvm(builder, "ctpop", as_bytes, builder.bitcast(value, as_bytes))
    ones = llvm_type([int("01" * lane_bytes, 16)] * llvm_type.count)
    summed = builder.mul(builder.bitcast(counts, llvm_type), ones)
    return builder.lshr(summed, llvm_type([8 * lane_bytes - 8] * llvm_type.count))


def _define_operator(instruction: str, *operators: Callable[..., Any]) -> None:
    """Define `vector op vector` and `vector op number` as an LLVM `instruction`."""

    def signature_for(_: Any, args: Any, keywords: Any) -> Any:
        left, right = args
        if isinstance(left, VectorType) and (left == right or isinstance(right, types.Number)):
            return left(left, types.unliteral(right))
        return None

    def build(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        left_type, right_type = signature.args
        left, right = args
        if left_type != right_type:
            right = broadcast(context, builder, left_type, right, right_type)
        prefix = "f" if left_type.element == types.float32 else ""
        return getattr(builder, prefix + instruction)(left, right)

    for function in operators:
        infer_global(function)(type("Operator", (AbstractTemplate,), {"generic": signature_for}))
        lower_builtin(function, VectorType, VectorType)(build)
        lower_builtin(function, VectorType, types.Number)(build)


_define_operator("and_", operator.and_, operator.iand)
_define_operator("or_", operator.or_, operator.ior)
_define_operator("xor", operator.xor, operator.ixor)
_define_operator("add", operator.add, operator.iadd)
_define_operator("sub", operator.sub, operator.isub)
_define_operator("mul", operator.mul, operator.imul)
_define_operator("shl", operator.lshift, operator.ilshift)
_define_operator("lshr", operator.rshift, operator.irshift)


@infer_global(operator.invert)
class _Invert(AbstractTemplate):
    def generic(self, args: Any, keywords: Any) -> Any:
        operand = args[0]
        return operand(operand) if isinstance(operand, VectorType) else None


@lower_builtin(operator.invert, VectorType)
def _invert(context: Any, builder: Any, signature: Any, args: Any) -> Any:
    return builder.not_(args[0])
