"""Makes boards with a given *par*: the proven fewest moves that clear them, as in Former.

Random boards of one size and number of colors all have about the same par. So a random board is
repainted, a few tiles at a time, until its par is the one that is wanted. A tile that takes a
neighbor's color makes groups larger and the game shorter, and one that differs from all its
neighbors makes it longer. Short searches steer this, and only the last boards need a proof.
"""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from random import Random

from tilefall.core.board import Board, Moves, cells, color_counts, rules_of
from tilefall.core.generating import Attempt
from tilefall.core.search import Limits, Question, SearchResult, outcome
from tilefall.core.words import plural
from tilefall.errors import InputError

MAX_PAR = 99
# Ever longer searches, each with the most moves by which its line is likely to be too long. Only
# `alive` ends the last one, so that it gives a proof.
_SEARCHES = (Limits(effort=0.02), 3), (Limits(effort=0.3), 0), (Limits(effort=10**9), 0)
_MOST_REPAINTS = 200


def attempt_with_par(random_board: Callable[[Random], Board], par: int) -> Attempt:
    """Raises InputError if such boards cannot have that par, or are too large for the solver."""
    sample = random_board(Random(0))
    colors = len(sample.colors)
    most = min(sample.tiles_left // rules_of(sample).smallest, MAX_PAR) if colors > 1 else 1
    if not colors <= par <= most:
        board = f"{plural(sample.tiles_left, 'tile')} in {plural(colors, 'color')}"
        raise InputError(f"a board of {board} takes {colors} to {most} moves, not {par}")
    _shortest(sample, 0, lambda: True)  # compiles before the clock starts
    return partial(_attempt, random_board, par)


def _attempt(
    random_board: Callable[[Random], Board], par: int, rng: Random, alive: Callable[[], bool]
) -> tuple[Board, Moves] | None:
    board = random_board(rng)
    for _ in range(_MOST_REPAINTS):
        line = _shortest(board, par, alive)
        if not line:
            return None
        if len(line) == par:
            return replace(board, moves=par), line
        for _ in range(3 * abs(len(line) - par)):
            board = _repainted(board, len(line) > par, rng)
    return None


def _shortest(board: Board, par: int, alive: Callable[[], bool]) -> Moves | None:
    """A short line. If it has `par` moves, it is proven to be the shortest."""
    question = Question(board, "moves")
    line = None
    for limits, slack in _SEARCHES:
        found = outcome(question.rules.search(question, limits, SearchResult(line)), alive)
        line = found.moves
        if not line or found.proven or not par <= len(line) <= par + slack:
            break
    return line


def _repainted(board: Board, is_too_long: bool, rng: Random) -> Board:
    """`board` with one tile repainted, unless that would take the last tile of its color."""
    x, y = rng.choice(list(cells(board)))
    around = [board[x + 1, y], board[x - 1, y], board[x, y + 1], board[x, y - 1]]
    if is_too_long:
        colors = [color for color in around if color]
    elif board[x, y] in around:
        # The rarest first, as a game is longest where no color has much of the board.
        by_count = sorted(board.colors, key=color_counts(board).__getitem__)
        colors = [color for color in by_count if color not in around][:1]
    else:
        colors = []
    if not colors:
        return board
    columns = list(board.columns)
    columns[x] = (*columns[x][:y], rng.choice(colors), *columns[x][y + 1 :])
    repainted = replace(board, columns=tuple(columns))
    return repainted if repainted.colors == board.colors else board
