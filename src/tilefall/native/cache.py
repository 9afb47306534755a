"""The cache of object code. Whatever is wrong with an entry or its folder, it is only a miss.

An entry's name says what it is: this copy of the package, a function, its arguments' kinds and the
CPU. It starts with a digest of its code and of the source and versions that made it. So damage and
upgrades are noticed in one step, and an upgrade overwrites what it outdates.
"""

import contextlib
import functools
import hashlib
import importlib.util
import logging
import os
import sys
import time
from collections.abc import Callable, Hashable
from pathlib import Path
from typing import Any

import llvmlite

from tilefall.core.compiled import CompiledRules
from tilefall.native import machine

_PACKAGE = Path(__file__).parents[1]
_DAY = 86_400
_STALE = 30 * _DAY  # without a use


def address(
    function: Callable[..., Any], kinds: Hashable, args: tuple[Any, ...], passed: tuple[int, ...]
) -> int:
    """Of the code of `function` for `args`, which are of those `kinds`. A miss compiles it."""
    slot = Slot(function, repr((kinds, machine.description())))
    if (code := slot.read()) is None:
        _announce()
        from tilefall.native.compiler import object_code

        slot.write(code := object_code(function, args, passed))
    return machine.load(code)


@functools.cache
def _announce() -> None:
    message = "compiling for this machine; later runs use the cache"
    logging.getLogger("tilefall").warning(message)


class Slot:
    """The place for one variant of one function."""

    def __init__(self, function: Callable[..., Any], variant: str) -> None:
        what = repr((str(_PACKAGE), function.__module__, variant)).encode()
        name = f"tilefall.{function.__name__}-{hashlib.sha256(what).hexdigest()[:16]}.o"
        self._path, self._source = _folder() / name, Path(function.__code__.co_filename)

    def _digest(self, code: bytes) -> bytes:
        return hashlib.sha256(version() + self._source.read_bytes() + code).digest()

    def read(self) -> bytes | None:
        with contextlib.suppress(OSError), self._path.open("rb") as file:
            facts, digest, code = os.fstat(file.fileno()), file.read(32), file.read()
            if _is_private(facts) and digest == self._digest(code):
                if facts.st_mtime < time.time() - _DAY:
                    with contextlib.suppress(OSError):
                        self._path.touch()
                return code
        return None

    def write(self, code: bytes) -> None:
        from tilefall.core.files import replace_file

        with contextlib.suppress(OSError):
            self._path.parent.mkdir(0o700, parents=True, exist_ok=True)
            replace_file(self._path, self._digest(code) + code, 0o600)
        for path in self._path.parent.glob("tilefall.*.o"):  # the folder may be Numba's too
            with contextlib.suppress(OSError):
                if path.stat().st_mtime < time.time() - _STALE:
                    path.unlink()


@functools.cache
def _folder() -> Path:
    if chosen := os.environ.get("NUMBA_CACHE_DIR"):
        return Path(chosen)
    import platformdirs

    return platformdirs.user_cache_path("tilefall")


def _is_private(facts: os.stat_result) -> bool:
    """Whether nobody else can have written a file, which we are about to execute."""
    return sys.platform == "win32" or (facts.st_uid == os.geteuid() and not facts.st_mode & 0o022)


@functools.cache
def version() -> bytes:
    """A digest of the tools' versions, and of each folder in which a file imports `native`."""
    digest = hashlib.sha256(
        f"{sys.version} {llvmlite.__version__} {CompiledRules._fields}".encode()
    )
    if (numba := importlib.util.find_spec("numba")) and numba.origin:
        digest.update(Path(numba.origin).with_name("_version.py").read_bytes())
    for folder, _, names in sorted(os.walk(_PACKAGE)):
        paths = (Path(folder, name) for name in sorted(names) if name.endswith(".py"))
        if b"tilefall.native" in (source := b"".join(path.read_bytes() for path in paths)):
            digest.update(source)
    return digest.digest()
