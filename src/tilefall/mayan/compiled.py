"""Mayan as `CompiledRules`, through which the public engine and Gymnasium play it.

core/compiled.py says what each method does, and kernel.py how a position is laid out. A set of
moves has four bits for each cell, one for each direction, even if the rules allow only two.
"""

from collections.abc import Sequence
from typing import Any

import numpy as np

from tilefall.core.compiled import CompiledRules
from tilefall.core.rules import Rules
from tilefall.mayan import backward, kernel
from tilefall.mayan.encoding import DOWN, LEFT, RIGHT, UP, move_at
from tilefall.mayan.kernel import EVERY_CELL, filled, in_column
from tilefall.mayan.search import lower_bound
from tilefall.mayan.search.pattern_database import pattern_database
from tilefall.native.jit import inlined
from tilefall.native.memory import Array, VectorShape
from tilefall.native.simd import (
    Vector,
    count,
    from_previous,
    int64,
    lane,
    load,
    splat,
    store,
)


def compiled_rules(rules: Rules, width: int, height: int, colors: int) -> CompiledRules:
    """Clearing the board gives a point, and nothing else does."""
    lane_type = kernel.lane_type(width, height, colors)
    like = VectorShape(np.zeros(kernel.LANES, lane_type))
    like.kind = lane_type.__name__
    points = np.zeros(width * height + 1, np.int64)
    ending = np.zeros_like(points)
    ending[0] = 1
    ways = len(rules.directions)
    return CompiledMayan(
        like, width, height, colors, ways, rules.smallest, points, ending, puzzle=True
    )


class CompiledMayan(CompiledRules):
    """`ways` is 2, or 4 if tiles can also swap vertically."""

    def pack(self, columns: Sequence[Sequence[str]], colors: Sequence[str]) -> Array:
        lane_type = kernel.lane_type(self.width, self.height, self.colors)
        return np.frombuffer(kernel.pack_columns(columns, colors, lane_type), np.int64)

    def evaluation_tables(self) -> tuple[Any, int]:
        """The lower bound's tables. The scratch array holds a number for each color, from 1."""
        small = self.like[0].itemsize == 4
        return pattern_database(self.width, small), self.colors + 1

    @inlined
    def evaluate(self, position: Vector, moves_left: int, tables: Any, scratch: Array) -> float:
        """Minus the lower bound on the moves needed, or -inf if the puzzle is seen to be lost."""
        costs, wastes = tables
        totals, is_lost = lower_bound.total_costs(position, self.colors, scratch, costs, wastes)
        needed = lower_bound.moves_needed(totals)
        return -np.inf if is_lost or needed > moves_left else -needed

    @inlined
    def get(self, words: Array) -> Vector:
        return load(words, 0, self.like)

    @inlined
    def put(self, words: Array, position: Vector) -> None:
        store(words, 0, position)

    @inlined
    def tiles(self, position: Vector) -> int:
        return count(filled(position))

    @inlined
    def color(self, position: Vector, x: int, y: int) -> int:
        return (lane(position, x) >> 4 * y) & 15

    @inlined
    def legal(self, position: Vector) -> Vector:
        """Each swap counts from both of its sides."""
        tiles = filled(position)
        right = tiles & ~in_column(position, self.width - 1, -1)
        left = tiles & ~in_column(position, 0, -1)
        up = (tiles >> 4) & -int64(self.ways > 2)
        return right << RIGHT | left << LEFT | up << UP | up << (4 + DOWN)

    @inlined
    def distinct(self, position: Vector, moves: Vector) -> Vector:
        """Leave out the swaps to the left and down, which repeat those to the right and up."""
        return moves & ~(from_previous(filled(position)) << LEFT | EVERY_CELL << DOWN)

    @inlined
    def of_color(self, position: Vector, color: int) -> Vector:
        tiles = kernel.empty(position ^ (color * EVERY_CELL))
        return tiles * 0b1111  # all four directions

    @inlined
    def bit(self, n: int) -> int:
        return n if self.ways > 2 else (n >> 1) * 4 + (n & 1)

    @inlined
    def rank(self, bit: int) -> int:
        return (bit >> 2) * self.ways + (bit & 3)

    @inlined
    def after(self, position: Vector, x: int, bit: int) -> tuple[Vector, int]:
        return kernel.play(position, move_at(x, bit))

    @inlined
    def size(self, position: Vector, x: int, bit: int) -> int:
        return self.after(position, x, bit)[1]

    @inlined
    def deal(self, stream: Array, moves: int) -> Vector:
        geometry = backward.Geometry(self.width, self.height, self.ways > 2)
        return backward.random_puzzle(splat(self.like, 0), stream, geometry, self.colors, moves)
