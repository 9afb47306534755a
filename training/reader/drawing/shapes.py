"""Outlines, and small helpers for painting with Pillow."""

import math
from typing import cast

from PIL import Image, ImageDraw

from training.reader.drawing.dice import Dice
from training.reader.drawing.palettes import Color

Point = tuple[float, float]
Box = tuple[float, float, float, float]  # left, top, right, bottom

# Corners, the radius of every second corner, and a turn in degrees.
_STARS = (
    *((32, 1, 0), (3, 1, 0), (3, 1, 180), (3, 1, 90), (4, 1, 0), (5, 1, 0), (6, 1, 0), (6, 1, 30)),
    *((8, 1, 22.5), (10, 0.45, 0), (10, 0.55, 0), (10, 0.68, 0), (8, 0.4, 0), (8, 0.45, 45)),
    *((12, 0.6, 0), (16, 0.72, 0), (24, 0.85, 0)),
)
_FIGURES = (
    ((0, 1), (-1, -0.1), (-1, -0.6), (-0.5, -0.95), (0, -0.5), (0.5, -0.95), (1, -0.6), (1, -0.1)),
    ((0, 1), (-1, -0.3), (-0.55, -0.85), (0.55, -0.85), (1, -0.3)),
    ((0, -1), (0.75, 0.25), (0.6, 0.8), (0, 1), (-0.6, 0.8), (-0.75, 0.25)),
    ((-0.9, -0.9), (0.9, -0.9), (0.9, 0.3), (0, 1), (-0.9, 0.3)),
    ((0, -1), (1, 0), (0.45, 0), (0.45, 0.95), (-0.45, 0.95), (-0.45, 0), (-1, 0)),
    ((-0.9, 0.8), (-1, -0.6), (-0.45, 0), (0, -0.9), (0.45, 0), (1, -0.6), (0.9, 0.8)),
    ((-0.85, -0.85), (0.85, -0.85), (0.85, 0.85), (-0.85, 0.85)),
    ((-0.5, -0.9), (1, -0.9), (0.5, 0.9), (-1, 0.9)),
    ((-1, -0.9), (0.3, -0.9), (1, 0), (0.3, 0.9), (-1, 0.9), (-0.3, 0)),
    ((-0.5, -0.9), (0.5, -0.9), (1, 0.9), (-1, 0.9)),
)


def outline(dice: Dice) -> list[Point]:
    """A polygon, a star, a flower, a blob or a figure such as a heart, from -1 to 1."""
    family = dice.weighted({"star": 6, "figure": 3, "flower": 1, "blob": 1})
    if family == "figure":
        is_turned, side = dice.chance(0.2), dice.one_of(-1, 1)
        return [(side * y, x) if is_turned else (side * x, y) for x, y in dice.choice(_FIGURES)]
    turn = 0.0
    if family == "star":
        count, waist, turn = dice.choice(_STARS)
        radii = [waist if corner % 2 else 1 for corner in range(count)]
    elif family == "flower":
        petals = dice.randint(3, 7)
        radii = [0.6 + 0.4 * abs(math.cos(math.pi * petals * step / 48)) for step in range(48)]
    else:
        radii = [dice.uniform(0.7, 1.1) for _ in range(dice.randint(6, 12))]
    angles = (math.radians(turn + 360 * corner / len(radii)) for corner in range(len(radii)))
    return [(r * math.sin(a), -r * math.cos(a)) for r, a in zip(radii, angles, strict=True)]


def placed(points: list[Point], x: float, y: float, radius: float) -> list[Point]:
    return [(x + radius * across, y + radius * down) for across, down in points]


def around(x: float, y: float, across: float, down: float | None = None) -> Box:
    """The box with this middle and these half sides."""
    down = across if down is None else down
    return x - across, y - down, x + across, y + down


def grown(box: Box, by: float) -> Box:
    """A larger box, or for a negative amount a smaller one, down to a point."""
    left, top, right, bottom = box
    by = max(by, (left - right) / 2 + 0.01, (top - bottom) / 2 + 0.01)
    return left - by, top - by, right + by, bottom + by


def middle(box: Box) -> Point:
    return (box[0] + box[2]) / 2, (box[1] + box[3]) / 2


def color_at(image: Image.Image, x: float, y: float) -> Color:
    """The color of the pixel nearest to a point, without its alpha."""
    nearest = min(max(0, int(x)), image.width - 1), min(max(0, int(y)), image.height - 1)
    return cast(Color, image.getpixel(nearest))[:3]


def rounded(
    pen: ImageDraw.ImageDraw,
    box: Box,
    radius: float,
    fill: Color | None,
    rim: Color | None = None,
    thickness: float = 1,
) -> None:
    """A rounded box of any size. Pillow refuses corners that nearly meet."""
    left, top, right, bottom = map(round, box)
    radius = max(0, min(radius, (right - left) / 2 - 2, (bottom - top) / 2 - 2))
    whole = left, top, max(left, right), max(top, bottom)
    pen.rounded_rectangle(whole, int(radius), fill, rim, max(1, round(thickness)))


def stamp(image: Image.Image, art: Image.Image, x: float, y: float) -> None:
    """Lay a picture that has transparency on another, with its middle at (x, y)."""
    corner = round(x - art.width / 2), round(y - art.height / 2)
    if image.mode == "RGBA":
        image.alpha_composite(art, corner)
    else:
        image.paste(art, corner, art)


def write(
    image: Image.Image, mask: Image.Image, x: float, y: float, ink: Color, rim: Color | None = None
) -> None:
    """Paint a text's mask with its middle at (x, y)."""
    left, top = round(x - mask.width / 2), round(y - mask.height / 2)
    if rim:
        step = max(1, mask.height // 14)
        for across, down in (-step, -step), (step, -step), (-step, step), (step, step):
            image.paste(rim, (left + across, top + down), mask)
    image.paste(ink, (left, top), mask)


def faded(art: Image.Image, opacity: float) -> Image.Image:
    result = art.copy()
    result.putalpha(art.getchannel("A").point([round(level * opacity) for level in range(256)]))
    return result


def tinted(art: Image.Image, color: Color, share: float) -> Image.Image:
    """A sprite mixed with a color. It keeps its own transparency."""
    result = Image.blend(art, Image.new("RGBA", art.size, color), share)
    result.putalpha(art.getchannel("A"))
    return result
