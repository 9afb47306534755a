"""The right answer to a NOIP Mayan case, as moves."""

from dataclasses import replace
from functools import lru_cache

from tilefall.contest.mayan.judge import mayan_answer
from tilefall.core.board import Board, Moves


def moves_asked(case: Board) -> int:
    """The statement's n."""
    return case.moves or 1


@lru_cache(maxsize=1024)
def solution(board: Board, n: int) -> Moves | None:
    """The first solution of exactly `n` moves."""
    return mayan_answer(replace(board, moves=n))


def answer(case: Board) -> Moves:
    """The moves that the contest expects; none if the answer is -1."""
    return solution(case, moves_asked(case)) or ()
