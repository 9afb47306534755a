"""Mutation and crossover of SameGame lines, for the genetic search.

Moves in distant columns hardly affect each other. So a line can lose its moves in a few columns and
keep what went well in the others, and one line's left half can be joined to another's right half.
A move that depended on a dropped one is dropped too.

Each operator returns an *opening*: the first moves of a new line, which a beam search will finish.
A set of columns is a number with a bit for each.
"""

from random import Random

from tilefall.samegame.packing import PackedMoves
from tilefall.samegame.search.game import Line, PreparedGame


def mutation(game: PreparedGame, line: Line, max_columns: float, rng: Random) -> PackedMoves:
    """From a random move on, drop the moves in a few neighboring columns."""
    moves = _prefix(game, line, rng)
    keep_first = int(len(moves) * rng.random())
    count = 1 + int(max_columns * rng.random())
    return game.moves_outside(moves, random_columns(game.width, count, rng), keep_first)


def edge_mutation(game: PreparedGame, line: Line, rng: Random) -> PackedMoves:
    """Drop all moves in the columns at one edge, where tiles most often get stuck."""
    count = min(rng.randint(2, 6), game.width)
    leftmost = rng.choice((0, game.width - count))
    return game.moves_outside(_prefix(game, line, rng), _first_columns(count) << leftmost)


def crossover(game: PreparedGame, line: Line, other: Line, rng: Random) -> PackedMoves:
    """Take the moves of `other` in some columns, and those of `line` in the rest."""
    columns = _first_columns(round(game.width * rng.uniform(0.15, 0.85)))  # a left part
    if rng.random() < 0.3:
        columns = random_columns(game.width, rng.randint(4, 9), rng)  # a band
    elif rng.random() < 0.5:
        columns = ~columns  # a right part
    position = game.start.copy()
    from_line = game.moves_outside(_prefix(game, line, rng), columns, position=position)
    from_other = game.moves_outside(_prefix(game, other, rng), ~columns, position=position)
    return from_line + from_other


def random_columns(width: int, count: int, rng: Random) -> int:
    """`count` neighboring columns. All but one may be off the board, so edges get their share."""
    rightmost = rng.randrange(width + count - 1)
    return _first_columns(count) << rightmost >> (count - 1)


def _first_columns(count: int) -> int:
    return (1 << count) - 1


def _prefix(game: PreparedGame, line: Line, rng: Random) -> PackedMoves:
    """The first moves of a line, which are all that an operator uses of it.

    If the line has one huge group, all later moves depend on it. Then the cut is nearly always
    shortly before that group, and else it is usually anywhere.
    """
    largest = max(line.sizes)
    has_huge_group = game.saves_a_color and largest > 2 * game.width
    if rng.random() < (0.04 if has_huge_group else 0.7):
        return line.moves[: rng.randrange(len(line.moves))]
    earlier = int(6 * rng.random() ** 2)
    return line.moves[: max(0, line.sizes.index(largest) - earlier)]
