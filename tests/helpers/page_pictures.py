"""A small screenshot to give to the page."""

import io

from tests.helpers.page_steps import (
    says,
)
from tilefall import parse
from tilefall.render.raster import board_image

ROWS = "rgyt\ngrtt\nyygr\ntrgy\nrryg"


def png(image):
    image.save(file := io.BytesIO(), "PNG")
    return file.getvalue()


SHOT = png(board_image(parse(ROWS)))


def seen(page, words="4 × 5, 20 tiles, 4 colors"):  # noqa: RUF001
    says(page, words, "#new-status")
