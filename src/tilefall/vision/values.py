"""What goes into the reader, and what comes out."""

from dataclasses import dataclass
from typing import NamedTuple

Cell = tuple[int, int]  # x from the left, y from the bottom


class Box(NamedTuple):
    """A rectangle in the pixels of the upright picture, from its top left."""

    x: int
    y: int
    width: int
    height: int


@dataclass(frozen=True)
class Hints:
    """What the rules say about a board. The size and the colors are usual, not required."""

    size: tuple[int, int] = (15, 15)
    colors: int = 5
    closes: str = "left"  # where columns slide when one empties: "left", "right" or "none"
    walls: bool = False  # whether empty columns beside the stack are part of the puzzle


@dataclass(frozen=True)
class Notice:
    """A doubt: the sentence for the user, the cells in it, and the options that settle it."""

    text: str
    cells: tuple[Cell, ...]
    options: tuple[str, ...]

    def __str__(self) -> str:
        return self.text


@dataclass(frozen=True)
class Reading:
    """A board as seen. `rows` run from the top, a letter a cell or "." if empty, and fill `box`."""

    rows: tuple[str, ...]
    box: Box
    notices: tuple[Notice, ...] = ()

    @property
    def size(self) -> tuple[int, int]:
        return len(self.rows[0]), len(self.rows)

    @property
    def doubtful(self) -> tuple[Cell, ...]:
        return tuple(sorted({cell for notice in self.notices for cell in notice.cells}))
