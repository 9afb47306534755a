"""The search for the fewest moves: beams find a short line, and a proof then closes in on it."""

import contextlib
import math
from dataclasses import replace

from tilefall.core.search import Budget, Limits, Question, Search, SearchResult
from tilefall.core.words import plural
from tilefall.samegame.search.fewest import proof
from tilefall.samegame.search.finder import Finder
from tilefall.samegame.search.plan import MOVES_A_SECOND, plan_for
from tilefall.solving.driver import Threads, run_jobs

_FIRST_BEAMS = 800_000  # moves tried before the proof, or half of the limits if that is less


class _Hunt:
    """The shortest line so far, and the length that no line is shorter than."""

    def __init__(self, question: Question, limits: Limits, known: SearchResult) -> None:
        self.finder = Finder(question)
        self.line = self.finder.first_line(known.moves)
        self.least = max(known.lower_bound or 0, len(question.board.colors))
        self.limit = self.finder.tiles // self.finder.mechanics.smallest
        if question.limit is not None:
            self.limit = min(self.limit, question.limit)
        proof.prepare(self.finder)
        self.budget = Budget(limits, known.seconds)

    @property
    def length(self) -> int | None:
        """Of the best line, if that clears the board within the limit."""
        clears = sum(self.line.sizes) == self.finder.tiles
        return len(self.line.spots) if clears and len(self.line.spots) <= self.limit else None

    @property
    def proven(self) -> bool:
        return self.least >= (self.length or self.limit + 1)

    def found(self) -> SearchResult:
        length, proven = self.length, self.proven
        moves = self.finder.packing.moves(self.line.spots) if length else None
        status = plural(length, "move") if length else "no solution yet"
        least = None if proven and not length else self.least
        return self.budget.report(
            SearchResult(moves, proven, length, least, f"{status}, at least {self.least}")
        )

    def improve(self, share: float) -> Search:
        """Run beams for a share of the limits, as a search of its own."""
        limits, before = self.budget.limits, self.budget.work
        if self.proven or share <= 0:
            return
        time, effort = (limit and limit * share for limit in (limits.time, limits.effort))
        own = Budget(replace(limits, time=time, effort=effort))
        plan = plan_for(self.finder, own.limits, self.line)
        plan.ceiling = -self.least
        with Threads(limits) as threads, contextlib.closing(run_jobs(plan, threads, own)) as pulses:
            for _ in pulses:
                self.line, self.budget.work = plan.known[0], before + own.work
                yield self.found()
        self.line, self.budget.work = plan.known[0], before + own.work

    def prove(self, until: float) -> Search:
        if self.proven or self.budget.spent >= until:
            return
        lengths = range(self.least, self.length or self.limit + 1)
        with contextlib.closing(
            proof.proof(self.finder, self.budget, lengths, bool(self.length))
        ) as steps:
            for self.least, spots in steps:
                if spots and len(spots) < (self.length or math.inf):
                    self.line = self.finder.line_of(spots)
                if self.proven or self.budget.spent >= until:
                    return
                if self.budget.report_is_due:
                    yield self.found()


def search(question: Question, limits: Limits, known: SearchResult, proving: float) -> Search:
    """The proof may go on until the share `proving` of the limits is spent."""
    if question.board.cleared:
        yield SearchResult((), True, 0, 0)
    elif question.rules.is_over(question.board) or question.rules.is_hopeless(question.board):
        yield SearchResult(None, True)
    else:
        hunt = _Hunt(question, limits, known)
        yield hunt.found()
        if proving < math.inf:
            seconds = _FIRST_BEAMS / MOVES_A_SECOND / limits.threads
            first = limits.share(0 if limits.effort else seconds, _FIRST_BEAMS)
            yield from hunt.improve(min(first, (1 - hunt.budget.spent) / 2))
        yield from hunt.prove(proving)
        yield from hunt.improve(1 - hunt.budget.spent)
        yield hunt.found()
