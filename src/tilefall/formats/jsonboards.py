"""Boards as JSON for a game engine: some keys, and `rows` from the top with null for empty."""

import json
import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from typing import Any, Literal, Required

from typing_extensions import TypedDict

from tilefall.core.board import Board
from tilefall.core.validation import validated
from tilefall.errors import InputError, located
from tilefall.formats import keys
from tilefall.formats.cells import Row
from tilefall.formats.document import Document
from tilefall.formats.grid import BadBoard, build, check_size
from tilefall.formats.jsontext import objects_in
from tilefall.formats.limits import MAX_COLOR_LENGTH
from tilefall.formats.table import titles
from tilefall.formats.text import TextLine, quoted, tidy_name

_HEAD = {"format": "tilefall-boards", "version": 1}
_ROWS = re.compile(r'"rows"\s*:')


class _Record(TypedDict, total=False):
    name: str
    rules: str
    width: int
    height: int
    moves: int
    exact: bool
    rows: Required[list[list[Any]]]


class _File(TypedDict, total=False):
    version: Literal[1]
    boards: Required[list[dict[str, Any]]]


def _starts(lines: Sequence[TextLine]) -> bool:
    head = "".join(line.text[:9999] for line in lines[:100])
    is_ours = _ROWS.search(head) or "tilefall-boards" in head
    return bool(is_ours and re.match(r'[\s\[]*\{\s*"', head))


def recognizes(document: Document) -> bool:
    return titles.start(document, _starts) is not None


def _cell(cell: Any, names: dict[str, str]) -> str:
    """The cell as a board file has it. A string joins the `names`: it is exactly that color."""
    if isinstance(cell, str) and 0 < len(cell) <= MAX_COLOR_LENGTH:
        names[f'"{cell}'] = cell
        return f'"{cell}'
    if cell is None or type(cell) is int:
        return str(cell)
    kinds = f"null, a whole number or a name of 1 to {MAX_COLOR_LENGTH} characters"
    raise InputError(f"a cell is {kinds}, not {quoted(json.dumps(cell))}")


def _board(record: dict[str, Any], name: str, rules: str | None, document: Document) -> Board:
    stated = {key.lower(): value for key, value in record.items() if value is not None}
    cells, names, texts = validated(_Record, stated)["rows"], dict[str, str](), {}
    for key in sorted(stated.keys() - {"name", "names", "width", "height", "rows", *_HEAD}):
        if keys.matters(key, str(stated[key])):
            texts[key] = TextLine(0, str(stated[key]))
        else:
            document.tell(f"skipping the key {quoted(key)}")
    given = keys.settings(texts, rules, document.fallback_rules)
    if len(set(map(len, cells))) != 1 or not cells[0]:
        raise InputError("the rows are missing or differ in length; write null for an empty cell")
    size = stated.get("width", len(cells[0])), stated.get("height", len(cells))
    check_size(*size, None)
    rows = [Row(0, [_cell(cell, names) for cell in row]) for row in cells]
    is_sized = "width" in stated or "height" in stated
    board = build(rows, given.rules, size if is_sized else given.size, names)
    return replace(board, name=name, moves=given.moves, exact=given.exact)


def _records(document: Document) -> Iterator[dict[str, Any]]:
    """Each board's object. Keys beside "boards" are for all of them."""
    for first in titles.body(document, _starts)[:1]:
        for whole, line in objects_in(document, first.number):
            whole = whole if isinstance(whole, dict) and "boards" in whole else {"boards": [whole]}
            shared = {key: whole[key] for key in whole.keys() - {"boards", "name"}}
            with located(document.source, line):
                yield from (shared | record for record in validated(_File, whole)["boards"])


def read(document: Document, rules: str | None) -> Iterator[Board | BadBoard]:
    # The parser keeps no places, so a board is placed at its "rows".
    places = (line.number for line in document.lines for _ in _ROWS.finditer(line.text))
    for record in _records(document):
        name = tidy_name(str(record.get("name") or ""))
        line = next(places, None) if "rows" in record else None
        try:
            yield _board(record, name, rules, document)
        except InputError as error:
            yield BadBoard(name, InputError(error.cause, line=line))


def _text(board: Board) -> str:
    facts = json.dumps(
        {key: getattr(board, key) for key in _Record.__annotations__ if key != "rows"}
    )
    rows = ([board[x, y] for x in range(board.width)] for y in reversed(range(board.height)))
    lines = ",\n".join(f"    {json.dumps(row)}" for row in rows)
    return f'\n  {facts[:-1]}, "rows": [\n{lines}\n  ]}}'


def write(boards: Iterable[Board]) -> str:
    return f'{json.dumps(_HEAD)[:-1]}, "boards": [{",".join(map(_text, boards))}\n]}}\n'
