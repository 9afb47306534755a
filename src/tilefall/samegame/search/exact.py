"""Exact search for small boards: depth-first branch and bound, with a transposition table.

It goes through every line whose upper bound could still beat the best one known. The compiled part
keeps its state in a `Stack`, so that it can pause and go on.

Threads share the work through the table. Each makes all of the first few moves. Below those, the
first thread to enter a position searches it, and the others find it in the table and skip it. So
the search is complete when every thread has ended.
"""

from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from typing import NamedTuple

import numpy as np

from tilefall.native.jit import entry, inlined
from tilefall.native.memory import aligned
from tilefall.native.simd import count, digest, exchange, load, nonzero_lanes, release, store
from tilefall.samegame import kernel
from tilefall.samegame.kernel import Array, Mechanics, Position, Shape, new_positions
from tilefall.samegame.objective import Objective, final_value, upper_bound
from tilefall.samegame.search.game import Line, PreparedGame

_SPLIT_DEPTH = 2  # every thread makes all lines of up to so many moves

# The words of a cluster's header.
_LOCK = 0
_TILES = 1  # of the position in its first slot
_SCORES = 2  # one for each slot
_HEADER_WORDS = 4


class Progress(NamedTuple):
    best: Line
    moves_made: int  # since the last report
    complete: bool  # then no line is better than `best`


def exact_search(
    game: PreparedGame,
    best: Line,
    max_moves: int,
    memory: int,
    threads: int = 1,
    slice_moves: int = 200_000,
) -> Iterator[Progress]:
    """Look for lines better than `best`, until it is proven or about `max_moves` have been made.

    The table gets up to `memory` bytes. It yields whenever each thread has made `slice_moves`.
    """
    stacks = [_new_stack(game.shape, game.tiles, game.colors) for _ in range(threads)]
    table = _new_table(game.shape, min(memory, 32 * max_moves))
    split_depth = _SPLIT_DEPTH if threads > 1 else 0
    moves_left = max_moves

    def run_slice(stack: Stack) -> tuple[int, int, int, bool]:
        return branch_and_bound(
            game.shape,
            game.start,
            game.mechanics,
            game.objective,
            stack,
            table,
            split_depth,
            best.value,
            min(moves_left, slice_moves),
        )

    with ThreadPoolExecutor(threads) as pool:
        while stacks:
            results = list(pool.map(run_slice, stacks) if threads > 1 else map(run_slice, stacks))
            unfinished = []
            moves_made = 0
            for stack, (value, length, made, finished) in zip(stacks, results, strict=True):
                moves_made += made
                if value > best.value:
                    moves = tuple(stack.best_line[:length].tolist())
                    best = best._replace(value=value, moves=moves, sizes=game.group_sizes(moves))
                if not finished:
                    unfinished.append(stack)
            stacks = unfinished
            moves_left -= moves_made
            yield Progress(best, moves_made, complete=not stacks)
            if moves_left <= 0:
                return


def compile_for(game: PreparedGame) -> None:
    """Compile or load the search now, so that this does not count as search time later."""
    next(exact_search(game, Line(0), max_moves=0, memory=0))


class Stack(NamedTuple):
    """One thread's state. The first five arrays have an item for each move of the current line."""

    positions: Array  # before the move
    untried: Array  # a mask with seeds of the other moves from there
    moves: Array  # packed
    codes: Array  # of the groups' colors
    sizes: Array  # of the groups
    paused: Array  # the depth, score and tiles at which to go on; all 0 at first
    counts: Array  # of each color in the newest position
    best_line: Array


class Table(NamedTuple):
    """The transposition table: positions that have been entered, each with the score on arrival.

    A hash picks a *cluster* of two slots. The first keeps the position with the most tiles, which
    saves the most work, and the second is always replaced.
    """

    positions: Array
    headers: Array


def _new_stack(shape: Shape, tiles: int, colors: int) -> Stack:
    depth = tiles + 1
    return Stack(
        positions=new_positions(depth, shape),
        untried=new_positions(depth, shape),
        moves=np.zeros(depth, np.int64),
        codes=np.zeros(depth, np.int64),
        sizes=np.zeros(depth, np.int64),
        paused=np.zeros(3, np.int64),
        counts=np.zeros(colors + 1, np.int64),
        best_line=np.zeros(depth, np.int64),
    )


def _new_table(shape: Shape, memory: int) -> Table:
    slot_bytes = new_positions(1, shape).nbytes + 8 * _HEADER_WORDS // 2
    slots = 1 << max(1, (memory // slot_bytes).bit_length() - 1)  # rounded down to a power of two
    return Table(new_positions(slots, shape), aligned(slots // 2 * _HEADER_WORDS, np.int64))


@inlined
def _claim(table: Table, shape: Shape, p: Position, tiles: int, score: int) -> bool:
    """Whether `p` has to be searched, as no thread has entered it with a score as good.

    If so, it is recorded. Whole positions are compared, so a hash collision cannot spoil a proof.
    """
    cluster = digest(p) & (len(table.positions) // 2 - 1)
    headers = table.headers
    header = cluster * _HEADER_WORDS
    if exchange(headers, header + _LOCK, 1):
        return True  # another thread has the lock, and searching twice does no harm
    slot = int(headers[header + _TILES] > tiles)
    is_new = True
    for old in range(2):
        q = kernel.load_position(table.positions, 2 * cluster + old, shape)
        if not nonzero_lanes(p[0] ^ q[0] | p[1] ^ q[1] | p[2] ^ q[2] | p[3] ^ q[3]):
            slot = old
            is_new = headers[header + _SCORES + old] < score
            break
    if is_new:
        kernel.store_position(table.positions, 2 * cluster + slot, shape, p)
        headers[header + _SCORES + slot] = score
        if slot == 0:
            headers[header + _TILES] = tiles
    release(headers, header + _LOCK, 0)
    return is_new


@entry
def branch_and_bound(
    shape: Shape,
    start: Array,
    mechanics: Mechanics,
    objective: Objective,
    stack: Stack,
    table: Table,
    split_depth: int,
    best: int,
    max_moves: int,
) -> tuple[int, int, int, bool]:
    """Go on looking for lines worth more than `best`, for at most `max_moves` moves.

    Returns the best value, the length of its line in `stack.best_line` (0 if none was better), the
    moves made, and whether this thread has finished.
    """
    # Step 1. Resume where the last call paused, or else start at the root.
    counts = stack.counts
    depth, score, tiles = stack.paused[0], stack.paused[1], stack.paused[2]
    p = kernel.load_position(start, 0, shape)
    up, right = kernel.links(p)
    if tiles == 0:
        tiles = len(objective.points) - 1
        kernel.count_colors(p, counts)
        kernel.store_position(stack.positions, 0, shape, p)
        store(stack.untried, 0, kernel.move_seeds(p, up, right, mechanics))

    length = made = 0
    while made < max_moves:
        untried = load(stack.untried, depth, up)
        if nonzero_lanes(untried):
            # Step 2. Push the next untried move.
            made += 1
            p = kernel.load_position(stack.positions, depth, shape)
            up, right = kernel.links(p)
            move = kernel.first_cell(untried)
            group = kernel.flood_fill(kernel.cell_mask(up, move), up, right)
            store(stack.untried, depth, untried & ~group)
            code = kernel.code_of(p, group)
            size = count(group)
            stack.moves[depth] = move
            stack.codes[depth] = code
            stack.sizes[depth] = size
            depth += 1
            tiles -= size
            score += objective.points[size]
            counts[code] -= size

            # Step 3. Upper bound pruning. It needs only the counts, so it comes before the move.
            if score + upper_bound(objective, counts) > best:
                p = kernel.make_move(p, group, mechanics)
                up, right = kernel.links(p)
                seeds = kernel.move_seeds(p, up, right, mechanics)
                if not nonzero_lanes(seeds):
                    # Step 4. The game is over. Keep the line if it is the best.
                    if score + final_value(objective, counts) > best:
                        best = score + final_value(objective, counts)
                        length = depth
                        for i in range(depth):
                            stack.best_line[i] = stack.moves[i]
                elif depth <= split_depth or _claim(table, shape, p, tiles, score):
                    # Step 5. The transposition table has no cutoff, so go deeper.
                    kernel.store_position(stack.positions, depth, shape, p)
                    store(stack.untried, depth, seeds)
                    continue

        # Step 6. Backtrack.
        if depth == 0:
            return best, length, made, True
        depth -= 1
        size = stack.sizes[depth]
        tiles += size
        score -= objective.points[size]
        counts[stack.codes[depth]] += size

    stack.paused[0], stack.paused[1], stack.paused[2] = depth, score, tiles
    return best, length, made, False
