"""All that a reading must pass to be sure: the reader's own odds, the pixels, and the rules.

A check gives log odds that the reading is right in one respect. What they must reach is set for
each check by training/reader/calibrate.py. The odds of a *rule* are infinite, one way or the other.
"""

from typing import NamedTuple

import numpy as np

from tilefall.vision import copies
from tilefall.vision.groups import groups
from tilefall.vision.kinds import Kinds
from tilefall.vision.signals import Mark, Mishap
from tilefall.vision.stack import Stack
from tilefall.vision.values import Hints, Size

UPRIGHT = "whether the picture is upright (turn it if not)"
WHOLE = "whether the picture shows the whole board"
GRID = "of the grid"
SIDES = "where the board's sides are"
GRAY = "of the colors, as the picture is gray"
TILE = "whether there is a tile at"
COLOR = "of the color of"

_MISHAP_DOUBTS = {
    Mishap.NO_BOARD: GRID,
    Mishap.CUT: WHOLE,
    Mishap.COVERED: WHOLE,
    Mishap.SIDEWAYS: UPRIGHT,
    Mishap.UPSIDE_DOWN: UPRIGHT,
    Mishap.GRAY: GRAY,
}
_FLUSH = 0.2  # cells; nearer to the picture's edge, a lost tile would leave no trace
_MANY_TILES = 40
_RUN = 3  # tiles that go together in a puzzle with walls


class Check(NamedTuple):
    name: str
    doubt: str  # what the user is told that the reader is unsure of
    odds: np.ndarray  # for the whole, or for each cell of the window


def rule(name: str, doubt: str, is_broken: np.ndarray | bool) -> Check:
    return Check(name, doubt, np.where(is_broken, -np.inf, np.inf))


def mishap_checks(
    stack: Stack, evidence: dict[Mishap, float], game: Hints, given_size: Size | None
) -> list[Check]:
    """A mishap that the board's size points to is a check of its own, with its own threshold."""
    sizes = (given_size,) if given_size else game.sizes
    size = len(stack.columns), len(stack.rows)
    suspected = {
        Mishap.CUT: _may_be_cut(stack, sizes),
        Mishap.SIDEWAYS: stack.is_full and size not in sizes and size[::-1] in sizes,
    }
    checks = []
    for mishap, doubt in _MISHAP_DOUBTS.items():
        name = mishap.name.lower().replace("_", " ")
        if suspected.get(mishap):
            name += ", suspected"
        checks.append(Check(name, doubt, -stack.mishaps[mishap] - evidence.get(mishap, 0)))
    return checks


def _may_be_cut(stack: Stack, sizes: tuple[Size, ...]) -> bool:
    """Whether the stack touches an edge of the picture and is smaller that way than is usual."""
    size = len(stack.columns), len(stack.rows)
    for axis in 0, 1:
        lengths = [usual[axis] for usual in sizes]
        is_small = size[axis] not in lengths and size[axis] < max(lengths)
        if is_small and stack.rooms[axis::2].min() < _FLUSH:
            return True
    return False


def tile_checks(stack: Stack, game: Hints) -> list[Check]:
    odds = stack.marks[..., Mark.TILE]
    gaps = np.zeros_like(stack.tiles)
    if game.closes != "none":
        gaps[stack.rows[-1], stack.columns] = ~stack.tiles[stack.rows[-1], stack.columns]
    return [
        Check("tile", TILE, np.where(stack.tiles, odds, -odds)),
        rule("gap", TILE, gaps),
    ]


def kind_checks(stack: Stack, game: Hints, kinds: Kinds) -> list[Check]:
    def on_cells(values: np.ndarray, elsewhere: float) -> np.ndarray:
        cells = np.full(stack.tiles.shape, elsewhere)
        cells[stack.tiles] = values
        return cells

    cells, labels = np.argwhere(stack.tiles), kinds.labels
    readable = -stack.marks[stack.tiles][:, Mark.UNREADABLE]
    contradicted = copies.contradicted(stack.patches(), labels, cells)
    too_few = game.walls & (np.bincount(labels)[labels] < _RUN)
    return [
        Check("kind", COLOR, on_cells(kinds.odds, np.inf)),
        Check("unreadable", COLOR, on_cells(readable, np.inf)),
        rule("copies", COLOR, on_cells(contradicted, False)),
        rule("lonely", COLOR, on_cells(_lonely(labels, cells), False)),
        rule("too few", COLOR, on_cells(too_few, False)),
    ]


def _lonely(labels: np.ndarray, cells: np.ndarray) -> np.ndarray:
    """Among many tiles, a kind that is one group is most often a selection or a cursor."""
    counts = np.bincount(labels[np.unique(groups(cells, labels))])
    return (counts[labels] == 1) & (len(labels) >= _MANY_TILES)
