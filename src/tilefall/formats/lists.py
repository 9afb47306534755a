"""Boards as nested lists: pasted from Python, JSON or NumPy, or handed to the API."""

import json
import re
from collections.abc import Iterator
from itertools import chain
from typing import Any

from tilefall.errors import InputError
from tilefall.formats.grid import Row, check_size, split_rows
from tilefall.formats.text import Line, clean, quoted

OPENING = re.compile(r"\s*(?:\w+\s*=\s*)?(?:[\w.]+(?=\(\[))?(?=\(?\[|\(\()")

_TOKEN = re.compile(r"""#.*|dtype=[^)]*|"(?:[^"\\]|\\.)*+"|'[^']*'|[][()]|[^][(),;\s]+""")


class _List(list[Any]):
    """A list and the line where it opens."""

    line = 0
    has_strings = False


def as_text(value: Any) -> str:
    """A nested list or an array as JSON with a row a line, so that an error's line is its row."""
    try:
        text = json.dumps(value, ensure_ascii=False, default=lambda array: array.tolist())
    except (AttributeError, TypeError, ValueError, RecursionError):
        text = ""
    if not text.startswith("["):
        raise InputError("a board is text, a list of rows or an array of numbers or strings")
    return text.replace("], [", "],\n[")


def _cell(token: str) -> str:
    if token[0] == '"' and "\\" in token:
        try:
            return clean(json.loads(token)).strip() or "."
        except ValueError:
            return token
    if token[0] in "\"'":
        return token[1:-1].strip() or "."
    return token.removesuffix(".") if token[:-1].lstrip("-").isdecimal() else token  # NumPy's "1."


def take(first: Line, rest: Iterator[Line], source: str | None) -> list[Any]:
    """The lists that open on line `first`, reading on in `rest` until they close."""
    stack = [_List()]
    for number, text in chain([Line(first.number, OPENING.sub("", first.text, 1))], rest):
        for token in map(re.Match.group, _TOKEN.finditer(text)):
            if token in "[(" and len(stack) < 6:
                stack.append(_List())
                stack[-1].line = number
                stack[-2].append(stack[-1])
            elif token in "])" and len(stack) > 1:
                stack.pop()
            elif token.startswith(("#", "dtype=")):
                continue
            elif token in "[]()" or len(stack) == 1:
                raise InputError(
                    f"{quoted(token)} does not belong in a list of rows", source, number
                )
            else:
                stack[-1].append(_cell(token))
                stack[-1].has_strings |= token[0] in "\"'"
                check_size(len(stack[-1]), 0, source, number)
        if len(stack) == 1:
            return stack[0]
    raise InputError("this list is never closed", source, first.number)


def _is_flat(items: list[Any]) -> bool:
    return all(isinstance(item, str) for item in items)


def boards(lists: list[Any], source: str | None) -> Iterator[list[Row]]:
    """The rows of each board in `lists`, which are boards, lists of boards, or one board's rows."""
    if not all(isinstance(items, list) and items for items in lists):
        line = next(items.line for items in lists if isinstance(items, _List))
        raise InputError("expected a list of rows, each a list of cells", source, line)
    if all(map(_is_flat, lists)):
        yield [Row(items.line, list(items)) for items in lists]
        return
    for items in lists:
        if _is_flat(items):
            raise InputError("this row is outside the list of rows", source, items.line)
        yield from boards(items, source)


def pasted(lists: list[Any], source: str | None) -> list[list[Row]]:
    """Like `boards`, but a lone list of strings is one board with a string for each row."""
    only, *others = lists
    if not others and only.has_strings and _is_flat(only):
        return [split_rows([Line(only.line, text) for text in only], source)]
    return list(boards(lists, source))
