"""The second stage of training: learning to rank, from the examples of ranking_examples.py.

An example is a dozen positions with equally many tiles, of which some are *positives*. The loss is
the cross-entropy of a softmax over their values, so the network learns to value positives highest.
"""

from collections.abc import Iterator
from pathlib import Path

import numpy as np
import torch
from model import Model, apply_layers, optimize
from model_inputs import SHAPE, Inputs, inputs_for
from ranking_examples import CANDIDATES, PHASES, load_examples
from torch import Tensor, nn

from tilefall.samegame.kernel import Array
from tilefall.samegame.search.features import FEATURE_COUNT

BATCH = 128
FILES_SHUFFLED_TOGETHER = 40
# A softmax does not mind if all values of an example move together, but a beam search compares
# positions with different numbers of tiles. So the values are held near those of the first stage,
# with this weight on the square of the drift in points.
DRIFT_WEIGHT = 5e-7


def _inputs(examples: Array, mirrored: bool = False) -> Inputs:
    """A position's mirror image is worth the same, so it serves as data augmentation."""
    lanes = len(SHAPE[0])
    positions = examples["positions"].reshape(-1, len(SHAPE), lanes)
    if mirrored:
        widths = positions.any(1).sum(1)[:, None, None]
        positions = np.take_along_axis(positions, (widths - 1 - np.arange(lanes)) % lanes, 2)
    return inputs_for(np.ascontiguousarray(positions), examples["leading_colors"].reshape(-1, 2))


class Ranker(nn.Module):
    """The first stage's network with a new encoder, and what is needed to train it."""

    def __init__(self, first_stage: list[Array], sample: Array) -> None:
        """`sample` has examples from which to measure the features."""
        super().__init__()
        # Whiten mainly by how features differ within an example, since that decides the ranking.
        features = _inputs(sample).features.astype(float)
        by_example = features.reshape(-1, CANDIDATES, FEATURE_COUNT)
        within = (by_example - by_example.mean(1, keepdims=True)).reshape(features.shape)
        covariance = np.cov(within.T) + 0.02 * np.cov(features.T) + 0.5 * np.eye(FEATURE_COUNT)
        self.model = Model(first_stage, features.mean(0), 9 * covariance, with_encoder=True)
        self.first_stage = [torch.tensor(each).float() for each in first_stage]
        self.log_temperatures = nn.Parameter(torch.zeros(2 * PHASES))  # one for each phase

    def losses(self, examples: Array, mirrored: bool = False) -> tuple[Tensor, Tensor]:
        """The cross-entropy of the positives, and the mean square of the drift."""
        inputs = _inputs(examples, mirrored)
        scales, base_values, is_positive, phases = (
            torch.tensor(examples[name].astype(np.float32))
            for name in ("scales", "base_value", "is_positive", "phase")
        )
        corrections = (self.model(inputs.features, inputs).view(scales.shape) * scales).sum(2)
        temperatures = 60 * (10 * self.log_temperatures[phases.long(), None]).exp()
        log_chances = ((corrections + base_values) / temperatures).log_softmax(1)
        cross_entropy = -(log_chances * is_positive).sum(1) / is_positive.sum(1)

        # The drift is measured on candidate 1, a random one. Candidate 0 is always a positive.
        features = torch.tensor(inputs.features[1::CANDIDATES]).float()
        earlier = (apply_layers(self.first_stage, features) * scales[:, 1]).sum(1)
        drift = corrections[:, 1] - earlier
        return cross_entropy.mean(), drift.square().mean()

    @torch.no_grad()
    def ranking_error(self, examples: Array) -> float:
        """The mean cross-entropy."""
        batches = np.array_split(examples, 1 + len(examples) // BATCH)
        return float(np.mean([self.losses(batch)[0] for batch in batches]))

    def fit(self, files: list[Path], epochs: int, rate: float, rng: np.random.Generator) -> None:
        def batch_losses() -> Iterator[Tensor]:
            for _ in range(epochs):
                for batch in _shuffled_batches(files, rng):
                    cross_entropy, drift = self.losses(batch, mirrored=rng.random() < 0.5)
                    yield cross_entropy + DRIFT_WEIGHT * drift

        examples = sum(len(np.load(path, mmap_mode="r")) for path in files)
        optimize(self, batch_losses(), epochs * (examples // BATCH), rate)


def _shuffled_batches(files: list[Path], rng: np.random.Generator) -> Iterator[Array]:
    """One epoch. The files do not fit in memory together, so a few are shuffled at a time."""
    for paths in np.array_split(rng.permutation(files), 1 + len(files) // FILES_SHUFFLED_TOGETHER):
        examples = np.concatenate([load_examples(path) for path in paths])
        order = rng.permutation(len(examples))
        for rows in order[len(order) % BATCH :].reshape(-1, BATCH):
            yield examples.take(rows)
