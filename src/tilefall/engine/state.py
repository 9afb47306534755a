"""A game in play, for any family: which moves are legal, their points, and when it is over.

`Position`, `beam` and the Gymnasium environments are all built on these functions. `rules` is
always a `CompiledRules` (core/compiled.py), which knows how the tiles move.

A game is stored as a *state*: a row of int64 with the header's fields and then the packed tiles.
Compiled code reads that into a `Game`, plays on it, and writes it back.

Users name a move by one number, (x * height + y) * ways + direction. The rules name it by a lane
and a bit in a set of moves. `locate_move` and `move_number` convert between the two.
"""

from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np

from tilefall.core.board import Board, rules_of
from tilefall.core.numbers import whole_number
from tilefall.formats.limits import MAX_PUZZLE_MOVES
from tilefall.native.jit import inlined
from tilefall.native.memory import Array
from tilefall.native.random_numbers import GOLDEN, mixed
from tilefall.native.simd import Vector, int64, lane, lowest_bit, nonzero_lanes, uint64

# The header of a state. Only a Position fills in the first four fields.
TABLE_ADDRESS = 0  # of its routines (routine_table.py)
OUT_LENGTH = 1  # of an array that is long enough to list the moves in, or to evaluate with
WIDTH = 2
HEIGHT = 3
EXACT = 4  # whether a puzzle must use up all its moves
OVER = 5
MOVES_LEFT = 6  # the most that the game can still last
TILES = 7  # how many are left
HEADER_LENGTH = 8


def state_of(rules: Any, board: Board, colors: tuple[str, ...]) -> list[int]:
    """The state of `board`, where `colors[i]` has number i + 1. OVER is left at 0."""
    header = [0] * HEADER_LENGTH
    header[TILES] = board.tiles_left
    if not rules.puzzle:
        header[MOVES_LEFT] = header[TILES] // rules.smallest
    elif board.moves is None:
        header[MOVES_LEFT] = MAX_PUZZLE_MOVES
    else:
        header[MOVES_LEFT] = whole_number("moves", board.moves, 0, MAX_PUZZLE_MOVES)
        header[EXACT] = bool(board.exact)
    columns = board.columns[::-1] if rules.mirrored else board.columns
    return header + rules.pack(columns, colors).tolist()


def board_of(grid: Array, colors: tuple[str, ...], rules_name: str, state: Any = None) -> Board:
    """The board of an array of colors [x, y]. A puzzle gets its moves left from the `state`."""
    columns = (tuple(colors[number - 1] for number in cells if number) for cells in grid.tolist())
    board = Board(tuple(columns), grid.shape[1], rules_name)
    if state is None or not rules_of(board).puzzle:
        return board
    return replace(board, moves=int(state[MOVES_LEFT]), exact=bool(state[EXACT]))


class Game(NamedTuple):
    """A state, unpacked so that compiled code can keep it in registers from move to move."""

    position: Any
    moves: Vector  # the set of legal ones; if it is empty, the game is over
    tiles: int
    moves_left: int
    exact: int


@inlined
def new_game(rules: Any, position: Any, tiles: int, moves_left: int, exact: int) -> Game:
    moves = rules.legal(position) & -int64(moves_left > 0)  # none once the limit is used up
    return Game(position, moves, tiles, moves_left, exact)


@inlined
def read_game(rules: Any, state: Array) -> Game:
    position = rules.get(state[HEADER_LENGTH:])
    return new_game(rules, position, state[TILES], state[MOVES_LEFT], state[EXACT])


@inlined
def write_game(rules: Any, state: Array, game: Game) -> None:
    rules.put(state[HEADER_LENGTH:], game.position)
    state[EXACT] = game.exact
    state[OVER] = not nonzero_lanes(game.moves)
    state[TILES] = game.tiles
    state[MOVES_LEFT] = game.moves_left if rules.puzzle else _divide(game.tiles, rules.smallest)


@inlined
def ending_points(rules: Any, game: Game) -> int:
    """The points for the end, if the game is over. An exact puzzle that ends early gets none."""
    is_over = nonzero_lanes(game.moves) == 0
    is_on_time = game.exact * game.moves_left == 0
    return rules.ending[game.tiles] if is_over & is_on_time else 0


@inlined
def make_move(rules: Any, game: Game, x: int, bit: int) -> tuple[Game, int]:
    """The game after a legal move, and the move's points with any for the end."""
    position, removed = rules.after(game.position, x, bit)
    after = new_game(rules, position, game.tiles - removed, game.moves_left - 1, game.exact)
    return after, rules.points[removed] + ending_points(rules, after)


@inlined
def _divide(a: int, b: int) -> int:
    return int64(np.uint32(a) // np.uint32(b))  # unsigned is quicker


@inlined
def mirror(rules: Any, x: int) -> int:
    """The lane of column x, and also the column of lane x."""
    return rules.width - 1 - x if rules.mirrored else x


@inlined
def move_number(rules: Any, x: int, bit: int) -> int:
    """The number of the move at a lane and a bit."""
    return mirror(rules, x) * rules.height * rules.ways + rules.rank(bit)


@inlined
def locate_move(rules: Any, game: Game, move: int) -> tuple[int, int, bool]:
    """The lane and the bit of a move, and whether it is legal. `move` must not be negative."""
    column = _divide(move, rules.height * rules.ways)
    x = mirror(rules, column)
    bit = rules.bit(move - column * rules.height * rules.ways)
    is_legal = column < rules.width and (lane(game.moves, x) >> bit) & 1 != 0
    return x, bit, is_legal


@inlined
def list_moves(rules: Any, game: Game, out: Array) -> int:
    """Store the legal moves in order, one for each group, swap or slide. Returns their count."""
    moves = rules.distinct(game.position, game.moves)
    count = 0
    for column in range(rules.width):
        x = mirror(rules, column)
        bits = lane(moves, x)
        while bits:
            out[count] = move_number(rules, x, lowest_bit(bits))
            count += 1
            bits &= bits - 1
    return count


@inlined
def write_cells(rules: Any, position: Any, cells: Array) -> None:
    """Store each cell's color, column by column and from the bottom up."""
    for x in range(rules.width):
        for y in range(rules.height):
            cells[uint64(x * rules.height + y)] = rules.color(position, mirror(rules, x), y)


@inlined
def hash_words(words: Array) -> int:
    """A 63-bit hash. Each word is fully mixed on its own, since positions differ in few bits."""
    total = uint64(0)
    salt = uint64(0)
    for word in words:
        salt += uint64(GOLDEN)
        total += mixed(uint64(word) + salt)
    return int64(total >> uint64(1))
