"""A player for CodinGame's SameGame: each turn a board comes in and one move goes out."""

from collections.abc import Iterable, Iterator
from time import perf_counter

from tilefall.board import Board, Move
from tilefall.budget import Budget
from tilefall.errors import InputError
from tilefall.formats.codingame import turns
from tilefall.formats.text import Line
from tilefall.game import legal_moves, play
from tilefall.samegame.evaluation import trained
from tilefall.samegame.problem import Problem
from tilefall.solver import Options

_REPLAN = 0.015  # seconds, of the 50 ms that a later turn may take


def answers(lines: Iterable[Line], source: str, first_turn: float) -> Iterator[Move]:
    """A move for each board. The first takes `first_turn` seconds, loading the engine included."""
    plan: list[Move] = []
    expected: Board | None = None
    options = Options(time=first_turn)
    for board, line in turns(lines, source):
        if board != expected or not plan:
            task = options.task(board)
            budget = Budget(time=_REPLAN)
            if expected is None and legal_moves(board):
                began = perf_counter()
                trained("classic"), trained("general")  # no later turn has time to load them
                Problem(board, "score", "none").first_line()
                left = max(first_turn - (perf_counter() - began), _REPLAN)
                budget = Options(time=left).budget(task)
            plan = list(task.search(budget).moves or ())
            if not plan:
                raise InputError("this board has no move left", source, line)
        expected = play(board, plan[0])
        yield plan.pop(0)
