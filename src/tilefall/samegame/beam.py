"""One beam search from one position to the end of the game.

The beam keeps a *bucket* for each number of tiles left and works from the fullest down, so a
position is compared only with others that are as far along, and every way of reaching it is
known before it is expanded. A bucket is a min-heap of the best candidates so far, each packed
into one integer as value, parent node and spot; only those that survive become *nodes*.
"""

from typing import NamedTuple

import numpy as np

from tilefall.jit import compiled, entry, inlined
from tilefall.samegame.evaluation import USUAL_TILES, Network, estimate, outputs, ranked
from tilefall.samegame.features import FEATURES, describe
from tilefall.samegame.kernel import (
    Array,
    Shape,
    code_of,
    first_spot,
    flood,
    get,
    links,
    new_positions,
    occupied,
    of_color,
    put,
    tile_at,
    without,
)
from tilefall.samegame.objective import Objective, ceiling, count_colors, final_value
from tilefall.simd.reductions import digest
from tilefall.simd.vector import count, from_next, from_previous, nonzero_lanes

MAX_NODES = 1 << 22  # a candidate has 22 bits for its parent
NO_LINE = -(1 << 30)


class Workspace(NamedTuple):
    """A beam's memory. Node i of the bucket with t tiles has index t * width + i."""

    positions: Array
    candidates: Array  # a bucket's heap, and then each of its nodes' origin
    scores: Array
    sizes: Array  # of the buckets
    seen: Array  # half a position's hash, and the best score that has reached it
    gains: Array  # half a move's hash, and how it changed the value when it was last tried
    counts: Array
    values: Array
    line: Array


def _table_size(wanted: int) -> int:
    return 1 << max(10, (wanted - 1).bit_length())


def workspace(shape: Shape, tiles: int, colors: int, width: int) -> Workspace:
    nodes = (tiles + 1) * width
    return Workspace(
        new_positions(nodes, shape),
        np.zeros(nodes, np.int64),
        np.zeros(nodes, np.int32),
        np.zeros(tiles + 1, np.int64),
        np.zeros(_table_size(32 * width), np.int64),
        np.zeros(_table_size(8 * width), np.int64),
        np.zeros(max(colors, 3) + 1, np.int64),
        np.zeros(FEATURES, np.int16),
        np.zeros(tiles // 2 + 1, np.int64),
    )


@compiled
def _sink(heap: Array, base: int, size: int, item: int) -> None:
    """Replace the least item of the heap at heap[base : base + size]."""
    hole, child = 0, 1
    while child < size:
        child += heap[np.uint64(base + min(child + 1, size - 1))] < heap[np.uint64(base + child)]
        if heap[np.uint64(base + child)] >= item:
            break
        heap[np.uint64(base + hole)] = heap[np.uint64(base + child)]
        hole, child = child, 2 * child + 1
    heap[np.uint64(base + hole)] = item


@compiled
def _rise(heap: Array, base: int, size: int, item: int) -> None:
    """Add an item to the heap at heap[base : base + size]."""
    hole = size
    while hole and heap[base + (hole - 1) // 2] > item:
        heap[base + hole] = heap[base + (hole - 1) // 2]
        hole = (hole - 1) // 2
    heap[base + hole] = item


def narrowed(work: Workspace, tiles: int, width: int) -> Workspace:
    """The part of `work` that a smaller beam needs, cleared for use."""
    part = work._replace(
        candidates=work.candidates[: (tiles + 1) * width],
        sizes=work.sizes[: tiles + 1],
        seen=work.seen[: _table_size(32 * width)],
        gains=work.gains[: _table_size(8 * width)],
    )
    for table in part.sizes, part.seen, part.gains, part.scores[tiles * width :][:1]:
        table.fill(0)
    return part


@entry
def run_beam(
    shape: Shape,
    start: Array,
    goal: Objective,
    network: Network,
    favor: Array,
    work: Workspace,
    floor: int,
    noise: int,
    salt: int,
    margin: int,
    taboo: int,
    stop: Array,
) -> tuple[int, int, int, int]:
    positions, candidates, scores, sizes, seen, gains, counts, values, line = work
    width = len(candidates) // len(sizes)
    root = get(start, 0, shape)
    top = count(occupied(root))
    put(positions, top * width, shape, root)
    sizes[top] = 1
    best, last, judged, tried = floor, -1, 0, 0
    for tiles in range(top, 0, -1):
        base = tiles * width
        for size in range(sizes[tiles] - 1, 0, -1):  # heapsort, best first
            item, candidates[base + size] = candidates[base + size], candidates[base]
            _sink(candidates, base, size, item)
        for node in range(base, base + sizes[tiles]):
            if stop[0]:
                break
            p = root
            if tiles < top:
                parent, spot = candidates[node] >> 10 & (MAX_NODES - 1), candidates[node] & 1023
                p = get(positions, parent, shape)
                up, right = links(p)
                group = flood(tile_at(up, spot), up, right)
                p = without(p, group)
                put(positions, node, shape, p)
                scores[node] = scores[parent] + goal.points[count(group)]
            score, worth = scores[node], candidates[node] >> 32
            key = digest(p)
            known = seen[key & (len(seen) - 1)]
            if known >> 32 == key >> 32 and known & 0xFFFFFFFF > score:
                continue
            worth -= noise * ((key ^ salt) * 0x2545F491_4F6CDD1D >> 54) >> 9
            count_colors(p, counts)
            up, right = links(p)
            seeds = up | right
            first = ranked(counts, favor)[0]
            if tiles - counts[first] > taboo and nonzero_lanes(seeds & ~of_color(p, first)):
                seeds &= ~of_color(p, first)
            while nonzero_lanes(seeds):
                spot = first_spot(seeds)
                group = flood(tile_at(up, spot), up, right)
                seeds &= ~group
                size = count(group)
                left = tiles - size
                full = sizes[left] == width
                bar = candidates[left * width] >> 32
                tried += 1

                move = digest((group, p[0] & group, p[1] & group, p[2] & group, p[3] & group))
                move += tiles * 0x1234567_89ABCDEF
                slot = move & (len(gains) - 1)
                if (
                    full
                    and gains[slot] >> 32 == move >> 32
                    and worth + np.int32(gains[slot]) + margin < bar
                ):
                    continue

                child = without(p, group)
                reached = score + goal.points[size]
                key = digest(child)
                known = seen[key & (len(seen) - 1)]
                if known >> 32 == key >> 32 and known & 0xFFFFFFFF >= reached:
                    continue
                seen[key & (len(seen) - 1)] = key >> 32 << 32 | reached

                code = code_of(p, group)
                counts[code] -= size
                child_up, child_right = links(child)
                if not nonzero_lanes(child_up | child_right):
                    if reached + final_value(goal, counts) > best:
                        best, last = reached + final_value(goal, counts), node << 10 | spot
                elif reached + ceiling(goal, counts) > best:
                    judged += 1
                    ranking = ranked(counts, favor)
                    describe(child, counts, ranking, values)
                    outputs(network, values, left)
                    stakes = (
                        4 * max(left, USUAL_TILES),
                        goal.points[counts[ranking[0]]],
                        goal.points[counts[ranking[1]]],
                        goal.ending[0],
                    )
                    value = 16 * reached + estimate(values, stakes)
                    gain = value - worth
                    if gains[slot] >> 32 == move >> 32:
                        gain = (gain + np.int32(gains[slot])) >> 1
                    if tiles < top:
                        gains[slot] = move >> 32 << 32 | gain & 0xFFFFFFFF
                    value += noise * ((key ^ salt) * 0x2545F491_4F6CDD1D >> 54) >> 9
                    item = value << 32 | node << 10 | spot
                    if not full:
                        _rise(candidates, left * width, sizes[left], item)
                        sizes[left] += 1
                    elif value > bar:
                        _sink(candidates, left * width, width, item)
                counts[code] += size
    length = 0
    while last >= 0:
        line[length] = last
        length += 1
        node = last >> 10
        last = candidates[node] & 0xFFFFFFFF if node != top * width else -1
    return best, length, judged, tried
