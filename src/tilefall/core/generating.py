"""What every generator of puzzles takes and gives: its options, and one attempt at a puzzle."""

from collections.abc import Callable
from random import Random
from string import ascii_lowercase
from typing import NamedTuple

from tilefall.core.board import Board, Moves
from tilefall.core.rules import Size
from tilefall.core.words import plural
from tilefall.errors import InputError

# One try at a puzzle and its solution. It may fail, and it gives up once `alive()` is false.
Attempt = Callable[[Random, Callable[[], bool]], tuple[Board, Moves | None] | None]


class GeneratorOptions(NamedTuple):
    """What one puzzle is to be like. The rules choose what is None."""

    size: Size
    colors: int | None
    moves: int | None
    tiles: int | None
    unique: bool
    random: bool
    level: int | None = None  # its place in a pack, from 0

    def palette(self, default: int, per_color: int) -> str:
        """A letter for each color. Raises InputError unless each can have `per_color` tiles."""
        width, height = self.size
        if self.tiles is not None and not per_color <= self.tiles <= width * height:
            raise InputError(
                f"a {width}x{height} board takes {per_color} to {width * height} tiles, "
                f"not {self.tiles}"
            )
        room = self.tiles or width * height
        colors = max(1, min(default, room // per_color)) if self.colors is None else self.colors
        if not 1 <= colors <= len(ascii_lowercase):
            raise InputError(f"the colors must number 1 to {len(ascii_lowercase)}, not {colors}")
        if colors * per_color > room:
            board = f"board of {plural(room, 'tile')}" if self.tiles else f"{width}x{height} board"
            raise InputError(
                f"a {board} is too small for {plural(colors, 'color')}, "
                f"as each needs {plural(per_color, 'tile')}"
            )
        return ascii_lowercase[:colors]

    def usual_colors(self, usual: int, per_color: int) -> int:
        """The `usual` number, or fewer if those would fill over half the board."""
        width, height = self.size
        return min(usual, width * height // (2 * per_color))
