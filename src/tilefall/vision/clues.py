"""How much each cell looks like a tile, judged mostly with the rest of its kind."""

import numpy as np

from tilefall.vision.cells import ABOVE, BELOW, DULL, Cells, chroma, neighbors, unit
from tilefall.vision.pitch import strongest

_SEALED = 0.8  # the share of a kind's borders with other kinds that must show an edge
_BOUNDED = 0.15  # the share of all its borders that must, which is low in large flat groups
_PLAIN = 7  # levels by which a plain cell's pixels typically stray from its color
_KIN = 30  # levels between colors that are much alike
_SAME_HUE = 0.99  # the cosine of 8 degrees
_SOMEWHAT, _ONE_SHAPE = 0.25, 0.9  # correlations between the edges of kinds
_MAIN = 0.04  # the share of the stack that makes a kind one of its main ones
_FULL = 0.97  # the share of its box that a stack fills before the first move, or nearly

# What each clue adds to the log odds that a cell holds a tile. "Typical" is of the stack so far.
_WEIGHTS = {
    "prior": -1.2,
    "enclosed": 2.8,  # has an edge on every side
    "sprite": 0.8,  # and besides repeats, with color or a drawing
    "vivid": 1.2,  # has much color, and a middle unlike its corners
    "symmetric": 2.2,  # its edges are the same upside down
    "like": 1.9,  # its edges lie where a typical tile's do
    "kin": 1.0,  # has the color of another kind of tile
    "lit": 4.0,  # is a paler shade of a main kind, and has a shape
    "buried": 0.7,  # for each of its kind, up to three, that is enclosed and carries a tile
    "inside": 1.0,  # its kind lies within the stack
    "misshapen": -3.5,  # hardly repeats, and lacks the shape that the main kinds share
    "faint": -2.8,  # weaker edges than is typical
    "dull": -0.8,  # less color
    "rough": -0.8,  # more detail, as in text
    "idle": -0.55,  # many of its kind, and none carries a tile of another kind
    "backdrop": -5.0,  # carries no tile, and has the color of the cells on top of the stack
    "low": -2.3,  # none of its kind is above the stack's lowest row, as with a floor
    "aloof": -1.3,  # its row has none of the main kinds
    "lid": -5.0,  # lies against a full board, in a row or a column with none of them
}


class Kinds:
    """What the kinds of cells are like. Each array has an entry for each kind."""

    def __init__(self, cells: Cells) -> None:
        self._of, closed, patches = cells.kinds, cells.closed, cells.patches
        self._count = np.bincount(self._of.ravel())
        around = neighbors(self._of, -1)
        self._borders = (around != self._of[..., None]) & (around >= 0)
        self._outline = self._mean(cells.outlines)
        self._color = self._mean(cells.middles)
        self._tone = self._mean(cells.looks.mean(axis=2))
        strays = strongest(patches[:, :, 2:-2, 2:-2] - cells.middles[:, :, None, None])
        self._texture = self._mean(strays.mean(axis=(2, 3)))
        self._dim = (self._texture < _PLAIN) & (chroma(self._color) < DULL)
        self._enclosed = self._mean(closed.min(axis=2))
        self._bounded = self._mean(closed).reshape(-1, 2, 2).mean(axis=2).min(axis=1)
        self.stands_out = self._mean(cells.stands_out) > _SEALED

        edged = self._mean((self._borders & closed).sum(axis=2))
        is_sealed = edged >= _SEALED * self._mean(self._borders.sum(axis=2))
        self.shaped = is_sealed & (self._bounded >= _BOUNDED)
        self.likely = self.shaped & (self._count > 1) & (self.stands_out | ~self._dim)

    def _mean(self, values: np.ndarray) -> np.ndarray:
        """The mean of each cell's value, or of its row of values, over each kind."""
        rows = values.reshape(self._of.size, -1)[np.argsort(self._of.ravel(), kind="stable")]
        sums = np.add.reduceat(rows, self._count.cumsum() - self._count, dtype=float)
        return sums[:, 0] / self._count if values.ndim == 2 else sums / self._count[:, None]

    def _like_backdrop(self, tiles: np.ndarray) -> np.ndarray:
        on_top = self._of[~tiles & neighbors(tiles, 0)[..., BELOW]]
        if not len(on_top):
            return np.zeros(len(self._count))
        gaps = strongest(self._tone[:, None] - self._tone[on_top])
        return np.exp(-np.median(gaps, axis=1) / _KIN) * (chroma(self._tone) < DULL)

    def _paler_than(self, kinds: np.ndarray) -> np.ndarray:
        hues, lightness = unit(self._color), self._tone.mean(axis=1)
        is_paler = (hues @ hues[kinds].T > _SAME_HUE) & (
            lightness[:, None] > lightness[kinds] + _KIN
        )
        return is_paler.any(axis=1) & (chroma(self._color) > 2 * _PLAIN)

    def odds(self, tiles: np.ndarray) -> np.ndarray:
        """Each cell's log odds of holding a tile, from a guess that has some likely tiles."""
        inside = self._mean(tiles)
        is_colorful = tiles & (self.likely & ~self._dim)[self._of]
        carries = tiles & self._borders[..., ABOVE] & neighbors(is_colorful, 0)[..., ABOVE]
        bears = np.minimum(1, 3 * self._mean(carries))
        # Empty cells may be drawn as slots and outnumber the tiles, but they carry nothing.
        say = inside**2 * self._count * self.likely * self._bounded
        say *= bears + np.where(self._dim, 0.003, 0.1)
        say /= say.sum()
        main = np.flatnonzero(say >= min(_MAIN, say.max()))

        def excess(values: np.ndarray, noise: float) -> np.ndarray:
            return np.log((values + noise) / (say @ values + noise))

        outline = unit(self._outline)
        like, is_rare = outline @ unit(say @ self._outline), self._count < tiles.sum() / 2
        is_shapely = (like > _SOMEWHAT) | self.stands_out
        has_one_shape = len(main) > 1 and say @ like > _ONE_SHAPE
        gaps = strongest(self._color[:, None] - self._color[main])
        gaps[main, range(len(main))] = np.inf
        raised = tiles.copy()
        raised[np.nonzero(tiles)[0].max()] = False
        of_kind = {
            "prior": np.ones(len(say)),
            "enclosed": self._enclosed,
            "sprite": self._enclosed**2 * (self._count > 1) * ~self._dim,
            "vivid": self.stands_out & (chroma(self._color) > DULL),
            "symmetric": (outline * outline[:, ::-1]).sum(axis=1),
            "like": like,
            "kin": np.exp(-gaps.min(axis=1) / _KIN),
            "buried": np.minimum(3, self._count * self._mean(carries)) * self._enclosed**2,
            "lit": self._paler_than(main) & is_rare & self.shaped & is_shapely,
            "misshapen": ~is_shapely & has_one_shape & (self._count < 4),
            "inside": inside,
            "faint": np.maximum(0, -excess(self._outline.mean(axis=1), 0.5)),
            "dull": np.maximum(0, -excess(chroma(self._color), 20)),
            "rough": np.maximum(0, excess(self._texture, 5)),
            "idle": (bears == 0) * np.log1p(self._count),
            "backdrop": self._like_backdrop(tiles) * (bears == 0),
            "low": self._mean(raised) == 0,
        }
        clues = {name: clue[self._of] for name, clue in of_kind.items()}
        clues |= _clues_of_place(tiles, tiles & np.isin(self._of, main))
        return np.asarray(sum(weight * clues[name] for name, weight in _WEIGHTS.items()))


def _clues_of_place(tiles: np.ndarray, main: np.ndarray) -> dict[str, np.ndarray]:
    rows, columns = np.nonzero(main)
    box = tiles[rows.min() : rows.max() + 1, columns.min() : columns.max() + 1]
    is_full = box.mean() > _FULL and min(box.shape) > 3
    aloof = ~main.any(axis=1, keepdims=True)
    return {"aloof": aloof, "lid": is_full & (aloof | ~main.any(axis=0))}
