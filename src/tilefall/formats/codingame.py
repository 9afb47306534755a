"""CodinGame's turns and tests: 15 lines of 15 numbers, top row first, with -1 for empty."""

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
_CELLS = {"-1", *"0123456"}


def turns(lines: Iterable[TextLine], source: str) -> Iterator[tuple[Board, int]]:
    """Each board as soon as it has arrived, with the number of its last line."""
    filled = (line for line in lines if fields(line.text))
    for first in filled:
        rows: list[list[str]] = []
        for number, text in chain([first], islice(filled, SIDE - 1)):
            row = fields(text)
            if len(row) != SIDE or not _CELLS.issuperset(row):
                cause = f"a row is {SIDE} numbers from -1 to 6, not {quoted(text)}"
                raise InputError(cause, source, number)
            for x, above in enumerate(rows[-1] if rows else ()):
                if row[x] == "-1" != above:
                    cell = x, SIDE - len(rows)
                    cause = f"the tile at {cell} floats; is the board upside down?"
                    raise InputError(cause, source, number)
            rows.append(row)
        if len(rows) < SIDE:
            raise InputError(f"the input ends after {len(rows)} of {SIDE} rows", source, number)
        columns = (
            tuple(c for c in column if c != "-1") for column in zip(*rows[::-1], strict=True)
        )
        yield Board(tuple(columns), SIDE), number


def recognizes(document: Document) -> bool:
    head = "".join(line.text[:9999] for line in islice(document.filled(), 20))
    return head.lstrip().startswith("{") and '"testIn"' in head


class _Test(TypedDict):
    testIn: str


def _test(record: object, line: int, rules: str | None) -> Board:
    rows = validated(_Test, record)["testIn"].strip().split("\n")
    return build(split_rows([TextLine(line, row.strip()) for row in rows]), rules or "samegame")


def read(document: Document, rules: str | None) -> Iterator[Board | BadBoard]:
    return (attempt(_test, record, line, rules) for record, line in objects_in(document))
