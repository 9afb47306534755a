"""`CompiledRules`: all that `engine/` and `env/` know of a family's compiled code.

A *family* is SameGame or Mayan, with its variants. Each has a subclass, which gives the compiled
methods listed here. They cannot be declared below, as `core/` does not import Numba. In them:

position   is a value that only the family can read, and `words` is its packed form, in int64
moves      is a set of moves: a vector with a lane for each column and a bit for each move there
x          is a lane, which is the column unless the rules are `mirrored`
color      is a number from 1

    get(words)                  unpack a position
    put(words, position)        pack it
    tiles(position)             how many tiles are left
    color(position, x, y)       a cell's color, or 0
    legal(position)             the set of legal moves
    distinct(position, moves)   of the legal `moves`, one for each group, pair of swapped tiles, or
                                move into an empty cell
    of_color(position, color)   the set of moves that pick a tile of that color
    bit(n)                      where a lane of `moves` has the move n = y * ways + direction
    rank(bit)                   the reverse: the n of a bit
    after(position, x, bit)     the position after a legal move, and how many tiles it removed
    size(position, x, bit)      only how many it would remove
    deal(stream, moves)         a random position with a legal move, drawn from the random number
                                generator `stream`. Here `moves` is a number: a puzzle can be
                                cleared in so many.
    evaluate(position, moves_left, tables, scratch)
                                the solver's estimate of the points to come, if the game is not
                                over. For a puzzle, minus a lower bound on the moves it needs.
"""

from collections.abc import Sequence
from typing import Any, NamedTuple


class CompiledRules(NamedTuple):
    """The rules, size and colors of some boards, as numbers that compiled code can read."""

    like: Any  # a value whose only use is its type, which is that of a position's vectors
    width: int
    height: int
    colors: int
    ways: int  # moves for each cell: 1, or the number of directions
    smallest: int  # the fewest tiles in a group or run that can be removed
    points: Any  # an array of a move's points, by the number of tiles that it removes
    ending: Any  # an array of the points for the end of a game, by the number of tiles left
    puzzle: bool = False  # whether the board must be cleared within a limit on moves
    closes: bool = False  # whether empty columns close
    mirrored: bool = False  # whether lane 0 holds the last column, so columns close to the right

    def pack(self, columns: Sequence[Sequence[str]], colors: Sequence[str]) -> Any:
        """A position's words, as int64, in which `colors[i]` has number i + 1."""
        raise NotImplementedError

    def evaluation_tables(self) -> tuple[Any, int]:
        """The `tables` for `evaluate`, and how many words its `scratch` array needs.

        The scratch array starts as zeros. If it is longer, `evaluate` may keep a cache in the rest.
        """
        raise NotImplementedError
