"""Telling a comment from a row with '#' in it, which other games write for a wall."""

import re
from collections.abc import Callable, Iterable

from tilefall.formats.cells import Row, is_usual, not_a_color, plain, spellings
from tilefall.formats.rows import split_rows
from tilefall.formats.text import TextLine, fields, quoted

# Cells that start with '#': a wall, a spreadsheet's error, a color in hexadecimal.
_CELL = r"#+|#N/A|#[A-Z/0]+[!?]|#[0-9a-fA-F]{6}"


def without_trailing(line: TextLine) -> TextLine:
    """`line` up to its comment. A '#' that has only cells around it is left for a cell."""
    if "#" not in line.text or not (match := re.search(r"[\s,;]#", line.text)):
        return line
    head, tail = line.text[: match.start() + 1], line.text[match.start() + 1 :][:9999]
    before, after = fields(head[:9999]), fields(tail)
    among_cells = all(is_usual(word) or re.fullmatch(_CELL, word) for word in before + after)
    numbers_row = re.fullmatch(r"# *\d+\s*", tail) and not any(map(str.isdecimal, before))
    return line if among_cells and not numbers_row else TextLine(line.number, head.rstrip(" \t"))


def check_whole(
    comments: Iterable[TextLine],
    sample: TextLine,
    rows: list[Row],
    tell: Callable[[str, int], None],
) -> None:
    """Refuse or mention each of `comments` that would fit among `rows`, like the line `sample`."""
    tiles = spellings(rows)
    for comment in comments:
        if len(comment.text) > 4 * len(sample.text) + 20 or "#" not in comment.text:
            continue
        own, usual = (row.cells for row in split_rows([comment, sample]))
        others = {cell for cell in own if not cell.startswith("#")}
        if len(own) != len(usual) or len(own) < 2 or not all(map(is_usual, others)):
            continue
        is_heading = comment.number < rows[0].line and re.fullmatch(r"# *\d+", comment.text)
        known = others & (tiles | {"."}) and set(map(plain, others)) <= tiles | {""}
        if known and re.fullmatch(_CELL, own[0]) and usual[0] and not is_heading:
            raise not_a_color(own[0], comment.number)
        cause = (
            f"skipping {quoted(comment.text.strip())} as a comment, though it would fit as a row"
        )
        tell(f"{cause}; '#' is no cell", comment.number)
