"""The one place where text comes in: bytes as people save them become clean, numbered lines."""

import codecs
import logging
import os
import re
import sys
from collections.abc import Callable, Iterable, Iterator
from itertools import chain, repeat
from pathlib import Path
from typing import NamedTuple

from tilefall.errors import InputError
from tilefall.formats import foreign
from tilefall.formats.limits import MAX_BYTES

PathLike = str | os.PathLike[str]
Tell = Callable[[str, int], None]  # takes a notice and its line

COMMENT = re.compile(r"""[ \t"']*(#|```)""")
PADDING = " \t,;\"'"  # all that a spreadsheet writes for a blank row

_PLAIN = str.maketrans(
    {
        **{chr(0xFEE0 + code): chr(code) for code in range(0x21, 0x7F)},  # full-width forms
        **dict.fromkeys(map(chr, range(0x2000, 0x200B)), " "),
        **dict.fromkeys("\xa0\u1680\u202f\u205f\u3000", " "),
        **dict.fromkeys("\u2010\u2011\u2012\u2013\u2014\u2212", "-"),
        **dict.fromkeys("\u201c\u201d\u201e", '"'),
        **dict.fromkeys("\u2018\u2019", "'"),
        **dict.fromkeys("\x85\u2028\u2029", "\n"),
        # Byte order and direction marks, zero-width spaces, variation selectors and keycaps.
        **dict.fromkeys("\ufeff\xad\u200b\u200e\u200f\u202a\u202c\u2060\ufe0e\ufe0f\u20e3", ""),
        "\u2026": "...",
        "\u3001": ",",
        "\u3002": ".",
    }
)
_UNUSUAL = re.compile(f"[{''.join(map(chr, _PLAIN))}]")
_WINDOWS = {0xDC00 + byte: bytes([byte]).decode("cp1252", "replace") for byte in range(128, 256)}
_UNDECODED = re.compile("[\udc80-\udcff]")
_SEPARATORS = str.maketrans(dict.fromkeys(",;\"'[]()", " "))


class TextLine(NamedTuple):
    number: int
    text: str

    @property
    def blank(self) -> bool:
        return not self.text.strip(PADDING)


class Notice(NamedTuple):
    """A guess that the user should hear of. It names its place as an error would."""

    cause: str
    source: str | None = None
    line: int | None = None

    def __str__(self) -> str:
        return str(InputError(*self))


def notice(cause: str, source: str | None, line: int | None = None) -> None:
    """Log a notice at once. A reader of whole files returns its notices instead."""
    logging.getLogger("tilefall").warning("%s", Notice(cause, source, line))


def ignore(cause: str, line: int) -> None:
    """A `Tell` for a reading that is only tried."""


def quoted(text: str) -> str:
    """The user's text, short enough for a message."""
    return repr(text if len(text) <= 40 else text[:37] + "...")


def tidy_name(name: str) -> str:
    """`name` as a `name:` line would give it back."""
    return " ".join(name.split()).strip(" ,;")


def source_name(path: PathLike) -> str:
    return "stdin" if path == "-" else os.fspath(path)


def clean(text: str) -> str:
    """`text` with one kind of line break, and look-alike characters in their plain form."""
    if not text.isascii() and _UNUSUAL.search(text):
        text = text.translate(_PLAIN)
    text = text.replace("\x1a", "").replace("\f", "\n").replace("\v", "\n")
    return text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")


def fields(text: str) -> list[str]:
    """The words of a line in which separators, quotes and brackets mean nothing."""
    return text.translate(_SEPARATORS).split()


def chunks_of(path: PathLike) -> Iterator[bytes]:
    """The file's bytes as they arrive, so that a pipe is answered without waiting for its end."""
    try:
        if path == "-" and sys.stdin is None:
            raise InputError("it is closed", "stdin")
        with open(0, "rb", closefd=False) if path == "-" else Path(path).open("rb") as file:
            while chunk := file.read1(1 << 16):
                yield chunk
    except OSError as error:
        raise InputError(f"cannot read it: {error.strerror}", source_name(path)) from None


def _encoding(head: bytes) -> str:
    if head.startswith((codecs.BOM_UTF32_LE, codecs.BOM_UTF32_BE)):
        return "utf-32"
    if head.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return "utf-16"
    if head[:2].count(0) == 1:
        return "utf-16-le" if head[0] else "utf-16-be"
    return "utf-8"


def decoded(
    chunks: Iterable[bytes], source: str | None, tell: Callable[[str], None]
) -> Iterator[str]:
    chunks, head = iter(chunks), b""
    while len(head) < 4 and (chunk := next(chunks, b"")):
        head += chunk
    foreign.refuse_binary(head, source)
    encoding = _encoding(head)
    errors = "surrogateescape" if encoding == "utf-8" else "replace"
    decoder = codecs.getincrementaldecoder(encoding)(errors)
    told = False
    for chunk in chain([head], chunks, [b""]):
        text = decoder.decode(chunk, final=not chunk)
        if "\0" in text:
            raise InputError("this is not a text file; save it as plain text or CSV", source)
        if not text.isascii() and _UNDECODED.search(text):
            text = text.translate(_WINDOWS)
            if not told:
                tell("this is not UTF-8; reading it as Windows-1252")
            told = True
        yield text


def numbered(text: str, first: int = 1) -> Iterator[TextLine]:
    # As TextLine(*line), but without a Python call for each line.
    return map(tuple.__new__, repeat(TextLine), enumerate(text.split("\n"), first))


def _uncommented(text: str, first: int) -> Iterator[TextLine]:
    lines = numbered(text, first)
    if "#" in text or "```" in text:
        return (line for line in lines if not COMMENT.match(line.text))
    return lines


def split_lines(content: str | bytes, source: str | None) -> list[TextLine]:
    """Like `stream_lines`, for a contest input at hand."""
    if isinstance(content, bytes):
        content = "".join(decoded([content], source, lambda cause: notice(cause, source)))
    return list(_uncommented(clean(content), 1))


def stream_lines(path: PathLike) -> Iterator[TextLine]:
    """The clean lines of a file of any length as they arrive, without its comments."""
    source, number, rest = source_name(path), 1, [""]
    waiting = 0  # characters in `rest`
    for text in decoded(chunks_of(path), source, lambda cause: notice(cause, source)):
        # A final CR waits for the next chunk, which may start with its LF.
        if cut := max(text.rfind("\n"), text.rstrip("\r").rfind("\r")) + 1:
            whole, rest, waiting = clean("".join(rest) + text[:cut]), [], 0
            yield from _uncommented(whole[:-1], number)
            number += whole.count("\n")
        rest.append(text[cut:])
        if (waiting := waiting + len(rest[-1])) > MAX_BYTES:
            raise InputError(f"it is longer than the limit of {MAX_BYTES >> 20} MB", source, number)
    yield from _uncommented(clean("".join(rest)), number)


class Numbers:
    """The whole numbers of a contest input, read one at a time. Line breaks mean nothing."""

    def __init__(self, lines: Iterable[TextLine], source: str | None) -> None:
        self.source = source
        self.line: int | None = None  # of the last number read
        self._words = self._split(lines)

    def _split(self, lines: Iterable[TextLine]) -> Iterator[str]:
        for number, text in lines:
            if words := fields(text):
                self.line = number
                yield from words

    def error(self, cause: str) -> InputError:
        return InputError(cause, self.source, self.line)

    def optional(self, what: str) -> int | None:
        """The next number, or None at the end of the input."""
        word = next(self._words, None)
        if word is None:
            return None
        if not word.isdecimal():
            raise self.error(f"expected {what}, a whole number from 0 up, but found {quoted(word)}")
        if len(word) > 100:
            raise self.error(f"{quoted(word)} is too large for {what}")
        return int(word)

    def take(self, what: str) -> int:
        number = self.optional(what)
        if number is None:
            raise self.error(f"the input ends where {what} should be")
        return number
