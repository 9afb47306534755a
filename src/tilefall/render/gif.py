"""A line of play as an animated GIF: tiles swap, flash, fall and close up."""

import math
from collections.abc import Iterator
from typing import get_args

from PIL import GifImagePlugin, Image, ImageChops

from tilefall.core.play import Replay
from tilefall.core.step import Grid, Step
from tilefall.core.words import plural
from tilefall.errors import InputError
from tilefall.render.marks import MARK
from tilefall.render.outcomes import tiles_left
from tilefall.render.palette import Palette, mix, palette
from tilefall.render.raster import paint
from tilefall.render.scene import (
    FAINT_INK,
    INK,
    LINE,
    MARGIN,
    PAPER,
    WELL,
    Face,
    Label,
    Look,
    Panel,
    Scene,
    cell_size,
    check_size,
    tiles,
)
from tilefall.render.story import PlayedMove, played_moves

MAX_MOVES = 1000
TICK = 40  # milliseconds for a frame of motion
_UNCHANGED = 255  # the transparent palette entry


class _Animation:
    """Makes the frames of one game. Each is a scene, and the milliseconds that it stays."""

    def __init__(self, line: Replay) -> None:
        self.line = line
        self.board = line.boards[0]
        self.styles = palette(self.board.colors)
        cell = cell_size(self.board, 480)
        width = max(self.board.width * cell, 288) + 2 * MARGIN
        self.blank = Scene(width, self.board.height * cell + 2 * MARGIN + LINE, cell)
        # What the caption shows; `frames` keeps them up to date.
        self.move_number = 0
        self.score = 0

    def panel(self) -> Panel:
        scene = Scene(self.blank.width, self.blank.height, self.blank.cell)
        left = (scene.width - self.board.width * scene.cell) // 2
        return Panel(scene, self.board, left, MARGIN + LINE)

    def captioned(self, grid: Grid, note: str = "") -> Panel:
        panel = self.panel()
        left = note or f"Move {self.move_number} of {len(self.line.moves)}"
        right = f"Score {self.score}"
        if self.line.score is None:
            right = tiles_left(len(list(tiles(grid))))
        panel.scene.labels += [
            Label(MARGIN, LINE + 8, left, 17, color=INK if note else FAINT_INK),
            Label(panel.scene.width - MARGIN, LINE + 8, right, 17, "end"),
        ]
        return panel

    def still(self, grid: Grid, note: str = "") -> Scene:
        panel = self.captioned(grid, note)
        for cell, color in tiles(grid):
            panel.tile(*cell, Face(self.styles[color]))
        return panel.scene

    def in_motion(self, step: Step, look: Look, share: float = 0, scale: float = 1) -> Scene:
        """`step` when `share` of its motion is done, its cells drawn with `look` and `scale`."""
        panel = self.captioned(step.before)
        destinations = dict(step.moved)
        acting = set(step.cells)
        # The tile that the player moves is painted last, so it passes in front.
        for (x, y), color in sorted(tiles(step.before), key=lambda t: t[0] in step.cells[:1]):
            to_x, to_y = destinations.get((x, y), (x, y))
            style = self.styles[color]
            face = Face(style, look, scale) if (x, y) in acting else Face(style)
            panel.tile(x + (to_x - x) * share, y + (to_y - y) * share, face)
        if step.kind == "swap" and not share:
            panel.arrow(step)
        return panel.scene

    def frames(self) -> Iterator[tuple[Scene, int]]:
        yield self.still(self.board.columns), 900
        for played in played_moves(self.line):
            yield from self._frames_of_move(played)
        self.score = self.line.score or 0
        end = self.line.board
        note = f"Cleared in {plural(self.move_number, 'move')}" if end.cleared else ""
        yield self.still(end.columns, note), 2500

    def _frames_of_move(self, played: PlayedMove) -> Iterator[tuple[Scene, int]]:
        first = played.steps[0]
        is_swap = first.kind == "swap"  # which needs longer to follow than a tap does
        self.move_number = played.number
        yield self.in_motion(first, "marked"), 700 if is_swap else 240
        self.score = played.score or 0
        for step in played.steps:
            if step.kind == "remove":
                yield self.in_motion(step, "flash"), 100 if step is first else 260
                yield self.in_motion(step, "flash", scale=0.55), TICK
                continue
            distance = max(math.dist(*pair) for pair in step.moved)
            ticks = 5 if step.kind == "swap" else min(5, 1 + math.ceil(distance))
            for tick in range(1, ticks + 1):
                share = tick / ticks
                if step.kind == "fall":  # falling tiles speed up
                    share **= 2
                yield self.in_motion(step, "plain", share), TICK
        yield self.still(played.board.columns), 400 if is_swap else TICK


def _color_table(styles: Palette) -> Image.Image:
    """One table for all frames: the exact paints first, then blends for smooth edges."""
    colors = [PAPER, WELL, *(mix(PAPER, INK, k / 8) for k in range(9)), FAINT_INK, "#ffffff"]
    looks = [look for look in get_args(Look) if look != "faded"]
    paints = [Face(style, look).paints() for look in looks for style in styles.values()]
    colors += [color for three in paints for color in three]
    for share in 0.5, 0.25, 0.75:
        for fill, edge, ink in paints:
            colors += mix(fill, ink, share), mix(edge, WELL, share)
    kept = list(dict.fromkeys(colors))[:_UNCHANGED]
    table = Image.new("P", (1, 1))
    table.putpalette(b"".join(bytes.fromhex(color[1:]) for color in kept))
    return table


def _indices(frame: Image.Image) -> Image.Image:
    """The frame's palette entries as gray levels, so that two frames can be subtracted."""
    return Image.frombytes("L", frame.size, frame.tobytes())


def line_gif(line: Replay) -> bytes:
    """Frames are encoded as they are painted, and hold only the pixels that changed."""
    animation = _Animation(line)
    check_size(animation.blank, sum(board.tiles_left for board in line.boards))
    if len(line.moves) > MAX_MOVES:
        raise InputError(f"a GIF holds at most {MAX_MOVES} moves, not {len(line.moves)}")
    empty = animation.panel()
    empty.frame()
    backdrop = paint(empty.scene)
    table = _color_table(animation.styles)
    colors = bytes(table.getpalette() or ()).ljust(768, b"\0")
    chunks: list[bytes] = []
    previous = None
    for scene, duration in animation.frames():
        frame = paint(scene, backdrop).quantize(palette=table, dither=Image.Dither.NONE)
        frame.putpalette(colors)
        indices = _indices(frame)
        box = (0, 0, *frame.size)
        if previous is None:
            info = {"loop": 0, "optimize": False, "comment": MARK}
            chunks += GifImagePlugin.getheader(frame, info=info)[0]
        else:
            change = ImageChops.difference(indices, previous)
            box = change.getbbox() or (0, 0, 1, 1)
            frame = frame.crop(box)
            unchanged = change.crop(box).point([255] + [0] * 255)  # white where the change is 0
            frame.paste(_UNCHANGED, mask=unchanged)
        chunks += GifImagePlugin.getdata(
            frame, box[:2], duration=duration, transparency=_UNCHANGED, disposal=1
        )
        previous = indices
    return b"".join(chunks) + b";"  # a semicolon ends a GIF
