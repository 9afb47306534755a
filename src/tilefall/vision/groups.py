"""Connected sets of tiles."""

import numpy as np


def touching(cells: np.ndarray) -> np.ndarray:
    """For each pair of cells, given by row and column, whether they share a side."""
    rows, columns = cells.T
    return np.abs(rows[:, None] - rows) + np.abs(columns[:, None] - columns) == 1


def components(linked: np.ndarray) -> np.ndarray:
    """For each node of a graph, the first node that it is connected to."""
    roots = np.full(len(linked), -1)
    for node in range(len(linked)):
        fresh = np.array([node] if roots[node] < 0 else [], int)
        while len(fresh):
            roots[fresh] = node
            fresh = np.flatnonzero(linked[fresh].any(axis=0) & (roots < 0))
    return roots


def groups(cells: np.ndarray, labels: np.ndarray) -> np.ndarray:
    """For each tile, the first tile of its group."""
    return components(touching(cells) & (labels[:, None] == labels))
