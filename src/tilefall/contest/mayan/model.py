"""A contestant's program for NOIP Mayan, with a switch for each thing to get wrong.

This file has its input and its depth-first search. physics.py has what follows a move.
"""

from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass, fields
from functools import cached_property
from itertools import islice, product
from typing import Any, Literal

from tilefall.contest.mayan.answers import moves_asked, solution
from tilefall.contest.mayan.physics import EMPTY, WHOLE, Grid, Physics
from tilefall.contest.mistakes.model import ANYTHING, Prediction
from tilefall.core.board import Board
from tilefall.formats.noip import HEIGHT, WIDTH
from tilefall.mayan.rules import runs

Move = tuple[int, int, int]  # x, y, and 1 for right or -1 for left

_LETTERS = "abcdefghijklmnopqrstuvwxyz"


def stated_order(x: int, y: int, g: int) -> tuple[int, ...]:
    return x, y, -g


@dataclass(frozen=True)
class Program(Physics):
    """The defaults are those of a right program."""

    # Input
    area_read: tuple[int, int] = WHOLE
    numbers_in_a_column: int | None = None  # the most that it reads, the closing 0 included
    handles_starting_run: bool = True

    # Which moves it tries
    order: Callable[[int, int, int], Any] = stated_order
    area_moved_from: tuple[int, int] = WHOLE
    columns_moved_into: int = WIDTH
    columns_moving_left: range = range(1, WIDTH)
    swaps_equal_colors: bool = True
    swaps_leftward: bool = True  # the left tile's move to the right makes the same swap
    moves_empty_cells: Literal["never", "onto a tile", "always"] = "never"
    looks_above_a_gap: bool = True

    # When it stops
    fewer_moves: Literal["never", "first found", "shortest"] = "never"
    rows_checked: int = HEIGHT  # to tell whether the board is cleared
    columns_checked: int = WIDTH
    prunes_rare_colors: bool = False  # it gives up once a color has only one or two tiles

    def _grid(self, case: Board) -> Grid:
        letters = dict(zip(case.colors, _LETTERS, strict=False))
        tiles = iter("".join("".join(map(letters.__getitem__, c)) + "0" for c in case.columns))
        columns = [
            "".join(islice(iter(tiles.__next__, "0"), self.numbers_in_a_column))
            for _ in range(WIDTH)
        ]
        width, height = self.area_read
        kept = [column[:height] if x < width else "" for x, column in enumerate(columns)]
        return tuple(column.ljust(HEIGHT, EMPTY) for column in kept)

    @cached_property
    def _moves_in_order(self) -> list[Move]:
        width, height = self.area_moved_from
        moves = [
            (x, y, g)
            for x, y, g in product(range(width), range(height), (1, -1))
            if x + g < self.columns_moved_into and (g == 1 or x in self.columns_moving_left)
        ]
        return sorted(moves, key=lambda move: self.order(*move))

    def _moves(self, grid: Grid) -> Iterator[Move]:
        for x, y, g in self._moves_in_order:
            tile, other = grid[x][y], grid[x + g][y]
            if tile == EMPTY:
                if self.moves_empty_cells == "never":
                    continue
                if self.moves_empty_cells == "onto a tile" and other == EMPTY:
                    continue
            if tile == other and not self.swaps_equal_colors:
                continue
            if g == -1 and other != EMPTY and not self.swaps_leftward:
                continue
            if self.looks_above_a_gap or EMPTY not in grid[x][:y]:
                yield x, y, g

    def _is_cleared(self, grid: Grid) -> bool:
        checked = [column[: self.rows_checked] for column in grid[: self.columns_checked]]
        return not "".join(checked).strip(EMPTY)

    @cached_property
    def _plays_by_the_rules(self) -> bool:
        is_right = all(getattr(self, field.name) == field.default for field in fields(Physics))
        return is_right and self.moves_empty_cells == "never" and self.columns_checked == WIDTH

    def _is_hopeless(self, grid: Grid, n: int) -> bool:
        """Asks the compiled search, which lets the disputed points be tried on the largest cases."""
        if n < 2 or not self._plays_by_the_rules or self._is_cleared(grid):
            return False
        board = Board(tuple(tuple(column.strip(EMPTY)) for column in grid), HEIGHT, "mayan")
        lengths = range(1, n + 1) if self.fewer_moves == "first found" else [n]
        return not any(solution(board, length) for length in lengths)

    def _search(self, grid: Grid, n: int, failed: set[tuple[Grid, int]]) -> list[Move] | None:
        if n == 0 or self.fewer_moves == "first found":
            if self._is_cleared(grid):
                return []
            if n == 0:
                return None
        if self.prunes_rare_colors and min(Counter("".join(grid) + EMPTY * 3).values()) < 3:
            return None
        for move in self._moves(grid):
            after = self.play(grid, *move)
            if (after, n) in failed or self._is_hopeless(after, n - 1):
                continue
            if (rest := self._search(after, n - 1, failed)) is not None:
                return [move, *rest]
            failed.add((after, n))
        return None

    def predict(self, case: Board) -> Prediction:
        if not self.handles_starting_run and runs(case.columns):
            return Prediction(ANYTHING)
        n = moves_asked(case)
        grid = self._grid(case)
        for length in range(1, n + 1) if self.fewer_moves == "shortest" else [n]:
            if moves := self._search(grid, length, set()):
                lines = "\n".join(f"{x} {y} {g}" for x, y, g in moves)
                # Some programs pad a short solution with what is left in their array.
                return Prediction(lines + ("\n" if len(moves) == n else ANYTHING))
        return Prediction("-1\n")
