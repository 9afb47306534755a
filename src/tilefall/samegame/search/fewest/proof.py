"""The two exact searches for the fewest moves. Each tries one length after another.

A proof is a generator that yields every few milliseconds, so that it can be stopped. It yields the
length below which nothing clears the board, and a line that clears it once it has one.
"""

from collections.abc import Callable, Generator, Iterator
from concurrent.futures import Future

import numpy as np

from tilefall.core.search import Budget
from tilefall.samegame import kernel
from tilefall.samegame.packing import Spots
from tilefall.samegame.search.fewest import bound, walk
from tilefall.samegame.search.fewest.bound import Window
from tilefall.samegame.search.fewest.columns import Columns, columns_of
from tilefall.samegame.search.finder import Finder, Line
from tilefall.samegame.search.plan import ENDLESS
from tilefall.solving.pool import Pool, first_done

Proof = Generator[tuple[int, Spots | None], None, None]
Slices = Iterator[int]  # a task for a thread, which yields the work of each slice

_SLICE = 100_000  # moves, or a fourth as many entries of a table
_ENTRY = 4  # moves that take as long as filling one entry
_GROWTH = 10  # about how many times as much work a round takes as the one before


def prepare(finder: Finder) -> None:
    """Compile what a proof will need."""
    next(finder.prove(Line(0, (), (), ()), 0, 0))
    if not finder.mechanics.closes and (columns := columns_of([b"\1"] * 2, 1)):
        limits = bound.new_bound(columns, [Window(0, 2)])
        stack = walk.new_stack(finder.shape, finder.start, columns)
        bound.fill(columns, Window(0, 2), limits.table, bound.new_scratch(), 0, 0)
        walk.walk(finder.shape, finder.mechanics, columns, limits, walk.new_table(0), stack, 0, 0)


def proof(finder: Finder, budget: Budget, lengths: range, has_line: bool) -> Proof:
    """Try `lengths`. Unless the board `has_line`, there may be none of any length."""
    if not finder.mechanics.closes:
        grid = kernel.unpack(finder.start[0])[: finder.width].tolist()
        if columns := columns_of([bytes(filter(None, codes)) for codes in grid], finder.colors):
            return _by_windows(finder, budget, lengths, columns)
    return _by_colors(finder, budget, lengths, has_line)


def _by_colors(finder: Finder, budget: Budget, lengths: range, has_line: bool) -> Proof:
    """The general exact search, whose only bound is a move for each color."""
    least, size = lengths.start, 1 << 20 if has_line or finder.tiles <= 30 else ENDLESS
    # Where there may be no line, short rounds would only put off the last one.
    for length in lengths if has_line else lengths[-1:]:
        began, bar = budget.work, Line(-length - 1, (), (), ())
        memory = min(size, budget.limits.memory // 2)
        for line, made, ended in finder.prove(bar, ENDLESS, memory, budget.limits.racing_threads):
            budget.work += made
            if ended:
                least = len(line.spots) or length + 1
            yield least, line.spots or None
        size = max(size, 16 * _GROWTH * (budget.work - began))


def _windows(columns: Columns, most_entries: int) -> list[Window]:
    """Windows of three columns where their tables are small enough, and else of two."""
    width, windows, x = len(columns.first) - 1, list[Window](), 0
    while x < width - 1:
        wide = x + 3 <= width and bound.entries(columns, Window(x, 3)) <= most_entries
        windows.append(Window(x, 3 if wide else 2))
        x += windows[-1].width - 1
    return windows or [Window(0, 1)]


def _filling(columns: Columns, window: Window, table: kernel.Array) -> Slices:
    scratch, step = bound.new_scratch(), _SLICE // _ENTRY
    for start in range(0, len(table), step):
        end = min(start + step, len(table))
        bound.fill(columns, window, table, scratch, start, end)
        yield (end - start) * _ENTRY


def _walking(call: Callable[[], tuple[int, int]], stack: walk.Stack, solved: list[Spots]) -> Slices:
    outcome = walk.PAUSED
    while outcome == walk.PAUSED and not solved:
        outcome, tried = call()
        if outcome == walk.SOLVED:
            solved.append(walk.spots_of(stack))
        yield tried


def _together(pool: Pool, tasks: list[Slices], budget: Budget, least: int) -> Proof:
    def advance(task: Slices) -> Future[int | None]:
        return pool.begin(lambda: next(task, None))

    running = {advance(task): task for task in tasks}
    while running:
        future = first_done(running)
        task, work = running.pop(future), future.result()
        if work is not None:
            budget.work += work
            running[advance(task)] = task
        yield least, None


def _by_windows(finder: Finder, budget: Budget, lengths: range, columns: Columns) -> Proof:
    """Rounds on all threads. Windows get wider when that is less work than the next round."""
    # How many positions threads see depends on their timing, so effort is spent by one.
    threads, memory = budget.limits.racing_threads, budget.limits.memory
    filled: dict[Window, kernel.Array] = {}
    expected = 0
    with Pool(threads) as pool:
        for length in lengths:
            windows = _windows(columns, min(expected // _ENTRY, memory // 4 // finder.width))
            if windows != list(filled):
                limits, old = bound.new_bound(columns, windows), filled
                filled = dict(zip(windows, np.split(limits.table, limits.starts[1:]), strict=True))
                for window in filled.keys() & old.keys():
                    filled[window][:] = old[window]
                new = [_filling(columns, w, table) for w, table in filled.items() if w not in old]
                yield from _together(pool, new, budget, length)
            table = walk.new_table(min(max(8 * expected, 1 << 20), memory // 2))
            setting = finder.shape, finder.mechanics, columns, limits, table
            began, solved, tasks = budget.work, list[Spots](), list[Slices]()
            for _ in range(threads if expected > _SLICE else 1):
                stack = walk.new_stack(finder.shape, finder.start, columns)
                tasks.append(
                    _walking(walk.walk.bound(*setting, stack, length, _SLICE), stack, solved)
                )
            yield from _together(pool, tasks, budget, length)
            yield (length, solved[0]) if solved else (length + 1, None)
            expected = max(expected, _GROWTH * (budget.work - began))
