"""Where the board ends, which the stack may not reach."""

from typing import NamedTuple

import numpy as np

from tilefall.vision.cells import SIDE
from tilefall.vision.pitch import strongest
from tilefall.vision.stack import Stack
from tilefall.vision.values import Cell, Hints, Size

_LINE = 5  # the least step in level that shows a wall
_UNBROKEN = 0.9  # the share of the board's height that a wall must show on
_PANEL = 60  # levels between the empty part of a board and a panel beside it
_CENTERED = 0.1  # cells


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


def _between_walls(stack: Stack, game: Hints, size: Size, picture_width: int) -> tuple[range, bool]:
    """The board's columns, and whether they are sure. It is `size` unless it shows otherwise."""
    columns, axis = stack.span[0], stack.cells.lattice.x
    width = max(size[0], len(columns))

    def is_anchored(run: range) -> bool:
        return {"left": run[0] == columns[0], "right": run[-1] == columns[-1]}.get(
            game.closes, True
        )

    def off_center(place: range) -> float:
        return abs((picture_width / 2 - axis.start) / axis.pitch - (place.start + place.stop) / 2)

    runs = (range(first, first + width) for first in range(columns.stop - width, columns[0] + 1))
    places = list(filter(is_anchored, runs))
    visible = [place for place in places if place.start >= 0 and place.stop <= axis.cells]
    seen = list(filter(is_anchored, _seen_walls(stack, size[1] if game.walls else size[1] // 2)))
    walled = [place for place in visible if place in seen]
    if len(walled) == 1:
        return walled[0], True
    if len(walled) > 1:  # lines between all the columns, of a wider board
        return max(seen, key=len), False
    if visible and axis.cells == width:
        return visible[0], True
    if seen and game.closes != "none":  # one wall touches the stack, so the pair is no accident
        widths = set(map(len, seen))  # with lines between empty columns, the last is the wall
        return min((run for run in seen if len(run) + 1 not in widths), key=len), True
    whole = range(axis.cells)
    is_whole = is_anchored(whole) and off_center(whole) < _CENTERED and not stack.is_full
    if game.closes != "none" and is_whole:
        over = stack.cells.middles[max(0, int(stack.tiles[:, columns[0]].argmax()) - 1)]
        is_one_field = strongest(over[0] - over[columns[0]]) < _PANEL
        return whole, bool(is_one_field) and (len(columns) != size[0] or whole == columns)
    if not game.walls and (len(columns) >= size[0] or (stack.is_full and not visible)):
        has_room = columns[0] > 0  # for empty columns, which would change the others' numbers
        return columns, stack.is_full or len(columns) == size[0] or not has_room
    if len(columns) == size[0]:
        return columns, not seen
    if seen:
        return min(seen, key=len), False
    best = min(visible or places, key=off_center)
    fills_picture = abs(axis.start) < _CENTERED * axis.pitch  # so it may be a wider board
    if visible and off_center(best) < _CENTERED and not (fills_picture and game.walls):
        return best, True
    if stack.is_full and game.closes != "none":
        return columns, True
    return best, False


def _has_rival(stack: Stack, place: range, height: int, picture_width: int) -> bool:
    """Whether a board that closes to the right may have another left side than `place` has."""
    columns, axis = stack.span[0], stack.cells.lattice.x
    first = (picture_width - 2 * axis.start) / axis.pitch - place.stop  # if it is centered
    if abs(first - round(first)) < _CENTERED and round(first) <= columns.start:
        return round(first) != place.start
    return place == columns and any(  # a tall first column looks like a wall
        run.stop == place.stop and run != place for run in _seen_walls(stack, height // 2)
    )


def _fullest(counts: np.ndarray, length: int) -> range:
    first = int(np.convolve(counts, np.ones(length), "valid").argmax())
    return range(first, first + length)


def frame(stack: Stack, game: Hints, size: Size | None, picture_width: int) -> Frame:
    """The board around the stack: of `size` if there is one, with no empty rows on top if not."""
    columns, rows = stack.span
    between, is_sure = _between_walls(stack, game, size or game.sizes[0], picture_width)
    if not size and game.closes == "left" and (stack.is_full or not is_sure):
        return Frame(columns, rows)  # empty columns at the right change no move
    if not size:
        if game.closes == "right" and _has_rival(stack, between, game.sizes[0][1], picture_width):
            is_sure = False
        return Frame(between, rows, is_sure)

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
