"""The loop that runs a parallel search, on threads or on a cluster.

A parallel search (the `plan` here) does no searching itself. It hands out short jobs, such as one
beam search each, and learns from the lines that they return. `run_jobs` keeps a `Runner` busy with
those jobs, passes the results back, and reports progress.
"""

import math
from collections import deque
from concurrent.futures import Future, wait
from typing import Any, Protocol

from tilefall.core.search import REPORT_INTERVAL, Budget, Limits, ParallelSearch, Search
from tilefall.solving.pool import Pool, first_done

# When the limit is an effort (a number of positions), the answer must not depend on timing or on
# the number of threads. So this many jobs are always under way, and results are taken in order:
# job k is planned from the results up to job k - JOBS_IN_FLIGHT, and from no others.
JOBS_IN_FLIGHT = 8

JobFuture = Future[tuple[list[Any], int]]  # the lines found, and the number of positions searched


class Runner(Protocol):
    """A place where jobs run."""

    def slots(self) -> int:
        """How many jobs should be under way now."""

    def start(self, plan: ParallelSearch, budget: Budget) -> JobFuture:
        """Start the plan's next job."""


class Threads(Pool):
    """A `Runner` on this machine's threads."""

    def __init__(self, limits: Limits, reserve: int = 1) -> None:
        """`reserve` more jobs wait in the queue, so that no thread idles while one is planned."""
        self._slots = JOBS_IN_FLIGHT if limits.effort else limits.threads + reserve
        super().__init__(min(limits.threads, self._slots))

    def slots(self) -> int:
        return self._slots

    def start(self, plan: ParallelSearch, budget: Budget) -> JobFuture:
        return self.begin(plan.next_job(budget.spent))


def run_jobs(
    plan: ParallelSearch,
    runner: Runner,
    budget: Budget,
    until: float = 1,
    start_until: float = math.inf,
) -> Search:
    """Run jobs until the best line is proven, or the share `until` of the budget is spent.

    After the share `start_until` no job is started, and the run ends with the last one under way.
    """
    pending: deque[JobFuture] = deque()
    in_order = budget.limits.effort is not None
    try:
        while not plan.proven:
            spent = budget.spent
            if spent >= until:
                return
            if spent < start_until:
                for _ in range(runner.slots() - len(pending)):
                    pending.append(runner.start(plan, budget))
            if not pending:
                return
            seconds_left = (until - spent) * (budget.limits.time or math.inf)
            awaited = [pending[0]] if in_order else pending
            if future := first_done(awaited, min(REPORT_INTERVAL / 2, seconds_left)):
                pending.remove(future)
                lines, work = future.result()
                budget.work += work
                plan.learn(lines)
            if budget.report_is_due:
                yield budget.report(plan.found)
    finally:
        # A running job cannot be cancelled, so it is told to return at once.
        plan.halt(True)
        wait([future for future in pending if not future.cancel()])
        plan.halt(False)
