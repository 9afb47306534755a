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
    """What `generate` is asked for. The rules choose what is None."""

    size: Size
    colors: int | None
    moves: int | None
    unique: bool
    random: bool

    def palette(self, usual: int, per_color: int) -> str:
        """A letter for each color. Raises InputError unless each can have `per_color` tiles.

        By default there are the `usual` number, or fewer if those would fill over half the board.
        """
        width, height = self.size
        default = max(1, min(usual, width * height // (2 * per_color)))
        if self.moves:  # more colors make long puzzles far quicker to prove
            default = max(default, min(self.moves - 1, width * height // 4, 10))
        colors = default if self.colors is None else self.colors
        if not 1 <= colors <= len(ascii_lowercase):
            raise InputError(f"the colors must number 1 to {len(ascii_lowercase)}, not {colors}")
        if colors * per_color > width * height:
            raise InputError(
                f"a {width}x{height} board is too small for {plural(colors, 'color')}, "
                f"as each needs {plural(per_color, 'tile')}"
            )
        return ascii_lowercase[:colors]
