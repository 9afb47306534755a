"""The input of UVa 339, "SameGame Simulation".

Each game is its numbers of rows and columns, the cells from the bottom row up, and then picks
`row column` until `0 0`. A pick that is no legal move is ignored.
"""

from collections.abc import Iterable, Iterator
from random import Random

from tilefall.core.board import Board, Moves, rules_of
from tilefall.core.play import play
from tilefall.core.printing import top_down
from tilefall.errors import IllegalMoveError, InputError
from tilefall.formats.grid import renamed
from tilefall.formats.limits import MAX_GRID_CELLS, MAX_GRID_SIDE
from tilefall.formats.numbers import Numbers

DIGITS = "0123456789"

Pick = tuple[int, int]  # row and column, from 1 at the bottom left


def _grid(numbers: Numbers, height: int, width: int, number: int) -> Board:
    if height * width > MAX_GRID_CELLS or max(height, width) > MAX_GRID_SIDE:
        raise numbers.error(
            f"grid {number} is {height} rows by {width} columns; "
            f"the limit is {MAX_GRID_CELLS:,} cells and {MAX_GRID_SIDE:,} a side"
        )
    what = f"a cell of grid {number}"
    cells = []
    for _ in range(height * width):
        color = numbers.take(what)
        if color > 9:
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
    while height:  # a 0 for either side ends the input
        width = numbers.take(f"the number of columns of grid {number}")
        if not width:
            return
        yield _grid(numbers, height, width, number), _picks(numbers, number)
        number += 1
        height = numbers.optional(f"the number of rows of grid {number}")


def game_text(board: Board, picks: Iterable[Pick] = ()) -> str:
    if board.tiles_left != board.width * board.height:
        raise InputError("the uva339 format holds only full boards")
    rows = top_down(renamed(board, DIGITS, "uva339"), board.height, "")
    lines = [(board.height, board.width), *reversed(rows), *picks, (0, 0)]
    return "".join(" ".join(map(str, line)) + "\n" for line in lines)


def _made_up_picks(board: Board, solution: Moves | None) -> Iterator[Pick]:
    """The solution or its start, among picks that are ignored; without one, picks at random.

    No pick has a 0, since accepted programs differ on those. The same board gets the same picks.
    """
    random = Random(repr(board.columns))

    def anywhere() -> Pick:
        return random.randint(1, board.height + 1), random.randint(1, board.width + 1)

    if not solution:
        yield from (anywhere() for _ in range(1 + board.tiles_left // 3))
        return
    wins = random.random() < 1 / 3  # "Game Won" shows less of a program's work than a grid does
    played = solution if wins else solution[: random.randint(1, len(solution))]
    for move in played:
        x, y = random.choice(rules_of(board).steps(board, move)[0].cells)
        yield y + 1, x + 1
        board = play(board, move)
        row, column = anywhere()  # a pick that goes in only if the judge must ignore it
        try:
            play(board, (column - 1, row - 1))
        except IllegalMoveError:
            yield row, column


def write(boards: Iterable[Board], solutions: Iterable[Moves | None] = ()) -> str:
    """A whole input, with picks made from each board's solution where there is one."""
    known = iter(solutions)
    games = (game_text(board, _made_up_picks(board, next(known, None))) for board in boards)
    return "".join(games) + "0 0\n"
