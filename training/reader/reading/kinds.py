"""Sorting tiles into kinds by the reader's vectors."""

from typing import NamedTuple

import numpy as np

from training.reader.reading.inference import product
from training.reader.reading.signals import ALIKE, UNLIKE


class Kinds(NamedTuple):
    labels: np.ndarray  # from 0, for each tile
    odds: np.ndarray  # log odds that each tile is of its kind and of no other


def distances(vectors: np.ndarray) -> np.ndarray:
    squares = np.square(vectors).sum(axis=1)
    return np.sqrt(np.maximum(0, squares[:, None] + squares - 2 * product(vectors, vectors.T)))


def sort_kinds(vector_sets: np.ndarray, most: int | None = None) -> Kinds:
    """Cluster by average linkage, until no two kinds are likely one and there are at `most`."""
    alike = ALIKE - UNLIKE * np.mean([distances(vectors) for vectors in vector_sets], axis=0)
    labels = _close_sets(alike)
    while labels.max() > 0:
        members = _members(labels)
        links = product(members.T, product(alike, members))
        np.fill_diagonal(links, -np.inf)
        kept, merged = sorted(np.unravel_index(links.argmax(), links.shape))
        if links[kept, merged] < 0 and (most is None or len(links) <= most):
            break
        labels = np.where(labels == merged, kept, labels - (labels > merged))

    to_kinds = product(alike, _members(labels))
    is_own = labels[:, None] == np.arange(labels.max() + 1)
    sizes = np.bincount(labels)[labels]
    # A tile is no witness for itself, and one that is alone needs none.
    to_own = np.where(
        sizes > 1, (to_kinds[is_own] * sizes - ALIKE) / np.maximum(1, sizes - 1), ALIKE
    )
    return Kinds(labels, np.minimum(to_own, np.where(is_own, ALIKE, -to_kinds).min(axis=1)))


def _close_sets(alike: np.ndarray) -> np.ndarray:
    """Sets of tiles that are surely of one kind, which spare the clustering most of its steps."""
    labels = np.full(len(alike), -1)
    for tile in range(len(alike)):
        if labels[tile] < 0:
            labels[(labels < 0) & (alike[tile] > ALIKE / 2)] = labels.max() + 1
    return labels


def _members(labels: np.ndarray) -> np.ndarray:
    """A column for each kind, which takes the mean over its tiles."""
    members = (labels[:, None] == np.arange(labels.max() + 1)).astype(np.float32)
    return members / members.sum(axis=0)
