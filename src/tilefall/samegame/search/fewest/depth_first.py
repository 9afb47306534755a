"""One round of IDA*: a compiled depth-first search for a line of a given length that clears.

It needs columns that never close. A line is pruned for three reasons only.

- Lower bound: the pattern databases say that the moves left are too few.
- Partial-order reduction: its last move lies to the left of the one before, with a column between
  them. Two such moves do the same in either order, so every solution can be sorted into one that
  has no such pair. Each move must thus reach as far right as a certain column, `min_column`.
- Transposition table: some thread has entered the same position with at least as many moves left
  and no higher `min_column`. That thread may still be at work there, but a round ends only when all
  have finished. Every move takes tiles away, so no position waits on itself.

The table thus also shares out the work: all threads start at the root, and each skips what another
has entered. An entry is a whole position, as the states of its columns (column_states.py), so a
hash collision cannot spoil a proof. Its last word holds the moves left and `min_column`, and is
also its lock: a thread swaps it for _LOCKED while it is there, and others do without the entry.
"""

from typing import NamedTuple

import numpy as np

from tilefall.native.jit import entry, inlined
from tilefall.native.memory import aligned
from tilefall.native.simd import (
    bit_count,
    digest,
    exchange,
    greater,
    lane_numbers,
    load,
    lowest_bit,
    nonzero_lanes,
    prefetch,
    release,
    splat,
    store,
    zeros,
)
from tilefall.samegame import kernel
from tilefall.samegame.kernel import Array, Mechanics, Shape, unsigned
from tilefall.samegame.packing import PackedMoves
from tilefall.samegame.search.fewest.column_states import MAX_HEIGHT, MAX_WIDTH, ColumnStates
from tilefall.samegame.search.fewest.pattern_database import MOVE_COST, Databases

# Why `search_length` returned.
PAUSED = 0
SOLVED = 1
EXHAUSTED = 2

_STATE_LANES = 16  # of 16 bits: one for each column, and four that make room for the last word
_ENTRY_WORDS = 4
_LOCKED = -1
_SPLIT_DEPTH = 2  # every thread expands the nodes before this depth
_MAX_MOVES = MAX_WIDTH * MAX_HEIGHT  # from one position, and in one line


class Stack(NamedTuple):
    """One thread's state. The nodes that wait at depth d are next_nodes[d] up to end_nodes[d]."""

    states: Array  # [node, x]: the state of each column
    groups: Array  # [node]: the mask of the move that leads to it
    positions: Array  # [depth]: the current line's positions
    next_nodes: Array
    end_nodes: Array
    indices: Array  # [window]: the newest position's entry in the pattern databases
    depth: Array  # one number: where the search has paused


def new_stack(shape: Shape, start: Array, states: ColumnStates) -> Stack:
    nodes = _MAX_MOVES**2 // 2 + _MAX_MOVES  # a node has no more children than tiles
    depths = _MAX_MOVES + 2
    stack = Stack(
        states=aligned((nodes, _STATE_LANES), np.uint16),
        groups=aligned((nodes, start.shape[2]), start.dtype),
        positions=kernel.new_positions(depths, shape),
        next_nodes=np.zeros(depths, np.int64),
        end_nodes=np.zeros(depths, np.int64),
        indices=np.zeros(depths, np.int64),
        depth=np.zeros(1, np.int64),
    )
    # Node 0 is the root. A full column has its highest state.
    stack.states[0, : len(states.counts)] = states.counts - 1
    stack.positions[0] = start[0]
    stack.end_nodes[0] = 1
    return stack


def new_table(memory: int) -> Array:
    """A transposition table of up to `memory` bytes, with at least one entry."""
    fitting = max(memory // (8 * _ENTRY_WORDS), 1)
    return aligned((1 << (fitting.bit_length() - 1), _ENTRY_WORDS), np.int64)


def solution(stack: Stack) -> PackedMoves:
    """The line at which `search_length` has returned SOLVED."""
    nodes = stack.next_nodes[1 : stack.depth[0] + 1] - 1
    moves = []
    for group in stack.groups[nodes].tolist():
        x = next(x for x, rows in enumerate(group) if rows)
        moves.append(kernel.pack_cell(x, group[x].bit_length() - 1))
    return tuple(moves)


@inlined
def _table_index(table: Array, stack: Stack, node: int) -> int:
    states = load(stack.states, node, zeros(stack.states, _STATE_LANES))
    return digest((states,)) & (len(table) - 1)


@inlined
def _was_entered(table: Array, stack: Stack, node: int, moves_left: int, min_column: int) -> bool:
    """Whether the node's position has been entered with as much freedom. If not, it is recorded."""
    slot = table[unsigned(_table_index(table, stack, node))]
    like = zeros(stack.states, _STATE_LANES)
    old_word = exchange(slot, _ENTRY_WORDS - 1, _LOCKED)
    if old_word == _LOCKED:
        return False
    # With ones in the last word's lanes, the vector matches a locked entry and keeps it locked.
    own_states = load(stack.states, node, like)
    states = own_states | greater(lane_numbers(like), splat(like, MAX_WIDTH - 1))
    old_moves_left, old_min_column = divmod(old_word, _STATE_LANES)
    is_same = nonzero_lanes(load(slot, 0, like) ^ states) == 0
    entered = is_same & (old_moves_left >= moves_left) & (old_min_column <= min_column)
    store(slot, 0, states)
    release(slot, _ENTRY_WORDS - 1, old_word if entered else moves_left * _STATE_LANES + min_column)
    return entered


@entry
def search_length(
    shape: Shape,
    mechanics: Mechanics,
    columns: ColumnStates,
    databases: Databases,
    table: Array,
    stack: Stack,
    length: int,
    max_tried: int,
) -> tuple[int, int]:
    """Go on looking for a line of up to `length` moves that clears the board.

    Returns SOLVED, EXHAUSTED or, after about `max_tried` moves, PAUSED; and the moves tried.
    """
    states, groups, positions, next_nodes, end_nodes, indices, paused_depth = stack
    depth = paused_depth[0]
    tried = 0
    windows = len(databases.starts)
    while tried < max_tried:
        # Step 1. Take the next node at this depth, or backtrack if there is none.
        if next_nodes[depth] == end_nodes[depth]:
            if depth == 0:
                return EXHAUSTED, tried
            depth -= 1
            continue
        node = next_nodes[depth]
        moves_left = length - depth
        next_nodes[depth] += 1
        last_group = load(groups, node, shape[0])
        min_column = max(lowest_bit(nonzero_lanes(last_group)) - 1, 0) if depth else 0

        # Step 2. Transposition table. A node with no move left has passed the bound, so its board
        # is empty. It is not looked up, as it would match an entry that was never used.
        may_be_shared = depth >= _SPLIT_DEPTH and moves_left > 0
        if may_be_shared and _was_entered(table, stack, node, moves_left, min_column):
            continue

        # Step 3. Make the move that leads to the node, and stop if it clears the board.
        p = kernel.load_position(positions, max(depth - 1, 0), shape)
        p = kernel.remove_and_fall(p, last_group)
        kernel.store_position(positions, depth, shape, p)
        if not nonzero_lanes(kernel.occupied(p)):
            paused_depth[0] = depth
            return SOLVED, tried

        # Step 4. Find the node in each pattern database. A child's index then differs only by the
        # columns that its move touches.
        for w in range(windows):
            indices[w] = databases.starts[w]
            for x in range(len(databases.strides)):
                indices[w] += databases.strides[x, w] * states[unsigned(node), x]

        # Step 5. Move generation, with partial-order reduction. Unless every tile is a seed, a
        # group's seeds may stop one column short of its right end.
        child = end_nodes[depth]
        up, right = kernel.links(p)
        seeds = kernel.move_seeds(p, up, right, mechanics)
        seeds &= greater(lane_numbers(up), splat(up, min_column - 1 - (mechanics.smallest > 1)))
        while moves_left > 0 and nonzero_lanes(seeds):
            group = kernel.flood_fill(kernel.cell_mask(up, kernel.first_cell(seeds)), up, right)
            seeds &= ~group
            tried += 1

            # Step 6. Look up the child's column states. Its bitboards wait until step 3.
            store(groups, child, group)
            store(states, child, load(states, node, zeros(states, _STATE_LANES)))
            touched = nonzero_lanes(group)
            left = lowest_bit(touched)
            past_right = left + bit_count(touched)
            for x in range(left, past_right):
                row = columns.first_row[unsigned(x)] + states[unsigned(node), unsigned(x)]
                removed = groups[unsigned(child), unsigned(x)]
                states[unsigned(child), unsigned(x)] = columns.next_state[unsigned(row), removed]

            # Step 7. Keep the child only if its lower bound fits in the moves left.
            cost = 0
            for w in range(windows):
                index = indices[w]
                for x in range(left, past_right):
                    new_state = np.int64(states[unsigned(child), unsigned(x)])
                    old_state = np.int64(states[unsigned(node), unsigned(x)])
                    index += databases.strides[unsigned(x), w] * (new_state - old_state)
                cost += databases.costs[unsigned(index)]
            if cost <= MOVE_COST * (moves_left - 1):
                prefetch(table, _table_index(table, stack, child) * _ENTRY_WORDS)
                child += 1

        # Step 8. Go on with the children.
        depth += 1
        next_nodes[depth] = end_nodes[depth - 1]
        end_nodes[depth] = child
    paused_depth[0] = depth
    return PAUSED, tried
