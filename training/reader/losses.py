"""What each network is taught. Odds are taught by their log loss, which calibrates them."""

import math

import torch
from torch import Tensor
from torch.nn import functional

from tilefall.vision import signals
from tilefall.vision.signals import Mark, Mishap, Spot
from training.reader.drawing.boards import EMPTY
from training.reader.samples import CompassBatch, FinderBatch, ReaderBatch

_ANCHORS = 48  # tiles of a window that every tile is compared with
_MOST_KINDS = 10
_DISTURBED_WEIGHT = 3  # selected and covered tiles are few, and cause most misreadings


def _log_loss(odds: Tensor, truth: Tensor) -> Tensor:
    return functional.binary_cross_entropy_with_logits(odds, truth.float(), reduction="none")


def _weighted_mean(values: Tensor, weights: Tensor) -> Tensor:
    return (values * weights).sum() / (weights.sum() + 1e-6)


def finder_losses(out: Tensor, batch: FinderBatch) -> dict[str, Tensor]:
    angles = 2 * math.pi * batch.places
    phases = torch.stack([angles.cos(), angles.sin()], -1).flatten(-2)
    steps = torch.gradient(batch.places[..., 0], dim=2) + torch.gradient(
        batch.places[..., 1], dim=1
    )
    sizes = -(torch.stack(steps, -1).abs() * signals.FINDER_PITCH / signals.STRIDE + 1e-6).log()
    # A small stack counts nearly as much as a full board.
    weights = batch.tiles / (batch.tiles.sum((1, 2), keepdim=True) + 150)
    phase_errors = (out[..., Spot.COS_ACROSS : Spot.LOG_WIDTH] - phases).square().mean(-1)
    size_errors = (out[..., Spot.LOG_WIDTH :] - sizes).abs().mean(-1)
    return {
        "spot": 2 * _weighted_mean(_log_loss(out[..., Spot.TILE], batch.tiles), batch.counts),
        "phase": _weighted_mean(phase_errors, weights),
        "size": _weighted_mean(size_errors, weights),
    }


def compass_losses(out: Tensor, batch: CompassBatch) -> dict[str, Tensor]:
    return {"turn": functional.cross_entropy(out, batch.quarters)}


def reader_losses(out: tuple[Tensor, Tensor, Tensor], batch: ReaderBatch) -> dict[str, Tensor]:
    marks, vectors, mishaps = out
    judged = batch.fits[:, None, None].expand_as(batch.kinds)
    tiles = (batch.kinds != EMPTY) & judged
    readable = tiles & ~batch.unreadable
    kind_loss, mistaken = _kind_loss(vectors, batch, readable)
    unreadable = _log_loss(marks[..., Mark.UNREADABLE], batch.unreadable | (mistaken & tiles))
    walls = _log_loss(marks[..., Mark.LEFT_WALL : Mark.RIGHT_WALL + 1], batch.walls).sum(-1)
    judged_mishaps = batch.fits[:, None] | (torch.arange(len(Mishap)) == Mishap.NO_BOARD)
    return {
        "tile": 4 * _weighted_mean(_log_loss(marks[..., Mark.TILE], tiles), judged),
        "kind": 2 * kind_loss,
        "unreadable": 1.5 * _weighted_mean(unreadable, judged),
        "selected": _weighted_mean(_log_loss(marks[..., Mark.SELECTED], batch.selected), tiles),
        "walls": _weighted_mean(walls, judged),
        "mishaps": 1.2 * _weighted_mean(_log_loss(mishaps, batch.mishaps), judged_mishaps),
    }


def _kind_loss(vectors: Tensor, batch: ReaderBatch, readable: Tensor) -> tuple[Tensor, Tensor]:
    """The loss on pairs of tiles, and the tiles that would be given the wrong kind."""
    vectors, kinds, counted = vectors.flatten(1, 2), batch.kinds.flatten(1), readable.flatten(1)
    anchors = (counted + torch.rand(counted.shape)).topk(_ANCHORS).indices
    anchor_kinds = kinds.gather(1, anchors)
    anchor_vectors = vectors.gather(1, anchors[..., None].expand(-1, -1, vectors.shape[-1]))
    squares = vectors.square().sum(-1)[:, :, None] + anchor_vectors.square().sum(-1)[:, None]
    squares = torch.baddbmm(squares, vectors, anchor_vectors.transpose(1, 2), alpha=-2)
    odds = signals.ALIKE - signals.UNLIKE * (squares.relu() + 0.01).sqrt()

    pairs = counted[:, :, None] & counted.gather(1, anchors)[:, None]
    pairs &= torch.arange(kinds.shape[1])[:, None] != anchors[:, None]
    emphasis = 1 + (_DISTURBED_WEIGHT - 1) * (batch.selected | batch.touched).flatten(1)
    weights = pairs * emphasis[..., None] / (pairs.sum((1, 2), keepdim=True) + 100)
    loss = _weighted_mean(_log_loss(odds, kinds[:, :, None] == anchor_kinds[:, None]), weights)

    members = functional.one_hot(anchor_kinds.clamp(0), _MOST_KINDS).float()
    sums = (odds.detach() * pairs) @ members  # of the odds to each kind's anchors
    is_own = functional.one_hot(kinds.clamp(0), _MOST_KINDS).bool()
    mistaken = (torch.where(is_own, sums, -sums) < 0).any(-1)
    return loss, mistaken.view_as(readable)
