"""SameGame's evaluation network in PyTorch and floating point, and the loop that fits it.

It computes what samegame/search/network.py and positional.py compute in fixed point. *Layers* here
are as in a weight file: a list of weights, indexed [input, output], and biases in turn.
"""

import itertools
from collections.abc import Iterable, Sequence

import numpy as np
import torch
from model_inputs import Inputs
from torch import Tensor, nn

from tilefall.samegame.kernel import Array
from tilefall.samegame.search.network import LAYER_SIZES
from tilefall.samegame.search.positional import (
    CENTRAL_SIZE,
    EMBEDDING_BITS,
    EMBEDDING_FLOOR,
    EMBEDDING_SIZE,
    ENCODER_WIDTH,
    MASKS,
    WINDOW_BITS,
)

# Row n has the bits of n.
_BITS = (torch.arange(1 << WINDOW_BITS)[:, None] >> torch.arange(WINDOW_BITS) & 1).float()
_CHUNK = 256  # columns at a time, whose tiles fit in the CPU's cache


class Encoder(nn.Module):
    """Computes the sum of each position's column embeddings."""

    def __init__(self) -> None:
        super().__init__()
        self.tiles = nn.Linear(MASKS * WINDOW_BITS, ENCODER_WIDTH)
        self.hidden = nn.Linear(ENCODER_WIDTH, ENCODER_WIDTH)
        self.last = nn.Linear(ENCODER_WIDTH, EMBEDDING_SIZE)
        nn.init.normal_(self.tiles.weight, std=0.15)

    def layers(self) -> list[Tensor]:
        """The constants center and scale each layer's inputs, which helps the fit."""
        return [
            self.tiles.weight.T,
            self.tiles.bias - 0.3 * self.tiles.weight.sum(1),
            self.hidden.weight.T / 4,
            self.hidden.bias - 0.5 * self.hidden.weight.sum(1),
            self.last.weight.T,
            self.last.bias,
        ]

    def forward(self, inputs: Inputs) -> Tensor:
        _, column_ids, centrality, first_tile, windows = map(torch.from_numpy, inputs)
        w1, b1, w2, b2, w3, b3 = self.layers()

        # Step 1. Run the first layer on each tile, and sum over each distinct column.
        column_sums = []
        for first in range(0, len(first_tile) - 1, _CHUNK):
            bounds = first_tile[first : first + _CHUNK + 1]
            bits = _BITS.index_select(0, windows[bounds[0] : bounds[-1]].ravel())
            tiles = torch.addmm(b1, bits.view(-1, MASKS * WINDOW_BITS), w1).relu_()
            column_of_tile = torch.repeat_interleave(bounds.diff())
            sums = torch.zeros(len(bounds) - 1, ENCODER_WIDTH)
            column_sums.append(sums.index_add_(0, column_of_tile, tiles))

        # Step 2. Two more layers give the embeddings. That of the empty column, id 0, is all zeros.
        hidden = (torch.cat(column_sums) @ w2 + b2).relu()
        embeddings = (hidden @ w3 + b3).clamp(min=EMBEDDING_FLOOR)
        embeddings = nn.functional.pad(embeddings[1:], (0, 0, 1, 0))

        # Step 3. Sum them over each position's columns.
        placed = embeddings.index_select(0, column_ids.ravel()).view(*column_ids.shape, -1)
        central, plain = placed.split([CENTRAL_SIZE, EMBEDDING_SIZE - CENTRAL_SIZE], 2)
        return torch.cat([(central * (centrality / 16)[..., None]).sum(1), plain.sum(1)], 1)


class Model(nn.Module):
    """The whole network, which starts as the `layers` of one without an encoder.

    The features rise and fall together with the number of tiles, which hides the small differences
    between moves. So the first layer's parameters apply to features that are whitened by `mean` and
    `covariance`, and the whitening is folded into the layer whenever it is used.
    """

    def __init__(
        self, layers: list[Array], mean: Array, covariance: Array, with_encoder: bool
    ) -> None:
        super().__init__()
        variances, axes = np.linalg.eigh(covariance)
        whitening = axes / np.sqrt(variances) @ axes.T
        self.whitening = torch.tensor(whitening).float()
        self.mean = torch.tensor(mean).float()
        weights, biases, *later = layers
        whitened = [np.linalg.solve(whitening, weights), biases + mean @ weights, *later]
        self.whitened_layers = nn.ParameterList(torch.tensor(each).float() for each in whitened)
        self.encoder = Encoder() if with_encoder else None
        encoder_outputs = EMBEDDING_SIZE if with_encoder else 0
        self.encoder_weights = nn.Parameter(torch.randn(encoder_outputs, LAYER_SIZES[1]) / 200)

    def _own_layers(self) -> list[Tensor]:
        """For raw features, followed by the encoder's output in its fixed-point scale."""
        weights, biases, *later = self.whitened_layers
        weights = self.whitening @ weights
        all_weights = torch.cat([weights, self.encoder_weights / 2**EMBEDDING_BITS])
        return [all_weights, biases - self.mean @ weights, *later]

    def layers(self) -> list[Array]:
        """For a weight file."""
        layers = self._own_layers()
        if self.encoder:
            layers += self.encoder.layers()
        return [each.detach().numpy().copy() for each in layers]

    def forward(self, features: Array, inputs: Inputs | None = None) -> Tensor:
        """Only an encoder needs `inputs`."""
        values = torch.from_numpy(features).float()
        if self.encoder:
            values = torch.cat([values, self.encoder(inputs) * 2**EMBEDDING_BITS], 1)
        return apply_layers(self._own_layers(), values)


def apply_layers(layers: Sequence[Tensor], values: Tensor) -> Tensor:
    """The four outputs that the evaluation uses. The others only fill a vector."""
    w1, b1, w2, b2, w3, b3 = layers
    first = (values @ w1 + b1).relu()
    middle = (first @ w2 + b2).relu()
    return (middle @ w3 + b3)[:, :4]


def random_layers(rng: np.random.Generator) -> list[Array]:
    """An untrained network without an encoder, whose outputs are all close to 0."""
    layers = []
    sizes = itertools.pairwise(LAYER_SIZES)
    for (inputs, outputs), scale in zip(sizes, (0.05, 1, 0.01), strict=True):
        layers.append(rng.normal(0, scale / inputs**0.5, (inputs, outputs)))
        layers.append(np.zeros(outputs))
    return [layer.astype(np.float32) for layer in layers]


def optimize(module: nn.Module, losses: Iterable[Tensor], steps: int, rate: float) -> None:
    """Take one step of AdamW for each of the `steps` losses.

    The learning rate warms up for 30 steps, and falls linearly from `rate` to almost 0.
    """
    adam = torch.optim.AdamW(module.parameters(), rate, (0.9, 0.99), weight_decay=0.02, fused=True)
    for step, loss in enumerate(losses, 1):
        adam.param_groups[0]["lr"] = rate * min(step / 30, 1.02 - step / steps)
        adam.zero_grad()
        loss.backward()
        adam.step()
