"""The board file: optional `key: value` lines, then rows from the top down.

Where rows could be read in two ways, keys settle it: they are tiles. Without keys they are refused.
"""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import islice

from tilefall.core.board import Board
from tilefall.core.printing import row_texts
from tilefall.core.registry import rule_set
from tilefall.errors import InputError
from tilefall.formats import foreign, keys
from tilefall.formats.cells import Row
from tilefall.formats.document import Document
from tilefall.formats.grid import BadBoard, attempt, build, padded_to, shape, span
from tilefall.formats.keys import Settings
from tilefall.formats.limits import MAX_SIDE
from tilefall.formats.table import lists
from tilefall.formats.table.blocks import Block, blocks_in
from tilefall.formats.table.doubts import check_comment, doubt_text, zeros
from tilefall.formats.table.layout import table_in
from tilefall.formats.table.notes import Notes
from tilefall.formats.table.rows import as_grid, is_grid
from tilefall.formats.text import tidy_name


def recognizes(document: Document) -> bool:
    """Any text may be rows, unless it is plainly something else, which is an error."""
    head = " ".join(line.text[:200] for line in islice(document.filled(), 9))
    foreign.refuse_text(head, document.source)
    return True


def _as_printed(block: Block, given: Settings) -> list[Row]:
    """The rows, if they stand below keys just as a board prints them, or have just the size."""
    if not block.keys or not (rows := as_grid(block.rows)):
        return []
    is_printed = row_texts([row.cells for row in rows]) == [line.text for line in block.rows]
    return rows if is_printed or given.size == shape(rows) else []


def _typed(block: Block, given: Settings) -> tuple[list[Row], Settings]:
    """The rows of a block that has no lists, and `given` with what was found around them."""
    if not block.rows:
        why = "; a line that starts with '#' is a comment, never a wall or a color"
        raise InputError("this board has no rows" + why * bool(block.comments), line=block.line)
    if not (rows := _as_printed(block, given)):
        lines, rows, given = table_in(block.rows, given, block.notes)
        if not is_grid(rows):
            return rows, given  # for `build` to say what is wrong
        doubt_text(lines, rows, rule_set(given.rules), block.notes)
    for comment in block.comments[-MAX_SIDE:]:
        check_comment(comment, block.rows[-1], rows, block.notes)
    return rows, given


def _sized(rows: list[Row], given: Settings, notes: Notes) -> Board:
    size, line = given.size, rows[0].line
    if size and min(size) > 1 and sorted(shape(rows)) == [1, size[0] * size[1]]:  # all in a line
        cells = [cell for row in rows for cell in row.cells if cell]
        rows = [Row(line, cells[at : at + size[0]]) for at in range(0, len(cells), size[0])]
    elif size and size != shape(rows) == size[::-1]:
        size = shape(rows)
        notes.tell("reading the size as rows by columns; write the width first", line)
    elif size and size[0] > span(rows).stop and size != padded_to(rule_set(given.rules)):
        notes.tell(f"adding empty columns at the right, up to {size[0]}", line)
    return build(rows, given.rules, size, given.names)


def _board(rows: list[Row], given: Settings, block: Block, is_literal: bool) -> Board:
    board, notes = _sized(rows, given, block.notes), block.notes
    doubts = [] if is_literal else notes.doubts + zeros(rows, rule_set(given.rules))
    if doubts and not block.keys:
        cause, cure, line = doubts[0]
        settling = f"put the line 'rules: {given.rules}' above the rows"
        raise InputError(f"{cause}; if so, {cure}; if not, {settling}", line=line)
    if doubts and "size" not in block.keys and not _as_printed(block, given):
        for cause, cure, line in doubts:
            notes.tell(f"reading it all as tiles, though {cause}; if so, {cure}", line)
    return replace(board, name=_name(block), moves=given.moves, exact=given.exact)


def _name(block: Block) -> str:
    return tidy_name(block.keys["name"].text) if "name" in block.keys else ""


def _boards(block: Block, rules: str | None, document: Document) -> list[Board | BadBoard]:
    is_literal = document.is_literal
    try:
        given = keys.settings(block.keys, rules, document.fallback_rules)
        if block.error:
            raise block.error
        if block.lists:
            grids = lists.grids(block.lists, block.notes)
        else:
            rows, given = _typed(block, given)
            grids = [rows]
    except InputError as error:
        return [BadBoard(_name(block), error)]
    return [attempt(_board, rows, given, block, is_literal, name=_name(block)) for rows in grids]


def read(document: Document, rules: str | None) -> Iterator[Board | BadBoard]:
    blocks = blocks_in(document, rules or document.fallback_rules, notes := Notes())
    for block in blocks:
        yield from _boards(block, rules, document)
        notes.notices += block.notes.notices
    for cause, line in sorted(notes.notices, key=lambda notice: notice[1]):
        document.tell(cause, line)


def write(boards: Iterable[Board]) -> str:
    return "\n".join(f"{board}\n" for board in boards)
