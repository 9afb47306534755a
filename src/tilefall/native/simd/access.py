"""Reading and writing the memory of contiguous arrays. NUMBA_BOUNDSCHECK=1 checks each access."""

from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic

from tilefall.native.simd.vector import I32, I64, named


def _address(context: Any, builder: Any, signature: Any, args: Any, item: Any) -> Any:
    """Where item number args[1] is, if the array args[0] is read as items of an LLVM type."""
    array = context.make_array(signature.args[0])(context, builder, args[0])
    if context.enable_boundscheck:
        size = builder.mul(array.nitems, array.itemsize)
        items = builder.udiv(size, I64(context.get_abi_sizeof(item)))
        with cgutils.if_unlikely(builder, builder.icmp_unsigned(">=", args[1], items)):
            context.call_conv.return_user_exc(builder, IndexError, ("outside the array",))
    return builder.gep(builder.bitcast(array.data, item.as_pointer()), [args[1]])


def _reading(context: Any, builder: Any, signature: Any, args: Any) -> Any:
    item = context.get_value_type(signature.return_type)
    return builder.load(_address(context, builder, signature, args, item), align=1)


@intrinsic
def load(_: Any, array: Any, index: Any, like: Any) -> Any:
    """Vector number `index` in the array."""
    return named(like)(array, types.intp, like), _reading


@intrinsic
def peek(_: Any, array: Any, index: Any, scalar: Any) -> Any:
    """Number `index` in the array, read as the type of `scalar`."""
    return scalar(array, types.intp, scalar), _reading


@intrinsic
def store(_: Any, array: Any, index: Any, vector: Any) -> Any:
    """The reverse of `load`."""

    def build(context: Any, builder: Any, signature: Any, args: Any) -> None:
        builder.store(args[2], _address(context, builder, signature, args, vector.llvm), align=1)

    return types.void(array, types.intp, vector), build


def _atomic(operation: str) -> Any:
    def typed(_: Any, array: Any, index: Any, value: Any) -> Any:
        def build(context: Any, builder: Any, signature: Any, args: Any) -> Any:
            address = _address(context, builder, signature, args, I64)
            return builder.atomic_rmw(operation, address, args[2], "acquire")

        return types.int64(array, types.intp, types.int64), build

    return intrinsic(typed)


# Each takes (int64 array, index, value), acts in one indivisible step, and returns the old value.
exchange = _atomic("xchg")
fetch_add = _atomic("add")


@intrinsic
def release(_: Any, array: Any, index: Any, value: Any) -> Any:
    """Store a value so that whoever takes it with `exchange` sees our earlier writes too."""

    def build(context: Any, builder: Any, signature: Any, args: Any) -> None:
        address = _address(context, builder, signature, args, I64)
        builder.store_atomic(args[2], address, "release", 8)

    return types.void(array, types.intp, types.int64), build


@intrinsic
def prefetch(_: Any, array: Any, index: Any) -> Any:
    """Start loading an element of an int64 array, which we mean to write, into the cache."""

    def build(context: Any, builder: Any, signature: Any, args: Any) -> None:
        word = _address(context, builder, signature, args, I64)
        address = builder.bitcast(word, cgutils.voidptr_t)
        kind = ir.FunctionType(ir.VoidType(), [address.type, I32, I32, I32])
        function = cgutils.get_or_insert_function(builder.module, kind, "llvm.prefetch.p0")
        builder.call(function, [address, I32(1), I32(3), I32(1)])

    return types.void(array, types.intp), build
