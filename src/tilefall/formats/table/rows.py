"""Cutting lines into cells: at commas or other separators, at spaces, or into characters."""

import csv
import re
from collections.abc import Sequence

from tilefall.errors import InputError
from tilefall.formats.cells import CHARACTER, COLOR_WORDS, EMPTY, Row, cells_in, is_cell
from tilefall.formats.grid import check_size, used_columns
from tilefall.formats.limits import MAX_COLOR_LENGTH, MAX_SIDE
from tilefall.formats.text import PADDING, TextLine

_SHORT_CELLS = re.compile(r"(?:(?:\S|-?\d+)\s+)+(?:\S|-?\d+)")  # characters or numbers, spaced


def are_equal_groups(groups: list[list[str]]) -> bool:
    """Whether a line's cells come in groups that could each be a row, as in "r g g, r b b"."""
    return len(groups) > 1 and len(groups[0]) > 2 and len(set(map(len, groups))) == 1


def _separated_cells(line: TextLine, separator: str) -> list[str]:
    """The cells of a spreadsheet's row, blank ones included."""
    # Up to MAX_SIDE blank cells may come before the board's own.
    check_size(line.text.rstrip(PADDING).count(separator) - MAX_SIDE, 0, line.number)
    try:
        fields = next(csv.reader([line.text], delimiter=separator))
    except csv.Error as error:
        raise InputError(f"this row is past a limit: {error}", line=line.number) from None
    # "1 2, 3" mixes its separators and has three cells, but "light blue" is one.
    stripped = (field.strip(PADDING) for field in fields)
    groups = [text.split() if _SHORT_CELLS.fullmatch(text[:9999]) else [text] for text in stripped]
    if are_equal_groups([group for group in groups if any(group)]):
        cause = "this line seems to hold several rows; give each row its own line"
        raise InputError(cause, line=line.number)
    return [cell for group in groups for cell in group]


def _is_one_column(texts: list[str]) -> bool:
    """Whether each line is one cell: a character, or color words that would not fit as rows."""
    lengths = set(map(len, texts))
    if max(lengths) <= 1:
        return True
    return len(lengths) > 1 and all(text.lower() in COLOR_WORDS | EMPTY for text in texts)


def _first_in(text: str, separators: str) -> str | None:
    return next((separator for separator in separators if separator in text), None)


def split_rows(lines: Sequence[TextLine]) -> list[Row]:
    """Cut lines into cells, in one way for the whole board.

    No line is cut much past the limit on columns, so that a huge one is refused quickly.
    """
    check_size(0, len(lines), lines[0].number)
    unquoted = [line.text.replace('"', "").replace("'", "") for line in lines]
    stripped = [text.strip(PADDING) for text in unquoted]
    inside = "".join(stripped)
    separator = _first_in(inside, ",;\t")
    is_one_column = _is_one_column(stripped)
    rows = []
    for (number, _), whole, text in zip(lines, unquoted, stripped, strict=True):
        if separator or is_one_column:
            own_separator = separator or _first_in(whole, ",;") or "\t"
            cells = _separated_cells(TextLine(number, whole), own_separator)
        elif " " in inside:
            cells = text.split(maxsplit=MAX_SIDE)
        elif text.isascii():
            cells = list(text[: MAX_SIDE + 1])
        else:
            cells = CHARACTER.findall(text[: MAX_SIDE * MAX_COLOR_LENGTH])
        check_size(len(cells) - cells.count(""), 0, number)
        rows.append(Row(number, cells))
    return rows


def is_grid(rows: list[Row]) -> bool:
    """Whether `rows` are of one length and hold only cells."""
    try:
        return all(map(is_cell, cells_in(rows))) and bool(used_columns(rows))
    except InputError:
        return False


def as_grid(lines: Sequence[TextLine]) -> list[Row]:
    """The rows of `lines` if they are a grid, or else none."""
    if not lines:
        return []
    try:
        rows = split_rows(lines)
    except InputError:
        return []
    return rows if is_grid(rows) else []
