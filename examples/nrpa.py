"""Nested rollout policy adaptation (Rosin, 2011): python examples/nrpa.py BOARD SECONDS

A policy gives each move a weight, and level 0 plays one game by those weights. Each higher level
runs the one below many times, and after each run shifts the policy toward its best game so far.

A game is a pair: its points, and a list of its turns. A turn is the move, the move's code, and the
codes of all the moves that were legal. The policy is an array with a weight for each code.
"""

import sys
import time

import numba
import numpy as np

import tilefall
from tilefall.engine import Position

CODES = 4093  # a move's code is a hash of its cell and color, or 0 for the spared color
ROUNDS = 20  # how often a level runs the one below


@numba.njit
def rollout(start, policy, spare, rng):
    """One game, in which each move is picked with a chance in proportion to its weight."""
    position = start.copy()
    points = 0
    turns = []
    while not position.over:
        moves = position.moves()
        codes = np.zeros_like(moves)
        total = 0.0
        for i, move in enumerate(moves):
            color = position.color(move)
            codes[i] = 0 if color == spare else (move * 16 + color) % (CODES - 1) + 1
            total += policy[codes[i]]
        ticket = rng.random() * total
        chosen = 0
        while chosen < len(moves) - 1 and ticket >= policy[codes[chosen]]:
            ticket -= policy[codes[chosen]]
            chosen += 1
        points += position.play(moves[chosen])
        turns.append((moves[chosen], codes[chosen], codes))
    return points, turns


@numba.njit
def adapted(policy, turns):
    """One step up the gradient of a game's likelihood. Weights are kept as exponentials."""
    new = policy.copy()
    for _, chosen, codes in turns:
        total = sum([policy[code] for code in codes])
        for code in codes:
            new[code] *= np.exp(-policy[code] / total)
        new[chosen] *= np.e
    return new


@numba.njit
def nested(start, level, policy, spare, rng):
    """The best game that a search at this level finds."""
    if level == 0:
        return rollout(start, policy, spare, rng)
    best = nested(start, level - 1, policy, spare, rng)
    for _ in range(ROUNDS - 1):
        policy = adapted(policy, best[1])
        game = nested(start, level - 1, policy, spare, rng)
        if game[0] >= best[0]:
            best = game
    return best


def search(board, seconds, seed):
    """Level 3, which goes on until the time is up."""
    start = Position(board)
    rng = np.random.default_rng(seed)
    # Under rules with points, it pays to save the commonest color for one large group.
    has_points = tilefall.replay(board, []).score is not None
    commonest = np.bincount(start.to_array().ravel(), minlength=2)[1:].argmax() + 1
    spare = commonest if has_points else 0
    policy = np.ones(CODES)
    policy[0] = 1e-9  # so the spared color is picked only when nothing else can be
    best = nested(start, 0, policy, spare, rng)  # compiles before the clock starts
    deadline = time.perf_counter() + seconds
    while best[1] and time.perf_counter() < deadline:
        best = max(nested(start, 2, policy, spare, rng), best, key=lambda game: game[0])
        policy = adapted(policy, best[1])
    return [start.decode(move) for move, _, _ in best[1]]


if __name__ == "__main__":
    for move in search(tilefall.load(sys.argv[1]), float(sys.argv[2]), seed=0):
        print(*move)
