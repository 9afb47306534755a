"""The playing field: its panel, its frame and the slots of its cells."""

from PIL import Image, ImageDraw

from training.reader.drawing import scenery
from training.reader.drawing.dice import Dice
from training.reader.drawing.layout import Layout
from training.reader.drawing.palettes import BLACK, GRAY, WHITE, Color, contrast, shade, unlike
from training.reader.drawing.shapes import Box, around, color_at, grown, middle, rounded

_VISIBLE = 10  # levels of contrast at which a panel's edge shows


def panel(image: Image.Image, dice: Dice, box: Box, unit: float, base: Color) -> bool:
    """Paint a panel of about the color `base`. Return whether its sides show."""
    pen = ImageDraw.Draw(image, "RGBA")
    left, top, right, bottom = map(round, box)
    outside = color_at(image, left - 1, middle(box)[1])
    has_frame = dice.chance(0.6)
    if has_frame:
        width, color = (
            dice.one_of(1, 2, dice.uniform(0.1, 0.7) * unit),
            unlike(dice, [base, outside], 35),
        )
        rounded(pen, grown(box, width), dice.one_of(0, 2 * width), color)
        if width > 3 and dice.chance(0.5):
            rounded(pen, grown(box, width / 2), width, shade(color, dice.uniform(-0.5, 0.5)))
    size = right - left + 1, bottom - top + 1
    image.paste(scenery.backdrop(dice, size, base, busy=0.2), (left, top))
    return has_frame or contrast(base, outside) > _VISIBLE


def veil(image: Image.Image, dice: Dice, box: Box, unit: float) -> None:
    """A field that the scenery shows through, with a line or only a wall on each side."""
    pen = ImageDraw.Draw(image, "RGBA")
    behind = color_at(image, *middle(box))
    line, width = unlike(dice, [behind], 60), max(1, round(unit * dice.uniform(0, 0.15)))
    left, top, right, bottom = grown(box, width)
    if dice.chance(0.6):
        tone = BLACK if sum(behind) > 200 else WHITE
        rounded(pen, box, dice.one_of(0, unit / 4), (*tone, dice.randint(40, 130)))
        if dice.chance(0.5):
            return
    corners = [(left, top), (left, bottom), (right, bottom), (right, top)]
    pen.line(corners + corners[: dice.randrange(2)], line, width)


def slots(image: Image.Image, dice: Dice, layout: Layout, base: Color, is_text: bool) -> None:
    """Mark every cell, so that empty ones look a little like tiles."""
    pen = ImageDraw.Draw(image, "RGBA")
    style = (
        "dot"
        if is_text
        else dice.weighted({"lines": 4, "checks": 2, "plate": 3, "ring": 1, "dot": 1, "lanes": 0.6})
    )
    tone = dice.one_of(GRAY, BLACK, WHITE)
    if contrast(tone, base) < 100:
        tone = BLACK if sum(base) > 380 else WHITE
    faint = (*tone, dice.randint(14, 55))
    ink = dice.one_of(faint, (*tone, dice.randint(60, 255)))
    radius, gap = (
        layout.unit * dice.one_of(0, 0.15, 0.5),
        max(1, layout.unit * dice.uniform(0, 0.1)),
    )
    for row in range(layout.rows):
        for column in range(layout.columns):
            box = left, top, right, bottom = layout.cell_box((row, column))
            if style == "lines":
                pen.line((left, bottom, left, top, right, top), ink)
            elif style == "plate":
                rounded(pen, grown(box, -gap), radius, faint)
            elif style == "ring":
                rounded(pen, grown(box, -gap), radius, None, ink)
            elif style == "dot":
                pen.ellipse(around(*middle(box), gap), (*tone, 255) if is_text else ink)
            elif (column + row * (style == "checks")) % 2:
                pen.rectangle(box, faint)
    if style in ("lines", "checks", "lanes"):
        pen.rectangle(layout.box, None, ink)
