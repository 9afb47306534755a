"""Reaching into vectors and shared memory. The functions here exist only in compiled code."""

from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic

from tilefall.simd.vector import I32, I64, VectorType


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


def _element(context: Any, builder: Any, array: Any, args: Any) -> Any:
    return builder.gep(context.make_array(array)(context, builder, args[0]).data, [args[1]])


def _atomic(operation: str) -> Any:
    def typed(_: Any, array: Any, index: Any, value: Any) -> Any:
        def build(context: Any, builder: Any, _: Any, args: Any) -> Any:
            address = _element(context, builder, array, args)
            return builder.atomic_rmw(operation, address, args[2], "acquire")

        return types.int64(array, types.intp, types.int64), build

    return intrinsic(typed)


# Each takes (int64 array, index, value), acts in one indivisible step, and returns the old value.
exchange = _atomic("xchg")
fetch_add = _atomic("add")


@intrinsic
def release(_: Any, array: Any, index: Any, value: Any) -> Any:
    """Store a value so that whoever takes it with `exchange` sees our earlier writes too."""

    def build(context: Any, builder: Any, _: Any, args: Any) -> None:
        builder.store_atomic(args[2], _element(context, builder, array, args), "release", 8)

    return types.void(array, types.intp, types.int64), build


@intrinsic
def prefetch(_: Any, array: Any, index: Any) -> Any:
    """Start loading an element, which we mean to write, into the cache."""

    def build(context: Any, builder: Any, _: Any, args: Any) -> None:
        address = builder.bitcast(_element(context, builder, array, args), cgutils.voidptr_t)
        signature = ir.FunctionType(ir.VoidType(), [address.type, I32, I32, I32])
        function = cgutils.get_or_insert_function(builder.module, signature, "llvm.prefetch.p0")
        builder.call(function, [address, I32(1), I32(3), I32(1)])

    return types.void(array, types.intp), build
