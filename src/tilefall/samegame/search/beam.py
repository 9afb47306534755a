"""One beam search from one position to the end of the game.

The beam keeps a *bucket* for each number of tiles left and works from the fullest down, so a
position is compared only with others that are as far along, and every way of reaching it is
known before it is expanded. A bucket holds the best positions so far, its *nodes*, as many as the
beam's *breadth*.

The evaluation takes half of the time. So a guess (see guesses.py) turns most moves away unmade, and
stands in for the value of most others until they have survived in their bucket.
"""

import ctypes
from typing import NamedTuple

import numpy as np

from tilefall.native.jit import entry, inlined
from tilefall.native.memory import aligned, block
from tilefall.native.simd import count, digest, load, nonzero_lanes, select, splat, store
from tilefall.samegame import kernel
from tilefall.samegame.kernel import MAX_COLORS, Array, Mechanics, Shape, links, seeds_of
from tilefall.samegame.objective import Objective, ceiling_terms, count_colors, final_value
from tilefall.samegame.search import heap
from tilefall.samegame.search.encoding import (
    MAX_NODES,
    NO_ORIGIN,
    pack_origin,
    pack_valued,
    unpack_origin,
    unpack_valued,
)
from tilefall.samegame.search.evaluation import (
    UNIT,
    Guide,
    estimate,
    in_units,
    leaders,
    worth_trying,
)
from tilefall.samegame.search.guesses import (
    BEYOND,
    column_hashes,
    guesses,
    hashed,
    learn,
    move_key,
    note,
    recall,
)
from tilefall.samegame.search.network import VALUES
from tilefall.samegame.search.sight import LEAST_MEMORY, WORDS

NO_LINE = -(1 << 62)  # below the value of any line
_DOUBT = 6 * UNIT  # a move expected to clear a full bucket's bar by less is not worth making
_SLIP = 100 * UNIT  # nor is one that falls so far below the worst position of its own bucket
_MARGIN = 40 * UNIT  # a move seldom gains this much more than its rough guess
_LARGE = 8  # a group of this size changes too much for a guess to rank it
_SEEN, _GAINS = 32, 256  # slots in those tables, at least, for each node of a bucket
_VIEWS = 4096  # that the sight remembers for each such node, where there is room
_GUESSED = 1  # the bit of a value that marks it as a guess

# A node's facts: its score, its hash, the key of the move that made it, and its valued origin.
SCORE, _HASH, _MOVE, ORIGIN = range(4)
_FACTS, _COUNTS = (np.int64(0),) * 4, (np.uint16(0),) * (MAX_COLORS + 1)
_at = np.uint64  # an unsigned index spares Numba's test for negative ones


class Bias(NamedTuple):
    """What makes one beam differ from another."""

    hold: int  # the first color waits while more than this many other tiles remain
    noise: int = 0  # each value goes up or down by as much as this
    salt: int = 0  # which noise
    lean1: int = 0  # UNITs added for each point that the first color could score
    lean2: int = 0  # and the second
    horizon: int = 0  # the beam ends at so many tiles; training has no use for the rest


class Workspace(NamedTuple):
    """A beam's memory. The bucket with t tiles owns `breadth` nodes, from number t * breadth on.

    The nodes after the last bucket's hold the children of one node until they are admitted.
    """

    positions: Array
    counts: Array  # of a node's tiles in all, and then of each color code
    facts: Array
    heaps: Array  # each bucket's valued nodes
    sizes: Array  # of the buckets
    seen: Array  # for a position, the best score that has reached it, in UNITs
    gains: Array  # for a move, how it has changed the value in like surroundings
    views: Array  # the sight's memory
    values: Array
    line: Array
    groups: Array  # of one node
    moves: Array  # of each of those: its key, its size, its close guess, and the next worth trying
    queue: Array  # the nodes that wait for the evaluation


def _slots(wanted: int) -> int:
    return 1 << max(10, (wanted - 1).bit_length())


def broadest_beam(shape: Shape, tiles: int, memory: int) -> int:
    """The broadest beam that fits in `memory` bytes."""
    node = kernel.new_positions(1, shape).nbytes + 2 * len(_COUNTS) + 8 * len(_FACTS) + 8
    tables = 2 * 8 * (_SEEN + _GAINS)  # which are rounded up to a power of two
    return max(1, min(memory // ((tiles + 1) * node + tables), MAX_NODES // (tiles + 1)))


def workspace(shape: Shape, tiles: int, breadth: int, cache: int) -> Workspace:
    """The sight gets up to `cache` bytes, which changes only its speed."""
    nodes, views = (tiles + 1) * (breadth + 1), min(_VIEWS * breadth * WORDS, cache // 8)
    return Workspace(
        kernel.new_positions(nodes, shape),
        aligned((nodes, len(_COUNTS)), np.uint16),
        aligned((nodes, len(_FACTS)), np.int64),
        np.zeros(nodes, np.int64),
        np.zeros(tiles + 1, np.int64),
        np.zeros(_slots(_SEEN * breadth), np.int64),
        np.zeros(_slots(_GAINS * breadth), np.int64),
        block(ctypes.c_int64, max(views, LEAST_MEMORY)),
        aligned(VALUES, np.int16),
        np.zeros(tiles + 1, np.int64),
        kernel.new_positions(tiles // len(shape) + 1, shape),
        np.zeros((tiles, 4), np.int64),
        np.zeros(tiles + breadth, np.int64),
    )


def narrowed(work: Workspace, tiles: int, breadth: int) -> Workspace:
    """The part of `work` that a smaller beam needs, cleared for use."""
    part = work._replace(
        heaps=work.heaps[: (tiles + 1) * breadth],
        sizes=work.sizes[: tiles + 1],
        seen=work.seen[: _slots(_SEEN * breadth)],
        gains=work.gains[: _slots(_GAINS * breadth)],
    )
    for table in part.sizes, part.seen, part.gains:
        table.fill(0)
    return part


@inlined
def leaning(bias: Bias, guide: Guide, first: int, second: int) -> int:
    """The UNITs added for keeping so many tiles of the leading colors."""
    return bias.lean1 * guide.saved[first] + bias.lean2 * guide.saved[second]


@inlined
def _worth(work: Workspace, node: int) -> int:
    return unpack_valued(work.facts[_at(node), ORIGIN])[0]


@inlined
def _evaluate(
    shape: Shape, guide: Guide, favor: Array, bias: Bias, work: Workspace, node: int
) -> None:
    """Give a node its own value in place of a guess, and learn what its move gained."""
    counts, facts = work.counts[_at(node), : len(favor)], work.facts[_at(node)]
    first, second = leading = leaders(counts, favor)
    p, origin = kernel.get(work.positions, node, shape), unpack_valued(facts[ORIGIN])[1]
    worth = in_units(guide, facts[SCORE]) + leaning(bias, guide, counts[first], counts[second])
    worth += estimate(p, np.int64(counts[0]), counts, leading, guide, work.values, work.views)
    facts[ORIGIN] = pack_valued(worth & ~_GUESSED, origin)
    learn(work.gains, facts[_MOVE], worth - _worth(work, unpack_origin(origin)[0]))


@inlined
def _admit(shape: Shape, bias: Bias, work: Workspace, breadth: int, child: int) -> None:
    """Put a child in its bucket if there is room, or else in place of the worst if it is better."""
    random = hashed(work.facts[_at(child), _HASH] ^ bias.salt) >> 54  # from -512 to 511
    value, tiles = _worth(work, child) + (bias.noise * random >> 9), work.counts[_at(child), 0]
    base, size = tiles * breadth, work.sizes[tiles]
    least, node = unpack_valued(work.heaps[_at(base)])
    if size < breadth:
        node, work.sizes[tiles] = base + size, size + 1
        heap.push(work.heaps, base, size, pack_valued(value, node))
    elif value > least:
        heap.replace_least(work.heaps, base, breadth, pack_valued(value, node))
    else:
        return
    kernel.put(work.positions, node, shape, kernel.get(work.positions, child, shape))
    store(work.counts, node, load(work.counts, child, _COUNTS))
    store(work.facts, node, load(work.facts, child, _FACTS))


@inlined
def _promising(
    p: kernel.Position, n: int, saved: int, work: Workspace, breadth: int, node: int, floor: int
) -> int:
    """Of a node's n groups, chain those that no guess turns away. Returns the first, or -1."""
    kept, hashes = -1, column_hashes(p)
    worth, tiles = _worth(work, node), work.counts[_at(node), 0]
    for i in range(n):
        group = load(work.groups, i, p[0])
        move, size = move_key(hashes, group, saved), count(group)
        close, rough = guesses(work.gains, move)
        bar = unpack_valued(work.heaps[_at((tiles - size) * breadth)])[0] + _DOUBT
        bar = select(work.sizes[_at(tiles - size)] == breadth, bar, floor)
        row = work.moves[i]
        row[0], row[1], row[2], row[3] = move, size, close, kept
        kept = select(worth + select(close < BEYOND, close, rough + _MARGIN) >= bar, i, kept)
    return kept


@entry
def run_beam(
    shape: Shape,
    start: Array,
    mechanics: Mechanics,
    objective: Objective,
    guide: Guide,
    favor: Array,
    bias: Bias,
    work: Workspace,
    best: int,
    stop: Array,
) -> tuple[int, int, int]:
    """Look for a line from `start` worth more than `best`, unless `stop[0]` is set meanwhile.

    Returns its value, its length (0 if there is none) and the number of moves tried. Its spots are
    in `work.line`, last first.
    """
    facts, heaps, sizes, queue = work.facts, work.heaps, work.sizes, work.queue
    top, spare, breadth = len(sizes) - 1, len(heaps), len(heaps) // len(sizes)
    root, p = top * breadth, kernel.get(start, 0, shape)
    kernel.put(work.positions, root, shape, p)
    count_colors(p, work.counts[root, : len(favor)])
    work.counts[root, 0], sizes[top], heaps[root] = top, 1, pack_valued(0, root)
    store(facts, root, splat(_FACTS, 0))
    facts[root, ORIGIN] = pack_valued(_GUESSED, pack_origin(root, 0))
    last, tried = NO_ORIGIN, 0
    for tiles in range(top, bias.horizon, -1):
        first, end = tiles * breadth, tiles * breadth + sizes[tiles]
        heap.sort_descending(heaps, first, sizes[tiles])
        floor = -BEYOND  # until one node has tried all its moves, so that some line goes on
        child, queued = spare, 0
        for rank in range(first, end):
            queue[_at(queued)] = node = unpack_valued(heaps[_at(rank)])[1]
            queued += _worth(work, node) & _GUESSED
        # Each round first settles what the one before left, so the evaluation is compiled once.
        for rank in range(first, end + 1):
            if stop[0]:
                break
            for i in range(queued):
                _evaluate(shape, guide, favor, bias, work, queue[i])
            for each in range(spare, child):
                _admit(shape, bias, work, breadth, each)
            if rank == end:
                break
            child, queued, node = spare, 0, unpack_valued(heaps[_at(rank)])[1]
            score, counts = facts[_at(node), SCORE], work.counts[_at(node), : len(favor)]
            outdone = recall(work.seen, facts[_at(node), _HASH], -BEYOND) > in_units(guide, score)
            if outdone and rank > first:  # the better way there may have found no room
                continue
            p, saved = kernel.get(work.positions, node, shape), leaders(counts, favor)[0]
            up, right = links(p)
            seeds = seeds_of(p, up, right, mechanics)
            seeds = worth_trying(p, seeds, tiles, counts, saved, bias.hold)
            n = kernel.list_groups(seeds, up, right, work.groups)
            tried += n
            most, stuck = ceiling_terms(objective, counts)
            kept = _promising(p, n, saved, work, breadth, node, floor)
            while kept >= 0:
                group, row = load(work.groups, kept, up), work.moves[_at(kept)]
                move, size, guess, kept = row[0], row[1], row[2], row[3]
                code, reached = _at(kernel.code_of(p, group)), score + objective.points[_at(size)]
                had, has = counts[code], _at(counts[code] - size)
                stays = _at(stuck - objective.stuck[had] + objective.stuck[has])
                ceiling = most - objective.most[had] + objective.most[has]
                if reached + ceiling + objective.best_ending[stays] <= best:
                    continue
                q = kernel.after(p, group, mechanics)
                key, origin = digest(q), pack_origin(node, kernel.first_spot(group))
                if recall(work.seen, key, -BEYOND) >= in_units(guide, reached):
                    continue
                note(work.seen, key, in_units(guide, reached))
                store(work.counts, child, load(work.counts, node, _COUNTS))
                work.counts[_at(child), 0], work.counts[_at(child), code] = tiles - size, has
                up, right = links(q)
                if not nonzero_lanes(seeds_of(q, up, right, mechanics)):
                    reached += final_value(objective, work.counts[child, : len(favor)])
                    if reached > best:
                        best, last = reached, origin
                    continue
                kernel.put(work.positions, child, shape, q)
                row = facts[_at(child)]
                row[SCORE], row[_HASH], row[_MOVE] = reached, key, move
                row[ORIGIN] = pack_valued(_worth(work, node) + guess | _GUESSED, origin)
                queue[_at(queued)] = child
                queued += (guess == BEYOND) | (size >= _LARGE)
                child += 1
            if sizes[tiles] == breadth:
                floor = unpack_valued(heaps[_at(end - 1)])[0] - _SLIP
    length = 0
    while last != NO_ORIGIN:
        node, work.line[length] = unpack_origin(last)
        length += 1
        last = unpack_valued(facts[node, ORIGIN])[1] if node != root else NO_ORIGIN
    return best, length, tried
