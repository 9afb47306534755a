"""What all board formats share: rows of cells become a Board, and a Board's colors are renamed."""

import operator
from collections.abc import Callable, Iterable, Sequence
from itertools import takewhile
from typing import Any, NamedTuple, TypeVar

from tilefall.core.board import Board
from tilefall.core.registry import rule_set
from tilefall.core.rules import Rules, Size
from tilefall.core.words import plural
from tilefall.errors import InputError, located
from tilefall.formats.cells import Row, colors
from tilefall.formats.limits import MAX_SIDE

T = TypeVar("T")


class BadBoard(NamedTuple):
    """Stands in a batch for a board that could not be read."""

    name: str
    error: InputError


def attempt(read: Callable[..., T], *arguments: Any, name: str = "") -> T | BadBoard:
    """The result of `read(*arguments)`, or a BadBoard with its error."""
    try:
        return read(*arguments)
    except InputError as error:
        return BadBoard(name, error)


def check_size(width: int, height: int, line: int | None) -> None:
    if max(width, height) > MAX_SIDE:
        side = "columns" if width > MAX_SIDE else "rows"
        raise InputError(f"the board has more than the limit of {MAX_SIDE} {side}", line=line)


def _leading_blanks(cells: Iterable[str]) -> int:
    return len(list(takewhile(operator.not_, cells)))


def used_columns(rows: Sequence[Row]) -> range:
    """The columns of `rows`, without those at either edge that a spreadsheet left blank.

    Raises InputError if the rows differ in length by more than such blank cells.
    """
    bottom = rows[-1].cells
    if bottom and all(bottom) and len({len(row.cells) for row in rows}) == 1:
        return range(len(bottom))
    ends = [len(row.cells) - _leading_blanks(reversed(row.cells)) for row in rows]
    right = max(ends)
    filled = [row for row in rows if any(row.cells)]
    short = [row for row in filled if len(row.cells) < right]
    if short:
        widest = rows[ends.index(right)]
        most_are_short = 2 * len(short) > len(rows)
        odd, usual = (widest, short[0]) if most_are_short else (short[0], widest)
        raise InputError(
            f"this row has {plural(len(odd.cells), 'cell')} but line {usual.line} has "
            f"{len(usual.cells)}; write '.' for an empty cell, and start a title with '#'",
            line=odd.line,
        )
    left = min((_leading_blanks(row.cells) for row in filled), default=0)
    return range(left, right)


def shape(rows: Sequence[Row]) -> Size:
    """The width and height of `rows` as they were written, before any padding."""
    return len(used_columns(rows)), len(rows)


def folded(cells: list[str], width: int, line: int) -> list[Row]:
    """Cells that all stand on one line, cut into rows."""
    return [Row(line, cells[start : start + width]) for start in range(0, len(cells), width)]


def _tiles(column: Sequence[str], x: int, rows: Sequence[Row]) -> tuple[str, ...]:
    """The tiles of a column that runs from the bottom up and has "" for an empty cell."""
    tiles = tuple(filter(None, column))
    if "" in column[: len(tiles)]:
        y = next(y for y in range(column.index(""), len(column)) if column[y])
        cause = f"the tile at ({x}, {y}) floats above an empty cell"
        line = rows[-1 - y].line
        raise InputError(f"{cause}; is the board upside down or on its side?", line=line)
    return tiles


def build(
    rows: Sequence[Row], rules: str, size: Size | None = None, names: dict[str, str] | None = None
) -> Board:
    """The board whose `rows` run from the top down, padded to `size` or else as the rules say.

    A cell that is in `names` has exactly the color given there.
    """
    game = rule_set(rules)
    used = used_columns(rows)
    width, height = size or padded_to(game)

    # Blank columns at the left stay as far as the width has room for them. They all stay under
    # rules by which a game can leave empty columns there.
    right = used.stop
    left = min(used.start, max(0, right - width))
    if not (size or game.walled or game.closes == "left"):
        left = 0
    check_size(right - left, len(rows), rows[0].line)
    if size and (right - left > width or len(rows) > height):
        cause = f"the rows make {right - left}x{len(rows)}, which is more than the size"
        raise InputError(f"{cause} of {width}x{height} (width first)", line=rows[0].line)

    color_of = {"": ""} | colors(rows, game.walled, names or {})
    full_rows = (row.cells[left:right] + [""] * (right - len(row.cells)) for row in reversed(rows))
    colored = (map(color_of.__getitem__, cells) for cells in full_rows)
    columns = [_tiles(column, x, rows) for x, column in enumerate(zip(*colored, strict=False))]
    with located(None, rows[0].line):
        return Board(padded(columns, width), max(len(rows), height), rules)


def padded_to(rules: Rules) -> Size:
    """The least size of a board that states none. It matters only where tiles move sideways."""
    return rules.size if rules.walled else (1, 1)


def padded(columns: Sequence[tuple[str, ...]], width: int) -> tuple[tuple[str, ...], ...]:
    """`columns`, with empty ones added at the right up to `width`."""
    return tuple(columns) + ((),) * (width - len(columns))


def renamed(board: Board, names: Sequence[str], format: str) -> list[list[str]]:
    """The columns of `board` in the only colors that a format can write, which are `names`."""
    colors = board.colors
    if len(colors) > len(names):
        raise InputError(f"the {format} format has {len(names)} colors at most, not {len(colors)}")
    if set(colors) <= set(names):
        return [list(column) for column in board.columns]
    new_name = dict(zip(colors, names, strict=False))
    return [[new_name[tile] for tile in column] for column in board.columns]
