"""`analyze`: what a designer wants to know of a board."""

import math
import threading
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, replace

from tilefall.core.board import Board, Moves
from tilefall.core.search import Budget, Question, SearchResult, outcome
from tilefall.solving.answer import Solution
from tilefall.solving.census import Census, Fork
from tilefall.solving.request import USUAL_MEMORY, asker, limits_for
from tilefall.solving.solve import solve


@dataclass(frozen=True, kw_only=True)
class Analysis:
    """What is known of a board. A field is None where it does not apply or time ran out.

    Unless `proven`, `solutions` counts only those found, and `best` and `shortest` may be beaten.
    """

    best: Solution
    clears: bool | None
    proven: bool
    shortest: int | None = None
    solutions: int | None = None  # of that length
    unique: bool | None = None  # whether they differ only by exchanging neighboring moves
    difficulty: float | None = None
    chance: float | None = None  # that random moves clear the board in `shortest`
    setups: int | None = None  # moves that remove nothing, in the solution with the fewest
    traps: int | None = None  # moves that remove tiles but lose, beside that solution's
    _start: Fork | None = field(default=None, repr=False, compare=False)

    def lines(self) -> Iterator[Moves]:
        """The solutions that were counted, in order."""
        return self._start.lines() if self._start else iter(())


def analyze(
    board: Board,
    *,
    time: float | None = None,
    threads: int | None = None,
    stop: threading.Event | None = None,
) -> Analysis:
    """Whether and how well a board can be cleared; for a Mayan puzzle, in how many ways too.

    The options are those of `solve`. The board's own `moves` and `exact` set no limit.
    """
    question = asker(None, "none", None, None)(board)
    limits = limits_for(time, None, threads, USUAL_MEMORY, 0)
    seconds = limits.time or question.rules.seconds
    limits = replace(limits, time=seconds)
    board = replace(board, moves=None, exact=False)
    clearing = None
    if question.goal == "score":  # the best line may leave tiles where another leaves none
        clearing = solve(board, goal="clear", time=seconds / 2, threads=threads, stop=stop)
        seconds = max(seconds - clearing.seconds, seconds / 2)
    best = solve(board, time=seconds, threads=threads, stop=stop)
    clearing = clearing or best
    if (clearing.score or 0) > (best.score or 0):
        best = replace(clearing, proven=False)
    hopeless = clearing.proven or question.rules.is_hopeless(board)
    clears = best.cleared or clearing.cleared or (False if hopeless else None)
    shortest = len(best.moves) if question.must_clear and best.moves is not None else None
    known = Analysis(
        best=best, clears=clears, proven=best.proven and clears is not None, shortest=shortest
    )
    if not question.rules.puzzle:
        return known
    if best.moves is None:
        return replace(known, solutions=0, unique=False if best.proven else None)
    census = Census(_solver(question, Budget(limits, best.seconds), stop), best.proven)
    start = census.fork(board, best.moves)
    known = replace(known, solutions=start.solutions, proven=census.complete, _start=start)
    if not census.complete:
        return known
    setups, traps = start.hurdles
    return replace(
        known,
        unique=start.ideas == 1,
        difficulty=round(setups + math.log2((1 + traps) / start.chance), 1),
        chance=start.chance,
        setups=setups,
        traps=traps,
    )


def _solver(
    question: Question, budget: Budget, stop: threading.Event | None
) -> Callable[[Board, int], SearchResult]:
    """Searches that share one clock. They are too many and too short to go through `solve`."""

    def alive() -> bool:
        return budget.spent < 1 and not (stop and stop.is_set())

    def first(board: Board, limit: int) -> SearchResult:
        asked = Question(board, question.goal, limit=limit)
        return outcome(question.rules.search(asked, untimed, SearchResult()), alive)

    untimed = replace(budget.limits, time=None)
    return first
