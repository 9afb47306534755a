"""The table through which a `Position` calls its compiled operations (routines.py), like a vtable.

All positions with the same rules, size and colors share one table. It exists in two forms: a dict
of functions for Python, and an array of addresses for a user's Numba code (extension.py). Every
state begins with the address of that array.
"""

import ctypes
import threading
from collections.abc import Callable
from typing import Any

from tilefall.core.board import Board, rules_of
from tilefall.engine.routines import EVALUATE, ROUTINES, ROUTINES_WITH_OUT
from tilefall.engine.state import state_of

# Compiled code holds a table only by its address, so none is ever freed.
TABLES_BY_ADDRESS: dict[int, "RoutineTable"] = {}
_tables_by_kind: dict[tuple[Any, ...], "RoutineTable"] = {}
_lock = threading.RLock()


class RoutineTable(dict[int, Callable[..., int]]):
    """Each routine by its number. One is loaded, or compiled, when it is first asked for."""

    def __init__(self, board: Board, colors: tuple[str, ...]) -> None:
        self.rules_name = board.rules
        self.colors = colors
        self.rules = rules_of(board).compiled(board.width, board.height, len(colors))
        self.evaluation_tables, scratch_length = self.rules.evaluation_tables()
        self.state_type = ctypes.c_int64 * len(state_of(self.rules, board, colors))
        most_moves = board.width * board.height * self.rules.ways
        self.out_length = max(most_moves, 1 + scratch_length)
        # For each routine, the address of its code and the address of its constant arguments.
        self._addresses = (ctypes.c_int64 * (2 * len(ROUTINES)))()
        TABLES_BY_ADDRESS[ctypes.addressof(self._addresses)] = self

    def __missing__(self, number: int) -> Callable[..., int]:
        constants = (self.rules, self.evaluation_tables) if number == EVALUATE else (self.rules,)
        has_out = number in ROUTINES_WITH_OUT
        with _lock:
            if number not in self:
                code, words, function = ROUTINES[number].link(self.state_type(), has_out, constants)
                self._addresses[2 * number : 2 * number + 2] = [code, words]
                self[number] = function
        return self[number]

    def load_all(self) -> None:
        """Fill the table, as compiled code cannot load what it finds missing."""
        if len(self) < len(ROUTINES):
            for number in range(len(ROUTINES)):
                self.__missing__(number)

    def new_state(self, board: Board) -> Any:
        """The state (state.py) of a position on `board`. OVER is left at 0."""
        shared_fields = (
            ctypes.addressof(self._addresses),
            self.out_length,
            board.width,
            board.height,
        )
        own_fields = state_of(self.rules, board, self.colors)[len(shared_fields) :]
        return self.state_type(*shared_fields, *own_fields)


def table_for(board: Board, colors: tuple[str, ...]) -> RoutineTable:
    """The table for boards like this one, where `colors[i]` has number i + 1."""
    kind = board.rules, board.width, board.height, colors
    with _lock:
        if kind not in _tables_by_kind:
            _tables_by_kind[kind] = RoutineTable(board, colors)
    return _tables_by_kind[kind]
