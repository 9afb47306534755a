"""Which beam to run next: the strategy that turns many short searches into one long one.

Moves in distant columns hardly affect each other. So a good line can be *repaired*: leave out the
moves in a few columns and those that depend on them, play the rest first, and let a beam finish
the game. The luck that the line had elsewhere on the board is kept, and so luck adds up. Two lines
can be *crossed* likewise, by playing one's moves in some columns and the other's in the rest.
"""

import random
from typing import NamedTuple

from tilefall.samegame.beam import NO_LINE, Style
from tilefall.samegame.evaluation import UNIT
from tilefall.samegame.problem import Job, Line, Problem, Spots

_OPENING = 0.1  # the share of the budget spent on games from the start
_EARLY = 0.3  # the share of its jobs that work on the best line, in case the user stops early
_SETTLED = 1.15  # ever fewer lines are worked on, at a pace that would leave one by this share
_CROSSING = 0.55  # the share of later jobs that cross two lines


class Scale(NamedTuple):
    """The sizes of a search."""

    width: int  # of a typical beam
    widest: int
    pool: int


def scale_for(problem: Problem, moves: float, threads: int, memory: int) -> Scale:
    """The sizes for a search that will try about so many `moves`, with `memory` for each beam."""
    beams = moves / (problem.tiles**2 / 18)  # how many of width 1 that would buy
    widest = max(1, int(min(beams / threads / 8, 3000, problem.widest(memory))))
    width, pool = int(0.2 * beams**0.5) + 1, int(0.14 * beams**0.5) + 1
    return Scale(min(width, widest), widest, min(pool, 200))


def merged(lines: list[Line], others: list[Line]) -> list[Line]:
    """The best line of each family, best first."""
    best = {line.family: line for line in sorted(lines + others)}
    return sorted(best.values(), reverse=True)


class Plan:
    """A pool of lines. What is made from a line is its *family*, of which only the best is kept."""

    def __init__(self, problem: Problem, scale: Scale, seed: int, lines: list[Line]) -> None:
        self.problem, self.scale, self.lines = problem, scale, lines
        self.random = random.Random(seed)

    def learn(self, line: Line) -> None:
        self.lines = merged(self.lines, [line])[: self.scale.pool]

    def next_job(self, spent: float) -> Job:
        """What to try when the share `spent` of the budget is gone."""
        rng, problem, scale = self.random, self.problem, self.scale
        style = Style(
            hold=problem.hold if rng.random() < 0.9 else problem.tiles,
            noise=20 * UNIT,
            salt=rng.getrandbits(60),
            lean1=rng.randint(0, 24),
            lean2=rng.randint(0, 10),
        )
        width = min(round(scale.width * 3 ** rng.uniform(-1, 1)) or 1, scale.widest)
        favor = tuple(rng.randint(92, 108) for _ in problem.even_favor)
        alive = max(1, round(scale.pool ** min(1, (_SETTLED - spent) / (_SETTLED - _OPENING))))
        if spent < _OPENING or 2 * len(self.lines) < alive:  # a resumed search has but one line
            if rng.random() > _EARLY:
                to_beat = self.lines[-1].value if len(self.lines) >= scale.pool else NO_LINE
                return Job((), width, favor, style, to_beat, family=style.salt)
            alive = 1
        line = rng.choice(self.lines[:alive])
        others = [other for other in self.lines[: alive + 2] if other is not line]
        if others and rng.random() < _CROSSING:
            opening = self._cross(line, rng.choice(others))
        else:
            opening = self._repair(line)
        favor = line.favor if rng.random() < 0.7 else favor
        return Job(opening, width, favor, style, line.value, 0.2 * rng.random(), line.family)

    def _start_of(self, line: Line) -> Spots:
        """Usually the moves before the largest group, on which all later ones depend."""
        rng, largest = self.random, max(line.sizes)
        spans = self.problem.scored and largest > 2 * self.problem.width
        if rng.random() < (0.04 if spans else 0.7):
            return line.spots[: rng.randrange(len(line.spots))]
        return line.spots[: max(0, line.sizes.index(largest) - int(6 * rng.random() ** 2))]

    def _columns(self, count: int) -> int:
        """The bits of `count` columns side by side, of which all but one may be off the board."""
        shift = self.random.randrange(self.problem.width + count - 1)
        return ((1 << count) - 1 << shift) >> count - 1

    def _repair(self, line: Line) -> Spots:
        spots = self._start_of(line)
        intact = int(len(spots) * self.random.random())
        return self.problem.opening(spots, intact, self._columns(self.random.randint(1, 6)))

    def _cross(self, line: Line, other: Line) -> Spots:
        problem, rng = self.problem, self.random
        window = (1 << round(problem.width * rng.uniform(0.15, 0.85))) - 1
        if rng.random() < 0.3:
            window = self._columns(rng.randint(4, 9))
        elif rng.random() < 0.5:
            window = ~window
        position = problem.start.copy()
        own = problem.opening(self._start_of(line), 0, window, position)
        return own + problem.opening(self._start_of(other), 0, ~window, position)
