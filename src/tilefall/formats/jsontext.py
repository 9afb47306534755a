"""JSON as people save it: any number of values, perhaps among comments or in a Markdown fence."""

import json
import re
from collections.abc import Callable, Iterator
from typing import Any

from tilefall.errors import InputError
from tilefall.formats.document import Document
from tilefall.formats.text import clean

_NEXT_OBJECT = re.compile(r"[^][,\s]")  # whatever is not the list around the objects
_STRING_OR_OTHER = re.compile(r'(?P<string>"(?:[^"\\\n]|\\.)*+")|[^"]+')
_COMMENT = re.compile(r"\s*(#|```)")


def whole_if_possible(value: str | float) -> int | float:
    """Spreadsheets and game engines write 7 as 7.0."""
    number = float(value)
    return int(number) if number.is_integer() else number


def _json_text(document: Document, first: int) -> str:
    """The text, cleaned outside its strings, with comments and the lines before `first` blank."""
    text = document.decoded
    if not text.isascii() or "\x1a" in text:
        text = _STRING_OR_OTHER.sub(lambda part: part["string"] or clean(part[0]), text)
    lines = re.split("\r*\n|\r", text)  # `splitlines` would also cut at some characters in strings
    return "\n".join(
        "" if number < first or _COMMENT.match(line) else line
        for number, line in enumerate(lines, 1)
    )


def objects_in(
    document: Document, first: int = 1, parse_float: Callable[[str], Any] = whole_if_possible
) -> Iterator[tuple[Any, int]]:
    """Each object from line `first` on, in a list or not, with the line on which it starts."""
    text = _json_text(document, first)
    decoder = json.JSONDecoder(parse_float=parse_float)
    line = 1
    start = 0
    end = 0
    while found := _NEXT_OBJECT.search(text, end):
        line += text.count("\n", start, found.start())
        start = found.start()
        try:
            value, end = decoder.raw_decode(text, start)
        except json.JSONDecodeError as error:
            cause = f"this is not valid JSON: {error.msg}"
            raise InputError(cause, document.source, error.lineno) from None
        except (ValueError, RecursionError):
            cause = "this JSON is too deep or its numbers too long"
            raise InputError(cause, document.source, line) from None
        yield value, line
