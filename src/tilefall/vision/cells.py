"""What each cell of a lattice looks like, and which cells look alike."""

from dataclasses import dataclass

import numpy as np

from tilefall.vision.image import Image
from tilefall.vision.lattice import Lattice
from tilefall.vision.pitch import strongest

SIDE = 12  # samples across a cell
ALIKE = 16  # looks that differ by fewer levels than this are of one kind
LEFT, RIGHT, ABOVE, BELOW = range(4)
_EDGE = 18  # the least step in level that bounds a tile
DULL = 60  # the chroma of most backgrounds is less
_RELIEF = 20  # levels between the middle and the corners of a cell with something in it
_DETAIL = 18  # levels of difference in look that a unit of detail counts for
_MAX_KINDS = 120
_ROUND = np.array([[0, 1, 1, 0], [1, 1, 1, 1], [1, 1, 1, 1], [0, 1, 1, 0]], bool)


@dataclass(frozen=True)
class Cells:
    """Arrays by row from the top, then by column."""

    lattice: Lattice
    patches: np.ndarray  # SIDE by SIDE colors
    middles: np.ndarray  # the color of the middle third
    looks: np.ndarray  # twelve colors from the inner two thirds, clear of what is behind the tile
    outlines: np.ndarray  # SIDE by SIDE strengths of edges
    closed: np.ndarray  # whether an edge bounds the cell to the left, right, top and bottom
    stands_out: np.ndarray  # whether it is closed all around, with a middle unlike its corners
    kinds: np.ndarray  # a number shared by cells that look alike

    def kinds_around(self, tiles: np.ndarray) -> np.ndarray:
        """The kind of each of a cell's `neighbors`, or -1 where that is not among `tiles`."""
        return neighbors(np.where(tiles, self.kinds, -1), -1)


def distance(looks: np.ndarray, others: np.ndarray) -> np.ndarray:
    """The root mean square difference in level."""
    difference = looks - others
    squares = np.einsum("...ij,...ij->...", difference, difference)
    return np.sqrt(squares / (3 * difference.shape[-2]))


def chroma(colors: np.ndarray) -> np.ndarray:
    return np.ptp(colors, axis=-1)


def detail(outlines: np.ndarray) -> np.ndarray:
    """The mean strength of the edges in the inner half of each cell."""
    return outlines[:, :, 3:-3, 3:-3].mean(axis=(2, 3))


def unit(vectors: np.ndarray) -> np.ndarray:
    """The vectors scaled so that the product of two is their correlation."""
    vectors = vectors - vectors.mean(axis=-1, keepdims=True)
    return vectors / (np.linalg.norm(vectors, axis=-1, keepdims=True) + 1e-6)


def neighbors(grid: np.ndarray, beyond: int) -> np.ndarray:
    """What lies to the left of, to the right of, above and below each cell."""
    wide = np.pad(grid, 1, constant_values=beyond)
    return np.stack([wide[1:-1, :-2], wide[1:-1, 2:], wide[:-2, 1:-1], wide[2:, 1:-1]], axis=2)


def sort_into_kinds(looks: np.ndarray, order: np.ndarray, alike: float) -> np.ndarray:
    """Each look in `order` founds a kind unless it has one. Past a limit, the rest stay alone."""
    kinds, left = np.arange(len(looks)) + _MAX_KINDS, order
    for kind in range(_MAX_KINDS):
        if not len(left):
            break
        gaps = distance(looks[left], looks[left[0]])
        is_near = distance(looks[left], looks[left[gaps < alike]].mean(axis=0)) < alike
        is_near[0] = True
        kinds[left[is_near]], left = kind, left[~is_near]
    return np.unique(kinds, return_inverse=True)[1]


def _steps(pixels: np.ndarray) -> np.ndarray:
    """How much the color changes from left to right at each pixel, even if over two steps."""
    wide = np.pad(pixels, ((0, 0), (1, 1), (0, 0)), mode="edge")
    return np.maximum(
        strongest(wide[:, 2:] - wide[:, :-2]), strongest(wide[:, 1:-1] - wide[:, :-2])
    )


def _closed_sides(steps: np.ndarray) -> list[np.ndarray]:
    """Whether all the lines from near each cell's middle to its left, and right, cross an edge."""
    lines = (steps > _EDGE).reshape(-1, SIDE, steps.shape[1] // SIDE, SIDE)[:, 4:8]
    before, after = lines[..., :5].max(axis=3), lines[..., 7:].max(axis=3)
    before[:, :, 1:] |= lines[:, :, :-1, -1]
    after[:, :, :-1] |= lines[:, :, 1:, 0]
    before[:, :, 0] = after[:, :, -1] = True  # the picture ends
    return [before.min(axis=1), after.min(axis=1)]


def survey(image: Image, lattice: Lattice) -> Cells:
    pixels = lattice.sample(image, SIDE)
    shape = rows, columns = lattice.y.cells, lattice.x.cells
    patches = pixels.reshape(rows, SIDE, columns, SIDE, 3).swapaxes(1, 2)
    blocks = sum(patches[:, :, 2 + i : 10 : 2, 2 + j : 10 : 2] for i, j in np.ndindex(2, 2))
    looks = np.asarray(blocks)[:, :, _ROUND] / 4
    across, down = _steps(pixels), _steps(pixels.swapaxes(0, 1))
    closed = np.stack(_closed_sides(across) + [side.T for side in _closed_sides(down)], axis=2)
    outlines = np.sqrt(np.maximum(across, down.T)).reshape(rows, SIDE, columns, SIDE).swapaxes(1, 2)
    # Kinds are limited, so the cells most like tiles go first: bounded, and with a twin beside.
    twinned = np.minimum(*(distance(looks, np.roll(looks, 1, axis)) for axis in (0, 1))) < ALIKE
    order = np.argsort(-(closed.sum(axis=2) * (1 + twinned)).ravel(), kind="stable")
    # A brown crate has the look of a brown wall, but far more detail.
    levels = _DETAIL * detail(outlines)
    traits = np.concatenate([looks, np.broadcast_to(levels[..., None, None], (*shape, 1, 3))], 2)
    kinds = sort_into_kinds(traits.reshape(rows * columns, -1, 3), order, ALIKE).reshape(shape)
    # A white ball has the look of a white page. Its corners tell them apart.
    middles = patches[:, :, 4:8, 4:8].mean(axis=(2, 3))
    corners = patches[:, :, :: SIDE - 1, :: SIDE - 1]
    relief = strongest(corners - middles[:, :, None, None]).min(axis=(2, 3))
    stands_out = (relief > _RELIEF) & closed.all(axis=2)
    is_mostly_flat = np.bincount(kinds.ravel(), stands_out.ravel() - 0.5) < 0
    is_odd = stands_out & is_mostly_flat[kinds] & (chroma(middles) < DULL)
    kinds = np.unique(2 * kinds + is_odd, return_inverse=True)[1].reshape(shape)
    return Cells(lattice, patches, middles, looks, outlines, closed, stands_out, kinds)
