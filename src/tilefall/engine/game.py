"""What positions with the same rules, size and colors share: their turn and its routines."""

import ctypes
import threading
from collections.abc import Callable
from typing import Any

from tilefall.core.board import Board, rules_of
from tilefall.engine.routines import EVALUATE, MOVES, ROUTINES
from tilefall.engine.state import EXACT, state_of

# Compiled code holds a game only by its address, so none is ever freed.
BY_ADDRESS: dict[int, "Game"] = {}
_known: dict[tuple[Any, ...], "Game"] = {}
_lock = threading.RLock()


class Game(dict[int, Callable[..., int]]):
    """Each routine by its number. One is loaded, or compiled, when it is first asked for."""

    def __init__(self, board: Board, colors: tuple[str, ...]) -> None:
        self.rules, self.colors = board.rules, colors
        self.turn = rules_of(board).compiled(board.width, board.height, len(colors))
        self.guide, scratch = self.turn.guide()
        self.state_type = ctypes.c_int64 * len(state_of(self.turn, board, colors))
        self._table = (ctypes.c_int64 * (2 * len(ROUTINES)))()  # each one's code and words
        room = max(board.width * board.height * self.turn.ways, 1 + scratch)
        self.header = ctypes.addressof(self._table), room, board.width, board.height
        BY_ADDRESS[ctypes.addressof(self._table)] = self

    def __missing__(self, number: int) -> Callable[..., int]:
        setting = (self.turn, self.guide) if number == EVALUATE else (self.turn,)
        with _lock:
            if number not in self:
                code, words, call = ROUTINES[number].link(
                    self.state_type(), number >= MOVES, setting
                )
                self._table[2 * number : 2 * number + 2] = [code, words]
                self[number] = call
        return self[number]

    def complete(self) -> None:
        """Fill the table, as compiled code cannot load what it finds missing."""
        for number in range(len(ROUTINES)) if len(self) < len(ROUTINES) else ():
            self[number]


def start(board: Board, colors: tuple[str, ...]) -> tuple[Game, Any]:
    """The game and the state of `board`, as `state_of` gives it."""
    with _lock:
        if (kind := (board.rules, board.width, board.height, colors)) not in _known:
            _known[kind] = Game(board, colors)
    game = _known[kind]
    return game, game.state_type(*game.header, *state_of(game.turn, board, colors)[EXACT:])
