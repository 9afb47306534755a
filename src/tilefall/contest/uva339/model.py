"""A contestant's program for UVa 339, with a switch for each thing to get wrong."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple

from tilefall.contest.column_model import (
    EMPTY,
    SIDES,
    Closing,
    Grid,
    close_all,
    gaps,
    group_at,
    tile_at,
    without,
)
from tilefall.contest.mistakes.model import ANYTHING, Prediction
from tilefall.contest.uva339.cases import Case
from tilefall.core.board import Board, Cell
from tilefall.formats.uva339 import Pick

Event = Literal["color 0", "two gaps", "pick after a win", "later game"]

_WON = "    Game Won\n"


class _Played(NamedTuple):
    grid: Grid
    events: set[Event]
    unread: int | None = (
        None  # the picks before the closing 0 0, if it stopped without reading that
    )


def _is_won(grid: Grid) -> bool:
    return "".join(grid).isspace()


@dataclass(frozen=True)
class Program:
    """The defaults are those of a right program."""

    # Input
    reads_top_first: bool = False
    picks_count_from_top: bool = False
    picks_column_first: bool = False
    ends_picks: Callable[[Pick], bool] | None = None  # beside 0 0
    picks_read_after_win: int | None = None
    most_games: int | None = None

    # The game
    zero: Literal["color", "hole", "hole that closes at once", "never picked", "unseen"] = "color"
    neighbors: Sequence[Cell] = SIDES
    smallest_group: int = 2
    closing: Closing = close_all
    pick_off_grid: Literal["ignored", "moved onto it"] = "ignored"
    stops_at_ignored_pick: bool = False
    keeps_win: bool = False  # from one game to the next

    # Output
    prints_bottom_first: bool = False
    prints_empty_rows: bool = True
    grid_number: Callable[[int], int] = int
    tidy: Callable[[str], str] = str  # the spaces are the empty cells, so all are compared

    unknown_after: Event | None = None  # it may print anything for a game in which this happens

    def _start(self, board: Board) -> Grid:
        grid = tuple("".join(c[::-1] if self.reads_top_first else c) for c in board.columns)
        if self.zero in ("hole", "hole that closes at once"):
            grid = tuple(column.replace("0", EMPTY) for column in grid)
        return self.closing(without(grid, [])) if self.zero == "hole that closes at once" else grid

    def _cell(self, board: Board, pick: Pick) -> Cell:
        row, column = pick[::-1] if self.picks_column_first else pick
        if self.pick_off_grid == "moved onto it":
            row, column = min(row, board.height), min(column, board.width)
        return column - 1, board.height - row if self.picks_count_from_top else row - 1

    def _play(self, board: Board, picks: Sequence[Pick]) -> _Played:
        grid = self._start(board)
        events: set[Event] = {"color 0"} if "0" in board.colors else set()
        for index, pick in enumerate(picks, 1):
            if self.ends_picks and self.ends_picks(pick):
                return _Played(grid, events, unread=len(picks) - index)
            if _is_won(grid):
                events.add("pick after a win")
                continue
            cell = self._cell(board, pick)
            group = group_at(grid, cell, self.neighbors)
            is_refused = self.zero == "never picked" and tile_at(grid, *cell) == "0"
            if len(group) < self.smallest_group or is_refused:
                if self.stops_at_ignored_pick and not group:
                    break
                continue
            grid = without(grid, group)
            if len(gaps(grid)) > 1:
                events.add("two gaps")
            grid = self.closing(grid)
            if _is_won(grid) and self.picks_read_after_win is not None:
                unread = len(picks) - index - self.picks_read_after_win
                if unread >= 0:
                    return _Played(grid, events, unread)
        return _Played(grid, events)

    def _picture(self, grid: Grid) -> str:
        rows = [" ".join(row) for row in zip(*grid, strict=True)]
        if self.zero == "unseen":
            rows = [row.replace("0", EMPTY) for row in rows]
        if not self.prints_empty_rows:
            rows = [row for row in rows if row.strip()]
        return "".join(f"    {row}\n" for row in (rows if self.prints_bottom_first else rows[::-1]))

    def predict(self, case: Case) -> Prediction:
        reports = []
        is_won = False
        for number, (board, picks) in enumerate(case[: self.most_games], 1):
            grid, events, unread = self._play(board, picks)
            if number > 1:
                events.add("later game")
            if unread:  # it takes picks for the next grid
                return Prediction(ANYTHING)
            if self.unknown_after in events and self.unknown_after != "later game":
                return Prediction(ANYTHING)
            is_won = _is_won(grid) or (is_won and self.keeps_win)
            body = _WON if is_won else self._picture(grid)
            if self.unknown_after in events:
                body = ANYTHING
            reports.append(f"Grid {self.grid_number(number)}.\n{body}")
            if unread == 0:  # it takes the closing 0 0 for the end of the input
                break
        return Prediction("\n".join(reports), self.tidy)
