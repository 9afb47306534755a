"""The vector kernel against the plain rules, and the integer network against the trained one."""

import random

import numpy as np
import pytest

from tilefall import Board, InputError, legal_moves, play
from tilefall.jit import entry
from tilefall.samegame import evaluation, kernel
from tilefall.samegame.features import FEATURES, describe
from tilefall.samegame.kernel import first_spot, flood, links, tile_at
from tilefall.samegame.objective import count_colors
from tilefall.samegame.problem import Problem
from tilefall.simd.vector import nonzero_lanes


@entry
def expand(shape, start, children, spots):
    p = kernel.get(start, 0, shape)
    up, right = links(p)
    seeds, n = up | right, 0
    while nonzero_lanes(seeds):
        spots[n] = first_spot(seeds)
        group = flood(tile_at(up, spots[n]), up, right)
        kernel.put(children, n, shape, kernel.without(p, group))
        seeds, n = seeds & ~group, n + 1
    return n


def kernel_children(position, shape):
    children, spots = kernel.new_positions(512, shape), np.zeros(512, np.int64)
    n = expand(shape, position[None], children, spots)
    return dict(zip(map(kernel.cell_of, spots[:n]), children, strict=False))


def random_board(rng, width, height, colors, gaps=False):
    def column():
        tiles = [f"c{rng.randrange(colors)}" for _ in range(height)]
        return tiles[: rng.choice([0, rng.randrange(height), height])] if gaps else tiles

    return Board([column() for _ in range(width)], height)


@pytest.mark.parametrize(
    "kind",
    [
        (1, 16, 2),
        (8, 1, 2),
        (8, 16, 7),
        (9, 16, 3),
        (16, 16, 7),
        (16, 16, 8),
        (17, 16, 2),
        (16, 17, 1),
        (16, 17, 3),
        (32, 32, 10),
        (32, 17, 15),
    ],
    ids=str,
)
@pytest.mark.parametrize("gaps", [False, True])
def test_kernel_equals_plain_rules_at_the_size_boundaries(kind, gaps):
    rng = random.Random(str(kind))
    board = random_board(rng, *kind, gaps)
    shape, colors = kernel.shape_for(*kind), board.colors
    position = kernel.pack(board, shape, colors)[0]
    while children := kernel_children(position, shape):
        assert list(children) == legal_moves(board)
        move = rng.choice(list(children))
        board, position = play(board, move), children[move]
        assert (position == kernel.pack(board, shape, colors)[0]).all()
    assert legal_moves(board) == []


def test_perft():
    def plain(board, depth):
        return sum(plain(play(board, m), depth - 1) for m in legal_moves(board)) if depth else 1

    def fast(position, depth):
        if not depth:
            return 1
        return sum(fast(child, depth - 1) for child in kernel_children(position, shape).values())

    board = random_board(random.Random(1), 7, 6, 3)
    shape = kernel.shape_of(board)
    assert fast(kernel.pack(board, shape, board.colors)[0], 4) == plain(board, 4) > 1000


@pytest.mark.parametrize("kind", [(33, 2, 2), (2, 33, 2), (10, 10, 16)])
def test_larger_boards_are_refused(kind):
    with pytest.raises(InputError, match="up to 32x32 with 15 colors"):
        kernel.shape_for(*kind)


@entry
def evaluate(shape, start, tiles, counts, favor, goal, network, features, scratch):
    p = kernel.get(start, 0, shape)
    count_colors(p, counts)
    first, second = evaluation.leaders(counts, favor)
    describe(p, tiles, counts, first, second, features)
    value = evaluation.estimate(p, tiles, counts, favor, goal, network, scratch)
    return value / evaluation.UNIT, evaluation.stakes(goal, tiles, counts[first], counts[second])


@pytest.mark.parametrize(
    ("name", "goal", "colors"),
    [("classic", "score", 5), ("general", "score", 3), ("clear", "clear", 6)],
)
def test_the_integer_network_follows_the_trained_one(name, goal, colors):
    with np.load(evaluation.WEIGHTS / f"{name}.npz") as file:
        w1, b1, w2, b2, w3, b3 = file.values()
    for seed in range(10):
        problem = Problem(random_board(random.Random(seed), 15, 15 - seed, colors), goal, "none")
        features, scratch = np.zeros((2, FEATURES), np.int16)
        counts, favor = np.zeros(colors + 1, np.int64), np.array(problem.even_favor)
        position = problem.shape, problem.start, problem.tiles, counts, favor
        value, stakes = evaluate(*position, problem.goal, problem.network, features, scratch)
        outputs = np.maximum(np.maximum(features @ w1 + b1, 0) @ w2 + b2, 0) @ w3 + b3
        assert value == pytest.approx(outputs[:4] @ stakes / 8 + stakes[1], abs=sum(stakes) / 200)
