"""Telling a title from a row. Every line that is skipped as a title gets a notice."""

import re
from collections.abc import Callable, Sequence
from itertools import islice

from tilefall.formats.cells import COLOR_WORDS, EMPTY, Row, is_unusual_word, tile_in, tiles_in
from tilefall.formats.document import Document
from tilefall.formats.keys import TITLE, key_of
from tilefall.formats.limits import MAX_SIDE
from tilefall.formats.table.frames import unframed
from tilefall.formats.table.labels import unlabeled
from tilefall.formats.table.layout import is_table
from tilefall.formats.table.notes import Notes
from tilefall.formats.table.rows import as_grid
from tilefall.formats.text import PADDING, TextLine, fields, quoted

MOST = 5  # lines in a title

Starts = Callable[[Sequence[TextLine]], bool]  # whether a format starts at the first of these lines

_WORD = re.compile(r"[^\W\d_]{2,}")  # two letters or more
_CHINESE_ROW = re.compile("[\u4e00-\u9fff.-]+")
_CHINESE_NUMBERING = re.compile(r"第 ?\d+ ?.")  # as in "第3关", which is "level 3"
_UNDERLINE = re.compile(r"[=*_~]{3,}")
# A capitalized word such as "Level2", or text with a space, punctuation or Chinese in it.
_WRITTEN = re.compile(r"[A-Z][a-z]{2,}\d*$|.*[ =:!?/_(\u4e00-\u9fff]")


def is_prose(line: TextLine) -> bool:
    """Whether `line` reads like words. A row of letters can too, so this alone proves nothing."""
    text = line.text.strip(PADDING)[:200]
    words = {word.lower() for word in _WORD.findall(text) if tile_in(word)}
    if words <= COLOR_WORDS | EMPTY:
        return bool(_UNDERLINE.fullmatch(text) or _CHINESE_NUMBERING.fullmatch(text))
    return bool(_WRITTEN.match(text)) or len(fields(text)) > 1 or len(set(text)) > 4


def is_phrase(line: TextLine) -> bool:
    """Whether `line` is prose and is written as prose is: with a capital, spaces or punctuation."""
    text = line.text.strip(PADDING)
    is_long_enough = len(text) > 3 or any(map(str.isdecimal, text))
    return is_long_enough and bool(_WRITTEN.match(text)) and is_prose(line)


def is_title(line: TextLine, rows: Sequence[TextLine]) -> bool:
    """Whether `line` is prose that has little in common with the `rows` below it."""
    if not rows or not is_prose(line):
        return False
    words = fields(line.text[:200].lower())
    below = [fields(row.text[:200].lower()) for row in rows[-50:]]
    cells = {cell for row in below for cell in row}
    are_rows_spaced = len(below[-1]) > 1

    if are_rows_spaced and any(map(_WORD.fullmatch, cells - EMPTY)):  # the cells are words
        new_words = set(words) - cells - COLOR_WORDS - EMPTY
        return 2 * len(new_words) > len(set(words))
    if len(words) > 1 and are_rows_spaced:
        new_count = sum(1 for word in words if word not in cells and word not in EMPTY)
        return 2 * new_count >= len(words)
    if len(words) > 1 and line.text.strip(PADDING).split()[0].istitle():
        return True
    letters = set("".join(words)) - EMPTY
    new_letters = letters - set("".join(cells))
    return 2 * len(new_letters) > len(letters)


def _is_title_apart(lines: list[TextLine], below: list[TextLine]) -> bool:
    """Whether all of `lines` are a title for the rows `below`, which a blank line sets apart."""
    if not (0 < len(lines) <= MOST and all(is_title(line, below) for line in lines)):
        return False
    if len(lines) > 1:
        return not is_table(lines)
    return is_phrase(lines[0]) or not as_grid([lines[0], below[0]])


def _is_title_that_fits(lines: list[TextLine], rows: list[Row]) -> bool:
    """Whether the first of `lines`, whose cells are `rows`, is a title though it fits as a row."""
    has_words_below = any(map(is_unusual_word, tiles_in(rows[1:])))
    if has_words_below or not is_title(lines[0], lines[1:]):
        return False
    is_table_header = all(map(is_unusual_word, tiles_in(rows[:1])))
    # Chinese has neither capitals nor spaces to tell a title from a row of Chinese tiles.
    are_all_chinese = all(_CHINESE_ROW.fullmatch(line.text) for line in lines)
    return is_table_header or (is_phrase(lines[0]) and not are_all_chinese)


def length(lines: list[TextLine], below: list[TextLine], has_keys: bool) -> int:
    """How many of `lines` are a title. All may be, if there are rows `below` them to take it.

    Below keys, a line that fits as a row is never skipped.
    """
    if below and _is_title_apart(lines, below):
        return len(lines)
    is_too_tall = len(lines) >= 3 * MAX_SIDE  # to be a board, so it is refused anyway
    if len(lines) < 2 or is_too_tall or not is_prose(lines[0]):
        return 0

    is_underlined = bool(_UNDERLINE.fullmatch(lines[1].text.strip().replace("-", "=")))
    bare = lines if is_underlined else unframed(lines, Notes())
    tile_rows = unlabeled(bare, Notes())
    if tile_rows:  # so the lines are a grid with the first one, too
        rows = as_grid(bare)
        if not rows or tile_rows[0].line > rows[0].line:
            return 0  # the first line is the labels of columns
        if len(tile_rows[0].cells) > len(rows[0].cells):
            return 0  # it is a label and a row, as in "1 rgg"
        return 1 if not has_keys and _is_title_that_fits(bare, rows) else 0

    for count in range(1, min(len(lines), MOST + 1)):
        rest = lines[count:]
        prose = lines[:1] if is_underlined and count == 2 else lines[:count]
        if all(is_title(line, rest) for line in prose) and is_table(rest):
            return count + length(rest, [], has_keys)
    return 0


def start(document: Document, starts: Starts) -> int | None:
    """How many lines of title come before the start of a format, or None if it does not start."""
    head = list(islice(document.filled(), MAX_SIDE + MOST + 2))
    for count, line in enumerate(head[: MOST + 1]):
        if key_of(line)[0] not in ("", TITLE, "size") or line.text.lstrip().startswith("[["):
            break  # only the board file has keys and nested lists
        if starts(head[count:]):
            return count
        if not is_prose(line):
            break
    return None


def body(document: Document, starts: Starts) -> list[TextLine]:
    """The filled lines from where a format starts. Each line of title gets a notice."""
    lines = list(document.filled())
    count = start(document, starts) or 0
    for line in lines[:count]:
        document.tell(f"skipping {quoted(line.text.strip(PADDING))} as a title", line.number)
    return lines[count:]
