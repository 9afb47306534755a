"""Move generation for the Mayan search, and a table of what each move does.

The search numbers a move as encoding.py does, but with its *kind* in place of its direction: a move
to the right is a *swap* if that cell holds a tile, and a *drop* if it is empty. The number then
says all that the move does, whatever the position, so its effect can be looked up. Kinds sort as
directions do. kernel.py explains positions, flags and sets of moves.

Two moves *conflict* if either may change what the other does: they share a cell, or one is a drop
and the other has a cell above the dropped tile, or both are drops and they share a column. Moves
that do not conflict put the same tiles in the same cells in either order.
"""

import ctypes
import functools
import itertools
from typing import Any

from tilefall.core.board import Board, Move
from tilefall.mayan import kernel
from tilefall.mayan.encoding import LEFT, RIGHT, UP, pack_move, plain_move, unpack_move
from tilefall.mayan.kernel import EVERY_CELL, LANES, as_vector, filled
from tilefall.mayan.search.lower_bound import one_tile
from tilefall.native.jit import inlined
from tilefall.native.memory import Array, block, record
from tilefall.native.simd import Vector, from_next, from_previous, int64

SWAP_RIGHT, DROP_RIGHT, DROP_LEFT, SWAP_UP = range(4)
_DIRECTION_OF_KIND = RIGHT, RIGHT, LEFT, UP
_OFFSET_OF_KIND = (1, 0), (1, 0), (-1, 0), (0, 1)


def decode_move(number: int) -> Move:
    x, y, kind = unpack_move(number)
    return plain_move(pack_move(x, y, _DIRECTION_OF_KIND[kind]))


def encode_move(board: Board, move: Move) -> int:
    """The number of a legal move. It must name a swap by its left or lower tile."""
    x, y, direction = move
    if direction == "right":
        kind = SWAP_RIGHT if board[x + 1, y] else DROP_RIGHT
    else:
        kind = {"left": DROP_LEFT, "up": SWAP_UP}[direction]
    return pack_move(x, y, kind)


def _effect_type(lane_type: Any) -> Any:
    vector = lane_type * LANES
    return record(
        f"Effect{ctypes.sizeof(lane_type)}",
        swapped=vector,  # flags on a swap's two cells
        falling=vector,  # all the bits of a drop's cell and of the cells above it
        landing=vector,  # flags on the whole column that a drop lands in
        itself=vector,  # the set that holds only this move
        undo=vector,  # the set of the move that takes this one back, if it is legal then
        conflicting=vector,  # the set of moves that conflict with this one
        hop=ctypes.c_int64,  # what is added to the histogram (lower_bound.py) of the tile's color
        other_hop=ctypes.c_int64,  # the same for the tile that it swaps with
        from_bit=ctypes.c_uint32,  # where the tile is in its lane
        to_x=ctypes.c_uint32,  # the lane of the cell that it moves to, before it falls
        to_bit=ctypes.c_uint32,  # and where that cell is in its lane
        padding=ctypes.c_uint32,  # to a multiple of 32 bytes, which keeps the vectors aligned
    )


@functools.cache
def effect_table(lane_type: Any) -> Array:
    """The effect of each move, by its number."""
    effects = block(_effect_type(lane_type), pack_move(LANES, 0, 0))
    small = lane_type is kernel.SMALL_LANE
    width = kernel.SMALL_WIDTH if small else kernel.MAX_WIDTH
    height = kernel.SMALL_HEIGHT if small else kernel.MAX_HEIGHT
    for x, y, kind in itertools.product(range(width), range(height), range(4)):
        dx, dy = _OFFSET_OF_KIND[kind]
        to_x, to_y = x + dx, y + dy
        if not (0 <= to_x < width and to_y < height):
            continue
        effect = effects[pack_move(x, y, kind)]
        cell = 1 << 4 * y
        effect.from_bit = 4 * y
        effect.to_x = to_x
        effect.to_bit = 4 * to_y
        effect.hop = one_tile(to_x, small) - one_tile(x, small)
        effect.itself[x] = cell << kind
        conflicting = [0] * (LANES + 1)  # the spare lane takes what falls off either edge
        if kind in (SWAP_RIGHT, SWAP_UP):
            effect.other_hop = -effect.hop
            effect.undo[x] = cell << kind
            for column, flag in (x, cell), (to_x, 1 << 4 * to_y):
                effect.swapped[column] |= flag
                at_or_below = (2 * flag - 1) & EVERY_CELL
                _add_moves(conflicting, column, swaps_of=flag, drops_of=at_or_below)
        else:
            at_or_above = -cell
            effect.falling[x] = at_or_above
            effect.landing[to_x] = EVERY_CELL
            effect.undo[to_x] = cell << (DROP_LEFT if kind == DROP_RIGHT else DROP_RIGHT)
            _add_moves(conflicting, x, swaps_of=EVERY_CELL & at_or_above, drops_of=EVERY_CELL)
            _add_moves(conflicting, to_x, swaps_of=0, drops_of=EVERY_CELL)
            for column in x, to_x:  # and all drops into the two columns
                conflicting[column - 1] |= EVERY_CELL << DROP_RIGHT
                conflicting[column + 1] |= EVERY_CELL << DROP_LEFT
        effect.conflicting[:] = conflicting[:LANES]
    return effects


def _add_moves(moves: list[int], x: int, swaps_of: int, drops_of: int) -> None:
    """Add the swaps that involve the cells `swaps_of` of column x, and the drops of `drops_of`."""
    moves[x] |= swaps_of << SWAP_RIGHT | (swaps_of | swaps_of >> 4) << SWAP_UP
    moves[x - 1] |= swaps_of << SWAP_RIGHT
    moves[x] |= drops_of << DROP_RIGHT | drops_of << DROP_LEFT


@inlined
def changing_moves(
    position: Vector, width: int, vertical: bool, allowed: tuple[Vector, ...]
) -> Vector:
    """The legal moves that change the position.

    `allowed` has three vectors of flags: the cells that may move right, left and up.
    """
    tiles = filled(position)
    right = allowed[0] & tiles & ~kernel.in_column(position, width - 1, -1)
    left = allowed[1] & tiles & ~kernel.in_column(position, 0, -1)
    up = allowed[2] & (tiles >> 4) & -int64(vertical)
    return (
        (right & from_next(tiles) & filled(position ^ from_next(position))) << SWAP_RIGHT
        | (right & ~from_next(tiles)) << DROP_RIGHT
        | (left & ~from_previous(tiles)) << DROP_LEFT
        | (up & filled(position ^ (position >> 4))) << SWAP_UP
    )


@inlined
def null_moves(position: Vector, vertical: bool) -> Vector:
    """The swaps of two tiles of one color, which change nothing."""
    moves = kernel.same_color_swaps(position, vertical)  # by direction, not by kind
    return ((moves >> RIGHT) & EVERY_CELL) | ((moves >> UP) & EVERY_CELL) << SWAP_UP


@inlined
def quiet_swaps(position: Vector, vertical: bool) -> Vector:
    """The swaps that make no run, in a position that has none."""
    moves = kernel.quiet_horizontal_swaps(position)
    if vertical:
        moves |= kernel.quiet_vertical_swaps(position) << SWAP_UP
    return moves


@inlined
def apply_effect(position: Vector, effect: Any, difference: int) -> Vector:
    """What `kernel.move_tile` gives, without a branch. `difference` is the xor of the two cells."""
    tiles = filled(position)
    lowest_empty = (tiles << 4 | 1) & ~tiles
    flipping = lowest_empty & as_vector(effect.landing)
    flipping |= as_vector(effect.swapped)
    fallen = (position ^ (position >> 4)) & as_vector(effect.falling)
    return position ^ fallen ^ (flipping * difference)
