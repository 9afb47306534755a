"""All that a reading must pass to be sure: the reader's own odds, the pixels, and the rules."""

from typing import NamedTuple

import numpy as np

from tilefall.vision.values import Hints
from training.reader.reading import copies
from training.reader.reading.kinds import Kinds
from training.reader.reading.signals import Mark, Mishap
from training.reader.reading.stack import Stack

UPRIGHT = "whether the picture is upright (turn it if not)"
WHOLE = "whether the picture shows the whole board"
GRID = "of the grid"
SIDES = "where the board's sides are"
GRAY = "of the colors, as the picture is gray"
TILE = "whether there is a tile at"
COLOR = "of the color of"

# The log odds that a reading needs in its favor. `score.py` shows what others would cost.
_TILE_ODDS, _KIND_ODDS, _READABLE_ODDS = 2.0, 1.5, 1.0
_MISHAP_ODDS = {
    Mishap.NO_BOARD: (GRID, 1.0),
    Mishap.CUT: (WHOLE, 1.0),
    Mishap.COVERED: (WHOLE, 1.0),
    Mishap.SIDEWAYS: (UPRIGHT, 0.5),
    Mishap.UPSIDE_DOWN: (UPRIGHT, 0.5),
    Mishap.GRAY: (GRAY, 0.5),
}
_SUSPECT_ODDS = 3.5  # against a mishap that the board's size points to
_FLUSH = 0.2  # cells; nearer to the picture's edge, a lost tile would leave no trace
_MANY_TILES = 40
_RUN = 3  # tiles that go together in a puzzle with walls


class Check(NamedTuple):
    name: str
    doubt: str  # what the user is told that the reader is unsure of
    margins: np.ndarray  # for the whole, or for each cell of the window; under 0 is a doubt


def rule(name: str, doubt: str, is_broken: np.ndarray | bool) -> Check:
    return Check(name, doubt, np.where(is_broken, -np.inf, np.inf))


def mishap_checks(stack: Stack, game: Hints) -> list[Check]:
    size = len(stack.columns), len(stack.rows)
    suspected = {
        Mishap.CUT: _may_be_cut(stack, game),
        Mishap.SIDEWAYS: stack.is_full and size not in game.sizes and size[::-1] in game.sizes,
    }
    checks = []
    for mishap, (doubt, needed) in _MISHAP_ODDS.items():
        margin = -stack.mishaps[mishap] - (_SUSPECT_ODDS if suspected.get(mishap) else needed)
        checks.append(Check(mishap.name.lower(), doubt, margin))
    return checks


def _may_be_cut(stack: Stack, game: Hints) -> bool:
    """Whether the stack touches an edge of the picture and is smaller that way than is usual."""
    size = len(stack.columns), len(stack.rows)
    for axis in 0, 1:
        lengths = [usual[axis] for usual in game.sizes]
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
        Check("tile", TILE, np.where(stack.tiles, odds, -odds) - _TILE_ODDS),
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
        Check("kind", COLOR, on_cells(kinds.odds - _KIND_ODDS, np.inf)),
        Check("unreadable", COLOR, on_cells(readable - _READABLE_ODDS, np.inf)),
        rule("copies", COLOR, on_cells(contradicted, False)),
        rule("lonely", COLOR, on_cells(_lonely(labels, cells), False)),
        rule("too few", COLOR, on_cells(too_few, False)),
    ]


def _lonely(labels: np.ndarray, cells: np.ndarray) -> np.ndarray:
    """Among many tiles, a kind that is one group is most often a selection or a cursor."""
    groups = copies.components(copies.touching(cells) & (labels[:, None] == labels))
    counts = np.bincount(labels[np.unique(groups)])
    return (counts[labels] == 1) & (len(labels) >= _MANY_TILES)
