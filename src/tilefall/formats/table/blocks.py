"""Cutting a board file into the lines of each board."""

import re
from contextlib import suppress
from dataclasses import dataclass, field, replace
from itertools import pairwise, zip_longest

from tilefall.core.registry import rule_set
from tilefall.errors import InputError
from tilefall.formats.cells import HASH_CELL, Row, is_usual
from tilefall.formats.document import Document
from tilefall.formats.grid import BadBoard, attempt, build, shape
from tilefall.formats.keys import VARIANTS, key_of, settings, size_in
from tilefall.formats.table import lists, titles
from tilefall.formats.table.notes import Notes
from tilefall.formats.table.rows import as_grid
from tilefall.formats.text import COMMENT, PADDING, TextLine, fields, quoted

_DOUBLE_SPACED = 5  # rows at the least; fewer could as well be a few boards of one row


@dataclass
class Block:
    """The lines of one board. Its cells are in `rows` or else in `lists`."""

    line: int
    keys: dict[str, TextLine] = field(default_factory=dict)
    rows: list[TextLine] = field(default_factory=list)
    lists: list[list[Row]] = field(default_factory=list)
    comments: list[TextLine] = field(default_factory=list)
    error: InputError | None = None
    titled: bool = False
    notes: Notes = field(default_factory=Notes)

    @property
    def has_cells(self) -> bool:
        return bool(self.rows or self.lists or self.error)

    def join(self, above: "Block") -> None:
        self.keys, self.titled = above.keys | self.keys, above.titled or self.titled
        self.rows, self.comments = above.rows + self.rows, above.comments + self.comments
        self.notes.doubts += above.notes.doubts


def _without_comment(line: TextLine) -> TextLine:
    """`line` up to its comment. A '#' that has only cells around it is left for a cell."""
    if "#" not in line.text or not (match := re.search(r"[\s,;]#", line.text)):
        return line
    head, tail = line.text[: match.start() + 1], line.text[match.start() + 1 :][:9999]
    before, after = fields(head[:9999]), fields(tail)
    among_cells = all(is_usual(word) or re.fullmatch(HASH_CELL, word) for word in before + after)
    numbers_row = re.fullmatch(r"# *\d+\s*", tail) and not any(map(str.isdecimal, before))
    is_title = re.fullmatch(r" *[A-Z][a-z]{2,} ", head) and not is_usual(before[0])  # "Board #2"
    if is_title or (among_cells and not numbers_row):
        return line
    return TextLine(line.number, head.rstrip(" \t"))


def _cut(document: Document, notes: Notes) -> list[Block]:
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
            notes.skip(line, "code")
            continue
        if key and block.has_cells and re.fullmatch(VARIANTS, key):
            block.keys[key] = TextLine(line.number, value)  # it may as well be meant for this board
        if (key and (block.has_cells or key in block.keys)) or (is_list and block.rows):
            blocks.append(block := Block(line.number))
        if not (block.keys or block.has_cells):
            block.line = line.number
        if key == "?":
            notes.skip(line, "a title")
            block.titled = True
        elif key:
            block.keys[key], block.comments = TextLine(line.number, value), []
        elif is_list:
            try:
                lists.take(line, lines, block.lists)
            except InputError as error:
                block.error = block.error or error
        elif block.lists:
            cause = f"{quoted(line.text.strip())} does not belong in a list of rows"
            block.error = block.error or InputError(cause, line=line.number)
        else:
            block.rows.append(_without_comment(line))
    # A file of only comments may be a board with walls, which deserves an error of its own.
    boards = [block for block in blocks if block.keys or block.has_cells]
    return boards or [block for block in blocks if block.comments]


def _is_count(block: Block, other: Block, rules: str | None) -> bool:
    """Whether `block` is a lone digit that gives the moves of the `other`, a puzzle."""
    text = "".join(row.text for row in block.rows[:2]).strip(PADDING)
    if len(text) == 1 and text.isdecimal() and any(row.text.strip()[1:] for row in other.rows):
        with suppress(InputError):
            return rule_set(settings(block.keys | other.keys, rules, None).rules).puzzle
    return False


def _without_titles(blocks: list[Block], notes: Notes, rules: str | None) -> list[Block]:
    """`blocks` less their titles. One that was only a title, size or count joins its board."""
    kept: list[Block] = []
    for block, below in zip_longest(blocks, blocks[1:]):
        may_join = below and not (block.keys and below.keys)
        rows_below = (below.rows or [TextLine(0, "0")]) if may_join else []  # "0" for a list
        count = titles.length(block.rows, rows_below, bool(block.keys), block.notes)
        for line in block.rows[:count]:
            notes.skip(line, "a title")
        block.rows, block.titled = block.rows[count:], block.titled or count > 0
        is_last = kept and not (below or block.keys or kept[-1].error)
        if is_last and _is_count(block, kept[-1], rules):
            block.join(kept.pop())
        is_title = count and not block.rows
        is_size = len(block.rows) == 1 and size_in(block.rows[0].text) and below and below.rows
        if may_join and (is_title or is_size or _is_count(block, below, rules)):
            below.join(block)
        else:
            kept.append(block)
    return kept


def _may_be_one(above: Block, below: Block, count: int, rules: str) -> bool:
    """Whether the blank line between two of `count` blocks may be a slip."""
    if below.keys or below.titled or not (above.rows and below.rows):
        return False
    if not (both := as_grid(above.rows + below.rows)):
        return False
    (width, _), height = shape(both), len(above.rows)
    is_usual_size = any((width, height) in sizes for sizes in rule_set(rules).games.values())
    is_series = height == len(below.rows) > 1 and (count > 2 or is_usual_size)
    return not is_series and not isinstance(attempt(build, both, rules), BadBoard)


def _settled(blocks: list[Block], rules: str | None) -> list[Block]:
    """`blocks`, with an error where a blank line or the reach of some keys is in doubt."""
    kept, keys = blocks[:1], set[str]()
    for above, below in pairwise(blocks):
        keys |= set(above.keys) - {"name", "size", "names", rules and "rules"}
        cure = "repeat the keys here" if keys else "put the line 'name: next' here"
        if _may_be_one(above, below, len(blocks), rules or "samegame"):
            cause = f"this may be more rows or a new board; delete the blank line, or {cure}"
            kept[-1].error = kept[-1].error or InputError(cause, line=below.line)
            continue
        if keys and not (below.keys or below.error):
            cause = f"keys hold for one board; {cure}, or put the line 'rules: samegame'"
            below.error = InputError(cause, line=below.line)
        kept.append(below)
    return kept


def blocks_in(document: Document, rules: str | None, notes: Notes) -> list[Block]:
    blocks = _without_titles(_cut(document, notes), notes, rules)
    if len(blocks) < 2:
        return blocks
    if not blocks[-1].has_cells and "name" not in blocks[-1].keys and blocks[-2].has_cells:
        cause = "no rows follow this key; put keys above the rows that they describe"
        line = blocks.pop().line
        blocks[-1].error = InputError(cause, line=line)
    rows = [block.rows[0] for block in blocks if len(block.rows) == 1 and not block.error]
    has_one_head = not any(block.keys for block in blocks[1:])
    if has_one_head and len(rows) == len(blocks) >= _DOUBLE_SPACED and as_grid(rows):
        notes.tell(f"reading these {len(blocks)} rows as one double-spaced board", blocks[0].line)
        return [replace(blocks[0], rows=rows)]
    return _settled(blocks, rules)
