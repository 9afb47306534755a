"""The board file: optional `key: value` lines, then rows from the top down."""

import difflib
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from itertools import pairwise
from typing import Any

from tilefall.core.board import Board
from tilefall.core.rules import rule_set
from tilefall.errors import InputError
from tilefall.formats import lists, titles
from tilefall.formats.grid import COLOR_WORDS, BadBoard, Row, build, is_cell, row_width, split_rows
from tilefall.formats.limits import MAX_PUZZLE_MOVES
from tilefall.formats.text import PADDING, Line, notice, quoted

KEYS = ("name", "rules", "moves", "exact")

_KEY = re.compile(r"""[ \t,;]*+("?)([^\W\d][\w -]{0,40}):(.*)""")
_YES_NO = {"yes": True, "true": True, "no": False, "false": False}


@dataclass
class _Block:
    """The lines of one board."""

    line: int
    keys: dict[str, Line] = field(default_factory=dict)
    rows: list[Line] = field(default_factory=list)
    lists: list[Any] = field(default_factory=list)
    error: InputError | None = None
    titled: bool = False


def key_of(line: Line) -> tuple[str, str] | None:
    """The key and the value, if `line` has that form."""
    if ":" not in line.text or not (match := _KEY.match(line.text)):
        return None
    quote, key, value = match.groups()
    return key.strip().lower(), tidy_name(value.strip(" \t,;" + quote))


def tidy_name(name: str) -> str:
    """`name` as a `name:` line would give it back."""
    return " ".join(name.split()).strip(" ,;")


def _blocks(lines: Iterable[Line], source: str | None) -> list[_Block]:
    blocks: list[_Block] = []
    block, lines = None, iter(lines)
    for line in lines:
        has_rows = block and (block.rows or block.lists or block.error)
        if line.blank:
            block = None if has_rows else block
            continue
        key, value = key_of(line) or ("", "")
        is_list = ("[" in line.text or "((" in line.text) and lists.OPENING.match(line.text)
        if not block or (key and (has_rows or key in block.keys)) or (is_list and block.rows):
            blocks.append(block := _Block(line.number))
        if key in KEYS or (key and difflib.get_close_matches(key, KEYS, cutoff=0.75)):
            block.keys[key] = Line(line.number, value)
        elif key:
            titles.skip([line], source)
            block.titled = True
        elif is_list:
            try:
                block.lists += lists.take(line, lines, source)
            except InputError as error:
                block.error = block.error or error
        elif block.lists:
            cause = f"{quoted(line.text.strip())} does not belong in a list of rows"
            block.error = block.error or InputError(cause, source, line.number)
        else:
            block.rows.append(line)
    return [block for block in blocks if block.keys or block.rows or block.lists or block.error]


def _width(rows: list[Line]) -> int | None:
    """The width of `rows`, or None if they are no grid."""
    try:
        cells = split_rows(rows, None)
        valid = all(map(is_cell, {cell for row in cells for cell in row.cells}))
        return row_width(cells, None) if valid else None
    except InputError:
        return None


def _title_length(block: _Block, following: _Block | None, source: str | None) -> int:
    """How many of the first rows of `block` are really a title."""
    rows = block.rows
    if not rows or not titles.is_prose(rows[0]):
        return 0
    is_grid = _width(rows) is not None
    stands_alone = following and not (block.keys and following.keys)
    if following and stands_alone and len(rows) <= (1 if is_grid else titles.MOST):
        below = following.rows or [Line(0, "0")]
        could_be_row = _width([*rows, below[0]]) and not titles.is_phrase(rows[0])
        if not could_be_row and all(titles.is_title(row, below) for row in rows):
            return len(rows)
    if is_grid and block.keys:
        return 0
    for count in range(1, min(len(rows), 2 if is_grid else titles.MOST + 1)):
        if all(titles.is_title(row, rows[count:]) for row in rows[:count]) and _width(rows[count:]):
            if not is_grid or (titles.is_phrase(rows[0]) and not _has_unknown_words(rows[1:])):
                return count
            notice("reading this as a row; start it with '#' if it is a title", source, block.line)
    return 0


def _has_unknown_words(rows: list[Line]) -> bool:
    cells = {cell.lower() for row in split_rows(rows, None) for cell in row.cells}
    return any(len(cell) > 1 and cell.isalpha() for cell in cells - COLOR_WORDS)


def _without_titles(blocks: list[_Block], source: str | None) -> Iterator[_Block]:
    for block, following in pairwise([*blocks, None]):
        assert block
        count = _title_length(block, following, source)
        titles.skip(block.rows[:count], source)
        del block.rows[:count]
        if block.rows or not count:
            block.titled |= count > 0
            yield block
        elif following:
            following.keys, following.titled = following.keys or block.keys, True


def _settle_blank_lines(blocks: list[_Block], source: str | None) -> list[_Block]:
    """Join a double-spaced board, and speak up where a blank line may not be meant as a break."""
    if len(blocks) < 2:
        return blocks
    if all(not block.keys and len(block.rows) == 1 for block in blocks):
        rows = [block.rows[0] for block in blocks]
        if _width(rows):
            notice(f"reading these {len(rows)} rows as one double-spaced board", source)
            return [_Block(rows[0].number, rows=rows)]
    for above, below in pairwise(blocks):
        if below.keys or below.titled or not (above.rows and below.rows):
            continue
        heights = len(above.rows), len(below.rows)
        alike = len(blocks) > 2 and heights[0] == heights[1] > 1
        if (
            above.keys
            or max(heights) == 1
            or (not alike and _width([above.rows[-1], below.rows[0]]))
        ):
            cause = "a new board starts here" + (", without the keys above" if above.keys else "")
            notice(f"{cause}; delete the blank line if it is the same board", source, below.line)
            break
    return blocks


def _settings(block: _Block, rules: str | None, source: str | None) -> tuple[str, int | None, bool]:
    """The rules, the move limit and whether it is exact."""
    moves, exact = None, False
    for key, (line, text) in block.keys.items():
        value = text.strip(PADDING).lower()
        try:
            if key == "rules":
                rules = rules or re.sub("[ _]", "-", value)[:40] or "?"
                rule_set(rules)
            elif key == "moves":
                if not value.isdecimal() or len(value) > 9 or int(value) > MAX_PUZZLE_MOVES:
                    raise InputError(f"moves is from 0 to {MAX_PUZZLE_MOVES}, not {quoted(text)}")
                moves = int(value)
            elif key == "exact":
                if value not in _YES_NO:
                    raise InputError(f"exact is yes or no, not {quoted(text)}")
                exact = _YES_NO[value]
            elif key != "name":
                raise InputError(f"unknown key {key!r}; choose from {', '.join(KEYS)}")
        except InputError as error:
            raise InputError(error.cause, source, line) from None
    return rules or "samegame", moves, exact


def _grids(block: _Block, source: str | None) -> list[list[Row]]:
    if block.error:
        raise block.error
    if block.lists:
        return lists.pasted(block.lists, source)
    if not block.rows:
        raise InputError("this board has no rows", source, block.line)
    rows = split_rows(block.rows, source)
    if len(rows[0].cells) > 1 and all(
        row.text.strip().lower() in COLOR_WORDS for row in block.rows
    ):
        cause = "reading each letter as a tile; for one column of words, write a row as [red]"
        notice(cause, source, block.line)
    return [rows]


def read(lines: list[Line], rules: str | None, source: str | None) -> Iterator[Board | BadBoard]:
    blocks = list(_without_titles(_blocks(lines, source), source))
    for block in _settle_blank_lines(blocks, source):
        name = block.keys["name"].text if "name" in block.keys else ""
        try:
            chosen, moves, exact = _settings(block, rules, source)
            grids = _grids(block, source)
        except InputError as error:
            yield BadBoard(name, error)
            continue
        for rows in grids:
            try:
                yield replace(build(rows, chosen, source), name=name, moves=moves, exact=exact)
            except InputError as error:
                yield BadBoard(name, error)


def write(boards: Iterable[Board]) -> str:
    return "\n".join(f"{board}\n" for board in boards)
