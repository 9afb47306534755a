"""Nested Monte Carlo search (Cazenave, 2009): python examples/nmcs.py BOARD SECONDS

At each turn it tries every move, scores each by a search one level down, and follows the best line
seen. Level 0 is one random game. Without the decorators it is plain Python, and finds the same.
"""

import sys
import time

import numba
import numpy as np

import tilefall
from tilefall.engine import Position


@numba.njit
def nested(position, level, spare, rng, deadline):
    """The points and the moves of the best game found from `position`, which is played out.

    Random games pick the color `spare` only when they must.
    """
    if level == 0:
        scores, moves = position.playouts(1, rng, spare)
        return scores[0], moves
    best_line = np.zeros(position.moves_left, np.int64)
    best_score = -(2**62)
    has_line = False
    played = 0  # moves so far, with which the best line begins
    points = 0
    while not position.over:
        for move in position.moves():
            if level > 1 and has_line and now() > deadline:
                break
            child = position.copy()
            gain = child.play(move)
            score, rest = nested(child, level - 1, spare, rng, deadline)
            if points + gain + score > best_score:
                best_score = points + gain + score
                has_line = True
                best_line[played] = move
                for i, later_move in enumerate(rest):
                    best_line[played + 1 + i] = later_move
        points += position.play(best_line[played])
        played += 1
    return points, best_line[:played]


@numba.njit
def now():
    with numba.objmode(seconds="float64"):
        seconds = time.perf_counter()
    return seconds


def search(board, seconds, seed):
    """Search at level 2, again and again, until the time is up."""
    start = Position(board)
    rng = np.random.default_rng(seed)
    # Under rules with points, it pays to save the commonest color for one large group.
    has_points = tilefall.replay(board, []).score is not None
    commonest = np.bincount(start.to_array().ravel(), minlength=2)[1:].argmax() + 1
    spare = commonest if has_points else 0
    nested(start.copy(), 0, spare, rng, 0.0)  # compiles before the clock starts
    deadline = now() + seconds
    games = []
    while not games or now() < deadline:
        games.append(nested(start.copy(), 2, spare, rng, deadline))
    _, line = max(games, key=lambda game: game[0])
    return [start.decode(move) for move in line]


if __name__ == "__main__":
    for move in search(tilefall.load(sys.argv[1]), float(sys.argv[2]), seed=0):
        print(*move)
