"""Where the board ends, which the stack may not reach, and the picture may not show."""

from typing import NamedTuple

import numpy as np
from PIL import Image

from tilefall.vision.cells import ALIKE, SIDE, distance
from tilefall.vision.pitch import strongest
from tilefall.vision.stack import Stack
from tilefall.vision.values import Cell, Hints

_LINE = 5  # the least step in level that shows a wall
_UNBROKEN = 0.9  # the share of the board's height that a wall must show on
_CENTERED = 0.1  # cells
_SLIVERS = 0.7  # the share of a cut-off line of cells that must match tiles


class Frame(NamedTuple):
    """The board's columns and rows on the lattice. They may run past the picture's edges."""

    columns: range
    rows: range
    is_sure: bool = True

    def mask(self, shape: tuple[int, ...]) -> np.ndarray:
        return np.outer(np.isin(range(shape[0]), self.rows), np.isin(range(shape[1]), self.columns))

    def cells(self, mask: np.ndarray) -> list[Cell]:
        """The board's cells for those of the lattice. One outside gives the nearest inside."""
        rows, columns = np.nonzero(mask)
        xs = np.clip(columns - self.columns[0], 0, len(self.columns) - 1)
        ys = np.clip(self.rows[-1] - rows, 0, len(self.rows) - 1)
        return list(zip(xs.tolist(), ys.tolist(), strict=True))


def _seen_walls(stack: Stack, height: int) -> list[range]:
    """The runs of columns around the stack that have a long line the same way off on each side."""
    columns, rows = stack.span
    patches = stack.cells.patches[max(0, rows.stop - max(height, len(rows))) : rows.stop]
    pixels = patches.swapaxes(1, 2).reshape(len(patches) * SIDE, -1, 3)
    is_line = (strongest(pixels[:, 2:] - pixels[:, :-2]) > _LINE).mean(axis=0) > _UNBROKEN
    is_line = np.pad(is_line, SIDE + 1)
    outward, count = np.arange(-1, SIDE // 2), patches.shape[1]
    return [
        range(first, stop)
        for first in range(columns.start + 1)
        for stop in range(columns.stop, count + 1)
        if (is_line[(first + 1) * SIDE - 1 - outward] & is_line[(stop + 1) * SIDE + outward]).any()
    ]


def _between_walls(stack: Stack, size: tuple[int, int], picture_width: int) -> tuple[range, bool]:
    """The board's columns, and whether they are sure. It is `size` unless it shows otherwise."""
    (width, height), columns, axis = size, stack.span[0], stack.cells.lattice.x
    width = max(width, len(columns))
    places = [range(first, first + width) for first in range(columns.stop - width, columns[0] + 1)]
    visible = [place for place in places if place.start >= 0 and place.stop <= axis.cells]
    seen = _seen_walls(stack, height)
    walled = [place for place in visible if place in seen]
    if len(walled) == 1:
        return walled[0], True
    if len(walled) > 1:  # lines between all the columns, of a wider board
        return max(seen, key=len), False
    if axis.cells == width:
        return visible[0], True
    if len(columns) == size[0]:
        return columns, not seen

    def off_center(place: range) -> float:
        return abs((picture_width / 2 - axis.start) / axis.pitch - (place.start + place.stop) / 2)

    best = min(visible or places, key=off_center)
    if seen:
        return min(seen, key=len), False
    fills_picture = abs(axis.start) < _CENTERED * axis.pitch  # so it may be a wider board
    return best, bool(visible) and off_center(best) < _CENTERED and not fills_picture


def _fullest(counts: np.ndarray, length: int) -> range:
    first = int(np.convolve(counts, np.ones(length), "valid").argmax())
    return range(first, first + length)


def frame(stack: Stack, game: Hints, size: tuple[int, int] | None, picture_width: int) -> Frame:
    """The board around the stack: of `size` if there is one, with no empty rows on top if not."""
    columns, rows = stack.span
    between, is_sure = _between_walls(stack, size or game.size, picture_width)
    is_anchored = {"left": between[0] == columns[0], "right": between[-1] == columns[-1]}
    if not size:
        if game.walls:
            return Frame(between, rows, is_sure)
        if stack.count == len(columns) * len(rows) or len(columns) >= game.size[0]:
            return Frame(columns, rows)
        if is_sure and is_anchored.get(game.closes, True):
            return Frame(between, rows)
        return Frame(columns, rows, game.closes != "none")  # else any x may be off

    width, height = size
    if len(columns) > width or len(rows) > height:
        is_sure = False
    elif game.closes != "none" or len(columns) == width:
        is_sure = True
    if len(rows) > height:
        rows = _fullest(stack.tiles.sum(axis=1), height)
    if len(columns) > width:
        first = _fullest(stack.tiles.sum(axis=0), width)[0]
    else:
        middle = np.clip(between[0], columns.stop - width, columns[0])
        first = {"left": columns[0], "right": columns.stop - width}.get(game.closes, int(middle))
    place = Frame(range(first, first + width), range(rows.stop - height, rows.stop))
    is_in_picture = min(first, place.rows[0]) >= 0 and first + width <= stack.tiles.shape[1]
    return place._replace(is_sure=is_sure and is_in_picture)


def is_cut_off(stack: Stack, image: Image.Image) -> bool:
    """Whether the picture's edge leaves slivers of more tiles beside the stack."""
    cells, (rows, columns) = stack.cells, stack.tiles.shape
    wider = cells.lattice.part(range(-1, columns + 1), range(-1, rows + 1))
    patches = wider.sample(image, SIDE).reshape(rows + 2, SIDE, -1, SIDE, 3).swapaxes(1, 2)
    firsts = np.unique(cells.kinds[stack.tiles], return_index=True)[1]
    known = cells.patches[stack.tiles][firsts]
    x, y = cells.lattice
    rooms = (y.start, image.width - x.end, image.height - y.end, x.start)
    for turns, room in enumerate(rooms):  # each side in turn is on top
        at_edge = np.rot90(stack.tiles, turns)[0]
        if room < x.pitch / 4 or not at_edge.any():
            continue
        beyond = np.rot90(patches, turns)[0, 1:-1][at_edge]
        slivers, tiles = (np.rot90(p, turns, (1, 2))[:, -3, 3:-3] for p in (beyond, known))
        matches = distance(slivers[:, None], tiles).min(axis=1) < ALIKE
        is_varied = distance(slivers, slivers[0]).max() > 2 * ALIKE  # unlike a background
        if is_varied and matches.mean() > _SLIVERS:
            return True
    return False
