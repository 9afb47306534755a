"""A board made ready for the kernels, and the Python face of the compiled searches."""

import functools
import threading
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from itertools import compress
from typing import Any, NamedTuple

import numpy as np

from tilefall.core.board import Moves, color_counts
from tilefall.core.search import Question, SearchResult
from tilefall.samegame import kernel
from tilefall.samegame.kernel import Array
from tilefall.samegame.objective import (
    CLEARING,
    LEFTOVER,
    ceiling,
    fewest_moves,
    final_value,
    objective_for,
    softened,
)
from tilefall.samegame.packing import Packing, Spots
from tilefall.samegame.search import beam, exact
from tilefall.samegame.search.evaluation import guide_for, hold
from tilefall.samegame.search.lines import salvage
from tilefall.samegame.search.network import jittered

_SLICE = 200_000  # moves of exact search between looks at the clock
_COMMON = 2  # the first moves, which every thread of an exact search makes


class Line(NamedTuple):
    """A whole game."""

    value: int
    spots: Spots
    sizes: tuple[int, ...]  # of its groups
    favor: tuple[int, ...]  # of the job that found it
    lineage: int = 0  # shared with the line it was made from


class Job(NamedTuple):
    """One beam search, which starts after the moves of `opening`."""

    opening: Spots
    breadth: int
    favor: tuple[int, ...]  # for each color code, how much a tile counts when colors are ranked
    bias: beam.Bias
    to_beat: int = beam.NO_LINE
    jitter: float = 0
    lineage: int = 0
    mercy: float = 0  # under which `to_beat` counts; see `softened`


class Finder:
    """For a question about a board that has a move."""

    def __init__(self, question: Question) -> None:
        board, self.question = question.board, question
        self.packing = Packing(board)
        self.shape, self.mechanics = self.packing.shape, self.packing.mechanics
        self.start, self.tiles = self.packing.position(board), board.tiles_left
        self.width = int(np.flatnonzero(self.start[0].any(0))[-1]) + 1
        counts, cells = list(color_counts(board).values()), board.width * board.height
        self.colors = max(len(counts), 2)
        scoring, terms = question.rules.scoring, (self.mechanics.smallest, self.tiles)
        if question.goal == "moves":
            self.objective = fewest_moves(*terms)
        elif question.goal == "score" and scoring:
            self.objective = objective_for(scoring, question.penalty, *terms)
        else:
            self.objective = objective_for(CLEARING, "none", *terms)
        self.ceiling = int(ceiling(self.objective, [0, *counts]))
        self.guide = guide_for(self.objective, counts, cells)
        self.saves = bool(self.guide.saved.any())
        self.hold = hold(cells, self.colors) if self.saves else self.tiles
        ending = self.objective.ending
        # The bonus, if it is all or nothing and the board may be cleared.
        has_prize = ending[0] > ending[1] == ending[-1] and min(counts) >= terms[0]
        self.prize = int(ending[0] - ending[1]) if has_prize else 0
        self.softened = functools.cache(functools.partial(softened, self.objective))
        self.even_favor = (100,) * (self.colors + 1)
        self.stop = np.zeros(1, np.uint8)  # set to 1, it ends every running beam
        self.cache = 1 << 25  # the most bytes for each thread's sight
        self._own = threading.local()

    def __reduce__(self) -> tuple[Any, ...]:
        return Finder, (self.question,), {"cache": self.cache}

    def found(self, line: Line, proven: bool) -> SearchResult:
        moves = self.packing.moves(line.spots)
        if self.question.goal == "score":
            return SearchResult(moves, proven, line.value, status=f"best score {line.value}")
        left = -line.value // LEFTOVER
        return SearchResult(moves, proven, left, status=f"tiles left: {left}")

    def salvage(
        self, spots: Spots, intact: int = 0, window: int = 0, end: Array | None = None
    ) -> tuple[Array, Array]:
        """The position after what `lines.salvage` keeps of `spots`, and the size of each group."""
        end = self.start.copy() if end is None else end
        moves, sizes = np.array(spots, np.int64), np.zeros(len(spots), np.int64)
        salvage(self.shape, self.mechanics, self.start, moves, intact, window, end, sizes)
        return end, sizes

    def opening(self, spots: Spots, intact: int, window: int, end: Array | None = None) -> Spots:
        return tuple(compress(spots, self.salvage(spots, intact, window, end)[1].tolist()))

    def _line(self, value: int, spots: Spots, source: Job | Line) -> Line:
        sizes = tuple(self.salvage(spots)[1].tolist())
        return Line(value, spots, sizes, source.favor, source.lineage)

    def line_of(self, spots: Spots) -> Line:
        """A whole, legal game as a Line."""
        end, sizes = self.salvage(spots)
        ending = final_value(self.objective, np.bincount(kernel.unpack(end[0]).ravel()))
        value = int(self.objective.points[sizes].sum() + ending)
        return Line(value, spots, tuple(sizes.tolist()), self.even_favor)

    def left_by(self, line: Line) -> int:
        return self.tiles - sum(line.sizes)

    def relief(self, line: Line, mercy: float) -> int:
        """What `mercy` adds to a line's value."""
        left = self.left_by(line)
        return int(self.softened(mercy).ending[left] - self.objective.ending[left])

    def _workspace(self, tiles: int, breadth: int) -> beam.Workspace:
        """This thread's memory for a beam, kept from one job to the next."""
        if getattr(self._own, "breadth", 0) < breadth:
            self._own.work = None  # free the old one first
            self._own.work = beam.workspace(self.shape, self.tiles, breadth, self.cache)
            self._own.breadth = breadth
        return beam.narrowed(self._own.work, tiles, breadth)

    def run(self, job: Job) -> tuple[Line | None, int]:
        """The best line that the beam finds, if it beats `job.to_beat`, and the moves it tried."""
        return self.run_openly(job)[:2]

    def run_openly(self, job: Job) -> tuple[Line | None, int, beam.Workspace]:
        """As `run`, and for training also the beam's nodes."""
        position, sizes = self.salvage(job.opening)
        score = int(self.objective.points[sizes].sum())
        work = self._workspace(self.tiles - int(sizes.sum()), job.breadth)
        guide = self.guide._replace(network=jittered(self.guide.network, job.jitter, job.bias.salt))
        objective, favor = self.softened(job.mercy), np.array(job.favor, np.int64)
        setting = self.shape, position, self.mechanics, objective, guide, favor, job.bias
        value, length, tried = beam.run_beam(*setting, work, job.to_beat - score, self.stop)
        if not length:
            return None, tried, work
        line = self._line(score + value, (*job.opening, *work.line[:length][::-1].tolist()), job)
        return line._replace(value=line.value - self.relief(line, job.mercy)), tried, work

    def first_line(self, known: Moves | None = None) -> Line:
        """A line at least as good as `known`, quickly. This also compiles all that beams need."""
        line, _ = self.run(Job((), 1, self.even_favor, beam.Bias(self.hold)))
        assert line, "a beam with nothing to beat always ends"
        return max(line, self.line_of(self.packing.spots(known))) if known else line

    def prove(
        self, best: Line, work: int, memory: int, threads: int = 1
    ) -> Iterator[tuple[Line, int, bool]]:
        """Search exactly, for about `work` moves and in slices.

        After each comes the best line, the moves that the slice made, and whether that was all.
        """
        stacks = [exact.new_stack(self.shape, self.tiles, self.colors) for _ in range(threads)]
        table = exact.new_table(self.shape, min(memory, 32 * work))
        setting = self.shape, self.start, self.mechanics, self.objective
        common = _COMMON if threads > 1 else 0

        def go_on(stack: exact.Stack) -> tuple[int, int, int, bool]:
            return exact.run_exact(*setting, stack, table, common, best.value, min(work, _SLICE))

        with ThreadPoolExecutor(threads) as pool:
            while stacks:
                results = list(pool.map(go_on, stacks) if threads > 1 else map(go_on, stacks))
                for stack, (value, length, _, _) in zip(stacks, results, strict=True):
                    if value > best.value:
                        best = self._line(value, tuple(stack.line[:length].tolist()), best)
                stacks = [s for s, (*_, ended) in zip(stacks, results, strict=True) if not ended]
                work -= (made := sum(result[2] for result in results))
                yield best, made, not stacks
                if work <= 0:
                    return
