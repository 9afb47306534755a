"""A board made ready for the kernels, and the Python face of the compiled searches."""

import threading
from collections import Counter
from collections.abc import Iterable
from itertools import chain, compress
from typing import NamedTuple

import numpy as np

from tilefall.board import Board, Move, cells, rules_of
from tilefall.samegame import beam, exact, kernel
from tilefall.samegame.evaluation import hold, jittered, trained
from tilefall.samegame.kernel import Array
from tilefall.samegame.lines import salvage
from tilefall.samegame.objective import ceiling, final_value, objective

Spots = tuple[int, ...]


class Line(NamedTuple):
    """A whole game."""

    value: int
    spots: Spots
    sizes: tuple[int, ...]  # of its groups
    favor: tuple[int, ...]  # of the job that found it
    family: int = 0  # shared with the line it was made from

    @property
    def moves(self) -> tuple[Move, ...]:
        return tuple(map(kernel.cell_of, self.spots))


class Job(NamedTuple):
    """One beam search, which starts after the moves of `opening`."""

    opening: Spots
    width: int
    favor: tuple[int, ...]  # for each color code, how much a tile counts when colors are ranked
    style: beam.Style
    to_beat: int = beam.NO_LINE
    jitter: float = 0
    family: int = 0


class Problem:
    def __init__(self, board: Board, goal: str, penalty: str) -> None:
        self.shape = kernel.shape_of(board)
        self.tiles, self.width = board.tiles_left, max(x for x, _ in cells(board)) + 1
        # Codes follow first appearance, so that the names of the colors do not sway the search.
        counts = Counter(chain(*board.columns))
        self.colors = max(len(counts), 2)
        self.start = kernel.pack(board, self.shape, tuple(counts))
        self.goal = objective(board, goal, penalty)
        self.ceiling = int(ceiling.py_func(self.goal, np.array([0, *counts.values()])))
        self.scored = goal == "score"
        self.hold = hold(board.width * board.height, self.colors) if self.scored else self.tiles
        classic = rules_of(board).bonus and self.colors == 5 and board.width * board.height <= 256
        self.network = trained("clear" if goal == "clear" else "classic" if classic else "general")
        self.even_favor = (100,) * (self.colors + 1)
        self.stop = np.zeros(1, np.uint8)  # set to 1, it ends every running search
        self._own = threading.local()

    def salvage(
        self, spots: Spots, intact: int = 0, window: int = 0, end: Array | None = None
    ) -> tuple[Array, Array]:
        """The position after what `lines.salvage` keeps of `spots`, and the size of each group."""
        end = self.start.copy() if end is None else end
        sizes = np.zeros(len(spots), np.int64)
        salvage(self.shape, self.start, np.array(spots, np.int64), intact, window, end, sizes)
        return end, sizes

    def opening(self, spots: Spots, intact: int, window: int, end: Array | None = None) -> Spots:
        return tuple(compress(spots, self.salvage(spots, intact, window, end)[1].tolist()))

    def _line(self, value: int, spots: Spots, source: Job | Line) -> Line:
        sizes = tuple(self.salvage(spots)[1].tolist())
        return Line(value, spots, sizes, source.favor, source.family)

    def _line_of(self, moves: Iterable[Move]) -> Line:
        """A whole, legal game as a Line."""
        spots = tuple(map(kernel.spot_of, moves))
        end, sizes = self.salvage(spots)
        ending = final_value.py_func(self.goal, np.bincount(kernel.unpack(end[0]).ravel()))
        value = int(self.goal.points[sizes].sum() + ending)
        return Line(value, spots, tuple(sizes.tolist()), self.even_favor)

    def widest(self, memory: int) -> int:
        """The widest beam that fits in `memory` bytes."""
        by_memory = memory // ((self.tiles + 1) * (self.start.nbytes + 12) + 640)
        return max(1, min(by_memory, beam.MAX_NODES // (self.tiles + 1)))

    def _workspace(self, tiles: int, width: int) -> beam.Workspace:
        """This thread's memory for a beam, kept from one job to the next."""
        if getattr(self._own, "width", 0) < width:
            self._own.work = None  # free the old one first
            self._own.work = beam.workspace(self.shape, self.tiles, self.colors, width)
            self._own.width = width
        return beam.narrowed(self._own.work, tiles, width)

    def run(self, job: Job) -> tuple[Line | None, int]:
        """The best line that the beam finds, if it beats `job.to_beat`, and the moves it tried."""
        position, sizes = self.salvage(job.opening)
        score = int(self.goal.points[sizes].sum())
        work = self._workspace(self.tiles - int(sizes.sum()), job.width)
        network = jittered(self.network, job.jitter, job.style.salt)
        setting = self.goal, network, np.array(job.favor), job.style
        value, length, tried = beam.run_beam(
            self.shape, position, *setting, work, job.to_beat - score, self.stop
        )
        if not length:
            return None, tried
        ending = work.line[:length][::-1].tolist()
        return self._line(score + value, (*job.opening, *ending), job), tried

    def prove(self, best: Line, moves: int, memory: int) -> tuple[Line, int, bool]:
        """Search exactly for up to `moves` moves: the best line, the moves made, and if proven."""
        stack = exact.new_stack(self.shape, self.tiles, self.colors)
        table = exact.new_table(self.shape, min(memory, 32 * moves))
        value, length, made, proven = exact.run_exact(
            self.shape, self.start, self.goal, stack, table, best.value, moves, self.stop
        )
        if length:
            best = self._line(value, tuple(stack.line[:length].tolist()), best)
        return best, made, proven

    def first_line(self, known: Iterable[Move] | None = None) -> Line:
        """A line at least as good as `known`, quickly. This also compiles all a search needs."""
        line, _ = self.run(Job((), 1, self.even_favor, beam.Style(self.hold)))
        assert line, "a beam with nothing to beat always ends"
        return self.prove(max(line, self._line_of(known)) if known else line, 0, 0)[0]
