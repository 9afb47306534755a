"""What may lie over the tiles: pointers, particles, points scored, buttons and dialogs."""

import math
from collections.abc import Callable

import numpy as np
from PIL import Image, ImageDraw
from PIL.Image import Resampling

from training.reader.drawing import art, boards, interface
from training.reader.drawing.dice import Dice
from training.reader.drawing.layout import Layout
from training.reader.drawing.palettes import BLACK, WHITE, any_color, hsv
from training.reader.drawing.shapes import (
    around,
    faded,
    middle,
    outline,
    placed,
    rounded,
    stamp,
    write,
)
from training.reader.drawing.tiles import TileSet

Painter = Callable[[Image.Image, Dice, float, float, float, TileSet], None]

_ARROW = (0, 0), (0, 1), (0.24, 0.78), (0.4, 1.12), (0.54, 1.05), (0.4, 0.72), (0.7, 0.72)
_HAND = (
    *((0, 0), (0.16, 0), (0.18, 0.36), (0.62, 0.44), (0.62, 0.8), (0.52, 1), (0.08, 1)),
    *((-0.24, 0.56), (-0.14, 0.48), (0, 0.62)),
)
_TWINKLE = (
    (0, -1),
    (0.16, -0.16),
    (1, 0),
    (0.16, 0.16),
    (0, 1),
    (-0.16, 0.16),
    (-1, 0),
    (-0.16, -0.16),
)


def overlay(dice: Dice, layout: Layout, kinds: np.ndarray, tiles: TileSet) -> Image.Image | None:
    """A transparent layer with a few things on it, most of them near tiles."""
    painters = [painter for painter, share in _PAINTERS.items() if dice.chance(share)]
    if not painters:
        return None
    layer = Image.new("RGBA", layout.size)
    for painter in painters:
        x, y = middle(layout.cell_box(dice.choice(boards.tile_cells(kinds))))
        if dice.chance(0.2):
            x, y = dice.uniform(*layout.box[::2]), dice.uniform(*layout.box[1::2])
        x, y = (at + dice.uniform(-0.5, 0.5) * layout.unit for at in (x, y))
        painter(layer, dice, x, y, layout.unit, tiles)
    return faded(layer, dice.uniform(0.5, 0.9)) if dice.chance(0.15) else layer


def _pointer(layer: Image.Image, dice: Dice, x: float, y: float, unit: float, _: TileSet) -> None:
    fill, rim = dice.one_of(
        (WHITE, BLACK), (WHITE, BLACK), (BLACK, WHITE), (any_color(dice), BLACK)
    )
    corners = placed(
        list(dice.one_of(_ARROW, _ARROW, _HAND)), x, y, unit * dice.log_uniform(0.3, 1.4)
    )
    ImageDraw.Draw(layer).polygon(corners, fill, rim)


def _touch(layer: Image.Image, dice: Dice, x: float, y: float, unit: float, _: TileSet) -> None:
    """The disk that shows a finger, or a ring drawn to point something out."""
    color, box = (
        dice.one_of(WHITE, (255, 0, 0), any_color(dice)),
        around(x, y, unit * dice.uniform(0.25, 1.1)),
    )
    fill = dice.one_of(None, (*color, dice.randint(50, 140)))
    ImageDraw.Draw(layer).ellipse(box, fill, color, max(1, round(unit * dice.uniform(0, 0.12))))


def _sparkles(layer: Image.Image, dice: Dice, x: float, y: float, unit: float, _: TileSet) -> None:
    pen, spread = ImageDraw.Draw(layer), unit * dice.log_uniform(0.3, 4)
    color = dice.one_of(WHITE, WHITE, (255, 240, 150))
    for _index in range(dice.randint(1, 9)):
        at, radius = (dice.gauss(x, spread), dice.gauss(y, spread)), unit * dice.uniform(0.15, 0.55)
        for share, alpha in (0.8, 40), (0.55, 90), (0.3, 170):
            pen.ellipse(around(*at, share * radius), (*color, alpha))
        pen.polygon(placed(list(_TWINKLE), *at, radius), color)


def _burst(layer: Image.Image, dice: Dice, x: float, y: float, unit: float, tiles: TileSet) -> None:
    """Confetti, or shards of the tiles that have just gone."""
    pen, points, spread = ImageDraw.Draw(layer), outline(dice), unit * dice.uniform(0.6, 3)
    sprite, source = dice.choice(tiles.sprites), dice.one_of("shards", "tiles", "confetti")
    color = dice.choice(tiles.colors)
    for _ in range(dice.randint(4, 40)):
        at, radius = (dice.gauss(x, spread), dice.gauss(y, spread)), unit * dice.uniform(0.06, 0.22)
        if source == "tiles":
            stamp(layer, sprite.resize((math.ceil(2 * radius),) * 2, Resampling.BILINEAR), *at)
        else:
            fill = color if source == "shards" else hsv(dice.random(), 0.7, 1)
            pen.polygon(placed(points, *at, radius), fill)


def _points(layer: Image.Image, dice: Dice, x: float, y: float, unit: float, _: TileSet) -> None:
    mask, ink = (
        art.number(dice, unit * dice.uniform(0.35, 1)),
        dice.one_of(WHITE, BLACK, any_color(dice)),
    )
    if dice.chance(0.3):
        bubble = around(x, y, mask.width / 2 + 2, mask.height * 0.8)
        interface.button(layer, dice, bubble, any_color(dice), mask)
    else:
        write(layer, mask, x, y, ink, dice.one_of(None, BLACK, WHITE))


def _caption(layer: Image.Image, dice: Dice, x: float, y: float, unit: float, _: TileSet) -> None:
    height, ink = unit * dice.log_uniform(0.4, 1.8), dice.one_of(WHITE, any_color(dice))
    rim = dice.one_of(None, BLACK, any_color(dice))
    for line in range(dice.one_of(1, 1, 2, 3)):
        write(layer, art.phrase(dice, height), x, y - 1.2 * line * height, ink, rim)


def _stroke(layer: Image.Image, dice: Dice, x: float, y: float, unit: float, _: TileSet) -> None:
    """A line or a box that someone drew on the screenshot."""
    pen, color = ImageDraw.Draw(layer), dice.one_of((255, 0, 0), WHITE, BLACK, any_color(dice))
    width, across, down = (
        max(1, round(unit * dice.uniform(0.03, 0.16))),
        *(unit * dice.uniform(0.5, 3) for _index in range(2)),
    )
    if dice.chance(0.4):
        pen.rectangle(around(x, y, across, down), None, color, width)
    else:
        pen.line((x, y, x + dice.one_of(-1, 1) * across, y - down), color, width)
        pen.polygon(placed(outline(dice), x, y, 2 * width), color)


def _button(layer: Image.Image, dice: Dice, x: float, y: float, unit: float, _: TileSet) -> None:
    half = unit * dice.uniform(0.35, 0.9)
    if dice.chance(0.25):
        stamp(layer, art.emoji(dice, 2.4 * half), x, y)
        return
    sign = art.glyph(dice.choice(art.CONTROLS), art.SYMBOL_FONT, half)
    label = dice.one_of(sign, art.phrase(dice, half))
    box = around(x, y, max(half, (label.width + half) / 2), half)
    interface.button(layer, dice, box, any_color(dice), label)


def _dialog(layer: Image.Image, dice: Dice, x: float, y: float, unit: float, _: TileSet) -> None:
    box = around(x, y, unit * dice.uniform(1.2, 6), unit * dice.uniform(0.5, 2.5))
    rounded(
        ImageDraw.Draw(layer), box, dice.one_of(0, unit / 3), any_color(dice), any_color(dice), 2
    )
    inside = max(0, box[0]) + 3, max(0, box[1]) + 3, box[2] - 3, box[3] - 3
    interface.clutter(layer, dice, inside, unit * 0.8)


# The share of the pictures that have each.
_PAINTERS: dict[Painter, float] = {
    _pointer: 0.11,
    _touch: 0.025,
    _sparkles: 0.06,
    _burst: 0.04,
    _points: 0.06,
    _caption: 0.035,
    _stroke: 0.025,
    _button: 0.04,
    _dialog: 0.02,
}
