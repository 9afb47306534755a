"""One thread's depth-first walk through the lines of one length, in the contest's order.

The answer is the first line that clears the board with its last move. A rule may drop a line only
if it cannot be that answer: because it cannot clear the board in time (bound.py), or because a
*better* line reaches the same position and could finish in the same way (table.py, and the rules
here). A better line is an earlier one of the same length or, unless the search is exact, a shorter
one. No rule asks what any thread has finished, so the answer is the same on any number of them.

Commuting moves. A move is *quiet* if it makes no run. A quiet move is *covered* if the position
after it is reached by a line earlier than the one we go on with: say, it sorts before our move m.
If m is quiet too and they touch different cells, then "m, covered" shifts the same tiles as
"covered, m", and whatever cascade follows is the same. So after m the covered move *sleeps*: it is
not tried, and if it is still quiet it is still covered.

The walk keeps its state in arrays, so it can pause for Python to look at the clock.
"""

import ctypes
from collections.abc import Callable
from typing import Any

from tilefall.mayan.engine import bound, kernel
from tilefall.mayan.engine.encoding import move_at, pack_choice, pack_stamp, place_of, unpack_choice
from tilefall.mayan.engine.kernel import LANES, position_at
from tilefall.mayan.engine.table import is_repeat, locate
from tilefall.native.jit import entry, inlined
from tilefall.native.memory import Array, block, record
from tilefall.native.simd import (
    Vector,
    fetch_add,
    from_next,
    int64,
    lane,
    lowest_bit,
    nonzero_lanes,
    splat,
    store,
    zeros,
)

MAX_MOVES = 100
PAUSED, SOLVED, FINISHED = range(3)
_MAX_CHOICES = 2 * kernel.MAX_WIDTH * kernel.MAX_HEIGHT
_WORTH_A_LOOKUP = 4  # moves left plus slack; with less, searching again is quicker than the table
_WORD = ctypes.c_int64


def _numbers(names: str) -> dict[str, Any]:
    return dict.fromkeys(names.split(), _WORD)


# One round, shared by its threads. The lines of `split` moves are its tasks, and `taken` counts
# those handed out. Shorter lines count if stamped after `since`.
JOB = record(
    "Job", **_numbers("width colors vertical exact since length round split"), taken=_WORD * 1
)
# Where one thread is. `cut` tells whether more moves might have let one of its lines go on.
_STATE = record("State", **_numbers("ply task ticket nodes cut"))
_SCRATCH = record("Scratch", spreads=_WORD * (kernel.MAX_COLORS + 1), choices=_WORD * _MAX_CHOICES)
# The positions that wait their turn are on a stack. Those after `ply` moves are `next` to `end`.
_FRAME = record("Frame", **_numbers("next end"))
_CHILD = record("Child", move=ctypes.c_int32, quiet=ctypes.c_int32, slot=_WORD)
_NO_SLOT = -1


class Walker:
    """One thread's arrays, and the call of `walk` on them and on a table."""

    table: Array
    walk: Callable[[], int]

    def __init__(self, lanes: Any) -> None:
        self.state, self.frames = block(_STATE, 1), block(_FRAME, MAX_MOVES + 2)
        self.children = block(_CHILD, _MAX_CHOICES * MAX_MOVES)
        # For each child its position and the cells its move touched; for each frame, covered moves.
        self.vectors = block(lanes, 2 * LANES * len(self.children))
        covers, scratch = block(lanes, LANES * len(self.frames)), block(_SCRATCH, 1)
        self.arrays = self.state, scratch, self.frames, self.children, self.vectors, covers
        self.children[0].slot = _NO_SLOT

    def start(self, position: Array) -> None:
        self.state[0] = 0, -1, -1, 0, False
        self.frames[0] = 0, 1
        self.vectors[:LANES] = position

    def line(self, length: int) -> list[int]:
        return [self.children[frame.next - 1].move for frame in self.frames[1 : length + 1]]


@entry
def walk(
    jobs: Array,
    table: Array,
    costs: Array,
    wastes: Array,
    states: Array,
    scratches: Array,
    frames: Array,
    children: Array,
    vectors: Array,
    covers: Array,
    fuel: int,
) -> int:
    """Go on until a solution, the end of the round, or `fuel` more positions."""
    job, me, scratch, like = jobs[0], states[0], scratches[0], zeros(vectors, LANES)
    me.nodes = 0
    while me.nodes < fuel:
        # Take the next child, unless it is another thread's or a repeat.
        ply = me.ply
        frame, left = frames[ply], job.length - ply
        if frame.next == frame.end:
            if ply == 0:
                return FINISHED
            me.ply -= 1
            continue
        child = children[frame.next]
        position = position_at(vectors, 2 * frame.next)
        touched = position_at(vectors, 2 * frame.next + 1)
        frame.next += 1
        covered = position_at(covers, ply)
        store(covers, ply, covered | _only(like, child.move) & -child.quiet)
        if ply == job.split and not _claim(job, me):
            continue
        if left == 0:
            return SOLVED
        if child.slot != _NO_SLOT and ply >= job.split:
            stamp = pack_stamp(job.round, me.task, ply)
            if is_repeat(table, child.slot, position, stamp, job.since):
                continue
        me.nodes += 1

        # Choose the moves that the bound allows.
        total, waste, hopeless = bound.survey(position, job.colors, scratch.spreads, costs, wastes)
        if hopeless:
            continue
        # A move raises the bound by one at most, so with two to spare it drops no move here.
        me.cut |= (left < 2) | bound.exceeds(total, left - 2)
        if bound.exceeds(total, left):
            continue
        moves, asleep = _choices(job, position, waste, total, ply, covered, touched)
        count = 0
        while nonzero_lanes(moves):  # without a branch, which would be mispredicted half the time
            move = _first(moves)
            moves ^= _only(like, move)
            after = bound.costs_after(position, move, total, scratch.spreads, costs)
            scratch.choices[count] = pack_choice(bound.slack(after, left - 1), move)
            count += not bound.exceeds(after, left - 1)

        # Make them, and stack the results.
        parent, end = position_at(vectors, 2 * frames[max(ply - 1, 0)].next - 2), frame.end
        for k in range(count):
            slack, move = unpack_choice(scratch.choices[k])
            result, cells = kernel.shift(position, move)
            matched = kernel.runs(result)
            quiet, this = nonzero_lanes(matched) == 0, _only(like, move)
            if (nonzero_lanes(covered & this) != 0) & (nonzero_lanes(cells & touched) == 0):
                asleep |= this & -int64(quiet)
                continue
            if not quiet:  # nothing commutes with a cascade
                result, cells = kernel.settle(result, matched), splat(like, -1)
            if (left == 1) != (nonzero_lanes(result) == 0):  # clears too early, or not in time
                continue
            if not job.exact and not nonzero_lanes(result ^ parent):  # a shorter line was here
                continue
            store(vectors, 2 * end, result)
            store(vectors, 2 * end + 1, cells)
            new = children[end]
            new.move, new.quiet, new.slot = move, quiet, _NO_SLOT
            if left - 1 + slack >= _WORTH_A_LOOKUP:
                new.slot = locate(table, result, ply * job.exact)
            end += 1
        if end > frame.end:
            me.ply, below = ply + 1, frames[ply + 1]
            below.next, below.end = frame.end, end
            store(covers, ply + 1, asleep)
    return PAUSED


@inlined
def _claim(job: Any, me: Any) -> bool:
    """Whether the task we have come to is ours. Every thread meets all of them, in one order."""
    me.task += 1
    if me.ticket < me.task:
        me.ticket = fetch_add(job.taken, 0, 1)
    return me.ticket == me.task


@inlined
def _choices(
    job: Any,
    position: Vector,
    waste: Vector,
    total: Vector,
    ply: int,
    covered: Vector,
    touched: Vector,
) -> tuple[Vector, Vector]:
    """The moves left by the rules that judge all at once, and the sleeping swaps still covered."""
    left, vertical = job.length - ply, job.vertical != 0
    slack, idle = bound.slack(total, left), kernel.idle_moves(position, vertical)
    moves = kernel.distinct_moves(position, job.width, vertical) & ~idle
    moves &= bound.affordable(waste, slack)
    # Idle moves all give one position, so the first is enough. Leaving it out makes a shorter
    # line, except at the start, where it sets off any run on the given board.
    if (job.exact or ply == 0) and slack >= 2 and nonzero_lanes(idle):
        moves |= _only(position, _first(idle))
    quiet = kernel.quiet_swaps(position)
    if left == 1 and ply > 0:  # the last move must make a run
        moves &= ~quiet
    swaps = kernel.filled(from_next(position))
    asleep = covered & swaps & kernel.empty(touched | from_next(touched))
    return moves & ~asleep, asleep & quiet


@inlined
def _first(moves: Vector) -> int:
    x = lowest_bit(nonzero_lanes(moves))
    return move_at(x, lowest_bit(lane(moves, x)))


@inlined
def _only(like: Vector, move: int) -> Vector:
    """The set of one move."""
    x, bit = place_of(move)
    return kernel.in_column(like, x, 1 << bit)
