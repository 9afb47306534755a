"""A bot for CodinGame's SameGame: each turn a board comes in and one move goes out.

The first turn may take 20 s and each later one only 50 ms. So the bot solves the whole game in the
first turn and then plays that solution. It searches again, briefly, only if a board is not the one
that its last move led to.
"""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from time import perf_counter

from tilefall.core.board import Board, Move
from tilefall.core.play import legal_moves, play
from tilefall.errors import InputError
from tilefall.formats.codingame import turns
from tilefall.formats.text import TextLine
from tilefall.solving.solve import solve

_LATER_TURN_SECONDS = 0.015


def _load_endgame_search(board: Board) -> None:
    """Solve a nearly empty board of the same size, as no later turn has the time to compile."""
    one_group = ("a",) * 4
    empty_columns = [()] * (board.width - 1)
    solve(replace(board, columns=(one_group, *empty_columns)))


def answers(lines: Iterable[TextLine], source: str, first_turn: float) -> Iterator[Move]:
    """A move for each board. The first takes `first_turn` seconds, loading the search included."""
    if not first_turn > 0:
        raise InputError(f"time must be a number of seconds above 0, not {first_turn!r}")
    planned: list[Move] = []
    expected: Board | None = None
    for board, line in turns(lines, source):
        if board != expected or not planned:
            if not legal_moves(board):
                raise InputError("this board has no move left", source, line)
            if expected is None:
                deadline = perf_counter() + first_turn
                _load_endgame_search(board)
                best = solve(board, time=max(deadline - perf_counter(), _LATER_TURN_SECONDS))
            else:
                best = solve(board, time=_LATER_TURN_SECONDS, threads=1)
            planned = list(best.moves or ())
        move = planned.pop(0)
        expected = play(board, move)
        yield move
