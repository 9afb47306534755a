"""The three networks in PyTorch. The package's vision/networks.py is the same in NumPy.

All take pixels as (batch, row, column, channel). They have few kinds of layer, so that all
their work is matrix products: convolutions, ReLU, layer norm and attention.
"""

from itertools import pairwise

import torch
from torch import Tensor, nn
from torch.nn import functional

from tilefall.vision.signals import CELL, HEADS, KIND_SIZE, STRIDE, Mark, Mishap, Spot

FINDER_WIDTHS = 32, 48, 64, 96  # channels at 4, 8, 16 and 32 pixels a step
READER_WIDTH, READER_BLOCKS = 96, 5
COMPASS_WIDTHS = 16, 32, 48, 64  # channels at 2, 4, 8 and 16 pixels a step


def _same(before: int, after: int) -> nn.Conv2d:
    return nn.Conv2d(before, after, 3, padding=1)


def _strided(before: int, after: int, stride: int) -> nn.Conv2d:
    """Each output sees its own square of inputs, and half as far again on every side."""
    return nn.Conv2d(before, after, 2 * stride, stride, stride // 2)


class Finder(nn.Module):
    """A U-Net that says of each spot whether it is in a tile, where, and how large that is."""

    def __init__(self) -> None:
        super().__init__()
        pairs = list(pairwise(FINDER_WIDTHS))
        self.stem = _strided(4, FINDER_WIDTHS[0], STRIDE)
        self.fine = _same(FINDER_WIDTHS[0], FINDER_WIDTHS[0])
        self.down = nn.ModuleList(_strided(fine, coarse, 2) for fine, coarse in pairs)
        self.first = nn.ModuleList(_same(coarse, coarse) for _, coarse in pairs)
        self.second = nn.ModuleList(_same(coarse, coarse) for _, coarse in pairs)
        self.up = nn.ModuleList(nn.Conv2d(coarse, 4 * fine, 1) for fine, coarse in pairs)
        self.merge = nn.ModuleList(_same(fine, fine) for fine, _ in pairs)
        self.out = nn.Conv2d(FINDER_WIDTHS[0], len(Spot), 1)

    def forward(self, pixels: Tensor) -> Tensor:
        x = self.stem(pixels.permute(0, 3, 1, 2)).relu()
        x = x + self.fine(x).relu()
        skips = []
        for down, first, second in zip(self.down, self.first, self.second, strict=True):
            skips.append(x)
            x = down(x).relu()
            x = x + second(first(x).relu())
        for level in reversed(range(len(skips))):
            x = skips[level] + _doubled(self.up[level](x))
            x = x + self.merge[level](x.relu())
        return self.out(x.relu()).permute(0, 2, 3, 1).float()


def _doubled(x: Tensor) -> Tensor:
    """Deal the channels out to four spots each. Unlike copies, those can differ in phase."""
    batch, _, rows, columns = x.shape
    quarters = x.permute(0, 2, 3, 1).reshape(batch, rows, columns, 2, -1).transpose(2, 3)
    return quarters.reshape(batch, 2 * rows, 2 * columns, -1).permute(0, 3, 1, 2)


class Block(nn.Module):
    """Each cell looks at its neighbors, and then at all cells, those like itself above all."""

    def __init__(self, width: int) -> None:
        super().__init__()
        self.near_norm = nn.LayerNorm(width)
        self.near = _same(width, width * 2 // 3)
        self.near_out = nn.Linear(width * 2 // 3, width)
        self.far_norm = nn.LayerNorm(width)
        self.query = nn.Linear(width, width // 2)
        self.key = nn.Linear(width, width // 2)
        self.value = nn.Linear(width, width)
        self.mix = nn.Linear(2 * width, 2 * width)
        self.mix_out = nn.Linear(2 * width, width)

    def forward(self, cells: Tensor) -> Tensor:
        near = self.near(self.near_norm(cells).permute(0, 3, 1, 2)).permute(0, 2, 3, 1)
        cells = cells + self.near_out(near.relu())
        tokens = self.far_norm(cells).flatten(1, 2)
        query, key, value = (
            layer(tokens).unflatten(2, (HEADS, -1)).transpose(1, 2)
            for layer in (self.query, self.key, self.value)
        )
        # With the key added to the query, a cell attends to its like from the start.
        scores = ((query + key) * key.shape[-1] ** -0.5) @ key.transpose(2, 3)
        seen = (scores.softmax(-1) @ value).transpose(1, 2).flatten(2)
        mixed = self.mix(torch.cat([tokens, seen], 2)).relu()
        return cells + self.mix_out(mixed).view_as(cells)


class Reader(nn.Module):
    """Reads a window of cells: each cell's marks and kind, and the mishaps of the whole."""

    def __init__(self, width: int = READER_WIDTH) -> None:
        super().__init__()
        self.stem = _strided(4, 32, 4)
        self.detail = _strided(32, 64, 2)
        self.look = nn.Conv2d(64, width, 2, 2)
        self.color = nn.Conv2d(4, width, CELL // 4, CELL // 4)
        self.blocks = nn.ModuleList(Block(width) for _ in range(READER_BLOCKS))
        self.norm = nn.LayerNorm(width)
        self.out = nn.Linear(width, len(Mark) + KIND_SIZE)
        self.signs = nn.Linear(width, width)
        self.whole = nn.Linear(2 * width, width)
        self.whole_out = nn.Linear(width, len(Mishap))

    def forward(self, pixels: Tensor) -> tuple[Tensor, Tensor, Tensor]:
        x = pixels.permute(0, 3, 1, 2)
        looks = self.look(self.detail(self.stem(x).relu()).relu())
        cells = (looks + self.color(functional.avg_pool2d(x, 4))).permute(0, 2, 3, 1)
        for block in self.blocks:
            cells = block(cells)
        cells = self.norm(cells)
        signs = self.signs(cells).relu().flatten(1, 2)
        whole = self.whole(torch.cat([signs.mean(1), signs.max(1).values], 1)).relu()
        with torch.autocast("cpu", enabled=False):  # distances need more than 8 bits
            out = self.out(cells.float())
        return out[..., : len(Mark)], out[..., len(Mark) :], self.whole_out(whole).float()


class Compass(nn.Module):
    """Says which way is up in a whole picture, from its text, its icons and its light."""

    def __init__(self) -> None:
        super().__init__()
        pairs = list(pairwise(COMPASS_WIDTHS))
        self.stem = _strided(4, COMPASS_WIDTHS[0], 2)
        self.down = nn.ModuleList(_strided(fine, coarse, 2) for fine, coarse in pairs)
        self.same = nn.ModuleList(_same(coarse, coarse) for _, coarse in pairs)
        self.out = nn.Conv2d(COMPASS_WIDTHS[-1], 4, 1)

    def forward(self, pixels: Tensor) -> Tensor:
        """Log weights for 0 to 3 quarter turns. The places that show the most count the most."""
        x = self.stem(pixels.permute(0, 3, 1, 2)).relu()
        for down, same in zip(self.down, self.same, strict=True):
            x = down(x).relu()
            x = x + same(x).relu()
        return self.out(x).float().logsumexp((2, 3))


def new_networks() -> nn.ModuleDict:
    networks = nn.ModuleDict({"finder": Finder(), "reader": Reader(), "compass": Compass()})
    for name, layer in networks.named_modules():
        if isinstance(layer, nn.Conv2d) and not name.endswith("out"):
            nn.init.kaiming_normal_(layer.weight, a=1)
    return networks.to(memory_format=torch.channels_last)  # type: ignore[call-overload]
