"""`draw`: saving a board or a line of play as the kind of picture that a file's name asks for."""

import os
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path

from tilefall.core.board import Board
from tilefall.core.files import OutputFile
from tilefall.core.play import Replay, replay
from tilefall.core.words import plural
from tilefall.errors import InputError
from tilefall.render.gif import line_gif
from tilefall.render.guide import guide_html
from tilefall.render.layouts import line_scene, sheet_scene
from tilefall.render.marks import is_our_drawing, marked
from tilefall.render.raster import scene_png
from tilefall.render.svg import line_svg, scene_svg

SHEETS = (".png", ".svg")  # the kinds of picture that hold many boards


def draw(subject: Board | Replay | Sequence[Board], path: str | os.PathLike[str]) -> None:
    """Save a board, a line of play from `replay` or a list of boards as a picture.

    The path's ending chooses the kind: .png, .svg or, but for a list, .gif or .html. A file that
    is there already is replaced only if it is an unchanged drawing of ours.
    """
    name = os.fspath(path)
    output = drawing_file(name)
    if isinstance(subject, Board):
        subject = replay(subject, ())
    if isinstance(subject, Replay):
        output.write(picture(subject, name))
    elif isinstance(subject, Sequence) and {*map(type, subject)} == {Board}:
        output.write(sheet(subject, name))
    else:
        raise InputError(
            "expected a Board, a Replay or a list of boards; "
            "for a solution, draw replay(board, solution.moves)"
        )


def drawing_file(name: str, inputs: Iterable[str | None] = ()) -> OutputFile:
    return OutputFile(name, "an unchanged drawing by tilefall", is_our_drawing, inputs)


def sheet(boards: Sequence[Board], name: str) -> bytes:
    """The content of the file `name`: the boards side by side."""
    kind = Path(name).suffix.lower()
    if kind not in SHEETS:
        raise InputError("the name of a sheet of boards must end in .png or .svg", name)
    scene = sheet_scene(boards)
    if kind == ".png":
        return scene_png(scene)
    return marked(scene_svg(scene, plural(len(boards), "board")))


def picture(line: Replay, name: str, tiles: Mapping[str, str] = {}, is_best: bool = False) -> bytes:
    """The content of the file `name`: the line of play or, if it has no moves, its board.

    `tiles` and `is_best` are for a page, as in `guide_html`.
    """
    match Path(name).suffix.lower():
        case ".gif":
            return line_gif(line)
        case ".png":
            return scene_png(line_scene(line))
        case ".svg":
            return marked(line_svg(line))
        case ".html":
            return marked(guide_html(line, tiles=tiles, is_best=is_best))
    raise InputError("a picture's name must end in .gif, .png, .svg or .html", name)
