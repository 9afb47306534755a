"""Turns a batch of packed positions into the arrays that the PyTorch model reads.

It uses the solver's own compiled code, so the network is trained on exactly what it will see:
the features of samegame/search/features.py, and the tile windows of samegame/search/positional.py.
"""

from typing import NamedTuple

import numpy as np

from tilefall.native.jit import entry
from tilefall.native.simd import bit_count, count, lane, nonzero_lanes
from tilefall.samegame import kernel
from tilefall.samegame.kernel import Array, Shape, occupied
from tilefall.samegame.search import positional
from tilefall.samegame.search.features import FEATURE_COUNT, compute_features
from tilefall.samegame.search.positional import MASKS, column_hash

MAX_COLORS = 7
SHAPE = kernel.shape_for(16, 16, MAX_COLORS)  # of the positions that an encoder is trained on


class Inputs(NamedTuple):
    """The positions of a batch share most of their columns, so each distinct one is listed once.

    Columns are the same if their neighbors and their positions' leading colors are too. They are
    numbered from 1, and 0 stands for an empty column.
    """

    features: Array  # [position, feature]
    column_ids: Array  # [position, x]
    centrality: Array  # [position, x]
    first_tile: Array  # [column id]: its first row in `windows`; one more item ends the last column
    windows: Array  # [tile, mask]


def inputs_for(positions: Array, leading_colors: Array) -> Inputs:
    """For positions of SHAPE, and the codes of each one's first and second color."""
    side = len(SHAPE[0])
    max_columns = len(positions) * side
    out = Inputs(
        features=np.zeros((len(positions), FEATURE_COUNT), np.int16),
        column_ids=np.zeros((len(positions), side), np.int64),
        centrality=np.zeros((len(positions), side), np.int64),
        first_tile=np.zeros(max_columns + 2, np.int64),
        windows=np.empty((max_columns * side, MASKS), np.int32),
    )
    known_columns = np.zeros((1 << max_columns.bit_length(), 2), np.int64)
    counts = np.zeros(MAX_COLORS + 1, np.int64)
    ids = _fill(SHAPE, positions, leading_colors.astype(np.int64), counts, known_columns, out)
    return out._replace(
        first_tile=out.first_tile[: ids + 1], windows=out.windows[: out.first_tile[ids]]
    )


@entry
def _fill(
    shape: Shape,
    positions: Array,
    leading_colors: Array,
    counts: Array,
    known_columns: Array,
    out: Inputs,
) -> int:
    """Returns the number of column ids. `known_columns` is a hash table of keys and their ids."""
    next_id = 1
    for i in range(len(positions)):
        p = kernel.load_position(positions, i, shape)
        leading = leading_colors[i, 0], leading_colors[i, 1]
        kernel.count_colors(p, counts)
        compute_features(p, count(occupied(p)), counts, leading[0], leading[1], out.features[i])
        centrality = positional.centrality(p, leading[0], counts[leading[0]])
        left = (0, 0, 0, 0)
        for x in range(bit_count(nonzero_lanes(occupied(p)))):
            own = positional.column(p, x)
            right = positional.column_after(p, x)
            key = positional.embedding_key(
                column_hash(left), column_hash(own), column_hash(right), leading
            )
            slot = known_columns[key >> 8 & (len(known_columns) - 1)]
            if slot[0] != key:
                height = bit_count(occupied(own))
                for y in range(height):
                    windows = positional.tile_windows(left, own, right, y, leading)
                    for mask in range(MASKS):
                        out.windows[out.first_tile[next_id] + y, mask] = lane(windows, mask)
                slot[0] = key
                slot[1] = next_id
                out.first_tile[next_id + 1] = out.first_tile[next_id] + height
                next_id += 1
            out.column_ids[i, x] = slot[1]
            out.centrality[i, x] = lane(centrality, x)
            left = own
    return next_id
