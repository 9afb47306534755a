"""Cutting a board file into the lines of each board."""

import re
from dataclasses import dataclass, field
from itertools import pairwise
from typing import Any

from tilefall.errors import InputError
from tilefall.formats import comments, lists, titles
from tilefall.formats.document import Document
from tilefall.formats.keys import VARIANTS, key_of, size_in
from tilefall.formats.rows import as_grid
from tilefall.formats.text import COMMENT, PADDING, TextLine, quoted


@dataclass
class Block:
    """The lines of one board. Its cells are in `rows` or else in `lists`."""

    line: int
    keys: dict[str, TextLine] = field(default_factory=dict)
    rows: list[TextLine] = field(default_factory=list)
    lists: list[Any] = field(default_factory=list)
    comments: list[TextLine] = field(default_factory=list)
    error: InputError | None = None
    titled: bool = False

    @property
    def has_cells(self) -> bool:
        return bool(self.rows or self.lists or self.error)

    @property
    def is_only_size(self) -> bool:
        return len(self.rows) == 1 and not self.keys and bool(size_in(self.rows[0].text))


def _cut(document: Document) -> list[Block]:
    """Blocks end at a blank line, and at a key or a list below rows."""
    has_lists = any(map(lists.opens, document.lines))
    blocks, lines = [block := Block(1)], iter(document.lines)
    for line in lines:
        if line.blank:
            if block.has_cells:
                blocks.append(block := Block(line.number + 1))
            continue
        if COMMENT.match(line.text):
            block.comments.append(line)
            continue
        key, value = key_of(line)
        is_list = has_lists and key in ("", "?") and lists.opens(line)
        if is_list:
            key = ""
        elif has_lists and not key and lists.is_code(line):
            titles.skip([line], document, "code")
            continue
        if key and block.has_cells and re.fullmatch(VARIANTS, key):
            block.keys[key] = TextLine(line.number, value)  # it may as well be meant for this board
        if (key and (block.has_cells or key in block.keys)) or (is_list and block.rows):
            blocks.append(block := Block(line.number))
        if not (block.keys or block.has_cells):
            block.line = line.number
        if key == "?":
            titles.skip([line], document)
            block.titled = True
        elif key:
            block.keys[key], block.comments = TextLine(line.number, value), []
        elif is_list:
            try:
                block.lists += lists.take(line, lines)
            except InputError as error:
                block.error = block.error or error
        elif block.lists:
            cause = f"{quoted(line.text.strip())} does not belong in a list of rows"
            block.error = block.error or InputError(cause, line=line.number)
        else:
            block.rows.append(comments.without_trailing(line))
    # A file of only comments may be a board with walls, which deserves an error of its own.
    boards = [block for block in blocks if block.keys or block.has_cells]
    return boards or [block for block in blocks if block.comments]


def _without_titles(blocks: list[Block], document: Document) -> list[Block]:
    kept = []
    for block, below in zip(blocks, [*blocks[1:], None], strict=False):
        if (
            below
            and not (block.keys and below.keys)
            and titles.stands_alone(block.rows, below.rows)
        ):
            titles.skip(block.rows, document)
            below.keys, below.titled = below.keys or block.keys, True
            continue
        count = titles.length(block.rows, bool(block.keys), document)
        titles.skip(block.rows[:count], document)
        block.rows, block.titled = block.rows[count:], block.titled or count > 0
        kept.append(block)
    return kept


def _is_caption(block: Block) -> bool:
    """Whether `block` is only a size or a number of moves, and so belongs to a neighbor."""
    text = block.rows[0].text.strip(PADDING) if len(block.rows) == 1 else ""
    return bool(size_in(text) or (len(text) == 1 and text.isdecimal()))


def _with_captions(blocks: list[Block]) -> list[Block]:
    joined = blocks[:1]
    for block in blocks[1:]:
        above = joined[-1]
        leads = _is_caption(above) and not (above.keys and block.keys)
        trails = block is blocks[-1] and _is_caption(block) and not block.keys
        both = (leads or trails) and above.rows and block.rows and not block.error
        is_column = both and all(len(row.text.strip()) == 1 for row in above.rows + block.rows)
        if both and not is_column:
            above.keys |= block.keys
            above.rows, above.comments = above.rows + block.rows, above.comments + block.comments
        else:
            joined.append(block)
    return joined


def _mention_doubtful_break(blocks: list[Block], document: Document) -> None:
    for above, below in pairwise(blocks):
        if below.keys or below.titled or not (above.rows and below.rows):
            continue
        heights = len(above.rows), len(below.rows)
        alike = len(blocks) > 2 and heights[0] == heights[1]
        if above.keys or 1 in heights or (not alike and as_grid([above.rows[-1], below.rows[0]])):
            cause = "a new board starts here" + (", without the keys above" if above.keys else "")
            document.tell(f"{cause}; delete the blank line if it is the same board", below.line)
            return


def blocks_in(document: Document) -> list[Block]:
    blocks = _without_titles(_cut(document), document)
    if len(blocks) < 2:
        return blocks
    if not blocks[-1].has_cells and "name" not in blocks[-1].keys and blocks[-2].has_cells:
        cause = "no rows follow this key; put keys above the rows that they describe"
        line = blocks.pop().line
        blocks[-1].error = InputError(cause, line=line)
    if all(not block.keys and not block.error and len(block.rows) == 1 for block in blocks):
        rows = [block.rows[0] for block in blocks]
        if len(rows) > 1 and as_grid(rows):
            document.tell(f"reading these {len(rows)} rows as one double-spaced board")
            between = [comment for block in blocks for comment in block.comments]
            return [Block(rows[0].number, rows=rows, comments=between)]
    blocks = _with_captions(blocks)
    _mention_doubtful_break(blocks, document)
    return blocks
