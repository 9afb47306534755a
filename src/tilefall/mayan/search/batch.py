"""The steps of the Mayan search, each done for a batch of nodes. depth_first.py calls them in turn.

A move *swaps* two neighboring tiles, or *drops* one into an empty cell beside it. A *run*, three or
more of one color in a line, then vanishes. The tiles above fall and may make more runs: that is the
*cascade*. A position is a vector with a lane for each column and four bits for each cell.

A *node* is a line of moves and the position that it reaches. A *batch* is an array of nodes whose
lines have one length, in order. A `mask` picks some of them, with a bit for each. Each step is a
short loop over a mask and returns its verdicts as masks too, so that the processor has no branch to
predict and can work on several nodes at once. For the same reason, `bits & -int64(test)` stands for
`bits if test else 0`. `moves_left` counts the moves that may follow a node.

The steps share these arguments:

iteration       the settings of one search to one depth (ITERATION in depth_first.py)
effects         what each move does, by its number (moves.py)
costs, wastes   the tables of the lower bound (lower_bound.py). It counts *hops*, each one tile
                crossing a border between columns. A move makes two at most, and a node's *slack*
                is the number of hops that it has to spare. A move *wastes* what it uses of that.

The answer is the first line, in the order of the moves, that clears the board. A line may be pruned
only if it cannot be the answer. Either the lower bound says that it cannot clear the board in time,
or a *better* line reaches the same position and could finish in the same way. A better line is an
earlier one of the same length or, unless the solution must have an exact length, a shorter one. The
transposition table finds such lines, and sleep sets avoid most of them sooner.

Sleep sets, a kind of partial-order reduction. Two moves at opposite ends of the board usually give
the same position in either order, and only one order need be searched. So each node has a set of
moves that are *asleep* and are not tried there. Call a move *quiet* if it makes no run. Let m be a
quiet move, and c another move of the same position that does not conflict with it (moves.py). Then
c is asleep after m in three cases:

Rule 1. c is quiet and sorts before m. "m, c" puts the same tiles in the same cells as the earlier
        "c, m", so whatever cascade follows is the same.
Rule 2. c is quiet and was asleep already. "m, c" is as useless as "c, m", for the same reason.
Rule 3. The lower bound has pruned c. A solution that starts "m, c" takes the same tiles across the
        same borders as if c came first. The bound ignores their order, and has found that too few
        moves remain for that.

Unless the length is exact, the move that undoes m is asleep too: a shorter line ends there.
"""

import ctypes
from typing import Any

from tilefall.mayan import kernel
from tilefall.mayan.encoding import lane_and_bit, move_at
from tilefall.mayan.kernel import LANES, as_vector
from tilefall.mayan.search import lower_bound, transpositions
from tilefall.mayan.search.moves import apply_effect, changing_moves, null_moves, quiet_swaps
from tilefall.mayan.search.pattern_database import PRICINGS
from tilefall.native.jit import compiled, inlined
from tilefall.native.memory import Array, record
from tilefall.native.simd import (
    Vector,
    int64,
    lane,
    load,
    lowest_bit,
    nonzero_lanes,
    splat,
    store,
    uint64,
    zeros,
)

SIZE = 63  # nodes in a batch; a mask leaves out the sign bit
_HISTOGRAMS = kernel.MAX_COLORS + 1  # colors count from 1

# With fewer moves left plus slack than this, searching a node again is quicker than the table.
_WORTH_A_LOOKUP = 4


def _node_type(lane_type: Any) -> Any:
    vector = lane_type * LANES
    return record(
        f"Node{ctypes.sizeof(lane_type)}",
        position=vector,
        untried=vector,  # a set of moves, with a bit for each cell and kind of move
        # At first the node's own sleep set. While its children are made, this becomes the set that
        # the next child inherits, less the moves that conflict with that child's move.
        asleep=vector,
        totals=ctypes.c_uint8 * PRICINGS,  # the lower bound under each way of pricing the hops
        histograms=ctypes.c_uint32 * _HISTOGRAMS,  # each color's tiles by column, for the bound
        parent=ctypes.c_uint32,  # an index in the batch of the lines that are one move shorter
        move=ctypes.c_uint32,  # the last of the line
        color=ctypes.c_uint32,  # of the tile that it moved
        other_color=ctypes.c_uint32,  # of the tile that it swapped with, or 0
        bucket=ctypes.c_uint64,  # in the transposition table
        padding=ctypes.c_uint64,  # to a multiple of 32 bytes, which keeps the vectors aligned
    )


NODE_TYPES = {each: _node_type(each) for each in (kernel.SMALL_LANE, kernel.LARGE_LANE)}


@inlined
def _pop(mask: int) -> tuple[int, int]:
    """The index of the first node, and the mask of the others."""
    index = lowest_bit(mask) & 63  # the `&` shows the compiler that the index is not negative
    return index, mask & (mask - 1)


@inlined
def _totals(node: Any) -> Vector:
    return load(node.totals, 0, zeros(node.totals, PRICINGS))


@inlined
def _have_no_run(iteration: Any, parents: Array, moves_left: int) -> bool:
    """Whether the parents are free of runs, as sleep sets need. Only the root can have a run."""
    return moves_left + 1 < iteration.depth or not kernel.has_run(as_vector(parents[0].position))


@compiled
def list_children(
    iteration: Any,
    parents: Array,
    mask: int,
    children: Array,
    moves_left: int,
    effects: Array,
    costs: Array,
) -> tuple[int, int]:
    """Fill `children` with the next untried moves of the parents in `mask`, without making them.

    Returns the children that the lower bound allows, and the parents that have moves left to try.
    """
    k = 0  # the next child
    pruned = 0
    vertical = iteration.vertical != 0  # whether the rules allow vertical swaps
    have_no_run = _have_no_run(iteration, parents, moves_left)
    while mask and k < SIZE:
        index, later_parents = _pop(mask)
        parent = parents[index]
        position = as_vector(parent.position)
        parent_totals = _totals(parent)

        # Step 1. Of the parent's sleep set, only quiet swaps are passed on (rule 2). Quiet drops
        # could be too; leaving them out only prunes less.
        quiet = quiet_swaps(position, vertical) & -int64(have_no_run)
        store(parent.asleep, 0, as_vector(parent.asleep) & quiet)

        columns = nonzero_lanes(as_vector(parent.untried))  # a bit for each that has moves
        while columns and k < SIZE:
            # Step 2. Take the first untried move.
            x = lowest_bit(columns) & 63
            moves = int64(parent.untried[x])
            later_moves = moves & (moves - 1)
            parent.untried[x] = later_moves
            columns &= columns - (later_moves == 0)  # clears the lowest bit if that was the last
            move = move_at(x, lowest_bit(moves))

            # Step 3. Update the lower bound incrementally. A move changes the histograms of its
            # two colors, unless they are the same color.
            effect = effects[uint64(move)]
            child = children[uint64(k)]
            color = (parent.position[x] >> effect.from_bit) & 15
            other = (parent.position[effect.to_x] >> effect.to_bit) & 15
            differ = -int64(color != other)
            histograms = parent.histograms
            totals = parent_totals + lower_bound.cost_change(
                position, histograms[color], effect.hop & differ, costs
            )
            totals += lower_bound.cost_change(
                position, histograms[other], effect.other_hop & differ, costs
            )

            # Step 4. Record the child, and prune it if it needs too many moves.
            store(child.totals, 0, totals)
            child.parent = index
            child.move = move
            child.color = color
            child.other_color = other
            pruned |= int64(lower_bound.exceeds(totals, moves_left)) << k
            k += 1
        mask = mask if columns else later_parents
    allowed = ~(-1 << k) ^ pruned

    # Step 5. A pruned move is asleep for its siblings (rule 3).
    while pruned:
        k, pruned = _pop(pruned)
        x, bit = lane_and_bit(children[k].move)
        parents[children[k].parent].asleep[x] |= 1 << bit
    return allowed, mask


@compiled
def make_moves(
    iteration: Any, parents: Array, children: Array, mask: int, moves_left: int, effects: Array
) -> int:
    """Make the children's moves and let tiles fall. Returns those with a run, not yet removed."""
    with_run = 0
    forbid_undo = -int64(not iteration.exact and _have_no_run(iteration, parents, moves_left))
    while mask:
        k, mask = _pop(mask)
        child = children[k]
        parent = parents[child.parent]
        effect = effects[child.move]
        color, other = child.color, child.other_color

        # Step 1. Move the tile, in the position and in the histograms.
        position = apply_effect(as_vector(parent.position), effect, color ^ other)
        store(child.position, 0, position)
        histograms = load(parent.histograms, 0, zeros(parent.histograms, _HISTOGRAMS))
        store(child.histograms, 0, histograms)
        child.histograms[color] += effect.hop
        child.histograms[other] += effect.other_hop

        # Step 2. The child inherits the sleep set. Moves that conflict with its own wake up.
        inherited = as_vector(parent.asleep)
        has_run = int64(kernel.has_run(position))
        still_asleep = inherited & ~as_vector(effect.conflicting)
        store(child.asleep, 0, still_asleep | (as_vector(effect.undo) & forbid_undo))

        # Step 3. If this move is quiet, it is asleep for its later siblings (rule 1).
        if_quiet = has_run - 1  # all ones, or 0
        store(parent.asleep, 0, inherited | (as_vector(effect.itself) & if_quiet))
        with_run |= has_run << k
    return with_run


@compiled
def play_cascades(nodes: Array, mask: int) -> int:
    """Remove the nodes' runs and empty their sleep sets. Returns the nodes that are cleared."""
    cleared = 0
    while mask:
        k, mask = _pop(mask)
        position = as_vector(nodes[k].position)
        position = kernel.cascade(position, kernel.runs(position))
        store(nodes[k].position, 0, position)
        store(nodes[k].asleep, 0, splat(position, 0))
        cleared |= int64(nonzero_lanes(position) == 0) << k
    return cleared


@compiled
def recompute_bounds(
    colors: int, nodes: Array, mask: int, moves_left: int, costs: Array, wastes: Array
) -> tuple[int, int]:
    """Compute the nodes' histograms and lower bounds from scratch.

    Returns the nodes that can never be cleared, and the others that need more than `moves_left`.
    """
    lost = too_far = 0
    while mask:
        k, mask = _pop(mask)
        node = nodes[k]
        totals, is_lost = lower_bound.total_costs(
            as_vector(node.position), colors, node.histograms, costs, wastes
        )
        store(node.totals, 0, totals)
        lost |= int64(is_lost) << k
        too_far |= int64(lower_bound.exceeds(totals, moves_left)) << k
    return lost, too_far & ~lost


@compiled
def find_transpositions(
    iteration: Any, nodes: Array, mask: int, moves_left: int, stamp: int, table: Array
) -> int:
    """The nodes whose positions a better line has reached. The others are stored in the table.

    `stamp` says how long their lines are and how early they come (transpositions.py).
    """
    first_stamp = iteration.first_stamp
    exact = iteration.exact != 0

    # Step 1. Pick the nodes that have enough search below them to be worth a look-up.
    picked = 0
    while mask:
        k, mask = _pop(mask)
        freedom = moves_left + lower_bound.slack(_totals(nodes[k]), moves_left)
        picked |= int64(freedom >= _WORTH_A_LOOKUP) << k

    # Step 2. Prefetch all their buckets, so that the waits for memory overlap.
    mask = picked
    while mask:
        k, mask = _pop(mask)
        position = as_vector(nodes[k].position)
        nodes[k].bucket = transpositions.prefetch_bucket(table, position, stamp, exact)

    # Step 3. Probe the table.
    found = 0
    while picked:
        k, picked = _pop(picked)
        position = as_vector(nodes[k].position)
        bucket = table[nodes[k].bucket]
        is_known = transpositions.probe_and_store(bucket, position, stamp, first_stamp, exact)
        found |= int64(is_known) << k
    return found


@compiled
def generate_moves(
    iteration: Any, nodes: Array, mask: int, moves_left: int, wastes: Array
) -> tuple[int, bool]:
    """Give each node its untried moves, less those that can be ruled out all at once.

    Returns the nodes that have any, and whether the lower bound may prune a move of some node. If
    the bound never prunes one, the caller knows that a deeper search would find nothing either.
    """
    width = iteration.width
    colors = iteration.colors
    vertical = iteration.vertical != 0
    is_root = moves_left == iteration.depth
    # A null move swaps two tiles of one color. It is of use only to make a line longer, or at the
    # root, where it sets off any run that the given board has.
    allow_null_move = iteration.exact or is_root
    with_moves = 0
    near_limit = False
    while mask:
        k, mask = _pop(mask)
        node = nodes[k]
        position = as_vector(node.position)
        totals = _totals(node)
        asleep = as_vector(node.asleep)
        # A move raises the bound by one at most, so with two to spare it prunes no move here.
        near_limit |= (moves_left < 2) | lower_bound.exceeds(totals, moves_left - 2)

        # Step 1. Take the legal moves that waste no more than the lower bound leaves to spare.
        slack = lower_bound.slack(totals, moves_left)
        cell_wastes = lower_bound.cell_wastes(position, colors, node.histograms, wastes)
        affordable = lower_bound.affordable(cell_wastes, slack)
        moves = changing_moves(position, width, vertical, affordable)

        # Step 2. Add a null move. All give the same position, so the first is enough. At the root
        # it must be the first that is not asleep: there the sleep set holds the opening moves that
        # the caller has excluded. A null move makes no hop, so it uses up a slack of 2.
        if allow_null_move and slack >= 2:
            moves |= _first_move(null_moves(position, vertical) & ~(asleep & -int64(is_root)))

        # Step 3. The last move must make a run, except at the root, which may have one already.
        if moves_left == 1 and not is_root:
            moves &= ~quiet_swaps(position, vertical)

        # Step 4. Leave out the sleep set.
        store(node.untried, 0, moves & ~asleep)
        with_moves |= int64(nonzero_lanes(moves & ~asleep) != 0) << k
    return with_moves, near_limit


@inlined
def _first_move(moves: Vector) -> Vector:
    """The set that holds only the first of `moves`. It is empty if they are."""
    x = lowest_bit(nonzero_lanes(moves) | (1 << (LANES - 1)))
    return kernel.in_column(moves, x, lane(moves, x) & -lane(moves, x))
