"""What the networks are given, and what their outputs mean."""

from enum import IntEnum

import numpy as np

STRIDE = 4  # pixels between the finder's outputs
FINDER_MULTIPLE = 32  # the sides of the finder's input are multiples of this
FINDER_PITCH = 16  # pixels of a cell at which the finder is most exact
FINDER_PITCHES = 6.5, 44  # the least and the most that it is taught
CELL = 16  # pixels of a cell for the reader
KIND_SIZE = 16  # numbers in the vector that tells a tile's kind
HEADS = 3  # of the reader's attention

# Two tiles are of one kind with the log odds ALIKE - UNLIKE * the distance between their vectors.
ALIKE, UNLIKE = 9.0, 3.0

# From resampled bytes to inputs: three colors around 0, and 1 where there is no picture.
INPUT_MATRIX = np.diag(np.array([1 / 64, 1 / 64, 1 / 64, -1 / 255], np.float32))
INPUT_MATRIX[3, :3] = -2 / 255
INPUT_OFFSET = np.array([0, 0, 0, 1], np.float32)


class Spot(IntEnum):
    """The finder's outputs for each square of STRIDE pixels."""

    TILE = 0  # log odds that it is in a tile's cell
    COS_ACROSS = 1  # its place in the cell, as two angles
    SIN_ACROSS = 2
    COS_DOWN = 3
    SIN_DOWN = 4
    LOG_WIDTH = 5  # of the cell, in units of FINDER_PITCH
    LOG_HEIGHT = 6


class Mark(IntEnum):
    """The reader's log odds for each cell. The vector of its kind follows them."""

    TILE = 0
    UNREADABLE = 1  # a tile that is hidden or cut off, or whose kind the reader would get wrong
    LEFT_WALL = 2  # it is in the board's first column, and something drawn shows that
    RIGHT_WALL = 3
    SELECTED = 4  # a tile that is lit, ringed or otherwise picked out


class Mishap(IntEnum):
    """The reader's log odds for the whole window."""

    NO_BOARD = 0  # or the lattice does not fit it
    CUT = 1  # tiles are lost beyond the picture's edge, or under a bar along it
    COVERED = 2
    SIDEWAYS = 3
    UPSIDE_DOWN = 4
    GRAY = 5  # a game in colors has lost them
