"""The main loop of the Mayan search: one thread's depth-first search to a given depth.

It looks for the first line that clears the board, with lines in the order of their moves' numbers.
A *node* is a line and the position that it reaches, and its *ply* is its number of moves.

For speed, the loop handles a *batch* of up to 63 nodes at a time, where a textbook search handles
one. Its stack has one batch for each ply. It fills a batch with the next children of the batch
above, prunes them, and searches everything below the survivors before it fills that batch again.
So it meets the lines of each length in order. A set of nodes of one batch is a bit mask.

With several threads, the nodes at one ply are the *tasks*. Every thread searches down to that ply
in the same way, so all meet the same tasks in the same order, and a shared counter says which
thread goes on below which. No pruning rule (batch.py) depends on what any thread has finished, so
the answer is the same on any number of threads.

All state is kept in arrays, so that the loop can pause for Python to look at the clock.
"""

import ctypes
from collections.abc import Callable, Iterable
from typing import Any

from tilefall.mayan.encoding import lane_and_bit
from tilefall.mayan.kernel import as_vector
from tilefall.mayan.search import batch
from tilefall.mayan.search.moves import effect_table
from tilefall.mayan.search.transpositions import copy_entries, pack_stamp
from tilefall.native.jit import entry, inlined
from tilefall.native.memory import Array, block, record
from tilefall.native.simd import bit_count, fetch_add, int64, lowest_bit

MAX_DEPTH = 100
PAUSED, SOLVED, EXHAUSTED = range(3)  # why the loop has returned
_INT = ctypes.c_int64

# One search of one puzzle to one depth. All its threads share this record.
ITERATION = record(
    "Iteration",
    width=_INT,
    colors=_INT,
    vertical=_INT,  # whether tiles may swap vertically
    exact=_INT,  # whether a solution must have just `depth` moves
    first_stamp=_INT,  # table entries with a lower stamp are from an earlier puzzle
    depth=_INT,
    number=_INT,  # counts up from iteration to iteration, and from puzzle to puzzle
    task_length=_INT,  # the ply of the tasks; with 0, the whole search is one task
    tasks_taken=_INT * 1,
)

# Where one thread is.
_PROGRESS = record(
    "Progress",
    ply=_INT,  # of the batch whose children come next; -1 before the start
    task=_INT,  # the number of the last task that the thread has met
    claimed_task=_INT,  # the number that it last took from `tasks_taken`
    positions=_INT,  # searched in the latest call
    depth_mattered=_INT,  # whether some line might have gone on, given more moves
    solved_node=_INT,  # where a solution ends, in the batch at ply + 1
)
_AT_START = _PROGRESS(ply=-1, task=-1, claimed_task=-1)

# The nodes of one batch that are still to be searched, as masks.
_FRAME = record(
    "Frame",
    open=_INT,  # those whose children are being made
    waiting=_INT,  # those that have not been opened yet
)


class Worker:
    """One thread's stack, and the call that runs the compiled loop on it."""

    table: Array  # the transposition table that `run` uses
    run: Callable[[], int]  # searches on for a while, and returns PAUSED, SOLVED or EXHAUSTED

    def __init__(self, lane_type: Any) -> None:
        self._progress_array = block(_PROGRESS, 1)
        self.progress = self._progress_array[0]
        self._batches = block(batch.NODE_TYPES[lane_type], MAX_DEPTH + 1, batch.SIZE)
        frames = block(_FRAME, MAX_DEPTH + 1)
        self._arrays = effect_table(lane_type), self._progress_array, frames, self._batches

    def bind(self, iteration: Array, table: Array, database: Any, positions: int) -> None:
        """Prepare `run` to search about so many `positions` at a time."""
        self.table = table
        self.run = depth_first.bound(iteration, table, table, *database, *self._arrays, positions)

    def unbind(self) -> None:
        del self.run, self.table

    def start(self, position: Array, asleep: Iterable[int] = ()) -> None:
        """Begin at `position`, where the moves `asleep` are not to be tried."""
        self._progress_array[0] = _AT_START
        root = self._batches[0][0]
        root.position = position
        root.asleep = type(position)()
        for x, bit in map(lane_and_bit, asleep):
            root.asleep[x] |= 1 << bit

    def solution(self) -> list[int]:
        """The moves that `run` has found, once it has returned SOLVED."""
        moves = []
        index = self.progress.solved_node
        for ply in range(self.progress.ply + 1, 0, -1):
            node = self._batches[ply][index]
            moves.append(node.move)
            index = node.parent
        return moves[::-1]

    def copy_table(self, iteration: Array, old: Array, new: Array, database: Any) -> None:
        """Copy this puzzle's entries from one transposition table to another."""
        depth_first(iteration, new, old, *database, *self._arrays, 0)


@entry
def depth_first(
    iteration_array: Array,
    table: Array,
    old_table: Array,
    costs: Array,
    wastes: Array,
    effects: Array,
    progress_array: Array,
    frames: Array,
    batches: Array,
    max_positions: int,
) -> int:
    """Search on until a solution, the end of the iteration, or `max_positions` more positions.

    `costs` and `wastes` are the lower bound's tables, and `effects` says what each move does.

    If `max_positions` is 0, it only copies `old_table` into `table`. That job is here because a
    kernel of its own would have to be loaded at every start.
    """
    iteration = iteration_array[0]
    progress = progress_array[0]
    if not max_positions:
        like = as_vector(batches[0, 0].position)
        copy_entries(old_table, table, like, iteration.first_stamp, iteration.exact != 0)
    progress.positions = 0
    while progress.positions < max_positions:
        ply = progress.ply
        children = batches[ply + 1]
        moves_left = iteration.depth - ply - 1  # after a child's move

        # `alive` are the children not yet pruned, and `changed` those whose lower bound must be
        # computed from scratch. At the start the root is the only child, and steps 1 to 4 are
        # skipped.
        alive = changed = int64(1)
        if ply >= 0:
            # Step 1. Find parents to expand, or else backtrack.
            frame = frames[ply]
            parents = batches[ply]
            if not frame.open:
                if frame.waiting:
                    _open_nodes(frame, ply == iteration.task_length, iteration, progress)
                elif ply == 0:
                    return EXHAUSTED
                else:
                    progress.ply -= 1
                continue

            # Step 2. List their next moves, and prune by the lower bound before making any.
            alive, frame.open = batch.list_children(
                iteration, parents, frame.open, children, moves_left, effects, costs
            )

            # Step 3. Make the moves that are left, and pass on the sleep sets.
            changed = batch.make_moves(iteration, parents, children, alive, moves_left, effects)

            # Step 4. Play out the cascades, and test for a solution.
            cleared = batch.play_cascades(children, changed)
            if cleared and not (iteration.exact and moves_left):
                progress.solved_node = lowest_bit(cleared)
                return SOLVED
        progress.positions += bit_count(alive)
        if moves_left == 0:
            continue

        # Step 5. Where tiles were removed, compute the lower bound again and prune by it.
        lost, too_far = batch.recompute_bounds(
            iteration.colors, children, changed, moves_left, costs, wastes
        )
        alive ^= lost | too_far

        # Step 6. Prune by the transposition table. Not down to the tasks, since there every thread
        # must meet the same lines.
        if ply >= iteration.task_length:
            stamp = pack_stamp(iteration.number, progress.task, ply + 1)
            alive ^= batch.find_transpositions(iteration, children, alive, moves_left, stamp, table)

        # Step 7. Generate the moves of the survivors.
        alive, near_limit = batch.generate_moves(iteration, children, alive, moves_left, wastes)
        progress.depth_mattered |= near_limit | (too_far != 0)

        # Step 8. Descend.
        progress.ply = ply + 1
        next_frame = frames[ply + 1]
        next_frame.open = 0
        next_frame.waiting = alive
    return PAUSED


@inlined
def _open_nodes(frame: Any, are_tasks: bool, iteration: Any, progress: Any) -> None:
    """Open all the waiting nodes. If they are tasks, take only the first, and open it if ours."""
    taken = frame.waiting & -frame.waiting if are_tasks else frame.waiting
    frame.waiting ^= taken
    if are_tasks:
        progress.task += 1
        if progress.claimed_task < progress.task:  # our last task is behind us
            progress.claimed_task = fetch_add(iteration.tasks_taken, 0, 1)
    frame.open = taken if not are_tasks or progress.claimed_task == progress.task else 0
