"""What a search may spend, and how it reports back. Both families' searches take a Budget."""

import threading
from collections.abc import Callable
from dataclasses import dataclass, field

from tilefall.board import Move


@dataclass(frozen=True)
class Found:
    """A search's answer, not yet replayed. `moves` is None when Mayan has no solution to show."""

    moves: tuple[Move, ...] | None
    proven: bool
    seconds: float | None = None  # if the search ran elsewhere, and so did not report


@dataclass(frozen=True)
class Progress:
    """Where a search stands. Searches report on starting, once compiled, and on each advance."""

    seconds: float
    status: str  # such as "best 3120" or "no solution in 6 moves"
    moves: tuple[Move, ...] | None = None  # the best line so far
    fraction: float = 0.0  # of the time or effort


@dataclass(frozen=True)
class Budget:
    time: float | None = None  # seconds of search, not counting compilation
    effort: int | None = None  # millions of positions; the answer must not depend on threads
    threads: int = 1
    memory: int = 1 << 29  # bytes for the search's own tables
    seed: int = 0
    stop: threading.Event = field(default_factory=threading.Event)  # set: answer now
    report: Callable[[Progress], None] = lambda progress: None
    known: tuple[Move, ...] | None = None  # a whole SameGame line to go on from
    elapsed: float = 0.0  # the part of `time` that finding it took

    def share(self, seconds: float, positions: int) -> float:
        """The share of the budget that so many seconds and positions amount to."""
        of_time = 0 if self.time is None else seconds / max(self.time, 1e-9)
        return max(of_time, 0 if self.effort is None else positions / (self.effort * 1e6))
