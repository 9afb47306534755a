"""Which beam to run next: the strategy that turns many short searches into one long one.

Moves in distant columns hardly affect each other. So a good line can be *repaired*: leave out the
moves in a few columns and those that depend on them, play the rest first, and let a beam finish
the game. The luck that the line had elsewhere on the board is kept, and luck adds up.
"""

import random
from typing import NamedTuple

from tilefall.samegame.beam import NO_LINE, Style
from tilefall.samegame.problem import Job, Line, Problem, Spots

_OPENING = 0.1  # the share of the budget spent on games from the start
_SETTLED = 0.6  # by then the pool has shrunk to one line


class Scale(NamedTuple):
    """The sizes of a search."""

    width: int  # of a beam
    pool: int  # the lines repaired at first


def scale_for(problem: Problem, moves: float, threads: int, memory: int) -> Scale:
    """The sizes for a search that will try about so many `moves`, with `memory` for each beam."""
    beams = moves / (problem.tiles**2 / 18)  # of width 1, from the start
    width = min(0.6 * beams**0.5, beams / threads / 8, 2000, problem.widest(memory))
    return Scale(max(1, int(width)), max(1, int(beams**0.5 / 100)))


def merged(lines: list[Line], others: list[Line]) -> list[Line]:
    """The best line of each family, best first."""
    best = {line.family: line for line in sorted(lines + others)}
    return sorted(best.values(), reverse=True)


class Plan:
    """A pool of lines. A line's repairs are its family, of which only the best is kept."""

    def __init__(self, problem: Problem, scale: Scale, seed: int, lines: list[Line]) -> None:
        self.problem, self.scale, self.lines = problem, scale, lines
        self.random = random.Random(seed)

    def learn(self, line: Line) -> None:
        self.lines = merged(self.lines, [line])[: self.scale.pool]

    def next_job(self, spent: float) -> Job:
        """What to try when the share `spent` of the budget is gone."""
        rng, problem = self.random, self.problem
        favor = tuple(rng.randint(92, 108) for _ in problem.even_favor)
        hold = problem.hold if rng.random() < 0.9 else problem.tiles
        style = Style(hold, 320, rng.getrandbits(60), rng.randint(0, 8), rng.randint(0, 4), -100)
        if spent < _OPENING:
            to_beat = self.lines[-1].value if len(self.lines) >= self.scale.pool else NO_LINE
            return Job((), self.scale.width, favor, style, to_beat, family=style.salt)
        alive = self.scale.pool ** ((_SETTLED - spent) / (_SETTLED - _OPENING))
        line = rng.choice(self.lines[: max(1, round(alive))])
        if rng.random() < 0.7:
            favor = line.favor
        return Job(self._ruin(line), self.scale.width, favor, style, line.value, family=line.family)

    def _ruin(self, line: Line) -> Spots:
        """The moves of `line` to keep."""
        rng, problem = self.random, self.problem
        # All that follows the largest group depends on it, if it spans the board.
        largest = max(line.sizes)
        end = line.sizes.index(largest)
        if rng.random() < (0.05 if problem.scored and largest > 2 * problem.width else 0.7):
            end = rng.randrange(len(line.spots))
        end = max(0, end - int(6 * rng.random() ** 2))
        columns = rng.randint(1, 5)
        window = ((1 << columns) - 1 << rng.randrange(problem.width + columns - 1)) >> columns - 1
        return problem.opening(line.spots[:end], int(0.7 * end * rng.random()), window)
