"""Where a board lies in its picture."""

from dataclasses import dataclass

from training.reader.drawing.boards import Cell
from training.reader.drawing.dice import Dice
from training.reader.drawing.shapes import Box

_LONGEST_BOARD = 500  # pixels; drawing takes time by the pixel, and the networks see no more
_WIDEST_MARGIN = 150


@dataclass(frozen=True)
class Layout:
    columns: int
    rows: int
    across: float  # a cell's width in pixels
    down: float
    left: int
    top: int
    size: tuple[int, int]  # of the picture

    @property
    def unit(self) -> float:
        return min(self.across, self.down)

    @property
    def box(self) -> Box:
        return self.left, self.top, *self.cell_box((self.rows - 1, self.columns - 1))[2:]

    def cell_box(self, cell: Cell) -> tuple[int, int, int, int]:
        """The first and the last pixels of a cell."""
        row, column = cell
        return (
            self.left + round(column * self.across),
            self.top + round(row * self.down),
            self.left + round((column + 1) * self.across) - 1,
            self.top + round((row + 1) * self.down) - 1,
        )


def layout(dice: Dice, columns: int, rows: int, is_text: bool = False) -> Layout:
    across = min(dice.log_uniform(12, 38), _LONGEST_BOARD / max(columns, rows))
    if dice.chance(0.05):
        across = dice.uniform(8, 12)
    down = across * dice.weighted(
        {1: 15, dice.uniform(0.88, 1.14): 3, dice.log_uniform(0.58, 1.6): 2}
    )
    if is_text:
        down = across * dice.uniform(1, 2)
    if dice.chance(0.5):
        across, down = round(across), round(down)
    left, top, right, bottom = (min(round(m * across), _WIDEST_MARGIN) for m in _margins(dice))
    size = left + round(columns * across) + right, top + round(rows * down) + bottom
    return Layout(columns, rows, across, down, left, top, size)


def _margins(dice: Dice) -> Box:
    """In cells."""
    thin = dice.one_of(0, dice.uniform(0, 0.2), dice.uniform(0, 0.7))
    match dice.weighted({"board": 2, "phone": 4, "window": 2.5, "panel": 1.5, "page": 2}):
        case "board":
            return thin, thin, thin, thin
        case "phone":
            return thin, dice.uniform(1, 5), thin, dice.one_of(thin, *[dice.uniform(0.5, 4)] * 3)
        case "window":
            return thin, dice.uniform(0.6, 3.5), thin, dice.one_of(thin, dice.uniform(0.4, 1.5))
        case "panel":
            left, right = dice.sample([thin, dice.uniform(2, 7)], 2)
            return left, dice.one_of(thin, dice.uniform(0, 3)), right, dice.one_of(thin, 1.2)
    left, top, right, bottom = (dice.uniform(0, dice.one_of(0.6, 3, 6)) for _ in range(4))
    return left, top, dice.one_of(left, right), bottom
