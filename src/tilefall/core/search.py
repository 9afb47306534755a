"""What every search takes and gives: the question, the limits, and its result so far.

A search is a generator. It yields what it has found as soon as it is compiled, then about ten
times a second, and last of all its answer. So it needs no callback and no stop flag: whoever runs
it reports and saves what it yields, and stops it by closing it.
"""

import math
from collections.abc import Callable, Generator
from contextlib import closing
from dataclasses import dataclass, field
from time import perf_counter
from typing import Any, NamedTuple, Protocol

from tilefall.core.board import Board, Moves, rules_of
from tilefall.core.rules import Rules, Target

REPORT_INTERVAL = 0.1  # seconds between a search's yields


@dataclass(frozen=True)
class Question:
    """A board, and what is asked about it."""

    board: Board
    goal: str  # "score", "clear" for the fewest tiles left, or "moves" for the fewest moves
    penalty: str = "none"
    limit: int | None = None  # on the number of moves
    exact: bool = False  # whether a solution must have just that many

    @property
    def rules(self) -> Rules:
        return rules_of(self.board)

    @property
    def target(self) -> Target | None:
        return None if self.limit is None else Target(self.limit, self.exact)

    @property
    def must_clear(self) -> bool:
        """Whether the answer is the shortest line that clears the board, so there may be none."""
        return self.rules.puzzle or self.goal == "moves"


@dataclass(frozen=True)
class Limits:
    """What a search may spend."""

    time: float | None = None  # seconds of search, not counting compilation
    effort: float | None = None  # millions of positions; the answer must not depend on threads
    threads: int = 1
    memory: int = 1 << 29  # bytes for the search's own tables
    seed: int = 0

    @property
    def racing_threads(self) -> int:
        """The threads for a search whose answer depends on their timing.

        An effort promises the same answer every time, so under one such a search has one thread.
        """
        return self.threads if self.effort is None else 1

    def share(self, seconds: float, work: int) -> float:
        """The share of the limits that so many seconds and positions amount to."""
        of_time = 0 if self.time is None else seconds / max(self.time, 1e-9)
        of_effort = 0 if self.effort is None else work / (self.effort * 1e6)
        return max(of_time, of_effort)


class SearchResult(NamedTuple):
    """Where a search stands. Nothing in it has been replayed yet."""

    moves: Moves | None = None  # the best line so far
    proven: bool = False  # that it is the best or, without moves, that there is none
    value: int | None = None  # of the line: its score, the tiles it leaves or its length
    lower_bound: int | None = None  # no line with fewer moves clears the board
    status: str = ""  # for people, such as "best score 3120"
    seconds: float = 0.0
    work: int = 0  # positions searched


Search = Generator[SearchResult, None, None]


def outcome(search: Search, alive: Callable[[], bool] = lambda: True) -> SearchResult:
    """A search's answer, or nothing if `alive()` turns false before that."""
    with closing(search):
        for found in search:  # noqa: B007
            if not alive():
                return SearchResult()
    return found


@dataclass
class Budget:
    """What a search has spent of its limits. The clock starts when the meter is made."""

    limits: Limits
    earlier: float = 0.0  # seconds that were spent before that
    work: int = 0
    began: float = field(default_factory=perf_counter)
    _last_report: float = -math.inf

    @property
    def seconds(self) -> float:
        return perf_counter() - self.began + self.earlier

    @property
    def spent(self) -> float:
        """A share of the limits: at 1 the search must end."""
        return self.limits.share(self.seconds, self.work)

    @property
    def report_is_due(self) -> bool:
        """Whether it is time for the search to yield."""
        return perf_counter() > self._last_report + REPORT_INTERVAL

    def report(self, found: SearchResult) -> SearchResult:
        """`found` with its cost, ready to be yielded."""
        self._last_report = perf_counter()
        return SearchResult(*found[:-2], self.seconds, self.work)


class ParallelSearch(Protocol):
    """A search made of jobs, which may run at once and in any order. See `solving/driver.py`."""

    @property
    def found(self) -> SearchResult:
        """The best result so far."""

    @property
    def proven(self) -> bool:
        """Whether no job could improve on that result."""

    def next_job(self, spent: float) -> Callable[[], tuple[list[Any], int]]:
        """The job to start now that this share of the limits is spent.

        A job returns the lines that it found, and how many positions it searched.
        """

    def learn(self, lines: list[Any]) -> None:
        """Take in the lines from a job, or those that a forked copy has come to know."""

    @property
    def known(self) -> list[Any]:
        """All the lines worth keeping."""

    def fork(self, spent: float) -> "ParallelSearch":
        """A copy that will choose other jobs than this one, and can be pickled."""

    def halt(self, halted: bool) -> None:
        """Make running jobs return at once, or let jobs run again."""
