"""Cutting a board file into blocks, each the lines of what may be one board.

Anything between rows that is not a row ends a block: a blank line, a key, a comment, a fence, a
ruled line or a heading. So no such line can join two boards into one. Whether it really parts two
boards is for `boundaries.py` to say.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import groupby, pairwise

from tilefall.errors import InputError
from tilefall.formats.cells import Row
from tilefall.formats.document import Document
from tilefall.formats.keys import TITLE, VARIANTS, key_of
from tilefall.formats.limits import MAX_SIDE
from tilefall.formats.table import lists, titles
from tilefall.formats.table.comments import without_comment
from tilefall.formats.table.frames import has_bars, is_ruled_line
from tilefall.formats.table.notes import Notes
from tilefall.formats.table.rows import as_grid
from tilefall.formats.text import COMMENT, TextLine, quoted


@dataclass
class Block:
    """The lines of one board. Its cells are in `rows` or else in `lists`."""

    line: int
    keys: dict[str, TextLine] = field(default_factory=dict)  # each with its value and line
    rows: list[TextLine] = field(default_factory=list)
    lists: list[list[Row]] = field(default_factory=list)
    comments: list[TextLine] = field(default_factory=list)
    own_keys: list[TextLine] = field(default_factory=list)  # lines such as "author: Kim"
    error: InputError | None = None
    has_heading: bool = False  # a title, a comment or a ruled line above its rows
    divider: TextLine | None = None  # what parts it from the rows above, if no blank line does
    notes: Notes = field(default_factory=Notes)

    @property
    def has_cells(self) -> bool:
        return bool(self.rows or self.lists or self.error)

    def join(self, above: "Block") -> None:
        """Take in the block `above`, which turned out to be a part of this one."""
        self.keys = above.keys | self.keys
        self.rows = above.rows + self.rows
        self.comments = above.comments + self.comments
        self.own_keys = above.own_keys + self.own_keys
        self.has_heading = above.has_heading or self.has_heading
        self.divider = above.divider


def _opens_list(line: TextLine) -> bool:
    """Whether a list of rows starts on `line`. The value of a key such as "names" is none."""
    return bool(lists.opens(line)) and key_of(line)[0] in ("", TITLE)


def _add_cells(block: Block, line: TextLine, is_list: bool, rest: Iterator[TextLine]) -> None:
    """Add a row to `block`, or the list that opens on `line` and may go on in the `rest`."""
    try:
        if is_list:
            lists.take(line, rest, block.lists)
        elif block.lists:
            cause = f"{quoted(line.text.strip())} does not belong in a list of rows"
            raise InputError(cause, line=line.number)
        else:
            block.rows.append(without_comment(line))
    except InputError as error:
        block.error = block.error or error


def _cut_at_plain_lines(document: Document, notes: Notes) -> list[Block]:
    """Cut at the lines that are no rows whatever is around them: blanks, comments, keys, code."""
    has_lists = any(map(_opens_list, document.lines))
    blocks = [Block(1)]

    def below_any_cells(line: TextLine) -> Block:
        """The block that `line` stands above: a new one, if the last one has its cells."""
        if blocks[-1].has_cells:
            blocks.append(Block(line.number, divider=line))
        return blocks[-1]

    def end_paragraph() -> None:
        """Own keys right below a board's rows, with no other board after them, are that board's."""
        block = blocks[-1]
        if block.divider and not (block.keys or block.has_cells):
            blocks[-2].own_keys += block.own_keys
            block.own_keys = []

    lines = iter(document.lines)
    for line in lines:
        block = blocks[-1]
        if line.blank:
            end_paragraph()
            below_any_cells(line).divider = None
            continue
        if COMMENT.match(line.text):
            if block.has_cells:  # it may be a last row, with a wall at its start
                block.comments.append(line)
            block = below_any_cells(line)
            block.comments.append(line)
            block.has_heading = True
            continue

        key, value = key_of(line)
        is_list = has_lists and _opens_list(line)
        is_code = has_lists and not key and not is_list and lists.is_code(line)
        if is_code or (key == TITLE and not is_list):
            notes.skip(line, "code" if is_code else "a title")
            block = below_any_cells(line)
            block.has_heading = True
            if not is_code:
                block.own_keys.append(line)
            continue

        if is_list:
            key = ""
        if key and block.has_cells and re.fullmatch(VARIANTS, key):
            block.keys[key] = TextLine(line.number, value)  # it may as well be meant for this board
        if (key and (block.has_cells or key in block.keys)) or (is_list and block.rows):
            block = Block(line.number)
            blocks.append(block)
        if not (block.keys or block.has_cells):
            block.line = line.number
        if key:
            block.keys[key] = TextLine(line.number, value)
            block.comments = []
        else:
            _add_cells(block, line, is_list, lines)
    end_paragraph()

    # A file of only comments may be a board with walls, which deserves an error of its own.
    boards = [block for block in blocks if block.keys or block.has_cells]
    return boards or [block for block in blocks if block.comments]


def _parts(block: Block, parts: list[tuple[TextLine, list[TextLine]]]) -> list[Block]:
    """`block` cut into these `parts`, each its divider and its rows. The first keeps the keys."""
    (_, block.rows), *others = parts
    new_blocks = [
        Block(rows[0].number, rows=rows, comments=block.comments, divider=divider)
        for divider, rows in others
    ]
    return [block, *new_blocks]


def _is_rule_among(line: TextLine, has_empty_dashes: bool) -> bool:
    """Whether `line` is a ruled line. Where "-" is an empty cell, dashes are a row of them."""
    return is_ruled_line(line) and not (has_empty_dashes and not line.text.strip("- "))


def _has_empty_dashes(lines: list[TextLine]) -> bool:
    rows = (line for line in lines if "-" in line.text and not is_ruled_line(line))
    return any(not titles.is_phrase(row) for row in rows)


def _cut_at_ruled_lines(block: Block) -> list[Block]:
    """Cut where there are two rows or more on each side of every ruled line.

    Otherwise the lines are more likely a table's own, as below a header or between all its rows.
    """
    if not any(map(is_ruled_line, block.rows[2:-2])):
        return [block]
    has_empty_dashes = _has_empty_dashes(block.rows)
    parts = []
    divider = block.rows[0]
    for is_rule, lines in groupby(block.rows, lambda row: _is_rule_among(row, has_empty_dashes)):
        if is_rule:
            divider = next(lines)
        else:
            parts.append((divider, list(lines)))
    heights = [sum(1 for row in rows if not titles.is_phrase(row)) for _, rows in parts]
    are_alike = len({has_bars(rows) for _, rows in parts}) == 1
    return _parts(block, parts) if len(parts) > 1 and min(heights) > 1 and are_alike else [block]


def _cut_at_headings(block: Block) -> list[Block]:
    """Cut before each line such as "Level 2" that stands among rows and does not fit as one."""
    rows = block.rows
    are_lines_alike = len({(len(row.text), " " in row.text) for row in rows}) == 1
    if are_lines_alike or len(rows) < 3 or titles.is_phrase(rows[-1]):
        return [block]
    starts = [0]
    for index in range(1, len(rows) - 1):
        above = rows[index - 1]
        line = rows[index]
        if not titles.is_phrase(line) or titles.is_phrase(above) or as_grid([above, line]):
            continue
        has_row_above = index > 1 or not titles.is_prose(above)
        if has_row_above and not is_ruled_line(above) and titles.is_title(line, [above, rows[-1]]):
            starts.append(index)
    return _parts(block, [(rows[a], rows[a:b]) for a, b in pairwise([*starts, len(rows)])])


def _drop_closing_rules(blocks: list[Block]) -> list[Block]:
    """`blocks` without a ruled line that ends one of them, as it only parts it from the next."""
    for block, below in pairwise(blocks):
        rows = block.rows
        if not rows or not is_ruled_line(rows[-1]) or has_bars(rows):
            continue
        is_frame = len(rows) > 1 and is_ruled_line(rows[0])
        if not is_frame and not _has_empty_dashes(rows):
            rows.pop()
            below.has_heading = True
    return [block for block in blocks if block.keys or block.has_cells or len(blocks) == 1]


def cut(document: Document, notes: Notes) -> list[Block]:
    """The blocks of `document`. Titles that are no keys are still among their rows."""
    blocks = []
    for block in _drop_closing_rules(_cut_at_plain_lines(document, notes)):
        is_too_tall = len(block.rows) > 3 * MAX_SIDE and not titles.is_phrase(block.rows[0])
        for part in _cut_at_ruled_lines(block):
            blocks += [part] if is_too_tall else _cut_at_headings(part)
    return blocks
