"""A picture as plain data, in pixels: rectangles, tiles, arrows and labels.

layouts.py and gif.py fill a Scene, and svg.py and raster.py paint one.
"""

import math
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from tilefall.core.board import Board, Cell
from tilefall.core.step import Grid, Step
from tilefall.errors import InputError
from tilefall.render.palette import Palette, Polygon, Style, mix

PAPER = "#141824"  # the background
WELL = "#1f2535"  # the rectangle that a board's tiles lie in
INK = "#eef0f6"  # text
FAINT_INK = "#8e97ad"
MARGIN = 24  # around a board; it holds the coordinates
LINE = 26  # the height of a caption
MAX_PIXELS = 40_000_000
MAX_TILES = 250_000

Look = Literal["plain", "marked", "faded", "flash"]


class Face(NamedTuple):
    """A tile apart from its place. Writers draw each face once and reuse it."""

    style: Style
    look: Look = "plain"
    scale: float = 1.0

    def paints(self) -> tuple[str, str, str]:
        """The colors of the body, its outline and the symbol."""
        fill, edge, ink = self.style.fill, self.style.edge, self.style.ink
        if self.look == "faded":
            return mix(fill, WELL, 0.55), mix(edge, WELL, 0.55), mix(ink, WELL, 0.55)
        if self.look == "flash":
            return mix(fill, "#ffffff", 0.75), "#ffffff", fill
        return fill, "#ffffff" if self.look == "marked" else edge, ink

    def sizes(self) -> tuple[float, float, float, float]:
        """Half the side, corner radius, outline width and symbol radius, as shares of a cell."""
        outline = 0.08 if self.look == "marked" else 0.03
        return 0.465 * self.scale, 0.18 * self.scale, outline, 0.22 * self.scale


class Label(NamedTuple):
    x: float
    y: float  # the baseline
    text: str
    size: int = 15
    anchor: Literal["start", "middle", "end"] = "start"
    color: str = INK


@dataclass
class Scene:
    """Painted in the order of its lists. Tiles are placed by their top left corners."""

    width: int
    height: int
    cell: int
    wells: list[tuple[int, int, int, int]] = field(default_factory=list)  # x, y, width, height
    tiles: list[tuple[int, int, Face]] = field(default_factory=list)
    arrows: list[Polygon] = field(default_factory=list)
    labels: list[Label] = field(default_factory=list)


@dataclass(frozen=True)
class Panel:
    """One board's place in a scene; `left` and `top` are the corner of its cells."""

    scene: Scene
    board: Board
    left: int
    top: int

    def frame(self) -> None:
        """Add the empty board and its coordinates."""
        scene, cell = self.scene, self.scene.cell
        width, height = self.board.width, self.board.height
        scene.wells.append((self.left - 3, self.top - 3, width * cell + 6, height * cell + 6))
        # Small cells have room for only every fifth number, or every tenth.
        every = 1 if cell >= 16 else 5 * math.ceil(5 / cell)
        for x in range(0, width, every):
            place = self.left + (x + 0.5) * cell, self.top + height * cell + 16
            scene.labels.append(Label(*place, str(x), 10, "middle", FAINT_INK))
        for y in range(0, height, every):
            baseline = self.top + (height - y - 0.5) * cell + 4
            scene.labels.append(Label(self.left - 7, baseline, str(y), 10, "end", FAINT_INK))

    def corner(self, x: float, y: float) -> tuple[int, int]:
        """The pixel at the top left of a cell."""
        cell = self.scene.cell
        return round(self.left + x * cell), round(self.top + (self.board.height - 1 - y) * cell)

    def tile(self, x: float, y: float, face: Face) -> None:
        self.scene.tiles.append((*self.corner(x, y), face))

    def still(self, styles: Palette) -> None:
        """Add the board as it stands."""
        self.frame()
        for (x, y), color in tiles(self.board.columns):
            self.tile(x, y, Face(styles[color]))

    def arrow(self, step: Step) -> None:
        """Add an arrow across the border that a swap crosses."""
        (ax, ay), (bx, by) = (self.corner(*cell) for cell in step.cells)
        half = self.scene.cell / 2
        # Points are complex numbers, so multiplying by `way` turns and scales the arrow.
        middle = complex((ax + bx) / 2 + half, (ay + by) / 2 + half)
        way = complex(bx - ax, by - ay)
        side = [-0.22 + 0.08j, 0.08j, 0.22j]  # of an arrow that points right, in cells
        outline = [*side, 0.27, *(z.conjugate() for z in reversed(side))]
        points = (middle + way * z for z in outline)
        self.scene.arrows.append(tuple((round(z.real, 1), round(z.imag, 1)) for z in points))


def tiles(grid: Grid) -> Iterator[tuple[Cell, str]]:
    """Each tile's cell and color."""
    for x, column in enumerate(grid):
        for y, color in enumerate(column):
            if color:
                yield (x, y), color


def cell_size(board: Board, side: int) -> int:
    """The cell size that makes the board's longer side about `side` pixels."""
    fitting = side // max(board.width, board.height)
    smallest = max(4, side // 30)
    largest = side // 10
    return max(smallest, min(fitting, largest))


def check_size(scene: Scene, tile_count: int) -> None:
    if scene.width * scene.height > MAX_PIXELS or tile_count > MAX_TILES:
        raise InputError(
            f"this is too large to draw: a picture holds at most {MAX_TILES:,} tiles "
            f"and {MAX_PIXELS:,} pixels"
        )
