"""Additive pattern databases: a lower bound on the moves that clear a board.

It needs rules under which an empty column stays where it is. Tiles then never change columns, and a
column has few *states*: the stacks of tiles that can remain in it (column_states.py). The bound
lets a single tile be a move. Under rules that ask for larger groups it still holds, but is weaker.

The board is cut into *windows* of two or three columns, each of which shares its last column with
the next. Each window is solved by itself, for every combination of its columns' states. The results
may be added, because a move's cost is partitioned among the windows. A *segment* is a group within
one column.

1. Cut a move's group at the shared columns. It falls into *parts*, each a group within one window,
   and two parts are joined wherever they share a segment of a shared column. As the group is
   connected, it has at most one part more than it has such segments.
2. So let each part cost one move, less half a move for each shared segment in it. Each of those
   segments is in two parts, so the costs of one move's parts add up to one move at most.
3. Seen from one window, a move takes one part or, if they are joined outside the window, several
   of one color that each reach a shared column. Let the window choose freely among such moves. Its
   least cost for clearing is then no more than what any real solution costs it.
4. Hence the windows' least costs add up to a lower bound.

    b a b     Take two windows that share the middle column. The left one must take its "a"
    a a a     tiles, which have one shared segment and so cost a half, and a "b", which costs one.
              So must the right one. That makes three moves, which is just right.

On a full 7x9 board the bound is about three moves short of the truth with windows of two columns,
and one with windows of three. The simple bound, a move for each unbroken range of columns that hold
a color, would be seven short.
"""

from typing import NamedTuple

import numpy as np

from tilefall.native.jit import entry, inlined
from tilefall.native.simd import bit_count
from tilefall.samegame.kernel import Array, unsigned
from tilefall.samegame.search.fewest.column_states import ColumnStates

MOVE_COST = 2  # costs are in half moves
_MAX_COST = 127  # the most that a table's int8 holds
# Of one color in one window. A column is at most 12 high, so each shared one has 6 such segments.
_MAX_SHARED_PARTS = 12

# A set of a window's tiles is one number, with so many bits for each column.
_COLUMN_BITS = 16
_ONE_COLUMN = (1 << _COLUMN_BITS) - 1


class Window(NamedTuple):
    x: int  # of its leftmost column
    width: int


class Databases(NamedTuple):
    """All windows' tables, one after another.

    Window w costs costs[starts[w] + the sum over all columns x of strides[x, w] * the state of x].
    """

    costs: Array
    starts: Array
    strides: Array  # 0 for the columns outside a window


def table_length(states: ColumnStates, window: Window) -> int:
    return int(states.counts[window.x : window.x + window.width].prod())


def choose_windows(states: ColumnStates, max_length: int) -> list[Window]:
    """Windows over the board: of three columns where the table is short enough, and else of two."""
    board_width = len(states.counts)
    if board_width == 1:
        return [Window(0, 1)]
    windows = []
    x = 0
    while x < board_width - 1:
        wide_fits = x + 3 <= board_width and table_length(states, Window(x, 3)) <= max_length
        width = 3 if wide_fits else 2
        windows.append(Window(x, width))
        x += width - 1
    return windows


def new_databases(states: ColumnStates, windows: list[Window]) -> Databases:
    """With costs that are still to be filled in by `fill_table`."""
    counts = states.counts
    ends = np.cumsum([table_length(states, window) for window in windows])
    strides = np.zeros((len(counts), len(windows)), np.int64)
    for w, (x, width) in enumerate(windows):
        strides[x : x + width, w] = np.cumprod([1, *counts[x : x + width - 1]])
    return Databases(np.zeros(ends[-1], np.int8), np.array([0, *ends[:-1]], np.int64), strides)


def new_scratch() -> Array:
    """Room for the subsets of `fill_table` and their costs, and one that it writes but drops."""
    return np.zeros((2, (1 << _MAX_SHARED_PARTS) + 1), np.int64)


@inlined
def _grow(part: int, tiles: int) -> int:
    return (part | part << 1 | part >> 1 | part << _COLUMN_BITS | part >> _COLUMN_BITS) & tiles


@inlined
def _first_part(tiles: int) -> int:
    """Flood fill `tiles` from its lowest bit."""
    part = _grow(_grow(tiles & -tiles, tiles), tiles)
    while True:
        grown = _grow(part, tiles)
        if grown == part:
            return part
        part = _grow(grown, tiles)


@entry
def fill_table(
    states: ColumnStates, window: Window, table: Array, scratch: Array, start: int, end: int
) -> None:
    """Fill in entries `start` to `end` of one window's table, by dynamic programming.

    An entry is the least cost of clearing the window from one combination of its columns' states.
    Every move leads to a lower entry, so those before `start` must be filled in already. Entry 0,
    the empty window, costs 0.
    """
    # Step 1. Find the states of the three columns. A narrower window has, in place of each missing
    # column, one that is always empty: state 0 of its first. A "row" here is not the board's: the
    # arrays of `states` have a row for each state of each column. `tiles[row, color]` has a bit for
    # each tile of that color, and `next_state[row, bits]` is the state once those tiles are gone.
    first_row = states.first_row
    x = window.x
    first_row0 = first_row[x]
    count0 = first_row[x + 1] - first_row[x]
    first_row1 = first_row0
    count1 = 1
    if window.width > 1:
        first_row1 = first_row[x + 1]
        count1 = first_row[x + 2] - first_row[x + 1]
    first_row2 = first_row[x + 2] if window.width > 2 else first_row0

    shares_left = x > 0
    shares_right = x + window.width < len(first_row) - 1
    last_column = _ONE_COLUMN << _COLUMN_BITS * (window.width - 1)
    shared = _ONE_COLUMN * shares_left | last_column * shares_right

    # All sets of the parts so far that reach a shared column, and their costs. Set 0 is empty.
    subsets = scratch[0]
    subset_costs = scratch[1]

    for index in range(max(start, 1), end):
        rest, state0 = divmod(index, count0)
        state2, state1 = divmod(rest, count1)
        row0 = unsigned(first_row0 + state0)
        row1 = unsigned(first_row1 + state1)
        row2 = unsigned(first_row2 + state2)
        least = _MAX_COST
        for color in range(states.tiles.shape[1]):
            tiles = np.int64(states.tiles[row0, color])
            tiles |= np.int64(states.tiles[row1, color]) << _COLUMN_BITS
            tiles |= np.int64(states.tiles[row2, color]) << 2 * _COLUMN_BITS
            subset_count = 1
            while tiles:
                # Step 2. Take the color's next part. Each shared segment lowers its cost.
                part = _first_part(tiles)
                tiles ^= part
                segment_feet = part & ~(part << 1)  # the lowest tile of each
                part_cost = MOVE_COST - bit_count(segment_feet & shared)

                # Step 3. Remove it alone or, if it reaches a shared column, with each subset.
                combinations = subset_count if part & shared else 1
                for k in range(combinations):
                    removed = subsets[unsigned(k)] | part
                    cost = subset_costs[unsigned(k)] + part_cost
                    subsets[unsigned(subset_count + k)] = removed
                    subset_costs[unsigned(subset_count + k)] = cost
                    next2 = states.next_state[row2, unsigned(removed >> 2 * _COLUMN_BITS)]
                    next1 = states.next_state[row1, unsigned(removed >> _COLUMN_BITS & _ONE_COLUMN)]
                    next0 = states.next_state[row0, unsigned(removed & _ONE_COLUMN)]
                    next_index = (np.int64(next2) * count1 + next1) * count0 + next0
                    least = min(least, cost + table[unsigned(next_index)])

                # Step 4. Keep the new subsets only if the part reaches a shared column.
                subset_count += subset_count * (part & shared != 0)
        table[unsigned(index)] = least
