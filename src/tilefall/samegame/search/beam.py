"""Beam search from one SameGame position to the end of the game, compiled.

A node's *value* is its score so far plus the network's estimate of the points to come. The search
keeps a *bucket* of the best `beam_width` nodes for each number of tiles left, and expands the
buckets from the fullest down. So a node competes only with others that are as far along, and every
way to reach a position is known before it is expanded.

The network takes half of the time, so it is avoided in two ways. Both use a cache of how much each
move changed the value in similar positions, its *gain* (gain_cache.py):

- Futility pruning: a move whose cached gain is too low to get its child into a bucket is skipped.
- Lazy evaluation: most other children enter their bucket with their parent's value plus the cached
  gain. The network sees only those that are still there when the bucket's turn comes.

A gain is cached under two keys. The *wide* key hashes the move's columns and their neighbors. The
*narrow* key, its lower half, leaves the neighbors out. That hits more often, but is trusted only
for pruning.

A node is an index into the arrays of `work` (workspace.py). `work.counts[node]` has its number of
tiles, and then that of each color, by its code from 1. Its *edge* is its parent and the move from
there, packed into one number. A *line* is the moves to the end of a game. Values are whole numbers,
with UNIT to a point (evaluation.py).

The bucket for t tiles is the part of `work.heaps` from t * beam_width on. It is a min-heap, so its
worst node is first. `pack_ranked(value, node)` makes its items, integers that sort by value.
"""

from typing import NamedTuple

import numpy as np

from tilefall.native.jit import entry, inlined
from tilefall.native.simd import count, digest, load, nonzero_lanes, select, splat, store
from tilefall.samegame import kernel
from tilefall.samegame.kernel import Array, Mechanics, Position, Shape, unsigned
from tilefall.samegame.objective import Objective, final_value, upper_bound_terms
from tilefall.samegame.search import heap
from tilefall.samegame.search.bitfields import (
    NO_EDGE,
    pack_edge,
    pack_ranked,
    unpack_edge,
    unpack_ranked,
)
from tilefall.samegame.search.evaluation import (
    INFINITY,
    UNIT,
    Evaluator,
    estimate,
    in_units,
    leading_colors,
    without_tabu_color,
)
from tilefall.samegame.search.gain_cache import (
    UNKNOWN,
    cached_gains,
    column_hashes,
    move_key,
    record_gain,
)
from tilefall.samegame.search.hash_table import probe, record, scramble
from tilefall.samegame.search.workspace import (
    COUNTS_VECTOR,
    HASH,
    MOVE_KEY,
    RECORD_VECTOR,
    SCORE,
    VALUE_AND_EDGE,
    Workspace,
)

NO_LINE = -(1 << 62)  # as `best`, this lets any line count as better

# Futility margins. A child whose bucket is full must be expected to beat the worst there by this.
_FULL_BUCKET_MARGIN = 6 * UNIT
# If its bucket is *open*, with room left, it may be this far below the worst in its parent's.
_OPEN_BUCKET_MARGIN = 100 * UNIT
# A move seldom gains this much more than its narrow key says.
_NARROW_KEY_MARGIN = 40 * UNIT

_LARGE_GROUP = 8  # a move of this size changes too much for lazy evaluation
_UNEVALUATED = 1  # the lowest bit of a value says that it comes from the gain cache


class BeamOptions(NamedTuple):
    """Settings that make one beam search take another course than the next.

    The *first* and *second* color are a position's two commonest, after each color's count is
    multiplied by its entry in the search's `color_weights`.
    """

    tabu_threshold: int  # the first color is left alone while more other tiles than this remain
    noise: int = 0  # each value goes up or down by as much as this
    seed: int = 0  # of the noise
    first_bias: int = 0  # units added for each point that the first color would score as one group
    second_bias: int = 0  # the same for the second color
    stop_at_tiles: int = 0  # training ends a search early, at so many tiles left


@entry
def beam_search(
    shape: Shape,
    start: Array,
    mechanics: Mechanics,
    objective: Objective,
    evaluator: Evaluator,
    color_weights: Array,
    options: BeamOptions,
    work: Workspace,
    best: int,
    stop: Array,
) -> tuple[int, int, int]:
    """Look for a line from `start` that scores more than `best`. Setting `stop[0]` ends it early.

    Returns the best score, the length of its line (0 if none was better) and the number of moves
    tried. The line is in `work.line`, last move first, each as a packed cell of its group.
    """
    records = work.records
    heaps = work.heaps
    bucket_sizes = work.bucket_sizes
    to_evaluate = work.to_evaluate
    start_tiles = len(bucket_sizes) - 1
    first_child = len(heaps)  # the nodes after all buckets hold children until they are admitted
    beam_width = len(heaps) // len(bucket_sizes)

    # Step 1. Put the root into the fullest bucket.
    root = start_tiles * beam_width
    p = kernel.load_position(start, 0, shape)
    kernel.store_position(work.positions, root, shape, p)
    kernel.count_colors(p, work.counts[root, : len(color_weights)])
    work.counts[root, 0] = start_tiles
    bucket_sizes[start_tiles] = 1
    heaps[root] = pack_ranked(0, root)
    store(records, root, splat(RECORD_VECTOR, 0))
    records[root, VALUE_AND_EDGE] = pack_ranked(_UNEVALUATED, pack_edge(root, 0))
    best_last_edge = NO_EDGE
    tried = 0

    for tiles in range(start_tiles, options.stop_at_tiles, -1):
        # Step 2. Sort the bucket, best first, and queue its nodes that are not yet evaluated.
        bucket_start = tiles * beam_width
        bucket_end = tiles * beam_width + bucket_sizes[tiles]
        heap.sort_descending(heaps, bucket_start, bucket_sizes[tiles])
        open_bucket_cutoff = -INFINITY  # none for the first node, so that some line goes on
        child = first_child
        queued = 0
        for rank in range(bucket_start, bucket_end):
            node = unpack_ranked(heaps[unsigned(rank)])[1]
            to_evaluate[unsigned(queued)] = node
            queued += _value_of(work, node) & _UNEVALUATED

        # The loop has one more pass than the bucket has nodes. Each pass begins with what the one
        # before left over, so that the large evaluation is inlined in only one place.
        for rank in range(bucket_start, bucket_end + 1):
            if stop[0]:
                break

            # Step 3. Evaluate the queued nodes, and admit the last node's children to the buckets.
            for i in range(queued):
                _evaluate(shape, evaluator, color_weights, options, work, to_evaluate[i])
            for waiting in range(first_child, child):
                _admit(shape, options, work, beam_width, waiting)
            if rank == bucket_end:
                break
            child = first_child
            queued = 0

            # Step 4. Take the next node, unless the transposition table knows a better way to it.
            # That way may have found no room, so the bucket's best node is expanded in any case.
            node = unpack_ranked(heaps[unsigned(rank)])[1]
            score = records[unsigned(node), SCORE]
            counts = work.counts[unsigned(node), : len(color_weights)]
            best_known = probe(work.transpositions, records[unsigned(node), HASH], -INFINITY)
            if best_known > in_units(evaluator, score) and rank > bucket_start:
                continue

            # Step 5. List the moves, by growing a group from each of the `seeds` (kernel.py).
            # Early on, the first color is tabu: it is not played, so that it can gather.
            p = kernel.load_position(work.positions, node, shape)
            first_color = leading_colors(counts, color_weights)[0]
            up, right = kernel.links(p)
            seeds = kernel.move_seeds(p, up, right, mechanics)
            seeds = without_tabu_color(p, seeds, tiles, counts, first_color, options.tabu_threshold)
            moves = kernel.list_groups(seeds, up, right, work.groups)
            tried += moves
            max_points, unremovable = upper_bound_terms(objective, counts)

            # Step 6. Futility pruning.
            move = _prune_futile(p, moves, first_color, work, beam_width, node, open_bucket_cutoff)

            while move >= 0:
                group = load(work.groups, move, up)
                candidate = work.candidates[unsigned(move)]
                key = candidate[0]
                size = candidate[1]
                gain = candidate[2]
                move = candidate[3]

                # Step 7. Upper bound pruning. Each color gives at most its `max_points`, and its
                # tiles stay if they are too few for a group. Both are summed over the colors, so
                # only the moved color's share is replaced. `best_ending[n]` is the most that the
                # end of the game gives with n tiles left or more.
                code = unsigned(kernel.code_of(p, group))
                new_score = score + objective.points[unsigned(size)]
                before = counts[code]
                after = unsigned(counts[code] - size)
                staying = unremovable - objective.unremovable[before] + objective.unremovable[after]
                to_come = max_points - objective.max_points[before] + objective.max_points[after]
                if new_score + to_come + objective.best_ending[unsigned(staying)] <= best:
                    continue

                # Step 8. Make the move, and look the child up in the transposition table.
                q = kernel.make_move(p, group, mechanics)
                child_hash = digest(q)
                edge = pack_edge(node, kernel.first_cell(group))
                best_known = probe(work.transpositions, child_hash, -INFINITY)
                if best_known >= in_units(evaluator, new_score):
                    continue
                record(work.transpositions, child_hash, in_units(evaluator, new_score))
                store(work.counts, child, load(work.counts, node, COUNTS_VECTOR))
                work.counts[unsigned(child), 0] = tiles - size
                work.counts[unsigned(child), code] = after

                # Step 9. If the game is over, compare its score with the best.
                up, right = kernel.links(q)
                if not nonzero_lanes(kernel.move_seeds(q, up, right, mechanics)):
                    new_score += final_value(objective, work.counts[child, : len(color_weights)])
                    if new_score > best:
                        best = new_score
                        best_last_edge = edge
                    continue

                # Step 10. Lazy evaluation. Keep the child for step 3, with a value from its cached
                # gain. It is queued for the network only if that value is missing or unreliable.
                kernel.store_position(work.positions, child, shape, q)
                child_record = records[unsigned(child)]
                child_record[SCORE] = new_score
                child_record[HASH] = child_hash
                child_record[MOVE_KEY] = key
                predicted = (_value_of(work, node) + gain) | _UNEVALUATED
                child_record[VALUE_AND_EDGE] = pack_ranked(predicted, edge)
                to_evaluate[unsigned(queued)] = child
                queued += (gain == UNKNOWN) | (size >= _LARGE_GROUP)
                child += 1

            if bucket_sizes[tiles] == beam_width:
                worst = unpack_ranked(heaps[unsigned(bucket_end - 1)])[0]
                open_bucket_cutoff = worst - _OPEN_BUCKET_MARGIN

    # Step 11. Follow the best line's edges back to the root.
    length = 0
    edge = best_last_edge
    while edge != NO_EDGE:
        node, work.line[length] = unpack_edge(edge)
        length += 1
        edge = unpack_ranked(records[node, VALUE_AND_EDGE])[1] if node != root else NO_EDGE
    return best, length, tried


@inlined
def color_bias(
    options: BeamOptions, evaluator: Evaluator, first_count: int, second_count: int
) -> int:
    """The units that the options add for keeping so many tiles of the two leading colors."""
    return (
        options.first_bias * evaluator.potential[first_count]
        + options.second_bias * evaluator.potential[second_count]
    )


@inlined
def _value_of(work: Workspace, node: int) -> int:
    return unpack_ranked(work.records[unsigned(node), VALUE_AND_EDGE])[0]


@inlined
def _evaluate(
    shape: Shape,
    evaluator: Evaluator,
    color_weights: Array,
    options: BeamOptions,
    work: Workspace,
    node: int,
) -> None:
    """Give a node its value by the network, and cache the gain of the move that led to it."""
    counts = work.counts[unsigned(node), : len(color_weights)]
    node_record = work.records[unsigned(node)]
    leading = leading_colors(counts, color_weights)
    p = kernel.load_position(work.positions, node, shape)
    edge = unpack_ranked(node_record[VALUE_AND_EDGE])[1]
    value = in_units(evaluator, node_record[SCORE])
    value += color_bias(options, evaluator, counts[leading[0]], counts[leading[1]])
    tiles = np.int64(counts[0])
    value += estimate(
        p, tiles, counts, leading, evaluator, work.network_scratch, work.embedding_cache
    )
    node_record[VALUE_AND_EDGE] = pack_ranked(value & ~_UNEVALUATED, edge)
    parent = unpack_edge(edge)[0]
    record_gain(work.gain_cache, node_record[MOVE_KEY], value - _value_of(work, parent))


@inlined
def _admit(
    shape: Shape, options: BeamOptions, work: Workspace, beam_width: int, child: int
) -> None:
    """Copy a child into its bucket if there is room, or over the worst node if it is better.

    The noise changes only its rank in the bucket, and not the value that its children build on.
    """
    random = scramble(work.records[unsigned(child), HASH] ^ options.seed) >> 54  # -512 to 511
    value = _value_of(work, child) + (options.noise * random >> 9)
    tiles = work.counts[unsigned(child), 0]
    bucket_start = tiles * beam_width
    size = work.bucket_sizes[tiles]
    worst, node = unpack_ranked(work.heaps[unsigned(bucket_start)])
    if size < beam_width:
        node = bucket_start + size
        work.bucket_sizes[tiles] = size + 1
        heap.push(work.heaps, bucket_start, size, pack_ranked(value, node))
    elif value > worst:
        heap.replace_least(work.heaps, bucket_start, beam_width, pack_ranked(value, node))
    else:
        return
    p = kernel.load_position(work.positions, child, shape)
    kernel.store_position(work.positions, node, shape, p)
    store(work.counts, node, load(work.counts, child, COUNTS_VECTOR))
    store(work.records, node, load(work.records, child, RECORD_VECTOR))


@inlined
def _prune_futile(
    p: Position,
    moves: int,
    first_color: int,
    work: Workspace,
    beam_width: int,
    node: int,
    open_bucket_cutoff: int,
) -> int:
    """Of the moves in `work.groups`, link those worth making into a list in `work.candidates`.

    A move's row there is its wide key, its size, its cached gain, and the list's next move or -1.
    Returns the list's first move, or -1. The tests have no branches, as a CPU cannot predict them.
    """
    head = -1
    hashes = column_hashes(p)
    value = _value_of(work, node)
    tiles = work.counts[unsigned(node), 0]
    for move in range(moves):
        group = load(work.groups, move, p[0])
        key = move_key(hashes, group, first_color)
        size = count(group)
        gain, narrow_gain = cached_gains(work.gain_cache, key)
        worst = unpack_ranked(work.heaps[unsigned((tiles - size) * beam_width)])[0]
        full_bucket_cutoff = worst + _FULL_BUCKET_MARGIN
        is_full = work.bucket_sizes[unsigned(tiles - size)] == beam_width
        cutoff = select(is_full, full_bucket_cutoff, open_bucket_cutoff)
        candidate = work.candidates[move]
        candidate[0] = key
        candidate[1] = size
        candidate[2] = gain
        candidate[3] = head
        # UNKNOWN is above every gain, so a move that neither key knows is always made.
        expected = value + select(gain < UNKNOWN, gain, narrow_gain + _NARROW_KEY_MARGIN)
        head = select(expected >= cutoff, move, head)
    return head
