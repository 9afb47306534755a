"""The steps of a move as data, and the gravity that both families share."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Literal

from tilefall.core.board import Board, Cell

# Columns from the left, each from the bottom up. In mid-move there are holes, which are None.
Grid = tuple[tuple[str | None, ...], ...]

# In the order that solutions are sorted by: right comes before left.
DIRECTIONS = {"right": (1, 0), "left": (-1, 0), "up": (0, 1), "down": (0, -1)}


@dataclass(frozen=True)
class Step:
    """One thing that happens during a move.

    `cells` are the tiles that a "remove" takes, or the two cells that a "swap" exchanges.
    """

    kind: Literal["swap", "remove", "fall", "close"]
    before: Grid
    after: Grid
    cells: tuple[Cell, ...] = ()

    @property
    def moved(self) -> tuple[tuple[Cell, Cell], ...]:
        """(from, to) for every tile that changes its place."""
        if self.kind == "remove":
            return ()
        before = _filled(self.before)
        if self.kind == "swap":
            return tuple((a, b) for a, b in (self.cells, self.cells[::-1]) if a in before)
        # Falling and closing keep the tiles in order.
        return tuple((a, b) for a, b in zip(before, _filled(self.after), strict=True) if a != b)


def _filled(grid: Grid) -> list[Cell]:
    return [(x, y) for x, column in enumerate(grid) for y, tile in enumerate(column) if tile]


def remove(grid: Grid, cells: Iterable[Cell]) -> Step:
    cells = tuple(cells)
    changed = {x: list(grid[x]) for x in {x for x, _ in cells}}
    for x, y in cells:
        changed[x][y] = None
    after = list(grid)
    for x, column in changed.items():
        after[x] = tuple(column)
    return Step("remove", grid, tuple(after), cells)


def fall(step: Step) -> Step:
    """The fall that follows a swap or a removal."""
    after = list(step.after)
    for x in {x for x, _ in step.cells}:
        after[x] = tuple(filter(None, after[x]))
    return Step("fall", step.after, tuple(after))


def board_after(board: Board, steps: Sequence[Step]) -> Board:
    """`board` once all the `steps` of a move are done, when no hole is left."""
    after = object.__new__(Board)  # checking every tile again would cost more than the move
    vars(after).update(vars(board), columns=steps[-1].after)
    return after
