"""The one loop that carries out a plan, whether its jobs run on threads or on a cluster."""

import math
from collections import deque
from concurrent.futures import Future, wait
from typing import Any, Protocol

from tilefall.core.search import REPORT_INTERVAL, Budget, Limits, ParallelSearch, Search
from tilefall.solving.pool import Pool, first_done

# Under an effort, job k is planned from the results up to k - AHEAD and no others, so the answer
# does not depend on timing or on the number of threads.
AHEAD = 8

Result = Future[tuple[list[Any], int]]


class Runner(Protocol):
    """A place where jobs run."""

    def slots(self) -> int:
        """How many should be under way now."""

    def start(self, plan: ParallelSearch, budget: Budget) -> Result: ...


class Threads(Pool):
    def __init__(self, limits: Limits, reserve: int = 1) -> None:
        """With a job in `reserve`, no thread waits for the next one to be planned."""
        self._slots = AHEAD if limits.effort else limits.threads + reserve
        super().__init__(min(limits.threads, self._slots))

    def slots(self) -> int:
        return self._slots

    def start(self, plan: ParallelSearch, budget: Budget) -> Result:
        return self.begin(plan.next_job(budget.spent))


def run_jobs(
    plan: ParallelSearch,
    runner: Runner,
    budget: Budget,
    until: float = 1,
    closing: float = math.inf,
) -> Search:
    """Run jobs until the plan is proven, the share `until` is spent, or none is under way.

    After the share `closing`, no job is started.
    """
    pending: deque[Result] = deque()
    in_order = budget.limits.effort is not None
    try:
        while not plan.proven and (spent := budget.spent) < until:
            for _ in range(runner.slots() - len(pending) if spent < closing else 0):
                pending.append(runner.start(plan, budget))
            if not pending:
                return
            patience = min(REPORT_INTERVAL / 2, (until - spent) * (budget.limits.time or math.inf))
            if future := first_done([pending[0]] if in_order else pending, patience):
                pending.remove(future)
                lines, work = future.result()
                budget.work += work
                plan.learn(lines)
            if budget.report_is_due:
                yield budget.report(plan.found)
    finally:
        plan.halt(True)
        wait([future for future in pending if not future.cancel()])
        plan.halt(False)
