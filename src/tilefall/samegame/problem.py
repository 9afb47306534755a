"""A board made ready for the kernels, and the Python face of the two compiled searches."""

import threading
from collections import Counter
from itertools import chain
from typing import NamedTuple

import numpy as np

from tilefall.board import Board
from tilefall.samegame import beam, exact, kernel
from tilefall.samegame.evaluation import Network, trained
from tilefall.samegame.kernel import Array
from tilefall.samegame.objective import objective

Spots = tuple[int, ...]


class Job(NamedTuple):
    """One beam search: from where, how wide, and what makes it differ from the others."""

    opening: Spots
    width: int
    favor: tuple[int, ...]  # for each color code, how much a tile counts when colors are ranked
    to_beat: int = beam.NO_LINE
    noise: int = 0
    salt: int = 0
    margin: int = 0
    taboo: int = 80


class Line(NamedTuple):
    """A whole game."""

    value: int
    spots: Spots
    left: tuple[int, ...]  # the tiles on the board before each move
    favor: tuple[int, ...]


class Problem:
    def __init__(
        self, board: Board, goal: str, penalty: str, network: Network | None = None
    ) -> None:
        self.shape = kernel.shape_of(board)
        self.tiles = board.tiles_left
        # Codes follow first appearance, so that the names of the colors do not sway the search.
        counts = Counter(chain(*board.columns))
        self.counts = np.array([0, *counts.values(), *[0] * (3 - len(counts))])
        self.start = kernel.pack(board, self.shape, tuple(counts))
        self.goal = objective(board, goal, penalty)
        self.network = network or trained(goal)
        self.even_favor = (100,) * len(self.counts)
        self.stop = np.zeros(1, np.uint8)  # set to 1, it ends every running search
        self._own = threading.local()

    def along(self, spots: Spots) -> tuple[Array, Array]:
        """The start and the position after each of `spots`, and the size of each group."""
        positions = kernel.new_positions(len(spots) + 1, self.shape)
        positions[0] = self.start[0]
        sizes = np.zeros(len(spots), np.int64)
        kernel.play_spots(self.shape, positions, np.array(spots, np.int64), sizes)
        return positions, sizes

    def _line(self, value: int, spots: Spots, favor: tuple[int, ...]) -> Line:
        sizes = self.along(spots)[1]
        return Line(value, spots, tuple((self.tiles - sizes.cumsum() + sizes).tolist()), favor)

    def widest(self, memory: int) -> int:
        """The widest beam that fits in `memory` bytes."""
        per_node = self.start.nbytes + 12
        by_memory = memory // ((self.tiles + 1) * per_node + 640)
        return max(1, min(by_memory, beam.MAX_NODES // (self.tiles + 1)))

    def workspace(self, tiles: int, width: int) -> beam.Workspace:
        """This thread's memory for a beam, kept from one job to the next."""
        if getattr(self._own, "width", 0) < width:
            self._own.work = None  # free the old one first
            self._own.work = beam.workspace(self.shape, self.tiles, len(self.counts) - 1, width)
            self._own.width = width
        return beam.narrowed(self._own.work, tiles, width)

    def run(self, job: Job) -> tuple[Line | None, int]:
        """The best line that the beam finds, if it beats `job.to_beat`, and the moves it tried."""
        positions, sizes = self.along(job.opening)
        score = int(self.goal.points[sizes].sum())
        work = self.workspace(self.tiles - int(sizes.sum()), job.width)
        value, length, judged, tried = beam.run_beam(
            *(self.shape, positions[-1:], self.goal, self.network, np.array(job.favor), work),
            *(job.to_beat - score, job.noise, job.salt, job.margin, job.taboo, self.stop),
        )
        tried = (tried + 8 * judged) // 3
        if not length:
            return None, tried
        ending = (work.line[:length][::-1] & 1023).tolist()
        return self._line(score + value, (*job.opening, *ending), job.favor), tried

    def prove(self, best: Line, moves: int, memory: int) -> tuple[Line, int, bool]:
        """Search exactly for up to `moves` moves: the best line, the moves made, and if proven."""
        stack = exact.new_stack(self.shape, self.tiles, len(self.counts) - 1)
        table = exact.new_table(self.shape, min(memory, 64 * moves))
        value, length, made, proven = exact.run_exact(
            self.shape, self.start, self.goal, stack, table, best.value, moves, self.stop
        )
        if length:
            best = self._line(value, tuple(stack.line[:length].tolist()), best.favor)
        return best, made, proven
