"""The usual mistakes in UVa 758, each as the switches of model.py that make it."""

from collections.abc import Callable
from gettext import gettext as _
from itertools import product

from tilefall.contest.column_model import (
    PARTIAL_CLOSINGS,
    SIDES_AND_CORNERS,
    close_none,
    close_rightward,
)
from tilefall.contest.mistakes.model import Mistake, Switches
from tilefall.contest.outputs import without_white_space
from tilefall.contest.uva758.cases import one_game, two_games
from tilefall.contest.uva758.model import BONUS, Group
from tilefall.core.board import Cell

Scan = Callable[[Cell], tuple[int, int]]  # sorts cells as nested loops come upon them


def _scan(by_rows: bool, dx: int, dy: int) -> Scan:
    return lambda cell: (cell[1] * dy, cell[0] * dx) if by_rows else (cell[0] * dx, cell[1] * dy)


_SCANS = [_scan(*way) for way in product((False, True), (1, -1), (1, -1))]
_WRONG_SCANS = _SCANS[1:]  # the first is the statement's: leftmost, then lowest


def _first_found(scan: Scan) -> Switches:
    return {"tie_order": lambda group: min(map(scan, group))}


def _last_found(scan: Scan) -> Switches:
    """As with `>=` in place of `>`."""
    return {"tie_order": lambda group: [-place for place in min(map(scan, group))]}


def _named_by(scan: Scan) -> Switches:
    return {"naming_tile": lambda group: min(group, key=scan)}


def _corner(group: Group) -> Cell:
    """The least x and the least y, each on its own."""
    return min(x for x, _y in group), min(y for _x, y in group)


HABITS: list[Switches] = []

MISTAKES = [
    Mistake(
        "spacing",
        _("the output's spacing"),
        _(
            "Its spaces or blank lines are wrong. A blank line follows each heading, and parts games."
        ),
        None,
        [],
        catch_all={"tidy": without_white_space},
    ),
    Mistake(
        "tie-rule",
        _("ties between groups"),
        _(
            "Of groups that tie for the largest, it takes the wrong one. Take that with the "
            "leftmost, and then lowest, ball."
        ),
        one_game,
        [*map(_first_found, _WRONG_SCANS), *map(_last_found, _SCANS)],
    ),
    Mistake(
        "move-name",
        _("the ball that names a move"),
        _(
            "It names a move by the wrong cell. Give the row and column of the group's leftmost, "
            "and then lowest, ball, from 1 at the bottom left."
        ),
        one_game,
        [*map(_named_by, _WRONG_SCANS), {"naming_tile": _corner}],
        catch_all={"naming_tile": None},
    ),
    Mistake(
        "bonus",
        _("the bonus"),
        _("It gets the bonus wrong. 1000 points are added if no ball is left, and only then."),
        one_game,
        [
            {"bonus": lambda left: 0},
            {"bonus": lambda left: BONUS},
            {"bonus": lambda left: BONUS if left <= 1 else 0},
        ],
        catch_all={"bonus": lambda left: 0 if left else None},
    ),
    Mistake(
        "empty-columns",
        _("empty columns"),
        _("It does not close every empty column by moving the columns on its right to the left."),
        one_game,
        [{"closing": closing} for closing in (close_none, close_rightward, *PARTIAL_CLOSINGS)],
    ),
    Mistake(
        "row-order",
        _("the order of rows"),
        _("It has the rows upside down. The input starts with the top row."),
        one_game,
        [{"reads_bottom_first": True}],
    ),
    Mistake(
        "smallest-group",
        _("the smallest group"),
        _(
            "It ends the game at the wrong time. Play goes on while there is a group of two or more."
        ),
        one_game,
        [{"smallest_group": 1}, {"smallest_group": 3}],
    ),
    Mistake(
        "diagonal-neighbors",
        _("diagonal neighbors"),
        _("It joins tiles that touch at a corner. A group is joined only by its tiles' sides."),
        one_game,
        [{"neighbors": SIDES_AND_CORNERS}],
    ),
    Mistake(
        "state-kept",
        _("state between games"),
        _("Something is left over from the game before. Reset all arrays, counts and flags."),
        two_games,
        [{"keeps_score": True}, {"keeps_move_number": True}],
    ),
    Mistake(
        "one-ball",
        _("one ball left"),
        _("It prints '1 ball'. The word is 'balls' for any number."),
        one_game,
        [{"word_for_one": "ball"}],
    ),
]
