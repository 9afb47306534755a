"""The board file: optional `key: value` lines, then rows from the top down.

This format also takes any text that no other format claims, such as a spreadsheet's CSV or a list
pasted from code. The `table` package finds the boards and their rows in such text.
"""

from collections.abc import Iterable, Iterator
from itertools import islice

from tilefall.core.board import Board
from tilefall.core.printing import row_texts
from tilefall.core.registry import rule_set
from tilefall.errors import InputError
from tilefall.formats import foreign, keys
from tilefall.formats.cells import Row
from tilefall.formats.document import Document
from tilefall.formats.draft import Draft, Trust
from tilefall.formats.grid import BadBoard, attempt, folded, padded_to, shape, used_columns
from tilefall.formats.keys import Settings
from tilefall.formats.own_keys import BOARD_KEYS, OwnKeys
from tilefall.formats.table import lists
from tilefall.formats.table.blocks import Block
from tilefall.formats.table.boundaries import blocks_in
from tilefall.formats.table.comments import check_comments
from tilefall.formats.table.layout import table_in
from tilefall.formats.table.notes import Notes
from tilefall.formats.table.rows import as_grid, is_grid


def recognizes(document: Document) -> bool:
    """Any text may be rows, unless it is plainly something else, which is an error."""
    head = " ".join(line.text[:200] for line in islice(document.filled(), 9))
    foreign.refuse_text(head, document.source)
    return True


def _is_spelled_as_printed(rows: list[Row], block: Block) -> bool:
    return row_texts([row.cells for row in rows]) == [line.text for line in block.rows]


def _typed_rows(block: Block, given: Settings) -> tuple[list[Row], Settings]:
    """The rows of a block that has no lists, and `given` with what was found around them."""
    if not block.rows:
        cause = "this board has no rows"
        if block.comments:
            cause += "; a line that starts with '#' is a comment, never a wall or a color"
        raise InputError(cause, line=block.line)
    # Below keys, lines that are spelled as we print them or have the stated size are all rows.
    rows = as_grid(block.rows) if block.keys else []
    if not (rows and (given.size == shape(rows) or _is_spelled_as_printed(rows, block))):
        rows, given = table_in(block.rows, given, block.notes)
    if block.comments and is_grid(rows):
        check_comments(block.comments, block.rows[-1], rows, block.notes)
    return rows, given


def _fitted(rows: list[Row], given: Settings, notes: Notes) -> list[Row]:
    """`rows`, cut to the stated size if all the cells stand in one line."""
    if not given.size:
        return rows
    width, height = given.size
    line = rows[0].line
    if min(width, height) > 1 and sorted(shape(rows)) == [1, width * height]:
        return folded([cell for row in rows for cell in row.cells if cell], width, line)
    is_padded_anyway = given.size == padded_to(rule_set(given.rules))
    if width > used_columns(rows).stop and len(rows) <= height and not is_padded_anyway:
        notes.tell(f"adding empty columns at the right, up to {width}", line)
    return rows


def _trust(rows: list[Row], given: Settings, block: Block) -> Trust:
    if "rules" not in block.keys:
        return Trust.BARE
    # We print every cell, so a board that has to be padded was typed by someone else.
    width, height = shape(rows)
    least_width, least_height = given.size or padded_to(rule_set(given.rules))
    is_whole = width >= least_width and height >= least_height
    if block.lists:  # as we print one column of words
        is_printed = width == 1
    else:
        is_printed = len(rows) == len(block.rows) and _is_spelled_as_printed(rows, block)
    return Trust.PRINTED if is_whole and is_printed else Trust.STATED


def _draft(rows: list[Row], given: Settings, block: Block, name: str) -> Draft:
    rows = _fitted(rows, given, block.notes)
    sure_colors = set((given.names or {}).values())
    return Draft(rows, given, _trust(rows, given, block), name, block.notes.doubts, sure_colors)


def _drafts(block: Block, rules: str | None, document: Document) -> list[Draft | BadBoard]:
    """The board of `block`, or its boards if it is a list of them."""
    name = keys.name_of(document.exact_text(block.keys["name"])) if "name" in block.keys else ""
    try:
        given = keys.settings(block.keys, rules, document.fallback_rules)
        if block.error:
            raise block.error
        if block.lists:
            grids = lists.grids(block.lists, block.notes)
        else:
            rows, given = _typed_rows(block, given)
            grids = [rows]
    except InputError as error:
        return [BadBoard(name, error)]
    return [attempt(_draft, rows, given, block, name, name=name) for rows in grids]


def _own_keys(block: Block, document: Document) -> dict[int, tuple[str, str | int]]:
    """By their lines. Of two with one name, the second stays a title, and so does an address."""
    found: dict[int, tuple[str, str | int]] = {}
    taken = set(BOARD_KEYS)
    for line in block.own_keys:
        key, value = keys.own_key_in(document.exact_text(line))
        if key.lower() not in taken and not str(value).startswith("//"):
            found[line.number] = key, value
            taken.add(key.lower())
    return found


def read(document: Document, rules: str | None) -> Iterator[Draft | BadBoard]:
    notes = Notes()
    kept_lines: set[int] = set()
    for block in blocks_in(document, rules or document.fallback_rules, notes):
        own_keys = _own_keys(block, document) if document.keeps_own_keys else {}
        kept_lines.update(own_keys)
        for found in _drafts(block, rules, document):
            if isinstance(found, Draft):
                found.own_keys = OwnKeys(dict(own_keys.values()))
            yield found
        notes.notices += block.notes.notices
    for cause, line in sorted(notes.notices, key=lambda notice: notice[1]):
        if not (line in kept_lines and cause.endswith("as a title")):
            document.tell(cause, line)


def write(boards: Iterable[Board]) -> str:
    return "\n".join(f"{board}\n" for board in boards)
