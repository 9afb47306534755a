"""The SameGame search: a plan's beams on threads, and exact search, within a budget."""

import math
from collections import deque
from collections.abc import Collection
from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, wait
from time import perf_counter
from typing import Any

from tilefall.board import Board
from tilefall.budget import Budget, Found, Progress
from tilefall.samegame import kernel, rules
from tilefall.samegame.objective import status
from tilefall.samegame.plan import Plan, scale_for
from tilefall.samegame.problem import Line, Problem

MOVES_A_SECOND = 6e6  # roughly, for one thread; it only sets the sizes of a timed search
ALWAYS_EXACT = 30  # tiles; such a board is searched to the end whatever the budget
OFTEN_EXACT = 81  # tiles; such a board's budget goes mostly to exact search

_AHEAD = 8  # under an effort, job k is planned from the results up to k - 8, on any threads
_JOB_COST = 2000  # what planning a job counts for, in moves
_ENDLESS = 1 << 50


def is_over(board: Board) -> bool:
    """Whether no move is left. A board too large for the engine is refused either way."""
    kernel.shape_of(board)
    return not any(rules.groups(board))


def search(board: Board, goal: str, penalty: str, budget: Budget) -> Found:
    """The best line that `budget` buys."""
    if is_over(board):
        return Found((), True)
    problem = Problem(board, goal, penalty)
    lines = [problem.first_line(budget.known)]
    if budget.effort is None:
        threads, moves = budget.threads, (budget.time or 0) * budget.threads * MOVES_A_SECOND
    else:
        threads, moves = _AHEAD, budget.effort * 1e6
    scale = scale_for(problem, moves, threads, budget.memory // 2 // threads)
    with Search(problem, Plan(problem, scale, budget.seed, lines), budget) as run:
        if problem.tiles <= ALWAYS_EXACT:
            run.prove(_ENDLESS, table=1 << 20, timed=False)
        elif problem.tiles <= OFTEN_EXACT:
            run.prove(int(min(moves / 50, 200_000)))
            run.improve(until=0.25)
            run.prove(_ENDLESS if budget.effort is None else int(moves) - run.tried)
        else:
            run.improve(until=1)
    return Found(run.best.moves, run.proven)


class Search:
    """A plan being carried out. The clock starts when it is made."""

    def __init__(self, problem: Problem, plan: Plan, budget: Budget) -> None:
        self.problem, self.plan, self.budget = problem, plan, budget
        self.pool = ThreadPoolExecutor(min(budget.threads, _AHEAD if budget.effort else _ENDLESS))
        self.tried, self.exhausted = 0, False
        self.began = self.reported = perf_counter()
        self._report()

    def __enter__(self) -> "Search":
        return self

    def __exit__(self, *error: object) -> None:
        self.problem.stop[0] = 1
        self.pool.shutdown(cancel_futures=True)

    @property
    def best(self) -> Line:
        return self.plan.lines[0]

    @property
    def proven(self) -> bool:
        return self.exhausted or self.best.value >= self.problem.ceiling

    def _seconds(self) -> float:
        return perf_counter() - self.began + self.budget.elapsed

    def _spent(self) -> float:
        return self.budget.share(self._seconds(), self.tried)

    def _report(self) -> None:
        self.reported = perf_counter()
        text = status(self.best.value, self.problem.scored)
        self.budget.report(Progress(self._seconds(), text, self.best.moves, min(self._spent(), 1)))

    def _wait(self, futures: Collection[Future[Any]], until: float) -> bool:
        """Wait for one of `futures`. False if the share `until` is spent first, or on a stop."""
        while not self.budget.stop.is_set() and (spent := self._spent()) < until:
            if perf_counter() > self.reported + 0.1:
                self._report()
            patience = min(0.05, (until - spent) * (self.budget.time or math.inf))
            if wait(futures, patience, FIRST_COMPLETED).done:
                return True
        return False

    def _cut_short(self, futures: Collection[Future[Any]]) -> None:
        self.problem.stop[0] = 1
        wait(futures)
        self.problem.stop[0] = 0

    def improve(self, until: float) -> None:
        """Run beams until that share of the budget is spent."""
        in_order = self.budget.effort is not None
        pending: deque[Future[tuple[Line | None, int]]] = deque()
        while not self.proven:
            # With a job in reserve, no thread waits for the next to be planned.
            while len(pending) < (_AHEAD if in_order else self.budget.threads + 1):
                job = self.plan.next_job(self._spent())
                pending.append(self.pool.submit(self.problem.run, job))
            if not self._wait([pending[0]] if in_order else pending, until):
                break
            done = next(future for future in pending if future.done())
            pending.remove(done)
            line, tried = done.result()
            self.tried += tried + _JOB_COST
            if line:
                self.plan.learn(line)
        self._cut_short(pending)

    def prove(self, moves: int, table: int = _ENDLESS, timed: bool = True) -> None:
        """Search exactly, for up to `moves` moves, with a table of up to `table` bytes."""
        if self.proven:
            return
        memory = min(table, self.budget.memory // 2)
        future = self.pool.submit(self.problem.prove, self.best, moves, memory)
        self._wait([future], 1 if timed else math.inf)
        self._cut_short([future])
        line, made, self.exhausted = future.result()
        self.tried += made
        self.plan.learn(line)
