"""A drawn picture, and the truth about it."""

from dataclasses import dataclass, field

import numpy as np
from PIL import Image

from tilefall.vision.geometry import Matrix
from tilefall.vision.signals import Mishap
from training.reader.drawing.boards import EMPTY


@dataclass
class Drawing:
    image: Image.Image
    lattice: Matrix  # from the board's cells to the picture's pixels
    kinds: np.ndarray  # by row from the top; all EMPTY if the picture has no board
    closes: str = "left"
    has_walls: bool = False  # whether anything shows where the board's sides are
    mishaps: set[Mishap] = field(default_factory=set)
    quarters: int = 0  # turns counterclockwise
    is_photograph: bool = False
    miniature: np.ndarray | None = None  # the corners of a second, smaller board, in cells
    unreadable: np.ndarray = field(init=False)  # cells whose kind does not show
    lost: np.ndarray = field(init=False)  # cells that were cut off with hardly a trace
    selected: np.ndarray = field(init=False)
    touched: np.ndarray = field(init=False)  # cells that something lies over, if only in part

    def __post_init__(self) -> None:
        masks = np.zeros((4, *self.kinds.shape), bool)
        self.unreadable, self.lost, self.selected, self.touched = masks

    @property
    def tiles(self) -> np.ndarray:
        """Where the picture has a tile, though perhaps a covered one."""
        return (self.kinds != EMPTY) & ~self.lost
