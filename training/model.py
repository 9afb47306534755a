"""The network in PyTorch, as it is fitted."""

import itertools
from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor, nn

from tilefall.native.jit import entry
from tilefall.native.simd import bit_count, count, lane, nonzero_lanes
from tilefall.samegame import kernel
from tilefall.samegame.kernel import Array, Shape, occupied
from tilefall.samegame.objective import count_colors
from tilefall.samegame.search import sight
from tilefall.samegame.search.features import FEATURES, describe
from tilefall.samegame.search.network import LAYERS
from tilefall.samegame.search.sight import INLAND, LEAST, MASKS, VIEW, VIEW_BITS, WIDTH, WINDOW

SHAPE = kernel.shape_for(16, 16, 7)  # of the positions that sight is trained on
_BITS = torch.tensor([[n >> bit & 1 for bit in range(WINDOW)] for n in range(1 << WINDOW)]).float()
_CHUNK = 256  # views at a time, whose tiles fit in the CPU's cache


class Scene(NamedTuple):
    """The inputs for some positions. These share most of their views, so each is listed once."""

    features: Array
    views: Array  # for each position and column, the number of its view, or 0 if it is empty
    inland: Array
    starts: Array  # of each view's tiles in `windows`
    windows: Array


@entry
def _survey(
    shape: Shape, positions: Array, leaders: Array, counts: Array, table: Array, out: Scene
) -> int:
    n = 1
    for i in range(len(positions)):
        p, leading = kernel.get(positions, i, shape), (leaders[i, 0], leaders[i, 1])
        count_colors(p, counts)
        describe(p, count(occupied(p)), counts, leading[0], leading[1], out.features[i])
        inland, a = sight.inland(p, leading[0], counts[leading[0]]), (0, 0, 0, 0)
        for x in range(bit_count(nonzero_lanes(occupied(p)))):
            b, c = sight.column(p, x), sight.following(p, x)
            keys = sight.column_key(a), sight.column_key(b), sight.column_key(c)
            key = sight.view_key(keys[0], keys[1], keys[2], leading)
            slot = table[key >> 8 & len(table) - 1]
            if slot[0] != key:
                height = bit_count(occupied(b))
                for y in range(height):
                    seen = sight.windows(a, b, c, y, leading)
                    for mask in range(MASKS):
                        out.windows[out.starts[n] + y, mask] = lane(seen, mask)
                slot[0], slot[1], out.starts[n + 1], n = key, n, out.starts[n] + height, n + 1
            out.views[i, x], out.inland[i, x], a = slot[1], lane(inland, x), b
    return n


def scene_of(positions: Array, leaders: Array) -> Scene:
    """For positions of SHAPE, and the codes of each one's leading colors."""
    n, side = len(positions), len(SHAPE[0])
    out = Scene(
        np.zeros((n, FEATURES), np.int16),
        *np.zeros((2, n, side), np.int64),
        np.zeros(n * side + 2, np.int64),
        np.empty((n * side * side, MASKS), np.int32),
    )
    table = np.zeros((1 << (n * side).bit_length(), 2), np.int64)
    views = _survey(SHAPE, positions, leaders.astype(np.int64), np.zeros(8, np.int64), table, out)
    return out._replace(starts=out.starts[: views + 1], windows=out.windows[: out.starts[views]])


class Sight(nn.Module):
    """As in search/sight.py. The constants in `layers` center the inputs for the fit."""

    def __init__(self) -> None:
        super().__init__()
        self.tiles = nn.Linear(MASKS * WINDOW, WIDTH)
        self.hidden, self.last = nn.Linear(WIDTH, WIDTH), nn.Linear(WIDTH, VIEW)
        nn.init.normal_(self.tiles.weight, std=0.15)

    def layers(self) -> list[Tensor]:
        tiles, hidden, last = self.tiles, self.hidden, self.last
        return [
            *(tiles.weight.T, tiles.bias - 0.3 * tiles.weight.sum(1)),
            *(hidden.weight.T / 4, hidden.bias - 0.5 * hidden.weight.sum(1)),
            *(last.weight.T, last.bias),
        ]

    def forward(self, scene: Scene) -> Tensor:
        _, views, inland, starts, windows = map(torch.from_numpy, scene)
        w1, b1, w2, b2, w3, b3 = self.layers()
        sums = []
        for first in range(0, len(starts) - 1, _CHUNK):
            bounds = starts[first : first + _CHUNK + 1]
            bits = _BITS.index_select(0, windows[bounds[0] : bounds[-1]].ravel())
            tiles = torch.addmm(b1, bits.view(-1, MASKS * WINDOW), w1).relu_()
            owners = torch.repeat_interleave(bounds.diff())
            sums.append(torch.zeros(len(bounds) - 1, WIDTH).index_add_(0, owners, tiles))
        each = ((torch.cat(sums) @ w2 + b2).relu() @ w3 + b3).clamp(min=LEAST)
        each = nn.functional.pad(each[1:], (0, 0, 1, 0)).index_select(0, views.ravel())
        inner, plain = each.view(*views.shape, VIEW).split([INLAND, VIEW - INLAND], 2)
        return torch.cat([(inner * (inland / 16)[..., None]).sum(1), plain.sum(1)], 1)


class Model(nn.Module):
    """The features rise and fall together with the number of tiles, which hides the small
    differences between moves. So the first layer is fitted on whitened ones."""

    def __init__(self, layers: list[Array], mean: Array, covariance: Array, sees: bool) -> None:
        """It starts as the `layers` of a network without sight."""
        super().__init__()
        variances, axes = np.linalg.eigh(covariance)
        whiten = axes / np.sqrt(variances) @ axes.T
        self.whiten, self.mean = torch.tensor(whiten).float(), torch.tensor(mean).float()
        own = [np.linalg.solve(whiten, layers[0]), layers[1] + mean @ layers[0], *layers[2:]]
        self.own = nn.ParameterList(torch.tensor(each).float() for each in own)
        self.sight = Sight() if sees else None
        self.seen = nn.Parameter(torch.randn(VIEW * sees, LAYERS[1]) / 200)

    def _folded(self) -> list[Tensor]:
        first, bias, *later = self.own
        first = self.whiten @ first
        return [torch.cat([first, self.seen / 2**VIEW_BITS]), bias - self.mean @ first, *later]

    def layers(self) -> list[Array]:
        """As a weight file has them."""
        layers = self._folded() + (self.sight.layers() if self.sight else [])
        return [each.detach().numpy().copy() for each in layers]

    def forward(self, features: Array, scene: Scene | None = None) -> Tensor:
        inputs = torch.from_numpy(features).float()
        if self.sight:
            inputs = torch.cat([inputs, self.sight(scene) * 2**VIEW_BITS], 1)
        return outputs(self._folded(), inputs)


def outputs(layers: Sequence[Tensor], values: Tensor) -> Tensor:
    """The four that count, one for each stake."""
    w1, b1, w2, b2, w3, b3 = layers
    return (((values @ w1 + b1).relu() @ w2 + b2).relu() @ w3 + b3)[:, :4]


def untrained(rng: np.random.Generator) -> list[Array]:
    """Weights and biases whose outputs are all close to 0."""
    layers = []
    for (inputs, width), scale in zip(itertools.pairwise(LAYERS), (0.05, 1, 0.01), strict=True):
        layers += [rng.normal(0, scale / inputs**0.5, (inputs, width)), np.zeros(width)]
    return [layer.astype(np.float32) for layer in layers]


def descend(module: nn.Module, losses: Iterable[Tensor], steps: int, rate: float) -> None:
    """Take a step for each of so many losses, at a pace that falls from `rate` to almost 0."""
    adam = torch.optim.AdamW(module.parameters(), rate, (0.9, 0.99), weight_decay=0.02, fused=True)
    for step, loss in enumerate(losses, 1):
        adam.param_groups[0]["lr"] = rate * min(step / 30, 1.02 - step / steps)
        adam.zero_grad()
        loss.backward()
        adam.step()
