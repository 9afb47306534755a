"""The compiled features and the fixed-point network, against plain Python and floating point."""

import random
from typing import NamedTuple

import numpy as np
import pytest

from tests.helpers.plain_features import plain_embedding_sum, plain_features
from tests.helpers.samegame_boards import random_board
from tilefall import TilefallError, legal_moves, play
from tilefall.core.search import Question
from tilefall.native.jit import entry
from tilefall.samegame import kernel
from tilefall.samegame.search import evaluation, network, positional
from tilefall.samegame.search.features import FEATURE_COUNT, FEATURE_NAMES, compute_features
from tilefall.samegame.search.game import PreparedGame


@entry
def evaluate(shape, start, tiles, counts, color_weights, evaluator, features, scratch, cache):
    p = kernel.load_position(start, 0, shape)
    kernel.count_colors(p, counts)
    first, second = evaluation.leading_colors(counts, color_weights)
    compute_features(p, tiles, counts, first, second, features)
    value = evaluation.estimate(p, tiles, counts, (first, second), evaluator, scratch, cache)
    scales = evaluation.output_scales(evaluator, tiles, counts[first], counts[second])
    return (value, first, second, *scales)


class Evaluated(NamedTuple):
    value: int
    features: np.ndarray
    leading_colors: list[str]
    scales: list[int]


def evaluated(game, cache=None):
    """What the compiled code makes of a game's start."""
    if cache is None:
        cache = np.zeros(positional.MIN_CACHE_WORDS, np.int64)
    features = np.zeros(FEATURE_COUNT, np.int16)
    scratch = np.zeros(network.SCRATCH_LENGTH, np.int16)
    counts = np.zeros(game.colors + 1, np.int64)
    weights = np.array(game.equal_color_weights)
    value, first, second, *scales = evaluate(
        game.shape,
        game.start,
        game.tiles,
        counts,
        weights,
        game.evaluator,
        features,
        scratch,
        cache,
    )
    colors = [game.packing.colors[code - 1] for code in (first, second)]
    return Evaluated(value, features, colors, scales)


def test_every_feature_equals_its_plain_version():
    rng = random.Random(0)
    values = {name: set() for name in FEATURE_NAMES}
    for _ in range(60):
        board = random_board(rng, rng.randint(9, 15), rng.randint(3, 15), rng.randint(3, 7))
        for _ in range(rng.choice([0, 10, 40])):
            after = play(board, rng.choice(legal_moves(board)))
            if legal_moves(after) and len(after.colors) > 1:
                board = after
        found = evaluated(PreparedGame(Question(board, "score")))
        expected = plain_features(board.columns, *found.leading_colors)
        assert dict(zip(FEATURE_NAMES, found.features.tolist(), strict=True)) == expected
        for name, value in expected.items():
            values[name].add(value)
    assert [name for name in FEATURE_NAMES if len(values[name]) < 2] == []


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
    w1, b1, w2, b2, w3, b3, *encoder = network.load_layers(network.WEIGHTS_FOLDER / f"{name}.npz")
    for seed in range(10):
        board = random_board(random.Random(seed), size[0], size[1] - seed, colors)
        for _ in range(seed):
            board = play(board, legal_moves(board)[-1])
        value, inputs, leading_colors, scales = evaluated(PreparedGame(Question(board, goal)))
        if encoder:
            embedding = plain_embedding_sum(board.columns, *leading_colors, encoder)
            inputs = np.concatenate([inputs, 64 * embedding])
        outputs = np.maximum(np.maximum(inputs @ w1 + b1, 0) @ w2 + b2, 0) @ w3 + b3
        expected = outputs[:4] @ scales / 8 + scales[1]
        assert value / evaluation.UNIT == pytest.approx(expected, abs=sum(scales) / 200)


@pytest.mark.parametrize("entries", [3, 64, 4096])
def test_the_embedding_cache_never_changes_a_value(entries):
    rng = random.Random(entries)
    cache = np.zeros(positional.MIN_CACHE_WORDS + entries * positional.ENTRY_WORDS, np.int64)
    board = random_board(rng, 15, 15, 5)
    evaluator = PreparedGame(Question(board, "score")).evaluator
    while len(board.colors) == 5 and legal_moves(board):
        game = PreparedGame(Question(board, "score"))
        game.evaluator = evaluator
        assert evaluated(game, cache).value == evaluated(game).value
        board = play(board, rng.choice(legal_moves(board)))
    assert cache.any()


@pytest.mark.parametrize("stored", [{}, {"features": np.array(FEATURE_NAMES[::-1])}])
def test_weights_for_other_features_are_refused(tmp_path, stored):
    layers = network.load_layers(network.WEIGHTS_FOLDER / "classic.npz")
    np.savez(tmp_path / "other.npz", *layers, **stored)
    with pytest.raises(TilefallError, match="other features"):
        network.load_layers(tmp_path / "other.npz")
