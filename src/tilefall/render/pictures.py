"""Choosing the picture for a file name."""

from pathlib import Path

from tilefall.core.play import Replay
from tilefall.errors import InputError
from tilefall.render.gif import line_gif
from tilefall.render.guide import guide_html
from tilefall.render.raster import scene_png
from tilefall.render.scene import board_scene, sheet_scene
from tilefall.render.story import heading
from tilefall.render.svg import scene_svg


def picture(line: Replay, name: str) -> bytes:
    """The content of the file `name`: the line of play or, if it has no moves, its board."""
    kind, board = Path(name).suffix.lower(), line.boards[0]
    if kind == ".gif":
        return line_gif(line)
    if kind == ".html":
        return guide_html(line).encode()
    if kind not in (".png", ".svg"):
        raise InputError("a picture's name must end in .gif, .png, .svg or .html", name)
    scene = sheet_scene(line) if line.moves else board_scene(board)
    return scene_png(scene) if kind == ".png" else scene_svg(scene, heading(board)).encode()
