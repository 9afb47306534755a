"""How much each cell looks like a tile, judged mostly with the rest of its kind."""

import numpy as np

from tilefall.vision.cells import Cells, chroma, neighbors
from tilefall.vision.lattice import strongest

_SEALED = 0.8  # the share of a kind's borders with other kinds that must show an edge
_BOUNDED = 0.15  # the share of all its borders that must, which is low in large flat groups
_PLAIN = 7  # levels by which a plain cell's pixels typically stray from its color
_DULL = 60  # the chroma of most backgrounds is less
import json,os
W = json.load(open('/tmp/pv/w.json')) if os.path.exists('/tmp/pv/w.json') else dict(bias=-12,likeness=6,sealed=4,blank=-4,carries=3,inside=3,kin=2,repeated=1)


def _unit(vectors: np.ndarray) -> np.ndarray:
    vectors = vectors - vectors.mean(axis=-1, keepdims=True)
    return vectors / (np.linalg.norm(vectors, axis=-1, keepdims=True) + 1e-6)


class Kinds:
    """What is known of each kind of cell before any tile is."""

    def __init__(self, cells: Cells) -> None:
        self.of, self.closed = cells.kinds, cells.closed
        self.count = np.bincount(self.of.ravel())
        around = neighbors(self.of, -1)
        self.borders = (around != self.of[..., None]) & (around >= 0)
        self.leaks = (self.borders & ~self.closed).sum(axis=2)
        self.sealed = 1 - self.mean(self.leaks) / (self.mean(self.borders.sum(axis=2)) + 1e-6)
        self.bounded = self.mean(self.closed).reshape(-1, 2, 2).mean(axis=2).min(axis=1)
        self.color = self.mean(cells.patches[:, :, 4:8, 4:8].mean(axis=(2, 3)))
        inner = cells.patches[:, :, 2:-2, 2:-2]
        self.texture = self.mean(strongest(inner - self.color[self.of][:, :, None, None]).mean(axis=(2, 3)))
        self.blank = (self.texture < _PLAIN) & (chroma(self.color) < _DULL)
        self.outline = self.mean(cells.outlines)
        self.shaped = (self.sealed >= _SEALED) & (self.bounded >= _BOUNDED)
        self.likely = self.shaped & ~self.blank & (self.count > 1)
        corners = self.mean(cells.patches[:, :, ::11, ::11]).reshape(-1, 4, 3)
        self.relief = strongest(corners - self.color[:, None]).mean(axis=1)
        self.corner = corners.mean(axis=1)
        self.own = cells.outlines.reshape(*self.of.shape, -1)

    def mean(self, values: np.ndarray) -> np.ndarray:
        """The mean of each cell's value, or row of values, over each kind."""
        rows = values.reshape(self.of.size, -1)[np.argsort(self.of.ravel(), kind="stable")]
        means = np.add.reduceat(rows, self.count.cumsum() - self.count, dtype=float) / self.count[:, None]
        return means[:, 0] if values.ndim == 2 else means

    def first_guess(self) -> np.ndarray:
        return np.where(self.likely, 1, np.where(self.shaped, -0.3, -1))[self.of]

    def clues(self, tiles: np.ndarray) -> dict[str, np.ndarray]:
        inside = self.mean(tiles)
        votes = inside**2 * self.count * self.likely * self.bounded
        votes /= votes.sum()
        main = np.flatnonzero(votes > 0.04) if votes.max() > 0.04 else votes.argmax()[None]
        others = np.arange(len(votes))[:, None] != main
        outline = _unit(self.outline)
        fit = outline @ _unit(votes @ self.outline)
        strength = self.outline.mean(axis=1)
        floor = np.nonzero(tiles)[0].max()
        raised = tiles.copy()
        raised[floor] = False
        carries = self.borders[..., 2] & neighbors(tiles & self.likely[self.of], 0)[..., 2]
        ratio = lambda v, e: np.log((v + e) / (votes @ v + e))
        gaps = strongest(self.color[:, None] - self.color[main])
        k = dict(
            bias=np.ones(len(votes)),
            likeness=fit,
            unlike=np.minimum(0, fit - votes @ fit),
            twin=np.where(others, outline @ outline[main].T, 0).max(axis=1),
            faint=np.minimum(0, ratio(strength, 0.5)),
            busy=np.maximum(0, ratio(strength, 0.5)),
            sealed=self.sealed,
            mirrored=(outline * _unit(self.outline.reshape(-1, 12, 12)[:, :, ::-1].reshape(-1, 144))).sum(axis=1),
            flipped=(outline * _unit(self.outline.reshape(-1, 12, 12)[:, ::-1].reshape(-1, 144))).sum(axis=1),
            enclosed=self.mean(self.closed.all(axis=2)),
            blankish=np.exp(-self.texture / 10 - chroma(self.color) / 60),
            bounded=np.minimum(self.bounded, .4),
            floor=self.mean(raised) == 0,
            backdrop=np.exp(-strongest(self.color - np.median(self.color[self.of[~tiles & neighbors(tiles, 0)[..., 3]]], axis=0)) / 20) if (~tiles & neighbors(tiles, 0)[..., 3]).any() else 0 * votes,
            shaped=self.shaped,
            open=np.minimum(0, self.bounded - votes @ self.bounded),
            blank=self.blank,
            dull=np.minimum(0, ratio(chroma(self.color), 20)),
            plain=np.minimum(0, ratio(self.texture, 5)),
            rough=np.maximum(0, ratio(self.texture, 5)),
            relief=np.minimum(0, ratio(self.relief, 10)),
            corner=np.minimum(1, strongest(self.corner - votes @ self.corner) / 100),
            carries=np.minimum(1, 3 * self.mean(carries & raised)),
            bears=np.minimum(1, 3 * self.mean(carries & tiles)),
            inside=inside,
            spills=np.minimum(3, np.log1p(self.count * (1 - inside))),
            kin=np.exp(-np.where(others, gaps, 255).min(axis=1) / 30),
            repeated=np.minimum(3, np.log(1 + (self.count - 1) * inside)),
        )
        return {n: v[self.of] for n, v in k.items()} | dict(leaks=self.leaks)

    def odds(self, tiles: np.ndarray) -> np.ndarray:
        c = self.clues(tiles)
        return sum(w * c[n] for n, w in W.items())
