"""Boards as JSON for a game engine: some keys, and `rows` from the top with null for empty."""

import json
import re
from collections.abc import Collection, Iterable, Iterator, Sequence
from typing import Any, Literal, Required

from typing_extensions import TypedDict

from tilefall.core.board import Board, must_name_colors
from tilefall.core.validation import validated
from tilefall.errors import InputError, located
from tilefall.formats import keys
from tilefall.formats.cells import Row
from tilefall.formats.document import Document
from tilefall.formats.draft import Draft, Trust, Wording
from tilefall.formats.grid import BadBoard, check_size, shape
from tilefall.formats.jsontext import objects_in, whole_if_possible
from tilefall.formats.limits import MAX_COLOR_LENGTH
from tilefall.formats.own_keys import BOARD_KEYS, RATING_KEYS, Keys, OwnKeys
from tilefall.formats.table import lists, titles
from tilefall.formats.table.notes import Notes
from tilefall.formats.text import TextLine, quoted

_HEAD = {"format": "tilefall-boards", "version": 1}
_ROWS = re.compile(r'"rows"\s*:')
_ALWAYS_WRITTEN = {"rules", "width", "height", "exact"}
_WORDING = Wording("null", 'add "rules": "{}"', 'add "names": {}')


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


def _whole(value: Any) -> Any:
    return whole_if_possible(value) if type(value) is float else value


def _cell(value: Any, names: dict[str, str]) -> str:
    """The cell as a board file has it. A string is exactly that color, so it joins the `names`."""
    if isinstance(value, str) and 0 < len(value) <= MAX_COLOR_LENGTH:
        cell = f'"{value}'  # the quote keeps the string "1" apart from the number 1
        names[cell] = value
        return cell
    if value is None:
        return "null"
    if type(value) in (int, float) and type(number := _whole(value)) is int:
        return str(number)
    kinds = f"null, a whole number or a name of 1 to {MAX_COLOR_LENGTH} characters"
    raise InputError(f"a cell is {kinds}, not {quoted(json.dumps(value))}")


def _rows(stated: dict[str, Any], line: int, notes: Notes) -> tuple[list[Row], dict[str, str]]:
    """The rows of a board's object, and the exact colors of the cells that are strings."""
    values = stated.get("rows")
    if values and isinstance(values, list) and all(isinstance(row, str) for row in values):
        validated(_Record, stated | {"rows": []})
        tokens = Row(line, [json.dumps(row) for row in values])
        return lists.rows_of_flat_list(tokens, notes), {}
    values = validated(_Record, stated)["rows"]
    if len(set(map(len, values))) != 1 or not values[0]:
        raise InputError("the rows are missing or differ in length; write null for an empty cell")
    check_size(len(values[0]), len(values), None)
    names: dict[str, str] = {}
    return [Row(line, [_cell(value, names) for value in row]) for row in values], names


def _keys(stated: dict[str, Any]) -> dict[str, TextLine]:
    """The keys of a board's object that a board file has too, or that must not be skipped.

    "game" beside "name" is no slip for it, and so is the designer's own.
    """
    return {
        key: TextLine(0, str(stated[key]))
        for key in sorted(stated.keys() - {"name", "names", "width", "height", "rows"})
        if keys.matters(key, str(stated[key])) and keys.misspelled(key) not in stated
    }


def _own(record: Keys, used: Collection[str], document: Document) -> dict[str, Any]:
    """The keys of `record`, as they were written, that are not `used` to read a board."""
    own = {key: value for key, value in record.items() if key.lower() not in used}
    if not document.keeps_own_keys:
        for key in sorted(own.keys() - set(RATING_KEYS)):
            document.tell(f"skipping the key {quoted(key)}")
    return own


def _trust(stated: dict[str, Any]) -> Trust:
    if stated.keys() >= _ALWAYS_WRITTEN:
        return Trust.PRINTED
    return Trust.STATED if "rules" in stated else Trust.BARE


def _draft(record: Keys, file: Keys, line: int, rules: str | None, document: Document) -> Draft:
    """Keys of the `file` hold for each of its boards, but for its name."""
    pairs = [*((key, value) for key, value in file.items() if key != "name"), *record.items()]
    stated = {key.lower(): _whole(value) for key, value in dict(pairs).items() if value is not None}
    notes = Notes()
    rows, names = _rows(stated, line, notes)
    board_file_keys = _keys(stated)
    given = keys.settings(board_file_keys, rules, document.fallback_rules)
    used = {*BOARD_KEYS, *board_file_keys}
    own_keys = OwnKeys(_own(record, used, document), _own(file, used - {"name"}, document))
    if "width" in stated or "height" in stated:
        width, height = shape(rows)
        size = stated.get("width", width), stated.get("height", height)
        check_size(*size, None)
        given = given._replace(size=size)
    listed = stated.get("names")
    sure_colors = set(map(str, listed.values())) if isinstance(listed, dict) else set()
    name = stated.get("name", "")
    given = given._replace(names=names)
    return Draft(rows, given, _trust(stated), name, notes.doubts, sure_colors, _WORDING, own_keys)


def _records(document: Document) -> Iterator[tuple[Keys, Keys]]:
    """Each board's object, and the keys that stand beside its "boards"."""
    lines = titles.body(document, _starts)
    if not lines:
        return
    for value, line in objects_in(document, lines[0].number, parse_float=float):
        file = value if isinstance(value, dict) and "boards" in value else {"boards": [value]}
        with located(document.source, line):
            records = validated(_File, {key: _whole(file[key]) for key in file})["boards"]
        beside = {key: file[key] for key in file if key not in ("boards", *_HEAD)}
        for record in records:
            yield record, beside


def read(document: Document, rules: str | None) -> Iterator[Draft | BadBoard]:
    # The JSON parser keeps no line numbers, so the n-th board is placed at the n-th "rows".
    places = (line.number for line in document.lines for _ in _ROWS.finditer(line.text))
    for record, file in _records(document):
        line = next(places, 0) if "rows" in record else 0
        try:
            yield _draft(record, file, line, rules, document)
        except InputError as error:
            name = str(record.get("name") or "")
            yield BadBoard(name, InputError(error.cause, line=line or None))


def _text(board: Board, own_keys: Keys) -> str:
    """The object of one board, with a row a line."""
    facts = {key: getattr(board, key) for key in _Record.__annotations__ if key != "rows"}
    if must_name_colors(board):
        facts["names"] = {color: color for color in board.colors}
    rows = ([board[x, y] for x in range(board.width)] for y in reversed(range(board.height)))
    lines = ",\n".join(f"    {json.dumps(row)}" for row in rows)
    return f'\n  {_left_open({**facts, **own_keys})}, "rows": [\n{lines}\n  ]}}'


def _left_open(facts: dict[str, Any]) -> str:
    """A JSON object without its closing brace, so that one more key can follow."""
    return json.dumps(facts).removesuffix("}")


def write(boards: Iterable[Board]) -> str:
    return write_with_keys([(board, OwnKeys()) for board in boards])


def write_with_keys(levels: Sequence[tuple[Board, OwnKeys]]) -> str:
    """Where boards come from files with different keys, each gets its file's under "file"."""
    files = [own_keys.of_file for _, own_keys in levels if own_keys.of_file]
    shared = files[0] if files and all(file == files[0] for file in files) else {}
    texts = []
    for board, (of_board, of_file) in levels:
        moved = {"file": dict(of_file)} if of_file and not shared else {}
        texts.append(_text(board, {**moved, **of_board}))
    return f'{_left_open({**_HEAD, **shared})}, "boards": [{",".join(texts)}\n]}}\n'
