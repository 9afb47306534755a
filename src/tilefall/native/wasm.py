"""Loading kernels in a browser, where this file takes the place of cache.py.

Nothing can be compiled there. `make site` has compiled each kernel ahead of time, to one
WebAssembly library for each combination of argument types, and this finds it by its name.
"""

import ctypes
import hashlib
from collections.abc import Callable, Hashable
from pathlib import Path
from typing import Any

from tilefall.native.calling import SYMBOL

FOLDER = Path(__file__).with_name("kernels")


def address(function: Callable[..., Any], kinds: Hashable, *_: object) -> int:
    """Load the code of `function` for arguments of these `kinds`, and return its address."""
    library = ctypes.CDLL(str(FOLDER / file_name(function, kinds)))
    return ctypes.cast(library[SYMBOL], ctypes.c_void_p).value or 0


def file_name(function: Callable[..., Any], kinds: Hashable) -> str:
    variant = hashlib.sha256(repr((function.__module__, _portable(kinds))).encode())
    return f"{function.__name__}-{variant.hexdigest()[:12]}.so"


def _portable(kinds: Any) -> Any:
    """`kinds` in terms that are the same in the browser and on the machine that builds the site.

    The names of C types are not: int64 is `c_long` on one and `c_longlong` on the other.
    """
    if isinstance(kinds, tuple):
        return tuple(map(_portable, kinds))
    if isinstance(kinds, type) and issubclass(kinds, ctypes._SimpleCData):
        is_signed = kinds(-1).value < 0
        return ctypes.sizeof(kinds), is_signed
    return str(kinds)
