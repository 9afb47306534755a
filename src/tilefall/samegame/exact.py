"""Exact search: depth first through every line that could still beat the best one known."""

from typing import NamedTuple

import numpy as np

from tilefall.jit import entry, inlined
from tilefall.samegame.kernel import (
    Array,
    Position,
    Shape,
    code_of,
    first_spot,
    flood,
    get,
    links,
    new_positions,
    put,
    tile_at,
    without,
)
from tilefall.samegame.objective import Objective, ceiling, count_colors, final_value
from tilefall.simd.reductions import digest
from tilefall.simd.vector import count, load, nonzero_lanes, store


class Stack(NamedTuple):
    """For each move of the line being tried: its position, the groups not yet tried there..."""

    positions: Array
    untried: Array
    spots: Array
    codes: Array
    sizes: Array
    counts: Array  # of each color in the newest position
    line: Array  # the best line found


class Table(NamedTuple):
    """Positions already searched, each with the score it was reached with.

    A pair of slots shares a hash: one keeps the fullest position, the other the newest.
    """

    positions: Array
    scores: Array
    tiles: Array


def new_stack(shape: Shape, tiles: int, colors: int) -> Stack:
    depth = tiles // 2 + 2
    spots, codes, sizes, line = np.zeros((4, depth), np.int64)
    positions, untried = new_positions(depth, shape), new_positions(depth, shape)
    return Stack(positions, untried, spots, codes, sizes, np.zeros(colors + 1, np.int64), line)


def new_table(shape: Shape, memory: int) -> Table:
    slots = 1 << max(1, (memory // (np.array(shape).nbytes + 6)).bit_length() - 1)
    return Table(new_positions(slots, shape), np.zeros(slots, np.int32), np.zeros(slots, np.int16))


@inlined
def _is_news(table: Table, shape: Shape, p: Position, tiles: int, score: int) -> bool:
    """Record `p`, unless it has been searched with a score as good: then nothing below is better.

    Whole positions are compared, so a hash collision cannot spoil a proof.
    """
    pair = digest(p) & (len(table.scores) - 2)
    slot = pair + (table.tiles[pair] > tiles)
    for old in range(pair, pair + 2):
        if table.tiles[old] == tiles:
            q = get(table.positions, old, shape)
            if not nonzero_lanes(p[0] ^ q[0] | p[1] ^ q[1] | p[2] ^ q[2] | p[3] ^ q[3]):
                if table.scores[old] >= score:
                    return False
                slot = old
                break
    put(table.positions, slot, shape, p)
    table.scores[slot], table.tiles[slot] = score, tiles
    return True


@entry
def run_exact(
    shape: Shape,
    start: Array,
    goal: Objective,
    stack: Stack,
    table: Table,
    best: int,
    limit: int,
    stop: Array,
) -> tuple[int, int, int, bool]:
    """Look for lines worth more than `best`, for at most `limit` moves or until `stop[0]`.

    Returns the best value, the length of its line in `stack.line` (0 if none was better), the
    moves made, and whether the search was complete.
    """
    counts = stack.counts
    p = get(start, 0, shape)
    count_colors(p, counts)
    up, right = links(p)
    put(stack.positions, 0, shape, p)
    store(stack.untried, 0, up | right)
    depth = score = length = made = 0
    tiles = len(goal.points) - 1
    while made < limit and not stop[0]:
        untried = load(stack.untried, depth, up)
        if nonzero_lanes(untried):
            made += 1
            p = get(stack.positions, depth, shape)
            up, right = links(p)
            spot = first_spot(untried)
            group = flood(tile_at(up, spot), up, right)
            store(stack.untried, depth, untried & ~group)
            code, size = code_of(p, group), count(group)
            stack.spots[depth], stack.codes[depth], stack.sizes[depth] = spot, code, size
            depth, tiles, score = depth + 1, tiles - size, score + goal.points[size]
            counts[code] -= size
            if score + ceiling(goal, counts) > best:
                p = without(p, group)
                up, right = links(p)
                if not nonzero_lanes(up | right):
                    if score + final_value(goal, counts) > best:
                        best, length = score + final_value(goal, counts), depth
                        for i in range(depth):
                            stack.line[i] = stack.spots[i]
                elif _is_news(table, shape, p, tiles, score):
                    put(stack.positions, depth, shape, p)
                    store(stack.untried, depth, up | right)
                    continue
        if depth == 0:
            return best, length, made, True
        depth -= 1
        size = stack.sizes[depth]
        tiles, score = tiles + size, score - goal.points[size]
        counts[stack.codes[depth]] += size
    return best, length, made, False
