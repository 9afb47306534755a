"""The inputs of SameGame's evaluation network in plain Python, over sets of cells.

The terms are those of samegame/search/features.py and positional.py, which are tested against this.
"""

import math
from collections import Counter
from itertools import pairwise

import numpy as np

WHOLE = 181  # shares of a color are out of this


class Cells:
    """The sets of cells in one position that most features start from."""

    def __init__(self, columns, first, second):
        self.columns = [column for column in columns if column]
        self.leaders = first, second
        self.xs = range(len(self.columns))
        self.color = {(x, y): c for x in self.xs for y, c in enumerate(self.columns[x])}
        self.tiles = set(self.color)
        self.first = {tile for tile in self.tiles if self.color[tile] == first}
        self.second = {tile for tile in self.tiles if self.color[tile] == second}
        self.rest = self.tiles - self.first
        self.up = self.matching((0, 1))
        self.right = self.matching((1, 0))
        self.lone = self.tiles - self.matching((0, 1), (0, -1), (1, 0), (-1, 0))
        self.strays = self.lone - self.first
        self.squares = self.up & self.right & self.matching((1, 1))

    def matching(self, *offsets):
        """The tiles that have their own color at one of these offsets."""
        found = self.color.get
        return {
            (x, y)
            for (x, y), color in self.color.items()
            if any(found((x + dx, y + dy)) == color for dx, dy in offsets)
        }

    def nearby(self, dy):
        """The tiles that would touch their color if one of the two fell `dy` rows."""
        return self.matching((1, dy), (1, -dy), (-1, dy), (-1, -dy), (0, dy + 1), (0, -dy - 1))

    def without(self, gone):
        kept = [[c for y, c in enumerate(self.columns[x]) if (x, y) not in gone] for x in self.xs]
        return Cells(kept, *self.leaders)

    def floor(self):
        """The tiles with none of the first color at or below them."""
        return {(x, y) for x, y in self.tiles if self.leaders[0] not in self.columns[x][: y + 1]}


def held(cells):
    """The columns that have any of the cells."""
    return {x for x, _ in cells}


def in_column(cells, x):
    return sum(column == x for column, _ in cells)


def below(cells, y):
    return {cell for cell in cells if cell[1] < y}


def span(cells):
    rows = {x: [y for column, y in cells if column == x] for x in held(cells)}
    return {(x, y) for x, ys in rows.items() for y in range(min(ys), max(ys) + 1)}


def shares(cells, count):
    """For each column, the share of the cells that lie in it or to its left."""
    return [sum(c <= x for c, _ in cells) * (WHOLE * 256 // count) >> 8 for x in range(32)]


def pieces(cells, bridged):
    """Cut after each column that is not `bridged`, and add up the squares of the pieces' shares."""
    total = done = 0
    for x, share in enumerate(shares(cells, len(cells))):
        if x not in bridged:
            total += (share - done) ** 2 >> 9
            done = share
    return total


def plain_features(columns, first_color, second_color):
    now = Cells(columns, first_color, second_color)
    first, second, rest, strays, columns = now.first, now.second, now.rest, now.strays, now.columns
    a = now.without(first)
    b = now.without(now.tiles - now.lone - first - second)
    c = b.without(b.rest - b.lone)
    d = c.without(c.rest - c.lone)
    d = d.without(d.rest - d.lone)

    def beside(x):
        return [color for k in (x - 1, x + 1) if k in now.xs for color in columns[k]]

    def stackable(x, y):
        """Whether only tiles in groups lie between this one and the next of its color below."""
        under = y - 1
        while (x, under) in rest - now.lone:
            under -= 1
        return under < y - 1 and (x, under) in first

    def steps(amounts):
        return [abs(p - q) for p, q in zip(amounts, [*amounts[1:], 0], strict=True)]

    def weighted(amounts, shift):
        """Each column counts by how far it is from the ends of the first color."""
        centrality = [min(share, WHOLE - share) for share in shares(first, len(first))]
        pairs = zip(centrality, amounts, strict=False)
        return sum(weight * amount >> shift for weight, amount in pairs)

    def per_column(cells):
        return [in_column(cells, x) for x in now.xs]

    cut_off = {(x, y) for x, y in now.tiles if columns[x][y] not in beside(x)}
    single = {(x, y) for x, y in now.tiles if columns[x].count(columns[x][y]) == 1}
    edge = {(x, y) for x, y in now.tiles if x in (0, len(columns) - 1)}
    apart = {(x, y) for x, y in rest if x not in held(first)}
    far = now.lone - now.nearby(1)
    spanned = span(first)
    bridged = {x for x in held(first) if x + 1 in held(first)}
    linked = held(first & now.right)
    meeting = [{x for x, y in spanned if (x + 1, y + dy) in spanned} for dy in (-1, 0, 1)]
    heights = per_column(now.tiles)
    seconds = per_column(second)
    counts = Counter(now.color.values())
    tallies = {
        "leaders.up": first & now.up,
        "leaders.right": first & now.right,
        "leaders.squares": first & now.squares,
        "leaders.lone": first & now.lone,
        "leaders.far": first & far,
        "leaders.cut_off": first & cut_off,
        "leaders.low": below(first, 2),
        "leaders.towers": first & now.up & now.matching((0, 2)),
        "leaders.span": spanned,
        "leaders.span_strays": spanned & strays,
        "leaders.stackable": {tile for tile in first if stackable(*tile)},
        "leaders.second_up": second & now.up,
        "leaders.second_right": second & now.right,
        "leaders.second_lone": second & now.lone,
        "leaders.second_span_lone": (span(second) - second) & now.lone,
        "leaders.peaks": {(x, y) for x, y in now.tiles if not {(x - 1, y), (x + 1, y)} & now.tiles},
        "rest.up": rest & now.up,
        "rest.right": rest & now.right,
        "rest.squares": rest & now.squares,
        "rest.far": rest & far,
        "rest.farther": rest & far - now.nearby(2),
        "rest.stranded": rest & cut_off & single,
        "rest.edge": rest & edge,
        "rest.apart": apart,
        "rest.strays": strays,
        "rest.single": strays & single,
        "rest.bottom": below(strays, 1),
        "rest.low": below(strays, 3),
        "rest.edge_strays": strays & edge,
        "rest.corner": below(strays & edge, 1),
        "rest.floor": strays & now.floor(),
        "rest.perched": {(x, y) for x, y in strays if (x, y - 1) in rest - now.lone},
        "ahead.a_links": a.up | a.right,
        "ahead.a_lone": a.lone,
        "ahead.a_bottom": below(a.lone, 1),
        "ahead.a_second": a.second - a.lone,
        "ahead.b_others": b.strays - b.second,
        "ahead.b_first": b.lone & b.first,
        "ahead.b_second": b.lone & b.second,
        "ahead.b_second_right": b.right & b.second,
        "ahead.c_first": c.lone & c.first,
        "ahead.c_others": c.strays,
        "ahead.d_tiles": d.tiles,
        "ahead.d_strays": d.strays,
        "ahead.d_far": d.strays - d.nearby(1),
        "ahead.d_floor": d.strays & d.floor(),
        "ahead.d_first": d.lone & d.first,
        "ahead.d_first_right": d.right & d.first,
    }
    kinds = {
        "columns.used": now.xs,
        "columns.held": held(first),
        "columns.bridged": bridged,
        "columns.unlinked": bridged - linked,
        "columns.unspanned": bridged - meeting[1],
        "columns.d_linked": held(d.first & d.right),
        "columns.second": held(second),
        "columns.second_linked": held(second & now.right),
    }
    return {
        **{name: len(cells) for name, cells in tallies.items()},
        **{name: 2 * len(xs) for name, xs in kinds.items()},
        "profile.pieces": pieces(first, linked),
        "profile.column_pieces": pieces(first, bridged),
        "profile.span_pieces": pieces(first, set.union(*meeting)),
        "profile.b_pieces": pieces(b.first, held(b.first & b.right)),
        "profile.c_pieces": pieces(c.first, held(c.first & c.right)),
        "profile.d_pieces": pieces(d.first, held(d.first & d.right)),
        "profile.second_pieces": pieces(second, held(second & now.right)),
        "profile.cuts": weighted([x not in linked for x in range(32)], 3),
        "profile.apart_strays": weighted(per_column(strays & apart), 4),
        "profile.span_strays": weighted(per_column(strays & spanned), 5),
        "profile.floor_steps": weighted(steps(per_column(now.floor())), 6),
        "profile.second_pairs": sum(p * q >> 2 for p, q in pairwise(seconds)),
        "profile.mass": sum(height**2 >> 3 for height in heights),
        "profile.steps": sum(steps(heights)),
        "profile.short": 2 * sum(height < 3 for height in heights),
        "profile.variety": sum(len(set(column)) for column in columns),
        "counts.tiles": len(now.tiles),
        "counts.root": int(8 * math.sqrt(len(now.tiles))),
        "counts.first": len(first),
        "counts.second": len(second),
        "counts.any_single": 8 if 1 in counts.values() else 0,
        "counts.pairs": 4 * [*counts.values()].count(2),
        "counts.triples": 4 * [*counts.values()].count(3),
        "counts.colors": 4 * len(counts),
    }


def window(cells, x, y, far=True):
    """Nine bits: the rows around y in column x, and whether any of the cells are above or below."""
    rows = [row for column, row in cells if column == x]
    beyond = [any(row > y + 3 for row in rows), any(row < y - 3 for row in rows)]
    return [y + dy in rows for dy in range(-3, 4)] + (beyond if far else [False, False])


def plain_embedding_sum(columns, first, second, layers):
    """The sum of the columns' embeddings, in floating point."""
    w1, b1, w2, b2, w3, b3 = layers
    now = Cells(columns, first, second)
    stacked = now.matching((0, 1), (0, -1))
    total = 0
    for x in now.xs:
        sums = 0
        for y, color in enumerate(now.columns[x]):
            same = {tile for tile in now.tiles if now.color[tile] == color}
            seen = [window(cells, x + dx, y) for cells in (same, now.first) for dx in (-1, 0, 1)]
            seen += [window(cells, x, y) for cells in (now.second, now.tiles, now.tiles - now.lone)]
            seen += [window(stacked | now.matching((-dx, 0)), x + dx, y, False) for dx in (-1, 1)]
            seen += [window(now.tiles, x + dx, y, False) for dx in (-1, 1)]
            seen += [window(now.up, x, y, False)]
            sums += np.maximum(np.ravel(seen) @ w1 + b1, 0)
        embedding = np.maximum(np.maximum(sums @ w2 + b2, 0) @ w3 + b3, -4)
        to_the_left = sum(column < x for column, _ in now.first) + in_column(now.first, x) / 2
        share = to_the_left / len(now.first)
        # Rounded as the compiled code rounds it.
        centrality = int(min(share, 1 - share) * 32 * (4096 - 4096 % len(now.first)) / 4096)
        embedding[:8] *= centrality / 16
        total += embedding
    return total
