"""The C function through which Python calls a kernel, written in LLVM.

Numba's own wrapper needs Numba at run time. Ours takes all arguments as one array of int64 *words*,
which jit.py fills in, and builds Numba's values from them:

    a number or a bool   one word
    a NumPy array        one word: the address of the Python object
    a ctypes array       the address of its data, and then a word for each of its dimensions
    a tuple              the words of its items; a `VectorShape` has none

The wrapper of an `entry` is `int32 f(int64 *words, int64 *results)`. It stores the count of results
and then the results, and returns 1 if the kernel raised an exception.

The wrapper of a `routine` is `int64 f(int64 *words, ...)`, and returns the one result. Its `words`
stay the same from call to call. Those that change are passed as further arguments, an address and
an int32 by turns, and `direct_words` has the indices of the words that they stand in for.
"""

import ctypes
import itertools
from collections.abc import Iterator
from typing import Any

import numpy as np
from llvmlite import ir
from numba import types
from numba.core import cgutils

from tilefall.native.calling import FAULT, MOST_RESULTS, SCALAR, SYMBOL
from tilefall.native.memory import VectorShape

_I32, _I64 = ir.IntType(32), ir.IntType(64)
_WORDS = _I64.as_pointer()

# Where NumPy's C interface keeps the addresses of an array's data and shape, in pointers from the
# start of the object.
_DATA_FIELD = object.__basicsize__ // 8
_SHAPE_FIELD = _DATA_FIELD + 2


def wrapper_module(
    kernel: Any, signature: tuple[Any, ...], args: tuple[Any, ...], direct_words: tuple[int, ...]
) -> Any:
    """An LLVM module with the wrapper of `kernel`, which Numba has compiled for `signature`."""
    context = kernel.targetctx
    compiled = kernel.overloads[signature]
    result_type = compiled.signature.return_type

    # Step 1. Declare the wrapper.
    if direct_words:
        function_type = ir.FunctionType(_I64, [_WORDS, *[_I64, _I32] * (len(direct_words) // 2)])
    else:
        function_type = ir.FunctionType(_I32, [_WORDS, _WORDS])
    module = context.create_module("entry")
    function = ir.Function(module, function_type, SYMBOL)
    builder = ir.IRBuilder(function.append_basic_block())
    words_address, *other_parameters = function.args

    # Step 2. Build the kernel's arguments from the words.
    pairs = zip(direct_words, other_parameters, strict=False)
    direct = {index: builder.sext(parameter, _I64) for index, parameter in pairs}
    words = (direct.get(i) or _load(builder, words_address, i) for i in itertools.count())
    values = [
        _argument(context, builder, numba_type, example, words)
        for numba_type, example in zip(signature, args, strict=True)
    ]

    # Step 3. Call the kernel.
    callee = context.declare_function(module, compiled.fndesc)
    status, result = context.call_conv.call_function(
        builder, callee, result_type, signature, values
    )

    # Step 4. Hand back its results.
    if direct_words:
        result = context.cast(builder, result, result_type, types.int64)
        builder.ret(builder.select(status.is_error, _I64(FAULT), result))
    else:
        _store_results(context, builder, result, result_type, other_parameters[0])
        builder.ret(builder.zext(status.is_error, _I32))
    return module


def _store_results(context: Any, builder: Any, result: Any, result_type: Any, out: Any) -> None:
    if isinstance(result_type, types.BaseTuple):
        results = list(zip(cgutils.unpack_tuple(builder, result), result_type.types, strict=True))
        count = len(results)
    elif result_type == types.none:
        results, count = [], 0
    else:
        results, count = [(result, result_type)], SCALAR
    assert count <= MOST_RESULTS
    numbers = [context.cast(builder, value, its_type, types.int64) for value, its_type in results]
    for index, number in enumerate([_I64(count), *numbers]):
        builder.store(number, builder.gep(out, [_I64(index)]))


def _load(builder: Any, pointer: Any, index: int) -> Any:
    return builder.load(builder.gep(pointer, [_I64(index)]))


def _load_field(builder: Any, address: Any, index: int) -> Any:
    """Read an array of pointer-sized fields as int64. In WebAssembly a pointer has 32 bits."""
    fields = builder.inttoptr(address, _WORDS.as_pointer())
    return builder.ptrtoint(_load(builder, fields, index), _I64)


def _argument(
    context: Any, builder: Any, numba_type: Any, example: Any, words: Iterator[Any]
) -> Any:
    """One argument, made from as many of `words` as the Python value `example` takes."""
    if isinstance(example, VectorShape):
        return context.get_constant_null(numba_type)
    if isinstance(example, tuple):
        items = [
            _argument(context, builder, item_type, item, words)
            for item_type, item in zip(numba_type, example, strict=True)
        ]
        return context.make_tuple(builder, numba_type, items)
    if isinstance(numba_type, types.Array):
        return _array(context, builder, numba_type, example, words)
    return builder.trunc(next(words), context.get_value_type(numba_type))


def _array(context: Any, builder: Any, numba_type: Any, example: Any, words: Iterator[Any]) -> Any:
    """A contiguous array that Numba does not own."""
    array = context.make_array(numba_type)(context, builder)
    if isinstance(example, ctypes.Array):
        address, *shape = itertools.islice(words, 1 + numba_type.ndim)
    else:
        python_object = next(words)
        address = _load_field(builder, python_object, _DATA_FIELD)
        shape_address = _load_field(builder, python_object, _SHAPE_FIELD)
        shape = [_load_field(builder, shape_address, axis) for axis in range(numba_type.ndim)]
    itemsize = np.asarray(example).itemsize
    strides = [_I64(itemsize)]
    for length in reversed(shape[1:]):
        strides.insert(0, builder.mul(strides[0], length))
    data = builder.inttoptr(address, array.data.type)
    context.populate_array(
        array, data=data, shape=shape, strides=strides, itemsize=itemsize, meminfo=None
    )
    return array._getvalue()
