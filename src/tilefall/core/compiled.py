"""A family's *turn*: its compiled game, which is all that `engine/` and `env/` know of it.

A subclass gives the compiled methods below. In them `p` is a position, which only the
family can read, and `words` is its packed form. A set of `moves` is a vector with a lane for each
column and a bit for each move from there. Colors count from 1.

    get(words), put(words, p)   unpack and pack
    tiles(p), color(p, x, y)    how many tiles are left; a cell's color, or 0
    legal(p)                    the legal moves
    distinct(p, moves)          of the legal moves, one for each group, swap or slide
    of_color(p, color)          the moves that pick a tile of a color
    bit(n), rank(bit)           the bit of a column's move number n, and the reverse
    after(p, x, bit)            the position after a legal move, and how many tiles went
    size(p, x, bit)             only how many would go
    deal(stream, moves)         a random position with a legal move; a puzzle that so many solve
    evaluate(p, moves_left, guide, scratch)     the family's opinion, if the game is not over

Here x is a lane, which is the column unless the turn is `mirrored`.
"""

from collections.abc import Sequence
from typing import Any, NamedTuple


class CompiledRules(NamedTuple):
    """The rules, size and colors of some boards, as numbers that compiled code can read."""

    like: Any  # names the vector type of a position
    width: int
    height: int
    colors: int
    ways: int  # moves for each cell
    smallest: int  # the fewest tiles that go together
    points: Any  # an array: for a move that removes so many tiles
    ending: Any  # an array: for a game that ends with so many tiles
    puzzle: bool = False  # whether a limit on moves ends the game
    closes: bool = False  # whether empty columns close
    mirrored: bool = False  # whether lane 0 holds the last column

    def pack(self, columns: Sequence[Sequence[str]], colors: Sequence[str]) -> Any:
        """A position's words, as int64, in which `colors[i]` has number i + 1."""
        raise NotImplementedError

    def guide(self) -> tuple[Any, int]:
        """The guide for `evaluate`, and how many words of scratch it needs.

        Scratch starts as zeros. What is more than that may serve as a cache from call to call.
        """
        raise NotImplementedError
