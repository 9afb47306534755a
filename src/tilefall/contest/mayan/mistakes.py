"""The usual mistakes in NOIP Mayan, each as the switches of model.py that make it."""

from gettext import gettext as _

from tilefall.contest.mayan.cases import (
    case_with_several_runs,
    medium_case,
    small_case,
    tall_case,
    tiny_case,
)
from tilefall.contest.mayan.physics import (
    ScanOrder,
    fall_fully,
    fall_into_gaps,
    fall_lowest_tiles,
    fall_one_column,
    fall_one_row,
    first_color,
    first_run,
    one_direction,
    unless_crossed,
    unless_same_start,
)
from tilefall.contest.mistakes.model import WHERE_VARIANTS_FAIL, Mistake, Switches
from tilefall.formats.noip import HEIGHT, WIDTH

_NO_TOP_ROW = WIDTH, HEIGHT - 1
_NO_LAST_COLUMN = WIDTH - 1, HEIGHT
_NOWHERE = WIDTH, 0
_ALL_LOOPS_SHORT: dict[str, object] = dict.fromkeys(
    ["area_moved_from", "across_area", "upright_area", "fall_area"], _NO_LAST_COLUMN
)

# The orders in which nested loops come upon runs.
_SCANS: list[ScanOrder] = [
    lambda x, y, upright: (x, y, upright),
    lambda x, y, upright: (x, y, not upright),
    lambda x, y, upright: (y, x, upright),
    lambda x, y, upright: (y, x, not upright),
    lambda x, y, upright: (upright, y, x),
    lambda x, y, upright: (not upright, x, y),
]
_NO_FALL = tuple  # leaves a grid as it is

_STEPWISE_FALLS: list[Switches] = [
    {"fall_after_move": first, "fall_after_removal": step, "falls_until_rest": True}
    for step in (fall_one_row, fall_into_gaps, fall_lowest_tiles, fall_one_column)
    for first in (_NO_FALL, step, fall_fully)
]


def _ignoring(area: tuple[int, int]) -> list[Switches]:
    """Loops that stop short: over the moves, the runs or the falling tiles, or the input."""
    in_moves, in_fall = {"area_moved_from": area}, {"fall_area": area}
    in_runs = {"across_area": area, "upright_area": area}
    return [
        in_moves,
        in_runs,
        in_fall,
        in_moves | in_runs,
        in_runs | in_fall,
        in_moves | in_runs | in_fall,
        {"upright_area": area},
        {"area_read": area},
    ]


HABITS: list[Switches] = [
    {"swaps_leftward": False},
    {"looks_above_a_gap": False},
    {"rows_checked": 1},
    {"prunes_rare_colors": True},
]

MISTAKES = [
    Mistake(
        "no-cascade",
        _("cascades"),
        _(
            "It stops removing too soon: runs that form when tiles fall must go too, again and again."
        ),
        medium_case,
        [
            {"most_removals": 1},
            {"most_removals": 2},
            {"fall_after_removal": _NO_FALL},
        ],
    ),
    Mistake(
        "crossing-runs",
        _("crossing runs"),
        _(
            "It does not remove all runs at once, so a run that crosses another, or forms at the "
            "same time, is broken. Mark all runs first, and then remove them."
        ),
        case_with_several_runs,
        [
            *({"erases_while_scanning": order} for order in _SCANS),
            *({"chosen_runs": unless_crossed(upright)} for upright in (False, True)),
            *({"chosen_runs": unless_same_start(upright)} for upright in (False, True)),
            # In these, tiles fall before it looks for the other runs.
            *({"chosen_runs": one_direction(upright)} for upright in (False, True)),
            *({"chosen_runs": first_run(order)} for order in _SCANS),
            *({"chosen_runs": first_color(order)} for order in _SCANS[:4:2]),
        ],
        catch_all=WHERE_VARIANTS_FAIL,
    ),
    Mistake(
        "long-runs",
        _("runs longer than three"),
        _("It goes wrong on a run of more than three tiles. The whole run must go."),
        medium_case,
        [
            {"part_removed": lambda run: run[:3]},
            {"part_removed": lambda run: run[-3:]},
            {"part_removed": lambda run: run[:4]},
            {"part_removed": lambda run: run[: len(run) // 3 * 3]},
            {"part_removed": lambda run: run if len(run) == 3 else ()},
        ],
    ),
    Mistake(
        "no-fall-after-move",
        _("falling after a move"),
        _(
            "It leaves tiles in the air after a move. The moved tile and those that stood on it "
            "must fall, even if nothing is removed."
        ),
        small_case,
        [
            {"fall_after_move": _NO_FALL},
            {"fall_after_move": "column left"},
            {"fall_after_move": "column entered"},
        ],
    ),
    Mistake(
        "match-in-mid-fall",
        _("runs in mid-fall"),
        _("It removes runs while tiles are still falling. Nothing goes until all have landed."),
        medium_case,
        [{"fall_after_move": _NO_FALL, "falls_until_rest": True}, *_STEPWISE_FALLS],
        catch_all=WHERE_VARIANTS_FAIL,
    ),
    Mistake(
        "short-fall",
        _("long falls"),
        _("Its tiles stop falling too soon. Each must fall as far as it can."),
        medium_case,
        [
            {"fall_after_move": fall, "fall_after_removal": fall}
            for fall in (fall_one_row, fall_into_gaps, fall_lowest_tiles)
        ],
    ),
    Mistake(
        "top-row-ignored",
        _("the top row"),
        _("It overlooks the top row, y = 6. Check the bounds of the loops over y."),
        tall_case,
        _ignoring(_NO_TOP_ROW),
    ),
    Mistake(
        "last-column-ignored",
        _("the last column"),
        _("It overlooks the last column, x = 4. Check the bounds of the loops over x."),
        small_case,
        [
            *_ignoring(_NO_LAST_COLUMN),
            {"across_area": _NO_LAST_COLUMN},
            {"columns_checked": WIDTH - 1},
            {"columns_moved_into": WIDTH - 1},
            _ALL_LOOPS_SHORT | {"columns_checked": WIDTH - 1},
            _ALL_LOOPS_SHORT | {"columns_moved_into": WIDTH - 1},
            {"columns_moved_into": WIDTH - 1, "area_moved_from": _NO_LAST_COLUMN},
        ],
    ),
    Mistake(
        "full-column-misread",
        _("reading a full column"),
        _("It misreads a column of seven tiles, which is followed by a 0 like any other."),
        tall_case,
        [{"numbers_in_a_column": HEIGHT}],
    ),
    Mistake(
        "no-left-move",
        _("moves to the left"),
        _("It leaves out moves to the left. They are needed where the cell on the left is empty."),
        tiny_case,
        [
            {"columns_moving_left": range(0)},
            {"columns_moving_left": range(WIDTH - 1, WIDTH)},
        ],
    ),
    Mistake(
        "empty-cell-moved",
        _("moving an empty cell"),
        _("It tries moves from empty cells. Only a tile can be moved."),
        tiny_case,
        [{"moves_empty_cells": "onto a tile"}, {"moves_empty_cells": "always"}],
    ),
    Mistake(
        "y-before-x",
        _("x before y"),
        _("It tries moves row by row. The first solution is the one by x, and then by y."),
        small_case,
        [{"order": lambda x, y, g: (y, x, -g)}],
    ),
    Mistake(
        "one-direction-only",
        _("runs in both directions"),
        _("It finds runs in one direction only. Both horizontal and vertical ones go."),
        small_case,
        [{"across_area": _NOWHERE}, {"upright_area": _NOWHERE}],
    ),
    Mistake(
        "neighbors-removed",
        _("tiles beside a run"),
        _("It also removes tiles that only touch a run. Just those in a line of three or more go."),
        medium_case,
        [{"takes_neighbors": True}],
    ),
    Mistake(
        "no-equal-swap",
        _("swapping equal colors"),
        _("It never swaps equal colors. By the statement, that is a legal way to spend a move."),
        tiny_case,
        [{"swaps_equal_colors": False}],
        disputed=True,
    ),
    Mistake(
        "clears-early",
        _("clearing early"),
        _("It accepts a solution of fewer than n moves. The statement asks for exactly n."),
        tiny_case,
        [{"fewer_moves": "first found"}, {"fewer_moves": "shortest"}],
        disputed=True,
    ),
    Mistake(
        "left-before-right",
        _("right before left"),
        _("It tries left before right. The statement orders moves by x, then y, then 1 before -1."),
        tiny_case,
        [
            {"order": lambda x, y, g: (x, y, g)},
            # It finds a move to the left when it comes to the empty cell that is moved into.
            {"order": lambda x, y, g: (min(x, x + g), y, -g)},
        ],
        disputed=True,
    ),
    Mistake(
        "starting-run",
        _("a run in the starting board"),
        _(
            "It differs where the board starts with a run. The statement rules that out; here the "
            "run waits for the first move."
        ),
        None,
        [{"handles_starting_run": False}],
        disputed=True,
    ),
]
