"""Scenes as Pillow images."""

import io
from collections.abc import Iterable
from functools import cache, lru_cache

from PIL import Image, ImageDraw, ImageFont, PngImagePlugin

from tilefall.core.board import Board
from tilefall.render.layouts import board_scene
from tilefall.render.marks import MARK
from tilefall.render.scene import INK, PAPER, WELL, Face, Scene

_ANCHORS = {"start": "ls", "middle": "ms", "end": "rs"}
_OVERSAMPLING = 4  # Pillow draws shapes with jagged edges


@cache
def _font(size: int) -> ImageFont.FreeTypeFont | ImageFont.ImageFont:
    return ImageFont.load_default(size)


@lru_cache(maxsize=1024)
def _sprite(face: Face, cell: int) -> Image.Image:
    side = cell * _OVERSAMPLING
    fill, edge, ink = face.paints()
    half, corner, outline, radius = (share * side for share in face.sizes())
    middle = (side - 1) / 2
    image = Image.new("RGBA", (side, side))
    draw = ImageDraw.Draw(image)
    box = (middle - half, middle - half, middle + half, middle + half)
    draw.rounded_rectangle(box, round(corner), fill, edge, round(outline))
    if face.style.shape:
        draw.polygon([(middle + x * radius, middle + y * radius) for x, y in face.style.shape], ink)
    else:
        draw.text((middle, middle), face.style.letter, ink, _font(round(2.3 * radius)), "mm")
    return image.reduce(_OVERSAMPLING)


def paint(scene: Scene, backdrop: Image.Image | None = None) -> Image.Image:
    """The scene as an RGB image, over a copy of `backdrop` if there is one."""
    image = backdrop.copy() if backdrop else Image.new("RGB", (scene.width, scene.height), PAPER)
    draw = ImageDraw.Draw(image)
    for x, y, width, height in scene.wells:
        draw.rounded_rectangle((x, y, x + width - 1, y + height - 1), 6, WELL)
    for x, y, face in scene.tiles:
        sprite = _sprite(face, scene.cell)
        image.paste(sprite, (x, y), sprite)
    for arrow in scene.arrows:
        draw.polygon(arrow, INK, PAPER)
    for label in scene.labels:
        text = label.text.encode("ascii", "replace").decode()  # Pillow's own font has little else
        draw.text((label.x, label.y), text, label.color, _font(label.size), _ANCHORS[label.anchor])
    return image


def scene_png(scene: Scene) -> bytes:
    file = io.BytesIO()
    info = PngImagePlugin.PngInfo()
    info.add_text("Comment", MARK)
    paint(scene).save(file, "PNG", pnginfo=info)
    return file.getvalue()


def board_image(board: Board, *, colors: Iterable[str] | None = None) -> Image.Image:
    """The board as an RGB image. Give the first board's `colors` to keep them through a game."""
    return paint(board_scene(board, colors or ()))
