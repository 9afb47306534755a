"""Makes boards with a given *par*: the proven fewest moves that clear them, as in Former.

Random boards of one size and number of colors all have about the same par. So a random board is
repainted, a few tiles at a time, until its par is the one that is wanted. A tile that takes a
neighbor's color makes groups larger and the game shorter, and one that differs from all its
neighbors makes it longer. Short searches steer this, and only the last boards need a proof.
"""

from collections.abc import Callable
from contextlib import closing
from dataclasses import replace
from functools import partial
from random import Random

from tilefall.core.board import Board, Cell, Moves, cells, color_counts, rules_of
from tilefall.core.generating import Attempt
from tilefall.core.search import Limits, Question, SearchResult
from tilefall.core.words import plural
from tilefall.errors import InputError

MAX_PAR = 99
# Ever longer searches, each with the most moves by which its line is likely to be too long. The
# last one gives a proof.
_SEARCHES = (Limits(effort=0.02), 1), (Limits(effort=0.3), 0), (Limits(effort=10**9), 0)
_FIRST_MAX_WORK = 10_000_000  # positions for a proof; unlike time, the same on every machine
_MOST_REPAINTS = 200
_CANDIDATES = 8  # random tiles, of which the loneliest joins a neighbor


def attempt_with_par(random_board: Callable[[Random], Board], par: int) -> Attempt:
    """Raises InputError if such boards cannot have that par, or are too large for the solver."""
    sample = random_board(Random(0))
    colors = len(sample.colors)
    most = min(sample.tiles_left // rules_of(sample).smallest, MAX_PAR) if colors > 1 else 1
    if not colors <= par <= most:
        board = f"{plural(sample.tiles_left, 'tile')} in {plural(colors, 'color')}"
        raise InputError(f"a board of {board} takes {colors} to {most} moves, not {par}")
    _shortest(sample, 0, _FIRST_MAX_WORK, lambda: True)  # compiles before the clock starts
    return partial(_attempt, random_board, par)


def _attempt(
    random_board: Callable[[Random], Board], par: int, rng: Random, alive: Callable[[], bool]
) -> tuple[Board, Moves] | None:
    board = random_board(rng)
    max_work = _FIRST_MAX_WORK
    for _ in range(_MOST_REPAINTS):
        line = _shortest(board, par, max_work, alive)
        if not alive():
            return None
        if not line:  # a few proofs take far longer than most, so another board is quicker
            board = random_board(rng)
            max_work *= 2
        elif len(line) == par:
            return replace(board, moves=par), line
        else:
            repaint = _shortened if len(line) > par else _lengthened
            for _ in range(3 * abs(len(line) - par)):
                board = repaint(board, rng)
    return None


def _shortest(board: Board, par: int, max_work: int, alive: Callable[[], bool]) -> Moves | None:
    """A short line, which is proven the shortest if it has `par` moves. None past `max_work`."""
    question = Question(board, "moves")
    found = SearchResult()
    for limits, slack in _SEARCHES:
        known = SearchResult(found.moves)
        with closing(question.rules.search(question, limits, known)) as search:
            for found in search:
                if found.work > max_work or not alive():
                    return None
        if not found.moves or found.proven or not par <= len(found.moves) <= par + slack:
            break
    return found.moves


def _shortened(board: Board, rng: Random) -> Board:
    """A tile takes a neighbor's color. It is a lonely one, as a tile from a group may split it."""

    def neighbors_alike(cell: Cell) -> int:
        return sum(color == board[cell] for color in _around(board, cell))

    candidates = rng.choices(list(cells(board)), k=_CANDIDATES)
    cell = min(candidates, key=neighbors_alike)
    colors = [color for color in _around(board, cell) if color != board[cell]]
    return _repainted(board, cell, rng.choice(colors)) if colors else board


def _lengthened(board: Board, rng: Random) -> Board:
    """A tile in a group takes a color that none of its neighbors has.

    The rarest is taken, as a game is longest where no color has much of the board.
    """
    cell = rng.choice(list(cells(board)))
    around = _around(board, cell)
    colors = [color for color in board.colors if color not in around]
    if board[cell] not in around or not colors:
        return board
    return _repainted(board, cell, min(colors, key=color_counts(board).__getitem__))


def _around(board: Board, cell: Cell) -> list[str]:
    """The colors of the tiles that touch `cell`."""
    x, y = cell
    around = board[x + 1, y], board[x - 1, y], board[x, y + 1], board[x, y - 1]
    return [color for color in around if color]


def _repainted(board: Board, cell: Cell, color: str) -> Board:
    """`board` with one tile repainted, unless that would take the last tile of its color."""
    x, y = cell
    columns = list(board.columns)
    columns[x] = (*columns[x][:y], color, *columns[x][y + 1 :])
    repainted = replace(board, columns=tuple(columns))
    return repainted if repainted.colors == board.colors else board
