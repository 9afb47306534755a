"""A game's screen, from the scenery at the back to the pointer in front."""

import numpy as np
from PIL import Image
from PIL.Image import Resampling

from tilefall.vision.geometry import corners, scaling
from tilefall.vision.signals import Mishap
from training.reader.drawing import boards, field, interface, overlays, scenery, stacks
from training.reader.drawing.boards import EMPTY
from training.reader.drawing.dice import Dice
from training.reader.drawing.layout import Layout, layout
from training.reader.drawing.palettes import BLACK, Color, any_color, unlike
from training.reader.drawing.shapes import Box, grown, middle, stamp, tinted
from training.reader.drawing.tiles import TileSet, tile_set
from training.reader.drawing.truth import Drawing

_HIDDEN, _TOUCHED = 0.72, 0.08  # shares of a cell under an overlay


def screen(dice: Dice) -> Drawing:
    is_puzzle = dice.chance(0.27)
    kinds, closes = boards.position(dice, is_puzzle)
    tiles = tile_set(dice, max(2, kinds.max() + 1))
    place = layout(dice, kinds.shape[1], kinds.shape[0], tiles.is_text)
    least = 80 if tiles.is_text else 45 if tiles.is_flat else dice.one_of(15, 30, 50)
    base = unlike(dice, tiles.colors, least)

    image, has_walls = _stage(dice, place, kinds, tiles, base, is_puzzle)
    lattice = scaling(place.across, place.down, place.left, place.top)
    drawing = Drawing(image, lattice, kinds, closes, has_walls)
    if dice.chance(0.25):
        _miniature(drawing, dice, place, tiles, base)
    chosen = stacks.paint_stack(image, dice, place, kinds, tiles, base)
    for cell in chosen.cells:
        drawing.selected[cell] = True
        drawing.unreadable[cell] = chosen.hides_kind
    if layer := overlays.overlay(dice, place, kinds, tiles):
        _cover(drawing, place, layer)
    return drawing


def _stage(
    dice: Dice, place: Layout, kinds: np.ndarray, tiles: TileSet, base: Color, is_puzzle: bool
) -> tuple[Image.Image, bool]:
    """All that is behind the tiles and around them, and whether the board's sides show."""
    is_outdoors = not tiles.is_text and dice.chance(0.65 if is_puzzle or tiles.is_crates else 0.1)
    setting = dice.weighted({"open": 30 if is_outdoors else 4, "panel": 5, "veil": 1.2})
    busy = 0.05 if tiles.is_text else 0.95 if is_outdoors else 0.15 if tiles.is_flat else 0.35
    image = scenery.backdrop(
        dice, place.size, any_color(dice) if setting == "panel" else base, busy
    )
    if is_outdoors and tiles.is_detailed and dice.chance(0.5):
        scenery.camouflage(image, dice, dice.choice(tiles.colors), place.unit)
    if dice.chance(0.7 if is_outdoors else 0.06):
        scenery.ground(image, dice, int(place.box[3]) + 1, place.unit)

    well = grown(place.box, dice.one_of(0, 1, place.unit * dice.uniform(0, 0.45)))
    for margin in _margins(place, well):
        if dice.chance(0.8):
            interface.clutter(image, dice, margin, place.unit, tiles.sprites)
    has_walls = setting == "veil"
    if setting == "panel":
        has_walls = field.panel(image, dice, well, place.unit, base)
    elif setting == "veil":
        field.veil(image, dice, well, place.unit)
    if dice.chance(0.7 if tiles.is_text else 0.08 if is_outdoors else 0.3):
        field.slots(image, dice, place, base, tiles.is_text)
        has_walls = True
    elif dice.chance(0.3):  # scores and messages in the sky, or behind the tallest towers
        free_rows = int((kinds != EMPTY).any(axis=1).argmax()) + dice.one_of(0, 0, 2)
        sky = *place.box[:3], place.top + (free_rows - 0.2) * place.down
        interface.clutter(image, dice, sky, place.unit)

    if dice.chance(0.25 if tiles.is_text else 0.03):
        interface.coordinates(image, dice, place, unlike(dice, [base], 90))
    elif dice.chance(0.13):
        interface.toolbar(image, dice, place)
    elif is_puzzle and dice.chance(0.05):
        _next_row(image, dice, place, tiles)
    return image, has_walls


def _margins(place: Layout, well: Box) -> list[Box]:
    width, height = place.size
    left, top, right, bottom = grown(well, 2)
    return [
        (0, 0, width, top),
        (0, bottom, width, height),
        (0, place.top, left, bottom),
        (right, place.top, width, bottom),
    ]


def _next_row(image: Image.Image, dice: Dice, place: Layout, tiles: TileSet) -> None:
    """The dark row that waits under the floor in Panel de Pon."""
    darkness, size = dice.uniform(0.5, 0.7), (round(place.across), round(place.down))
    for column in range(place.columns):
        sprite = tinted(dice.choice(tiles.sprites), BLACK, darkness).resize(
            size, Resampling.BILINEAR
        )
        stamp(image, sprite, *middle(place.cell_box((place.rows, column))))


def _miniature(drawing: Drawing, dice: Dice, place: Layout, tiles: TileSet, base: Color) -> None:
    """A preview or an opponent's board, if a margin has room for one."""
    left, top, right, bottom = dice.choice(_margins(place, grown(place.box, place.unit / 3)))
    full = dice.arrays().integers(len(tiles.sprites), size=drawing.kinds.shape)
    kinds = dice.one_of(drawing.kinds, full)
    rows, columns = kinds.shape
    unit = min(
        (right - left) / columns, (bottom - top) / rows, place.unit * dice.uniform(0.25, 0.6)
    )
    if unit < max(4, place.unit / 6):
        return
    x = round(dice.uniform(left, right - unit * columns))
    y = round(dice.uniform(top, bottom - unit * rows))
    small = Layout(columns, rows, unit, unit, x, y, place.size)
    field.panel(drawing.image, dice, small.box, unit, base)
    stacks.paint_stack(drawing.image, dice, small, kinds, tiles, base)
    to_cells = np.linalg.inv(drawing.lattice) @ scaling(unit, unit, x, y)
    drawing.miniature = corners(to_cells, columns, rows)


def _cover(drawing: Drawing, place: Layout, layer: Image.Image) -> None:
    drawing.image.paste(layer, (0, 0), layer)
    left, top, right, bottom = place.box
    # What glass hides can still be read, so opacity counts by its square.
    opacity = layer.getchannel("A").point([level**2 // 255 for level in range(256)])
    size, box = (place.columns * 6, place.rows * 6), (left, top, right + 1, bottom + 1)
    parts = (
        np.asarray(opacity.resize(size, Resampling.BOX, box)).reshape(place.rows, 6, -1, 6) / 255
    )
    shares = parts[:, 1:-1, :, 1:-1].mean(axis=(1, 3))
    hidden = (shares > _HIDDEN) & drawing.tiles
    drawing.unreadable |= hidden
    drawing.touched |= shares > _TOUCHED
    if hidden.any():
        drawing.mishaps.add(Mishap.COVERED)
