"""Running one iteration of the Mayan search: its threads, its limits and its memory.

An *iteration* is a depth-first search of the lines up to one length; deepening.py chooses the
lengths. The search itself is compiled code (depth_first.py), which runs in *slices* of about a
hundredth of a second. Between slices, Python looks at the clock, reports progress, and enlarges the
transposition table if it is crowded.

With several threads, each line of three moves is a *task*. Tasks are numbered in the order of their
lines and handed out in that order. The solution from the lowest task is the answer, so a thread
stops once a task before its own has been solved.
"""

import ctypes
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from tilefall.core.board import Board, Move, rules_of
from tilefall.core.search import REPORT_INTERVAL, Budget, Limits, Search, SearchResult
from tilefall.mayan import kernel
from tilefall.mayan.search.depth_first import ITERATION, PAUSED, SOLVED, Worker
from tilefall.mayan.search.moves import decode_move, encode_move
from tilefall.mayan.search.pattern_database import pattern_database
from tilefall.mayan.search.transpositions import new_table, pack_stamp
from tilefall.native.memory import Array

_TASK_LENGTH = 3  # moves


@dataclass(frozen=True)
class Settings:
    """Numbers that affect the speed and never the answer. Tests shrink them to reach rare paths."""

    positions_per_slice: int = 50_000
    # A short search is fastest with a table that fits in the CPU's cache.
    first_table_bytes: int = 1 << 19
    # The table grows once so many positions have been searched for each of its buckets. It does
    # not grow sooner because fresh memory is slow to get.
    positions_per_bucket: int = 16
    # After so many positions, it pays to try the last iteration before the one that precedes it.
    skip_ahead_after: int = 200_000


DEFAULT_SETTINGS = Settings()


@dataclass
class _Workspace:
    """The memory that one search leaves for the next, so that easy puzzles cost no set-up."""

    worker: Worker
    table: Array
    iterations: int = 0  # of all the searches that have used it


# By the type of a position's lanes and the size of the table.
_idle_workspaces: dict[tuple[Any, int], list[_Workspace]] = defaultdict(list)


class Searcher:
    """Searches one puzzle, an iteration at a time. Close it to let the next reuse its memory."""

    # What the latest iteration has found:
    solutions: list[tuple[int, list[int]]]  # each is the number of its task, and its moves
    depth_mattered: bool  # whether some line might have gone on, given more moves
    lower_bound: int  # no solution is shorter

    def __init__(
        self, board: Board, exact: bool, limits: Limits, settings: Settings = DEFAULT_SETTINGS
    ) -> None:
        self.board = board
        self.exact = exact
        self.settings = settings
        self.threads = limits.racing_threads
        self.stopped = False  # by the limits, or by an exception
        self.position = kernel.pack(board)
        self._lane_type = self.position._type_
        self._small = self._lane_type is kernel.SMALL_LANE
        self._database = pattern_database(board.width, self._small)

        self._pool = _idle_workspaces[self._lane_type, settings.first_table_bytes]
        try:
            self._workspace = self._pool.pop()
        except IndexError:
            table = new_table(settings.first_table_bytes, self._small)
            self._workspace = _Workspace(Worker(self._lane_type), table)
        self.worker = self._workspace.worker  # of the calling thread
        self.table = self._workspace.table

        self._iteration_array = (ITERATION * 1)()  # a kernel takes a record only in an array
        self.iteration = iteration = self._iteration_array[0]
        iteration.width = board.width
        iteration.colors = len(board.colors)
        iteration.vertical = "up" in rules_of(board).directions
        iteration.exact = exact
        iteration.first_stamp = pack_stamp(self._workspace.iterations + 1, 0, 0)

        self._bind(self.worker)  # compiles before the clock starts
        self.budget = Budget(limits)

    def close(self) -> None:
        self.worker.unbind()  # frees the table if it has grown
        self._pool.append(self._workspace)

    def result(self, proven: bool) -> SearchResult:
        """Where the search stands."""
        moves = None
        length = None
        if self.solutions:
            _, line = min(self.solutions)
            moves = tuple(map(decode_move, line))
            length = len(moves)
        is_unsolvable = proven and not moves
        lower_bound = None if self.exact or is_unsolvable else self.lower_bound
        status = f"trying {self.iteration.depth}-move lines"
        return self.budget.report(SearchResult(moves, proven, length, lower_bound, status))

    def iterate(
        self, depth: int, asleep: Iterable[Move] = (), lower_bound: int | None = None
    ) -> Search:
        """Look for the first solution of `depth` moves, and yield progress meanwhile.

        The moves `asleep` are not tried first. Give a `lower_bound` if not all shorter lines have
        been ruled out; the iteration may then end on a shorter solution.
        """
        self._workspace.iterations += 1
        is_shared = self.threads > 1 and depth > _TASK_LENGTH
        self.iteration.number = self._workspace.iterations
        self.iteration.depth = depth
        self.iteration.task_length = _TASK_LENGTH if is_shared else 0
        self.iteration.tasks_taken[0] = 0
        self.solutions = []
        self.depth_mattered = False
        self.lower_bound = depth if lower_bound is None else lower_bound
        yield self.result(proven=False)

        self.worker.start(self.position, [encode_move(self.board, move) for move in asleep])
        if self.run_slice(self.worker):  # an iteration that fits in one slice starts no thread
            yield from self._finish_iteration(helpers=self.threads - 1 if is_shared else 0)

    def run_slice(self, worker: Worker) -> bool:
        """Let `worker` search for one slice, and tell whether it has more to do."""
        if self.stopped or self.budget.spent >= 1:
            self.stopped = True
            return False
        if worker.table is not self.table:  # which has grown
            self._bind(worker)
        status = worker.run()
        progress = worker.progress
        self.budget.work += progress.positions
        if progress.depth_mattered:
            self.depth_mattered = True
        if status == SOLVED:
            self.solutions.append((progress.task, worker.solution()))
        return status == PAUSED and not any(task < progress.task for task, _ in self.solutions)

    def grow_table_if_crowded(self) -> None:
        """Move to a table up to four times as large.

        What other threads add to the old one meanwhile is lost, which never changes the answer.
        """
        old_size = ctypes.sizeof(self.table)
        # The old one lives until every thread has left it, so both must fit.
        new_size = min(4 * old_size, self.budget.limits.memory - old_size)
        is_crowded = self.budget.work > self.settings.positions_per_bucket * len(self.table)
        if is_crowded and new_size >= 1.5 * old_size:
            larger = new_table(new_size, self._small)
            self.worker.copy_table(self._iteration_array, self.table, larger, self._database)
            self.table = larger

    def _finish_iteration(self, helpers: int) -> Search:
        """Search on, in this thread and in so many `helpers`, until all are done."""
        from concurrent.futures import ThreadPoolExecutor, wait  # which an easy puzzle never needs

        with ThreadPoolExecutor(max(helpers, 1)) as pool:
            try:
                futures = [pool.submit(self._run_helper) for _ in range(helpers)]
                while self.run_slice(self.worker):
                    self.grow_table_if_crowded()
                    if self.budget.report_is_due:
                        yield self.result(proven=False)
                while wait(futures, REPORT_INTERVAL).not_done:
                    yield self.result(proven=False)
                for future in futures:
                    future.result()  # raises what the helper raised
            except BaseException:
                self.stopped = True  # or the pool would wait for the helpers to finish their search
                raise

    def _run_helper(self) -> None:
        worker = Worker(self._lane_type)
        worker.start(self.position)
        self._bind(worker)
        while self.run_slice(worker):
            pass

    def _bind(self, worker: Worker) -> None:
        positions = self.settings.positions_per_slice
        worker.bind(self._iteration_array, self.table, self._database, positions)
