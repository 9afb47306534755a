"""Runs the compiled beam search (beam.py) from Python, on any number of threads at once."""

import threading
from typing import Any, NamedTuple

import numpy as np

from tilefall.core.board import Moves
from tilefall.samegame.objective import NO_SHAPING, Shaping
from tilefall.samegame.packing import PackedMoves
from tilefall.samegame.search.beam import NO_LINE, BeamOptions, beam_search
from tilefall.samegame.search.game import Line, PreparedGame
from tilefall.samegame.search.network import with_weight_noise
from tilefall.samegame.search.workspace import Workspace, cleared_for, new_workspace


class Job(NamedTuple):
    """One beam search, which finishes the game after some opening moves."""

    opening: PackedMoves
    beam_width: int
    color_weights: tuple[int, ...]  # by color code: what a tile counts when the commonest is chosen
    options: BeamOptions
    to_beat: int = NO_LINE  # only a line with a higher value, under `shaping`, is wanted
    weight_noise: float = 0  # the relative deviation of the network's last weights
    ancestor: int = 0  # for the line that is found
    shaping: Shaping = NO_SHAPING


class BeamRunner:
    """Runs jobs for one game. Each thread keeps its memory from one job to the next."""

    def __init__(self, game: PreparedGame, cache_bytes: int = 1 << 25) -> None:
        self.game = game
        self.cache_bytes = cache_bytes  # the most for each thread's cache of column embeddings
        self.stop = np.zeros(1, np.uint8)  # setting this to 1 ends every running search
        self._per_thread = threading.local()

    def __reduce__(self) -> tuple[Any, ...]:
        """The threads' memory is not pickled."""
        return BeamRunner, (self.game, self.cache_bytes)

    def first_line(self, known: Moves | None = None) -> Line:
        """A greedy line, or `known` if that is better. This also compiles all that jobs need."""
        game = self.game
        line, _ = self.run(Job((), 1, game.equal_color_weights, BeamOptions(game.tabu_threshold)))
        assert line, "a beam search with nothing to beat always finds a line"
        if known:
            return max(line, game.line_of(game.packing.pack_moves(known)))
        return line

    def run(self, job: Job) -> tuple[Line | None, int]:
        """The best line found, if it beats `job.to_beat`, and the number of moves tried."""
        line, tried, _ = self.run_keeping_nodes(job)
        return line, tried

    def run_keeping_nodes(self, job: Job) -> tuple[Line | None, int, Workspace]:
        """As `run`. For training, it also returns the nodes, which last until the next job."""
        game = self.game
        position, opening_sizes = game.replay(job.opening)
        opening_score = int(game.objective.points[opening_sizes].sum())
        work = self._workspace(game.tiles - int(opening_sizes.sum()), job.beam_width)
        network = with_weight_noise(game.evaluator.network, job.weight_noise, job.options.seed)
        score, length, tried = beam_search(
            game.shape,
            position,
            game.mechanics,
            game.shaped_objective(job.shaping),
            game.evaluator._replace(network=network),
            np.array(job.color_weights, np.int64),
            job.options,
            work,
            job.to_beat - opening_score,
            self.stop,
        )
        if not length:
            return None, tried, work
        moves = (*job.opening, *reversed(work.line[:length].tolist()))
        sizes = game.group_sizes(moves)
        line = Line(opening_score + score, moves, sizes, job.color_weights, job.ancestor)
        true_value = line.value - game.shaping_gain(line, job.shaping)
        return line._replace(value=true_value), tried, work

    def _workspace(self, tiles: int, beam_width: int) -> Workspace:
        own = self._per_thread
        if getattr(own, "beam_width", 0) < beam_width:
            own.work = None  # free the old one first
            own.work = new_workspace(self.game.shape, self.game.tiles, beam_width, self.cache_bytes)
            own.beam_width = beam_width
        return cleared_for(own.work, tiles, beam_width)
