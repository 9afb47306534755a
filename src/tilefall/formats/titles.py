"""Telling a title from a row. Every line skipped as a title gets a notice."""

import re
from collections.abc import Callable, Sequence
from itertools import islice

from tilefall.errors import InputError
from tilefall.formats.cells import COLOR_WORDS, EMPTY, is_odd_word, plain, spellings
from tilefall.formats.document import Document
from tilefall.formats.keys import key_of
from tilefall.formats.limits import MAX_SIDE
from tilefall.formats.rows import as_grid
from tilefall.formats.table import Table, table_in
from tilefall.formats.text import PADDING, TextLine, fields, quoted

MOST = 5  # lines in a title

Starts = Callable[[Sequence[TextLine]], bool]  # whether a format starts at the first of these lines

_WORD = re.compile(r"[^\W\d_]{2,}")
_RULER = re.compile(r"[=*_~]{3,}")
_WRITTEN = re.compile(r"[A-Z][a-z]{2,}\d*$|.*[ =:!?/_(\u4e00-\u9fff]")


def is_prose(line: TextLine) -> bool:
    """Whether `line` reads like words. A row of letters can too, so this alone proves nothing."""
    text = line.text.strip(PADDING)[:200]
    words = {word.lower() for word in _WORD.findall(text) if plain(word)}
    if words <= COLOR_WORDS | EMPTY:
        return bool(_RULER.fullmatch(text))
    return bool(_WRITTEN.match(text)) or len(fields(text)) > 1 or len(set(text)) > 4


def _is_phrase(line: TextLine) -> bool:
    """Whether prose is so plainly prose that it is a title even where it would fit as a row."""
    text = line.text.strip(PADDING)
    return len(text) > 3 and bool(_WRITTEN.match(text))


def _is_title(line: TextLine, rows: Sequence[TextLine]) -> bool:
    """Whether `line` is prose that has little in common with the `rows` below it."""
    if not rows or not is_prose(line):
        return False
    own = fields(line.text[:200].lower())
    below = [fields(row.text[:200].lower()) for row in rows[-50:]]
    cells = {cell for row in below for cell in row}
    if len(below[-1]) > 1 and any(map(_WORD.fullmatch, cells - EMPTY)):
        return len(set(own) - cells - COLOR_WORDS - EMPTY) * 2 > len(set(own))
    if len(own) > 1 and len(below[-1]) > 1:
        return sum(word not in cells and word not in EMPTY for word in own) * 2 >= len(own)
    if len(own) > 1 and line.text.strip(PADDING).split()[0].istitle():
        return True
    letters = set("".join(own)) - EMPTY
    return len(letters - set("".join(cells))) * 2 > len(letters)


def _table(lines: list[TextLine]) -> Table:
    try:
        return table_in(lines)
    except InputError:
        return Table(lines)


def _is_first_row(line: TextLine, table: Table) -> bool:
    """Whether all of `line` went into the top row, rather than a part of it as a label."""
    top = table.lines[0]
    return top.number == line.number and fields(top.text) == fields(line.text.replace("|", " "))


def length(lines: list[TextLine], has_keys: bool, document: Document) -> int:
    """How many of `lines` are a title above the rows."""
    if len(lines) < 2 or not is_prose(lines[0]):
        return 0
    if has_keys and lines[0].text.isalnum() and as_grid(lines):  # the usual file, and quickly
        return 0
    whole, is_underlined = _table(lines), _RULER.fullmatch(lines[1].text.strip())
    if not whole.is_grid or (is_underlined and _is_first_row(lines[0], whole)):
        for count in range(1, min(len(lines), MOST + 1)):
            title, rest = lines[:count], lines[count:]
            if all(_is_title(line, rest) for line in title) and _table(rest).is_grid:
                return count
    elif _is_first_row(lines[0], whole) and _is_title(whole.lines[0], whole.lines[1:]):
        is_header = all(map(is_odd_word, spellings(whole.rows[:1])))
        odd_tiles = any(map(is_odd_word, spellings(whole.rows[1:])))
        if not has_keys and not odd_tiles and (is_header or _is_phrase(whole.lines[0])):
            return 1
        if not has_keys or (is_header and not odd_tiles):
            cure = "start it with '#' if it is a title"
            document.tell(f"reading this as a row; {cure}", lines[0].number)
    return 0


def stands_alone(lines: list[TextLine], below: list[TextLine]) -> bool:
    """Whether `lines` are a title for the rows `below`, though something parts the two."""
    below = below or [TextLine(0, "0")]
    if not (0 < len(lines) <= MOST and all(_is_title(line, below) for line in lines)):
        return False
    if len(lines) > 1:
        return not _table(lines).is_grid
    return _is_phrase(lines[0]) or not as_grid([*lines, below[0]])


def skip(lines: Sequence[TextLine], document: Document, what: str = "a title") -> None:
    for line in lines:
        document.tell(f"skipping {quoted(line.text.strip(PADDING))} as {what}", line.number)


def start(document: Document, starts: Starts) -> int | None:
    """How many lines of title come before the start of a format, or None if it does not start."""
    head = list(islice(document.filled(), MAX_SIDE + MOST + 2))
    for count, line in enumerate(head[: MOST + 1]):
        if key_of(line)[0] not in ("", "?", "size"):
            break
        if starts(head[count:]):
            return count
        if not is_prose(line):
            break
    return None


def body(document: Document, starts: Starts) -> list[TextLine]:
    """The filled lines from where a format starts."""
    lines, count = list(document.filled()), start(document, starts) or 0
    skip(lines[:count], document)
    return lines[count:]
