"""A second look at the finished stack, for cells that the weighed clues got wrong with no doubt.

The clues judge a kind as a whole, and much by its color. These checks look at drawings and seams.
"""

import numpy as np

from tilefall.vision.cells import ABOVE, DULL, Cells, chroma, detail, distance, neighbors, unit
from tilefall.vision.pitch import strongest
from tilefall.vision.stack import Stack, could_rest

_COPY = 10  # levels between two copies of a tile
_ENCLOSED = 0.8  # the share of a kind's sides that have an edge; a strip of scenery has up to 0.75
_SEAM = 6  # the least step in level between two tiles that are drawn apart
_STRAYS = 0.02  # the share of tiles that may lack a seam on a board that has them
_DRAWN = 2  # the least strength of the edges, or of the contrast, inside a drawing
_SAME_EDGES, _ROUND = 0.8, 0.4  # correlations: with a tile's edges, and with a quarter turn


def oversights(stack: Stack, open_columns: range) -> np.ndarray:
    """Cells that may hold a tile though the stack has none there, or the other way around.

    A tile may stand anywhere on the floor of `open_columns`, however far from the stack.
    """
    cells, tiles = stack.cells, stack.tiles
    is_seamless = _seamless(cells)
    is_firm = tiles & np.maximum.accumulate(tiles & ~is_seamless)  # has seams, or is under such
    twins = cells.kinds_around(is_firm) == cells.kinds[..., None]
    seams = cells.closed[twins & is_firm[..., None]]
    has_seams = bool(2 * seams.sum() > len(seams))
    is_strict = has_seams and (is_firm & is_seamless).sum() <= _STRAYS * stack.count
    scenery = (tiles & ~is_firm & is_strict) | _copied_elsewhere(cells, tiles)

    floor = np.zeros_like(tiles)
    floor[stack.span[1][-1], max(0, open_columns.start) : open_columns.stop] = True
    loners = floor & cells.stands_out & (chroma(cells.middles) > DULL)
    lookalikes = _lookalikes(cells, tiles)
    lost = loners | ((floor | could_rest(tiles)) & lookalikes)
    return scenery | (lost & ~tiles) | _lost_kinds(cells, tiles, lookalikes, has_seams)


def _drawings(cells: Cells) -> np.ndarray:
    return cells.patches[:, :, 2:-2, 2:-2].reshape(*cells.kinds.shape, -1, 3)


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


def _copied_elsewhere(cells: Cells, tiles: np.ndarray) -> np.ndarray:
    """Tiles of a kind that carries no other, and has a copy outside the stack."""
    drawings, found = _drawings(cells), np.zeros_like(tiles)
    outside = drawings[~tiles]
    above = cells.kinds_around(tiles)[..., ABOVE]
    carries = tiles & (above >= 0) & (above != cells.kinds)
    for kind in np.setdiff1d(cells.kinds[tiles], cells.kinds[carries]):
        mine = tiles & (cells.kinds == kind)
        if (distance(outside, np.median(drawings[mine], axis=0)) < _COPY).any():
            found |= mine
    return found


def _lookalikes(cells: Cells, tiles: np.ndarray) -> np.ndarray:
    """Cells that have the drawing of some kind of tile, or its bright color."""
    edges = unit(cells.outlines[:, :, 2:-2, 2:-2].reshape(*tiles.shape, -1))
    inside, found = detail(cells.outlines), np.zeros_like(tiles)
    for kind in np.unique(cells.kinds[tiles]):
        mine = tiles & (cells.kinds == kind)
        usual, color = inside[mine].mean(), cells.middles[mine].mean(axis=0)
        if usual > _DRAWN:
            found |= (edges @ unit(edges[mine].mean(axis=0)) > _SAME_EDGES) & (inside > usual / 3)
        if chroma(color) > DULL:
            found |= strongest(cells.middles - color) < _COPY
    return found


def _is_round(patches: np.ndarray) -> bool:
    """Whether they show a shape that a quarter turn leaves alike, as a strip's is not."""
    shape = np.median(patches, axis=0)[1:-1, 1:-1]
    shape -= shape.mean(axis=(0, 1))
    return bool(shape.std() > _DRAWN and (shape * np.rot90(shape)).mean() > _ROUND * shape.var())


def _lost_kinds(
    cells: Cells, tiles: np.ndarray, lookalikes: np.ndarray, has_seams: bool
) -> np.ndarray:
    """Cells by the stack whose copies would all stand with it. A background's would float."""
    drawings, lost, floor = _drawings(cells), np.zeros_like(tiles), np.nonzero(tiles)[0].max()
    todo = neighbors(tiles, 0).any(axis=2) & ~tiles
    while todo.any():
        copies = ~tiles & (distance(drawings, drawings[todo][0]) < _COPY)
        todo &= ~copies
        rows, columns = np.nonzero(both := tiles | copies)
        stands = (both | lookalikes)[rows + (rows < rows.max()), columns].all()
        is_level = len(rows) == (np.ptp(rows) + 1) * (np.ptp(columns) + 1)  # as with empty slots
        if copies.sum() < 2 or not stands or is_level:
            continue
        if has_seams or rows.max() > floor:
            is_bounded = cells.closed[copies].mean() > _ENCLOSED
        else:
            is_bounded = (cells.closed | neighbors(both, 1))[copies].all()
        if is_bounded or _is_round(cells.patches[copies]):
            lost |= copies
    return lost
