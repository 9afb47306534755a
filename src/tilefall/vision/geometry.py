"""Homographies: the ways in which a flat board can appear in a picture.

A homography is a 3x3 matrix that maps (x, y, 1) to a multiple of (x', y', 1). A *lattice* is one
that maps cells to pixels: cell (column, row) is the unit square there, and rows count downward.
"""

import math

import numpy as np

Matrix = np.ndarray


def scaling(across: float, down: float, left: float = 0, top: float = 0) -> Matrix:
    """The map from (x, y) to (left + across * x, top + down * y)."""
    return np.array([[across, 0, left], [0, down, top], [0, 0, 1]], float)


def shift(left: float, top: float) -> Matrix:
    return scaling(1, 1, left, top)


def project(matrix: Matrix, x: np.ndarray | float, y: np.ndarray | float) -> np.ndarray:
    """The images of points: an array of x and an array of y."""
    across, down, depth = (row[0] * x + row[1] * y + row[2] for row in matrix)
    return np.array([across / depth, down / depth])


def corners(matrix: Matrix, width: float, height: float) -> np.ndarray:
    """The images of the corners of a box at the origin, clockwise from its top left."""
    return project(matrix, np.array([0, width, width, 0]), np.array([0, 0, height, height]))


def pitch(matrix: Matrix, x: float = 0, y: float = 0) -> tuple[float, float]:
    """The lengths that one step across and one step down from (x, y) are mapped to."""
    here = project(matrix, x, y)
    return math.dist(here, project(matrix, x + 1, y)), math.dist(here, project(matrix, x, y + 1))


def is_level(matrix: Matrix) -> bool:
    """Whether the map only scales and shifts, as for a screenshot."""
    return not (matrix[0, 1] or matrix[1, 0] or matrix[2, 0] or matrix[2, 1])
