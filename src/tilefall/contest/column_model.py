"""Groups and closing columns in a contestant's SameGame program, for the two UVa problems' models.

A grid is a string for each column, from the bottom up. A space is an empty cell.
"""

from collections.abc import Callable, Iterable, Sequence

from tilefall.core.board import Cell

Grid = tuple[str, ...]
Closing = Callable[[Grid], Grid]

EMPTY = " "
SIDES = (1, 0), (-1, 0), (0, 1), (0, -1)
SIDES_AND_CORNERS = *SIDES, (1, 1), (1, -1), (-1, 1), (-1, -1)


def tile_at(grid: Grid, x: int, y: int) -> str:
    return grid[x][y] if 0 <= x < len(grid) and 0 <= y < len(grid[x]) else EMPTY


def group_at(grid: Grid, cell: Cell, neighbors: Sequence[Cell] = SIDES) -> set[Cell]:
    color = tile_at(grid, *cell)
    if color == EMPTY:
        return set()
    found = {cell}
    frontier = [cell]
    for x, y in frontier:
        for dx, dy in neighbors:
            if (x + dx, y + dy) not in found and tile_at(grid, x + dx, y + dy) == color:
                found.add((x + dx, y + dy))
                frontier.append((x + dx, y + dy))
    return found


def without(grid: Grid, cells: Iterable[Cell]) -> Grid:
    """The grid once these tiles are gone and the others have fallen."""
    columns = list(map(list, grid))
    for x, y in cells:
        columns[x][y] = EMPTY
    return tuple("".join(column).replace(EMPTY, "").ljust(len(column)) for column in columns)


def gaps(grid: Grid) -> list[int]:
    """The empty columns that have tiles somewhere to their right."""
    return [x for x, column in enumerate(grid) if column.isspace() and "".join(grid[x:]).strip()]


def _closed(grid: Grid, xs: Sequence[int]) -> Grid:
    return (*(column for x, column in enumerate(grid) if x not in xs), *(grid[x] for x in xs))


def close_all(grid: Grid) -> Grid:
    return _closed(grid, gaps(grid))


def close_none(grid: Grid) -> Grid:
    return grid


def close_rightward(grid: Grid) -> Grid:
    return close_all(grid[::-1])[::-1]


def _close_every_other(grid: Grid) -> Grid:
    """A loop that takes a column out and steps on, past the one that slid into its place."""
    taken: list[int] = []
    for x in gaps(grid):
        if x - 1 not in taken:
            taken.append(x)
    return _closed(grid, taken)


def _close_by_one_pass(grid: Grid) -> Grid:
    """A loop that swaps each empty column with the next, once. All after a gap move by one."""
    return _closed(grid, gaps(grid)[:1])


def _close_last(grid: Grid) -> Grid:
    return _closed(grid, gaps(grid)[-1:])


def _close_one_of_each_gap(grid: Grid) -> Grid:
    empty = gaps(grid)
    return _closed(grid, [x for x in empty if x - 1 not in empty])


# Each is right as long as only one column is empty.
PARTIAL_CLOSINGS = _close_every_other, _close_by_one_pass, _close_last, _close_one_of_each_gap
