"""A SameGame board and its goal, prepared once for all the compiled searches."""

import functools
from itertools import compress
from typing import Any, NamedTuple

import numpy as np

from tilefall.core.board import color_counts
from tilefall.core.search import Question, SearchResult
from tilefall.samegame import kernel
from tilefall.samegame.kernel import Array
from tilefall.samegame.objective import (
    CLEARING,
    LEFTOVER_COST,
    Objective,
    Shaping,
    fewest_moves_objective,
    final_value,
    objective_for,
    shaped,
    upper_bound,
)
from tilefall.samegame.packing import PackedMoves, Packing
from tilefall.samegame.search.evaluation import evaluator_for, usual_tabu_threshold
from tilefall.samegame.search.partial_replay import replay_partly


class Line(NamedTuple):
    """A game played to its end. Lines compare by value first."""

    value: int  # under the game's objective
    moves: PackedMoves = ()
    sizes: tuple[int, ...] = ()  # of the moves' groups
    # The genetic search passes these two on to the lines that it makes from this one.
    color_weights: tuple[int, ...] = ()  # of the beam search that found it
    ancestor: int = 0  # names the game from the start that it descends from


class PreparedGame:
    """The packed board, the objective and the evaluator for a question.

    The board must have a legal move.
    """

    def __init__(self, question: Question) -> None:
        self.question = question
        board = question.board
        counts = list(color_counts(board).values())
        cells = board.width * board.height

        self.packing = Packing(board)
        self.shape = self.packing.shape
        self.mechanics = self.packing.mechanics
        self.start = self.packing.position(board)
        self.tiles = board.tiles_left
        self.width = int(np.flatnonzero(self.start[0].any(0))[-1]) + 1  # to the last used column
        self.colors = max(len(counts), 2)  # the evaluation needs a second color, even if empty

        self.objective = _objective(question)
        self.shaped_objective = functools.cache(functools.partial(shaped, self.objective))
        self.upper_bound = int(upper_bound(self.objective, [0, *counts]))
        ending = self.objective.ending
        self.all_or_nothing_bonus = 0  # for clearing, if that may be possible
        if ending[0] > ending[1] == ending[-1] and min(counts) >= self.mechanics.smallest:
            self.all_or_nothing_bonus = int(ending[0] - ending[1])

        self.evaluator = evaluator_for(self.objective, counts, cells)
        self.saves_a_color = self.evaluator.saves_a_color
        self.equal_color_weights = (100,) * (self.colors + 1)
        self.tabu_threshold = self.tiles  # never reached, so no color is tabu
        if self.saves_a_color:
            self.tabu_threshold = usual_tabu_threshold(cells, self.colors)

    def __reduce__(self) -> tuple[Any, ...]:
        """Only the question is pickled. A cluster's worker prepares it again."""
        return PreparedGame, (self.question,)

    def replay(self, moves: PackedMoves) -> tuple[Array, Array]:
        """The position after some legal moves from the start, and the size of each one's group."""
        position = self.start.copy()
        return position, self._replay_on(position, moves, 0, 0)

    def moves_outside(
        self, moves: PackedMoves, columns: int, keep_first: int = 0, position: Array | None = None
    ) -> PackedMoves:
        """`moves` without those that touch some columns, and without those that depend on them.

        `columns` has a bit for each. It does not apply to the first `keep_first` moves. If a
        `position` is given, the moves that remain are made on it, and not on the start.
        """
        if position is None:
            position = self.start.copy()
        sizes = self._replay_on(position, moves, keep_first, columns)
        return tuple(compress(moves, sizes.tolist()))

    def _replay_on(self, target: Array, moves: PackedMoves, keep_first: int, columns: int) -> Array:
        packed = np.array(moves, np.int64)
        sizes = np.zeros(len(moves), np.int64)
        replay_partly(
            self.shape, self.mechanics, self.start, packed, keep_first, columns, target, sizes
        )
        return sizes

    def group_sizes(self, moves: PackedMoves) -> tuple[int, ...]:
        _, sizes = self.replay(moves)
        return tuple(sizes.tolist())

    def line_of(self, moves: PackedMoves) -> Line:
        """The Line for a whole, legal game."""
        end, sizes = self.replay(moves)
        counts = np.bincount(kernel.unpack(end[0]).ravel())
        value = int(self.objective.points[sizes].sum() + final_value(self.objective, counts))
        return Line(value, moves, tuple(sizes.tolist()), self.equal_color_weights)

    def tiles_left(self, line: Line) -> int:
        return self.tiles - sum(line.sizes)

    def shaping_gain(self, line: Line, shaping: Shaping) -> int:
        """What `shaping` adds to a line's value."""
        left = self.tiles_left(line)
        return int(self.shaped_objective(shaping).ending[left] - self.objective.ending[left])

    def result(self, line: Line, proven: bool) -> SearchResult:
        """A line as the answer to the goal `score` or `clear`."""
        moves = self.packing.unpack_moves(line.moves)
        if self.question.goal == "score":
            return SearchResult(moves, proven, line.value, status=f"best score {line.value}")
        left = -line.value // LEFTOVER_COST
        return SearchResult(moves, proven, left, status=f"tiles left: {left}")


def _objective(question: Question) -> Objective:
    rules = question.rules
    tiles = question.board.tiles_left
    if question.goal == "moves":
        return fewest_moves_objective(rules.smallest, tiles)
    if question.goal == "score" and rules.scoring:
        return objective_for(rules.scoring, question.penalty, rules.smallest, tiles)
    return objective_for(CLEARING, "none", rules.smallest, tiles)
