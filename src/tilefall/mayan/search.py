"""The Mayan search: rounds of growing length, on threads, within a budget."""

import threading
from concurrent.futures import ThreadPoolExecutor
from time import perf_counter

import numpy as np

from tilefall.board import Board, Move, rules_of
from tilefall.budget import Budget, Found, Progress
from tilefall.errors import InputError
from tilefall.mayan import bound, kernel
from tilefall.mayan.table import ROUND, new_table
from tilefall.mayan.walk import JOB, MAX_MOVES, PAUSED, SOLVED, Walker, walk

Line = tuple[Move, ...]

_SLICE = 50_000  # positions between looks at the clock: about a hundredth of a second
_FIRST_TABLE = 1 << 19  # bytes; a short search is fastest with a table that fits in the cache
_SPLIT = 3  # threads share out the lines of this many moves
_NEVER = 1 << 62  # later than any stamp
_CONTEST = Budget(memory=24 << 20)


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
        line = state.round(length)
        # If nothing was dropped for want of moves, then more of them would not help.
        if line or state.gave_up or not state.cut:
            return Found(line, not state.gave_up)
    return Found(None, longest == limit)


class _Spares(threading.local):
    """What one search leaves for the next on its thread, so that easy puzzles cost no set-up."""

    def __init__(self) -> None:
        self.rounds = 0
        self.kits: dict[bool, tuple[Walker, np.ndarray]] = {}


_spares = _Spares()


class _Search:
    """One puzzle's table, and what it has spent."""

    def __init__(self, board: Board, exact: bool, budget: Budget) -> None:
        self.position, self.exact, self.budget = kernel.pack(board), exact, budget
        self.small = self.position.dtype == kernel.SMALL
        self.bounds = bound.tables(board.width, self.small)
        if self.small not in _spares.kits:
            table = new_table(_FIRST_TABLE, self.small)
            _spares.kits[self.small] = Walker(self.position.dtype.type), table
        self.walker, self.table = _spares.kits[self.small]
        since = _NEVER if exact else (_spares.rounds + 1) * ROUND
        self.puzzle = board.width, len(board.colors), rules_of(board).vertical, exact, since
        self.job = np.zeros(1, JOB)
        # How many positions threads see depends on their timing, so effort is spent by one.
        self.threads = budget.threads if budget.effort is None else 1
        self.nodes, self.gave_up = 0, False
        self.walk = walk.prepare(*self._arguments(self.walker))
        self.began = perf_counter()

    def round(self, length: int) -> Line | None:
        """The first solution of `length` moves. A short round starts no thread."""
        _spares.rounds += 1
        split = _SPLIT if self.threads > 1 and length > _SPLIT else 0
        self.job[0] = *self.puzzle, length, _spares.rounds * ROUND, split, 0
        self.length, self.cut = length, False
        self.solutions: list[tuple[int, list[int]]] = []  # each with the number of its task
        self._report()
        self.walker.start(self.position)
        if self._advance(self.walker):
            self._finish(self.threads - 1 if split else 0)
        return tuple(map(kernel.unpack_move, min(self.solutions)[1])) if self.solutions else None

    def _finish(self, helpers: int) -> None:
        with ThreadPoolExecutor(max(helpers, 1)) as pool:
            try:
                helping = [pool.submit(self._help) for _ in range(helpers)]
                while self._advance(self.walker):
                    self._grow_table()
                    if perf_counter() > self.reported + 0.1:
                        self._report()
                for helper in helping:
                    helper.result()
            except BaseException:
                self.gave_up = True  # or the pool would wait for the helpers to finish the round
                raise

    def _help(self) -> None:
        walker = Walker(self.position.dtype.type)
        walker.start(self.position)
        while self._advance(walker):
            pass

    def _arguments(self, walker: Walker) -> tuple[object, ...]:
        return self.job, self.table, *self.bounds, *walker.arrays, _SLICE

    def _advance(self, walker: Walker) -> bool:
        """Walk for one slice, and tell whether there is more to do."""
        if self.gave_up or self.budget.stop.is_set() or self._spent() >= 1:
            self.gave_up = True
            return False
        outcome = self.walk(*self._arguments(walker))
        _, task, _, nodes, cut = walker.state[0].item()
        self.nodes += nodes
        if cut:
            self.cut = True
        if outcome == SOLVED:
            self.solutions.append((task, walker.line(self.length)))
        return outcome == PAUSED and not any(solved < task for solved, _ in self.solutions)

    def _spent(self) -> float:
        """The share of the budget that is gone."""
        return self.budget.share(perf_counter() - self.began, self.nodes)

    def _grow_table(self) -> None:
        """Start a larger table once this one is crowded. Forgetting never changes the answer."""
        # The old one lives until every thread has left it, so both must fit.
        size = min(4 * self.table.nbytes, self.budget.memory - self.table.nbytes)
        if self.nodes > len(self.table) and size >= 1.5 * self.table.nbytes:
            self.table = new_table(size, self.small)

    def _report(self) -> None:
        self.reported, status = perf_counter(), f"trying {self.length}-move lines"
        self.budget.report(
            Progress(self.reported - self.began, status, None, min(self._spent(), 1))
        )
