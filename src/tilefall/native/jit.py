"""The decorators for compiled code. They import Numba only when something has to be compiled.

    @compiled, @inlined   a function that other compiled code calls
    @entry                a *kernel*: a function that Python calls
    @routine              a kernel for very short calls

A kernel is compiled at its first call, once for each combination of argument types. Its object code
is kept on disk (cache.py) and called through ctypes, with the arguments packed into an array of
int64 *words* (wrapper.py).

A kernel allocates nothing and raises nothing. It takes whole numbers, contiguous NumPy or ctypes
arrays, and tuples of them. It returns nothing, a whole number or a flat tuple of whole numbers.
"""

import ctypes
import functools
import operator
import struct
import sys
import threading
from collections.abc import Callable, Hashable
from typing import Any

from tilefall.native.calling import MOST_RESULTS, SCALAR
from tilefall.native.memory import VectorShape

if sys.platform == "emscripten":
    from tilefall.native.wasm import address
else:
    from tilefall.native.cache import address

_Results = ctypes.c_int64 * (1 + MOST_RESULTS)  # their count, and then each
_EntryFunction = ctypes.CFUNCTYPE(ctypes.c_int32, ctypes.c_char_p, _Results)  # releases the GIL
_compile_lock = threading.RLock()


class compiled:
    """A function for other compiled code to call. If it uses no vector, Python can call it too.

    It may be a method of a NamedTuple. Code that takes such tuples compiles once for each class.
    """

    inline = False

    def __init__(self, function: Callable[..., Any]) -> None:
        self.function = function

    def __call__(self, *args: Any) -> Any:
        return self.function(*args)

    @functools.cached_property
    def dispatcher(self) -> Any:
        from tilefall.native.compiler import dispatcher

        return dispatcher(self.function, self.inline)

    @property
    def _numba_type_(self) -> Any:
        """Numba reads this when it meets the object in a function that it is compiling."""
        return self.dispatcher._numba_type_


class inlined(compiled):
    """Like `compiled`, but always inlined by LLVM."""

    inline = True


class entry:
    """A compiled function for Python to call. It is cached, and it releases the GIL."""

    def __init__(self, function: Callable[..., Any]) -> None:
        self._function = function
        self._addresses: dict[Hashable, int] = {}  # of the code, by the kinds of the arguments

    def __call__(self, *args: Any) -> Any:
        return self.bound(*args)()

    def bound(self, *args: Any) -> Callable[[], Any]:
        """A function that makes the call with these arguments, as often as it is wanted.

        Any compiling happens now, and the arguments are packed only once.
        """
        code, words = self._prepare(args, ())
        return functools.partial(self._call, _EntryFunction(code), words, args)

    def _prepare(self, args: tuple[Any, ...], direct_words: tuple[int, ...]) -> tuple[int, bytes]:
        """The address of the code for `args`, and their words."""
        words: list[int] = []
        kinds = _flatten(args, words)
        code = self._addresses.get(kinds)
        if code is None:
            with _compile_lock:
                if kinds not in self._addresses:  # another thread may have been first
                    self._addresses[kinds] = address(self._function, kinds, args, direct_words)
            code = self._addresses[kinds]
        return code, struct.pack(f"{len(words)}q", *words)

    def _call(self, function: Any, words: bytes, args: tuple[Any, ...]) -> Any:
        """`words` holds the addresses of `args`, which are passed along to keep them alive."""
        results = _Results()
        failed = function(words, results)
        if failed:  # only under NUMBA_BOUNDSCHECK=1
            raise IndexError(f"{self._function.__name__} went outside an array")
        count = results[0]
        return results[1] if count == SCALAR else tuple(results[1 : 1 + count])


class routine(entry):
    """A kernel whose calls are too short to pay for packing and checking the arguments each time.

    Its signature is `(state, number, *constants)` or `(state, number, out, *constants)`. `state` is
    a ctypes array, `number` has 32 bits, `out` is an int64 array of any length, and the constants
    stay the same from call to call. It returns one whole number. The caller must check the types.
    """

    def link(self, state: Any, has_out: bool, constants: tuple[Any, ...]) -> tuple[int, int, Any]:
        """Load or compile the code for these constants, and for states of the type of `state`.

        Returns the address of the code, the address of its words, and a function for Python:

            from Python         function(state, number[, out, len(out)])
            from machine code   int64 code(words, state, number[, out, len(out)])

        The addresses are good for as long as the function and the constants live.
        """
        # Words 0 and 1 are the state's address and length, 2 is the number, and 3 and 4 are the
        # address and length of `out`. All but the state's length are passed with each call.
        direct_words: tuple[int, ...]
        if has_out:
            args = (state, 0, (ctypes.c_int64 * 1)(), *constants)
            direct_words = 0, 2, 3, 4
        else:
            args = (state, 0, *constants)
            direct_words = 0, 2
        code, packed = self._prepare(args, direct_words)
        words = ctypes.create_string_buffer(packed)
        # With no types named, ctypes passes arrays by address and numbers as int32, twice as fast.
        function = functools.partial(ctypes.CFUNCTYPE(ctypes.c_int64)(code), words)
        return code, ctypes.addressof(words), function


def _flatten(values: tuple[Any, ...], words: list[int]) -> Hashable:
    """Append the words for `values` to `words`, and return their *kinds*.

    The kinds are a key that differs whenever the values need different machine code. Unlike Numba's
    types, they are quick to get and need no Numba.
    """
    kinds: list[Hashable] = [type(values)]
    for value in values:
        if isinstance(value, int):
            words.append(value)
            kinds.append(type(value) is bool)
        elif isinstance(value, tuple):
            kinds.append(value.kind if isinstance(value, VectorShape) else _flatten(value, words))
        elif isinstance(value, ctypes.Array):
            words.append(ctypes.addressof(value))
            item_type = type(value)
            dimensions = 0
            while issubclass(item_type, ctypes.Array):
                words.append(item_type._length_)  # type: ignore[arg-type]
                item_type = item_type._type_  # type: ignore[assignment]
                dimensions += 1
            kinds.append((item_type, dimensions))
        elif not value.ndim:  # a NumPy scalar, which counts as an int that is not a bool
            words.append(operator.index(value))
            kinds.append(False)
        elif value.flags.c_contiguous:
            words.append(id(value))
            kinds.append((value.dtype, value.ndim))
        else:
            raise TypeError("a kernel takes only contiguous arrays")
    return tuple(kinds)
