"""Checking what `solve` is asked. Its options become a Question for each board, and Limits."""

import math
import os
from collections.abc import Callable
from numbers import Integral, Real

from tilefall.core.board import Board, rules_of
from tilefall.core.numbers import whole_number
from tilefall.core.scoring import check_penalty
from tilefall.core.search import Limits, Question
from tilefall.errors import InputError
from tilefall.solving.pool import IN_BROWSER

GOALS = ("score", "clear", "moves")
# In a browser, this leaves 68 MB for a search's tables after the overhead.
USUAL_MEMORY = 540_000_000 if IN_BROWSER else 1_000_000_000
MAX_THREADS = 1024
_OVERHEAD = 450 << 20  # bytes of the memory cap that Python, Numba and its compiler may take
_LEAST_MEMORY = 200_000_000
_LEAST_TABLES = 8 << 20  # bytes that a search gets, however low the cap
_FOREVER = 1e9  # seconds; a longer time makes no difference, but would overflow a timer


def cores() -> int:
    if IN_BROWSER:
        return 1
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


def limits_for(
    time: float | None, effort: int | None, threads: int | None, memory: int, seed: int
) -> Limits:
    if time is not None and not (isinstance(time, Real) and 0 < time < math.inf):
        raise InputError(f"time must be a number of seconds above 0, not {time!r}")
    if not isinstance(seed, Integral):
        raise InputError(f"seed must be a whole number, not {seed!r}")
    if not (isinstance(memory, Real) and _LEAST_MEMORY <= memory < math.inf):
        raise InputError("memory must be at least 200 MB, since Python and LLVM take most of that")
    return Limits(
        time=None if time is None else float(min(time, _FOREVER)),
        effort=None if effort is None else whole_number("effort", effort, 1, 10**9),
        threads=cores() if threads is None else whole_number("threads", threads, 1, MAX_THREADS),
        memory=max(int(memory) - _OVERHEAD, _LEAST_TABLES),
        seed=int(seed),
    )


def question_maker(
    goal: str | None, penalty: str, limit: int | None, exact: bool | None
) -> Callable[[Board], Question]:
    """Check the options, and return a function that gives each board its Question.

    Both `solve` and `verify` get their questions here. The board and its rules supply whatever
    option is None.
    """
    check_penalty(penalty)
    if goal not in (None, *GOALS):
        raise InputError(f"unknown goal {goal!r}; choose from {', '.join(GOALS)}")
    if limit is not None and not (isinstance(limit, int) and limit >= 0):
        raise InputError(f"moves must be a whole number from 0 up, not {limit!r}")

    def ask(board: Board) -> Question:
        if not isinstance(board, Board):
            raise InputError(f"expected a Board, not {type(board).__name__}; see tilefall.parse")
        rules = rules_of(board)
        if not rules.scoring and (goal == "score" or penalty != "none"):
            raise InputError(f"{board.rules} rules have no points, so no score goal and no penalty")
        if rules.puzzle:
            most = board.moves if limit is None else limit
            exactly = board.exact if exact is None else exact
            return Question(board, rules.default_goal, penalty, most, bool(exactly))
        question = Question(board, goal or rules.default_goal, penalty, limit)
        if exact:
            raise InputError(f"an exact number of moves is for Mayan boards, not {board.rules}")
        if limit is not None and not question.must_clear:
            raise InputError(
                "a number of moves is for Mayan boards, or for the goal 'moves'; this one's rules "
                f"are {board.rules}"
            )
        return question

    return ask
