"""The search for the fewest moves that clear a board. It closes in on the answer from both sides.

The genetic search finds a short line, which is an upper bound. Iterative deepening (deepening.py)
then raises the lower bound until the two meet, or finds a shorter line. If it has not finished in
its share of the limits, the genetic search gets the rest.
"""

import math
from contextlib import closing
from dataclasses import replace

from tilefall.core.search import Budget, Limits, Question, Search, SearchResult
from tilefall.core.words import plural
from tilefall.samegame.search.beam_runner import BeamRunner
from tilefall.samegame.search.fewest import deepening
from tilefall.samegame.search.game import PreparedGame
from tilefall.samegame.search.genetic import genetic_search
from tilefall.samegame.search.parameters import MOVES_PER_SECOND
from tilefall.solving.driver import Threads, run_jobs

_MOVES_BEFORE_PROOF = 800_000  # for the genetic search, or half of the limits if that is less


def search(question: Question, limits: Limits, known: SearchResult, prove_until: float) -> Search:
    """The proof may go on until the share `prove_until` of the limits is spent, even infinity."""
    if question.board.cleared:
        yield SearchResult((), proven=True, value=0, lower_bound=0)
        return
    if question.rules.is_over(question.board) or question.rules.is_hopeless(question.board):
        yield SearchResult(None, proven=True)
        return

    bounds = _Bounds(question, limits, known)
    yield bounds.report()
    if prove_until < math.inf:  # else the board is so small that the proof alone is quicker
        seconds = 0 if limits.effort else _MOVES_BEFORE_PROOF / MOVES_PER_SECOND / limits.threads
        share = limits.share(seconds, _MOVES_BEFORE_PROOF)
        yield from bounds.shorten_line(min(share, (1 - bounds.budget.spent) / 2))
    yield from bounds.prove(prove_until)
    yield from bounds.shorten_line(1 - bounds.budget.spent)
    yield bounds.report()


class _Bounds:
    """The best line so far and the lower bound, with the two searches that improve them."""

    def __init__(self, question: Question, limits: Limits, known: SearchResult) -> None:
        self.game = PreparedGame(question)
        self.runner = BeamRunner(self.game)
        self.line = self.runner.first_line(known.moves)
        self.lower_bound = max(known.lower_bound or 0, len(question.board.colors))
        self.max_length = self.game.tiles // self.game.mechanics.smallest  # no game is longer
        if question.limit is not None:
            self.max_length = min(self.max_length, question.limit)
        deepening.compile_for(self.game)
        self.budget = Budget(limits, known.seconds)

    @property
    def is_solved(self) -> bool:
        """Whether the best line clears the board within `max_length` moves."""
        return self.game.tiles_left(self.line) == 0 and len(self.line.moves) <= self.max_length

    @property
    def length_to_beat(self) -> int:
        return len(self.line.moves) if self.is_solved else self.max_length + 1

    @property
    def proven(self) -> bool:
        return self.lower_bound >= self.length_to_beat

    def report(self) -> SearchResult:
        at_least = f"at least {self.lower_bound}"
        if self.is_solved:
            moves = self.game.packing.unpack_moves(self.line.moves)
            status = f"{plural(len(moves), 'move')}, {at_least}"
            result = SearchResult(moves, self.proven, len(moves), self.lower_bound, status)
        else:
            lower_bound = None if self.proven else self.lower_bound
            status = f"no solution yet, {at_least}"
            result = SearchResult(None, self.proven, None, lower_bound, status)
        return self.budget.report(result)

    def shorten_line(self, share: float) -> Search:
        """Run a genetic search of its own for a share of the limits."""
        if self.proven or share <= 0:
            return
        limits = self.budget.limits
        time = None if limits.time is None else limits.time * share
        effort = None if limits.effort is None else limits.effort * share
        own_budget = Budget(replace(limits, time=time, effort=effort))
        genetic = genetic_search(self.runner, own_budget.limits, self.line)
        genetic.upper_bound = -self.lower_bound  # each move costs a point
        work_before = self.budget.work

        def take_results() -> None:
            self.line = genetic.best
            self.budget.work = work_before + own_budget.work

        with Threads(limits) as threads, closing(run_jobs(genetic, threads, own_budget)) as reports:
            for _ in reports:
                take_results()
                yield self.report()
        take_results()

    def prove(self, until: float) -> Search:
        """Run iterative deepening until the share `until` of the limits is spent."""
        if self.proven or self.budget.spent >= until:
            return
        lengths = range(self.lower_bound, self.length_to_beat)
        with closing(deepening.prove(self.game, self.budget, lengths, self.is_solved)) as proof:
            for lower_bound, solution in proof:
                self.lower_bound = lower_bound
                if solution and len(solution) < self.length_to_beat:
                    self.line = self.game.line_of(solution)
                if self.proven or self.budget.spent >= until:
                    return
                if self.budget.report_is_due:
                    yield self.report()
