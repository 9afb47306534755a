"""Numbers every state that each column of a board can get into, where columns never close.

A tile then stays in its column. A *segment* is a group within one column, and a move takes from a
column some whole segments of one color. So a column of nine tiles has only about 130 states, a
position is one small number for each column, and a move is a table lookup in each.

In this module a column is a `bytes` of color codes, from the bottom up.
"""

from collections.abc import Sequence
from itertools import groupby
from typing import NamedTuple

import numpy as np

from tilefall.samegame.kernel import Array

MAX_WIDTH = 12
MAX_HEIGHT = 12
_MAX_STATES = 1500  # of one column

# For each set of tiles that one move may take, with a bit for each row: the column that is left.
Successors = dict[int, bytes]


class ColumnStates(NamedTuple):
    """A column's states count from 0, the empty one, and every move leads to a lower number.

    State s of column x has row first_row[x] + s in the other two arrays.
    """

    first_row: Array  # with one more item at the end, the number of rows
    tiles: Array  # [row, color code - 1]: a bit for each tile of that color
    next_state: Array  # [row, a bit for each tile that is removed]

    @property
    def counts(self) -> Array:
        """How many states each column has."""
        return np.diff(self.first_row)


def column_states(columns: Sequence[bytes], colors: int) -> ColumnStates | None:
    """The tables for a board's columns, or None if they would be too large."""
    height = max(map(len, columns))
    if len(columns) > MAX_WIDTH or height > MAX_HEIGHT:
        return None

    first_row = [0]
    padded_states: list[bytes] = []
    # The entries of `next_state`, in three parallel lists that NumPy can store all at once.
    rows: list[int] = []
    removals: list[int] = []
    results: list[int] = []
    for column in columns:
        states = _reachable(column)
        if states is None:
            return None
        numbers = {state: number for number, state in enumerate(states)}
        for row, (state, successors) in enumerate(states.items(), first_row[-1]):
            padded_states.append(state.ljust(height, b"\0"))
            rows += [row] * len(successors)
            removals += successors.keys()
            results += map(numbers.__getitem__, successors.values())
        first_row.append(first_row[-1] + len(states))

    next_state = np.zeros((first_row[-1], 1 << height), np.uint16)
    next_state[rows, removals] = results
    codes = np.frombuffer(b"".join(padded_states), np.uint8).reshape(-1, 1, height)
    has_color = codes == np.arange(1, colors + 1)[:, None]  # [row, color code - 1, y]
    tiles = has_color @ (1 << np.arange(height))
    return ColumnStates(np.array(first_row, np.int64), tiles.astype(np.uint16), next_state)


def _reachable(column: bytes) -> dict[bytes, Successors] | None:
    """All states of a column, the shortest first, or None if there are too many."""
    found: dict[bytes, Successors] = {}
    frontier = {column}
    while frontier:
        if len(found) > _MAX_STATES:
            return None
        state = frontier.pop()
        found[state] = _successors(state)
        frontier.update(after for after in found[state].values() if after not in found)
    return {state: found[state] for state in sorted(found, key=lambda state: (len(state), state))}


def _successors(column: bytes) -> Successors:
    """Any segments of one color may go together, as they can be joined through other columns."""
    by_color: dict[int, list[tuple[int, bytes]]] = {}
    top = len(column)
    for color, segment in groupby(reversed(column)):  # from the top, so lower ones stay put
        bottom = top - len(list(segment))
        segment_bits = (1 << top) - (1 << bottom)
        choices = by_color.setdefault(color, [(0, column)])
        choices += [(bits | segment_bits, rest[:bottom] + rest[top:]) for bits, rest in choices]
        top = bottom
    return {0: column} | {bits: rest for choices in by_color.values() for bits, rest in choices}
