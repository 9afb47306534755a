"""Arrays for kernels. Each starts on a cache line, so that no vector straddles two."""

import contextlib
import ctypes
import math
import mmap
from collections.abc import Hashable
from typing import Any

Array = Any  # for annotations: a NumPy array or a ctypes array. To compiled code they are the same.

_CACHE_LINE = 64  # bytes
_WORTH_HUGE_PAGES = 1 << 22  # bytes


class VectorShape(tuple[Any, ...]):
    """An argument that only tells a kernel which type of vector to use.

    It is a tuple with one NumPy zero for each lane. It costs nothing to pass, because its items are
    never looked at. So `kind` must be set to a key that differs for each such type.
    """

    kind: Hashable


def aligned(shape: int | tuple[int, ...], dtype: Any) -> Array:
    """A NumPy array of zeros."""
    import numpy as np

    items = shape if isinstance(shape, int) else math.prod(shape)
    size = items * np.dtype(dtype).itemsize
    memory = np.zeros(size + _CACHE_LINE, np.uint8)
    start = -memory.ctypes.data % _CACHE_LINE
    return memory[start : start + size].view(dtype).reshape(shape)


def block(item_type: Any, *shape: int) -> Array:
    """A ctypes array of zeros, for code that must start without importing NumPy.

    The system gives it memory only for the pages that are touched.
    """
    array_type = item_type
    for length in reversed(shape):
        array_type *= length
    options: Any = {"flags": mmap.MAP_PRIVATE} if hasattr(mmap, "MAP_PRIVATE") else {}
    memory = mmap.mmap(-1, ctypes.sizeof(array_type), **options)
    if len(memory) >= _WORTH_HUGE_PAGES:
        with contextlib.suppress(AttributeError, OSError):  # not every system has them
            memory.madvise(mmap.MADV_HUGEPAGE)
    return array_type.from_buffer(memory)


def record(name: str, **fields: Any) -> Any:
    """A C struct to make a `block` of. Compiled code reads its fields by name."""
    return type(name, (ctypes.Structure,), {"_fields_": list(fields.items())})
