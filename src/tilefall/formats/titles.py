"""Telling a title from a row. Every line skipped as a title gets a notice."""

import re
from collections.abc import Sequence

from tilefall.formats.grid import COLOR_WORDS, EMPTY
from tilefall.formats.text import PADDING, Line, fields, notice, quoted

MOST = 5  # lines in a title

_WORD = re.compile(r"[^\W\d_]{2,}")
_RULER = re.compile(r"[=*_~]{3,}")
_WRITTEN = re.compile(r"[A-Z][a-z]{2,}\d*$|.*[ =:!?/_(\u4e00-\u9fff]")


def is_prose(line: Line) -> bool:
    """Whether `line` reads like words. A row of letters can too, so this alone proves nothing."""
    text = line.text.strip(PADDING)[:200]
    words = {word.lower() for word in _WORD.findall(text)}
    if words <= COLOR_WORDS | EMPTY:
        return bool(_RULER.fullmatch(text))
    return bool(_WRITTEN.match(text)) or len(fields(text)) > 1 or len(set(text)) > 4


def is_phrase(line: Line) -> bool:
    """Whether prose is so plainly prose that it is a title even where it would fit as a row."""
    text = line.text.strip(PADDING)
    return len(text) > 3 and bool(_WRITTEN.match(text))


def is_title(line: Line, rows: Sequence[Line]) -> bool:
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


def skip(lines: Sequence[Line], source: str | None) -> None:
    for line in lines:
        notice(f"skipping {quoted(line.text.strip(PADDING))} as a title", source, line.number)
