"""Searching on the workers of a Dask cluster.

A SameGame board is searched in *rounds*: short tasks, each of which takes the pool of best lines,
repairs them for a while and hands its pool back. No result lives on a worker, so a lost worker
costs only its round. Any other search is one task.
"""

import contextlib
import functools
import logging
import queue
import random
import threading
import uuid
from collections import Counter
from collections.abc import Iterator
from concurrent.futures import CancelledError
from dataclasses import replace
from time import perf_counter
from typing import Any

from tilefall.budget import Budget, Found, Progress
from tilefall.errors import InputError, MissingExtraError, TilefallError

try:
    import distributed
except ImportError:
    raise MissingExtraError("solving on a cluster", "cluster") from None

from tilefall.samegame import kernel
from tilefall.samegame.objective import status
from tilefall.samegame.plan import Plan, Scale, merged, scale_for
from tilefall.samegame.problem import Line, Problem
from tilefall.samegame.search import MOVES_A_SECOND, OFTEN_EXACT, is_over
from tilefall.task import Task

PATIENCE = 5  # seconds to wait for a scheduler, or for its first worker
_ROUNDS = 14  # for each worker thread and board, as far as a round can last 0.2 to 2 seconds
_POLL = 0.1
_LATE = 0.03  # seconds that a round takes to reach a worker and come back


class _Lost(TilefallError):
    def __str__(self) -> str:
        return "the connection to the Dask scheduler was lost"


@contextlib.contextmanager
def connect(address: str) -> Iterator[Any]:
    for name in "distributed", "distributed.client":  # we say it ourselves, once
        logging.getLogger(name).setLevel(logging.CRITICAL)
    try:
        client = distributed.Client(address, timeout=PATIENCE, set_as_default=False)
    except (OSError, ValueError, TypeError) as error:
        reason = (
            "no answer" if isinstance(error, OSError) else "not an address like tcp://host:8786"
        )
        raise InputError(f"cannot reach a Dask scheduler there: {reason}", address) from None
    with client:
        yield client


@functools.lru_cache(maxsize=8)
def _problem(task: Task, thread: int) -> Problem:
    """Kept between rounds for the sake of its memory, and apart for each thread's stop flag."""
    return Problem(task.board, task.goal, task.penalty)


def _begin(task: Task, budget: dict[str, Any], threads: int) -> tuple[Line, Scale, int]:
    """On a worker: compile. Returns a first line, the sizes, and the value that ends the search."""
    problem = Problem(task.board, task.goal, task.penalty)
    moves = budget["time"] * threads * MOVES_A_SECOND
    scale = scale_for(problem, moves, threads, budget["memory"])
    return problem.first_line(budget["known"]), scale, problem.ceiling


def _round(
    task: Task, scale: Scale, lines: list[Line], seed: int, span: tuple[float, float], time: float
) -> list[Line]:
    """On a worker: the pool after the part `span` of a search of `time` seconds."""
    problem = _problem(task, threading.get_ident())
    problem.stop[0] = 0
    plan, began = Plan(problem, scale, seed, lines), perf_counter() - span[0]
    deadline = threading.Timer(time - span[0], problem.stop.fill, [1])
    deadline.start()
    while (now := perf_counter() - began) < span[1] and plan.lines[0].value < problem.ceiling:
        if line := problem.run(plan.next_job(now / time))[0]:
            plan.learn(line)
    deadline.cancel()
    deadline.join()
    return plan.lines


def _whole(task: Task, budget: dict[str, Any], name: str) -> Found:
    """On a worker: a whole search. It ends early once the event `name` is set."""
    stop, asked = threading.Event(), distributed.Event(name)
    began = looked = 0.0

    def report(progress: Progress) -> None:
        nonlocal began, looked
        began = began or perf_counter()
        if progress.seconds > looked + 0.2:
            looked = progress.seconds
            if asked.is_set():
                stop.set()

    found = task.search(Budget(**budget, stop=stop, report=report))
    return replace(found, seconds=perf_counter() - began if began else 0.0)


class Cluster:
    """A client's workers, shared between some boards."""

    def __init__(self, client: Any, boards: int) -> None:
        self._client, self._waiting, self._closed = client, boards, False
        self._lock = threading.Lock()
        self._compiled: set[str] = set()
        self._sent: list[tuple[Any, Any]] = []  # rounds, each with its worker
        self._need_a_worker()
        self.at_once = min(boards, sum(self._workers.values()))

    def _need_a_worker(self) -> None:
        try:
            self._client.wait_for_workers(1, timeout=PATIENCE)
        except TimeoutError:
            raise TilefallError("the Dask scheduler has no workers") from None
        self._workers: dict[str, int] = self._client.nthreads()
        self._counted = perf_counter()

    def close(self) -> None:
        self._closed = True

    def _threads(self) -> int:
        """A board's share of the worker threads. Workers and boards come and go."""
        if self._client.status != "running":
            raise _Lost
        if perf_counter() > self._counted + 1:
            self._counted = perf_counter()
            try:
                self._workers = self._client.nthreads()
            except OSError:
                raise _Lost from None
        return max(1, sum(self._workers.values()) // min(self._waiting, self.at_once))

    def search(self, task: Task, budget: Budget) -> Found:
        names = "time", "effort", "memory", "seed", "known", "elapsed"
        plain = {name: getattr(budget, name) for name in names}
        try:
            if task.is_mayan or budget.effort or task.board.tiles_left <= OFTEN_EXACT:
                return self._in_one_task(task, budget, plain)
            if is_over(task.board):
                return Found((), True)
            return self._in_rounds(task, budget, plain)
        finally:
            with self._lock:
                self._waiting = max(1, self._waiting - 1)

    def _submit(self, function: Any, *args: Any, **options: Any) -> Any:
        return self._client.submit(function, *args, pure=False, **options)

    def _submit_where_idle(self, function: Any, *args: Any) -> Any:
        """A round's length is fixed when it is sent, so it must not queue behind another."""
        with self._lock:
            self._sent = [(future, place) for future, place in self._sent if not future.done()]
            idle = Counter(self._workers)
            idle.subtract(place for _, place in self._sent)
            place = max(self._workers, key=idle.__getitem__, default=None)
            future = self._submit(function, *args, workers=place, allow_other_workers=bool(place))
            self._sent.append((future, place))
        return future

    def _await(self, futures: list[Any], budget: Budget) -> bool:
        """Wait for all of `futures`; False on a stop. Dask runs a lost task again."""
        while not (budget.stop.is_set() or self._closed):
            self._threads()
            if all(_done(future, _POLL) for future in futures):
                return True
            if not self._workers:
                self._need_a_worker()
        return False

    def _in_one_task(self, task: Task, budget: Budget, plain: dict[str, Any]) -> Found:
        threads = min([self._threads(), *self._workers.values()])
        name = f"tilefall-stop-{uuid.uuid4().hex}"
        future = self._submit(_whole, task, plain | {"threads": threads}, name)
        if not self._await([future], budget):
            distributed.Event(name, self._client).set()
            if not _done(future, 0.5):
                return Found(budget.known, False)
        return _result(future)

    def _in_rounds(self, task: Task, budget: Budget, plain: dict[str, Any]) -> Found:
        assert budget.time is not None
        # Every worker compiles before the clock starts.
        shape = repr(kernel.shape_of(task.board))
        places = [None] if shape in self._compiled or not self._workers else list(self._workers)
        begin = functools.partial(self._submit, _begin, task, plain, self._threads())
        begun = [begin(workers=place, allow_other_workers=bool(place)) for place in places]
        if not self._await(begun, budget):
            return Found(budget.known, False)
        first, scale, ceiling = _result(begun[0])
        self._compiled.add(shape)
        best = first
        try:
            for best in self._rounds(task, budget, scale, first):
                if best.value >= ceiling or budget.stop.is_set() or self._closed:
                    break
        except _Lost as error:
            logging.getLogger("tilefall").warning("%s; this is the best line until then", error)
        return Found(best.moves, best.value >= ceiling)

    def _rounds(self, task: Task, budget: Budget, scale: Scale, first: Line) -> Iterator[Line]:
        """Keep the workers in rounds until time is up, yielding the best line again and again.

        Rounds still out at the end are dropped with their futures.
        """
        assert budget.time is not None
        lines, rng, running = [first], random.Random(budget.seed), set[Any]()
        finished: queue.SimpleQueue[Any] = queue.SimpleQueue()
        length, time = min(max(budget.time / _ROUNDS, 0.2), 2), budget.time - _LATE
        began = perf_counter() - budget.elapsed
        while True:
            now, best = perf_counter() - began, lines[0]
            text = status(best.value, task.goal == "score")
            budget.report(Progress(now, text, best.moves, min(now / budget.time, 1)))
            yield best
            threads = self._threads()
            while now < time and len(running) < threads:
                span = now, min(now + length * rng.uniform(0.7, 1.3), time)
                seed = rng.getrandbits(60)
                future = self._submit_where_idle(_round, task, scale, lines, seed, span, time)
                future.add_done_callback(finished.put)
                running.add(future)
            if not running or now > 1.03 * budget.time:
                return
            with contextlib.suppress(queue.Empty):
                future = finished.get(timeout=_POLL)
                running.remove(future)
                with contextlib.suppress(distributed.KilledWorker, CancelledError, TimeoutError):
                    lines = merged(lines, future.result(1))[: scale.pool]


def _done(future: Any, seconds: float) -> bool:
    try:
        with contextlib.suppress(CancelledError):
            future.exception(seconds)
    except TimeoutError:
        return False
    return True


def _result(future: Any) -> Any:
    try:
        return future.result()
    except (distributed.KilledWorker, CancelledError):
        raise TilefallError("the cluster lost every worker that tried this board") from None
    except ImportError as error:
        raise TilefallError(f"every worker needs this version of tilefall: {error}") from None
