"""The public `Position`: a game in play, on the compiled rules.

A position is a *state*, which is a small int64 array (state.py), and a table of the compiled
*routines* that act on it (routines.py). Most methods only call one routine.

Numba also compiles the methods from `over` to `to_array`, except `copy`, for a user's `njit`
function. So those keep to the Python that Numba knows, and use only `_state` and the four private
helpers that extension.py defines again for compiled code.
"""

from __future__ import annotations

import ctypes
from dataclasses import replace
from operator import index
from string import ascii_lowercase
from typing import Any, NoReturn

import numpy as np
from numpy.typing import ArrayLike, NDArray

import tilefall.core.play as plain
from tilefall.core.board import Board, Move
from tilefall.core.registry import rule_set
from tilefall.engine.routine_table import TABLES_BY_ADDRESS, RoutineTable, table_for
from tilefall.engine.routines import (
    BEST_LENGTH,
    BEST_LINE,
    CELLS,
    COLOR,
    EVALUATE,
    ILLEGAL,
    KEY,
    MOVE_NUMBER_LIMIT,
    MOVES,
    PLAY,
    PLAYOUTS,
    SEED,
    SIZE,
    SPARED_COLOR,
)
from tilefall.engine.state import (
    EXACT,
    HEIGHT,
    MOVES_LEFT,
    OUT_LENGTH,
    OVER,
    TABLE_ADDRESS,
    TILES,
    WIDTH,
    board_of,
)
from tilefall.errors import IllegalMoveError, InputError
from tilefall.native.calling import FAULT

MAX_COLORS = 15

Numbers = NDArray[np.int64]


class Position:
    """A game in play, under any rules. Unlike a `Board` it changes: `copy` it to branch.

    A move is a whole number, the same as a Gymnasium action. A color is a number from 1.
    """

    __slots__ = "_routines", "_state"
    _routines: RoutineTable
    _state: Any

    def __init__(self, board: Board) -> None:
        if not isinstance(board, Board):
            kind = type(board).__name__
            raise InputError(f"expected a Board, not {kind}; see parse and Position.from_array")
        self._start(board, board.colors)

    @classmethod
    def from_array(
        cls, array: ArrayLike, rules: str = "samegame", *, moves: int | None = None
    ) -> Position:
        """The reverse of `to_array`, with colors named a, b... `moves` is a puzzle's limit."""
        grid = _checked_grid(array)
        if moves is not None and not rule_set(rules).puzzle:
            raise InputError(f"{rules} rules have no limit on moves")
        colors = tuple(ascii_lowercase[: grid.max()])
        position = object.__new__(cls)
        position._start(replace(board_of(grid, colors, rules), moves=moves), colors)
        return position

    @property
    def colors(self) -> tuple[str, ...]:
        """The names of colors 1, 2... They stay, even once a color has gone."""
        return self._routines.colors

    @property
    def over(self) -> bool:
        """Whether no move is left."""
        return self._state[OVER] != 0

    @property
    def tiles_left(self) -> int:
        return self._state[TILES]

    @property
    def moves_left(self) -> int:
        """The game can last no longer than this. In a puzzle it is what is left of the limit."""
        return self._state[MOVES_LEFT]

    def moves(self) -> Numbers:
        """The legal moves in order: one for each group, or for each swap or slide."""
        out = np.empty(self._state[OUT_LENGTH], np.int64)
        count = self._call_with_out(MOVES, 0, out)
        return out[:count].copy()

    def play(self, move: int) -> int:
        """Make a move and return its points, which for the last move include the ending."""
        return self._call(PLAY, move)

    def color(self, move: int) -> int:
        """The color of the tile that a legal move picks."""
        return self._call(COLOR, move)

    def size(self, move: int) -> int:
        """How many tiles a legal move would remove."""
        return self._call(SIZE, move)

    def copy(self) -> Position:
        twin = object.__new__(type(self))
        twin._routines = self._routines
        twin._state = self._routines.state_type.from_buffer_copy(self._state)
        return twin

    def key(self) -> int:
        """A 63-bit hash of the array and the moves left, for a table of positions of one game."""
        return self._call(KEY, 0)

    def evaluate(self) -> float:
        """The solver's estimate of the points to come. The numbers may change with any release.

        For a puzzle it is minus a lower bound on the moves needed, or -inf if it is seen as lost.
        """
        out = np.empty(self._state[OUT_LENGTH], np.int64)
        self._call_with_out(EVALUATE, 0, out)
        return float(out.view(np.float64)[0])

    def playouts(
        self, count: int, rng: np.random.Generator, spare: int = 0
    ) -> tuple[Numbers, Numbers]:
        """The points of `count` random games from here, and the moves of the best of them.

        A move of the color `spare` is made only when there is no other.
        """
        games = self._to_int(count)
        color = self._to_int(spare)
        if not 1 <= games <= 100_000_000:
            raise InputError("count must be from 1 to 100,000,000")
        if not 0 <= color <= MAX_COLORS:
            raise InputError("spare must be a color's number, from 1 to 15, or 0 for none")
        # routines.py has the layout.
        out = np.empty(BEST_LINE + 2 * self._state[MOVES_LEFT] + games, np.int64)
        out[SEED] = self._draw_seed(rng)
        out[SPARED_COLOR] = color
        self._call_with_out(PLAYOUTS, games, out)
        return out[-games:], out[BEST_LINE : BEST_LINE + out[BEST_LENGTH]].copy()

    def to_array(self) -> NDArray[np.int8]:
        """The colors, indexed [x, y], with 0 for an empty cell: a Gymnasium observation."""
        width, height = self._state[WIDTH], self._state[HEIGHT]
        out = np.empty(width * height // 8 + 1, np.int64)  # a byte for each cell
        self._call_with_out(CELLS, 0, out)
        return out.view(np.int8)[: width * height].reshape((width, height))

    def to_board(self) -> Board:
        """The position as a `Board`. A puzzle's `moves` are the moves left."""
        return board_of(self.to_array(), self.colors, self._routines.rules_name, self._state)

    def encode(self, move: Move) -> int:
        """The number of a move as `tilefall.play` takes it. It need not be legal at present."""
        x, y, *rest = plain.well_formed(self.to_board(), move)
        directions = rule_set(self._routines.rules_name).directions
        if not (0 <= x < self._state[WIDTH] and 0 <= y < self._state[HEIGHT]):
            raise IllegalMoveError(f"({x}, {y}) is off the board")
        cell = x * self._state[HEIGHT] + y
        if not rest:
            return cell
        (direction,) = rest
        if direction not in directions:
            rules_name = self._routines.rules_name
            raise IllegalMoveError(f"under {rules_name} rules no tile moves {direction}")
        return cell * len(directions) + directions.index(direction)

    def decode(self, move: int) -> Move:
        """The reverse of `encode`: (x, y), or (x, y, direction)."""
        directions = rule_set(self._routines.rules_name).directions
        cell, direction = divmod(self._to_int(move), len(directions) or 1)
        x, y = divmod(cell, self._state[HEIGHT])
        if not 0 <= x < self._state[WIDTH]:
            raise IllegalMoveError(f"move {move} is off the board")
        return (x, y, directions[direction]) if directions else (x, y)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Position):
            return NotImplemented
        if self._routines is other._routines:
            return bytes(self._state) == bytes(other._state)
        # The two may number their colors differently.
        return (
            self.moves_left == other.moves_left
            and self._state[EXACT] == other._state[EXACT]
            and self.to_board() == other.to_board()
        )

    def __hash__(self) -> NoReturn:
        raise TypeError("a Position changes as it is played; for a dict or a set, use its key()")

    def __copy__(self) -> Position:
        return self.copy()

    def __getstate__(self) -> tuple[Board, tuple[str, ...]]:
        return self.to_board(), self.colors

    def __setstate__(self, state: tuple[Board, tuple[str, ...]]) -> None:
        self._start(*state)

    def __repr__(self) -> str:
        return f"Position({self.to_board()!r})"

    def __str__(self) -> str:
        return str(self.to_board())

    def _repr_svg_(self) -> str:
        return self.to_board()._repr_svg_()

    def _start(self, board: Board, colors: tuple[str, ...]) -> None:
        self._routines = table_for(board, colors)
        self._state = self._routines.new_state(board)
        self._state[OVER] = not len(self.moves())

    def _call(self, routine: int, move: int) -> int:
        """Call a routine that takes a move and returns a number. An illegal move is an error."""
        number = move if type(move) is int else self._to_int(move)
        if 0 <= number < MOVE_NUMBER_LIMIT:
            result = self._routines[routine](self._state, number)
            if result > ILLEGAL:  # so it is not FAULT either
                return result
            _check_bounds(result)
        if self.over:
            raise IllegalMoveError("the game is over")
        plain.play(self.to_board(), self.decode(number))  # raises an error that says why
        raise IllegalMoveError(f"move {number} is not legal")

    def _call_with_out(self, routine: int, number: int, out: Numbers) -> int:
        """Call a routine that fills the array `out`."""
        address = ctypes.byref(ctypes.c_int64.from_buffer(out))  # type: ignore[arg-type]
        return _check_bounds(self._routines[routine](self._state, number, address, len(out)))

    def _to_int(self, number: Any) -> int:
        try:
            return index(number)
        except TypeError:
            hint = "; `encode` gives a move's number" if isinstance(number, tuple | list) else ""
            raise InputError(f"expected a whole number, not {number!r}{hint}") from None

    def _draw_seed(self, rng: np.random.Generator) -> int:
        if not isinstance(rng, np.random.Generator):
            raise InputError(f"rng must come from numpy.random.default_rng, not be {rng!r}")
        return int(rng.random() * 2**53)

    @property
    def _numba_type_(self) -> Any:
        """Numba reads this when a position is passed to it. Only then is the extension loaded."""
        from tilefall.engine.extension import register

        return register(Position, _from_state)

    def _state_for_numba(self) -> Numbers:
        """The state, for compiled code to read and change."""
        self._routines.load_all()
        return np.frombuffer(self._state, np.int64)


def _from_state(state: Numbers) -> Position:
    """The position for a state that compiled code hands back."""
    position = object.__new__(Position)
    position._routines = TABLES_BY_ADDRESS[int(state[TABLE_ADDRESS])]
    position._state = position._routines.state_type.from_buffer(state)  # type: ignore[arg-type]
    return position


def _check_bounds(result: int) -> int:
    if result == FAULT:  # only under NUMBA_BOUNDSCHECK=1
        raise IndexError("a routine went outside an array")
    return result


def _checked_grid(array: ArrayLike) -> NDArray[Any]:
    """`array` as a NumPy array, if it is a board's colors [x, y]. Otherwise an InputError."""
    try:
        grid = np.asarray(array)
    except ValueError:
        raise InputError("the array's columns must all be of one length") from None
    if grid.ndim != 2 or not grid.size or grid.dtype.kind not in "iu":
        raise InputError(
            "a board's array holds whole numbers and has the shape (width, height); "
            f"this one holds {grid.dtype} and has the shape {grid.shape}"
        )
    wrong = grid[(grid < 0) | (grid > MAX_COLORS)]
    if len(wrong):
        raise InputError(f"a cell is 0 or a color from 1 to {MAX_COLORS}, not {wrong[0]}")
    holes = np.argwhere((grid[:, :-1] == 0) & (grid[:, 1:] != 0))
    if len(holes):
        x, y = holes[0]
        raise InputError(
            f"the tile at ({x}, {y + 1}) floats above an empty cell; "
            "the array is indexed [x, y], with y from the bottom"
        )
    return grid
