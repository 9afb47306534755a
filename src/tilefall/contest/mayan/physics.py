"""What follows a Mayan move in a contestant's program, with a switch for each rule to get wrong.

A grid is five strings, one for each column from the bottom up, with a dot for an empty cell.
Unlike a `Board`, it can hold tiles that float.
"""

import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import takewhile
from typing import Any, Literal

from tilefall.core.board import Cell
from tilefall.formats.noip import HEIGHT, WIDTH

Grid = tuple[str, ...]
Run = tuple[Cell, ...]  # from the left, or from the bottom
Fall = Callable[[Grid], Grid]
Choice = Callable[[Grid, Sequence[Run]], Sequence[Run]]
ScanOrder = Callable[[int, int, bool], Any]  # sorts by a run's first x and y, and if it is upright

EMPTY = "."
WHOLE = WIDTH, HEIGHT  # the columns and rows that a loop covers

_RUN = re.compile(r"(\w)\1\1+")
_cached = lru_cache(maxsize=1 << 15)  # most models meet the same grids


@_cached
def _swapped(grid: Grid, x: int, y: int, g: int) -> Grid:
    return _with_tile(_with_tile(grid, x, y, grid[x + g][y]), x + g, y, grid[x][y])


def _with_tile(grid: Grid, x: int, y: int, tile: str) -> Grid:
    return (*grid[:x], grid[x][:y] + tile + grid[x][y + 1 :], *grid[x + 1 :])


def _without(grid: Grid, cells: Iterable[Cell]) -> Grid:
    for x, y in cells:
        grid = _with_tile(grid, x, y, EMPTY)
    return grid


# Ways to fall


def _packed(column: str) -> str:
    return column.replace(EMPTY, "").ljust(len(column), EMPTY)


@_cached
def fall_fully(grid: Grid, area: tuple[int, int] = WHOLE) -> Grid:
    width, height = area
    return (*(_packed(column[:height]) + column[height:] for column in grid[:width]), *grid[width:])


@_cached
def fall_one_row(grid: Grid) -> Grid:
    """Every tile with a gap somewhere below it drops by one cell."""
    return tuple(column.replace(EMPTY, "", 1).ljust(HEIGHT, EMPTY) for column in grid)


@_cached
def fall_into_gaps(grid: Grid) -> Grid:
    """Only a tile right above a gap drops, by one cell."""
    return tuple(re.sub(r"\.(\w)", r"\1.", column) for column in grid)


@_cached
def fall_lowest_tiles(grid: Grid) -> Grid:
    """A tile right above a gap drops to the bottom of that gap, and those above it wait."""
    return tuple(re.sub(r"(\.+)(\w)", r"\2\1", column) for column in grid)


@_cached
def fall_one_column(grid: Grid) -> Grid:
    """The leftmost column with a gap falls."""
    fallen = (fall_fully(grid, (width, HEIGHT)) for width in range(1, WIDTH + 1))
    return next((after for after in fallen if after != grid), grid)


# Finding runs


@_cached
def _runs(grid: Grid, across_area: tuple[int, int], upright_area: tuple[int, int]) -> list[Run]:
    runs = []
    width, height = across_area
    for y, row in enumerate(list(map("".join, zip(*grid[:width], strict=True)))[:height]):
        runs += [tuple((x, y) for x in range(*run.span())) for run in _RUN.finditer(row)]
    width, height = upright_area
    for x, column in enumerate(grid[:width]):
        runs += [
            tuple((x, y) for y in range(*run.span())) for run in _RUN.finditer(column[:height])
        ]
    return runs


def _place(run: Run) -> tuple[int, int, bool]:
    (x, y), (next_x, _) = run[:2]
    return x, y, next_x == x


def _group(grid: Grid, cell: Cell) -> set[Cell]:
    """The tile at `cell`, and all of its color that are joined to it."""
    color = grid[cell[0]][cell[1]]
    found = [cell]
    for x, y in found:
        for i, j in (x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1):
            if 0 <= i < WIDTH and 0 <= j < HEIGHT and grid[i][j] == color and (i, j) not in found:
                found.append((i, j))
    return set(found)


@dataclass(frozen=True)
class Physics:
    """The defaults are the statement's rules."""

    # Which runs go
    across_area: tuple[int, int] = WHOLE  # where it looks for horizontal runs
    upright_area: tuple[int, int] = WHOLE
    part_removed: Callable[[Run], Run] = tuple  # of each run
    erases_while_scanning: ScanOrder | None = None  # so a run that crosses an earlier one is broken
    chosen_runs: Choice | None = None  # the others wait
    takes_neighbors: bool = False  # whether a run takes along all tiles of its color that touch it
    most_removals: int = WIDTH * HEIGHT  # after one move

    # How tiles fall
    fall_area: tuple[int, int] = WHOLE
    fall_after_move: Fall | Literal["column left", "column entered"] = fall_fully
    fall_after_removal: Fall = fall_fully
    falls_until_rest: bool = False  # whether it goes on falling when nothing was removed

    def _removed(self, grid: Grid) -> set[Cell]:
        runs: Sequence[Run] = _runs(grid, self.across_area, self.upright_area)
        if not runs:
            return set()
        if self.chosen_runs:
            runs = self.chosen_runs(grid, runs)
        if self.takes_neighbors:
            return {cell for run in runs for cell in _group(grid, run[0])}
        if self.erases_while_scanning:
            return self._erased_in_order(runs, self.erases_while_scanning)
        return {cell for run in runs for cell in self.part_removed(run)}

    def _erased_in_order(self, runs: Sequence[Run], order: ScanOrder) -> set[Cell]:
        erased: set[Cell] = set()
        tails = [run[start:] for run in runs for start in range(len(run) - 2)]
        for tail in sorted(tails, key=lambda tail: order(*_place(tail))):
            intact = tuple(takewhile(lambda cell: cell not in erased, tail))
            if len(intact) >= 3:
                erased.update(self.part_removed(intact))
        return erased

    def _fallen(self, grid: Grid, fall: Fall) -> Grid:
        return fall_fully(grid, self.fall_area) if fall is fall_fully else fall(grid)

    def play(self, grid: Grid, x: int, y: int, g: int) -> Grid:
        """The grid after the move `x y g`, and all that follows from it."""
        grid = _swapped(grid, x, y, g)
        if isinstance(self.fall_after_move, str):
            only = x if self.fall_after_move == "column left" else x + g
            grid = (*grid[:only], _packed(grid[only]), *grid[only + 1 :])
        else:
            grid = self._fallen(grid, self.fall_after_move)
        removals = 0
        while removals < self.most_removals:
            removed = self._removed(grid)
            if not removed and not self.falls_until_rest:
                break
            after = self._fallen(_without(grid, removed), self.fall_after_removal)
            if after == grid:
                break
            grid = after
            removals += bool(removed)
        return grid


# Ways to choose among the runs


def first_run(order: ScanOrder) -> Choice:
    return lambda grid, runs: [min(runs, key=lambda run: order(*_place(run)))]


def first_color(order: ScanOrder) -> Choice:
    def chosen(grid: Grid, runs: Sequence[Run]) -> Sequence[Run]:
        (((x, y), *_),) = first_run(order)(grid, runs)
        return [run for run in runs if grid[run[0][0]][run[0][1]] == grid[x][y]]

    return chosen


def one_direction(upright: bool) -> Choice:
    """The runs in the other direction go only once there is none in this one."""
    return lambda grid, runs: [run for run in runs if _place(run)[2] == upright] or runs


def unless_crossed(upright: bool) -> Choice:
    """The runs in this direction, and those in the other that share no tile with them."""

    def chosen(grid: Grid, runs: Sequence[Run]) -> Sequence[Run]:
        first = [run for run in runs if _place(run)[2] == upright]
        taken = set[Cell]().union(*first)
        return first + [run for run in runs if taken.isdisjoint(run)]

    return chosen


def unless_same_start(upright: bool) -> Choice:
    """An `else if` looks for a run in the other direction only where none starts in this one."""

    def chosen(grid: Grid, runs: Sequence[Run]) -> Sequence[Run]:
        first = [run for run in runs if _place(run)[2] == upright]
        starts = {cell for run in first for cell in run[:-2]}
        return first + [run for run in runs if not starts.issuperset(run[:-2])]

    return chosen
