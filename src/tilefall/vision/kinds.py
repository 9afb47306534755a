"""Sorting tiles into kinds by the reader's vectors."""

from typing import NamedTuple

import numpy as np

from tilefall.native.matrices import product
from tilefall.vision.groups import groups, touching
from tilefall.vision.signals import ALIKE, UNLIKE, Mark
from tilefall.vision.stack import Stack

_SELECTED = 1.0  # log odds at which a group is taken to be a selection
_REACH = 6.0  # log odds that a selection may have against its own kind


class Kinds(NamedTuple):
    labels: np.ndarray  # from 0, for each tile
    odds: np.ndarray  # log odds that each tile is of its kind and of no other


def distances(vectors: np.ndarray) -> np.ndarray:
    squares = np.square(vectors).sum(axis=1)
    return np.sqrt(np.maximum(0, squares[:, None] + squares - 2 * product(vectors, vectors.T)))


def sort_kinds(stack: Stack, most: int | None = None) -> Kinds:
    """The kinds of a stack's tiles, which are at `most` so many."""
    gaps = np.mean([distances(vectors[stack.tiles]) for vectors in stack.vectors], axis=0)
    alike = ALIKE - UNLIKE * gaps
    labels = _clustered(alike, most)
    selected = stack.marks[stack.tiles][:, Mark.SELECTED]
    return _with_selection_placed(alike, labels, np.argwhere(stack.tiles), selected)


def _clustered(alike: np.ndarray, most: int | None) -> np.ndarray:
    """Average linkage, until no two kinds are likely to be one."""
    labels = _close_sets(alike)
    while labels.max() > 0:
        members = _members(labels)
        links = product(members.T, product(alike, members))
        np.fill_diagonal(links, -np.inf)
        kept, merged = np.unravel_index(links.argmax(), links.shape)
        if links[kept, merged] < 0 and (most is None or len(links) <= most):
            break
        labels = _renumbered(np.where(labels == merged, kept, labels))
    return labels


def _close_sets(alike: np.ndarray) -> np.ndarray:
    """Sets of tiles that are surely of one kind, which spare the clustering most of its steps."""
    labels = np.full(len(alike), -1)
    for tile in range(len(alike)):
        if labels[tile] < 0:
            labels[(labels < 0) & (alike[tile] > ALIKE / 2)] = labels.max() + 1
    return labels


def _renumbered(labels: np.ndarray) -> np.ndarray:
    return np.unique(labels, return_inverse=True)[1]


def _members(labels: np.ndarray) -> np.ndarray:
    """A column for each kind, which takes the mean over its tiles."""
    members = (labels[:, None] == np.arange(labels.max() + 1)).astype(np.float32)
    return members / members.sum(axis=0)


def _odds(alike: np.ndarray, labels: np.ndarray) -> np.ndarray:
    to_kinds = product(alike, _members(labels))
    is_own = labels[:, None] == np.arange(labels.max() + 1)
    # A tile is no witness for itself, and one that is alone needs none.
    others = np.bincount(labels)[labels] - 1
    to_own = (to_kinds[is_own] * (others + 1) - ALIKE) / np.maximum(1, others)
    against_rest = np.where(is_own, ALIKE, -to_kinds).min(axis=1)
    return np.minimum(np.where(others, to_own, ALIKE), against_rest)


def _with_selection_placed(
    alike: np.ndarray, labels: np.ndarray, cells: np.ndarray, selected: np.ndarray
) -> Kinds:
    """A selected group is surely of some kind, so it needs only be clearly nearest to one."""
    chosen = selected > _SELECTED
    if not chosen.any() or chosen.all() or np.ptp(groups(cells[chosen], labels[chosen])):
        return Kinds(labels, _odds(alike, labels))
    rest = _renumbered(labels[~chosen])
    links = product(alike[np.ix_(chosen, ~chosen)], _members(rest)).mean(axis=0)
    nearest = links.argmax()
    rivals = np.arange(len(links)) != nearest
    if chosen.sum() > 1:  # a whole group touches no more of its kind
        rivals[rest[touching(cells)[np.ix_(chosen, ~chosen)].any(axis=0)]] = False
    lead = links[nearest] - links[rivals].max(initial=-_REACH)
    if links[nearest] < -_REACH:
        return Kinds(labels, np.where(chosen, 0, _odds(alike, labels)))
    placed, odds = np.full(len(labels), nearest), np.full(len(labels), lead / 2)
    placed[~chosen], odds[~chosen] = rest, _odds(alike[np.ix_(~chosen, ~chosen)], rest)
    return Kinds(placed, odds)
