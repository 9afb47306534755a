"""UVa 339: `M N`, the cells from the bottom row up, then picks `row column` until `0 0`."""

from collections.abc import Iterable, Iterator

from tilefall.core.board import Board
from tilefall.errors import InputError
from tilefall.formats.grid import renamed, top_down
from tilefall.formats.limits import MAX_GRID_CELLS, MAX_GRID_SIDE
from tilefall.formats.text import Numbers

DIGITS = "0123456789"

Pick = tuple[int, int]  # row and column, from 1 at the bottom left


def _grid(numbers: Numbers, height: int, width: int, number: int) -> Board:
    if height * width > MAX_GRID_CELLS or max(height, width) > MAX_GRID_SIDE:
        raise numbers.error(
            f"grid {number} is {height} rows by {width} columns; "
            f"the limit is {MAX_GRID_CELLS:,} cells and {MAX_GRID_SIDE:,} a side"
        )
    what, cells = f"a cell of grid {number}", []
    for _ in range(height * width):
        if (color := numbers.take(what)) > 9:
            raise numbers.error(f"{what} is a color from 0 to 9, not {color}")
        cells.append(DIGITS[color])
    return Board(tuple(tuple(cells[x::width]) for x in range(width)), height)


def _picks(numbers: Numbers, number: int) -> Iterator[Pick]:
    what = f"a pick or the closing 0 0 of grid {number}"
    while (pick := (numbers.take(what), numbers.take(what))) != (0, 0):
        yield pick


def games(numbers: Numbers) -> Iterator[tuple[Board, Iterator[Pick]]]:
    """Each grid and its picks, which must be read to their end before the next grid."""
    number = 1
    height: int | None = numbers.take("the number of rows")
    while height and (width := numbers.take(f"the number of columns of grid {number}")):
        yield _grid(numbers, height, width, number), _picks(numbers, number)
        number += 1
        height = numbers.optional(f"the number of rows of grid {number}")


def game_text(board: Board, picks: Iterable[Pick] = ()) -> str:
    if board.tiles_left != board.width * board.height:
        raise InputError("the uva339 format holds only full boards")
    rows = top_down(renamed(board, DIGITS, "uva339"), board.height, "")
    lines = [(board.height, board.width), *reversed(rows), *picks, (0, 0)]
    return "".join(" ".join(map(str, line)) + "\n" for line in lines)


def write(boards: Iterable[Board]) -> str:
    return "".join(map(game_text, boards)) + "0 0\n"
