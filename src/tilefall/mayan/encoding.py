"""A Mayan move as one number, for compiled code. Python can call these functions too.

From the highest bits down, the number holds x, then y in 4 bits, then the direction in 2. So the
numbers sort in the contest's order. For example, (3, 2, "left") is 3 * 64 + 2 * 4 + 1.

A set of moves is a vector with a lane for each column. The low 6 bits of a move's number are also
the place of its bit in lane x of such a set.
"""

from tilefall.core.board import Move
from tilefall.core.step import DIRECTIONS
from tilefall.native.jit import inlined

RIGHT, LEFT, UP, DOWN = range(4)
_DIRECTION_NAMES = tuple(DIRECTIONS)
_DIRECTION_BITS = 2
_BITS_BELOW_X = 6


@inlined
def move_at(x: int, bit: int) -> int:
    """The move that has this bit in lane x of a set of moves."""
    return (x << _BITS_BELOW_X) | bit


@inlined
def lane_and_bit(move: int) -> tuple[int, int]:
    """The reverse of `move_at`."""
    return move >> _BITS_BELOW_X, move & ((1 << _BITS_BELOW_X) - 1)


@inlined
def pack_move(x: int, y: int, direction: int) -> int:
    return move_at(x, (y << _DIRECTION_BITS) | direction)


@inlined
def unpack_move(move: int) -> tuple[int, int, int]:
    x, bit = lane_and_bit(move)
    return x, bit >> _DIRECTION_BITS, bit & ((1 << _DIRECTION_BITS) - 1)


def plain_move(move: int) -> Move:
    """The move as the plain rules take it, with a word for its direction."""
    x, y, direction = unpack_move(move)
    return x, y, _DIRECTION_NAMES[direction]
