"""Opening what a user names as input: a file, "-" for stdin, or a link in place of a file.

Text is UTF-8, unless its first bytes show UTF-16 or UTF-32.
"""

import contextlib
import io
import json
import os
import re
import sys
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from tilefall.errors import InputError
from tilefall.formats import foreign
from tilefall.formats.limits import MAX_BYTES
from tilefall.formats.text import COMMENT, TextLine, clean

PathLike = str | os.PathLike[str]

# The end of a link to a puzzle, with its kind, its format's version and its data; see link.py.
LINK = re.compile(r"#(puzzle|playtest)-(\d{1,9})=([\w-]*)", re.ASCII)


def _is_link(path: PathLike) -> bool:
    """Whether `path` is a link to a puzzle. A file that has such a name comes first."""
    return bool(LINK.search(os.fspath(path))) and not os.path.lexists(path)


def source_name(path: PathLike) -> str:
    """What messages call the input. A link is too long to repeat."""
    if path == "-":
        return "stdin"
    return "link" if _is_link(path) else os.fspath(path)


def _open(path: PathLike) -> io.BufferedReader:
    if path == "-":
        if sys.stdin is None:
            raise InputError("it is closed", "stdin")
        return open(0, "rb", closefd=False)
    if _is_link(path):
        return io.BufferedReader(io.BytesIO(os.fsencode(path)))  # type: ignore[arg-type]
    return Path(path).open("rb")


@contextlib.contextmanager
def opened(path: PathLike) -> Iterator[io.BufferedReader]:
    """The file at `path`, stdin for "-", or for a link a file that holds just that link."""
    try:
        with _open(path) as file:
            yield file
    except OSError as error:
        raise InputError(f"cannot read it: {error.strerror}", source_name(path)) from None


def _undecodable(error: UnicodeDecodeError, source: str | None, first_line: int) -> InputError:
    line = first_line + error.object.count(b"\n", 0, error.start)
    return InputError(f"this is not {error.encoding.upper()} text; save it as UTF-8", source, line)


def decoded(data: bytes, source: str | None) -> str:
    foreign.refuse_binary(data, source)
    try:
        return data.decode(json.detect_encoding(data))
    except UnicodeDecodeError as error:
        raise _undecodable(error, source, 1) from None


def stream_lines(path: PathLike) -> Iterator[TextLine]:
    """The clean lines of a file of any length as they arrive, without its comments."""
    source = source_name(path)
    with opened(path) as file:
        head = file.peek()
        foreign.refuse_binary(head, source)
        text = io.TextIOWrapper(file, json.detect_encoding(head))
        lines = iter(partial(text.readline, MAX_BYTES + 1), "")
        number = 0
        try:
            for number, line in enumerate(lines, 1):
                if len(line) > MAX_BYTES:
                    cause = f"it is longer than the limit of {MAX_BYTES >> 20} MB"
                    raise InputError(cause, source, number)
                line = clean(line)
                if not COMMENT.match(line):
                    yield TextLine(number, line.removesuffix("\n"))
        except UnicodeDecodeError as error:
            raise _undecodable(error, source, number + 1) from None
