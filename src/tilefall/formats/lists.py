"""Boards as nested lists: pasted from JSON, NumPy or source code, or handed to the API."""

import json
import re
from collections.abc import Iterator
from itertools import chain
from typing import Any

from tilefall.errors import InputError
from tilefall.formats.cells import Row
from tilefall.formats.document import Document
from tilefall.formats.grid import check_size
from tilefall.formats.rows import split_rows
from tilefall.formats.text import TextLine, clean, quoted

_OPENING = (
    r"\s*(?:[^=]*=\s*|\w+:\s*|return |[^={]*\w *(?=\{\{))?"  # what the list is given to
    r"(?:new \w+(?:\[\w*\])+ *|vec!|[\w.]+(?=\(\[))?"  # what makes it
    r"(?=\(?\[|\(\(|\{)(?!\[,\d|\[\d+,\] +[^\s,#\]\[])"  # but not the labels of a matrix in R
)
_IGNORED = r"#.*|//.*|/\*.*?\*/|dtype=[^)]*|vec!|new \w+(?:\[\])+"
_TOKEN = rf"""({_IGNORED})|"(?:[^"\\]|\\.)*+"|'[^']*'|[][(){{}}]|[^][(){{}},;\s]+"""
_CODE = r"\s*(?:(?:import|from|using|package|use|return) |//|/?\*|[^=(){}]*[=(){}])"


class _List(list[Any]):
    """A list and the line where it opens."""

    line = 0
    has_strings = False


def _cell(token: str) -> str:
    if token[0] == '"' and "\\" in token:
        try:
            return clean(json.loads(token)).strip() or "."
        except ValueError:
            return token
    if token[0] in "\"'":
        return token[1:-1].strip() or "."
    return token.removesuffix(".") if token[:-1].lstrip("-").isdecimal() else token  # NumPy's "1."


def opens(line: TextLine) -> re.Match[str] | None:
    """What comes before the first bracket, if a list opens on `line`."""
    text = line.text
    return re.match(_OPENING, text[:300]) if "[" in text or "{" in text or "((" in text else None


def is_code(line: TextLine) -> bool:
    return bool(re.match(_CODE, line.text[:300]))


def take(first: TextLine, rest: Iterator[TextLine]) -> list[Any]:
    """The lists that open on line `first`, reading on in `rest` until they close."""
    stack, opening = [_List()], opens(first)
    for number, text in chain(
        [TextLine(first.number, first.text[opening and opening.end() :])], rest
    ):
        text = re.sub(r"np\.\w+\(([^][(),]*)\)", r"\1", text)  # as NumPy prints its scalars
        for token in (match[0] for match in re.finditer(_TOKEN, text) if not match[1]):
            if token in "[({" and len(stack) < 6:
                stack.append(_List())
                stack[-1].line = number
                stack[-2].append(stack[-1])
            elif token in "])}" and len(stack) > 1:
                stack.pop()
            elif token in "[](){}" or len(stack) == 1:
                raise InputError(f"{quoted(token)} does not belong in a list of rows", line=number)
            else:
                stack[-1].append(_cell(token))
                stack[-1].has_strings |= token[0] in "\"'"
                check_size(len(stack[-1]), 0, number)
        if len(stack) == 1:
            return stack[0]
    raise InputError("this list is never closed", line=first.number)


def _is_flat(items: list[Any]) -> bool:
    return all(isinstance(item, str) for item in items)


def _boards(lists: list[Any]) -> Iterator[list[Row]]:
    """The rows of each board in `lists`, which are boards, lists of boards, or one board's rows."""
    if not all(isinstance(items, list) and items for items in lists):
        line = next(items.line for items in lists if isinstance(items, _List))
        raise InputError("expected a list of rows, each a list of cells", line=line)
    if all(map(_is_flat, lists)):
        yield [Row(items.line, list(items)) for items in lists]
        return
    for items in lists:
        if _is_flat(items):
            raise InputError("this row is outside the list of rows", line=items.line)
        yield from _boards(items)


def pasted(lists: list[Any], document: Document) -> list[list[Row]]:
    """Like `_boards`, but a lone list of strings is one board with a string for each row."""
    only, *others = lists
    if not others and only and _is_flat(only):
        if only.has_strings:
            return [split_rows([TextLine(only.line, text) for text in only])]
        if len(only) > 1:
            document.tell("reading this list as one row; give each row its brackets", only.line)
    return list(_boards(lists))
