"""Iterative deepening for the fewest moves: each *round* searches all lines of one length.

Where columns never close and the board is small enough, a round is IDA* with pattern databases
(depth_first.py). Elsewhere it is the general exact search (../exact.py), whose only lower bound is
a move for each color.

A proof is a generator that yields every few milliseconds, so that its caller can stop it.
"""

from collections.abc import Callable, Generator, Iterator
from concurrent.futures import Future
from typing import NamedTuple

import numpy as np

from tilefall.core.search import Budget
from tilefall.samegame import kernel
from tilefall.samegame.kernel import Array
from tilefall.samegame.packing import PackedMoves
from tilefall.samegame.search import exact
from tilefall.samegame.search.fewest import depth_first
from tilefall.samegame.search.fewest.column_states import ColumnStates, column_states
from tilefall.samegame.search.fewest.pattern_database import (
    Window,
    choose_windows,
    fill_table,
    new_databases,
    new_scratch,
)
from tilefall.samegame.search.game import Line, PreparedGame
from tilefall.samegame.search.parameters import UNLIMITED
from tilefall.solving.pool import Pool, first_done

_ENTRY_WORK = 4  # filling one entry of a pattern database takes as long as trying so many moves
_BRANCHING = 10  # a round takes about so many times the work of the one before
_SMALL_TABLE = 1 << 20  # bytes of a transposition table, until a round needs more


class ProofState(NamedTuple):
    lower_bound: int  # no line with fewer moves clears the board
    solution: PackedMoves | None = None  # a line that clears it, once there is one


class Settings(NamedTuple):
    """How a proof goes about its work. None of this changes its answer."""

    pattern_databases: bool = True  # whether to use them where they apply
    max_database_entries: int | None = None  # for a wide window; by default it grows with the work
    max_table_bytes: int = UNLIMITED  # for the transposition table of IDA*
    slice_work: int = 100_000  # the moves that a thread tries between yields


DEFAULT_SETTINGS = Settings()

Proof = Generator[ProofState, None, None]
Task = Iterator[int]  # for one thread; each item does a slice of the task, and is its work


def compile_for(game: PreparedGame) -> None:
    """Compile or load what a proof will need, so that this does not count as search time later."""
    exact.compile_for(game)
    if game.mechanics.closes:
        return
    states = column_states([b"\1", b"\1"], colors=1)  # any board has the same types
    assert states
    window = Window(0, 2)
    databases = new_databases(states, [window])
    fill_table(states, window, databases.costs, new_scratch(), 0, 0)
    table = depth_first.new_table(0)
    stack = depth_first.new_stack(game.shape, game.start, states)
    depth_first.search_length(game.shape, game.mechanics, states, databases, table, stack, 0, 0)


def prove(
    game: PreparedGame,
    budget: Budget,
    lengths: range,
    known_clearable: bool,
    settings: Settings = DEFAULT_SETTINGS,
) -> Proof:
    """Try each of `lengths`, and add the work to `budget`. The caller stops it at a solution."""
    if settings.pattern_databases and not game.mechanics.closes:
        grid = kernel.unpack(game.start[0])[: game.width].tolist()
        columns = [bytes(code for code in column if code) for column in grid]
        if states := column_states(columns, game.colors):
            return _with_pattern_databases(game, budget, lengths, states, settings)
    return _with_general_search(game, budget, lengths, known_clearable)


def _with_general_search(
    game: PreparedGame, budget: Budget, lengths: range, known_clearable: bool
) -> Proof:
    lower_bound = lengths.start
    table_bytes = _SMALL_TABLE
    if not known_clearable:
        # If no line clears, short rounds would only put off the last one, which has to see all.
        lengths = lengths[-1:]
        if game.tiles > 30:
            table_bytes = UNLIMITED
    threads = budget.limits.racing_threads
    for length in lengths:
        work_before = budget.work
        one_move_longer = Line(-length - 1)  # each move costs a point
        memory = min(table_bytes, budget.limits.memory // 2)
        for progress in exact.exact_search(game, one_move_longer, UNLIMITED, memory, threads):
            budget.work += progress.moves_made
            moves = progress.best.moves
            if progress.complete:
                lower_bound = len(moves) if moves else length + 1
            yield ProofState(lower_bound, moves or None)
        expected_work = _BRANCHING * (budget.work - work_before)
        table_bytes = max(table_bytes, 16 * expected_work)


def _with_pattern_databases(
    game: PreparedGame, budget: Budget, lengths: range, states: ColumnStates, settings: Settings
) -> Proof:
    # How many positions the threads see depends on their timing, so under an effort there is one.
    threads = budget.limits.racing_threads
    memory = budget.limits.memory
    window_tables: dict[Window, Array] = {}
    expected_work = 0  # of the next round
    with Pool(threads) as pool:
        for length in lengths:
            # Step 1. Widen each window whose wider table is less work than this round, and fits.
            max_entries = settings.max_database_entries
            if max_entries is None:
                max_entries = min(expected_work // _ENTRY_WORK, memory // 4 // game.width)
            windows = choose_windows(states, max_entries)

            # Step 2. Fill the tables of the new windows.
            if windows != list(window_tables):
                databases = new_databases(states, windows)
                old_tables = window_tables
                parts = np.split(databases.costs, databases.starts[1:])
                window_tables = dict(zip(windows, parts, strict=True))
                tasks = []
                for window, table in window_tables.items():
                    if window in old_tables:
                        table[:] = old_tables[window]
                    else:
                        tasks.append(_fill_task(states, window, table, settings.slice_work))
                yield from _run_tasks(pool, tasks, budget, length)

            # Step 3. Search this length, on all threads unless the round is short.
            wanted_bytes = max(8 * expected_work, _SMALL_TABLE)
            table = depth_first.new_table(min(wanted_bytes, memory // 2, settings.max_table_bytes))
            shared = game.shape, game.mechanics, states, databases, table
            work_before = budget.work
            solutions: list[PackedMoves] = []
            tasks = []
            for _ in range(threads if expected_work > settings.slice_work else 1):
                stack = depth_first.new_stack(game.shape, game.start, states)
                call = depth_first.search_length.bound(*shared, stack, length, settings.slice_work)
                tasks.append(_search_task(call, stack, solutions))
            yield from _run_tasks(pool, tasks, budget, length)
            yield ProofState(length, solutions[0]) if solutions else ProofState(length + 1)
            expected_work = max(expected_work, _BRANCHING * (budget.work - work_before))


def _fill_task(states: ColumnStates, window: Window, table: Array, slice_work: int) -> Task:
    scratch = new_scratch()
    step = slice_work // _ENTRY_WORK
    for start in range(0, len(table), step):
        end = min(start + step, len(table))
        fill_table(states, window, table, scratch, start, end)
        yield (end - start) * _ENTRY_WORK


def _search_task(
    run_slice: Callable[[], tuple[int, int]], stack: depth_first.Stack, solutions: list[PackedMoves]
) -> Task:
    """Search until this thread is done, or any thread has added to `solutions`."""
    outcome = depth_first.PAUSED
    while outcome == depth_first.PAUSED and not solutions:
        outcome, tried = run_slice()
        if outcome == depth_first.SOLVED:
            solutions.append(depth_first.solution(stack))
        yield tried


def _run_tasks(pool: Pool, tasks: list[Task], budget: Budget, lower_bound: int) -> Proof:
    """Run all tasks to their ends on the pool's threads, and yield after each slice."""

    def start_slice(task: Task) -> Future[int | None]:
        return pool.begin(lambda: next(task, None))

    running = {start_slice(task): task for task in tasks}
    while running:
        future = first_done(running)
        task = running.pop(future)
        work = future.result()
        if work is not None:
            budget.work += work
            running[start_slice(task)] = task
        yield ProofState(lower_bound)
