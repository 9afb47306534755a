"""Reading the cells of a lattice, and finding the stack of tiles among them."""

import math
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from tilefall.vision.fitting import Fit
from tilefall.vision.geometry import Matrix, corners, project, scaling, shift
from tilefall.vision.image import Image
from tilefall.vision.networks import Networks
from tilefall.vision.signals import CELL, Mark
from tilefall.vision.values import Size

MOST_CELLS = 4096  # of a board; the time and the memory grow with their square
_MARGIN = 2  # cells around the stack that the reader must see
_SHORTEST_WINDOW = 7
_WIDENINGS = 3
_CERTAIN = 100  # log odds
_MIRRORED_MARKS = [Mark.TILE, Mark.UNREADABLE, Mark.RIGHT_WALL, Mark.LEFT_WALL, Mark.SELECTED]


@dataclass(frozen=True)
class Stack:
    """What the reader says of a window of cells. The arrays are by row from the top."""

    lattice: Matrix  # from the window's cells to the picture's pixels
    edges: np.ndarray  # the picture's left, top, right and bottom, in the window's cells
    pixels: np.ndarray
    marks: np.ndarray
    vectors: np.ndarray  # one set for the window, and one for its mirror image
    mishaps: np.ndarray
    floor: int | None = None  # the line that the tiles stand on, if the user has said so

    @cached_property
    def tiles(self) -> np.ndarray:
        """The likeliest set of columns that stand on one floor, so that no tile floats."""
        odds = self.marks[..., Mark.TILE]
        above = np.pad(odds.cumsum(axis=0), ((1, 0), (0, 0)))
        gains = above - np.minimum.accumulate(above)  # of the best column that ends at each line
        floor = self.floor or int(gains.sum(axis=1).argmax())
        rows = np.arange(len(odds))[:, None]
        return (above[: floor + 1].argmin(axis=0) <= rows) & (rows < floor)

    @property
    def columns(self) -> range:
        return _span(self.tiles.nonzero()[1])

    @property
    def rows(self) -> range:
        return _span(self.tiles.nonzero()[0])

    @property
    def is_full(self) -> bool:
        return self.tiles.sum() == len(self.columns) * len(self.rows)

    @property
    def rooms(self) -> np.ndarray:
        """The cells from the stack to the picture's left, top, right and bottom."""
        sides = self.columns.start, self.rows.start, self.columns.stop, self.rows.stop
        return (self.edges - sides) * (-1, -1, 1, 1)

    @property
    def outline(self) -> np.ndarray:
        """The corners of the stack, in pixels."""
        lattice = self.lattice @ shift(self.columns.start, self.rows.start)
        return corners(lattice, len(self.columns), len(self.rows))

    def fits_in(self, columns: range, rows: range) -> bool:
        return set(self.columns) <= set(columns) and set(self.rows) <= set(rows)

    def patches(self) -> np.ndarray:
        """The pixels of each tile."""
        rows, columns = self.tiles.shape
        cells = self.pixels[..., :3].reshape(rows, CELL, columns, CELL, 3).swapaxes(1, 2)
        return cells[self.tiles].astype(np.float32)


def _span(indexes: np.ndarray) -> range:
    return range(indexes.min(), indexes.max() + 1)


def read_stack(picture: Image, networks: Networks, fit: Fit, width: int) -> Stack | None:
    """Read a window that holds the stack, and any board of `width` columns around it."""
    edges = _edges(picture, fit)
    first, stop = _window(fit.cells.min(axis=1), fit.cells.max(axis=1) + 1, width, edges, _MARGIN)
    for _ in range(_WIDENINGS):
        if (stop - first - 2 * (_MARGIN + 1)).prod() > MOST_CELLS:
            return None
        lattice = fit.lattice @ shift(*first)
        stack = _read(picture, networks, lattice, stop - first, edges - np.tile(first, 2))
        if not stack.tiles.any():
            return None
        corner = first + np.array([stack.columns.start, stack.rows.start])
        ends = corner, corner + np.array([len(stack.columns), len(stack.rows)])
        least_first, least_stop = _window(*ends, width, edges, 1, shortest=0)
        if (first <= least_first).all() and (stop >= least_stop).all():
            return stack
        wider_first, wider_stop = _window(*ends, width, edges, _MARGIN + 1)
        first, stop = np.minimum(first, wider_first), np.maximum(stop, wider_stop)
    return None


def read_grid(picture: Image, networks: Networks, lattice: Matrix, size: Size) -> Stack:
    """Read a picture that is exactly a board of this size."""
    edges = np.array([0, 0, *size])
    first, stop = _window(edges[:2], edges[2:], 0, edges, _MARGIN)
    edges = edges - np.tile(first, 2)
    stack = _read(picture, networks, lattice @ shift(*first), stop - first, edges)
    left, top, right, bottom = edges
    marks = stack.marks.copy()
    marks[..., Mark.TILE] = -_CERTAIN
    marks[top:bottom, left:right] = stack.marks[top:bottom, left:right]
    return replace(stack, marks=marks, floor=int(bottom))


def _edges(picture: Image, fit: Fit) -> np.ndarray:
    """The picture's edges in cells, straight out from the middle of the tiles."""
    x, y = project(fit.lattice, *fit.cells.mean(axis=1) + 0.5)
    xs, ys = np.array([0, x, picture.width, x]), np.array([y, 0, y, picture.height])
    return project(np.linalg.inv(fit.lattice), xs, ys)[[0, 1, 0, 1], range(4)]


def _window(
    first: np.ndarray,
    stop: np.ndarray,
    width: int,
    edges: np.ndarray,
    margin: int,
    shortest: int = _SHORTEST_WINDOW,
) -> tuple[np.ndarray, np.ndarray]:
    """Cells around a stack. They go just far enough past an edge of the picture to show it."""
    around = np.array([max(margin, width - (stop[0] - first[0]) + 1), margin])
    first = np.maximum(first - around, [math.floor(edge - 0.5) for edge in edges[:2]])
    stop = np.minimum(stop + around, [math.ceil(edge + 0.5) for edge in edges[2:]])
    lacking = np.maximum(0, shortest - (stop - first))
    return first - (lacking + 1) // 2, stop + lacking // 2


def _read(
    picture: Image, networks: Networks, lattice: Matrix, size: np.ndarray, edges: np.ndarray
) -> Stack:
    """The window is read as it is and mirrored, and the odds are averaged."""
    pixels = picture.resampled(lattice @ scaling(1 / CELL, 1 / CELL), *(size * CELL).tolist())
    marks, vectors, mishaps = networks.read(pixels)
    other_marks, other_vectors, other_mishaps = networks.read(pixels[:, ::-1])
    marks = (marks + other_marks[:, ::-1, _MIRRORED_MARKS]) / 2
    both = np.stack([vectors, other_vectors[:, ::-1]])
    return Stack(lattice, edges, pixels, marks, both, (mishaps + other_mishaps) / 2)
