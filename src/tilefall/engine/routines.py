"""The compiled code behind the methods of a `Position`, one *routine* for each.

All have one of two signatures, so that they can be called through a table (routine_table.py):
`(state, number, rules)`, or `(state, number, out, rules)` for those that fill an int64 array.
state.py describes a state, and `rules` is a `CompiledRules`.
"""

from typing import Any

import numpy as np

from tilefall.engine.state import (
    HEADER_LENGTH,
    MOVES_LEFT,
    OVER,
    ending_points,
    hash_words,
    list_moves,
    locate_move,
    make_move,
    move_number,
    read_game,
    write_cells,
    write_game,
)
from tilefall.native.calling import FAULT
from tilefall.native.jit import routine
from tilefall.native.memory import Array
from tilefall.native.random_numbers import draw_bit
from tilefall.native.simd import nonzero_lanes

ILLEGAL = FAULT + 1  # the result for an illegal move, which leaves the state as it was

# Above every move's number. Callers must refuse larger ones, since a routine gets only the low 32
# bits of its number, and those might name a legal move.
MOVE_NUMBER_LIMIT = 1 << 29

# The layout of `out` for `playouts`.
SEED = 0  # set by the caller
SPARED_COLOR = 1  # set by the caller
BEST_LENGTH = 2
BEST_LINE = 3  # as long as the moves left; then as much for the line in play; then the scores


@routine
def play(state: Array, move: int, rules: Any) -> int:
    """Make a move, and return its points."""
    game = read_game(rules, state)
    x, bit, is_legal = locate_move(rules, game, move)
    if not is_legal:
        return ILLEGAL
    game, points = make_move(rules, game, x, bit)
    write_game(rules, state, game)
    return points


@routine
def color(state: Array, move: int, rules: Any) -> int:
    """The color of the tile that a move picks."""
    game = read_game(rules, state)
    x, bit, is_legal = locate_move(rules, game, move)
    y = rules.rank(bit) >> (rules.ways // 2)  # divides by `ways`, which is 1, 2 or 4
    return rules.color(game.position, x, y) if is_legal else ILLEGAL


@routine
def size(state: Array, move: int, rules: Any) -> int:
    """How many tiles a move would remove."""
    game = read_game(rules, state)
    x, bit, is_legal = locate_move(rules, game, move)
    return rules.size(game.position, x, bit) if is_legal else ILLEGAL


@routine
def key(state: Array, _: int, rules: Any) -> int:
    """A hash of the moves left and the tiles."""
    return hash_words(state[MOVES_LEFT:])


@routine
def moves(state: Array, _: int, out: Array, rules: Any) -> int:
    """Store the legal moves, and return their count."""
    return list_moves(rules, read_game(rules, state), out)


@routine
def cells(state: Array, _: int, out: Array, rules: Any) -> int:
    """Store each cell's color as a byte."""
    write_cells(rules, rules.get(state[HEADER_LENGTH:]), out.view(np.int8))
    return 0


@routine
def evaluate(state: Array, _: int, out: Array, rules: Any, tables: Any) -> int:
    """Store the evaluation in `out[0]`, as a float. The rest of `out` is scratch memory."""
    game = read_game(rules, state)
    value = out.view(np.float64)
    if state[OVER]:
        is_lost = rules.puzzle and not ending_points(rules, game)
        value[0] = -np.inf if is_lost else 0
    else:
        for i in range(len(out)):
            out[i] = 0
        value[0] = rules.evaluate(game.position, game.moves_left, tables, out[1:])
    return 0


@routine
def playouts(state: Array, count: int, out: Array, rules: Any) -> int:
    """Play `count` random games. Store each one's score, and the moves of the best."""
    stream = out[SEED:].view(np.uint64)
    start = read_game(rules, state)
    line = out[BEST_LINE + start.moves_left :]
    scores = out[len(out) - count :]
    spared = out[SPARED_COLOR]
    best_score = 0
    for playout in range(count):
        game = start
        score = 0
        length = 0
        while nonzero_lanes(game.moves):
            # Pick evenly among the moves. Those of the spared color count only if no other does.
            others = game.moves & ~rules.of_color(game.position, spared) if spared else game.moves
            allowed = others if nonzero_lanes(others) else game.moves
            x, bit = draw_bit(stream, rules.distinct(game.position, allowed))
            line[length] = move_number(rules, x, bit)
            game, points = make_move(rules, game, x, bit)
            score += points
            length += 1
        scores[playout] = score
        if playout == 0 or score > best_score:
            best_score = score
            out[BEST_LENGTH] = length
            for k in range(length):
                out[BEST_LINE + k] = line[k]
    return 0


ROUTINES = play, color, size, key, moves, cells, evaluate, playouts
PLAY, COLOR, SIZE, KEY, MOVES, CELLS, EVALUATE, PLAYOUTS = range(len(ROUTINES))
ROUTINES_WITH_OUT = MOVES, CELLS, EVALUATE, PLAYOUTS
