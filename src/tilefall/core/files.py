"""Writing files so that nothing is lost: not someone's work, and not the old file in a failure."""

import os
import stat
from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import partial
from pathlib import Path

from tilefall.errors import InputError

_LARGEST_OUTPUT = 1 << 28  # bytes; a larger file is none of ours
_STDIN, _STDOUT = 0, 1


class OutputFile:
    """A file that we were asked to write. Every output goes through this one rule:

    A file that exists is replaced only if it is empty, or if `is_ours(content)` shows that we
    wrote it and can write it again. It must not be write-protected, one of the `inputs`, or the
    file that stdout goes to. `kind` is what `is_ours` looks for, in words for the refusal.

    The rule is checked at once, before any time is spent, and again at each `write`.
    """

    def __init__(
        self,
        name: str,
        kind: str,
        is_ours: Callable[[bytes], bool],
        inputs: Iterable[str | None] = (),
    ) -> None:
        self.name = name
        self._kind = kind
        self._is_ours = is_ours
        self._inputs = [_STDIN if each == "-" else each for each in inputs if each]
        self._check()

    def write(self, content: str | bytes) -> None:
        self._check()
        write_file(self.name, content)

    def _check(self) -> None:
        try:
            objection = self._objection()
        except (FileNotFoundError, NotADirectoryError):
            return
        except OSError as error:
            raise InputError(f"cannot write it: {error.strerror}", self.name) from None
        if objection:
            cure = "name another file to write"
            raise InputError(f"{objection}, so it is left as it is; {cure}", self.name)

    def _objection(self) -> str | None:
        path = Path(self.name)
        found = path.stat()
        if not stat.S_ISREG(found.st_mode):
            return None  # a device or a pipe has nothing to lose
        if any(_is_same_file(found, each) for each in self._inputs):
            return "this is also an input"
        if _is_same_file(found, _STDOUT):
            return "stdout goes there too"
        # Replacing a file needs no permission on it, and root has every permission: so ask both.
        if not (found.st_mode & stat.S_IWUSR and os.access(path, os.W_OK)):
            return "it is write-protected"
        if found.st_size <= _LARGEST_OUTPUT:
            content = path.read_bytes()
            if not content.strip() or self._is_ours(content):
                return None
        return f"it exists, and is not {self._kind}"


def _is_same_file(found: os.stat_result, other: str | int) -> bool:
    with suppress(OSError, ValueError):
        return os.path.samestat(found, os.stat(other))  # noqa: PTH116  (it may be a descriptor)
    return False


def write_file(path: str | os.PathLike[str], content: str | bytes) -> None:
    """Replace the file that `path` leads to, whatever it holds, and keep its mode."""
    data = content.encode() if isinstance(content, str) else content
    target = Path(path)
    try:
        if not target.exists():
            replace_file(target.resolve(), data)
        elif target.is_file():
            replace_file(target.resolve(), data, stat.S_IMODE(target.stat().st_mode))
        else:  # a device or a pipe
            target.write_bytes(data)
    except OSError as error:
        raise InputError(f"cannot write it: {error.strerror}", os.fspath(path)) from None


def replace_file(path: Path, data: bytes, mode: int | None = None) -> None:
    """Put a new file at `path` in one atomic step. It never allows more than `mode`."""
    draft = path.with_name(f".tilefall-{os.urandom(16).hex()}.tmp")
    try:
        with open(draft, "xb", opener=partial(os.open, mode=mode or 0o666)) as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        if mode is not None:  # the umask may have taken some of it away
            draft.chmod(mode)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
