"""Which cells hold tiles. Tiles repeat, have edges, and rest on one floor or on each other."""

from dataclasses import dataclass

import numpy as np

from tilefall.vision.cells import Cells, neighbors
from tilefall.vision.clues import Kinds
from tilefall.vision.lattice import Lattice

_GAP_COST = 0.4  # of an empty column inside the stack, in tiles


@dataclass(frozen=True)
class Stack:
    cells: Cells
    tiles: np.ndarray  # whether each cell holds a tile
    doubtful: np.ndarray  # whether that might be wrong
    worth: float  # about the number of tiles that repeat an earlier one

    @property
    def span(self) -> tuple[range, range]:
        """The columns and the rows that the tiles reach."""
        rows, columns = np.nonzero(self.tiles)
        return range(columns.min(), columns.max() + 1), range(rows.min(), rows.max() + 1)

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


def find_stack(cells: Cells, is_framed: bool = False) -> Stack | None:
    kinds = Kinds(cells)
    tiles = _heaviest(kinds.first_guess(), is_framed)
    for _ in range(2):
        if not (tiles & kinds.likely[cells.kinds]).any():
            return None
        odds = kinds.odds(tiles)
        tiles = _heaviest(np.clip(odds / 4, -1, 1), is_framed)
    if not tiles.any():
        return None
    near = neighbors(tiles, 0)
    resting = near[..., 3]
    floor = np.nonzero(tiles)[0].max()
    resting[floor] = near[floor, :, :2].any(axis=1)
    doubtful = np.where(tiles, odds < 1, resting & (odds > -1.5) | near.any(axis=2) & (odds > 3))
    worth = np.clip(odds / 4, -1, 1)[tiles].sum() - len(np.unique(cells.kinds[tiles & (odds > 0)]))
    return Stack(cells, tiles, doubtful, float(worth))
