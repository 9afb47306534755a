"""Painting the tiles of a position."""

from functools import cache

import numpy as np
from PIL import Image, ImageDraw
from PIL.Image import Resampling

from training.reader.drawing import boards, selections
from training.reader.drawing.dice import Dice
from training.reader.drawing.layout import Layout
from training.reader.drawing.palettes import BLACK, GRAY, WHITE, Color, shade
from training.reader.drawing.selections import Selection
from training.reader.drawing.shapes import around, middle, tinted
from training.reader.drawing.tiles import TileSet


def paint_stack(
    image: Image.Image, dice: Dice, layout: Layout, kinds: np.ndarray, tiles: TileSet, base: Color
) -> Selection:
    """Paint the tiles on a background of about the color `base`, and perhaps select some."""
    chosen = selections.selection(dice, kinds, tiles)
    if not tiles.is_flat and not tiles.is_text and dice.chance(0.05):
        _bridges(image, dice, layout, kinds, tiles)
    selections.paint_behind(image, layout, chosen)
    _sprites(image, dice, layout, kinds, tiles, chosen)
    if tiles.is_flat and dice.chance(0.8):
        _seams(image, dice, layout, kinds, tiles, base)
    selections.paint_trim(image, dice, layout, chosen)
    return chosen


def _sprites(
    image: Image.Image,
    dice: Dice,
    layout: Layout,
    kinds: np.ndarray,
    tiles: TileSet,
    chosen: Selection,
) -> None:
    is_loose = not tiles.is_flat and not tiles.is_text
    overlap = round(layout.down * dice.uniform(0.05, 0.22)) if is_loose and dice.chance(0.08) else 0
    wobble = layout.unit * 0.04 if is_loose and dice.chance(0.07) else 0
    shadow = round(layout.unit * dice.uniform(0.04, 0.14)) if is_loose and dice.chance(0.15) else 0
    variants = 4 if is_loose and dice.chance(0.08) else 1
    dimming = dice.uniform(0.2, 0.55) if chosen.cells and dice.chance(0.07) else 0

    @cache
    def sized(kind: int, is_chosen: bool, variant: int, width: int, height: int) -> Image.Image:
        sprite = (chosen if is_chosen else tiles).sprites[kind]
        if variant:  # tiles of one kind need not be exact copies
            sprite = tinted(sprite, dice.one_of(BLACK, WHITE), dice.uniform(0, 0.05))
            sprite = sprite.rotate(dice.uniform(-4, 4), Resampling.BILINEAR)
        if dimming and not is_chosen:
            sprite = tinted(sprite, BLACK, dimming)
        scale = chosen.scale if is_chosen else 1
        return sprite.resize((round(width * scale), round(height * scale)), Resampling.BILINEAR)

    # From the floor up, since a tile seen from above overlaps the one behind it.
    for cell in sorted(boards.tile_cells(kinds), key=lambda at: (at in chosen.cells, -at[0])):
        left, top, right, bottom = layout.cell_box(cell)
        width, height = right - left + 1, bottom - top + 1 + overlap
        variant = dice.randrange(variants) if variants > 1 else 0
        sprite = sized(int(kinds[cell]), cell in chosen.cells, variant, width, height)
        x, y = left + (width - sprite.width) // 2, top - overlap + (height - sprite.height) // 2
        if wobble:
            x, y = round(dice.gauss(x, wobble)), round(dice.gauss(y, wobble / 2))
        if shadow:
            image.paste((30, 30, 30), (x - shadow // 2, y + shadow // 2), sprite)
        image.paste(sprite, (x, y), sprite)


def _cells_by_kind(kinds: np.ndarray) -> dict[int, set[boards.Cell]]:
    cells: dict[int, set[boards.Cell]] = {}
    for cell in boards.tile_cells(kinds):
        cells.setdefault(int(kinds[cell]), set()).add(cell)
    return cells


def _bridges(
    image: Image.Image, dice: Dice, layout: Layout, kinds: np.ndarray, tiles: TileSet
) -> None:
    """Join neighbors of one kind into blobs."""
    pen, half = ImageDraw.Draw(image), layout.unit * dice.uniform(0.12, 0.42)
    for kind, cells in _cells_by_kind(kinds).items():
        for cell in cells:
            for neighbor in cells.intersection(boards.neighbors(cell)[1:3]):
                first = around(*middle(layout.cell_box(cell)), half)
                second = around(*middle(layout.cell_box(neighbor)), half)
                pen.rectangle((*first[:2], *second[2:]), tiles.colors[kind])


def _seams(
    image: Image.Image, dice: Dice, layout: Layout, kinds: np.ndarray, tiles: TileSet, base: Color
) -> None:
    """Lines around flat tiles, or only around whole groups."""
    pen, is_joined = ImageDraw.Draw(image, "RGBA"), dice.chance(0.45)
    width = dice.one_of(1, 1, max(1, round(layout.unit * dice.uniform(0.05, 0.14))))
    ink = dice.one_of(base, base, base, BLACK, BLACK, WHITE, GRAY, None)
    opacity = dice.one_of(255, 255, dice.randint(50, 200))
    is_on_all_sides = ink is None or dice.chance(0.35)
    for kind, cells in _cells_by_kind(kinds).items():
        bevel = shade(tiles.colors[kind], 0.45), shade(tiles.colors[kind], -0.45)
        for cell in cells:
            box = layout.cell_box(cell)
            for strip in selections.borders(cells if is_joined else set(), cell, box, width):
                is_far_side = strip[:2] != box[:2]
                if is_far_side or is_on_all_sides:
                    pen.rectangle(strip, (*(ink or bevel[is_far_side]), opacity))
