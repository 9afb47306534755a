"""The vector kernel against the plain rules, and the integer network against the trained one."""

import random
from collections import Counter

import numpy as np
import pytest

from tests.helpers.plain_features import plain_features, plain_sight
from tilefall import Board, InputError, TilefallError, legal_moves, play
from tilefall.core.search import Question
from tilefall.native.jit import entry
from tilefall.native.simd import load, nonzero_lanes
from tilefall.samegame import kernel
from tilefall.samegame.kernel import first_spot, flood, links, tile_at
from tilefall.samegame.objective import count_colors
from tilefall.samegame.packing import Packing
from tilefall.samegame.search import evaluation, network, sight
from tilefall.samegame.search.features import FEATURES, NAMES, describe
from tilefall.samegame.search.finder import Finder


@entry
def expand(shape, mechanics, start, children, spots):
    p = kernel.get(start, 0, shape)
    up, right = links(p)
    seeds, n = flood(kernel.seeds_of(p, up, right, mechanics), up, right), 0
    while nonzero_lanes(seeds):
        spots[n] = first_spot(seeds)
        group = flood(tile_at(up, spots[n]), up, right)
        kernel.put(children, n, shape, kernel.after(p, group, mechanics))
        seeds, n = seeds & ~group, n + 1
    return n


def kernel_children(position, packing):
    children, spots = kernel.new_positions(1024, packing.shape), np.zeros(1024, np.int64)
    n = expand(packing.shape, packing.mechanics, position[None], children, spots)
    return dict(zip(packing.moves(spots[:n].tolist()), children, strict=False))


def random_board(rng, width, height, colors, gaps=False, rules="samegame"):
    def column():
        tiles = [f"c{rng.randrange(colors)}" for _ in range(height)]
        return tiles[: rng.choice([0, rng.randrange(height), height])] if gaps else tiles

    return Board([column() for _ in range(width)], height, rules)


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
    packing = Packing(board)
    packing.shape = kernel.shape_for(*kind)
    position = packing.position(board)[0]
    while children := kernel_children(position, packing):
        assert list(children) == legal_moves(board)
        move = rng.choice(list(children))
        board, position = play(board, move), children[move]
        assert (position == packing.position(board)[0]).all()
    assert legal_moves(board) == []


@pytest.mark.parametrize("closes", ["left", "right", "none"])
@pytest.mark.parametrize("smallest", [1, 2, 3, 4, 7])
def test_kernel_equals_plain_rules_when_they_are_changed(smallest, closes):
    rng, rules, made = random.Random(smallest), f"tatham(smallest={smallest}, closes={closes})", 0
    for _ in range(30):
        board = random_board(rng, 8, 6, rng.choice([2, 3]), rng.random() < 0.5, rules)
        packing = Packing(board)
        while children := kernel_children(packing.position(board)[0], packing):
            after = [play(board, move) for move in children]
            assert Counter(after) == Counter(play(board, move) for move in legal_moves(board))
            for plain, fast in zip(after, children.values(), strict=True):
                assert (packing.position(plain)[0] == fast).all()
            board, made = rng.choice(after), made + 1
        assert legal_moves(board) == []
    assert made > 10


def test_perft():
    def plain(board, depth):
        return sum(plain(play(board, m), depth - 1) for m in legal_moves(board)) if depth else 1

    def fast(position, depth):
        if not depth:
            return 1
        return sum(fast(child, depth - 1) for child in kernel_children(position, packing).values())

    board = random_board(random.Random(1), 7, 6, 3)
    packing = Packing(board)
    assert fast(packing.position(board)[0], 4) == plain(board, 4) > 1000


@entry
def listed(shape, mechanics, start, groups, spots):
    p = kernel.get(start, 0, shape)
    up, right = links(p)
    n = kernel.list_groups(kernel.seeds_of(p, up, right, mechanics), up, right, groups)
    for i in range(n):
        spots[i] = first_spot(load(groups, i, up))
    return n


@pytest.mark.parametrize(("smallest", "side"), [(1, 16), (2, 16), (3, 16), (5, 16), (2, 32)])
def test_each_group_is_listed_once(smallest, side):
    rng = random.Random(smallest)
    for _ in range(60):
        kind = rng.randint(side - 7, side), rng.randint(side - 15, side), rng.randint(1, 6)
        board = random_board(rng, *kind, rng.random() < 0.3, f"samegame(smallest={smallest})")
        packing = Packing(board)
        groups, spots = kernel.new_positions(1024, packing.shape), np.zeros(1024, np.int64)
        n = listed(packing.shape, packing.mechanics, packing.position(board), groups, spots)
        assert sorted(packing.moves(spots[:n].tolist())) == legal_moves(board)


@pytest.mark.parametrize("kind", [(33, 2, 2), (2, 33, 2), (10, 10, 16)])
def test_larger_boards_are_refused(kind):
    with pytest.raises(InputError, match="up to 32x32 with 15 colors"):
        kernel.shape_for(*kind)


@entry
def evaluate(shape, start, tiles, counts, favor, guide, features, scratch, memory):
    p = kernel.get(start, 0, shape)
    count_colors(p, counts)
    first, second = evaluation.leaders(counts, favor)
    describe(p, tiles, counts, first, second, features)
    value = evaluation.estimate(p, tiles, counts, (first, second), guide, scratch, memory)
    return (value, first, second, *evaluation.stakes(guide, tiles, counts[first], counts[second]))


def evaluated(finder, memory=None):
    features, scratch = np.zeros(FEATURES, np.int16), np.zeros(network.VALUES, np.int16)
    memory = np.zeros(sight.LEAST_MEMORY, np.int64) if memory is None else memory
    counts, favor = np.zeros(finder.colors + 1, np.int64), np.array(finder.even_favor)
    position = finder.shape, finder.start, finder.tiles, counts, favor
    return features, *evaluate(*position, finder.guide, features, scratch, memory)


def test_every_feature_equals_its_plain_version():
    rng, values = random.Random(0), {name: set() for name in NAMES}
    for _ in range(60):
        board = random_board(rng, rng.randint(9, 15), rng.randint(3, 15), rng.randint(3, 7))
        for _ in range(rng.choice([0, 10, 40])):
            after = play(board, rng.choice(legal_moves(board)))
            board = after if legal_moves(after) and len(after.colors) > 1 else board
        finder = Finder(Question(board, "score"))
        features, _, first, second, *_ = evaluated(finder)
        colors = finder.packing.colors
        expected = plain_features(board.columns, colors[first - 1], colors[second - 1])
        assert dict(zip(NAMES, features.tolist(), strict=True)) == expected
        for name, value in expected.items():
            values[name].add(value)
    assert [name for name in NAMES if len(values[name]) < 2] == []


@pytest.mark.parametrize(
    ("name", "goal", "colors", "size"),
    [
        ("classic", "score", 5, (15, 15)),
        ("classic", "score", 5, (16, 16)),
        ("classic", "score", 5, (8, 24)),
        ("general", "score", 3, (15, 15)),
        ("clear", "clear", 6, (15, 15)),
    ],
)
def test_the_integer_network_follows_the_trained_one(name, goal, colors, size):
    w1, b1, w2, b2, w3, b3, *eyes = network.load_layers(network.WEIGHTS / f"{name}.npz")
    for seed in range(10):
        board = random_board(random.Random(seed), size[0], size[1] - seed, colors)
        for _ in range(seed):
            board = play(board, legal_moves(board)[-1])
        finder = Finder(Question(board, goal))
        features, value, first, second, *stakes = evaluated(finder)
        if eyes:
            leaders = (finder.packing.colors[code - 1] for code in (first, second))
            features = np.concatenate([features, 64 * plain_sight(board.columns, *leaders, eyes)])
        outputs = np.maximum(np.maximum(features @ w1 + b1, 0) @ w2 + b2, 0) @ w3 + b3
        expected = outputs[:4] @ stakes / 8 + stakes[1]
        assert value / evaluation.UNIT == pytest.approx(expected, abs=sum(stakes) / 200)


@pytest.mark.parametrize("views", [3, 64, 4096])
def test_what_the_sight_remembers_never_changes_a_value(views):
    rng, memory = random.Random(views), np.zeros(sight.LEAST_MEMORY + views * sight.WORDS, np.int64)
    board, guide = random_board(rng, 15, 15, 5), None
    while len(board.colors) == 5 and legal_moves(board):
        finder = Finder(Question(board, "score"))
        guide = finder.guide = guide or finder.guide
        assert evaluated(finder, memory)[1] == evaluated(finder)[1]
        board = play(board, rng.choice(legal_moves(board)))
    assert memory.any()


@pytest.mark.parametrize("stored", [{}, {"features": np.array(NAMES[::-1])}])
def test_weights_for_other_features_are_refused(tmp_path, stored):
    layers = network.load_layers(network.WEIGHTS / "classic.npz")
    np.savez(tmp_path / "other.npz", *layers, **stored)
    with pytest.raises(TilefallError, match="other features"):
        network.load_layers(tmp_path / "other.npz")
