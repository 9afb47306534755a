"""A second look at the finished stack, for cells that the weighed clues were sure of and got wrong.

The clues judge a kind as a whole, by its color above all. These checks look at drawings and seams.
"""

import numpy as np

from tilefall.vision.cells import DULL, Cells, chroma, distance, neighbors, unit
from tilefall.vision.pitch import strongest
from tilefall.vision.stack import Stack, could_rest

_COPY = 10  # levels between the drawings of two copies of a tile
_ENCLOSED, _ENCLOSED_LINE = 0.7, 0.8  # shares of a kind's sides; a strip of scenery has up to 0.75
_SEAM = 6  # the least step in level between two tiles that are drawn apart
_STRAYS = 0.02  # the share of tiles that may lack a seam on a board that has them
_DRAWN = 2  # the least strength of the edges inside a tile that has a drawing
_SAME_EDGES = 0.8  # a correlation


def oversights(stack: Stack, open_columns: range) -> np.ndarray:
    """Cells that may hold a tile though the stack has none there, or the other way around.

    A tile may stand anywhere on the floor of `open_columns`, however far from the stack.
    """
    cells, tiles = stack.cells, stack.tiles
    is_seamless = _seamless(cells)
    is_firm = tiles & np.maximum.accumulate(tiles & ~is_seamless)  # has seams, or is under such
    twins = neighbors(np.where(is_firm, cells.kinds, -1), -1) == cells.kinds[..., None]
    seams = cells.closed[twins & is_firm[..., None]]
    has_seams = bool(2 * seams.sum() > len(seams))
    is_strict = has_seams and (is_firm & is_seamless).sum() <= _STRAYS * stack.count
    scenery = tiles & ~is_firm & is_strict

    floor = np.zeros_like(tiles)
    floor[stack.span[1][-1], max(0, open_columns.start) : open_columns.stop] = True
    loners = floor & cells.stands_out & (chroma(cells.middles) > DULL)
    lost = (floor | could_rest(tiles)) & _lookalikes(cells, tiles)
    return scenery | ((loners | lost) & ~tiles) | _lost_kinds(cells, tiles, has_seams)


def _seamless(cells: Cells) -> np.ndarray:
    """Cells from whose middle no edge lies on the way to that of some neighbor."""
    steps = cells.outlines**2
    down = np.maximum(steps[:-1, :, 6:, 4:8], steps[1:, :, :6, 4:8]).max(axis=2).mean(axis=2)
    across = np.maximum(steps[:, :-1, 4:8, 6:], steps[:, 1:, 4:8, :6]).max(axis=3).mean(axis=2)
    found = np.zeros(cells.kinds.shape, bool)
    for part in np.s_[:-1], np.s_[1:]:
        found[part] |= down < _SEAM
        found[:, part] |= across < _SEAM
    return found


def _lost_kinds(cells: Cells, tiles: np.ndarray, has_seams: bool) -> np.ndarray:
    """Cells by the stack whose copies would all stand with it. A background's would float."""
    drawings = cells.patches[:, :, 2:-2, 2:-2].reshape(*tiles.shape, -1, 3)
    lost, floor = np.zeros_like(tiles), np.nonzero(tiles)[0].max()
    todo = neighbors(tiles, 0).any(axis=2) & ~tiles
    while todo.any():
        copies = ~tiles & (distance(drawings, drawings[todo][0]) < _COPY)
        todo &= ~copies
        rows, columns = np.nonzero(both := tiles | copies)
        stands = both[rows + (rows < rows.max()), columns].all()
        is_level = len(rows) == (np.ptp(rows) + 1) * (np.ptp(columns) + 1)  # as with empty slots
        if copies.sum() < 2 or not stands or is_level:
            continue
        if has_seams or rows.max() > floor:
            is_line = min(map(np.ptp, np.nonzero(copies))) == 0
            is_bounded = cells.closed[copies].mean() > (_ENCLOSED_LINE if is_line else _ENCLOSED)
        else:
            is_bounded = (cells.closed | neighbors(both, 1))[copies].all()
        lost |= copies & is_bounded
    return lost


def _lookalikes(cells: Cells, tiles: np.ndarray) -> np.ndarray:
    """Cells that have the drawing of some kind of tile, or its bright color."""
    edges = unit(cells.outlines[:, :, 2:-2, 2:-2].reshape(*tiles.shape, -1))
    detail = cells.outlines[:, :, 3:-3, 3:-3].mean(axis=(2, 3))
    found = np.zeros_like(tiles)
    for kind in np.unique(cells.kinds[tiles]):
        mine = tiles & (cells.kinds == kind)
        usual, color = detail[mine].mean(), cells.middles[mine].mean(axis=0)
        if usual > _DRAWN:
            found |= (edges @ unit(edges[mine].mean(axis=0)) > _SAME_EDGES) & (detail > usual / 3)
        if chroma(color) > DULL:
            found |= strongest(cells.middles - color) < _COPY
    return found
