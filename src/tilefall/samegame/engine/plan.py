"""Which beam to run next: the strategy that turns many short searches into one long one.

Moves in distant columns hardly affect each other. So a good line can be *repaired*: leave out the
moves in a few columns and those that depend on them, play the rest first, and let a beam finish
the game. The luck that the line had elsewhere on the board is kept, and so luck adds up. Two lines
can be *crossed* likewise, by playing one's moves in some columns and the other's in the rest.
"""

import random
from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from tilefall.core.search import Found, Limits
from tilefall.samegame.engine.beam import NO_LINE, Bias
from tilefall.samegame.engine.engine import Engine, Job, Line
from tilefall.samegame.engine.evaluation import UNIT
from tilefall.samegame.engine.packing import Spots
from tilefall.solving.driver import AHEAD

MOVES_A_SECOND = 6e6  # roughly, for one thread; it only sets the sizes of a timed search
ENDLESS = 1 << 50

_OPENING = 0.1  # the share of the budget spent on games from the start
_EARLY = 0.3  # the share of its jobs that work on the best line, in case the user stops early
# After the opening, the number of lines that are worked on shrinks geometrically from the whole
# pool. It would reach one at this share of the budget, so a few are still alive at the end.
_SETTLED = 1.15
_CROSSING = 0.55  # the share of later jobs that cross two lines
_JOB_COST = 2000  # what planning a job counts for, in moves


class Scale(NamedTuple):
    """The sizes of a search."""

    breadth: int  # of a typical beam
    broadest: int
    pool: int


def expected_work(limits: Limits) -> int:
    if limits.effort is None:
        return int(min((limits.time or 0) * limits.threads * MOVES_A_SECOND, ENDLESS))
    return int(limits.effort * 1e6)


def plan_for(engine: Engine, limits: Limits, first: Line) -> "Plan":
    """A plan whose sizes suit the limits."""
    threads = limits.threads if limits.effort is None else AHEAD
    beams = expected_work(limits) / (engine.tiles**2 / 18)  # how many of breadth 1 that would buy
    fitting = engine.broadest(limits.memory // 2 // threads)
    broadest = max(1, int(min(beams / threads / 8, 3000, fitting)))
    breadth, pool = int(0.2 * beams**0.5) + 1, int(0.14 * beams**0.5) + 1
    return Plan(
        engine, Scale(min(breadth, broadest), broadest, min(pool, 200)), limits.seed, [first]
    )


class Plan:
    """A pool of lines, best first. A line and all that is made from it are one *lineage*."""

    def __init__(self, engine: Engine, scale: Scale, seed: int, lines: list[Line]) -> None:
        self.engine, self.scale, self.known = engine, scale, lines
        self.random = random.Random(seed)
        self.ceiling = engine.ceiling  # no line is worth more; an exact search may lower it

    @property
    def proven(self) -> bool:
        return self.known[0].value >= self.ceiling

    @property
    def found(self) -> Found:
        return self.engine.found(self.known[0], self.proven)

    def fork(self) -> "Plan":
        return Plan(self.engine, self.scale, self.random.getrandbits(60), self.known)

    def halt(self, halted: bool) -> None:
        self.engine.stop[0] = halted

    def learn(self, lines: list[Line]) -> None:
        """Keep the best line of each lineage."""
        if lines:
            best = {line.lineage: line for line in sorted(self.known + lines)}
            self.known = sorted(best.values(), reverse=True)[: self.scale.pool]

    def next_job(self, spent: float) -> Callable[[], tuple[list[Line], int]]:
        return partial(self._run, self._job(spent))

    def _run(self, job: Job) -> tuple[list[Line], int]:
        line, tried = self.engine.run(job)
        return [line] if line else [], tried + _JOB_COST

    def _job(self, spent: float) -> Job:
        """What to try when the share `spent` of the budget is gone."""
        rng, engine, scale = self.random, self.engine, self.scale
        bias = Bias(
            hold=engine.hold if rng.random() < 0.9 else engine.tiles,
            noise=20 * UNIT,
            salt=rng.getrandbits(60),
            lean1=rng.randint(0, 24),
            lean2=rng.randint(0, 10),
        )
        breadth = min(round(scale.breadth * 3 ** rng.uniform(-1, 1)) or 1, scale.broadest)
        favor = tuple(rng.randint(92, 108) for _ in engine.even_favor)
        alive = max(1, round(scale.pool ** min(1, (_SETTLED - spent) / (_SETTLED - _OPENING))))
        if spent < _OPENING or 2 * len(self.known) < alive:  # a resumed search has but one line
            if rng.random() > _EARLY:
                to_beat = self.known[-1].value if len(self.known) >= scale.pool else NO_LINE
                return Job((), breadth, favor, bias, to_beat, lineage=bias.salt)
            alive = 1
        line = rng.choice(self.known[:alive])
        others = [other for other in self.known[: alive + 2] if other is not line]
        if others and rng.random() < _CROSSING:
            opening = self._cross(line, rng.choice(others))
        else:
            opening = self._repair(line)
        favor = line.favor if rng.random() < 0.7 else favor
        return Job(opening, breadth, favor, bias, line.value, 0.2 * rng.random(), line.lineage)

    def _start_of(self, line: Line) -> Spots:
        """Usually the moves before the largest group, on which all later ones depend."""
        rng, largest = self.random, max(line.sizes)
        spans = self.engine.saves and largest > 2 * self.engine.width
        if rng.random() < (0.04 if spans else 0.7):
            return line.spots[: rng.randrange(len(line.spots))]
        return line.spots[: max(0, line.sizes.index(largest) - int(6 * rng.random() ** 2))]

    def _columns(self, count: int) -> int:
        """The bits of `count` columns side by side, of which all but one may be off the board."""
        shift = self.random.randrange(self.engine.width + count - 1)
        return ((1 << count) - 1 << shift) >> count - 1

    def _repair(self, line: Line) -> Spots:
        spots = self._start_of(line)
        intact = int(len(spots) * self.random.random())
        return self.engine.opening(spots, intact, self._columns(self.random.randint(1, 6)))

    def _cross(self, line: Line, other: Line) -> Spots:
        engine, rng = self.engine, self.random
        window = (1 << round(engine.width * rng.uniform(0.15, 0.85))) - 1
        if rng.random() < 0.3:
            window = self._columns(rng.randint(4, 9))
        elif rng.random() < 0.5:
            window = ~window
        position = engine.start.copy()
        own = engine.opening(self._start_of(line), 0, window, position)
        return own + engine.opening(self._start_of(other), 0, ~window, position)
