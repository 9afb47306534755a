"""What a UVa 758 input puts to the test: ties between groups, closing columns, the bonus, and more.

Each move takes the largest group. A group's first tile is its leftmost, and of those the lowest.
That tile names the move, and of two groups that tie, the one whose first tile comes first is taken.
"""

from collections.abc import Callable
from itertools import pairwise

from tilefall.contest.uva758.cases import Case, game_boards
from tilefall.core.board import Board, Cell, rules_of

Group = list[Cell]  # its first tile comes first


def _largest_groups(board: Board) -> list[Group]:
    """The groups that tie for the next move. The first is taken."""
    groups = rules_of(board).choices(board).values()
    size = max(map(len, groups))
    return [group for group in groups if len(group) == size]


def _next_move(board: Board) -> Cell:
    return _largest_groups(board)[0][0]


def _in_a_game(test: Callable[[list[Board]], object]) -> Callable[[Case], bool]:
    """A feature of the boards of one game, from the first to the last."""
    return lambda case: any(test(game_boards(start)) for start in case)


def _in_a_move(test: Callable[[Group, list[Group]], object]) -> Callable[[Case], bool]:
    """A feature of one move. `test` is given the group taken, and a list of those that tie."""

    def in_any_move(boards: list[Board]) -> bool:
        return any(test(taken, tied) for taken, *tied in map(_largest_groups, boards[:-1]))

    return _in_a_game(in_any_move)


def _ties_with_a_lower_group(taken: Group, tied: list[Group]) -> bool:
    _, taken_y = taken[0]
    return any(y < taken_y for (_, y), *_ in tied)


def _ties_in_the_same_column(taken: Group, tied: list[Group]) -> bool:
    taken_x, _ = taken[0]
    return any(x == taken_x for (x, _), *_ in tied)


def _first_tile_is_not_the_lowest(taken: Group, tied: list[Group]) -> bool:
    _, first_y = taken[0]
    return any(y < first_y for _, y in taken)


def _closes_gap(boards: list[Board], width: int) -> bool:
    """Whether a move empties so many neighboring columns, and the next is made to their right.

    The next move's column number then shows whether the gap was closed.
    """
    for before, after in pairwise(boards[:-1]):
        _, fall, _ = rules_of(before).steps(before, _next_move(before))
        columns = "".join("x" if column else "." for column in fall.after)  # such as "x..xx."
        gap_x = columns.find("." * width)
        next_x, _ = _next_move(after)
        if 0 <= gap_x <= next_x:
            return True
    return False


FEATURES: dict[str, Callable[[Case], object]] = {
    "tie for the leftmost": _in_a_move(_ties_with_a_lower_group),
    "tie for the lowest": _in_a_move(_ties_in_the_same_column),
    "naming a group": _in_a_move(_first_tile_is_not_the_lowest),
    "group of two": _in_a_move(lambda taken, tied: len(taken) == 2),
    "emptied column": _in_a_game(lambda boards: _closes_gap(boards, width=1)),
    "columns that empty together": _in_a_game(lambda boards: _closes_gap(boards, width=2)),
    "bonus": _in_a_game(lambda boards: boards[-1].cleared),
    "one ball left": _in_a_game(lambda boards: boards[-1].tiles_left == 1),
    "no move": _in_a_game(lambda boards: len(boards) == 1),
    "one color": lambda case: any(len(board.colors) == 1 for board in case),
    "several games": lambda case: len(case) > 1,
}

DISPUTED: dict[str, str] = {}  # accepted programs agree on this problem
