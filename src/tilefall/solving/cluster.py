"""Searching on the workers of a Dask cluster.

A search runs there in one of two ways.

In rounds. A parallel search (the `plan` here) hands out jobs that are too short to send one by
one. So each task is a *round*: a worker runs a copy of the plan for a second or so and returns its
best lines. They are merged into the plan on this machine, from which the next copies are made.

As one task. Any other search runs whole on one worker. It keeps its best result so far in a
variable on the scheduler, where this machine reads it.

If a worker is lost, Dask runs its tasks again on another. Nothing that was found is lost with it,
as the results are on this machine or on the scheduler.
"""

import contextlib
import logging
import math
import pickle
import random
import threading
import time
import uuid
from collections.abc import Generator
from concurrent.futures import Future, wait
from dataclasses import replace
from functools import partial
from time import perf_counter
from typing import Any

from tilefall.core.search import (
    REPORT_INTERVAL,
    Budget,
    Limits,
    ParallelSearch,
    Question,
    Search,
    SearchResult,
)
from tilefall.solving.driver import JobFuture, Threads, run_jobs
from tilefall.solving.workers import WAIT_SECONDS, ClusterLostError, Workers, distributed

_ROUNDS_PER_SEARCH = 14  # on each worker thread, unless that makes them too short or too long
_SHORTEST_ROUND = 0.2  # seconds
_LONGEST_ROUND = 2
_ROUND_TRIP = 0.03  # seconds that a round takes to reach a worker and come back
_OVERTIME = 0.03  # the share of the time limit for which the last rounds are still waited for


def round_length(seconds: float, rng: random.Random) -> float:
    """For a search of so many seconds. Lengths differ, so that rounds do not all end at once."""
    typical = min(max(seconds / _ROUNDS_PER_SEARCH, _SHORTEST_ROUND), _LONGEST_ROUND)
    return typical * rng.uniform(0.7, 1.3)


def combined_limits(limits: Limits) -> Limits:
    """The limits of all threads together, where each has `limits.memory` to itself."""
    return replace(limits, memory=limits.memory * limits.threads)


def _still_running(future: Future[Any]) -> bool:
    """Wait for `future` until the next report is due, and tell whether it is still not done."""
    return bool(wait([future], REPORT_INTERVAL).not_done)


# The next three functions run on a worker.


def make_plan(question: Question, limits: Limits, known: SearchResult) -> ParallelSearch | None:
    """The parallel search for this question, if it has one. This compiles what its jobs need."""
    return question.rules.parallel_search(question, combined_limits(limits), known)


def search_round(
    plan: ParallelSearch, seconds: float, start: float, end: float
) -> tuple[list[Any], int]:
    """The part from second `start` to second `end` of a search of so many `seconds`."""
    budget = Budget(Limits(seconds), start)
    deadline = 1 - _ROUND_TRIP / seconds
    with Threads(budget.limits, reserve=0) as thread:
        for _ in run_jobs(plan, thread, budget, until=deadline, start_until=end / seconds):
            pass
    return plan.known, budget.work


def search_whole(
    question: Question, limits: Limits, known: SearchResult, name: str
) -> SearchResult:
    """A whole search. It reports to the Dask variable `name`, and ends early on the event `name`.

    If the variable is ahead of `known`, this is Dask's second try after a lost worker. A timed
    search then goes on from there. One with an effort starts over, so as to give the same answer
    as always, and does not report until it has caught up.
    """
    variable = distributed.Variable(name)
    stop = distributed.Event(name)
    latest = pickle.loads(variable.get(WAIT_SECONDS))
    already_spent = limits.share(latest.seconds, latest.work)
    start = known if limits.effort else latest
    polled_at = -math.inf
    with contextlib.closing(question.rules.search(question, limits, start)) as results:
        for found in results:
            if perf_counter() > polled_at + 2 * REPORT_INTERVAL:
                polled_at = perf_counter()
                if stop.is_set():
                    break
                if limits.share(found.seconds, found.work) >= already_spent:
                    variable.set(pickle.dumps(found))
    return found


class Cluster:
    """A Dask client's workers, shared between the searches of so many `boards`.

    `search` may be called from `at_once` threads at a time. With `slots` and `start`, the cluster
    is a `Runner` for `run_jobs`, whose jobs are rounds.
    """

    def __init__(self, client: Any, boards: int) -> None:
        self._workers = Workers(client)
        self._boards_left = boards
        self._boards_lock = threading.Lock()
        self._compiled_shapes: set[tuple[int, int, int]] = set()  # width, height and colors
        self._closed = False
        self.at_once = max(1, min(boards, self._total_threads()))

    def close(self) -> None:
        """End the searches that are still running."""
        self._closed = True

    def search(self, question: Question, limits: Limits, known: SearchResult) -> Search:
        """As `Rules.search`. If the cluster is lost, a line that was found is still the answer."""
        found = known
        try:
            with contextlib.closing(self._search(question, limits, known)) as results:
                for found in results:
                    yield found
                    if self._closed:
                        return
        except ClusterLostError as error:
            if found.moves is None:
                raise
            logging.getLogger("tilefall").warning("%s; this is the best line until then", error)
        finally:
            with self._boards_lock:
                self._boards_left -= 1

    def slots(self) -> int:
        """One board's share of the worker threads."""
        searching = max(1, min(self._boards_left, self.at_once))
        return max(1, self._total_threads() // searching)

    def start(self, plan: ParallelSearch, budget: Budget) -> JobFuture:
        """Start a round."""
        seconds = budget.limits.time or 0
        now = budget.seconds
        end = now + round_length(seconds, random.Random())
        return self._workers.submit(search_round, plan.fork(budget.spent), seconds, now, end)

    def _total_threads(self) -> int:
        return sum(self._workers.threads().values())

    def _search(self, question: Question, limits: Limits, known: SearchResult) -> Search:
        yield from self._wait_for_a_worker(known)
        limits = replace(limits, threads=self.slots())
        plan = None
        if not limits.effort:  # rounds depend on timing, which the answer to an effort must not
            plan = yield from self._prepare_plan(question, limits, known)
        if plan:
            yield from self._search_in_rounds(plan, Budget(limits, known.seconds))
        else:
            yield from self._search_in_one_task(question, limits, known)

    def _wait_for_a_worker(self, found: SearchResult) -> Search:
        """A search must keep yielding, or it cannot be stopped. So this yields the best so far."""
        if self._workers.threads():
            return
        logging.getLogger("tilefall").warning(
            f"the cluster has lost its last worker; waiting {WAIT_SECONDS} s for another"
        )
        deadline = perf_counter() + WAIT_SECONDS
        while not self._workers.threads():
            if perf_counter() > deadline:
                raise ClusterLostError("the Dask scheduler has no workers")
            yield found
            time.sleep(REPORT_INTERVAL)

    def _wait_for_result(
        self, future: Future[Any], found: SearchResult
    ) -> Generator[SearchResult, None, Any]:
        try:
            while _still_running(future):
                yield found
                yield from self._wait_for_a_worker(found)
            return future.result()
        finally:
            future.cancel()

    def _prepare_plan(
        self, question: Question, limits: Limits, known: SearchResult
    ) -> Generator[SearchResult, None, ParallelSearch | None]:
        """The plan, if there is one. Every worker then compiles for it, before the clock starts."""
        submit = partial(self._workers.submit, make_plan, question, limits, known)
        plan = yield from self._wait_for_result(submit(), known)
        board = question.board
        shape = board.width, board.height, len(board.colors)
        if plan and shape not in self._compiled_shapes:
            compiling = [submit(address=address) for address in self._workers.threads()]
            for future in compiling:
                yield from self._wait_for_result(future, known)
            self._compiled_shapes.add(shape)
        return plan

    def _search_in_rounds(self, plan: ParallelSearch, budget: Budget) -> Search:
        yield budget.report(plan.found)
        last_start = 1 - _ROUND_TRIP / (budget.limits.time or 1)
        rounds = run_jobs(plan, self, budget, until=1 + _OVERTIME, start_until=last_start)
        with contextlib.closing(rounds):
            for found in rounds:
                yield found
                if not self._workers.threads():
                    yield from self._wait_for_a_worker(found)
                    # The wait was no search, so the clock is set back.
                    budget.earlier = found.seconds
                    budget.began = perf_counter()
        yield budget.report(plan.found)

    def _search_in_one_task(
        self, question: Question, limits: Limits, known: SearchResult
    ) -> Search:
        # Dask may pick any worker, so the task uses no more threads than the smallest has.
        threads = min([limits.threads, *self._workers.threads().values()])
        limits = replace(limits, threads=threads)
        name = f"tilefall-{uuid.uuid4().hex}"
        variable = distributed.Variable(name, self._workers.client)
        with self._workers.connected():
            variable.set(pickle.dumps(known._replace(work=0)))  # each search counts its own work
        future = self._workers.submit(search_whole, question, limits, known, name)
        try:
            while _still_running(future):
                with self._workers.connected():
                    found = pickle.loads(variable.get(WAIT_SECONDS))
                yield found
                yield from self._wait_for_a_worker(found)
            yield future.result()
        finally:
            was_running = future.cancel()
            with contextlib.suppress(ClusterLostError), self._workers.connected():
                if was_running:  # Dask cannot interrupt a task that has started
                    distributed.Event(name, self._workers.client).set()
                variable.delete()
