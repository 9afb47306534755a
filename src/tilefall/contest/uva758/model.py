"""A contestant's program for UVa 758, with a switch for each thing to get wrong."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import count
from typing import Any

from tilefall.contest.column_model import (
    SIDES,
    Closing,
    Grid,
    close_all,
    group_at,
    without,
)
from tilefall.contest.mistakes.model import ANYTHING, Prediction
from tilefall.contest.outputs import trimmed
from tilefall.contest.uva758.cases import Case
from tilefall.core.board import Cell

Group = set[Cell]

BONUS = 1000


@lru_cache(maxsize=1 << 12)
def _largest_groups(grid: Grid, neighbors: Sequence[Cell]) -> list[Group]:
    groups = []
    seen: Group = set()
    for x, column in enumerate(grid):
        for y in range(len(column.rstrip())):
            if (x, y) not in seen:
                groups.append(group_at(grid, (x, y), neighbors))
                seen |= groups[-1]
    size = max(map(len, groups), default=0)
    return [group for group in groups if len(group) == size]


@dataclass(frozen=True)
class Program:
    """The defaults are those of a right program. A value of None predicts anything."""

    reads_bottom_first: bool = False
    neighbors: Sequence[Cell] = SIDES
    smallest_group: int = 2
    tie_order: Callable[[Group], Any] = min  # the group with the least key is taken
    naming_tile: Callable[[Group], Cell] | None = min
    closing: Closing = close_all
    bonus: Callable[[int], int | None] = lambda left: 0 if left else BONUS
    keeps_score: bool = False  # from one game to the next
    keeps_move_number: bool = False
    word_for_one: str = "balls"
    tidy: Callable[[str], str] = trimmed

    def _name(self, group: Group) -> str:
        if not self.naming_tile:
            return ANYTHING
        x, y = self.naming_tile(group)
        return f"{y + 1},{x + 1}"

    def _game(self, grid: Grid, score: int, numbers: Iterator[int]) -> tuple[str, int]:
        """The report on a game that starts with `score`, and its score at the end."""
        report = ""
        while groups := _largest_groups(grid, self.neighbors):
            group = min(groups, key=self.tie_order)
            if len(group) < self.smallest_group:
                break
            x, y = min(group)
            points = (len(group) - 2) ** 2
            score += points
            report += (
                f"Move {next(numbers)} at ({self._name(group)}): removed {len(group)} balls "
                f"of color {grid[x][y]}, got {points} points.\n"
            )
            grid = self.closing(without(grid, group))
        left = sum(len(column.rstrip()) for column in grid)
        bonus = self.bonus(left)
        score += bonus or 0
        shown = ANYTHING if bonus is None else score
        balls = self.word_for_one if left == 1 else "balls"
        return f"{report}Final score: {shown}, with {left} {balls} remaining.\n", score

    def predict(self, case: Case) -> Prediction:
        reports = []
        score = 0
        numbers = count(1)
        for number, board in enumerate(case, 1):
            grid = tuple("".join(c[::-1] if self.reads_bottom_first else c) for c in board.columns)
            report, score = self._game(
                grid,
                score if self.keeps_score else 0,
                numbers if self.keeps_move_number else count(1),
            )
            reports.append(f"Game {number}:\n\n{report}")
        return Prediction("\n".join(reports), self.tidy)
