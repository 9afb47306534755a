"""The arguments of a Gymnasium environment, checked and with their defaults filled in."""

from typing import Any

import numpy as np

from tilefall.core.board import Board
from tilefall.core.numbers import whole_number
from tilefall.core.registry import RULE_SETS, rule_set
from tilefall.errors import InputError
from tilefall.formats.boards import parse
from tilefall.formats.limits import MAX_PUZZLE_MOVES

_USUAL_MOVES = 5


class Settings:
    """What all the games of an environment have in common. docs/gymnasium.md has the arguments."""

    def __init__(
        self,
        *,
        family: str,
        rules: str | None = None,
        size: tuple[int, int] | None = None,
        colors: int | None = None,
        moves: int | None = None,
        distinct: bool = False,
    ) -> None:
        self.rules = rule_set(rules or family)  # a family's default rules have its name
        if self.rules.family != family:
            known = [name for name, each in RULE_SETS.items() if each.family == family]
            raise InputError(f"rules must be one of {', '.join(known)}, not {rules!r}")

        size = self.rules.size if size is None else size
        if np.shape(size) != (2,):
            raise InputError(f"size must be (width, height), not {size!r}")
        shortest_side = rule_set(family).smallest
        width = whole_number("the width", size[0], shortest_side)
        height = whole_number("the height", size[1], shortest_side)
        self.size = width, height
        self.colors = whole_number("colors", self.rules.colors if colors is None else colors, 1)
        self.compiled_rules = self.rules.compiled(width, height, self.colors)
        if self.rules.smallest > width * height:
            raise InputError(f"a {width}x{height} board has no room for a move")

        if self.rules.puzzle:
            moves = _USUAL_MOVES if moves is None else moves
            self.move_limit = whole_number("moves", moves, 1, MAX_PUZZLE_MOVES)
        elif moves is None:
            self.move_limit = width * height  # which no game can exceed
        else:
            raise InputError(f"{self.rules.name} rules have no limit on moves")
        self.action_count = width * height * self.compiled_rules.ways
        self.distinct = bool(distinct)

    def fit(self, board: Any) -> Board:
        """A caller's board, or the text of one, padded to this size. InputError if it cannot be."""
        if isinstance(board, str):
            board = parse(board, rules=self.rules.name)
        if not isinstance(board, Board):
            raise InputError(f"the board must be a Board or its text, not {type(board).__name__}")
        if fault := self._fault(board):
            raise InputError(f"the board {fault}")
        width, height = self.size
        columns = board.columns + ((),) * (width - board.width)
        moves, exact = self.rules.target(board) or (self.move_limit, False)
        return Board(columns, height, self.rules.name, moves=moves, exact=exact)

    def _fault(self, board: Board) -> str | None:
        """Why an episode cannot start on `board`, if it cannot."""
        if board.rules != self.rules.name:
            return f"has {board.rules} rules, the environment {self.rules.name}"
        width, height = self.size
        # Where tiles can move into empty columns, adding some would change the puzzle.
        width_fits = board.width == width if self.rules.walled else board.width <= width
        if not width_fits or max(map(len, board.columns)) > height:
            return f"is {board.width}x{board.height}, but the environment has size={self.size}"
        colors = len(board.colors)
        if colors > self.colors:
            return f"has {colors} colors, but the environment has colors={self.colors}"
        target = self.rules.target(board)
        if target and target.moves > self.move_limit:
            return f"allows {target.moves} moves, but the environment has moves={self.move_limit}"
        if self.rules.is_over(board) or (target and target.moves < 1):
            return "has no legal move"
        return None
