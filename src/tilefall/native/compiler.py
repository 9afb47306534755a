"""Compiling a Python function with Numba, to object code that then runs without Numba.

Numba turns the function and all that it calls into LLVM (with the changes of pipeline.py),
wrapper.py adds a function that ctypes can call, and machine.py makes object code of the whole.
Only a cache miss imports this file.
"""

import ctypes
import functools
from collections.abc import Callable
from typing import Any

import numba
import numpy as np
from numba import types
from numba.core.registry import cpu_target
from numba.extending import models, overload_method, register_model

from tilefall.native import machine
from tilefall.native.memory import VectorShape
from tilefall.native.pipeline import Pipeline, is_stepwise, link
from tilefall.native.wrapper import wrapper_module

_OPTIONS = {
    "error_model": "numpy",  # no test for division by zero: kernels never divide by it
    "_nrt": False,  # no reference counting, with its atomic operations: kernels allocate nothing
    "no_cfunc_wrapper": True,
    "no_cpython_wrapper": True,
    "pipeline_class": Pipeline,
}


def dispatcher(function: Callable[..., Any], inline: bool) -> Any:
    """`function` as Numba's `njit` gives it, with our options."""
    return numba.njit(forceinline=inline, **_OPTIONS)(function)


def module_of(
    function: Callable[..., Any], args: tuple[Any, ...], direct_words: tuple[int, ...]
) -> Any:
    """The LLVM module of `function`, for arguments of the same types as `args`.

    `direct_words` is empty for an `entry`; wrapper.py says what it is for a `routine`.
    """
    # Vectors have no meaning in Python, so NUMBA_DISABLE_JIT cannot apply to kernels.
    was_disabled = numba.config.DISABLE_JIT
    numba.config.DISABLE_JIT = 0
    try:
        kernel = dispatcher(function, inline=bool(direct_words))
        signature = tuple(map(_numba_type, args))
        kernel.compile(signature)
    finally:
        numba.config.DISABLE_JIT = was_disabled
    wrapper = wrapper_module(kernel, signature, args, direct_words)
    return link(wrapper, kernel.overloads[signature].library)


def object_code(
    function: Callable[..., Any], args: tuple[Any, ...], direct_words: tuple[int, ...]
) -> bytes:
    """The object file of `module_of`, for this machine."""
    module = module_of(function, args, direct_words)
    _, cpu, features = cpu_target.target_context.codegen().magic_tuple()
    # Numba has optimized stepwise code already. A routine is optimized in any case, since that
    # inlines it into its wrapper, which is quicker than passing it all its arguments.
    is_routine = bool(direct_words)
    optimizing = is_routine or not is_stepwise(function.__module__)
    return machine.emit(module, cpu, features, optimizing)


def _numba_type(value: Any) -> Any:
    """The type that compiled code gives an argument. Every whole number is an int64."""
    if isinstance(value, VectorShape):
        return numba.typeof(tuple(value))
    if isinstance(value, tuple):
        make_type = _tuple_type_maker(type(value))
        return make_type([_numba_type(item) for item in value], type(value))
    if isinstance(value, ctypes.Array):
        return numba.typeof(np.ctypeslib.as_array(value))
    if np.ndim(value) or type(value) is bool:
        return numba.typeof(value)
    return types.int64


@functools.cache
def _tuple_type_maker(tuple_class: type) -> Any:
    """What makes Numba's type for a tuple of this class, from its items' types and the class.

    If the class has `compiled` methods, this also lets compiled code call them.
    """
    members = vars(tuple_class).items()
    methods = {name: member for name, member in members if hasattr(member, "inline")}
    if not methods:
        return types.BaseTuple.from_types
    # The class needs a Numba type of its own, or all named tuples would get its methods.
    own_type = type(tuple_class.__name__, (types.NamedTuple,), {})
    register_model(own_type)(models.TupleModel)
    for name, method in methods.items():
        # Numba wants a function with the same signature, which returns the one to compile.
        chooser = functools.wraps(method.function)(lambda *_, function=method.function: function)
        options = _OPTIONS | {"forceinline": method.inline}
        overload_method(own_type, name, jit_options=options)(chooser)
    return own_type
