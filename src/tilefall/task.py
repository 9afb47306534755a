"""One board and the question asked about it, and the search that answers on this machine."""

from dataclasses import dataclass

from tilefall.board import Board, rules_of
from tilefall.budget import Budget, Found
from tilefall.errors import InputError
from tilefall.samegame import scoring

GOALS = ("score", "clear")


@dataclass(frozen=True)
class Task:
    board: Board
    goal: str
    penalty: str
    moves: int | None
    exact: bool

    @property
    def is_mayan(self) -> bool:
        return rules_of(self.board).family == "mayan"

    def search(self, budget: Budget) -> Found:
        if self.is_mayan:
            from tilefall.mayan import search as mayan

            return mayan.search(self.board, self.moves, self.exact, budget)
        from tilefall.samegame import search as samegame

        return samegame.search(self.board, self.goal, self.penalty, budget)


def check_question(goal: str | None, penalty: str, moves: int | None) -> None:
    scoring.check_penalty(penalty)
    if goal not in (None, *GOALS):
        raise InputError(f"unknown goal {goal!r}; choose from {', '.join(GOALS)}")
    if moves is not None and not (isinstance(moves, int) and moves >= 0):
        raise InputError(f"moves must be a whole number from 0 up, not {moves!r}")


def task_for(
    board: Board, goal: str | None, penalty: str, moves: int | None, exact: bool | None
) -> Task:
    """The task, with what was not asked for taken from the board."""
    if not isinstance(board, Board):
        raise InputError(f"expected a Board, not {type(board).__name__}; see tilefall.parse")
    has_points = rules_of(board).subtract is not None
    if not has_points and (goal == "score" or penalty != "none"):
        raise InputError(f"{board.rules} rules have no points, so no score goal and no penalty")
    if rules_of(board).family == "mayan":
        moves = board.moves if moves is None else moves
        return Task(board, "clear", penalty, moves, board.exact if exact is None else exact)
    if moves is not None or exact:
        raise InputError(
            f"a number of moves is for Mayan boards; this one's rules are {board.rules}"
        )
    return Task(board, goal or ("score" if has_points else "clear"), penalty, None, False)
