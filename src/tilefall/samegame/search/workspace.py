"""The memory of one beam search (beam.py). Compiled code allocates nothing, so it is made here.

The search keeps a *bucket* of up to `beam_width` nodes for each number of tiles left. A node is a
number that indexes `positions`, `counts` and `records`. The bucket for t tiles owns the nodes from
t * beam_width on. The nodes after the last bucket's hold one node's children, until they are
admitted to their buckets or dropped.
"""

import ctypes
from typing import NamedTuple

import numpy as np

from tilefall.native.memory import aligned, block
from tilefall.samegame.kernel import MAX_COLORS, Array, Shape, new_positions
from tilefall.samegame.search.bitfields import MAX_NODES
from tilefall.samegame.search.network import SCRATCH_LENGTH
from tilefall.samegame.search.positional import ENTRY_WORDS, MIN_CACHE_WORDS

# The words of a node's record.
SCORE = 0  # the points of the moves from the start to the node
HASH = 1  # of its position
MOVE_KEY = 2  # of the move that led to it, for the gain cache
VALUE_AND_EDGE = 3  # its value and that move, as bitfields.py packs them

# The vector types that copy a node's record and its counts in one instruction.
RECORD_VECTOR = (np.int64(0),) * 4
COUNTS_VECTOR = (np.uint16(0),) * (MAX_COLORS + 1)

# The sizes of the tables, in entries for each unit of beam width.
_TRANSPOSITIONS = 32
_GAINS = 256
_EMBEDDINGS = 4096


class Workspace(NamedTuple):
    positions: Array
    counts: Array  # [node, 0] is its number of tiles, and [node, code] that of one color
    records: Array  # [node, SCORE] and so on
    heaps: Array  # for each bucket, a min-heap of its nodes by value
    bucket_sizes: Array
    transpositions: Array  # a hash table of the best score that has reached each position
    gain_cache: Array  # see gain_cache.py
    embedding_cache: Array  # see positional.py
    network_scratch: Array
    line: Array  # the result
    groups: Array  # the masks of the moves of the node that is being expanded
    candidates: Array  # for each of those: its key, its size, its gain, and the next one to make
    to_evaluate: Array  # the nodes that wait for the network


def _table_length(entries: int) -> int:
    """The next power of two, and at least 1,024."""
    return 1 << max(10, (entries - 1).bit_length())


def widest_beam(shape: Shape, tiles: int, memory: int) -> int:
    """The largest beam width that fits in `memory` bytes, not counting the embedding cache."""
    position_bytes = new_positions(1, shape).nbytes
    node_bytes = position_bytes + 2 * len(COUNTS_VECTOR) + 8 * len(RECORD_VECTOR) + 8
    table_bytes = 2 * 8 * (_TRANSPOSITIONS + _GAINS)  # rounding may double them
    buckets = tiles + 1
    return max(1, min(memory // (buckets * node_bytes + table_bytes), MAX_NODES // buckets))


def new_workspace(shape: Shape, tiles: int, beam_width: int, cache_bytes: int) -> Workspace:
    """The embedding cache gets up to `cache_bytes`. Its size changes only the speed."""
    nodes = (tiles + 1) * (beam_width + 1)
    cache_words = min(_EMBEDDINGS * beam_width * ENTRY_WORDS, cache_bytes // 8)
    return Workspace(
        positions=new_positions(nodes, shape),
        counts=aligned((nodes, len(COUNTS_VECTOR)), np.uint16),
        records=aligned((nodes, len(RECORD_VECTOR)), np.int64),
        heaps=np.zeros(nodes, np.int64),
        bucket_sizes=np.zeros(tiles + 1, np.int64),
        transpositions=np.zeros(_table_length(_TRANSPOSITIONS * beam_width), np.int64),
        gain_cache=np.zeros(_table_length(_GAINS * beam_width), np.int64),
        embedding_cache=block(ctypes.c_int64, max(cache_words, MIN_CACHE_WORDS)),
        network_scratch=aligned(SCRATCH_LENGTH, np.int16),
        line=np.zeros(tiles + 1, np.int64),
        groups=new_positions(tiles // len(shape) + 1, shape),  # each plane holds one mask
        candidates=np.zeros((tiles, 4), np.int64),
        to_evaluate=np.zeros(tiles + beam_width, np.int64),
    )


def cleared_for(work: Workspace, tiles: int, beam_width: int) -> Workspace:
    """The part of `work` that one search needs, ready for it. The embeddings stay cached.

    The search reads its start's tiles and its beam width from the lengths of these arrays.
    """
    part = work._replace(
        heaps=work.heaps[: (tiles + 1) * beam_width],
        bucket_sizes=work.bucket_sizes[: tiles + 1],
        transpositions=work.transpositions[: _table_length(_TRANSPOSITIONS * beam_width)],
        gain_cache=work.gain_cache[: _table_length(_GAINS * beam_width)],
    )
    for table in part.bucket_sizes, part.transpositions, part.gain_cache:
        table.fill(0)
    return part
