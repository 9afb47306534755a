"""The entry to the SameGame solver. It shares the limits between two searches, by the board's size.

The genetic search (genetic.py) finds good lines on any board. The exact search (exact.py) proves
the best line, but only on a small one. The goal `moves` has a search of its own, in fewest/.
"""

import math

from tilefall.core.search import Budget, Limits, Question, Search, SearchResult
from tilefall.samegame.kernel import shape_for
from tilefall.samegame.search import exact
from tilefall.samegame.search.beam_runner import BeamRunner
from tilefall.samegame.search.game import PreparedGame
from tilefall.samegame.search.genetic import GeneticSearch, genetic_search
from tilefall.samegame.search.parameters import TUNING, UNLIMITED, expected_moves
from tilefall.solving.driver import Threads, run_jobs

# Sizes of boards, as `_effective_tiles` counts them.
_ALWAYS_EXACT = 30  # up to this, the exact search runs to its end whatever the limits
_MOSTLY_EXACT = 81  # up to this, it gets most of the limits


def search(question: Question, limits: Limits, known: SearchResult) -> Search:
    """Search on this machine. `known` is what an earlier search found."""
    size = _effective_tiles(question)
    if question.goal == "moves":
        from tilefall.samegame.search.fewest.search import search as fewest_moves

        yield from fewest_moves(question, limits, known, _share_for_proving_moves(question))
        return
    if question.rules.is_over(question.board):
        yield SearchResult((), True)
        return

    genetic = _genetic_search(question, limits, known)
    if size <= _MOSTLY_EXACT:
        exact.compile_for(genetic.game)
    budget = Budget(limits, known.seconds)
    yield budget.report(genetic.found)
    with Threads(limits) as threads:
        if size <= _ALWAYS_EXACT:
            yield from _prove(genetic, budget, UNLIMITED, table_bytes=1 << 20, until=math.inf)
        elif size <= _MOSTLY_EXACT:
            # Many such boards are proven at once. For the others, a good line prunes the proof.
            all_moves = expected_moves(limits)
            yield from _prove(genetic, budget, min(all_moves // 50, 200_000))
            yield from run_jobs(genetic, threads, budget, until=0.25)
            moves_left = UNLIMITED if limits.effort is None else all_moves - budget.work
            yield from _prove(genetic, budget, moves_left)
        else:
            yield from run_jobs(genetic, threads, budget)
    yield budget.report(genetic.found)


def parallel_search(
    question: Question, limits: Limits, known: SearchResult
) -> GeneticSearch | None:
    """The genetic search, for a cluster to run, if `search` would run nothing else."""
    if _effective_tiles(question) <= _MOSTLY_EXACT or question.goal == "moves":
        return None
    if question.rules.is_over(question.board):
        return None
    return _genetic_search(question, limits, known)


def _effective_tiles(question: Question) -> int:
    """The board's tiles, doubled if single tiles may go, as there are then far more positions.

    Raises InputError if the board is too large for the solver.
    """
    board = question.board
    shape_for(board.width, board.height, len(board.colors))
    return 2 * board.tiles_left if question.rules.smallest == 1 else board.tiles_left


def _share_for_proving_moves(question: Question) -> float:
    """The share of the limits after which a proof of the fewest moves is given up."""
    if _effective_tiles(question) <= _ALWAYS_EXACT:
        return math.inf
    # Tiles count once here: in Former, a strong lower bound makes up for the single tiles.
    return 0.9 if question.board.tiles_left <= _MOSTLY_EXACT else 0.15


def _genetic_search(question: Question, limits: Limits, known: SearchResult) -> GeneticSearch:
    runner = BeamRunner(PreparedGame(question))
    tuning = TUNING
    if _effective_tiles(question) <= _MOSTLY_EXACT:
        # It only prepares the exact search, and ends too soon to profit from near misses.
        tuning = TUNING._replace(near_miss_cost=1)
    return genetic_search(runner, limits, runner.first_line(known.moves), tuning)


def _prove(
    genetic: GeneticSearch,
    budget: Budget,
    max_moves: int,
    table_bytes: int = UNLIMITED,
    until: float = 1,
) -> Search:
    """Run the exact search until the share `until` of the budget is spent, or for `max_moves`.

    What it finds goes to `genetic`, which holds the best line and the upper bound.
    """
    if genetic.proven or budget.spent >= until:
        return
    memory = min(table_bytes, budget.limits.memory // 2)
    is_long = max_moves == UNLIMITED and table_bytes == UNLIMITED
    threads = budget.limits.racing_threads if is_long else 1
    for progress in exact.exact_search(genetic.game, genetic.best, max_moves, memory, threads):
        budget.work += progress.moves_made
        genetic.learn([progress.best])
        if progress.complete:
            genetic.upper_bound = progress.best.value
        if budget.spent >= until:
            return
        if budget.report_is_due:
            yield budget.report(genetic.found)
