"""Choose among the lattices that a picture suggests."""

import math
from typing import NamedTuple

import numpy as np

from tilefall.vision.cells import chroma, survey
from tilefall.vision.image import Image
from tilefall.vision.lattice import Axis, Lattice, align, refine
from tilefall.vision.pitch import MIN_PITCH, pitches
from tilefall.vision.stack import Stack, find_stack

_WINDOW = 6  # cells a side, in the first look at a lattice
_CLEAREST = 3  # lattices that are examined whatever they cost
_CHEAP = 700  # cells in a picture
_RIVAL, _LONG_SHOT = 0.7, 0.2  # shares of the best clarity worth a look, with a board found or not
_NOISE = 0.06  # a clarity that chance gives
_REFINEMENTS = 3
_GROWN = 1.1  # a stack that grew by this factor is fitted again
_EXACT = 2  # and so is one whose copies differ by this many levels
_MARGIN = 15  # cells around a stack that are looked at again, or the board's size if more
_SLIP = 0.35  # cells by which a box drawn by hand may miss the grid
_SHARP = 30  # pixels; rounding makes copies of a smaller tile differ
_ONE_COLOR = 24  # the most tiles on a board of one color
_FEW = 6  # tiles; fewer could be a row of icons
# Merits, which are about log odds.
_HOPELESS, _SURE, _BEYOND_DOUBT = -1, 1, 6
_LEAD = 1  # over every other reading, to be sure
_AS_TOLD = 8  # for a stack that has just the size that the user gave


class Find(NamedTuple):
    stack: Stack
    clarity: float
    merit: float

    def is_same(self, other: "Find") -> bool:
        return all(
            a.cells == b.cells and abs(a.start - b.start) + abs(a.end - b.end) < a.pitch
            for a, b in zip(self.stack.lattice, other.stack.lattice, strict=True)
        )

    def is_made_of(self, other: "Find") -> bool:
        """Whether `other` is the same board with each tile cut into pieces."""
        pairs = zip(self.stack.lattice, other.stack.lattice, strict=True)
        cuts = [whole.pitch / piece.pitch for whole, piece in pairs]
        is_multiple = max(cuts) > 1.5 and all(abs(cut - round(cut)) < 0.06 * cut for cut in cuts)
        repeats = self.stack.worth > 0.3 * self.stack.count
        covers = self.stack.count * math.prod(cuts) > 0.7 * other.stack.count
        return is_multiple and repeats and covers and self.clarity > other.clarity


def _merit(stack: Stack, clarity: float, image: Image) -> float:
    """A board has many large tiles, mostly square, that are exact copies of a few.

    The factors are set by trial, with benchmarks/pictures.py.
    """
    x, y = stack.cells.lattice
    worth, doubts = max(0, stack.worth), int(stack.doubtful.sum())
    tile_size = math.sqrt(x.pitch * y.pitch) / max(image.size)
    return (
        2.2
        + min(1.2, float(chroma(stack.cells.middles[stack.tiles]).mean()) / 100)
        + 1.5 * math.log((worth + 0.5) * (clarity + 0.03) * tile_size)
        + 1.6 * (abs(x.pitch / y.pitch - 1) < 0.04)
        + 6 * math.log((worth + 1) / (stack.count + 1))
        + 3.2 * float(stack.cells.closed[stack.tiles].all(axis=1).mean())
        - 2.4 * math.log1p(stack.spread * min(1, x.pitch / _SHARP))
        - 6 * doubts / (stack.count + doubts)
    )


def _could_be_a_board(stack: Stack) -> bool:
    """Not a mere pair, and not a wide field of one thing, such as graph paper."""
    is_varied = np.ptp(stack.cells.kinds[stack.tiles]) > 0
    return stack.count > 2 and bool(is_varied or stack.count <= _ONE_COLOR)


def _examine(image: Image, lattice: Lattice, margin: int) -> Find | None:
    """Find tiles, fit the lattice to them, and go on while that finds more."""
    stack, best = find_stack(survey(image, lattice.across(image))), None
    for _ in range(_REFINEMENTS):
        if not stack:
            break
        before = stack.count
        lattice, clarity = refine(image, stack.lattice)
        if stack := find_stack(survey(image, lattice.around(margin, image))):
            best = Find(stack, clarity, _merit(stack, clarity, image))
            if stack.count <= _GROWN * before and stack.spread < _EXACT:
                break
            if best.merit < _HOPELESS - _BEYOND_DOUBT and stack.count <= before:
                break
    return best


def _finds(image: Image, guesses: list[tuple[float, float]], margin: int) -> list[Find]:
    distinct: list[tuple[float, float]] = []
    for wide, tall in guesses:
        is_new = all(abs(wide / w - 1) + abs(tall / t - 1) > 0.01 for w, t in distinct)
        if is_new and min(wide, tall) >= MIN_PITCH:
            distinct.append((wide, tall))
    lattices = (Lattice(Axis(0, w, 0), Axis(0, t, 0)).across(image) for w, t in distinct)
    aligned = sorted((align(image, rough, _WINDOW) for rough in lattices), key=lambda a: -a[1])
    finds: list[Find] = []
    for rank, (lattice, clarity) in enumerate(aligned):
        is_settled = any(find.merit > _BEYOND_DOUBT for find in finds)
        if clarity < max(_NOISE, (_RIVAL if is_settled else _LONG_SHOT) * aligned[0][1]):
            break
        is_cheap = lattice.x.cells * lattice.y.cells < _CHEAP
        report_is_due = rank < _CLEAREST or is_cheap or lattice.x.pitch == distinct[0][0]
        if report_is_due and (find := _examine(image, lattice, margin)):
            finds.append(find)
    return [find for find in finds if not any(other.is_made_of(find) for other in finds)]


def search(image: Image, size: tuple[int, int], is_told: bool) -> tuple[Stack, bool] | None:
    """The likeliest stack, and whether its lattice is sure. `size` is usual, or else told."""
    wide, tall = image.width / size[0], image.height / size[1]  # if the board fills the picture
    guesses = pitches(image.pixels) + [(wide, wide)] + [(wide, tall)] * is_told
    finds = _finds(image, guesses, max(_MARGIN, *size))

    def merit(find: Find) -> float:
        return find.merit + _AS_TOLD * (is_told and find.stack.size == size)

    finds = [find for find in finds if _could_be_a_board(find.stack)]
    best = max(finds, key=merit, default=None)
    if not best or merit(best) < _HOPELESS:
        return None
    rivals = (merit(find) + _LEAD for find in finds if not find.is_same(best))
    is_expected = is_told or abs(best.stack.lattice.x.pitch / wide - 1) < 0.03
    is_enough = best.stack.count >= _FEW or is_expected
    is_clear = best.clarity > _LONG_SHOT * max(find.clarity for find in finds)
    return best.stack, is_enough and is_clear and merit(best) > max([_SURE, *rivals])


def framed_stack(image: Image, size: tuple[int, int]) -> Stack:
    """The tiles of a picture that is exactly a grid of `size`. Failing that, all, in doubt."""
    axes = (Axis(0, length / cells, cells) for length, cells in zip(image.size, size, strict=True))
    given = Lattice(*axes)
    fitted, _ = refine(image, given)
    slips = (
        max(abs(a.start - b.start), abs(a.end - b.end)) / a.pitch
        for a, b in zip(given, fitted, strict=True)
    )
    options = [given, fitted] if max(slips) < _SLIP else [given]
    stacks = [find_stack(survey(image, lattice), is_framed=True) for lattice in options]
    if any(stacks):
        return max(filter(None, stacks), key=lambda stack: stack.worth - stack.spread)
    cells = survey(image, given)
    all_or_none = np.full(cells.kinds.shape, cells.outlines.any())
    return Stack(cells, all_or_none, all_or_none, 0)
