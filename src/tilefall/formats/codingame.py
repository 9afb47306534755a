"""CodinGame's SameGame: 15 lines of 15 numbers, top row first, with -1 for empty.

Such a board comes on stdin at each turn of a game, and as "testIn" in the JSON file of a test.
"""

from collections.abc import Iterable, Iterator
from itertools import chain, islice

from typing_extensions import TypedDict

from tilefall.core.board import Board
from tilefall.core.validation import validated
from tilefall.errors import InputError
from tilefall.formats.document import Document
from tilefall.formats.grid import BadBoard, attempt, build
from tilefall.formats.jsontext import objects_in
from tilefall.formats.table.rows import split_rows
from tilefall.formats.text import TextLine, fields, quoted

SIDE = 15
_EMPTY = "-1"
_CELLS = {_EMPTY, *"0123456"}


def _row(line: TextLine, rows_above: list[list[str]], source: str) -> list[str]:
    row = fields(line.text)
    if len(row) != SIDE or not _CELLS.issuperset(row):
        cause = f"a row is {SIDE} numbers from -1 to 6, not {quoted(line.text)}"
        raise InputError(cause, source, line.number)
    for x, above in enumerate(rows_above[-1] if rows_above else ()):
        if row[x] == _EMPTY and above != _EMPTY:
            cell = x, SIDE - len(rows_above)
            cause = f"the tile at {cell} floats; is the board upside down?"
            raise InputError(cause, source, line.number)
    return row


def turns(lines: Iterable[TextLine], source: str) -> Iterator[tuple[Board, int]]:
    """Each board that the referee sends, as soon as it has arrived, with its last line's number."""
    filled = (line for line in lines if fields(line.text))
    for first in filled:
        rows: list[list[str]] = []
        for line in chain([first], islice(filled, SIDE - 1)):
            rows.append(_row(line, rows, source))
        if len(rows) < SIDE:
            cause = f"the input ends after {len(rows)} of {SIDE} rows"
            raise InputError(cause, source, line.number)
        columns = zip(*reversed(rows), strict=True)
        tiles = (tuple(cell for cell in column if cell != _EMPTY) for column in columns)
        yield Board(tuple(tiles), SIDE), line.number


def recognizes(document: Document) -> bool:
    head = "".join(line.text[:9999] for line in islice(document.filled(), 20))
    return head.lstrip().startswith("{") and '"testIn"' in head


class _Test(TypedDict):
    testIn: str


def _board(record: object, line: int, rules: str | None) -> Board:
    rows = validated(_Test, record)["testIn"].strip().split("\n")
    return build(split_rows([TextLine(line, row.strip()) for row in rows]), rules or "samegame")


def read(document: Document, rules: str | None) -> Iterator[Board | BadBoard]:
    return (attempt(_board, record, line, rules) for record, line in objects_in(document))
