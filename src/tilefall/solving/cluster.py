"""Searching on the workers of a Dask cluster.

A plan's jobs are too short to send one by one, so they run in *rounds*: a worker drives a fork of
the plan for a second or so, and hands its lines back. No result lives on a worker, so a lost worker
costs only its round. A search without a plan is one task, which reports what it finds as it goes.
"""

import contextlib
import logging
import pickle
import random
import threading
import time
import uuid
from collections.abc import Generator
from concurrent.futures import Future, wait
from dataclasses import replace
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
from tilefall.solving.driver import Result, Threads, run_jobs
from tilefall.solving.workers import (
    PATIENCE,
    ClusterLostError,
    WorkerLostError,
    Workers,
    distributed,
)

_ROUNDS = 14  # for each worker thread and board, as far as a round can last 0.2 to 2 seconds
_LATE = 0.03  # seconds that a round takes to reach a worker and come back
_GRACE = 1.03  # the share of the time after which a round that is still out is dropped
_TRIES = 3  # at a task whose workers keep dying, as they do if it takes too much memory


def round_length(seconds: float, rng: random.Random) -> float:
    """For a search of so many seconds. Lengths differ, so that rounds do not all end at once."""
    return min(max(seconds / _ROUNDS, 0.2), 2) * rng.uniform(0.7, 1.3)


def pooled(limits: Limits) -> Limits:
    """The limits of all threads together, where each has `limits.memory` to itself."""
    return replace(limits, memory=limits.memory * limits.threads)


def _plan(question: Question, limits: Limits, known: SearchResult) -> ParallelSearch | None:
    """On a worker. Making a plan compiles what its jobs need."""
    return question.rules.parallel_search(question, limits, known)


def _round(plan: ParallelSearch, seconds: float, start: float, end: float) -> tuple[list[Any], int]:
    """On a worker: the part from `start` to `end` of a search of so many seconds."""
    budget = Budget(Limits(seconds), start)
    with Threads(budget.limits, reserve=0) as thread:
        for _ in run_jobs(plan, thread, budget, until=1 - _LATE / seconds, closing=end / seconds):
            pass
    return plan.known, budget.work


def _whole(
    question: Question, limits: Limits, known: SearchResult, topic: str, name: str
) -> SearchResult:
    """On a worker: a whole search. It ends early once the event `name` is set."""
    told = 0.0
    with contextlib.closing(question.rules.search(question, limits, known)) as findings:
        for found in findings:
            if abs(found.seconds - told) > 2 * REPORT_INTERVAL:
                told = found.seconds
                distributed.get_worker().log_event(topic, (name, pickle.dumps(found)))
                if distributed.Event(name).is_set():
                    break
    return found


class Cluster:
    """A client's workers, shared between some boards."""

    def __init__(self, client: Any, boards: int) -> None:
        self._workers, self._boards = Workers(client), boards
        self._closed, self._lock = False, threading.Lock()
        self._compiled: set[tuple[Any, ...]] = set()
        self._topic = f"tilefall-{uuid.uuid4().hex}"
        self._latest: dict[str, bytes] = {}  # from each whole search
        client.subscribe_topic(self._topic, lambda event: self._latest.update([event[1]]))
        self.at_once = max(1, min(boards, sum(self._workers.threads().values())))

    def close(self) -> None:
        self._closed = True
        with contextlib.suppress(Exception):  # the scheduler may be gone
            self._workers.client.unsubscribe_topic(self._topic)

    def search(self, question: Question, limits: Limits, known: SearchResult) -> Search:
        """As `Rules.search`. If the cluster is lost, a line that was found is still the answer."""
        found = known
        try:
            with contextlib.closing(self._search(question, limits, known)) as findings:
                for found in findings:
                    yield found
                    if self._closed:
                        return
        except ClusterLostError as error:
            if found.moves is None:
                raise
            logging.getLogger("tilefall").warning("%s; this is the best line until then", error)
        finally:
            with self._lock:
                self._boards = max(1, self._boards - 1)

    def _search(self, question: Question, limits: Limits, known: SearchResult) -> Search:
        for _ in range(_TRIES):
            yield from self._await_worker(known)
            share = replace(limits, threads=max(1, self.slots()))
            with contextlib.suppress(WorkerLostError):
                plan = None if limits.effort else (yield from self._begin(question, share, known))
                if plan:
                    return (yield from self._in_rounds(plan, Budget(limits, known.seconds)))
                with contextlib.closing(self._in_one_task(question, share, known)) as findings:
                    for known in findings:
                        yield known
                return
        raise ClusterLostError("the cluster lost every worker that tried this board")

    def _await_worker(self, found: SearchResult) -> Search:
        if not self._workers.threads():
            note = f"the cluster has lost its last worker; waiting {PATIENCE} s for another"
            logging.getLogger("tilefall").warning(note)
        deadline = perf_counter() + PATIENCE
        while not self._workers.threads():
            if perf_counter() > deadline:
                raise ClusterLostError("the Dask scheduler has no workers")
            yield found
            time.sleep(REPORT_INTERVAL)

    def _await(
        self, future: Future[Any], found: SearchResult
    ) -> Generator[SearchResult, None, Any]:
        try:
            while wait([future], REPORT_INTERVAL).not_done:
                self._workers.threads()
                yield found
            return future.result()
        finally:
            future.cancel()

    def _begin(
        self, question: Question, limits: Limits, known: SearchResult
    ) -> Generator[SearchResult, None, ParallelSearch | None]:
        """The plan, if there is one. Every worker then compiles for it before the clock starts."""
        board, request = question.board, (_plan, question, pooled(limits), known)
        plan = yield from self._await(self._workers.submit(*request), known)
        kind = board.width, board.height, len(board.colors)
        if plan and kind not in self._compiled:
            for future in [
                self._workers.submit(*request, address=a) for a in self._workers.threads()
            ]:
                yield from self._await(future, known)
            self._compiled.add(kind)
        return plan

    def _in_one_task(self, question: Question, limits: Limits, known: SearchResult) -> Search:
        threads = min([limits.threads, *self._workers.threads().values()])
        name, limits = f"tilefall-{uuid.uuid4().hex}", replace(limits, threads=threads)
        future = self._workers.submit(_whole, question, limits, known, self._topic, name)
        try:
            for _ in self._await(future, known):
                yield pickle.loads(self._latest[name]) if name in self._latest else known
            yield future.result()
        finally:
            self._latest.pop(name, None)
            if not future.done() or future.cancelled():
                with contextlib.suppress(Exception):  # the scheduler may be gone
                    distributed.Event(name, self._workers.client).set()

    def _in_rounds(self, plan: ParallelSearch, budget: Budget) -> Search:
        closing = 1 - _LATE / (budget.limits.time or 1)
        while True:
            yield budget.report(plan.found)
            yield from run_jobs(plan, self, budget, _GRACE, closing)
            if plan.proven or budget.spent >= closing:
                break
            # No worker is left. Until another comes, the clock stands where the last was seen.
            budget.earlier += max(self._workers.last_seen - budget.began, 0)
            budget.began = perf_counter()
            yield from self._await_worker(budget.report(plan.found))
            budget.began = perf_counter()
        yield budget.report(plan.found)

    def slots(self) -> int:
        """A board's share of the worker threads."""
        threads = sum(self._workers.threads().values())
        return threads and max(1, threads // min(self._boards, self.at_once))

    def start(self, plan: ParallelSearch, budget: Budget) -> Result:
        seconds, now = budget.limits.time or 0, budget.seconds
        length = round_length(seconds, random.Random())
        return self._workers.submit(
            _round, plan.fork(budget.spent), seconds, now, now + length, lost=([], 0)
        )
