"""A screenshot on the page. The browser decodes it, so this needs NumPy and no more.

The page sends a part of the picture as `pixels`: red, green, blue and alpha, in rows of `width`.
`area` is the box of the whole picture that they show.
"""

import threading
from typing import TYPE_CHECKING

from pydantic import Base64Bytes, PositiveInt

from tilefall.core.registry import RULE_SETS, rule_set
from tilefall.core.rules import Size
from tilefall.errors import InputError
from tilefall.formats.picture import board_of, hints, likely_games
from tilefall.vision.values import Box, Hints, NoGridError
from tilefall.web.requests import Json, action, playable
from tilefall.web.styles import styles_json

if TYPE_CHECKING:
    from tilefall.vision.image import Image

_MAX_SIDE = 1400  # pixels; the page shrinks a larger picture to this before sending it

Area = tuple[int, int, PositiveInt, PositiveInt]  # left, top, width and height


def _image(pixels: bytes, width: int, area: Area) -> "Image":
    import numpy as np

    from tilefall.vision.image import Image

    height, leftover = divmod(len(pixels), 4 * width)
    if leftover or not height or max(width, height) > _MAX_SIDE:
        raise InputError("these are not the pixels of a picture")
    rgba = np.frombuffer(pixels, np.uint8).reshape(height, width, 4)
    return Image(rgba[..., :3], Box(*area))


@action
def games(_: threading.Event, /, pixels: Base64Bytes, width: PositiveInt, area: Area) -> Json:
    """Every game that we know, by the name that players know, the likeliest first."""
    from tilefall.vision.reader import read_image

    try:
        likely = likely_games(read_image(_image(pixels, width, area), Hints()))
    except InputError:
        likely = {}
    every = likely | {title: rules for rules in RULE_SETS.values() for title in rules.games}
    return {"games": [{"title": title, "rules": rules.name} for title, rules in every.items()]}


@action
def picture(
    _: threading.Event,
    /,
    pixels: Base64Bytes,
    width: PositiveInt,
    area: Area,
    rules: str,
    size: Size | None = None,
    colors: int | None = None,
) -> Json:
    """What is seen in each cell of the grid, the grid's box, and the doubts.

    With a `size`, the pixels are exactly the grid.
    """
    from tilefall.vision.cutouts import cutouts
    from tilefall.vision.reader import read_image

    image = _image(pixels, width, area)
    game = rule_set(rules)
    try:
        reading = read_image(image, hints(game), is_cropped=bool(size), size=size, colors=colors)
    except NoGridError as error:
        raise InputError(f"{error}; if it has one, move the grid's edges onto it") from None
    board = playable(board_of(reading, game))
    columns, rows = reading.size
    tiles = cutouts(image, reading)
    return {
        "columns": [[board[x, y] for y in range(rows)] for x in range(columns)],
        "height": board.height,
        "styles": [each | {"picture": tiles[each["color"]]} for each in styles_json(board.colors)],
        "box": reading.box,
        "doubts": [doubt.text for doubt in reading.doubts if not doubt.cells],
        "doubtful": reading.doubtful,
    }
