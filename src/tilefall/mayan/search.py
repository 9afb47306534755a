"""The Mayan search: rounds of growing length, on threads, within a budget."""

import threading
from concurrent.futures import ThreadPoolExecutor
from time import perf_counter

import numpy as np

from tilefall.board import Board, Move, rules_of
from tilefall.budget import Budget, Found, Progress
from tilefall.errors import InputError
from tilefall.mayan import bound, kernel, walk
from tilefall.mayan.table import ROUND, new_table
from tilefall.mayan.walk import MAX_MOVES

Line = tuple[Move, ...]

_SLICE = 50_000  # positions between looks at the clock: a few milliseconds
_FIRST_TABLE = 1 << 19  # bytes; a short search is fastest with a table that fits in the cache
_SPLIT = 3  # threads share out the lines of this many moves
_CONTEST = Budget(memory=20 << 20)


def first_solution(board: Board, moves: int) -> Line | None:
    """The first line, in the contest's order, that clears `board` in exactly `moves` moves."""
    return search(board, moves, True, _CONTEST).moves


def search(board: Board, limit: int | None, exact: bool, budget: Budget) -> Found:
    """The first of the shortest solutions within `limit`, or the first of exactly that length."""
    if limit is None and exact:
        raise InputError("an exact search needs a number of moves")
    if limit is not None and (limit < 0 or (exact and limit > MAX_MOVES)):
        raise InputError(f"the Mayan solver takes 0 to {MAX_MOVES} moves, not {limit}")
    if board.cleared:
        return Found(None if exact and limit else (), True)
    if limit == 0:
        return Found(None, True)
    longest = MAX_MOVES if limit is None else min(limit, MAX_MOVES)
    state = _Search(board, exact, budget)
    for length in range(longest if exact else 1, longest + 1):
        state.status = f"trying {length} move{'s' * (length > 1)}"
        state.report()
        line = state.round(length)
        if state.gave_up or line or not state.cut:
            return Found(line, not state.gave_up)
    return Found(None, longest == limit)


class _Walker:
    """One thread's arrays."""

    def __init__(self, lanes: type) -> None:
        self.progress = np.zeros(8, walk.WALKER)  # spare ones keep threads off one cache line
        self.frames = np.zeros(MAX_MOVES + 2, walk.FRAME)
        self.children = np.zeros(walk.MAX_CHILDREN, walk.CHILD)
        self.vectors = bound.aligned(2 * kernel.LANES * walk.MAX_CHILDREN, lanes)
        self.covers = bound.aligned(kernel.LANES * (MAX_MOVES + 2), lanes)
        self.arrays = self.progress, self.frames, self.children, self.vectors, self.covers

    def start(self, position: np.ndarray) -> None:
        self.progress[0] = 0, -1, -1, 0, 0
        self.frames[0] = 0, 1, 0
        self.vectors[: kernel.LANES] = position

    def line(self, length: int) -> list[int]:
        return self.children["move"][self.frames["next"][1 : length + 1] - 1].tolist()


class _Spares(threading.local):
    """What one search leaves for the next on its thread, so that easy puzzles cost no set-up."""

    def __init__(self) -> None:
        self.rounds = 0
        self.kits: dict[bool, tuple[_Walker, np.ndarray]] = {}


_spares = _Spares()


class _Search:
    def __init__(self, board: Board, exact: bool, budget: Budget) -> None:
        self.position = kernel.pack(board)
        self.small = self.position.itemsize == 4
        self.tables = bound.tables(board.width, self.small)
        if self.small not in _spares.kits:
            table = new_table(_FIRST_TABLE, self.small)
            _spares.kits[self.small] = _Walker(self.position.dtype.type), table
        self.walker, self.table = _spares.kits[self.small]
        self.rules = board.width, len(board.colors), rules_of(board).vertical
        self.exact, self.budget = exact, budget
        # How many positions a walk sees depends on the timing of the other threads.
        self.threads = budget.threads if budget.effort is None else 1
        self.since = 1 << 62 if exact else (_spares.rounds + 1) * ROUND
        self.job, self.tickets = np.zeros(1, walk.JOB), np.zeros(1, np.int64)
        self.walk = walk.walk.prepare(*self._arguments(self.walker))
        self.nodes, self.gave_up, self.cut, self.status = 0, False, False, ""
        self.began = self.reported = perf_counter()

    def _arguments(self, walker: _Walker) -> tuple[object, ...]:
        return self.job, self.tickets, self.table, *self.tables, *walker.arrays, _SLICE

    def round(self, length: int) -> Line | None:
        """The first solution of `length` moves. Short rounds never start a thread."""
        _spares.rounds += 1
        split = _SPLIT if self.threads > 1 and length > _SPLIT else 0
        self.job[0] = *self.rules, length, self.exact, self.since, _spares.rounds * ROUND, split
        self.tickets[0] = 0
        self.length, self.cut = length, False
        self.solutions: list[tuple[int, list[int]]] = []
        self.walker.start(self.position)
        if self._advance(self.walker):
            helpers = self.threads - 1 if split else 0
            with ThreadPoolExecutor(max(helpers, 1)) as pool:
                try:
                    tasks = [pool.submit(self._help) for _ in range(helpers)]
                    while self._advance(self.walker):
                        self._tend()
                    for task in tasks:
                        task.result()
                except BaseException:
                    self.gave_up = True
                    raise
        return tuple(map(kernel.unpack_move, min(self.solutions)[1])) if self.solutions else None

    def _help(self) -> None:
        walker = _Walker(self.position.dtype.type)
        walker.start(self.position)
        while self._advance(walker):
            pass

    def _advance(self, walker: _Walker) -> bool:
        """Walk for one slice, and tell whether there is more to do."""
        if self.gave_up or self.budget.stop.is_set() or self._spent() >= 1:
            self.gave_up = True
            return False
        outcome = self.walk(*self._arguments(walker))
        _, task, _, nodes, cut = walker.progress[0].item()
        self.nodes += nodes
        if cut:
            self.cut = True
        if outcome == walk.SOLVED:
            self.solutions.append((task, walker.line(self.length)))
        return outcome == walk.PAUSED and not any(won < task for won, _ in self.solutions)

    def _spent(self) -> float:
        """The share of the budget that is gone."""
        time, effort = self.budget.time, self.budget.effort
        by_time = 0 if time is None else (perf_counter() - self.began) / max(time, 1e-9)
        return max(by_time, 0 if effort is None else self.nodes / max(effort * 1e6, 1))

    def _tend(self) -> None:
        """Grow the table with the search, and report now and then."""
        # The old table lives until every thread has left it, so both must fit.
        size = min(4 * self.table.nbytes, self.budget.memory * 4 // 5)
        if self.nodes > 2 * len(self.table) and size >= 2 * self.table.nbytes:
            self.table = new_table(size, self.small)
        if perf_counter() > self.reported + 0.1:
            self.report()

    def report(self) -> None:
        self.reported = perf_counter()
        spent = min(self._spent(), 1)
        self.budget.report(Progress(self.reported - self.began, self.status, None, spent))
