"""The second stage: the network learns to give the winners of each contest the highest values."""

from collections.abc import Iterator
from pathlib import Path

import numpy as np
import torch
from contests import PHASES, RIVALS
from model import SHAPE, Model, Scene, descend, outputs, scene_of
from torch import Tensor, nn

from tilefall.samegame.kernel import Array
from tilefall.samegame.search.features import FEATURES

BATCH = 128
FILES = 40  # whose contests are shuffled together
# A softmax leaves the level of a bucket's values free, but a beam compares moves across buckets. So
# the level is held to the first stage's, with this weight on the square of a difference in points.
ANCHOR = 5e-7


def _scene(contests: Array, mirrored: bool = False) -> Scene:
    positions = contests["positions"].reshape(-1, len(SHAPE), lanes := len(SHAPE[0]))
    if mirrored:  # the same game
        widths = positions.any(1).sum(1)[:, None, None]
        positions = np.take_along_axis(positions, (widths - 1 - np.arange(lanes)) % lanes, 2)
    return scene_of(np.ascontiguousarray(positions), contests["leaders"].reshape(-1, 2))


class Pupil(nn.Module):
    """A network with sight, which starts as the first stage's."""

    def __init__(self, layers: list[Array], some: Array) -> None:
        super().__init__()
        features = _scene(some).features.astype(float)
        rivals = features.reshape(-1, RIVALS, FEATURES)
        within = (rivals - rivals.mean(1, keepdims=True)).reshape(features.shape)
        spread = np.cov(within.T) + 0.02 * np.cov(features.T) + 0.5 * np.eye(FEATURES)
        self.model = Model(layers, features.mean(0), 9 * spread, sees=True)
        self.anchor = [torch.tensor(each).float() for each in layers]
        self.warmth = nn.Parameter(torch.zeros(2 * PHASES))  # each phase has its own temperature

    def errors(self, contests: Array, mirrored: bool = False) -> tuple[Tensor, Tensor]:
        """The cross-entropy of the winners, and the mean square of the error in level."""
        scene = _scene(contests, mirrored)
        stakes, rest, wins, phases = (
            torch.tensor(contests[name].astype(np.float32))
            for name in ("stakes", "rest", "wins", "phase")
        )
        values = (self.model(scene.features, scene).view(stakes.shape) * stakes).sum(2)
        temperatures = 60 * (10 * self.warmth[phases.long(), None]).exp()
        odds = ((values + rest) / temperatures).log_softmax(1)
        level = outputs(self.anchor, torch.tensor(scene.features[1::RIVALS]).float()) * stakes[:, 1]
        surprise = -(odds * wins).sum(1) / wins.sum(1)
        return surprise.mean(), (values[:, 1] - level.sum(1)).square().mean()

    @torch.no_grad()
    def ranking_error(self, contests: Array) -> float:
        parts = np.array_split(contests, 1 + len(contests) // BATCH)
        return float(np.mean([self.errors(part)[0] for part in parts]))

    def learn(self, files: list[Path], passes: int, rate: float, rng: np.random.Generator) -> None:
        def losses() -> Iterator[Tensor]:
            for _ in range(passes):
                for some in np.array_split(rng.permutation(files), 1 + len(files) // FILES):
                    contests = np.concatenate([np.load(path) for path in some])
                    order = rng.permutation(len(contests))
                    for rows in order[len(order) % BATCH :].reshape(-1, BATCH):
                        error, level = self.errors(contests.take(rows), rng.random() < 0.5)
                        yield error + ANCHOR * level

        count = sum(len(np.load(path, "r")) for path in files)
        descend(self, losses(), passes * (count // BATCH), rate)
