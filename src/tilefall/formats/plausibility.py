"""Whether a finished board is believable as the one that its author meant.

Nearly any text is a board, since any letter, word or emoji can be a color. So a misreading raises
no error by itself: a word for "empty" becomes one more color, and a title one more row. But it
leaves a board unlike those that a game deals, and `doubts` looks for that, whatever the format:

- a color that is not one, as it lies only where empty cells or walls would
- two different marks for an empty cell
- a row or an outer column whose symbols the rest of the board lacks
- a shape that is wrong: the game's usual size on its side, or rows that are really several

Where a sign can come about by chance, its chance on a random board is estimated. Fewer than 1 in
1,000 random boards of 5x5 and larger should be doubted; `benchmarks/doubts.py` measures that.
"""

import math
import re
from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from tilefall.core.board import Board, color_counts, rules_of
from tilefall.formats import symbols
from tilefall.formats.cells import Row, is_color_word, is_unusual_word, marks_for_empty
from tilefall.formats.grid import shape, used_columns
from tilefall.formats.notices import Doubt
from tilefall.formats.text import quoted

_UNLIKELY = 1e-4
# A board of fewer than _SMALL cells is too small for anything on it to be that unlikely.
_SMALL = 25
_UNLIKELY_IF_SMALL = 0.1
_LONGEST_THIN = 48  # a board of under five rows or columns is seldom longer than this

_NO_WALLS = "no rules here have those"


class _Strip(NamedTuple):
    """The tiles of one or more rows, or of a column."""

    what: str
    line: int
    tiles: Sequence[str]


def doubts(board: Board, rows: list[Row], sure_colors: Collection[str]) -> Iterator[Doubt]:
    """The signs that `board`, which was built from `rows`, is not the one that was meant.

    The author has said that the `sure_colors` are colors.
    """
    counts = color_counts(board)
    marks = marks_for_empty(rows, zero_is_empty=rules_of(board).walled and "0" not in counts)
    yield from _wrong_shape(board, rows, counts)
    yield from _false_colors(board, rows, counts, marks, sure_colors)
    yield from _false_empty_cells(rows, marks)
    yield from _foreign_strips(board, rows, counts, sure_colors)


def _log_choose(n: int, k: int) -> float:
    return math.lgamma(n + 1) - math.lgamma(k + 1) - math.lgamma(n - k + 1)


# Colors that are none


def _lies_on_top(color: str, board: Board) -> bool:
    """Whether no tile would float if the cells of this color were empty."""
    for column in board.columns:
        if color in column and column.index(color) + column.count(color) < len(column):
            return False
    return True


def _log_chance_on_top(color: str, board: Board, counts: Counter[str]) -> float:
    """About the chance that, of equally likely colors, one has so many tiles and all on top.

    Such a placing is fixed by how many of the tiles each column has. So for 3 tiles on top of a 7x9
    board in 5 colors: there are 5 colors to choose, C(9, 3) ways to share 3 tiles among 7 columns,
    and each has the chance (1/5)^3 * (4/5)^60.
    """
    columns = sum(1 for column in board.columns if column)
    share = 1 / len(counts)
    own_tiles = counts[color]
    other_tiles = counts.total() - own_tiles
    fewer = min(own_tiles, other_tiles)  # the other tiles fix the placing just as well
    return (
        math.log(len(counts))
        + _log_choose(fewer + columns - 1, fewer)
        + own_tiles * math.log(share)
        + other_tiles * math.log(1 - share)
    )


def _may_be_empty(color: str, board: Board, counts: Counter[str], has_mark: bool) -> bool:
    """Whether `color` lies only where empty cells would, and something says that is no accident."""
    if len(counts) < 2 or not _lies_on_top(color, board):
        return False
    others = counts.keys() - {color}
    is_usual_mark = symbols.often_means_empty(color, others)
    is_odd = symbols.is_odd_one_out(color, others)
    if has_mark:  # the author has a way to write an empty cell, so one sign is not enough
        return is_usual_mark and is_odd
    columns = [column for column in board.columns if column]
    fills_top_row = len(columns) > 2 and all(column[-1] == color for column in columns)
    if is_usual_mark or is_odd or (fills_top_row and counts[color] > 4):
        return True
    # Hand-made boards are unlikely too. They have stripes, or a few tiles of a color of their own.
    is_striped = all(column[0] == color for column in columns if column[-1] == color)
    is_spare_color = counts[color] < 4 and len(counts) <= rules_of(board).colors
    if is_striped or is_spare_color:
        return False
    return _log_chance_on_top(color, board, counts) < math.log(_UNLIKELY)


def _is_frame(color: str, board: Board) -> bool:
    """Whether this color makes up both sides of the board, and lies nowhere inside it."""
    columns = [column for column in board.columns if column]
    if len(columns) < 3:
        return False
    left, *inner, right = columns
    height = len(left)
    if height < 3 or height * len(columns) < 15 or not left == right == (color,) * height:
        return False
    return not any(color in column[1 : height - 1] for column in inner)


def _false_colors(
    board: Board, rows: list[Row], counts: Counter[str], marks: set[str], sure: Collection[str]
) -> Iterator[Doubt]:
    for color in counts:
        if color in sure:
            continue
        if symbols.means_wall(color) or _is_frame(color, board):
            meaning = "a wall or a fixed block"
            cure = f"{_NO_WALLS}, but a mere frame can be deleted"
        elif symbols.means_empty(color) or _may_be_empty(color, board, counts, bool(marks)):
            meaning = "an empty cell"
            cure = "write {empty} in its place"
        else:
            continue
        cause = f"each {quoted(color)} may be {meaning}"
        yield Doubt(cause, cure, rows[0].line, is_about_shape=False, color=color)


# Empty cells that are none


def _false_empty_cells(rows: list[Row], marks: set[str]) -> Iterator[Doubt]:
    used = used_columns(rows)
    written = [row.cells[used.start : used.stop] for row in rows if any(row.cells)]
    if marks == {"-"} and len(written) > 1:
        only_starts_rows = all(cells[0] == "-" and "-" not in cells[1:] for cells in written)
        if only_starts_rows:
            yield Doubt("each '-' may be the mark of a list", "delete them", rows[0].line)
    if len(marks) > 1:
        first, second = map(quoted, sorted(marks)[:2])
        cause = f"{first} and {second} both mean empty, so one may be a wall or a fixed block"
        yield Doubt(cause, _NO_WALLS, rows[0].line, is_about_shape=False)


# Shapes


def _cells_are_rows(counts: Counter[str]) -> bool:
    """Whether the colors are words like "rgg" and "rbb", whose letters repeat more than they do."""
    words = [color for color in counts if len(color) > 2 and not is_color_word(color)]
    if len(set(map(len, words))) != 1 or counts.total() > 2 * len(counts):
        return False
    letters = "".join(words)
    return letters.replace(".", "").isalnum() and len(letters) >= 1.5 * len(set(letters))


def _stand_side_by_side(board: Board) -> bool:
    """Whether empty columns cut the board into full parts of one size, as in "rgg-rbb-brr"."""
    parts = [list(part) for is_filled, part in groupby(board.columns, bool) if is_filled]
    if len(parts) < 2 or rules_of(board).walled:
        return False
    is_full = all(len(column) == board.height for part in parts for column in part)
    return is_full and len(parts[0]) > 2 and len(set(map(len, parts))) == 1


def _is_unrolled(width: int, height: int, usual_cells: int) -> bool:
    """Whether each row, or each column, seems to hold all the cells of a board."""
    short, long = sorted((width, height))
    if short >= 5:
        return width == usual_cells  # a list of boards, one to a line
    is_square = long >= 16 and math.isqrt(long) ** 2 == long
    return long >= 8 * short and (long == usual_cells or is_square or long > _LONGEST_THIN)


def _wrong_shape(board: Board, rows: list[Row], counts: Counter[str]) -> Iterator[Doubt]:
    line = rows[0].line
    width, height = shape(rows)
    usual_width, usual_height = rules_of(board).size
    usual = f"{usual_width}x{usual_height}"

    if width != height and (height, width) == (usual_width, usual_height):
        cause = f"the board is {width}x{height} and this game's is {usual}, so rows may be columns"
        yield Doubt(cause, "turn it upright, with the top row first", line)

    if len(counts) > 1 and _is_unrolled(width, height, usual_width * usual_height):
        cause = f"the board is {width}x{height}, so its cells may be meant for other rows"
        yield Doubt(cause, f"give each row its own line, or the size, as in 'size: {usual}'", line)

    if _cells_are_rows(counts):
        yield Doubt("each cell may be a whole row", "give each row its own line", line)
    if _stand_side_by_side(board):
        cause = "the empty columns may part several rows or boards"
        yield Doubt(cause, "put those below each other", line)

    if width > 1 and all(is_color_word("".join(row.cells)) for row in rows):
        yield Doubt("this may be one column of words", "write each row as [red]", line)
    is_sentence = len(counts) > 1 and any(map(is_unusual_word, counts))
    if width * height == len(counts) and (len(counts) > 4 or is_sentence):
        yield Doubt("no two cells are alike, so this may be no board", "check the file", line)


# Titles and labels that became tiles


def _strips(board: Board, rows: list[Row]) -> Iterator[_Strip]:
    """The places where a title or labels can be: rows and outer columns, full but for a corner."""
    width, height = shape(rows)
    columns = [column for column in board.columns if column]
    tiles_by_row = [
        _Strip("this row", row.line, [column[y] for column in columns if y < len(column)])
        for row, y in zip(rows, reversed(range(height)), strict=True)
    ]
    full_rows = [row for row in tiles_by_row if len(row.tiles) >= max(3, width - 1)]
    yield from full_rows

    # The titles of several boards share letters, so the rows of rare colors are tried together too.
    rows_with = Counter(color for row in full_rows for color in set(row.tiles))
    rare = {color for color, count in rows_with.items() if 3 * count <= len(full_rows)}
    odd_rows = [row for row in full_rows if 2 * sum(tile in rare for tile in row.tiles) > width]
    if 1 < len(odd_rows) <= len(full_rows) // 3:
        tiles = [tile for row in odd_rows for tile in row.tiles]
        yield _Strip(f"this row and line {odd_rows[1].line}", odd_rows[0].line, tiles)

    if len(columns) > 2:
        for what, column in ("the left column", columns[0]), ("the right column", columns[-1]):
            if len(column) == height > 1 or len(column) == height - 1 > 2:
                yield _Strip(what, rows[0].line, column)


def _log_chance_apart(strip: _Strip, own: set[str], counts: Counter[str]) -> float:
    """About the chance that, of equally likely colors, as many as `own` fall only in this strip.

    For "easy" above 12 tiles in 3 other colors: there are C(7, 4) ways to choose 4 of the 7 colors,
    the 12 tiles avoid them with chance (3/7)^12, and the row has one of each with chance 4!/7^4.
    """
    own_tiles = sum(counts[color] for color in own)
    tiles_outside = counts.total() - len(strip.tiles)
    if own_tiles == len(own):
        log_orders = math.lgamma(own_tiles + 1)
    else:
        log_orders = own_tiles * math.log(len(own))  # at the most
    return (
        _log_choose(len(counts), len(own))
        + tiles_outside * math.log(1 - len(own) / len(counts))
        + _log_choose(len(strip.tiles), own_tiles)
        + log_orders
        - own_tiles * math.log(len(counts))
    )


def _looks_written(strip: _Strip, own: set[str], counts: Counter[str]) -> bool:
    """Whether the strip looks like words or marks, and not like a part of a hand-made board."""
    if len(own) > 2 or re.match(symbols.BOARD_WORD, "".join(strip.tiles)):
        return True
    others = counts.keys() - own
    is_odd = any(symbols.is_odd_one_out(color, others) for color in own)
    is_small_part = 2 < len(strip.tiles) <= counts.total() // 3
    stands_alone = own == set(strip.tiles) and is_small_part
    if len(own) == 2:
        return is_odd or stands_alone
    return stands_alone and (is_odd or symbols.often_means_empty(min(own), others))


def _foreign_strips(
    board: Board, rows: list[Row], counts: Counter[str], sure: Collection[str]
) -> Iterator[Doubt]:
    """Rows and columns that are mostly of colors which occur nowhere else."""
    width, height = shape(rows)
    if min(counts.values(), default=0) > max(height, width * (height // 3)):
        return  # every color has too many tiles to lie within one strip
    for strip in _strips(board, rows):
        inside = Counter(strip.tiles)
        own = {color for color in inside if inside[color] == counts[color] and color not in sure}
        others = counts.keys() - own
        if len(others) < 2 or 2 * sum(counts[color] for color in own) < len(strip.tiles):
            continue
        is_small = width * height < _SMALL
        limit = _UNLIKELY_IF_SMALL if is_small and _looks_written(strip, own, counts) else _UNLIKELY
        if _log_chance_apart(strip, own, counts) < math.log(limit):
            cause = f"{strip.what} may be a title or labels, as the other tiles are unlike them"
            color = min(own) if len(own) == 1 else None
            yield Doubt(cause, "delete those", strip.line, color=color)
