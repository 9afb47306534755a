"""Mayan as `CompiledRules`. A set of moves has four bits for each cell, as in the kernel."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from tilefall.core.compiled import CompiledRules
from tilefall.core.rules import Rules
from tilefall.mayan import backward, kernel
from tilefall.mayan.encoding import DOWN, LEFT, RIGHT, UP, move_at
from tilefall.mayan.kernel import EVERY_CELL, filled, in_column
from tilefall.mayan.search import bound
from tilefall.native.jit import inlined
from tilefall.native.memory import Array, Blank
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
    kind = kernel.lane_type(width, height, colors)
    like = Blank(np.zeros(kernel.LANES, kind))
    like.kind = kind.__name__
    points, ending = np.zeros((2, width * height + 1), np.int64)
    ending[0], ways = 1, len(rules.directions)
    return CompiledMayan(
        like, width, height, colors, ways, rules.smallest, points, ending, puzzle=True
    )


class CompiledMayan(CompiledRules):
    def pack(self, columns: Sequence[Sequence[str]], colors: Sequence[str]) -> Array:
        kind = kernel.lane_type(self.width, self.height, self.colors)
        return np.frombuffer(kernel.lanes_of(columns, colors, kind), np.int64)

    def guide(self) -> tuple[Any, int]:
        return bound.tables(self.width, self.like[0].itemsize == 4), self.colors + 1

    @inlined
    def evaluate(self, p: Vector, moves_left: int, tables: Any, scratch: Array) -> float:
        total, _, is_lost = bound.survey(p, self.colors, scratch, tables[0], tables[1])
        needed = bound.moves_needed(total)
        return -np.inf if is_lost or needed > moves_left else -needed

    @inlined
    def get(self, words: Array) -> Vector:
        return load(words, 0, self.like)

    @inlined
    def put(self, words: Array, p: Vector) -> None:
        store(words, 0, p)

    @inlined
    def tiles(self, p: Vector) -> int:
        return count(filled(p))

    @inlined
    def color(self, p: Vector, x: int, y: int) -> int:
        return lane(p, x) >> 4 * y & 15

    @inlined
    def legal(self, p: Vector) -> Vector:
        """Each swap counts from both of its sides."""
        tiles = filled(p)
        right, left = tiles & ~in_column(p, self.width - 1, -1), tiles & ~in_column(p, 0, -1)
        up = tiles >> 4 & -int64(self.ways > 2)
        return right << RIGHT | left << LEFT | up << UP | up << 4 + DOWN

    @inlined
    def distinct(self, p: Vector, moves: Vector) -> Vector:
        return moves & ~(from_previous(filled(p)) << LEFT | EVERY_CELL << DOWN)

    @inlined
    def of_color(self, p: Vector, color: int) -> Vector:
        return kernel.empty(p ^ color * EVERY_CELL) * 15

    @inlined
    def bit(self, n: int) -> int:
        return n if self.ways > 2 else (n >> 1) * 4 + (n & 1)

    @inlined
    def rank(self, bit: int) -> int:
        return (bit >> 2) * self.ways + (bit & 3)

    @inlined
    def after(self, p: Vector, x: int, bit: int) -> tuple[Vector, int]:
        return kernel.play(p, move_at(x, bit))

    @inlined
    def size(self, p: Vector, x: int, bit: int) -> int:
        return self.after(p, x, bit)[1]

    @inlined
    def deal(self, stream: Array, moves: int) -> Vector:
        room = self.width, self.height, self.ways > 2
        return backward.deal(splat(self.like, 0), stream, room, self.colors, moves)
