"""Compiling with Numba, and the cache of compiled code.

Numba's own cache notices a change only in the file that defines a function, and two processes
that add different signatures to one index can cross their entries. So each entry point gets one
cache folder for each signature, named by a digest of the package's source, of Numba's version and
of the target CPU. An upgrade never meets old code, and racing writers write the same thing.
"""

import contextlib
import functools
import hashlib
import logging
import os
import sys
import tempfile
import threading
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numba
import numpy as np
import platformdirs
from numba.core.compiler_lock import global_compiler_lock
from numba.core.registry import cpu_target

_log = logging.getLogger("tilefall")
_lock = threading.RLock()

# Kernels allocate nothing, so they run without reference counting, which would cost atomic
# operations in hot loops. They divide only by what cannot be zero.
_OPTIONS = {"nogil": True, "error_model": "numpy", "_nrt": False, "no_cfunc_wrapper": True}


def compiled(function: Callable[..., Any]) -> Any:
    """A function for other compiled code to call."""
    return numba.njit(no_cpython_wrapper=True, **_OPTIONS)(function)


def inlined(function: Callable[..., Any]) -> Any:
    """Like `compiled`, but always inlined by LLVM."""
    return numba.njit(no_cpython_wrapper=True, forceinline=True, **_OPTIONS)(function)


class entry:
    """A compiled function for Python to call. It is cached, and it releases the GIL."""

    def __init__(self, function: Callable[..., Any]) -> None:
        self._function = function
        self._variants: dict[tuple[Any, ...], Any] = {}

    def __call__(self, *args: Any) -> Any:
        return self.prepare(*args)(*args)

    def prepare(self, *args: Any) -> Any:
        """Load or compile the variant for arguments like these, and return it without a call."""
        key = tuple(map(_kind, args))
        if key not in self._variants:
            with _lock:
                if key not in self._variants:
                    self._variants[key] = self._build(tuple(map(numba.typeof, args)))
        return self._variants[key]

    def _build(self, signature: tuple[Any, ...]) -> Any:
        module, name = self._function.__module__, self._function.__name__
        target = cpu_target.target_context.codegen().magic_tuple()
        facts = (_source_digest(), numba.__version__, sys.version, __file__, target, signature)
        digest = hashlib.sha256(repr(facts).encode()).hexdigest()[:16]
        folder = _writable(f"{module}.{name}-{digest}")
        cached = folder is not None and any(folder.glob("*/*.nbc"))
        if not cached:
            _announce()
        usual, numba.config.CACHE_DIR = numba.config.CACHE_DIR, str(folder)
        try:
            variant = numba.njit(cache=folder is not None, **_OPTIONS)(self._function)
        finally:
            numba.config.CACHE_DIR = usual
        if not (cached and _load(variant, signature)):
            variant.compile(signature)
        return variant


def _load(variant: Any, signature: tuple[Any, ...]) -> bool:
    """Load from the cache without first importing all of Numba's compiler, as `compile` would.

    That import is a third of a warm start. This way is not public, so any failure is only a miss.
    """
    with contextlib.suppress(Exception), global_compiler_lock:
        result = variant._cache._load_overload(signature, variant.targetctx)
        if result is not None:
            variant.add_overload(result)
            return True
    return False


def _kind(value: Any) -> Any:
    """A quick stand-in for Numba's type of `value`."""
    if isinstance(value, np.ndarray):
        return value.dtype, value.ndim
    if isinstance(value, tuple):
        return tuple(map(_kind, value))
    return type(value)


@functools.cache
def _announce() -> None:
    _log.warning("compiling the engine for this machine; later runs use the cache")


@functools.cache
def _source_digest() -> str:
    """A digest of every file that holds compiled code, all of which import Numba or this file."""
    sources = (path.read_bytes() for path in sorted(Path(__file__).parent.rglob("*.py")))
    kernels = (source for source in sources if b"numba" in source or b"tilefall.jit" in source)
    return hashlib.sha256(b"".join(kernels)).hexdigest()


def _writable(name: str) -> Path | None:
    """The cache folder `name`, or None if it cannot be written and so nothing is cached."""
    root = os.environ.get("NUMBA_CACHE_DIR") or platformdirs.user_cache_dir("tilefall")
    folder = Path(root, name)
    try:
        folder.mkdir(parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=folder).close()
    except OSError:
        return None
    return folder
