"""The precomputed tables behind the Mayan lower bound. lower_bound.py proves the bound.

They describe one color at a time, by its *histogram*: its count of tiles in each column. A
histogram is *clearable* if it is a sum of horizontal runs, plus anything in columns that hold three
or more. A *hop* takes one tile to the next column, and a *pricing* says what a hop costs across
each border and in each direction. For every histogram there are two entries:

costs    for each of 32 pricings, the cost of the cheapest hops to a clearable histogram
wastes   for each column and direction, whether a hop lowers (0), keeps (1) or raises (2) the cost
         under even prices. A column has four bits: two for a hop right, then two for a hop left.

A histogram's index packs its counts, each capped at 7 on small boards and at 3 on others. A capped
count stands for all larger ones, and its cost is the least of theirs.
"""

import ctypes
import functools
import itertools
from collections.abc import Sequence
from random import Random

from tilefall.native.jit import entry, inlined
from tilefall.native.memory import Array, block
from tilefall.native.simd import (
    Vector,
    greater,
    int64,
    lane,
    load,
    nonzero_lanes,
    splat,
    store,
    zeros,
)

PRICINGS = 32
MOVE_COST = 4  # of a hop to the right and a hop to the left across one border, in every pricing
EVEN_PRICE = MOVE_COST // 2  # of every hop in pricing 0
TOO_FEW_TILES = 0xFFFF_FFFF  # in place of the wastes of one or two tiles, which can never go
_MAX_COST = 16  # of one color, so that the sum for 15 colors fits in a byte

# Of all pricings of four borders, the 31 that together pruned the most positions on random boards.
# Each digit is the price of a hop to the right across one border.
_FIVE_COLUMN_PRICINGS = (
    "1220 1322 1403 2121 2122 2140 2213 2221 2232 2300 2302 2312 2320 2321 2340 2401 "
    "2412 3212 3220 3222 3230 3232 3400 3402 4012 4032 4121 4212 4221 4223 4412"
)


def rightward_prices(width: int) -> Array:
    """The price of a hop to the right, indexed [border * PRICINGS + pricing]."""
    borders = max(width - 1, 1)
    if width == 5:
        uneven = [tuple(map(int, digits)) for digits in _FIVE_COLUMN_PRICINGS.split()]
    else:  # of pricings picked at random, nearly even ones prune best
        nearly_even = EVEN_PRICE - 1, EVEN_PRICE, EVEN_PRICE + 1
        uneven = list(itertools.product(nearly_even, repeat=borders))
        Random(0).shuffle(uneven)
    even = (EVEN_PRICE,) * borders
    pricings = [even, *itertools.islice(itertools.cycle(uneven), PRICINGS - 1)]
    prices = [pricing[border] for border in range(borders) for pricing in pricings]
    return (ctypes.c_uint8 * len(prices))(*prices)


def _bits_per_column(small: bool) -> int:
    return 3 if small else 2


@functools.cache
def pattern_database(width: int, small: bool) -> tuple[Array, Array]:
    """The costs and the wastes for boards of this width."""
    bits = _bits_per_column(small)
    histograms = 1 << bits * width
    costs = block(ctypes.c_uint8, PRICINGS * histograms)
    wastes = block(ctypes.c_uint32, histograms)
    ctypes.memset(costs, _MAX_COST, len(costs))
    _fill_tables(costs, wastes, rightward_prices(width), width, bits)
    return costs, wastes


def costs_of(counts: Sequence[int], small: bool) -> list[int]:
    """The cost under each pricing of a color with so many tiles in each column."""
    costs, _ = pattern_database(len(counts), small)
    bits = _bits_per_column(small)
    cap = (1 << bits) - 1
    index = sum(min(count, cap) << bits * x for x, count in enumerate(counts))
    return costs[index * PRICINGS : (index + 1) * PRICINGS]


@entry
def _fill_tables(costs: Array, wastes: Array, prices: Array, width: int, bits: int) -> None:
    """Compute both tables, given `costs` that start at _MAX_COST. A vector holds all pricings."""
    cap = (1 << bits) - 1
    zero = zeros(costs, PRICINGS)

    # Step 1. Give every clearable histogram the cost 0, building up from the empty one. Adding
    # tiles raises the index, so one pass finds them all.
    store(costs, 0, zero)
    for histogram in range(len(wastes)):
        if costs[histogram * PRICINGS] == 0:
            for x in range(width):
                # Fill column x up to three tiles, or add one if it has that many.
                count = (histogram >> bits * x) & cap
                added = 3 - count if count < 3 else int64(count < cap)
                store(costs, histogram + (added << bits * x), zero)
                # Add a horizontal run that starts at x.
                with_run = histogram
                for end in range(x, width):
                    below_cap = ((with_run >> bits * end) & cap) < cap
                    with_run += below_cap << bits * end
                    if end >= x + 2:
                        store(costs, with_run, zero)

    # Step 2. Find the cheapest paths to those, by Bellman-Ford: try every hop from every histogram,
    # until no cost falls. The passes go down and up the table by turns, so that few are needed.
    changed = 1
    reversal = 0
    while changed:
        changed = 0
        reversal ^= len(wastes) - 1
        for i in range(len(wastes)):
            histogram = i ^ reversal
            old_cost = load(costs, histogram, zero)
            best = old_cost
            waste = 0
            tiles = 0
            for x in range(width):
                count = (histogram >> bits * x) & cap
                tiles += count
                for leftward in range(2):
                    to_x = x + 1 - 2 * leftward
                    if count == 0 or not 0 <= to_x < width:
                        continue
                    price = load(prices, x - leftward, zero)
                    price = splat(zero, MOVE_COST) - price if leftward else price
                    below_cap = ((histogram >> bits * to_x) & cap) < cap
                    arrived = histogram + (below_cap << bits * to_x)
                    cost_after = load(costs, arrived - (1 << bits * x), zero)
                    if count == cap:  # the column may hold more, and then its count stays capped
                        cost_after = _minimum(cost_after, load(costs, arrived, zero))
                    best = _minimum(best, cost_after + price)

                    # Step 3. Note the hop's waste. The last pass sees final costs, so it is right.
                    rise = lane(cost_after, 0) - lane(old_cost, 0)
                    waste |= ((rise >= 0) + (rise > 0)) << (4 * x + 2 * leftward)
            store(costs, histogram, best)
            wastes[histogram] = TOO_FEW_TILES if 0 < tiles < 3 else waste
            changed |= nonzero_lanes(best ^ old_cost)


@inlined
def _minimum(a: Vector, b: Vector) -> Vector:
    """The smaller of each pair of lanes."""
    return a ^ ((a ^ b) & greater(a, b))
