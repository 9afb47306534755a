"""Choose among the lattices that a picture suggests."""

from typing import NamedTuple

import numpy as np
from PIL import Image

from tilefall.vision.cells import survey
from tilefall.vision.lattice import MIN_PITCH, Axis, Lattice, align, pitches, refine
from tilefall.vision.stack import Stack, find_stack

_WINDOW = 6  # cells a side, in the first look at a lattice
_FINALISTS = 5
_REFINEMENTS = 3
LOG = []


class Find(NamedTuple):
    stack: Stack
    clarity: float

    @property
    def merit(self) -> float:
        x, y = self.stack.cells.lattice
        is_square = abs(x.pitch / y.pitch - 1) < 0.04
        return self.stack.worth * self.clarity**2 * (x.pitch * y.pitch) ** 0.35 * (1 if is_square else 0.6)

    @property
    def area(self) -> float:
        x, y = self.stack.cells.lattice
        return x.pitch * y.pitch * int(self.stack.tiles.sum())

    def is_made_of(self, other: "Find") -> bool:
        """Whether `other` is the same board with each tile cut into pieces."""
        pairs = zip(self.stack.lattice, other.stack.lattice, strict=True)
        cuts = [whole.pitch / piece.pitch for whole, piece in pairs]
        is_multiple = max(cuts) > 1.5 and all(abs(cut - round(cut)) < 0.06 * cut for cut in cuts)
        repeats = self.stack.worth > 0.3 * self.stack.tiles.sum()
        covers = self.area > 0.7 * other.area
        return is_multiple and repeats and covers and self.clarity > other.clarity


def _examine(image: Image.Image, lattice: Lattice) -> Find | None:
    """Find tiles, fit the lattice to them, and go on while that finds more."""
    stack, find = find_stack(survey(image, lattice.across(image))), None
    for _ in range(_REFINEMENTS):
        if not stack:
            break
        before = stack.tiles.sum()
        lattice, clarity = refine(image, stack.lattice)
        if stack := find_stack(survey(image, lattice.across(image))):
            find = Find(stack, clarity)
            if stack.tiles.sum() <= 1.1 * before:
                break
    return find


def _finds(image: Image.Image, expected: list[tuple[float, float]]) -> list[Find]:
    """The stacks of tiles in the picture, the best first. `expected` adds cell sizes to try."""
    LOG.clear()
    guesses: list[tuple[float, float]] = []
    for wide, tall in pitches(image) + expected:
        is_new = all(abs(wide / w - 1) + abs(tall / t - 1) > 0.01 for w, t in guesses)
        if is_new and MIN_PITCH <= min(wide, tall):
            guesses.append((wide, tall))
    lattices = (Lattice(Axis(0, w, 0), Axis(0, t, 0)).across(image) for w, t in guesses)
    aligned = sorted((align(image, rough, _WINDOW) for rough in lattices), key=lambda a: -a[1])
    finds = []
    for i, (lattice, clarity) in enumerate(aligned):
        LOG.append((lattice.x.pitch, lattice.y.pitch, clarity))
        if i < _FINALISTS and clarity > 0.3 * aligned[0][1] and (find := _examine(image, lattice)):
            finds.append(find)
            LOG[-1] += (find.clarity, find.stack.worth, find.stack.tiles.sum(), find.merit)
    whole = [find for find in finds if not any(other.is_made_of(find) for other in finds)]
    return sorted(whole, key=lambda find: -find.merit)


def _is_same(a: Stack, b: Stack) -> bool:
    return all(
        p.cells == q.cells and abs(p.start - q.start) + abs(p.end - q.end) < p.pitch / 2
        for p, q in zip(a.lattice, b.lattice, strict=True)
    )


def search(image: Image.Image, size: tuple[int, int], is_told: bool) -> tuple[Stack, bool] | None:
    """The likeliest stack of tiles, and whether its lattice is sure."""
    wide, tall = image.width / size[0], image.height / size[1]
    finds = _finds(image, [(wide, wide)] + [(wide, tall)] * is_told)
    LOG.append(finds)
    if is_told:
        finds.sort(key=lambda find: tuple(map(len, find.stack.span)) != size)
    if not finds or finds[0].stack.worth < 1:
        return None
    best = finds[0]
    rivals = [f for f in finds if f.merit > 0.6 * best.merit and not _is_same(f.stack, best.stack)]
    return best.stack, not rivals and best.clarity > 0.3 and best.stack.worth > 3


def framed_stack(image: Image.Image, size: tuple[int, int]) -> Stack:
    """The tiles of a picture that is exactly a grid of `size`."""
    axes = (Axis(0, length / cells, cells) for length, cells in zip(image.size, size, strict=True))
    cells = survey(image, Lattice(*axes))
    everywhere = np.ones(cells.kinds.shape, bool)
    return find_stack(cells, is_framed=True) or Stack(cells, everywhere, everywhere, 0)
