"""The disk cache of kernels' object code, which lets later runs start without importing Numba.

A file's name is a hash of what it holds: this copy of the package, a function, the types of its
arguments, and the CPU. Its content is a checksum and then the code. The checksum also covers the
source and the versions of the tools that made the code. So one comparison notices both damage and
upgrades, and an upgrade overwrites the files that it outdates.

Whatever is wrong with a file or the folder, it is only a cache miss.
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
_CHECKSUM_BYTES = 32
_DAY = 86_400  # seconds
_STALE_AFTER = 30 * _DAY  # without a use, a file is deleted


def address(
    function: Callable[..., Any],
    kinds: Hashable,
    args: tuple[Any, ...],
    direct_words: tuple[int, ...],
) -> int:
    """Load the code of `function` for `args`, compiling it on a miss, and return its address.

    `kinds` stands for the types of `args`. `direct_words` is explained in wrapper.py.
    """
    file = _CacheFile(function, repr((kinds, machine.description())))
    code = file.read()
    if code is None:
        _announce_once()
        from tilefall.native.compiler import object_code

        code = object_code(function, args, direct_words)
        file.write(code)
    return machine.load(code)


@functools.cache
def _announce_once() -> None:
    message = "compiling for this machine; later runs use the cache"
    logging.getLogger("tilefall").warning(message)


class _CacheFile:
    """The file for one variant of one function."""

    def __init__(self, function: Callable[..., Any], variant: str) -> None:
        identity = repr((str(_PACKAGE), function.__module__, variant)).encode()
        name = f"tilefall.{function.__name__}-{hashlib.sha256(identity).hexdigest()[:16]}.o"
        self._path = _folder() / name
        self._source = Path(function.__code__.co_filename)  # which may lie outside the package

    def _checksum(self, code: bytes) -> bytes:
        return hashlib.sha256(version() + self._source.read_bytes() + code).digest()

    def read(self) -> bytes | None:
        with contextlib.suppress(OSError), self._path.open("rb") as file:
            status = os.fstat(file.fileno())
            checksum = file.read(_CHECKSUM_BYTES)
            code = file.read()
            if _is_private(status) and checksum == self._checksum(code):
                if status.st_mtime < time.time() - _DAY:  # mark it as used, at most once a day
                    with contextlib.suppress(OSError):
                        self._path.touch()
                return code
        return None

    def write(self, code: bytes) -> None:
        from tilefall.core.files import replace_file

        with contextlib.suppress(OSError):
            self._path.parent.mkdir(0o700, parents=True, exist_ok=True)
            replace_file(self._path, self._checksum(code) + code, 0o600)
        _delete_stale_files(self._path.parent)


def _delete_stale_files(folder: Path) -> None:
    for path in folder.glob("tilefall.*.o"):  # only ours, as the folder may be Numba's too
        with contextlib.suppress(OSError):
            if path.stat().st_mtime < time.time() - _STALE_AFTER:
                path.unlink()


def _folder() -> Path:
    if chosen := os.environ.get("NUMBA_CACHE_DIR"):
        return Path(chosen)
    import platformdirs

    return platformdirs.user_cache_path("tilefall")


def _is_private(status: os.stat_result) -> bool:
    """Whether nobody else can have written a file, which we are about to execute."""
    if sys.platform == "win32":
        return True
    writable_by_others = status.st_mode & 0o022
    return status.st_uid == os.geteuid() and not writable_by_others


@functools.cache
def version() -> bytes:
    """A hash that changes whenever this package's kernels may have to be compiled again."""
    return version_of(_PACKAGE)


def version_of(package: Path) -> bytes:
    """A hash of the tools' versions, and of every folder in which some file imports this layer.

    Whole folders count because a kernel may take constants from a neighbor that has no kernel.
    """
    digest = hashlib.sha256(
        f"{sys.version} {llvmlite.__version__} {CompiledRules._fields}".encode()
    )
    numba = importlib.util.find_spec("numba")  # importing it would be slow
    if numba and numba.origin:
        digest.update(Path(numba.origin).with_name("_version.py").read_bytes())
    for folder, _, names in sorted(os.walk(package)):
        paths = (Path(folder, name) for name in sorted(names) if name.endswith(".py"))
        source = b"".join(path.read_bytes() for path in paths)
        if b"tilefall.native" in source:
            digest.update(source)
    return digest.digest()
