"""Contestants' programs, and what a contest's input must keep to."""

import sys

from tests.helpers.paths import CONTESTANTS
from tilefall.mayan.rules import runs

PYTHON = [sys.executable, "-S"]


def contestant(problem, *mistake):
    return [*PYTHON, str(CONTESTANTS / f"{problem}.py"), *mistake]


def is_contest_input(board):
    colors_fit = set(board.colors) == {str(k + 1) for k in range(min(len(board.colors), 10))}
    return 1 <= board.moves <= 5 and colors_fit and not board.cleared and not runs(board.columns)
