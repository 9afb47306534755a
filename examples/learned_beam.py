"""A tiny learned model in the beam: python examples/learned_beam.py BOARD SECONDS

The model is linear in a few counts. It is fitted to the mean points of random games, on random
SameGame boards like the one to be solved. Any function from boards to values can take its place.
"""

import functools
import sys
import time

import numpy as np

import tilefall
from tilefall.engine import Position, beam

GAMES = 150  # to learn from
PLAYOUTS = 10  # to label one position


def features(boards):
    """For each board of an array [n, x, y], a row of counts and of some of their products."""

    def count(cells):
        return cells.reshape(len(boards), -1).sum(1, dtype=np.int16).astype(np.float32)

    filled = boards > 0
    beside = (boards[:, 1:] == boards[:, :-1]) & filled[:, 1:]  # neighbors of one color
    above = (boards[:, :, 1:] == boards[:, :, :-1]) & filled[:, :, 1:]
    by_color = np.sort([count(boards == color) for color in range(1, boards.max() + 2)], axis=0)
    tiles = by_color.sum(0)
    most, second_most = by_color[-1], by_color[-2]  # tiles of one color
    columns = count(filled[:, :, 0])
    counts = [np.ones(len(boards)), tiles, most, second_most, count(beside), count(above), columns]
    return np.stack([each * factor for each in counts for factor in (1, tiles, most)], axis=1)


def commonest(position):
    return np.bincount(position.to_array().ravel(), minlength=2)[1:].argmax() + 1


@functools.cache
def train(rules, width, height, colors):
    """The model for such boards: a function for `beam`."""
    rng = np.random.default_rng(0)
    boards = []
    points = []
    for _ in range(GAMES):
        position = Position.from_array(rng.integers(1, colors + 1, (width, height)), rules)
        spare = commonest(position)  # saving it makes one large group
        _, line = position.playouts(1, rng, spare)
        for move in line:
            scores, _ = position.playouts(PLAYOUTS, rng, spare)
            boards.append(position.to_array())
            points.append(scores.mean())
            position.play(move)
    weights, *_ = np.linalg.lstsq(features(np.array(boards)), points, rcond=None)
    return lambda boards: features(boards) @ weights


def search(board, seconds, seed):
    """Beams that double in breadth, while the next one still fits in the time."""
    model = train(board.rules, board.width, board.height, len(board.colors))
    start = Position(board)
    breadth = 4
    games = []
    began = time.perf_counter()
    while not games or (time.perf_counter() - began < seconds / 2 and breadth < 10_000):
        games.append(beam(start, breadth, model))
        breadth *= 2
    _, line = max(games, key=lambda game: game[0])
    return [start.decode(move) for move in line]


if __name__ == "__main__":
    for move in search(tilefall.load(sys.argv[1]), float(sys.argv[2]), seed=0):
        print(*move)
