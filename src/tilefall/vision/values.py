"""What goes into the reader, and what comes out."""

from dataclasses import dataclass
from typing import TYPE_CHECKING, NamedTuple

from tilefall.errors import InputError

if TYPE_CHECKING:
    from tilefall.vision.geometry import Matrix

Cell = tuple[int, int]  # x from the left, y from the bottom
Size = tuple[int, int]  # columns and rows


class NoGridError(InputError):
    """The picture shows no board. Each front end has its own way to point one out."""


class Box(NamedTuple):
    """A rectangle in the pixels of the upright picture, from its top left."""

    x: int
    y: int
    width: int
    height: int


@dataclass(frozen=True)
class Hints:
    """What the rules say about a board. The sizes and the colors are usual, not required."""

    sizes: tuple[Size, ...] = ((15, 15),)  # the first is the most usual
    colors: int = 5
    closes: str = "left"  # where columns slide when one empties: "left", "right" or "none"
    walls: bool = False  # whether empty columns beside the stack are part of the puzzle


class Doubt(NamedTuple):
    text: str  # for the user; it starts with "unsure"
    cells: tuple[Cell, ...]  # none, for a doubt about the whole


@dataclass(frozen=True)
class Reading:
    """A board as seen. `rows` run from the top, with a letter a cell or "." if it is empty."""

    rows: tuple[str, ...]
    lattice: "Matrix"  # from the columns and rows of `rows` to the pixels of the `Image`
    box: Box  # around the board
    room: float  # the picture's width, in cells
    doubts: tuple[Doubt, ...]

    @property
    def size(self) -> Size:
        return len(self.rows[0]), len(self.rows)

    @property
    def doubtful(self) -> tuple[Cell, ...]:
        return tuple(sorted({cell for doubt in self.doubts for cell in doubt.cells}))
