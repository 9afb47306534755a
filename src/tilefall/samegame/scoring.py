"""SameGame's points, bonus and penalties."""

from collections import Counter
from itertools import chain

from tilefall.board import Board, rules_of
from tilefall.errors import InputError

PENALTIES = ("none", "colors", "total")


def check_penalty(penalty: str) -> None:
    if penalty not in PENALTIES:
        raise InputError(f"unknown penalty {penalty!r}; choose from {', '.join(PENALTIES)}")


def points(board: Board, size: int) -> int:
    """The points for a group of `size` under the rules of `board`."""
    subtract = rules_of(board).subtract
    return 0 if subtract is None else max(0, size - subtract) ** 2


def final_points(board: Board, penalty: str) -> int:
    """The bonus for a cleared board, or less the penalty for what is left on it."""
    if board.cleared:
        return rules_of(board).bonus
    if penalty == "colors":
        return -sum((n - 2) ** 2 for n in Counter(chain(*board.columns)).values())
    if penalty == "total":
        return -((board.tiles_left - 2) ** 2)
    return 0
