"""The Mayan solver's top level: iterative deepening.

Each *iteration* is a depth-first search of the lines up to one length, its *depth*. Depths 1, 2,
3... are tried in turn, so the first solution found is a shortest one. Within an iteration, lines
are tried in the *contest's order*: by the first move, then the second and so on, where moves sort
by x, then y, then right, left, up, down. An *exact* search asks for a solution of just so many
moves, wasted ones included, and needs only the one iteration.

This file chooses the iterations, and a `Searcher` (searcher.py) runs them.
"""

from collections.abc import Iterable
from contextlib import closing

from tilefall.core.board import Board, Move, Moves
from tilefall.core.search import Limits, Search, SearchResult, outcome
from tilefall.errors import InputError
from tilefall.mayan.search.depth_first import MAX_DEPTH
from tilefall.mayan.search.searcher import DEFAULT_SETTINGS, Searcher, Settings

_CONTEST_LIMITS = Limits(memory=24 << 20)


def first_solution(board: Board, length: int) -> Moves | None:
    """The first line, in the contest's order, that clears `board` in exactly `length` moves."""
    return outcome(search(board, length, True, _CONTEST_LIMITS)).moves


def search(
    board: Board,
    limit: int | None,
    exact: bool,
    limits: Limits,
    settings: Settings = DEFAULT_SETTINGS,
) -> Search:
    """Find the first of the shortest solutions within `limit` moves, or the first `exact` one.

    It yields its progress as it goes, and its answer last.
    """
    if limit is None and exact:
        raise InputError("an exact search needs a number of moves")
    if limit is not None and (limit < 0 or (exact and limit > MAX_DEPTH)):
        raise InputError(f"the Mayan solver takes 0 to {MAX_DEPTH} moves, not {limit}")
    if board.cleared and not (exact and limit):
        yield SearchResult((), proven=True, value=0, lower_bound=0)
        return
    if board.cleared or limit == 0:  # no tile to spend the moves on, or no move for the tiles
        yield SearchResult(None, proven=True)
        return

    last_depth = MAX_DEPTH if limit is None else min(limit, MAX_DEPTH)
    first_depth = last_depth if exact else 1
    with closing(Searcher(board, exact, limits, settings)) as searcher:
        for depth in range(first_depth, last_depth + 1):
            two_remain = depth + 1 == last_depth == limit
            if two_remain and _is_worth_skipping_ahead(searcher):
                yield from _last_two_iterations(searcher, last_depth)
                yield searcher.result(proven=not searcher.stopped)
                return
            yield from searcher.iterate(depth)
            # If the depth cut off no line, then a greater depth would find nothing new.
            if searcher.solutions or searcher.stopped or not searcher.depth_mattered:
                yield searcher.result(proven=not searcher.stopped)
                return
        yield searcher.result(proven=last_depth == limit)


def other_solution(board: Board, limit: int, known: Iterable[Move]) -> Search:
    """Find some solution within `limit` moves that starts with none of the `known` moves.

    Those moves are the sleep set of the start (batch.py). So the search may pass over a solution
    in which one of them could be brought to the front, by exchanging consecutive moves that give
    the same board in either order. It may also pass over a solution with a wasted move.
    """
    with closing(Searcher(board, False, Limits())) as searcher:
        yield from searcher.iterate(limit, asleep=known)
        yield searcher.result(proven=True)


def _is_worth_skipping_ahead(searcher: Searcher) -> bool:
    """Whether the search is long, and yet the limits leave ample room for two moves more."""
    budget = searcher.budget
    return budget.work > searcher.settings.skip_ahead_after and budget.spent < 0.01


def _last_two_iterations(searcher: Searcher, limit: int) -> Search:
    """Run the deeper one first: if that finds nothing, the other would not either."""
    yield from searcher.iterate(limit, lower_bound=limit - 1)
    deeper_solutions = searcher.solutions
    if not deeper_solutions or searcher.stopped:
        return
    yield from searcher.iterate(limit - 1)
    if not searcher.solutions:
        searcher.solutions = deeper_solutions
        if not searcher.stopped:
            searcher.lower_bound = limit
