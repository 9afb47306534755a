"""One thread's depth-first walk through the lines of one length, in the contest's order.

The answer is the first line that clears the board with its last move. A rule may drop a line only
if it cannot be that answer: because it cannot clear the board in time (bound.py), or because a
better line reaches the same position (table.py, and `_expand` here). A better line is an earlier
one of the same length or, when every shorter length has been ruled out, a shorter one. No rule asks
what another thread has finished, so the answer is the same on any number of threads.

The walk keeps its state in arrays, so it can pause for Python to look at the clock.
"""

import numpy as np

from tilefall.jit import entry, inlined
from tilefall.mayan import bound, kernel
from tilefall.mayan.kernel import LANES
from tilefall.mayan.table import ROUND, TASK, is_repeat, locate
from tilefall.simd.access import fetch_add, lane, zeros
from tilefall.simd.vector import Vector, load, lowest_bit, nonzero_lanes, splat, store

MAX_MOVES = 99
PAUSED, SOLVED, FINISHED = range(3)

# What all threads share. SINCE is the puzzle's first stamp, STAMP this round's; the lines of length
# SPLIT are the tasks, and TICKETS counts those taken.
JOB = np.dtype(
    [
        (name, np.int64)
        for name in ("width", "colors", "vertical", "moves", "exact", "since", "stamp", "split")
    ]
)
# One thread's progress. `cut` tells whether more moves could have let some line go on.
WALKER = np.dtype([(name, np.int64) for name in ("ply", "task", "ticket", "nodes", "cut")])
# A position on the current line. Its children are numbers `next` to `end` - 1, less those done.
FRAME = np.dtype([("next", np.int64), ("end", np.int64), ("spreads", np.uint32, 16)])
# A position waiting its turn. A `quiet` move is one that makes no run.
CHILD = np.dtype([("move", np.int32), ("quiet", np.int32), ("slot", np.int64)])
MAX_CHILDREN = 2 * kernel.MAX_WIDTH * kernel.MAX_HEIGHT * MAX_MOVES

_TABLE_FROM = int(__import__("os").environ.get("TF", 2))


@inlined
def _first(moves: Vector) -> int:
    x = lowest_bit(nonzero_lanes(moves))
    return 64 * x + lowest_bit(lane(moves, x))


@inlined
def _only(like: Vector, move: int) -> Vector:
    return kernel.in_column(like, move >> 6, 1 << (move & 63))


@inlined
def _steps(position: Vector, move: int) -> tuple[int, int, int, int]:
    """The two colors that `move` shifts, each with what it adds to that color's spread."""
    x, _, to_x, _ = kernel.ends(move)
    color, other = kernel.colors_moved(position, move)
    step = bound.one_tile(position, to_x) - bound.one_tile(position, x) if color != other else 0
    return color, step, other, -step if other else 0


@entry
def walk(
    jobs: np.ndarray,
    tickets: np.ndarray,
    table: np.ndarray,
    costs: np.ndarray,
    wastes: np.ndarray,
    walkers: np.ndarray,
    frames: np.ndarray,
    children: np.ndarray,
    vectors: np.ndarray,
    covers: np.ndarray,
    fuel: int,
) -> int:
    job, me = jobs[0], walkers[0]
    like = zeros(vectors, LANES)
    width, vertical, exact = job.width, job.vertical != 0, job.exact != 0
    ply, cut = me.ply, me.cut != 0
    outcome, nodes = PAUSED, 0
    while nodes < fuel:
        frame = frames[ply]
        number = frame.next
        if number == frame.end:
            ply -= 1
            if ply < 0:
                outcome = FINISHED
                break
            continue
        frame.next = number + 1
        child = children[number]
        position, touched = load(vectors, 2 * number, like), load(vectors, 2 * number + 1, like)
        covered = load(covers, ply, like)
        if child.quiet:
            store(covers, ply, covered | _only(like, child.move))
        left = job.moves - ply
        if ply == job.split:
            me.task += 1
            if me.ticket < me.task:
                me.ticket = fetch_add(tickets, 0, 1)
            if me.ticket != me.task:
                continue
        if left == 0:
            outcome = SOLVED
            break
        if ply >= job.split and left >= _TABLE_FROM:
            stamp = job.stamp + me.task * TASK + ply
            if is_repeat(table, child.slot, position, stamp, job.since):
                continue
        nodes += 1
        below = frames[ply + 1]
        spreads = below.spreads
        parent = load(vectors, 2 * max(frames[max(ply - 1, 0)].next - 1, 0), like)
        if child.quiet:
            store(spreads, 0, load(frame.spreads, 0, zeros(spreads, 16)))
            color, step, other, other_step = _steps(parent, child.move)
            spreads[color] += step
            spreads[other] += other_step
        else:
            bound.count_spreads(position, width, spreads)
        total, waste, hopeless = bound.survey(position, job.colors, spreads, costs, wastes)
        if hopeless:
            continue
        cut |= left < 2 or bound.exceeds(total, left - 2)
        if bound.exceeds(total, left):
            continue
        slack = 2 * left - lane(total, 0) // bound.STEP
        idle = kernel.idle_moves(position, vertical)
        moves = kernel.distinct_moves(position, width, vertical) & ~idle
        moves &= bound.affordable(waste, slack)
        if (exact or ply == 0) and slack >= 2 and nonzero_lanes(idle):
            moves |= _only(like, _first(idle))
        end = frame.end
        asleep = like
        while nonzero_lanes(moves):
            move = _first(moves)
            this = _only(like, move)
            moves ^= this
            color, step, other, other_step = _steps(position, move)
            after = total + bound.change(position, spreads[color], step, costs)
            after += bound.change(position, spreads[other], other_step, costs)
            if bound.exceeds(after, left - 1):
                continue
            result, cells = kernel.shift(position, move)
            matched = kernel.runs(result)
            quiet = nonzero_lanes(matched) == 0
            if nonzero_lanes(covered & this) and not nonzero_lanes(cells & touched):
                if quiet:
                    asleep |= this
                continue
            if not quiet:
                result, cells = kernel.settle(result, matched), splat(like, -1)
            if (left == 1) != (nonzero_lanes(result) == 0):
                continue
            if not exact and not nonzero_lanes(result ^ parent):
                continue
            store(vectors, 2 * end, result)
            store(vectors, 2 * end + 1, cells)
            new = children[end]
            new.move, new.quiet = move, quiet
            if left > _TABLE_FROM:
                new.slot = locate(table, result, ply if exact else 0)
            end += 1
        if end > frame.end:
            ply += 1
            below.next, below.end = frame.end, end
            store(covers, ply, asleep)
    me.ply, me.cut = ply, cut
    me.nodes = nodes
    return outcome
