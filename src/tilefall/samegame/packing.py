"""Converts boards and moves to the form that the compiled code in kernel.py uses, and back."""

from collections.abc import Iterable

from tilefall.core.board import Board, Moves, color_counts, rules_of
from tilefall.core.rules import Rules
from tilefall.samegame import kernel
from tilefall.samegame.kernel import pack_cell, unpack_cell

PackedMoves = tuple[int, ...]  # for each move, one cell of its group, from `pack_cell`


def mechanics_of(rules: Rules) -> kernel.Mechanics:
    return kernel.Mechanics(rules.smallest, rules.closes != "none")


class Packing:
    """The conversion for all boards of one game.

    The kernel closes columns only to the left, so where they close to the right it gets the board's
    mirror image.
    """

    def __init__(self, board: Board) -> None:
        rules = rules_of(board)
        # Codes follow first appearance, so that the names of the colors do not sway a search.
        self.colors = tuple(color_counts(board))
        self.mechanics = mechanics_of(rules)
        self.shape = kernel.shape_for(board.width, board.height, len(self.colors))
        self._direction = -1 if rules.closes == "right" else 1
        # Maps the board's x to the kernel's. A mirror is its own inverse, so it also maps back.
        self._other_x = range(board.width)[:: self._direction]

    def position(self, board: Board) -> kernel.Array:
        return kernel.pack(board.columns[:: self._direction], self.shape, self.colors)

    def pack_moves(self, moves: Moves) -> PackedMoves:
        return tuple(pack_cell(self._other_x[x], y) for x, y in moves)

    def unpack_moves(self, moves: Iterable[int]) -> Moves:
        return tuple((self._other_x[x], y) for x, y in map(unpack_cell, moves))
