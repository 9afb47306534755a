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
