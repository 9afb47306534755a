"""Reading and writing contiguous arrays from compiled code: by whole vectors, and atomically.

Each public function is a Numba intrinsic: given its arguments' types, it returns a signature and a
function `build` that writes the LLVM instructions. NUMBA_BOUNDSCHECK=1 checks each access.
"""

from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic

from tilefall.native.simd.vector import I32, I64, vector_type


def _address(context: Any, builder: Any, signature: Any, args: Any, item_type: Any) -> Any:
    """The address of array[index], the first two `args`, if its items had this LLVM type."""
    array = context.make_array(signature.args[0])(context, builder, args[0])
    index = args[1]
    if context.enable_boundscheck:
        size = builder.mul(array.nitems, array.itemsize)
        items = builder.udiv(size, I64(context.get_abi_sizeof(item_type)))
        with cgutils.if_unlikely(builder, builder.icmp_unsigned(">=", index, items)):
            context.call_conv.return_user_exc(builder, IndexError, ("outside the array",))
    return builder.gep(builder.bitcast(array.data, item_type.as_pointer()), [index])


def _build_load(context: Any, builder: Any, signature: Any, args: Any) -> Any:
    item_type = context.get_value_type(signature.return_type)
    return builder.load(_address(context, builder, signature, args, item_type), align=1)


@intrinsic
def load(_: Any, array: Any, index: Any, like: Any) -> Any:
    """A vector of the type of `like`. `index` counts whole vectors from the start of the array."""
    return vector_type(like)(array, types.intp, like), _build_load


@intrinsic
def peek(_: Any, array: Any, index: Any, scalar: Any) -> Any:
    """One number, reading the array as if its items had the type of `scalar`."""
    return scalar(array, types.intp, scalar), _build_load


@intrinsic
def store(_: Any, array: Any, index: Any, vector: Any) -> Any:
    """The reverse of `load`."""

    def build(context: Any, builder: Any, signature: Any, args: Any) -> None:
        builder.store(args[2], _address(context, builder, signature, args, vector.llvm), align=1)

    return types.void(array, types.intp, vector), build


def _atomic(operation: str) -> Any:
    def function(_: Any, array: Any, index: Any, value: Any) -> Any:
        def build(context: Any, builder: Any, signature: Any, args: Any) -> Any:
            address = _address(context, builder, signature, args, I64)
            return builder.atomic_rmw(operation, address, args[2], "acquire")

        return types.int64(array, types.intp, types.int64), build

    return intrinsic(function)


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
        function_type = ir.FunctionType(ir.VoidType(), [address.type, I32, I32, I32])
        function = cgutils.get_or_insert_function(builder.module, function_type, "llvm.prefetch.p0")
        for_writing = I32(1)
        into_every_level = I32(3)
        as_data = I32(1)
        builder.call(function, [address, for_writing, into_every_level, as_data])

    return types.void(array, types.intp), build
