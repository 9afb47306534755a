"""The usual mistakes in UVa 339, each as the switches of model.py that make it."""

from gettext import gettext as _
from itertools import combinations

from tilefall.contest.column_model import (
    PARTIAL_CLOSINGS,
    SIDES_AND_CORNERS,
    close_none,
    close_rightward,
)
from tilefall.contest.mistakes.model import Mistake, Switches
from tilefall.contest.outputs import trimmed, without_white_space
from tilefall.contest.uva339.cases import case_with_zero_picks, one_game, several_games

_FLIPS = "reads_top_first", "picks_count_from_top", "prints_bottom_first"

HABITS: list[Switches] = []

# Catch-alls are tried in this order. That for the spacing must be first, since a wrong blank line
# between games would also pass for state that is kept.
MISTAKES = [
    Mistake(
        "spacing",
        _("the output's spacing"),
        _(
            "Its spaces or blank lines are wrong. Print every row in full after four spaces, with "
            "a space for an empty cell, and a blank line only between games."
        ),
        None,
        [{"tidy": trimmed}],
        catch_all={"tidy": without_white_space},
    ),
    Mistake(
        "empty-rows-left-out",
        _("empty rows"),
        _("It leaves out empty rows. All M rows are printed, even those with only spaces."),
        one_game,
        [{"prints_empty_rows": False}],
    ),
    Mistake(
        "row-order",
        _("the order of rows"),
        _(
            "It has the rows upside down. The input and the picks count from the bottom row, but "
            "the output starts with the top row."
        ),
        one_game,
        [
            dict.fromkeys(flips, True)
            for count in (1, 2, 3)
            for flips in combinations(_FLIPS, count)
        ],
    ),
    Mistake(
        "zero-is-empty",
        _("color 0"),
        _("It takes 0 for an empty cell. 0 is a color like any other."),
        one_game,
        [{"zero": way} for way in ("hole", "hole that closes at once", "never picked", "unseen")],
        catch_all={"unknown_after": "color 0"},
    ),
    Mistake(
        "adjacent-empty-columns",
        _("columns that empty together"),
        _("When several columns are empty at once, it does not close them all."),
        one_game,
        [{"closing": closing} for closing in PARTIAL_CLOSINGS],
        catch_all={"unknown_after": "two gaps"},
    ),
    Mistake(
        "empty-columns",
        _("empty columns"),
        _("It does not close an empty column by moving the columns on its right to the left."),
        one_game,
        [{"closing": close_none}, {"closing": close_rightward}],
    ),
    Mistake(
        "lone-tile-removed",
        _("a pick on a lone tile"),
        _("It removes a lone tile. A pick counts only in a group of two or more."),
        one_game,
        [{"smallest_group": 1}],
    ),
    Mistake(
        "pair-not-removed",
        _("groups of two"),
        _("It leaves a group of two. Two tiles are enough."),
        one_game,
        [{"smallest_group": 3}],
    ),
    Mistake(
        "diagonal-neighbors",
        _("diagonal neighbors"),
        _("It joins tiles that touch at a corner. A group is joined only by its tiles' sides."),
        one_game,
        [{"neighbors": SIDES_AND_CORNERS}],
    ),
    Mistake(
        "column-before-row",
        _("row before column"),
        _("It reads a pick as column and row. The row comes first."),
        one_game,
        [{"picks_column_first": True}],
    ),
    Mistake(
        "bad-pick-not-ignored",
        _("ignored picks"),
        _(
            "It acts on a pick where there is no tile. Such a pick is ignored, and the game goes on."
        ),
        one_game,
        [{"pick_off_grid": "moved onto it"}, {"stops_at_ignored_pick": True}],
    ),
    Mistake(
        "picks-after-win",
        _("picks after a win"),
        _("It goes wrong after a win. The remaining picks must be read up to 0 0, and ignored."),
        several_games,
        [{"picks_read_after_win": 0}, {"picks_read_after_win": 1}],
        catch_all={"unknown_after": "pick after a win"},
    ),
    Mistake(
        "first-game-only",
        _("several games"),
        _("It stops after the first game. Games follow one another until M or N is 0."),
        several_games,
        [{"most_games": 1}],
    ),
    Mistake(
        "grid-number",
        _("the grids' numbers"),
        _("It numbers the grids wrongly. They count up from 1."),
        several_games,
        [{"grid_number": lambda number: 1}, {"grid_number": lambda number: number - 1}],
    ),
    Mistake(
        "state-kept",
        _("state between games"),
        _("Something is left over from the game before. Reset all arrays, counts and flags."),
        several_games,
        [{"keeps_win": True}],
        catch_all={"unknown_after": "later game"},
    ),
    Mistake(
        "stops-at-one-zero",
        _("a pick with one 0"),
        _(
            "It stops at a pick with one 0. By the statement only 0 0 ends the picks, and 0 3 is "
            "off the grid."
        ),
        case_with_zero_picks,
        [
            {"ends_picks": lambda pick: 0 in pick},
            {"ends_picks": lambda pick: pick[0] == 0},
            {"ends_picks": lambda pick: pick[1] == 0},
        ],
        disputed=True,
    ),
]
