"""The steps from a picture's pixels to a board, and what to say when one of them is in doubt."""

from collections.abc import Iterable
from dataclasses import replace

import numpy as np

from tilefall.errors import InputError
from tilefall.vision.colors import Colors
from tilefall.vision.framing import Frame, frame
from tilefall.vision.image import Image
from tilefall.vision.letters import MAX_COLORS, letters
from tilefall.vision.mishaps import is_cut_off, is_turned
from tilefall.vision.oversights import oversights
from tilefall.vision.pitch import MIN_PITCH
from tilefall.vision.search import framed_stack, search
from tilefall.vision.stack import Stack
from tilefall.vision.values import Box, Cell, Doubt, Hints, NoGridError, Reading, Size

MAX_SIDE = 100  # cells
_NAMED_CELLS = 8
_HANGING = 3  # tiles
_HANGS = "found no upright board, as tiles hang in the air (turn a picture that is on its side)"
_NO_GRID = "found no grid of tiles in the picture"


def read_image(
    image: Image,
    game: Hints,
    *,
    size: Size | None = None,
    colors: int | None = None,
    is_cropped: bool = False,
) -> Reading:
    """The board in a picture.

    `size` is the board's columns and rows, empty ones included, and `colors` the number of its
    colors. An image that `is_cropped` and has a `size` is exactly the grid.
    """
    if size and not all(1 <= side <= MAX_SIDE for side in size):
        raise InputError(f"the size must be 1 to {MAX_SIDE} columns and rows")
    if colors is not None and not 1 <= colors <= MAX_COLORS:
        raise InputError(f"the number of colors must be from 1 to {MAX_COLORS}")
    is_framed, faults = bool(size and is_cropped), []
    if size and is_framed:
        if min(image.area.width / size[0], image.area.height / size[1]) < MIN_PITCH / 2:
            raise InputError("the crop is too small for that many cells")
        stack, place = framed_stack(image, size), Frame(range(size[0]), range(size[1]))
    else:
        sizes = (size,) if size else game.sizes
        if not (found := search(image, sizes[0], is_told=bool(size))):
            raise NoGridError(_NO_GRID)
        stack, is_grid_sure = found
        if stack.overhang > _HANGING:
            raise NoGridError(_HANGS)
        place = frame(stack, game, size, image.width)
        checks = {
            "whether the picture is upright (turn it if not)": stack.overhang > 1
            or is_turned(stack, image, sizes),
            "whether the picture shows the whole board": is_cut_off(stack, image, sizes),
            "of the grid": not is_grid_sure,
            "where the board's sides are": not place.is_sure,
        }
        faults = [what for what, is_in_doubt in checks.items() if is_in_doubt]
        open_columns = place.columns if game.closes == "none" else range(0)
        stack = replace(stack, doubtful=stack.doubtful | oversights(stack, open_columns))
    tiles = stack.tiles & place.mask(stack.tiles.shape)
    if not tiles.any():
        raise InputError("found no tiles in that part of the picture")
    stack = replace(stack, tiles=tiles)
    sorting = Colors(stack, game, colors)
    if sorting.labels.max() >= MAX_COLORS:
        raise NoGridError(_NO_GRID)

    if not colors and sorting.has_lost_color():
        faults.append("of the colors, as the picture is gray")

    spots = place.cells(tiles)
    names = np.array(letters(sorting.tints()))[sorting.labels]
    board = dict(zip(spots, names, strict=True))
    rows = tuple(
        "".join(board.get((x, y), ".") for x in range(len(place.columns)))
        for y in reversed(range(len(place.rows)))
    )
    doubts = [Doubt(f"unsure {what}", ()) for what in faults]
    odd_colors = [spot for spot, odd in zip(spots, sorting.doubtful, strict=True) if odd]
    floor = [x for x, y in spots if y == 0] if game.closes != "none" else []
    gaps = [(x, 0) for x in range(min(floor, default=0), max(floor, default=0)) if x not in floor]
    doubts += _named("whether there is a tile at", place.cells(stack.doubtful) + gaps)
    doubts += _named("of the color of", odd_colors)
    box = image.area if is_framed else _box(stack, place, image)
    return Reading(rows, box, image.width / stack.cells.lattice.x.pitch, tuple(doubts))


def _box(stack: Stack, place: Frame, image: Image) -> Box:
    area = image.area
    x, y = stack.cells.lattice.part(place.columns, place.rows)
    across, down = area.width / image.width, area.height / image.height
    left, top = round(x.start * across), round(y.start * down)
    return Box(area.x + left, area.y + top, round(x.end * across) - left, round(y.end * down) - top)


def _named(what: str, cells: Iterable[Cell]) -> list[Doubt]:
    """One doubt that names the cells, if there are any."""
    cells = tuple(sorted(set(cells)))
    named = ", ".join(map(str, cells[:_NAMED_CELLS]))
    if len(cells) > _NAMED_CELLS:
        named += f" and {len(cells) - _NAMED_CELLS} more"
    return [Doubt(f"unsure {what} {named}", cells)] if cells else []
