"""SameGame behind the `CompiledRules` interface, through which `engine/` and `env/` play it.

core/compiled.py says what each method must do, and kernel.py how positions and masks are stored. A
set of moves is a mask of the tiles that may be picked.
"""

from collections.abc import Sequence
from typing import Any

import numpy as np

from tilefall.core.compiled import CompiledRules
from tilefall.core.rules import Rules
from tilefall.core.scoring import Scoring
from tilefall.native.jit import inlined
from tilefall.native.random_numbers import draw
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
from tilefall.samegame.kernel import MAX_COLORS, Array, Mechanics, Position, pack_cell
from tilefall.samegame.objective import FEWEST_MOVES, objective_for, objective_from_tables
from tilefall.samegame.search.evaluation import estimate, evaluator_for, in_units, leading_colors
from tilefall.samegame.search.network import SCRATCH_LENGTH
from tilefall.samegame.search.positional import MIN_CACHE_WORDS

# Unlike the rest of the package. Stepwise code can call only stepwise code, and `draw` is not.
OPTIMIZE_EACH_FUNCTION = False

# The scratch of `evaluate`, in 64-bit words: the color counts, the network's 16-bit numbers, and
# then the cache of column embeddings.
_NETWORK_START = MAX_COLORS + 1
_CACHE_START = _NETWORK_START + SCRATCH_LENGTH // 4

_RANDOM_DEALS = 1000  # tries at a random board with a move, before one is made on purpose


def compiled_rules(rules: Rules, width: int, height: int, colors: int) -> CompiledRules:
    shape = kernel.shape_for(width, height, colors)
    objective = objective_for(_scoring(rules), "none", rules.smallest, width * height)
    return CompiledSameGame(
        shape,
        width,
        height,
        colors,
        ways=1,
        smallest=rules.smallest,
        points=objective.points,
        ending=objective.ending,
        closes=rules.closes != "none",
        mirrored=rules.closes == "right",
    )


def _scoring(rules: Rules) -> Scoring:
    """The rules' own scoring or, if they have no points, one that stands for their goal."""
    if rules.scoring:
        return rules.scoring
    if rules.default_goal != "moves":
        return Scoring("n")  # a point for each tile removed
    if rules.smallest == 1:
        return Scoring("-1")
    return FEWEST_MOVES  # it also charges for leftovers, or getting stuck early would pay


@inlined
def _group_at(p: Position, x: int, y: int) -> Vector:
    up, right = kernel.links(p)
    return kernel.flood_fill(kernel.cell_mask(up, pack_cell(x, y)), up, right)


class CompiledSameGame(CompiledRules):
    def pack(self, columns: Sequence[Sequence[str]], colors: Sequence[str]) -> Array:
        return kernel.pack(columns, self.like, colors).ravel().view(np.int64)

    def evaluation_tables(self) -> tuple[Any, int]:
        """The solver's evaluator for a full board, and how to turn its estimates into points."""
        cells = self.width * self.height
        colors = max(self.colors, 1)
        no_penalty = np.zeros_like(self.points)
        objective = objective_from_tables(self.points, self.ending, no_penalty, self.smallest)
        tiles_per_color = -(-cells // colors)  # rounded up
        evaluator = evaluator_for(objective, [tiles_per_color] * colors, cells)

        per_unit = 2**60 / in_units(evaluator, 2**60)
        per_tile = bonus = 0
        if not evaluator.saves_a_color:
            # Its network estimates only what is lost, compared with clearing at the best rate.
            per_tile = (self.points[1:] / np.arange(1, cells + 1)).clip(0).max()
            bonus = self.ending[0]
        to_points = np.array([per_unit, per_tile, bonus], np.float64)
        color_weights = np.ones(max(colors, 2) + 1, np.int64)
        return (evaluator, color_weights, to_points), _CACHE_START + MIN_CACHE_WORDS

    @inlined
    def evaluate(
        self, p: Position, moves_left: int, evaluation_tables: Any, scratch: Array
    ) -> float:
        evaluator, color_weights, to_points = evaluation_tables
        tiles = self.tiles(p)
        counts = scratch[: len(color_weights)]
        network_scratch = scratch[_NETWORK_START:_CACHE_START].view(np.int16)
        counts[0] = 0
        kernel.count_colors(p, counts)
        leading = leading_colors(counts, color_weights)
        cache = scratch[_CACHE_START:]
        units = estimate(p, tiles, counts, leading, evaluator, network_scratch, cache)
        return units * to_points[0] + tiles * to_points[1] + to_points[2]

    @inlined
    def get(self, words: Array) -> Position:
        return kernel.load_position(words, 0, self.like)

    @inlined
    def put(self, words: Array, p: Position) -> None:
        kernel.store_position(words, 0, self.like, p)

    @inlined
    def tiles(self, p: Position) -> int:
        return count(kernel.occupied(p))

    @inlined
    def color(self, p: Position, x: int, y: int) -> int:
        ones = lane(p[0], x)
        twos = lane(p[1], x) << 1
        fours = lane(p[2], x) << 2
        eights = lane(p[3], x) << 3
        return ones >> y & 1 | twos >> y & 2 | fours >> y & 4 | eights >> y & 8

    @inlined
    def legal(self, p: Position) -> Vector:
        up, right = kernel.links(p)
        seeds = kernel.move_seeds(p, up, right, Mechanics(self.smallest, self.closes))
        if self.smallest > 2:
            return kernel.flood_fill(seeds, up, right)
        # Each link has a seed at its lower or left end, so one step finds all other tiles.
        return seeds | (seeds & up) << 1 | from_previous(seeds & right)

    @inlined
    def distinct(self, p: Position, moves: Vector) -> Vector:
        """The leftmost, then lowest, tile of each group, as the player sees the board.

        Such a tile has no link down or left. A group has a second tile like that only if it has a
        *fork*, a tile with both links, so only the few groups with a fork need a flood fill.
        """
        up, right = kernel.links(p)
        down = up << 1
        left = right if self.mirrored else from_previous(right)
        found = moves & ~down & ~left
        forks = moves & down & left
        while nonzero_lanes(forks):
            group = kernel.flood_fill(kernel.cell_mask(up, kernel.first_cell(forks)), up, right)
            columns = nonzero_lanes(group)  # these are side by side
            x = lowest_bit(columns) + (bit_count(columns) - 1) * self.mirrored
            found = found & ~group | kernel.cell_mask(up, pack_cell(x, lowest_bit(lane(group, x))))
            forks &= ~group
        return found

    @inlined
    def of_color(self, p: Position, color: int) -> Vector:
        return kernel.of_color(p, color)

    @inlined
    def bit(self, n: int) -> int:
        return n  # move n of a column picks the tile in row n

    rank = bit

    @inlined
    def after(self, p: Position, x: int, y: int) -> tuple[Position, int]:
        group = _group_at(p, x, y)
        return kernel.make_move(p, group, Mechanics(self.smallest, self.closes)), count(group)

    @inlined
    def size(self, p: Position, x: int, y: int) -> int:
        return count(_group_at(p, x, y))

    @inlined
    def deal(self, stream: Array, moves: int) -> Position:
        """A full board of independent random tiles, dealt again until it has a move.

        If that takes too many tries, the first few tiles are given color 1, so they form a group.
        """
        zero = splat(self.like[0], 0)
        p = zero, zero, zero, zero
        tries = 0
        while not nonzero_lanes(self.legal(p)):
            forced = tries // _RANDOM_DEALS * self.smallest
            tries += 1
            for x in range(self.width):
                ones = twos = fours = eights = 0  # the column's four bit planes
                for y in range(self.height):
                    is_random = x * self.height + y >= forced
                    code = 1 + draw(stream, self.colors) * is_random
                    ones |= (code & 1) << y
                    twos |= (code >> 1 & 1) << y
                    fours |= (code >> 2 & 1) << y
                    eights |= (code >> 3) << y
                column = zero | ones, zero | twos, zero | fours, zero | eights
                p = kernel.blend(equal(lane_numbers(zero), zero | x), column, p)
        return p
