"""Pictures with no board, many of them with a grid of something else."""

import numpy as np
from PIL import Image, ImageDraw

from tilefall.vision.geometry import scaling
from tilefall.vision.signals import Mishap
from training.reader.drawing import art, interface, scenery
from training.reader.drawing.boards import EMPTY
from training.reader.drawing.dice import Dice
from training.reader.drawing.layout import Layout, layout
from training.reader.drawing.palettes import any_color, unlike
from training.reader.drawing.shapes import grown, middle, rounded, stamp, write
from training.reader.drawing.truth import Drawing


def decoy(dice: Dice) -> Drawing:
    place = layout(dice, dice.randint(4, 12), dice.randint(4, 12))
    image = scenery.backdrop(dice, place.size, any_color(dice), busy=0.6)
    if dice.chance(0.6):
        interface.clutter(image, dice, (0, 0, *place.size), place.unit)
    if dice.chance(0.5):
        _grid(image, dice, place)
    elif dice.chance(0.8):
        for row in dice.sample(range(place.rows), dice.randint(1, 2)):
            interface.toolbar(image, dice, place, middle(place.cell_box((row, 0)))[1])
    lattice = scaling(place.across, place.down, place.left, place.top)
    kinds = np.full((place.rows, place.columns), EMPTY)
    return Drawing(image, lattice, kinds, mishaps={Mishap.NO_BOARD})


def _grid(image: Image.Image, dice: Dice, place: Layout) -> None:
    """Icons, a calendar, a keyboard, a table, swatches or a chessboard."""
    pen, paper = ImageDraw.Draw(image), any_color(dice)
    ink, plate = unlike(dice, [paper], 80), unlike(dice, [paper], 20)
    style = dice.one_of("icons", "calendar", "keys", "table", "swatches", "chess")
    font, side = dice.choice(art.LATIN_FONTS), place.unit * dice.uniform(0.4, 0.8)
    pen.rectangle(place.box, paper)
    for index, cell in enumerate(np.ndindex(place.rows, place.columns)):
        box = place.cell_box(cell)
        if style == "icons":
            stamp(image, art.emoji(dice, side * 1.2), *middle(box))
        elif style == "calendar":
            write(image, art.glyph(str(index + 1), font, side), *middle(box), ink)
        elif style == "keys":
            rounded(pen, grown(box, -1), 3, plate)
            write(image, art.glyph(chr(48 + index % 75), font, side * 0.7), *middle(box), ink)
        elif style == "table":
            pen.rectangle(box, None, plate)
            if dice.chance(0.4):
                write(image, art.number(dice, side * 0.6), *middle(box), ink)
        elif style == "swatches":
            pen.rectangle(box, tuple(dice.randrange(256) for _ in range(3)), paper)
        elif sum(cell) % 2:
            pen.rectangle(box, plate)
