"""The board: its tiles, size and rules, and the name and move limit that a puzzle comes with."""

import json
from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from itertools import chain
from typing import Any, ClassVar

from tilefall.core.printing import legend, name_text, row_texts, top_down
from tilefall.core.registry import rule_set
from tilefall.core.rules import Rules
from tilefall.errors import InputError

Cell = tuple[int, int]  # x counts columns from the left and y rows from the bottom, both from 0
Move = tuple[Any, ...]  # (x, y), or (x, y, direction)
Moves = tuple[Move, ...]


@dataclass(frozen=True)
class Board:
    """An immutable, hashable position. Boards are equal when tiles, size and rules are.

    `columns` run from the left and list their tiles from the bottom up, so no tile can float.
    `name`, `moves` (a Mayan puzzle's move limit) and `exact` (whether it asks for exactly that
    many) describe the puzzle, and playing a move leaves them as they are.
    """

    columns: tuple[tuple[str, ...], ...]
    height: int
    rules: str = "samegame"
    name: str = field(default="", compare=False, kw_only=True)
    moves: int | None = field(default=None, compare=False, kw_only=True)
    exact: bool = field(default=False, compare=False, kw_only=True)

    def __post_init__(self) -> None:
        object.__setattr__(self, "columns", tuple(map(tuple, self.columns)))
        rules = rule_set(self.rules)
        object.__setattr__(self, "rules", rules.name)
        if not self.columns or self.height < 1:
            raise InputError("a board needs at least one column and one row")
        colors = set().union(*self.columns)
        if not all(isinstance(color, str) and color for color in colors):
            raise InputError("a Board's colors are names such as 'a'; for a grid, see parse")
        if rules.special_tiles:
            rules.check_colors(colors)
        if (tallest := max(map(len, self.columns))) > self.height:
            raise InputError(f"a column holds {tallest} tiles but the board is {self.height} high")

    @property
    def width(self) -> int:
        return len(self.columns)

    @property
    def tiles_left(self) -> int:
        return sum(map(len, self.columns))

    @property
    def cleared(self) -> bool:
        return not any(self.columns)

    @property
    def colors(self) -> tuple[str, ...]:
        """The colors still on the board, sorted."""
        return tuple(sorted(set().union(*self.columns)))

    def __getitem__(self, cell: Cell) -> str | None:
        """The color at (x, y), or None if that cell is empty or off the board."""
        x, y = cell
        if 0 <= x < len(self.columns) and 0 <= y < len(self.columns[x]):
            return self.columns[x][y]
        return None

    _repr_svg_: ClassVar[Callable[["Board"], str]]  # how a notebook draws it; set by notebook.py
    __iter__ = None  # without this, Python would try to iterate by calling __getitem__(0)

    def __str__(self) -> str:
        """The board file of this board, without the final line break."""
        rules = rule_set(self.rules)
        names = legend(self.colors, zero_is_empty=rules.walled)
        if not names and must_name_colors(self):
            names = {color: color for color in self.colors}

        lines = []
        if self.name:
            lines.append(f"name: {name_text(self.name)}")
        lines.append(f"rules: {self.rules}")
        if rules.walled and (self.width < rules.size[0] or self.height < rules.size[1]):
            lines.append(f"size: {self.width}x{self.height}")  # or a reader would pad it
        if self.moves is not None:
            lines.append(f"moves: {self.moves}")
        if self.exact:
            lines.append("exact: yes")
        if names:
            lines.append(f"names: {json.dumps(names)}")

        spelling = {color: cell for cell, color in names.items()}
        columns = [[spelling.get(tile, tile) for tile in column] for column in self.columns]
        lines += row_texts(top_down(columns, self.height, "."))
        return "\n".join(lines)


def must_name_colors(board: Board) -> bool:
    """Whether a file of this board has to say that each of its colors is one.

    A Mayan board that is full and starts with a run looks just like one whose author wrote a
    letter such as x for the empty cells, and a reader may refuse it as that.
    """
    is_full = board.tiles_left == board.width * board.height
    return is_full and rules_of(board).oddity(board) is not None


def rules_of(board: Board) -> Rules:
    return rule_set(board.rules)


def cells(board: Board) -> Iterable[Cell]:
    """The cells that hold a tile, by column and then from the bottom up."""
    return ((x, y) for x, column in enumerate(board.columns) for y in range(len(column)))


def color_counts(board: Board) -> Counter[str]:
    """The number of tiles of each color, in the order that `cells` meets the colors."""
    return Counter(chain(*board.columns))
