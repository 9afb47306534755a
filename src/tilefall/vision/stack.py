"""Which cells hold tiles. Tiles repeat, have edges, and rest on one floor or on each other."""

import math
from dataclasses import dataclass

import numpy as np

from tilefall.vision.cells import (
    ABOVE,
    ALIKE,
    BELOW,
    DULL,
    LEFT,
    RIGHT,
    Cells,
    chroma,
    distance,
    neighbors,
)
from tilefall.vision.clues import Kinds
from tilefall.vision.lattice import Lattice
from tilefall.vision.values import Size

_GAP_COST = 0.4  # of an empty column inside the stack, in tiles
_REACH = 4  # further empty columns that a sure tile is worth
_KIND_COST = 0.7  # the first tile of a kind says little, as anything looks like itself
_SURE = 3  # log odds


@dataclass(frozen=True)
class Stack:
    cells: Cells
    tiles: np.ndarray  # whether each cell holds a tile
    doubtful: np.ndarray  # whether that might be wrong
    worth: float  # about the number of tiles that repeat an earlier one
    overhang: float = 0  # about how many more tiles would stand if the picture were turned

    @property
    def count(self) -> int:
        return int(self.tiles.sum())

    @property
    def spread(self) -> float:
        """How many levels the tiles that repeat stray from the mean of their kind."""
        looks, kinds = self.cells.looks[self.tiles], self.cells.kinds[self.tiles]
        copies = (looks[kinds == kind] for kind in np.flatnonzero(np.bincount(kinds) > 1))
        gaps = [distance(group, group.mean(axis=0)) for group in copies]
        return float(np.concatenate(gaps).mean()) if gaps else ALIKE / 2

    @property
    def span(self) -> tuple[range, range]:
        """The columns and the rows that the tiles reach."""
        rows, columns = np.nonzero(self.tiles)
        return range(columns.min(), columns.max() + 1), range(rows.min(), rows.max() + 1)

    @property
    def size(self) -> Size:
        columns, rows = self.span
        return len(columns), len(rows)

    @property
    def is_full(self) -> bool:
        return self.count == math.prod(self.size)

    @property
    def lattice(self) -> Lattice:
        return self.cells.lattice.part(*self.span)


def _heaviest(weights: np.ndarray, is_framed: bool) -> np.ndarray:
    """The stack of cells with the greatest total weight. Framed, it stands on the last row."""
    rows, columns = weights.shape
    above = np.vstack([np.zeros(columns), weights.cumsum(axis=0)])
    gains = (above - np.minimum.accumulate(above))[1:]  # by floor, of each column's best height
    floor, first, last = rows - 1, 0, columns
    if not is_framed:
        sums = np.pad(np.where(gains > 0, gains, -_GAP_COST).cumsum(axis=1), ((0, 0), (1, 0)))
        runs = sums - np.minimum.accumulate(sums, axis=1)
        floor, last = divmod(int(runs.argmax()), columns + 1)
        first = int(sums[floor, : last + 1].argmin())
    tiles = np.zeros(weights.shape, bool)
    for column in range(first, last):
        tiles[above[: floor + 2, column].argmin() : floor + 1, column] = True
    return tiles


def could_rest(tiles: np.ndarray) -> np.ndarray:
    """The cells on a tile, and those beside one on the floor."""
    near, floor = neighbors(tiles, 0), np.nonzero(tiles)[0].max()
    places = near[..., BELOW]
    places[floor] = near[floor, :, LEFT] | near[floor, :, RIGHT]
    return places


def _doubts(tiles: np.ndarray, odds: np.ndarray, least: np.ndarray) -> np.ndarray:
    """Tiles that look little like one, and cells beside the stack with more than `least` odds."""
    missed = could_rest(tiles) & (odds > least)
    floating = neighbors(tiles, 0).any(axis=2) & (odds > _SURE)
    return np.where(tiles, odds < _SURE / 3, missed | floating)


def _copies(cells: Cells, tiles: np.ndarray) -> np.ndarray:
    """Cells by the stack that copy a tile, or strips of tiles: with no edges, or off the grid."""
    copies = neighbors(tiles, 0).any(axis=2) & ~tiles
    known = cells.patches[tiles][np.unique(cells.kinds[tiles], return_index=True)[1]]
    patches = cells.patches[copies]
    is_twin = distance(patches[:, None], known).mean(axis=2).min(axis=1) < ALIKE / 2
    strips = patches[:, :, 2:-2]
    gaps = distance(strips[:, :, None], np.concatenate(known[:, :, 2:-2])).min(axis=2)
    is_drawn = strips.std(axis=2).max(axis=2) > ALIKE / 2
    copies[copies] = is_twin | (((gaps < ALIKE / 2) & is_drawn).mean(axis=1) > 0.3)
    return copies


def _slots(cells: Cells, tiles: np.ndarray) -> np.ndarray:
    """Dull tiles that only level off the stack: many, none under another kind, none left open."""
    kinds, above = cells.kinds, cells.kinds_around(tiles)[..., ABOVE]
    is_top = np.arange(len(tiles))[:, None] == np.nonzero(tiles)[0].min()
    is_tile = tiles & ~is_top & (above != kinds) | tiles & (chroma(cells.middles) > DULL)
    slots = tiles & ~np.isin(kinds, kinds[is_tile])
    return slots & (np.count_nonzero(slots & is_top) > 2)


def find_stack(cells: Cells, is_framed: bool = False) -> Stack | None:
    """The tiles among the cells. `is_framed` says that the cells are just the board's."""
    kinds = Kinds(cells)
    likely = kinds.likely[cells.kinds]
    tiles = _heaviest(np.select([likely, kinds.shaped[cells.kinds]], [1, -0.3], -1), is_framed)
    for _ in range(2):  # each guess tells better what a tile looks like
        if not (tiles & likely).any():
            return None
        odds = kinds.odds(tiles)
        weights = np.clip(odds / _SURE, -1, 1)
        # A known tile on the floor belongs to the board, even across many empty columns.
        floor, is_known = np.nonzero(tiles)[0].max(), np.isin(cells.kinds, cells.kinds[tiles])
        pull = np.zeros(tiles.shape)
        pull[floor] = _REACH * _GAP_COST * (is_known & (odds > _SURE))[floor]
        tiles = _heaviest(weights + pull, is_framed)
    if not tiles.any():
        return None
    worth = weights[tiles].sum() - _KIND_COST * len(np.unique(cells.kinds[tiles & (odds > 0)]))
    repeats = np.bincount(cells.kinds.ravel()) > 1
    least = -_SURE * np.select([repeats & kinds.stands_out, repeats], [2, 0.75], 0.5)
    least = np.where(_copies(cells, tiles), -np.inf, least[cells.kinds])
    doubtful = _doubts(tiles, odds, least) | _slots(cells, tiles)
    turned = (np.rot90(weights, turns) for turns in range(4))
    upright, *others = (each[_heaviest(each, False)].sum() for each in turned)
    return Stack(cells, tiles, doubtful, float(worth), float(max(others) - upright))
