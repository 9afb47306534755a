"""`analyze`: what a designer wants to know of a board.

Any board is solved. For a Mayan puzzle, all the shortest solutions are then counted
(solution_graph.py), and its difficulty is worked out from them. A SameGame board is rated by how
simple players do on it (rating.py).
"""

import math
import threading
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, replace
from functools import partial

from tilefall.core.board import Board, Moves, rules_of
from tilefall.core.search import Budget, Question, SearchResult, outcome
from tilefall.solving.answer import Solution
from tilefall.solving.rating import Player, Stars, better_line, rate, result_of, stars_for_puzzle
from tilefall.solving.request import USUAL_MEMORY, limits_for, question_maker
from tilefall.solving.solution_graph import GraphBuilder, Node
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
    stars: Stars | None = None  # the score, tiles left or moves that one, two and three take
    players: dict[str, Player] | None = field(default=None, hash=False)  # SameGame's simple ones
    _graph: Node | None = field(default=None, repr=False, compare=False)

    def lines(self) -> Iterator[Moves]:
        """The solutions that were counted, in order."""
        return self._graph.lines() if self._graph else iter(())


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
    question = question_maker(None, "none", None, None)(board)
    limits = limits_for(time, None, threads, USUAL_MEMORY, 0)
    seconds = limits.time or question.rules.seconds
    limits = replace(limits, time=seconds)
    board = replace(board, moves=None, exact=False)
    best, clears = _best_and_clears(board, question.goal, seconds, threads, stop)
    has_length = question.must_clear and best.moves is not None
    analysis = Analysis(
        best=best,
        clears=clears,
        proven=best.proven and clears is not None,
        shortest=len(best.moves or ()) if has_length else None,
    )
    if not question.rules.puzzle:
        return _with_rating(board, analysis, stop)
    if best.moves is None:
        return replace(analysis, solutions=0, unique=False if best.proven else None)

    solver = _solver(question, Budget(limits, best.seconds), stop)
    builder = GraphBuilder(solver, complete=best.proven)
    graph = builder.build(board, best.moves)
    analysis = replace(analysis, solutions=graph.solutions, proven=builder.complete, _graph=graph)
    if not builder.complete:
        return analysis
    setups, traps = graph.hurdles
    return replace(
        analysis,
        unique=graph.classes == 1,
        difficulty=round(setups + math.log2((1 + traps) / graph.chance), 1),
        chance=graph.chance,
        setups=setups,
        traps=traps,
        stars=stars_for_puzzle(len(best.moves)),
    )


def _with_rating(board: Board, analysis: Analysis, stop: threading.Event | None) -> Analysis:
    rating = rate(board, lambda: not (stop and stop.is_set()))
    if not rating or rating.best.moves is None:
        return analysis
    line = analysis.best.moves
    if line is None or better_line(board, line, rating.best.moves) != line:
        # The time was too short for what the rating's fixed effort finds.
        line = rating.best.moves
        analysis = replace(
            analysis,
            best=rating.best,
            clears=rating.best.cleared or analysis.clears,
            shortest=len(line) if rating.goal == "moves" else None,
        )
    if rating.goal == "score":  # a longer search nearly always scores more, and the stars must stay
        line = rating.best.moves
    stars = rating.stars(result_of(board, line))
    return replace(analysis, difficulty=rating.difficulty, stars=stars, players=rating.players)


def _best_and_clears(
    board: Board, goal: str, seconds: float, threads: int | None, stop: threading.Event | None
) -> tuple[Solution, bool | None]:
    """The best line, and whether any line clears the board; None if time ran out on that."""
    search = partial(solve, board, threads=threads, stop=stop)
    if goal == "score":  # the highest score may leave tiles where another line leaves none
        tidiest = search(goal="clear", time=seconds / 2)
        best = search(time=max(seconds - tidiest.seconds, seconds / 2))
        if (tidiest.score or 0) > (best.score or 0):
            best = replace(tidiest, proven=False)
    else:
        best = tidiest = search(time=seconds)
    if best.cleared or tidiest.cleared:
        return best, True
    if tidiest.proven or rules_of(board).is_hopeless(board):
        return best, False
    return best, None


def _solver(
    question: Question, budget: Budget, stop: threading.Event | None
) -> Callable[[Board, int], SearchResult]:
    """Searches that share one budget. They are too many and too short to go through `solve`."""
    untimed = replace(budget.limits, time=None)

    def alive() -> bool:
        return budget.spent < 1 and not (stop and stop.is_set())

    def first_solution(board: Board, limit: int) -> SearchResult:
        asked = Question(board, question.goal, limit=limit)
        return outcome(question.rules.search(asked, untimed, SearchResult()), alive)

    return first_solution
