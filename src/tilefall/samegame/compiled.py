"""SameGame as `CompiledRules`. A set of moves is a mask of the tiles that may be picked."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from tilefall.core.compiled import CompiledRules
from tilefall.core.rules import Rules
from tilefall.core.scoring import Scoring
from tilefall.native.dice import draw
from tilefall.native.jit import inlined
from tilefall.native.simd import (
    Vector,
    bit_count,
    count,
    equal,
    from_previous,
    lane,
    lane_numbers,
    lowest_bit,
    nonzero_lanes,
    splat,
)
from tilefall.samegame import kernel
from tilefall.samegame.kernel import MAX_COLORS, Array, Mechanics, Position, pack_spot
from tilefall.samegame.objective import FEWEST_MOVES, count_colors, objective_for, objective_of
from tilefall.samegame.search.evaluation import estimate, guide_for, in_units, leaders
from tilefall.samegame.search.network import VALUES
from tilefall.samegame.search.sight import LEAST_MEMORY

STEPWISE = False  # unlike the rest of the package, as it calls `dice`
_SCRATCH = MAX_COLORS + 1 + VALUES // 4  # words, before the sight's memory
_DEALS = 1000  # tries at a random board with a move, before one is made on purpose


def compiled_rules(rules: Rules, width: int, height: int, colors: int) -> CompiledRules:
    """Under rules without points, each tile removed gives one, or else each move costs one."""
    shape, smallest = kernel.shape_for(width, height, colors), rules.smallest
    by_moves = Scoring("-1") if smallest == 1 else FEWEST_MOVES  # being stuck must not pay
    scoring = rules.scoring or (by_moves if rules.default_goal == "moves" else Scoring("n"))
    points, ending, *_ = objective_for(scoring, "none", smallest, width * height)
    columns = {"closes": rules.closes != "none", "mirrored": rules.closes == "right"}
    return CompiledSameGame(shape, width, height, colors, 1, smallest, points, ending, **columns)


@inlined
def _group(p: Position, x: int, y: int) -> Vector:
    up, right = kernel.links(p)
    return kernel.flood(kernel.tile_at(up, pack_spot(x, y)), up, right)


class CompiledSameGame(CompiledRules):
    def pack(self, columns: Sequence[Sequence[str]], colors: Sequence[str]) -> Array:
        return kernel.pack(columns, self.like, colors).ravel().view(np.int64)

    def guide(self) -> tuple[Any, int]:
        """The search's guide for a full board, and the points for a unit, a tile and the ending."""
        cells, colors = self.width * self.height, max(self.colors, 1)
        objective = objective_of(self.points, self.ending, 0 * self.points, self.smallest)
        guide = guide_for(objective, [-(-cells // colors)] * colors, cells)
        scale = np.array([2**60 / in_units(guide, 2**60), 0, 0], np.float64)
        if not guide.saved.any():  # then the estimate is only of what is lost from a clean sweep
            scale[1:] = (self.points[1:] / np.arange(1, cells + 1)).clip(0).max(), self.ending[0]
        favor = np.ones(max(colors, 2) + 1, np.int64)
        return (guide, favor, scale), _SCRATCH + LEAST_MEMORY

    @inlined
    def evaluate(self, p: Position, moves_left: int, judge: Any, scratch: Array) -> float:
        (guide, favor, scale), tiles = judge, self.tiles(p)
        counts, values = scratch[: len(favor)], scratch[MAX_COLORS + 1 : _SCRATCH].view(np.int16)
        counts[0] = 0
        count_colors(p, counts)
        units = estimate(
            p, tiles, counts, leaders(counts, favor), guide, values, scratch[_SCRATCH:]
        )
        return units * scale[0] + tiles * scale[1] + scale[2]

    @inlined
    def get(self, words: Array) -> Position:
        return kernel.get(words, 0, self.like)

    @inlined
    def put(self, words: Array, p: Position) -> None:
        kernel.put(words, 0, self.like, p)

    @inlined
    def tiles(self, p: Position) -> int:
        return count(kernel.occupied(p))

    @inlined
    def color(self, p: Position, x: int, y: int) -> int:
        a, b, c, d = lane(p[0], x), lane(p[1], x) << 1, lane(p[2], x) << 2, lane(p[3], x) << 3
        return a >> y & 1 | b >> y & 2 | c >> y & 4 | d >> y & 8

    @inlined
    def legal(self, p: Position) -> Vector:
        up, right = kernel.links(p)
        seeds = kernel.seeds_of(p, up, right, Mechanics(self.smallest, self.closes))
        if self.smallest > 2:
            return kernel.flood(seeds, up, right)
        return seeds | (seeds & up) << 1 | from_previous(seeds & right)

    @inlined
    def distinct(self, p: Position, moves: Vector) -> Vector:
        """The leftmost, then lowest, tile of each group, as the player sees the board.

        Such a tile has no link down or left. A group has a second tile like that only if it has a
        *fork*, a tile with both links, so only the few groups with a fork have to be flooded.
        """
        up, right = kernel.links(p)
        down, left = up << 1, right if self.mirrored else from_previous(right)
        found, forks = moves & ~down & ~left, moves & down & left
        while nonzero_lanes(forks):
            group = kernel.flood(kernel.tile_at(up, kernel.first_spot(forks)), up, right)
            used = nonzero_lanes(group)  # a group's columns are neighbors
            x = lowest_bit(used) + (bit_count(used) - 1) * self.mirrored
            found = found & ~group | kernel.tile_at(up, pack_spot(x, lowest_bit(lane(group, x))))
            forks &= ~group
        return found

    @inlined
    def of_color(self, p: Position, color: int) -> Vector:
        return kernel.of_color(p, color)

    @inlined
    def bit(self, n: int) -> int:
        return n

    rank = bit

    @inlined
    def after(self, p: Position, x: int, y: int) -> tuple[Position, int]:
        group = _group(p, x, y)
        return kernel.after(p, group, Mechanics(self.smallest, self.closes)), count(group)

    @inlined
    def size(self, p: Position, x: int, y: int) -> int:
        return count(_group(p, x, y))

    @inlined
    def deal(self, stream: Array, moves: int) -> Position:
        """Independent random tiles. After `_DEALS` boards without a move, the first are a group."""
        zero, tries = splat(self.like[0], 0), 0
        p = zero, zero, zero, zero
        while not nonzero_lanes(self.legal(p)):
            alike, tries = tries // _DEALS * self.smallest, tries + 1
            for x in range(self.width):
                a = b = c = d = 0
                for y in range(self.height):
                    code = 1 + draw(stream, self.colors) * (x * self.height + y >= alike)
                    a, b = a | (code & 1) << y, b | (code >> 1 & 1) << y
                    c, d = c | (code >> 2 & 1) << y, d | (code >> 3) << y
                column = zero | a, zero | b, zero | c, zero | d
                p = kernel.blend(equal(lane_numbers(zero), zero | x), column, p)
        return p
