"""A screenshot on the page. The browser decodes it, so this needs NumPy and no more."""

import base64
from typing import TYPE_CHECKING, NotRequired

from typing_extensions import TypedDict

from tilefall.core.registry import RULE_SETS, rule_set
from tilefall.core.validation import validated
from tilefall.errors import InputError
from tilefall.formats.picture import board_of, hints, likely_games
from tilefall.vision.values import Box, Hints, NoGridError
from tilefall.web import wire
from tilefall.web.wire import Json

if TYPE_CHECKING:
    from tilefall.vision.image import Image

_MAX_SIDE = 1400  # pixels, to which pixels.js shrinks a picture


class _Pixels(TypedDict):
    pixels: str  # red, green, blue and alpha, in base 64
    width: int
    area: list[int]  # the box of the whole picture that they show


class _Wish(TypedDict):
    rules: str
    size: NotRequired[list[int] | None]  # if given, the pixels are exactly the grid
    colors: NotRequired[int | None]


def _image(data: Json) -> "Image":
    import numpy as np

    from tilefall.vision.image import Image

    sent = validated(_Pixels, data)
    try:
        content = np.frombuffer(base64.b64decode(sent["pixels"], validate=True), np.uint8)
        image = Image(content.reshape(-1, sent["width"], 4)[..., :3], Box(*sent["area"]))
        if min(*image.size, *image.area[2:]) > 0 and max(image.size) <= _MAX_SIDE:
            return image
    except (ValueError, TypeError):
        pass
    raise InputError("these are not the pixels of a picture")


def games(data: Json, _: object) -> Json:
    """Every game that we know, by the name that players know, the likeliest first."""
    from tilefall.vision.reader import read_image

    try:
        likely = likely_games(read_image(_image(data), Hints()))
    except InputError:
        likely = {}
    every = likely | {title: rules for rules in RULE_SETS.values() for title in rules.games}
    return {"games": [{"title": title, "rules": rules.name} for title, rules in every.items()]}


def picture(data: Json, _: object) -> Json:
    """What is seen in each cell of the grid, the grid's box, and the doubts."""
    from tilefall.vision.cutouts import cutouts
    from tilefall.vision.reader import read_image

    image, wish = _image(data), validated(_Wish, data)
    rules, size = rule_set(wish["rules"]), wish.get("size")
    if size and len(size) != 2:
        raise InputError("a size is two numbers")
    given: Json = {"size": size and tuple(size), "colors": wish.get("colors")}
    try:
        reading = read_image(image, hints(rules), is_cropped=bool(size), **given)
    except NoGridError as error:
        raise InputError(f"{error}; if it has one, move the grid's edges onto it") from None
    board, (width, rows), tiles = board_of(reading, rules), reading.size, cutouts(image, reading)
    return {
        "columns": [[board[x, y] for y in range(rows)] for x in range(width)],
        "height": wire.playable(board).height,
        "styles": [
            each | {"picture": tiles[each["color"]]} for each in wire.styles_json(board.colors)
        ],
        "box": reading.box,
        "doubts": [doubt.text for doubt in reading.doubts if not doubt.cells],
        "doubtful": reading.doubtful,
    }
