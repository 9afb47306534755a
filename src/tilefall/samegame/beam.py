"""One beam search from one position to the end of the game.

The beam keeps a *bucket* for each number of tiles left and works from the fullest down, so a
position is compared only with others that are as far along, and every way of reaching it is
known before it is expanded. A bucket is a heap of the best candidates so far, each one integer
that packs its value, its parent node and its move's spot. Only the survivors become *nodes*.
"""

from typing import NamedTuple

import numpy as np

from tilefall.jit import entry, inlined
from tilefall.samegame import heap, kernel
from tilefall.samegame.evaluation import UNIT, Network, estimate, leaders, worth_trying
from tilefall.samegame.features import FEATURES
from tilefall.samegame.kernel import Array, Shape, code_of, first_spot, flood, links, tile_at
from tilefall.samegame.objective import Objective, ceiling, count_colors, final_value
from tilefall.simd.reductions import digest
from tilefall.simd.vector import count, nonzero_lanes

MAX_NODES = 1 << 22  # a candidate has 22 bits for its parent and 10 for its spot
NO_LINE = -(1 << 30)
_DOUBT = 6 * UNIT  # a move expected to clear a full bucket's bar by less is not worth making
_LOW = (1 << 32) - 1


class Style(NamedTuple):
    """What makes one beam differ from another."""

    hold: int  # the first color waits while more than this many other tiles remain
    noise: int = 0  # up to twice this many UNITs are added to each value
    salt: int = 0  # which noise
    lean1: int = 0  # UNITs added for each point that the first color could score
    lean2: int = 0  # and the second


class Workspace(NamedTuple):
    """A beam's memory. Node i of the bucket with t tiles has index t * width + i."""

    positions: Array
    candidates: Array  # a bucket's heap, and then each of its nodes' origin
    scores: Array
    sizes: Array  # of the buckets
    seen: Array  # for a position, the best score that has reached it
    gains: Array  # for a move, how it has changed the value elsewhere in the bucket
    counts: Array
    values: Array
    line: Array


def _slots(wanted: int) -> int:
    return 1 << max(10, (wanted - 1).bit_length())


def workspace(shape: Shape, tiles: int, colors: int, width: int) -> Workspace:
    nodes = (tiles + 1) * width
    return Workspace(
        kernel.new_positions(nodes, shape),
        np.zeros(nodes, np.int64),
        np.zeros(nodes, np.int32),
        np.zeros(tiles + 1, np.int64),
        np.zeros(_slots(32 * width), np.int64),
        np.zeros(_slots(8 * width), np.int64),
        np.zeros(colors + 1, np.int64),
        np.zeros(FEATURES, np.int16),
        np.zeros(tiles // 2 + 1, np.int64),
    )


def narrowed(work: Workspace, tiles: int, width: int) -> Workspace:
    """The part of `work` that a smaller beam needs, cleared for use."""
    part = work._replace(
        candidates=work.candidates[: (tiles + 1) * width],
        sizes=work.sizes[: tiles + 1],
        seen=work.seen[: _slots(32 * width)],
        gains=work.gains[: _slots(8 * width)],
    )
    for table in part.sizes, part.seen, part.gains:
        table.fill(0)
    return part


@inlined
def _recall(table: Array, key: int, otherwise: int) -> int:
    """What is noted under a hash. These tables only save work, so they may forget or confuse."""
    slot = table[np.uint64(key & (len(table) - 1))]
    return slot << 32 >> 32 if slot >> 32 == key >> 32 else otherwise


@inlined
def _note(table: Array, key: int, number: int) -> None:
    table[np.uint64(key & (len(table) - 1))] = key & ~_LOW | number & _LOW


@inlined
def _noise(style: Style, key: int) -> int:
    return style.noise * ((key ^ style.salt) * 0x2545F491_4F6CDD1D >> 54) >> 9


@entry
def run_beam(
    shape: Shape,
    start: Array,
    goal: Objective,
    network: Network,
    favor: Array,
    style: Style,
    work: Workspace,
    best: int,
    stop: Array,
) -> tuple[int, int, int]:
    """Look for a line from `start` worth more than `best`, unless `stop[0]` is set meanwhile.

    Returns its value, its length (0 if there is none) and the number of moves tried. Its spots
    are in `work.line`, last first.
    """
    positions, candidates, scores, sizes, seen, gains, counts, values, line = work
    width = len(candidates) // len(sizes)
    top = len(sizes) - 1
    sizes[top] = 1
    last, tried = -1, 0
    for tiles in range(top, 0, -1):
        heap.sort_descending(candidates, tiles * width, sizes[tiles])
        for node in range(tiles * width, tiles * width + sizes[tiles]):
            if stop[0]:
                break
            p, score = kernel.get(start, 0, shape), 0
            if tiles < top:
                parent, spot = (candidates[node] & _LOW) >> 10, candidates[node] & 1023
                p = kernel.get(positions, parent, shape)
                up, right = links(p)
                group = flood(tile_at(up, spot), up, right)
                p, score = kernel.without(p, group), scores[parent] + goal.points[count(group)]
            kernel.put(positions, node, shape, p)
            scores[node] = score
            if _recall(seen, digest(p), 0) > score:
                continue
            worth = (candidates[node] >> 32) - _noise(style, digest(p))
            count_colors(p, counts)
            up, right = links(p)
            saved = leaders(counts, favor)[0]
            seeds = worth_trying(p, up | right, tiles, counts, saved, style.hold)
            while nonzero_lanes(seeds):
                tried += 1
                spot = first_spot(seeds)
                group = flood(tile_at(up, spot), up, right)
                seeds &= ~group
                size = count(group)
                left, reached = tiles - size, score + goal.points[size]
                full, bar = sizes[left] == width, candidates[left * width] >> 32

                # The positions of a bucket are much alike, so a move does to this one about what
                # it did to the others. That turns most moves away before they are made.
                move = digest((group, p[0] & group, p[1] & group, p[2] & group, p[3] & group))
                move += tiles * 0x12345678_9ABCDEF1
                if full and worth + _recall(gains, move, -NO_LINE) < bar + _DOUBT:
                    continue

                child = kernel.without(p, group)
                key = digest(child)
                if _recall(seen, key, -1) >= reached:
                    continue
                _note(seen, key, reached)
                code = code_of(p, group)
                counts[code] -= size
                child_up, child_right = links(child)
                if not nonzero_lanes(child_up | child_right):
                    if reached + final_value(goal, counts) > best:
                        best, last = reached + final_value(goal, counts), node << 10 | spot
                elif reached + ceiling(goal, counts) > best:
                    first, second = leaders(counts, favor)
                    value = UNIT * reached
                    value += estimate(child, left, counts, favor, goal, network, values)
                    value += style.lean1 * goal.points[counts[first]]
                    value += style.lean2 * goal.points[counts[second]]
                    _note(gains, move, value - worth + _recall(gains, move, value - worth) >> 1)
                    item = value + _noise(style, key) << 32 | node << 10 | spot
                    if not full:
                        heap.push(candidates, left * width, sizes[left], item)
                        sizes[left] += 1
                    elif item > candidates[left * width]:
                        heap.replace_least(candidates, left * width, width, item)
                counts[code] += size
    length = 0
    while last >= 0:
        line[length] = last & 1023
        length += 1
        last = candidates[last >> 10] & _LOW if last >> 10 != top * width else -1
    return best, length, tried
