"""The clutter around a board: text, buttons, icons, counters and bars."""

from collections.abc import Sequence

from PIL import Image, ImageDraw
from PIL.Image import Resampling

from training.reader.drawing import art
from training.reader.drawing.dice import Dice
from training.reader.drawing.emblems import LETTERS
from training.reader.drawing.layout import Layout
from training.reader.drawing.palettes import Color, any_color, shade, tile_colors, unlike
from training.reader.drawing.shapes import Box, around, color_at, middle, rounded, stamp, write

_ITEMS = {"text": 10, "button": 4, "control": 3, "icon": 1.5, "counter": 1, "meter": 1}


def clutter(
    image: Image.Image, dice: Dice, box: Box, unit: float, sprites: Sequence[Image.Image] = ()
) -> None:
    """Fill a box with rows of things. `unit` is a cell's size, and counters show the `sprites`."""
    left, top, right, bottom = box
    top += dice.uniform(0, 0.3) * unit
    while min(bottom - top, right - left) > 7:
        height = min(max(7, unit * dice.log_uniform(0.4, 1.7)), bottom - top)
        row(image, dice, (left, top, right, top + height), sprites)
        top += height * dice.one_of(1.02, dice.uniform(1, 1.6), dice.uniform(1, 3.5))


def row(image: Image.Image, dice: Dice, box: Box, sprites: Sequence[Image.Image] = ()) -> None:
    left, top, right, bottom = box
    height, y = bottom - top, middle(box)[1]
    pen = ImageDraw.Draw(image)
    behind = color_at(image, *middle(box))
    if dice.chance(0.3):
        behind = any_color(dice)
        pen.rectangle(box, behind)
    ink, plate = unlike(dice, [behind], 90), any_color(dice)
    item, space = dice.weighted(_ITEMS), height * dice.log_uniform(0.1, 3)
    x = left + dice.one_of(0.2 * height, dice.uniform(0, 0.5) * (right - left))
    for _ in range(dice.one_of(1, 1, 2, 3, 4, 6, 10)):
        if dice.chance(0.2):
            item = dice.weighted(_ITEMS)
        words = art.phrase(dice, height * 0.7)
        width = {"text": words.width, "button": words.width + height, "meter": 4 * height}.get(
            item, height
        )
        if x + width > right:
            break
        place = x, top, x + width, bottom
        if item == "text":
            write(image, words, *middle(place), ink)
        elif item == "button":
            button(image, dice, place, plate, words)
        elif item == "control":
            sign = art.glyph(dice.choice(art.CONTROLS), art.SYMBOL_FONT, height * 0.55)
            if space > height:
                write(image, sign, *middle(place), ink)
            else:
                button(image, dice, place, dice.one_of(plate, plate, any_color(dice)), sign)
        elif item == "meter":
            rounded(pen, around(*middle(place), width / 2, height / 4), height / 4, plate, ink)
            filled = x, y - height / 4, x + width * dice.random(), y + height / 4
            rounded(pen, filled, height / 4, any_color(dice))
        elif item == "counter" and sprites:
            sprite = dice.choice(sprites).resize((round(height * 0.85),) * 2, Resampling.BILINEAR)
            stamp(image, sprite, *middle(place))
            count = art.number(dice, height * 0.6)
            write(image, count, x + width + count.width / 2, y, ink)
            width += count.width
        else:
            stamp(image, art.emoji(dice, height * 0.9), *middle(place))
        x += width + space


def button(image: Image.Image, dice: Dice, box: Box, color: Color, label: Image.Image) -> None:
    pen, height = ImageDraw.Draw(image), box[3] - box[1]
    radius = height * (sum(color) % 4) / 6  # buttons of one color have one style
    if sum(color) % 3:
        rounded(pen, box, radius, color)
    else:
        rounded(pen, box, radius, shade(color, -0.35))
        rounded(pen, (*box[:3], box[3] - height / 12), radius, color, shade(color, 0.4))
    write(image, label, *middle(box), unlike(dice, [color], 90))


def coordinates(image: Image.Image, dice: Dice, layout: Layout, ink: Color) -> None:
    """Numbers for the rows and the columns, in the cells just outside the board."""
    font, side = dice.choice(art.LATIN_FONTS), layout.unit * dice.uniform(0.35, 0.65)
    outside = dice.one_of(-1, layout.rows)
    cells = [((outside, column), column) for column in range(layout.columns)]
    cells += [((row, -1), row) for row in range(layout.rows)]
    for cell, index in cells:
        write(image, art.glyph(str(index), font, side), *middle(layout.cell_box(cell)), ink)


def toolbar(image: Image.Image, dice: Dice, layout: Layout, y: float | None = None) -> None:
    """A row of buttons of about a tile's size, by default just above or below the board."""
    if y is None:
        away = dice.uniform(0.55, 1.6) * layout.down
        y = dice.one_of(layout.top - away, layout.box[3] + away)
    colors = tile_colors(dice, dice.one_of(1, 4)) if dice.chance(0.6) else [any_color(dice)]
    step = layout.across * dice.one_of(1, 2, dice.uniform(1, 2.5))
    half = layout.unit * dice.uniform(0.33, 0.5)
    signs = dice.one_of(art.CONTROLS, art.CONTROLS, LETTERS)
    x = layout.left + layout.across * (
        dice.randrange(layout.columns // 2) + dice.one_of(0.5, dice.random())
    )
    for index in range(dice.randint(1, 6)):
        sign = art.glyph(dice.choice(signs), art.SYMBOL_FONT, half)
        button(image, dice, around(x + index * step, y, half), dice.choice(colors), sign)
