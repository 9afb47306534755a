"""What a UVa 339 input puts to the test: falling, closing columns, ignored picks, and more.

The output is only each game's last grid. So a case has a feature only where a mistake in it would
still show there.
"""

from collections.abc import Callable, Iterator
from functools import lru_cache
from typing import NamedTuple

from tilefall.contest.uva339.cases import LARGEST, Case, Game, without_zero_picks
from tilefall.contest.uva339.judge import after_pick
from tilefall.core.board import Board, rules_of


class _PlayedPick(NamedTuple):
    before: Board
    row: int
    column: int
    outcome: str  # in words, such as "ignored, it is a lone tile"
    after: Board

    @property
    def cell(self) -> tuple[int, int]:
        return self.column - 1, self.row - 1

    @property
    def ignored(self) -> bool:
        return self.after is self.before


@lru_cache(maxsize=256)
def _played_picks(game: Game) -> list[_PlayedPick]:
    board, picks = game
    played = []
    for row, column in picks:
        after, outcome = after_pick(board, (row, column))
        played.append(_PlayedPick(board, row, column, outcome, after))
        board = after
    return played


def _last_board(game: Game) -> Board:
    start, picks = game
    return _played_picks(game)[-1].after if picks else start


def _picks_of_unfinished_games(case: Case) -> Iterator[tuple[_PlayedPick, Board]]:
    """Each pick with its game's last board, for the games that leave tiles to print."""
    for game in case:
        last_board = _last_board(game)
        if not last_board.cleared:
            for pick in _played_picks(game):
                yield pick, last_board


def _in_a_last_removal(test: Callable[[_PlayedPick], object]) -> Callable[[Case], bool]:
    """A feature of a game's last removal, where no later one can hide a mistake."""
    return lambda case: any(
        not pick.ignored and pick.after is last_board and test(pick)
        for pick, last_board in _picks_of_unfinished_games(case)
    )


def _in_an_ignored_pick(test: Callable[[_PlayedPick], object]) -> Callable[[Case], bool]:
    """A feature of an ignored pick. A removal must follow, to show that the program went on."""
    return lambda case: any(
        pick.ignored and pick.after is not last_board and test(pick)
        for pick, last_board in _picks_of_unfinished_games(case)
    )


def _closes_gap(pick: _PlayedPick, width: int = 1) -> bool:
    """Whether the removal empties so many neighboring columns, with tiles to their right."""
    _, fall, _ = rules_of(pick.before).steps(pick.before, pick.cell)
    columns = "".join("x" if column else "." for column in fall.after)  # such as "x..xx."
    return "." * width in columns.rstrip(".")


def _has_picks_after_a_win(case: Case) -> bool:
    """Before another game, as a program that stops reading at a win takes them for its grid."""
    return any(pick.before.cleared for game in case[:-1] for pick in _played_picks(game))


FEATURES: dict[str, Callable[[Case], object]] = {
    "order of rows": lambda case: any(
        column != column[::-1] for game in case for column in _last_board(game).columns
    ),
    "removing color 0": _in_a_last_removal(lambda pick: pick.before[pick.cell] == "0"),
    "printing color 0": lambda case: any("0" in _last_board(game).colors for game in case),
    "falling": _in_a_last_removal(lambda pick: not _closes_gap(pick) and pick.after[pick.cell]),
    "emptied column": _in_a_last_removal(_closes_gap),
    "columns that empty together": _in_a_last_removal(lambda pick: _closes_gap(pick, width=2)),
    "empty row": _in_a_last_removal(
        lambda pick: max(map(len, pick.after.columns)) < pick.after.height
    ),
    "pick above the grid": _in_an_ignored_pick(lambda pick: pick.row > pick.before.height),
    "pick right of the grid": _in_an_ignored_pick(lambda pick: pick.column > pick.before.width),
    "pick far off the grid": _in_an_ignored_pick(
        lambda pick: min(pick.row, pick.column) > max(LARGEST)
    ),
    "pick on an empty cell": _in_an_ignored_pick(lambda pick: "empty" in pick.outcome),
    "pick on a lone tile": _in_an_ignored_pick(lambda pick: "lone" in pick.outcome),
    "win": lambda case: any(_last_board(game).cleared for game in case),
    "picks after a win": _has_picks_after_a_win,
    "no picks": lambda case: any(not picks for _, picks in case),
    "one cell": lambda case: any(board.tiles_left == 1 and picks for board, picks in case),
    "several games": lambda case: len(case) > 1,
    "largest grid": lambda case: any((board.height, board.width) == LARGEST for board, _ in case),
    "row 0": _in_an_ignored_pick(lambda pick: pick.row == 0),
    "column 0": _in_an_ignored_pick(lambda pick: pick.column == 0),
    "a pick with one 0": lambda case: case != without_zero_picks(case),
}

# The points on which accepted programs differ, each with the reason for our reading.
DISPUTED = {
    "a pick with one 0": "By the statement only 0 0 ends the picks, and 0 3 is off the grid.",
}
