"""Fitting the network to samples, with Adam."""

import itertools

import numpy as np
from selfplay import Samples

from tilefall.samegame.engine.kernel import Array
from tilefall.samegame.engine.network import LAYERS

BATCH = 512

# Greedy play is far weaker than the search that will use the network. So the fit aims not at the
# mean result but at this expectile of it: what happens when things go well.
OPTIMISM = 0.9


def untrained(rng: np.random.Generator) -> list[Array]:
    """Weights and biases whose outputs are all close to 0."""
    layers = []
    for (inputs, outputs), scale in zip(itertools.pairwise(LAYERS), (0.05, 1, 0.01), strict=True):
        layers += [rng.normal(0, scale / inputs**0.5, (inputs, outputs)), np.zeros(outputs)]
    return [layer.astype(np.float32) for layer in layers]


def forward(layers: list[Array], inputs: Array) -> list[Array]:
    """The inputs and each layer's values."""
    values = [inputs]
    for i in range(0, len(layers), 2):
        sums = values[-1] @ layers[i] + layers[i + 1]
        values.append(np.maximum(sums, 0) if i + 2 < len(layers) else sums)
    return values


def _gradients(layers: list[Array], batch: Samples) -> list[Array]:
    values = forward(layers, batch.features)
    errors = (values[-1][:, :4] * batch.stakes).sum(1) - batch.targets
    errors *= batch.weights * np.where(errors < 0, OPTIMISM, 1 - OPTIMISM)
    slopes = np.zeros_like(values[-1])
    slopes[:, :4] = errors[:, None] * batch.stakes
    gradients: list[Array] = []
    for depth in reversed(range(len(values) - 1)):
        gradients[:0] = values[depth].T @ slopes, slopes.sum(0)
        if depth:
            slopes = slopes @ layers[2 * depth].T * (values[depth] > 0)
    return gradients


def fit(
    layers: list[Array], samples: Samples, steps: int, rate: float, rng: np.random.Generator
) -> list[Array]:
    """`layers` after `steps` batches.

    The features rise and fall together with the number of tiles, which hides the small
    differences between moves. So the fit runs on whitened features and folds that back in.
    """
    some = samples.features[rng.integers(len(samples.targets), size=20_000)]
    mean = some.mean(0).astype(np.float32)
    variances, axes = np.linalg.eigh(np.cov(some.T))
    whiten = (axes / np.sqrt(variances + 2) @ axes.T).astype(np.float32)
    first, bias, *later = layers
    layers = [np.linalg.solve(whiten, first), bias + mean @ first, *(a.copy() for a in later)]
    moments = [np.zeros((2, *layer.shape), np.float32) for layer in layers]
    for step in range(1, steps + 1):
        rows = rng.integers(len(samples.targets), size=BATCH)
        batch = Samples(samples.features[rows] - mean, *(array[rows] for array in samples[1:]))
        gradients = _gradients([whiten @ layers[0], *layers[1:]], batch)
        gradients[0] = whiten @ gradients[0]
        pace = rate * min(step / 30, 1.02 - step / steps) * (1 - 0.99**step) ** 0.5
        for layer, gradient, (slope, square) in zip(layers, gradients, moments, strict=True):
            slope += 0.1 * (gradient - slope)
            square += 0.01 * (gradient**2 - square)
            layer -= pace * (slope / (np.sqrt(square) + 1e-6) + 0.02 * layer)
    first = whiten @ layers[0]
    return [first, layers[1] - mean @ first, *layers[2:]]
