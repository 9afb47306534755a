"""A position's operations. Each takes its state and a number, and some also an array `out`."""

from typing import Any

import numpy as np

from tilefall.engine import state as game
from tilefall.engine.state import HEADER, MOVES_LEFT, OVER, located, read, take
from tilefall.native.calling import FAULT
from tilefall.native.dice import draw_bit
from tilefall.native.jit import routine
from tilefall.native.memory import Array
from tilefall.native.simd import nonzero_lanes

REFUSED = FAULT + 1  # the result for an illegal move, which leaves the state as it was
BEYOND = 1 << 29  # any move. A larger number could be cut down to a legal one on its way here.

# The `out` of playouts: these fields, the best line, the line in play, and then each one's points.
SEED, SPARE, BEST_LENGTH, LINES = range(4)


@routine
def play(state: Array, move: int, turn: Any) -> int:
    now = read(turn, state)
    x, bit, is_legal = located(turn, now, move)
    if not is_legal:
        return REFUSED
    now, points = take(turn, now, x, bit)
    game.write(turn, state, now)
    return points


@routine
def color(state: Array, move: int, turn: Any) -> int:
    now = read(turn, state)
    x, bit, is_legal = located(turn, now, move)
    y = turn.rank(bit) >> turn.ways // 2  # there are 1, 2 or 4 ways
    return turn.color(now.position, x, y) if is_legal else REFUSED


@routine
def size(state: Array, move: int, turn: Any) -> int:
    now = read(turn, state)
    x, bit, is_legal = located(turn, now, move)
    return turn.size(now.position, x, bit) if is_legal else REFUSED


@routine
def key(state: Array, _: int, turn: Any) -> int:
    return game.digest(state[MOVES_LEFT:])


@routine
def moves(state: Array, _: int, out: Array, turn: Any) -> int:
    return game.list_moves(turn, read(turn, state), out)


@routine
def cells(state: Array, _: int, out: Array, turn: Any) -> int:
    game.observe(turn, turn.get(state[HEADER:]), out.view(np.int8))
    return 0


@routine
def evaluate(state: Array, _: int, out: Array, turn: Any, guide: Any) -> int:
    now, value = read(turn, state), out.view(np.float64)
    if state[OVER]:
        value[0] = -np.inf if turn.puzzle and not game.ending(turn, now) else 0
    else:
        for i in range(len(out)):
            out[i] = 0
        value[0] = turn.evaluate(now.position, now.moves_left, guide, out[1:])
    return 0


@routine
def playouts(state: Array, games: int, out: Array, turn: Any) -> int:
    stream, start, best = out[SEED:].view(np.uint64), read(turn, state), 0
    line, scores, spare = out[LINES + start.moves_left :], out[len(out) - games :], out[SPARE]
    for played in range(games):
        now, total, length = start, 0, 0
        while nonzero_lanes(now.moves):
            others = now.moves & ~turn.of_color(now.position, spare) if spare else now.moves
            allowed = others if nonzero_lanes(others) else now.moves
            x, bit = draw_bit(stream, turn.distinct(now.position, allowed))
            line[length] = game.number_of(turn, x, bit)
            now, points = take(turn, now, x, bit)
            total, length = total + points, length + 1
        scores[played] = total
        if played == 0 or total > best:
            best, out[BEST_LENGTH] = total, length
            for k in range(length):
                out[LINES + k] = line[k]
    return 0


ROUTINES = play, color, size, key, moves, cells, evaluate, playouts
PLAY, COLOR, SIZE, KEY, MOVES, CELLS, EVALUATE, PLAYOUTS = range(len(ROUTINES))
