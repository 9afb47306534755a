"""The Numba extension that lets a user's `njit` function take, play and return a `Position`.

To compiled code a position is only its *state*, an int64 array (state.py). `state[TABLE_ADDRESS]`
points to a table of *routines*: our machine code for each operation, such as playing a move, under
this board's rules and size (routine_table.py). The methods call through that table. So a user's
function compiles once for all rules and sizes, and never compiles the rules themselves.

Most methods are not written again here: Numba compiles the Python source in position.py. This file
supplies the four private helpers that they call, and `copy`, whose Python versions use what Numba
cannot compile.
"""

import functools
import inspect
from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.core.compiler_lock import global_compiler_lock
from numba.core.errors import TypingError
from numba.core.imputils import impl_ret_borrowed, lower_constant
from numba.extending import (
    NativeValue,
    box,
    intrinsic,
    make_attribute_wrapper,
    models,
    overload_attribute,
    overload_method,
    register_model,
    unbox,
)

from tilefall.engine.routines import ILLEGAL, MOVE_NUMBER_LIMIT
from tilefall.engine.state import TABLE_ADDRESS
from tilefall.errors import IllegalMoveError
from tilefall.native import cache
from tilefall.native.calling import FAULT

_I32, _I64 = ir.IntType(32), ir.IntType(64)
_STATE = types.int64[::1]

# What Numba compiles from the source in position.py.
_PROPERTIES = "over", "tiles_left", "moves_left"
_METHODS = "moves", "play", "color", "size", "key", "evaluate", "playouts", "to_array"

# These allocate nothing, so they run without reference counting, which would triple their time.
_ALLOCATE_NOTHING = "_call", "_call_with_out", "_to_int", "play", "color", "size", "key"


# The type, and its conversions from and to Python


class PositionType(types.Type):
    pass


# With our version in its name, a function with cache=True is compiled again after an upgrade.
POSITION = PositionType(f"Position_{cache.version().hex()[:8]}")


@register_model(PositionType)
class _Model(models.StructModel):
    def __init__(self, manager: Any, numba_type: Any) -> None:
        super().__init__(manager, numba_type, [("state", _STATE)])


make_attribute_wrapper(PositionType, "state", "_state")


@unbox(PositionType)
def _unbox(numba_type: Any, position: Any, c: Any) -> Any:
    """From a Python `Position` to a compiled one that shares its state."""
    failed = cgutils.alloca_once_value(c.builder, cgutils.true_bit)
    native = cgutils.create_struct_proxy(numba_type)(c.context, c.builder)
    array = c.pyapi.call_method(position, "_state_for_numba")
    with c.builder.if_then(cgutils.is_not_null(c.builder, array)):
        state = c.unbox(_STATE, array)
        c.pyapi.decref(array)
        native.state = state.value
        c.builder.store(state.is_error, failed)
    return NativeValue(native._getvalue(), is_error=c.builder.load(failed))


def _box(from_state: Any, numba_type: Any, value: Any, c: Any) -> Any:
    """From a compiled position to a Python one, by calling `from_state(state)`."""
    array = c.box(_STATE, c.builder.extract_value(value, 0))
    function = c.pyapi.unserialize(c.pyapi.serialize_object(from_state))
    position = c.pyapi.call_function_objargs(function, [array])
    c.pyapi.decref(function)
    c.pyapi.decref(array)
    return position


@lower_constant(PositionType)
def _refuse_constant(*_: Any) -> Any:
    raise TypingError("pass a Position to a compiled function as an argument, not as a global")


# The two operations that have to be written in LLVM


@intrinsic
def _position_with(_: Any, state: Any) -> Any:
    """The compiled position that has this state."""

    def build(context: Any, builder: Any, _: Any, args: Any) -> Any:
        position = cgutils.make_anonymous_struct(builder, args)
        return impl_ret_borrowed(context, builder, POSITION, position)

    return POSITION(_STATE), build


@intrinsic
def _call_routine(_: Any, position: Any, routine: Any, number: Any, out: Any) -> Any:
    """Call `table[routine].code(table[routine].words, state, number[, out, len(out)])`.

    A row of the table is two addresses, `code` and `words`. The words are the routine's other
    arguments, such as the rules, packed in advance. `number` is a move or a count, and `out` is an
    array for results or None. `routine.link` in native/jit.py describes the convention.
    """

    def build(context: Any, builder: Any, _: Any, args: Any) -> Any:
        def load(pointer: Any, index: int) -> Any:
            return builder.load(builder.gep(pointer, [_I64(index)]))

        position_value, routine_value, number_value, out_value = args
        state_array = builder.extract_value(position_value, 0)
        state = context.make_array(_STATE)(context, builder, state_array).data
        table = builder.inttoptr(load(state, TABLE_ADDRESS), state.type)
        row = builder.gep(table, [builder.mul(routine_value, _I64(2))])
        code, words = load(row, 0), load(row, 1)
        arguments = [words, state, builder.trunc(number_value, _I32)]
        if out != types.none:
            array = context.make_array(out)(context, builder, out_value)
            arguments += [array.data, builder.trunc(array.nitems, _I32)]
        function_type = ir.FunctionType(_I64, [argument.type for argument in arguments])
        return builder.call(builder.inttoptr(code, function_type.as_pointer()), arguments)

    return types.int64(position, types.int64, types.int64, out), build


# The methods


def _define_method(name: str, function: Any, **required: tuple[type, str]) -> None:
    """Make `function` a method of compiled positions.

    `required` gives, for some of its arguments, the Numba type and how to name that in an error.
    """

    @functools.wraps(function)  # Numba wants the same signature
    def check_types(*args: Any, **keywords: Any) -> Any:
        given = inspect.signature(function).bind(*args, **keywords).arguments
        for argument, (numba_type, description) in required.items():
            if not isinstance(given[argument], numba_type):
                raise TypingError(f"expected {description}, not {given[argument]}")
        return function  # Numba calls this with types, and compiles what it returns

    # NRT is Numba's runtime, which counts references.
    options = {"forceinline": True, "_nrt": name not in _ALLOCATE_NOTHING}
    overload_method(PositionType, name, jit_options=options)(check_types)


# The compiled twins of the methods of these names in position.py.


def _call(self: Any, routine: int, move: int) -> int:
    number = self._to_int(move)
    is_in_range = 0 <= number < MOVE_NUMBER_LIMIT
    result = self._call_with_out(routine, number, None) if is_in_range else ILLEGAL
    if result == ILLEGAL:
        raise IllegalMoveError("this move is not legal in this position")
    return result


def _call_with_out(self: Any, routine: int, number: int, out: Any) -> int:
    result = _call_routine(self, routine, number, out)
    if result == FAULT:  # only under NUMBA_BOUNDSCHECK=1
        raise IndexError("a routine went outside an array")
    return result


_define_method("_call", _call)
_define_method("_call_with_out", _call_with_out)
_define_method("_to_int", lambda self, n: types.int64(n), n=(types.Integer, "a whole number"))
_define_method(
    "_draw_seed",
    lambda self, rng: int(rng.random() * 2**53),
    rng=(types.NumPyRandomGeneratorType, "an rng from numpy.random.default_rng"),
)
_define_method("copy", lambda self: _position_with(self._state.copy()))


@global_compiler_lock
@functools.cache
def register(position_class: type, from_state: Any) -> Any:
    """Teach Numba the rest of `Position`, once, and return its Numba type.

    `Position._numba_type_` calls this when Numba first meets a position. The class, and the
    function that makes an instance from a state, are passed in to avoid a circular import.
    """
    box(PositionType)(functools.partial(_box, from_state))
    for name in _PROPERTIES:
        getter = getattr(position_class, name).fget
        overload_attribute(PositionType, name, strict=False)(lambda self, getter=getter: getter)
    for name in _METHODS:
        _define_method(name, getattr(position_class, name))
    return POSITION
