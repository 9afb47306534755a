"""A lower bound on the moves that a Mayan position needs, from the columns that its tiles are in.

Tiles are removed in *runs*, three or more of one color in a line. A color's *histogram* is its
count of tiles in each column. A *hop* is one tile moving to the next column. Falling changes no
histogram, so the bound ignores heights and only counts hops.

1. Count every tile in the column where it is removed at last. That histogram is *clearable*: a sum
   of horizontal runs, plus anything in columns that hold three or more. So the hops of a solution
   lead each color from its histogram to a clearable one.
2. A move acts on one border between columns, and makes at most one hop across it each way. Let a
   hop to the right across border b cost w[b], and a hop to the left MOVE_COST - w[b]. Then a move
   costs at most MOVE_COST. So MOVE_COST * moves >= the sum, over the colors, of the cheapest way to
   a clearable histogram. Those cheapest costs are looked up (pattern_database.py).
3. That holds for every choice of w, or *pricing*; in planning this is called cost partitioning. The
   vector `totals` holds the sum under 32 pricings, and the largest is the bound. Pricing 0 charges
   EVEN_PRICE, half a move, for every hop. It says only that a move is two hops at best. The others
   notice when the needed hops cannot pair up, because too many cross a border in one direction.
4. Point 1 never asks when a tile is removed. So it holds as well for the histograms just after a
   move, before its runs go, and a move can be pruned without making it.

Take the one row `a a . . a`, whose histogram is 1 1 0 0 1. The nearest clearable one, 1 1 1 0 0,
is two hops to the left. MOVE_COST is 4. Under pricing 0 the hops cost 2 each, which is one move's
worth. But a pricing that charges 3 for a hop to the left across both borders makes it 6, which
proves that two moves are needed: one move makes two hops only if they go opposite ways.

Pricing 0 also rules out moves for all cells at once. A hop's *waste* is 0 if it takes its color one
hop closer to a clearable histogram, 1 if it makes no difference, and 2 if it leads away. The
*slack* is the waste that the remaining moves can afford.

Two tables are indexed by a histogram. `costs` has its cost under each pricing, and `wastes` has
four bits for each column: the wastes of a hop right and of a hop left.

A position has a lane for each column and four bits for each cell (kernel.py). *Flags* mark cells by
their lowest bit: EVERY_CELL flags them all, and `empty` those that hold 0. So one color's tiles are
`empty(position ^ color * EVERY_CELL)`. A *small* board, up to 5x7, fits in 32-bit lanes; where a
function takes `position` only to ask `is_small`, the answer comes from its type.
"""

from tilefall.core.board import Board
from tilefall.mayan.kernel import EVERY_CELL, SMALL_LANE, empty, is_small, pack
from tilefall.mayan.search.pattern_database import (
    EVEN_PRICE,
    MOVE_COST,
    PRICINGS,
    TOO_FEW_TILES,
    costs_of,
)
from tilefall.native.jit import inlined
from tilefall.native.memory import Array
from tilefall.native.simd import (
    Vector,
    from_next,
    from_previous,
    greater,
    lane,
    lane_numbers,
    lane_sum,
    load,
    nonzero_lanes,
    splat,
    uint64,
    zeros,
)


def least_moves(board: Board) -> int:
    """The bound for a board, in plain Python."""
    small = pack(board)._type_ is SMALL_LANE
    histograms = ([column.count(color) for column in board.columns] for color in board.colors)
    costs = [costs_of(histogram, small) for histogram in histograms]
    totals = map(sum, zip(*costs, strict=True))
    return (max(totals) + MOVE_COST - 1) // MOVE_COST  # rounded up


def one_tile(x: int, small: bool) -> int:
    """The histogram of one tile in column x.

    Compiled code keeps a histogram as one number, with 3 bits for a column on small boards and 4 on
    others. So a hop is one addition.
    """
    return 1 << (3 if small else 4) * x


@inlined
def _table_index(position: Vector, histogram: int) -> int:
    """Where the tables have `histogram`. On large boards they cap each count at 3, in 2 bits.

    An entry has the least cost of all the histograms that share it, so the bound still holds.
    """
    if is_small(position):
        return histogram
    over_three = (histogram >> 2 | histogram >> 3) & 0x1111_1111
    index = (histogram | over_three * 3) & 0x3333_3333
    # Close the gaps between the counts.
    index = (index | index >> 2) & 0x0F0F_0F0F
    index = (index | index >> 4) & 0x00FF_00FF
    return (index | index >> 8) & 0xFFFF


@inlined
def total_costs(
    position: Vector, colors: int, histograms: Array, costs: Array, wastes: Array
) -> tuple[Vector, bool]:
    """Fill in `histograms`. Return the totals, and whether a color has too few tiles ever to go."""
    totals = zeros(costs, PRICINGS)
    is_lost = False
    columns = lane_numbers(position)
    for color in range(1, colors + 1):
        tiles = empty(position ^ (color * EVERY_CELL))
        # The product adds up all the flags of a lane in its top four bits.
        counts = (tiles * EVERY_CELL) >> (28 if is_small(position) else 60)
        histogram = lane_sum(counts << columns * (3 if is_small(position) else 4))
        histograms[color] = histogram
        index = _table_index(position, histogram)
        totals += load(costs, index, totals)
        is_lost |= wastes[uint64(index)] == TOO_FEW_TILES
    return totals, is_lost


@inlined
def cost_change(position: Vector, histogram: int, hop: int, costs: Array) -> Vector:
    """What the totals gain when `hop` is added to one color's `histogram`."""
    like = zeros(costs, PRICINGS)
    after = load(costs, _table_index(position, histogram + hop), like)
    return after - load(costs, _table_index(position, histogram), like)


@inlined
def exceeds(totals: Vector, moves: int) -> bool:
    """Whether some pricing shows that `moves` are too few."""
    allowed = MOVE_COST * moves if MOVE_COST * moves < 255 else 255  # `min` compiles slowly
    # `greater` compares signed bytes. Flipping their top bits makes it compare unsigned ones.
    return nonzero_lanes(greater(totals ^ 128, splat(totals, allowed) ^ 128)) != 0


@inlined
def moves_needed(totals: Vector) -> float:
    """The bound for a board with tiles. It is not rounded up, so as to tell close ones apart."""
    cost = MOVE_COST
    for pricing in range(PRICINGS):
        cost = max(cost, lane(totals, pricing))
    return cost / MOVE_COST


@inlined
def slack(totals: Vector, moves: int) -> int:
    """The hops that `moves` moves can make, less those that are needed."""
    return 2 * moves - lane(totals, 0) // EVEN_PRICE


@inlined
def cell_wastes(position: Vector, colors: int, histograms: Array, wastes: Array) -> Vector:
    """Each cell's wastes: in its low two bits for a hop right, and in the others for a hop left."""
    # A move into an empty cell makes only one hop. The missing one counts as a waste of 1.
    result = empty(position) * 0b0101
    for color in range(1, colors + 1):
        by_column = splat(position, wastes[uint64(_table_index(position, histograms[color]))])
        tiles = empty(position ^ (color * EVERY_CELL))
        result |= tiles * ((by_column >> (lane_numbers(position) << 2)) & 15)
    return result


@inlined
def affordable(cell_wastes: Vector, slack: int) -> tuple[Vector, Vector, Vector]:
    """Flags on the cells whose move right, left and up wastes no more than `slack`.

    A move's waste is that of its two hops together. A vertical swap makes no hop, so it wastes 2.
    So does a swap of equal colors, for which these flags mean nothing.
    """
    rightward = cell_wastes & (3 * EVERY_CELL)
    leftward = (cell_wastes >> 2) & (3 * EVERY_CELL)
    slack = slack if slack < 4 else 4  # no move wastes more
    # In each cell, 8 + slack - waste has bit 3 set just if waste <= slack.
    spare = splat(cell_wastes, EVERY_CELL * (8 + slack))
    # The cell that a tile moves to, in the next or the previous column, hops the other way.
    right = ((spare - rightward - from_next(leftward)) >> 3) & EVERY_CELL
    left = ((spare - leftward - from_previous(rightward)) >> 3) & EVERY_CELL
    up = ((spare - 2 * EVERY_CELL) >> 3) & EVERY_CELL
    return right, left, up
