"""Which beam to run next: the strategy that turns many short searches into one long one.

Moves in distant columns hardly affect each other. So a good line can be *repaired*: leave out the
moves in a few columns and those that depend on them, play the rest first, and let a beam finish
the game. The luck that the line had elsewhere on the board is kept, and so luck adds up. Two lines
can be *crossed* likewise, by playing one's moves in some columns and the other's in the rest.

Clearing the board is a matter of luck that one more repair often brings. So until near the end,
lines are ranked with *mercy*: one that leaves a few tiles keeps most of the bonus. Where
luck does not come, most often because a column at the edge is stuck, the plan *presses*: each tile
left costs dearly, and many repairs play the columns at one edge again from the start.
"""

import copy
import random
from collections.abc import Callable
from functools import partial
from operator import itemgetter
from typing import NamedTuple

from tilefall.core.search import Limits, SearchResult
from tilefall.samegame.packing import Spots
from tilefall.samegame.search.beam import NO_LINE, Bias, broadest_beam
from tilefall.samegame.search.evaluation import UNIT
from tilefall.samegame.search.finder import Finder, Job, Line
from tilefall.solving.driver import AHEAD

MOVES_A_SECOND = 6e6  # roughly, for one thread; it only sets the sizes of a timed search
ENDLESS = 1 << 50

_EARLY = 0.3  # the share of the opening's jobs that work on the best line, in case the user stops
_JOB_COST = 2000  # what planning a job counts for, in moves
_STRICT = 0.8  # the share of the budget after which there is no mercy
_MERCY_STEPS = 4
_PRESSING = 0.4, 0.95  # the part of the budget in which it presses, until the best line clears
_NEAR = 10  # and only if some line leaves at most so many tiles
_WORTHWHILE = 0.1  # and the bonus is more than this share of the score
_PRESSURE = -0.1  # as a mercy


class Tuning(NamedTuple):
    """The plan's constants, which training/tune.py tunes together."""

    breadth: float = 0.15  # of a typical beam, over the root of the budget in beams of breadth 1
    pool: float = 0.18  # the number of lineages, likewise
    opening: float = 0.12  # the share of the budget spent on games from the start
    # After the opening, the number of lines that are worked on shrinks geometrically from the whole
    # pool. It would reach one at this share of the budget, so a few are still alive at the end.
    settled: float = 1.2
    crossing: float = 0.55  # the share of later jobs that cross two lines
    window: float = 7  # the most columns that a repair takes out
    harshness: float = 0.18  # the share of the bonus that a near miss loses at first
    noise: float = 20  # in points; see Bias for this and the leans
    lean1: float = 18  # the mean
    lean2: float = 4  # the mean
    jitter: float = 0.08  # the mean


TUNING = Tuning()


class Scale(NamedTuple):
    """The sizes of a search."""

    breadth: int  # of a typical beam
    broadest: int
    pool: int


def expected_work(limits: Limits) -> int:
    if limits.effort is None:
        return int(min((limits.time or 0) * limits.threads * MOVES_A_SECOND, ENDLESS))
    return int(limits.effort * 1e6)


def plan_for(finder: Finder, limits: Limits, first: Line, tuning: Tuning = TUNING) -> "BeamPlan":
    """A plan whose sizes suit the limits."""
    threads = limits.threads if limits.effort is None else AHEAD
    beams = expected_work(limits) / (finder.tiles**2 / 18)  # how many of breadth 1 that would buy
    fitting = broadest_beam(finder.shape, finder.tiles, limits.memory // 2 // threads)
    finder.cache = min(finder.cache, limits.memory // 8 // limits.threads)
    broadest = max(1, int(min(beams / threads / 8, 3000, fitting)))
    breadth, pool = (int(share * beams**0.5) + 1 for share in (tuning.breadth, tuning.pool))
    scale = Scale(min(breadth, broadest), broadest, min(pool, 300))
    return BeamPlan(finder, scale, tuning, limits.seed, [first])


class BeamPlan:
    """The best line, and a pool of lines. A line and all that is made from it are one *lineage*."""

    def __init__(
        self, finder: Finder, scale: Scale, tuning: Tuning, seed: int, lines: list[Line]
    ) -> None:
        self.finder, self.scale, self.tuning = finder, scale, tuning
        self.random = random.Random(seed)
        self.ceiling = finder.ceiling  # no line is worth more; an exact search may lower it
        self._best, self._mercy = lines[0], 0.0
        self._pool: list[tuple[int, Line]] = []  # each with its value under mercy, best first
        self.learn(lines)

    @property
    def known(self) -> list[Line]:
        """The best line comes first."""
        return [self._best, *(line for _, line in self._pool)]

    @property
    def proven(self) -> bool:
        return self._best.value >= self.ceiling

    @property
    def found(self) -> SearchResult:
        return self.finder.found(self._best, self.proven)

    def fork(self, spent: float) -> "BeamPlan":
        self._harden(spent)  # so that it ranks what comes back as the forks do
        twin = copy.copy(self)
        twin.random = random.Random(self.random.getrandbits(60))
        return twin

    def halt(self, halted: bool) -> None:
        self.finder.stop[0] = halted

    def learn(self, lines: list[Line]) -> None:
        """Keep the best line of each lineage, and of two as good the newer."""
        if lines:
            self._best = max(self._best, *lines)
            ranked = [(line.value + self.finder.relief(line, self._mercy), line) for line in lines]
            best = {
                each[1].lineage: each for each in sorted(self._pool + ranked, key=itemgetter(0))
            }
            self._pool = sorted(best.values(), key=itemgetter(0), reverse=True)[: self.scale.pool]

    def next_job(self, spent: float) -> Callable[[], tuple[list[Line], int]]:
        self._harden(spent)
        return partial(self._run, self.job(spent))

    def _harden(self, spent: float) -> None:
        """Lower the mercy, in steps, as the budget goes."""
        step = int(spent / _STRICT * _MERCY_STEPS)
        mercy = max(0, 1 - self.tuning.harshness * (1 + step / 2))
        mercy *= self.finder.saves and step < _MERCY_STEPS
        left_by, pays = self.finder.left_by, self.finder.prize > _WORTHWHILE * abs(self._best.value)
        if pays and _PRESSING[0] < spent < _PRESSING[1] and left_by(self._best):
            mercy = _PRESSURE if min(map(left_by, self.known)) <= _NEAR else mercy
        if mercy != self._mercy:
            lines, self._pool, self._mercy = self.known, [], mercy
            self.learn(lines)

    def _run(self, job: Job) -> tuple[list[Line], int]:
        line, tried = self.finder.run(job)
        return [line] if line else [], tried + _JOB_COST

    def job(self, spent: float) -> Job:
        """What to try when the share `spent` of the budget is gone."""
        rng, scale, tuning, pool = self.random, self.scale, self.tuning, self._pool
        job = self.fresh_job()
        age = (tuning.settled - spent) / (tuning.settled - tuning.opening)
        alive = max(1, round(scale.pool ** min(1, age)))
        if spent < tuning.opening or 2 * len(pool) < alive:  # a resumed search has but one line
            if rng.random() > _EARLY:
                return job._replace(to_beat=pool[-1][0] if len(pool) >= scale.pool else NO_LINE)
            alive = 1
        value, line = rng.choice(pool[:alive])
        others = [other for _, other in pool[: alive + 2] if other is not line]
        if self._mercy < 0 and rng.random() < 0.4:
            opening = self._repair_edge(line)
        elif others and rng.random() < tuning.crossing:
            opening = self._cross(line, rng.choice(others))
        else:
            opening = self._repair(line)
        return job._replace(
            opening=opening,
            favor=line.favor if rng.random() < 0.7 else job.favor,
            to_beat=value - 1,
            jitter=2 * tuning.jitter * rng.random(),
            lineage=line.lineage,
        )

    def fresh_job(self) -> Job:
        """A game from the start, which founds a lineage."""
        rng, finder, scale, tuning = self.random, self.finder, self.scale, self.tuning
        bias = Bias(
            hold=finder.hold if rng.random() < 0.9 else finder.tiles,
            noise=round(tuning.noise * UNIT),
            salt=rng.getrandbits(60),
            lean1=round(tuning.lean1 * rng.uniform(0.5, 1.5)),
            lean2=round(tuning.lean2 * rng.uniform(0, 2)),
        )
        breadth = min(round(scale.breadth * 3 ** rng.uniform(-1, 1)) or 1, scale.broadest)
        favor = tuple(rng.randint(92, 108) for _ in finder.even_favor)
        return Job((), breadth, favor, bias, lineage=bias.salt, mercy=self._mercy)

    def _start_of(self, line: Line) -> Spots:
        """Usually the moves before the largest group, on which all later ones depend."""
        rng, largest = self.random, max(line.sizes)
        spans = self.finder.saves and largest > 2 * self.finder.width
        if rng.random() < (0.04 if spans else 0.7):
            return line.spots[: rng.randrange(len(line.spots))]
        return line.spots[: max(0, line.sizes.index(largest) - int(6 * rng.random() ** 2))]

    def columns(self, count: int) -> int:
        """The bits of `count` columns side by side, of which all but one may be off the board."""
        shift = self.random.randrange(self.finder.width + count - 1)
        return ((1 << count) - 1 << shift) >> count - 1

    def _repair(self, line: Line) -> Spots:
        spots = self._start_of(line)
        intact = int(len(spots) * self.random.random())
        count = 1 + int(self.tuning.window * self.random.random())
        return self.finder.opening(spots, intact, self.columns(count))

    def _repair_edge(self, line: Line) -> Spots:
        count = min(self.random.randint(2, 6), self.finder.width)
        shift = self.random.choice((0, self.finder.width - count))
        return self.finder.opening(self._start_of(line), 0, (1 << count) - 1 << shift)

    def _cross(self, line: Line, other: Line) -> Spots:
        finder, rng = self.finder, self.random
        window = (1 << round(finder.width * rng.uniform(0.15, 0.85))) - 1
        if rng.random() < 0.3:
            window = self.columns(rng.randint(4, 9))
        elif rng.random() < 0.5:
            window = ~window
        position = finder.start.copy()
        own = finder.opening(self._start_of(line), 0, window, position)
        return own + finder.opening(self._start_of(other), 0, ~window, position)
