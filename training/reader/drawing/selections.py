"""The ways in which games show a selected group, or a cursor."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
from PIL import Image, ImageDraw, ImageEnhance
from PIL.Image import Resampling

from training.reader.drawing import boards
from training.reader.drawing.boards import Cell
from training.reader.drawing.dice import Dice
from training.reader.drawing.layout import Layout
from training.reader.drawing.palettes import BLACK, WHITE, Color, any_color, hsv
from training.reader.drawing.shapes import Box, around, grown, middle, rounded, tinted
from training.reader.drawing.tiles import TileSet

_LOOKS = {
    "same": 8,
    "lighter": 7,
    "brighter": 2,
    "darker": 2.5,
    "smaller": 2,
    "larger": 1,
    "tilted": 0.7,
    "blank": 1.3,
}
_TRIMS = {"ring": 4, "border": 4, "behind": 2, "corners": 1.5, "spot": 1.5, "hatch": 0.5}


@dataclass(frozen=True)
class Selection:
    cells: frozenset[Cell]
    sprites: list[Image.Image]  # for selected tiles, by kind
    scale: float = 1
    trim: str = ""
    ink: Color = WHITE
    hides_kind: bool = False


def selection(dice: Dice, kinds: np.ndarray, tiles: TileSet) -> Selection:
    if not dice.chance(0.75 if tiles.blanks else 0.42):
        return Selection(frozenset(), tiles.sprites)
    starts = dice.choices(boards.tile_cells(kinds), k=2)
    cells = max((boards.group(kinds, start) for start in starts), key=len)
    if dice.chance(0.2):
        cells = {starts[0]}
    look = "blank" if tiles.blanks else dice.weighted(_LOOKS)
    trim = dice.weighted(_TRIMS) if look == "same" or dice.chance(0.3) else ""
    ink = dice.one_of(WHITE, WHITE, WHITE, BLACK, (255, 255, 0), hsv(dice.random(), 0.8, 1))
    scale = {"smaller": dice.uniform(0.55, 0.88), "larger": dice.uniform(1.08, 1.25)}.get(look, 1)
    hides_kind = look == "blank" and not tiles.blanks
    sprites = tiles.blanks or _changed(dice, tiles.sprites, look)
    return Selection(frozenset(cells), sprites, scale, trim, ink, hides_kind)


def _changed(dice: Dice, sprites: list[Image.Image], look: str) -> list[Image.Image]:
    amount, blank = dice.random(), dice.one_of(WHITE, (200, 200, 200), any_color(dice))
    match look:
        case "lighter":
            return [tinted(sprite, WHITE, 0.12 + 0.48 * amount) for sprite in sprites]
        case "brighter":
            return [ImageEnhance.Brightness(each).enhance(1.15 + amount / 2) for each in sprites]
        case "darker":
            return [tinted(sprite, BLACK, 0.15 + 0.35 * amount) for sprite in sprites]
        case "tilted":
            return [sprite.rotate(90 * amount - 45, Resampling.BILINEAR) for sprite in sprites]
        case "blank":
            return [tinted(sprites[0], blank, 1)] * len(sprites)
    return sprites


def borders(cells: frozenset[Cell] | set[Cell], cell: Cell, box: Box, width: int) -> Iterator[Box]:
    """Strips inside a cell's box, along those of its sides where the set of `cells` ends."""
    left, top, right, bottom = box
    strips = (
        (left, top, right, top + width - 1),
        (right - width + 1, top, right, bottom),
        (left, bottom - width + 1, right, bottom),
        (left, top, left + width - 1, bottom),
    )
    for neighbor, strip in zip(boards.neighbors(cell), strips, strict=True):
        if neighbor not in cells:
            yield strip


def paint_behind(image: Image.Image, layout: Layout, chosen: Selection) -> None:
    if chosen.trim == "behind":
        for cell in chosen.cells:
            ImageDraw.Draw(image).rectangle(layout.cell_box(cell), chosen.ink)


def paint_trim(image: Image.Image, dice: Dice, layout: Layout, chosen: Selection) -> None:
    pen, ink = ImageDraw.Draw(image, "RGBA"), (*chosen.ink, dice.one_of(255, 255, 160))
    width = max(1, round(layout.unit * dice.uniform(0.03, 0.2)))
    radius, spot = layout.unit * dice.one_of(0, 0, 0.2, 0.5), layout.unit * dice.uniform(0.1, 0.27)
    has_halo = dice.chance(0.3)
    for cell in sorted(chosen.cells):
        box = left, top, right, bottom = layout.cell_box(cell)
        match chosen.trim:
            case "ring":
                rounded(pen, box, radius, None, ink, width)
                if has_halo:
                    rounded(pen, grown(box, width), radius, None, (*chosen.ink, 80), 3 * width)
            case "border":
                for strip in borders(chosen.cells, cell, grown(box, has_halo * width / 2), width):
                    pen.rectangle(strip, ink)
            case "corners":
                for x, across in (left, spot), (right, -spot):
                    for y, down in (top, spot), (bottom, -spot):
                        pen.line((x + across, y, x, y, x, y + down), ink, width)
            case "spot":
                rounded(pen, around(*middle(box), spot), radius, ink)
            case "hatch":
                pen.line(box, ink, max(1, width // 2))
                pen.line((left, bottom, right, top), ink, max(1, width // 2))
