"""What all board formats share: rows of text become cells, and rows of cells become a Board."""

import re
import unicodedata
from collections.abc import Sequence
from itertools import chain
from typing import NamedTuple

from tilefall.core.board import Board
from tilefall.core.rules import rule_set
from tilefall.core.words import plural
from tilefall.errors import InputError
from tilefall.formats.limits import MAX_COLOR_LENGTH, MAX_COLORS, MAX_SIDE
from tilefall.formats.text import PADDING, Line, quoted

EMPTY = {"", ".", "-", "-1", "\xb7", "none", "null", "nan"}
COLOR_WORDS = frozenset(
    re.findall(
        r"\w+",
        "aqua beige black blue brown cyan gold gray green grey indigo lime magenta maroon navy "
        "olive orange pink purple red silver teal violet white yellow",
    )
)

_FLAG_HALF = "\U0001f1e6-\U0001f1ff"
_MODIFIER = "\u0300-\u036f\U0001f3fb-\U0001f3ff\U000e0020-\U000e007f"  # accents, skin tones, tags
_CHARACTER = re.compile(f"(?:[{_FLAG_HALF}]{{2}}|.)(?:[{_MODIFIER}]|\u200d.)*", re.DOTALL)
_FRAGMENT = re.compile(f"[{_MODIFIER}\u2500-\u257f\ufffd]|[{_FLAG_HALF}]$")  # and table borders
_NUMBER = re.compile(r"-?[0-9]{1,15}(\.[0-9]+)?([eE]\+0[0-9])?")
_SHORT_CELLS = re.compile(r"(?:(?:\S|-?\d+) +)+(?:\S|-?\d+)")


class BadBoard(NamedTuple):
    """Stands in a batch for a board that could not be read."""

    name: str
    error: InputError


class Row(NamedTuple):
    line: int
    cells: list[str]


def check_size(width: int, height: int, source: str | None, line: int | None) -> None:
    if max(width, height) > MAX_SIDE:
        side = "columns" if width > MAX_SIDE else "rows"
        raise InputError(f"the board has more than the limit of {MAX_SIDE} {side}", source, line)


def _fields(text: str) -> list[str]:
    """The cells of a spreadsheet's row, blank ones included."""
    separator = "[,;]" if "," in text or ";" in text else "\t"
    found = [field.strip() for field in re.split(separator, text, maxsplit=2 * MAX_SIDE)]
    if not any(" " in field or "\t" in field for field in found):
        return found
    # Mixed separators, as in "1 2, 3". Longer words stay together: "light blue" is not two cells.
    found = [field.replace("\t", " ") for field in found]
    return [
        cell
        for field in found
        for cell in (field.split() if _SHORT_CELLS.fullmatch(field[:9999]) else [field])
    ]


def split_rows(lines: Sequence[Line], source: str | None) -> list[Row]:
    """Cut rows into cells, in one way for the whole board."""
    check_size(0, len(lines), source, lines[0].number)
    texts = [line.text.replace('"', "").replace("'", "") for line in lines]
    cores = [text.strip(PADDING) for text in texts]
    inside = "".join(cores)
    one_column = all(len(core) == 1 for core in cores) or (
        len(set(map(len, cores))) > 1 and all(c.lower() in COLOR_WORDS | EMPTY for c in cores)
    )
    rows = []
    for line, text, core in zip(lines, texts, cores, strict=True):
        if one_column or "," in inside or ";" in inside or "\t" in inside:
            cells = _fields(text)
        elif " " in inside:
            cells = core.split(maxsplit=MAX_SIDE)
        elif core.isascii():
            cells = list(core[: MAX_SIDE + 1])
        else:
            cells = _CHARACTER.findall(core[: MAX_SIDE * MAX_COLOR_LENGTH])
        rows.append(Row(line.number, cells))
        check_size(len(cells) - cells.count(""), 0, source, line.number)
    return rows


def _plain_number(cell: str) -> str:
    """The "1" for a "01" or a "1.0". Any other cell stays as it is."""
    return str(int(float(cell))) if _NUMBER.fullmatch(cell) and float(cell).is_integer() else cell


def is_cell(cell: str) -> bool:
    """Whether `cell` is empty, a word, a whole number or one symbol."""
    cell = _plain_number(cell)
    if cell in EMPTY:
        return True
    if len(cell) > MAX_COLOR_LENGTH or _FRAGMENT.match(cell):
        return False
    if cell[0].isalnum():
        return all(c.isalnum() or c in "-_" or unicodedata.category(c)[0] == "M" for c in cell)
    symbol = unicodedata.category(cell[0]) in ("So", "Sm") or "\U0001f000" <= cell < "\U0001fb00"
    return symbol and min(cell) > "\xff" and bool(_CHARACTER.fullmatch(cell))


def _colors(rows: Sequence[Row], zero_is_empty: bool, source: str | None) -> dict[str, str]:
    """For each spelling in `rows`, its color: the first spelling of it seen, or "" if empty."""
    colors: dict[str, str] = {}
    first: dict[str, str] = {}
    for row in rows:
        for cell in dict.fromkeys(row.cells):
            if cell in colors:
                continue
            name = _plain_number(cell)
            if not is_cell(cell):
                raise InputError(
                    f"{quoted(cell)} is not a color: use a letter, a number, one word or an emoji, "
                    "and '.' for an empty cell",
                    source,
                    row.line,
                )
            key = unicodedata.normalize("NFC", name.casefold())
            empty = key in EMPTY or (zero_is_empty and key == "0")
            colors[cell] = "" if empty else first.setdefault(key, name)
            if len(first) > MAX_COLORS:
                cause = f"the board has more than the limit of {MAX_COLORS} colors"
                raise InputError(cause, source, row.line)
    return colors


def _span(cells: list[str]) -> tuple[int, int]:
    """Where the cells that are not blank fields start and end."""
    start = next((x for x, cell in enumerate(cells) if cell), len(cells))
    return start, next((x for x in range(len(cells), 0, -1) if cells[x - 1]), 0)


def row_width(rows: Sequence[Row], source: str | None) -> int:
    """The width of `rows`, which may differ only by blank fields at their ends."""
    widest = max(rows, key=lambda row: _span(row.cells)[1])
    width = _span(widest.cells)[1]
    short = [row for row in rows if len(row.cells) < width]
    if short:
        odd, usual = (widest, short[0]) if 2 * len(short) > len(rows) else (short[0], widest)
        raise InputError(
            f"this row has {plural(len(odd.cells), 'cell')} but line {usual.line} has "
            f"{len(usual.cells)}; write '.' for an empty cell, and start a title with '#'",
            source,
            odd.line,
        )
    return width


def build(rows: Sequence[Row], rules: str, source: str | None) -> Board:
    """The board whose `rows` run from the top down."""
    kind = rule_set(rules)
    least_width, least_height = kind.size if kind.walled else (1, 1)
    right = row_width(rows, source)
    left = min(right, *(_span(row.cells)[0] for row in rows))
    if kind.walled:
        left = min(left, max(0, right - least_width))
    check_size(right - left, len(rows), source, rows[0].line)
    color = _colors(rows, kind.walled, source).__getitem__
    columns = []
    upward = (map(color, row.cells[left:right]) for row in reversed(rows))
    for x, column in enumerate(zip(*upward, strict=True)):
        tiles = tuple(filter(None, column))
        if "" in column[: len(tiles)]:
            y = column.index(tiles[column.index("")], column.index(""))
            raise InputError(
                f"the tile at ({x}, {y}) floats above an empty cell; is the board upside down?",
                source,
                rows[-1 - y].line,
            )
        columns.append(tiles)
    return Board(padded(columns, least_width), max(len(rows), least_height), rules)


def padded(columns: Sequence[tuple[str, ...]], width: int) -> tuple[tuple[str, ...], ...]:
    return (*columns, *[()] * (width - len(columns)))


def renamed(board: Board, names: Sequence[str], format: str) -> list[list[str]]:
    """The columns of `board`, in colors that a format can write. Those it has already are kept."""
    colors = board.colors
    if len(colors) > len(names):
        raise InputError(f"the {format} format has {len(names)} colors at most, not {len(colors)}")
    new = dict(zip(colors, colors if set(colors) <= set(names) else names, strict=False))
    return [[new[tile] for tile in column] for column in board.columns]


def top_down(columns: Sequence[Sequence[str]], height: int, empty: str) -> list[tuple[str, ...]]:
    """The rows of `columns`, top first."""
    full = (chain(column, [empty] * (height - len(column))) for column in columns)
    return list(zip(*full, strict=True))[::-1]
