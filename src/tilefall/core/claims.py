"""A solution as its author gives it: moves, and statements about them, none of it checked yet.

The author is a file that `verify` reads, or one of our own searches. Everything that it says
beside the moves is a `Statement`, so that each is either checked or reported as not checked.
"""

from dataclasses import dataclass
from typing import Literal, NamedTuple

from tilefall.core.board import Board, Moves, rules_of
from tilefall.core.registry import rule_set

# The facts that a statement can be about, besides the keys of `solve --json`, which name theirs.
LENGTH = "number of moves"
IS_OVER = "end of the game"
FINAL_POINTS = "bonus or penalty"
SIZE = "size in the heading"
TARGET = "target in the heading"
COLOR_KEY = "key to the colors"
REMARK = "line of prose"  # any line of text that we do not understand


def row_fact(y: int) -> str:
    return f"row {y} of the board"


def move_fact(number: int) -> str:
    return f"account of move {number}"


class Statement(NamedTuple):
    """That `fact` has `value`, as in Statement("score", 1002)."""

    fact: str
    value: object
    line: int | None = None  # of the file, where that is not the claim's own


@dataclass(frozen=True)
class Claim:
    """`moves` is None where the author found no solution, or gives an `error` instead."""

    moves: Moves | None
    statements: tuple[Statement, ...] = ()
    error: str | None = None
    rules: str | None = None  # that the solution was made for
    penalties: tuple[str, ...] = ()  # it was scored with one of these, if it says so
    source: str | None = None
    line: int | None = None
    move_lines: tuple[int, ...] = ()
    # In a playtester's results, the checksum of the level. No `moves` then means it was not played.
    level: str | None = None
    # What a move's two numbers are. None is for plain moves with no header that says so.
    axes: Literal["x y", "row column"] | None = "x y"

    def has_other_rules(self, board: Board) -> bool:
        return self.rules is not None and rule_set(self.rules) != rules_of(board)
