"""`solve` and `solve_all`: check the options, run the searches, and replay their answers."""

import contextlib
import math
import numbers
import os
import threading
from collections.abc import Callable, Generator, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, replace
from time import perf_counter
from typing import Any

from tilefall.board import Board, Move, rules_of
from tilefall.budget import Budget, Found, Progress
from tilefall.checkpoint import Checkpoint, Entry
from tilefall.errors import InputError
from tilefall.game import replay
from tilefall.task import Task, check_question, task_for

SAMEGAME_SECONDS, MAYAN_SECONDS = 3.0, 10.0
MAX_THREADS = 1024
_OVERHEAD = 450 << 20  # bytes of the memory cap that Python, Numba and its compiler may take
_LEAST_MEMORY = 200_000_000


@dataclass(frozen=True)
class Solution:
    """A solver's answer, replayed by the plain rules.

    `moves` is None when no Mayan solution was found; `proven` then says that there is none.
    `score` is None under rules without points. `seconds` leaves out compilation.
    """

    moves: tuple[Move, ...] | None
    score: int | None
    cleared: bool
    tiles_left: int
    proven: bool
    seconds: float


def solution(board: Board, found: Found, penalty: str, seconds: float) -> Solution:
    line = replay(board, found.moves or (), penalty=penalty)
    end, unsolved = line.board, found.moves is None and rules_of(board).family == "mayan"
    moves = None if unsolved else line.moves
    return Solution(moves, line.score, end.cleared, end.tiles_left, found.proven, seconds)


@dataclass(frozen=True, kw_only=True)
class Options:
    time: float | None = None
    effort: int | None = None
    threads: int | None = None
    seed: int = 0
    memory: int = 1_000_000_000
    goal: str | None = None
    penalty: str = "none"
    moves: int | None = None
    exact: bool | None = None
    checkpoint: str | os.PathLike[str] | None = None
    client: Any = None
    stop: threading.Event | None = None
    progress: Callable[[Progress], None] | None = None

    def __post_init__(self) -> None:
        check_question(self.goal, self.penalty, self.moves)
        time, whole = self.time, numbers.Integral
        if time is not None and not (isinstance(time, numbers.Real) and 0 < time < math.inf):
            raise InputError(f"time must be a number of seconds above 0, not {time!r}")
        for name, most in ("effort", 10**9), ("threads", MAX_THREADS):
            value = getattr(self, name)
            if value is not None and not (isinstance(value, whole) and 1 <= int(value) <= most):
                raise InputError(f"{name} must be a whole number from 1 to {most}, not {value!r}")
        if not isinstance(self.seed, whole):
            raise InputError(f"seed must be a whole number, not {self.seed!r}")
        if not (isinstance(self.memory, numbers.Real) and _LEAST_MEMORY <= self.memory < math.inf):
            raise InputError("memory must be at least 200 MB, since Numba takes most of that")

    def task(self, board: Board) -> Task:
        return task_for(board, self.goal, self.penalty, self.moves, self.exact)

    def budget(self, task: Task) -> Budget:
        usual = MAYAN_SECONDS if task.is_mayan else SAMEGAME_SECONDS
        return Budget(
            time=usual if self.time is None and self.effort is None else self.time,
            effort=self.effort,
            threads=int(self.threads or _cores()),
            memory=max(int(self.memory) - _OVERHEAD, 8 << 20),
            seed=int(self.seed),
        )


def _cores() -> int:
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


def solve(board: Board, **options: Any) -> Solution:
    """The highest score (or fewest tiles left) in SameGame, or the shortest Mayan solution.

    time        seconds of search; by default 3 for SameGame and 10 for Mayan
    effort      millions of positions instead: with `seed`, the same answer on any `threads`
    threads     by default, one for each core
    seed        of SameGame's random choices
    memory      the cap for the whole process, in bytes
    goal        SameGame: "score" or "clear"
    penalty     SameGame, for leftover tiles: "none", "colors" or "total"
    moves       Mayan: the most moves, by default `board.moves`
    exact       Mayan: exactly that many, by default `board.exact`
    checkpoint  a file that keeps the best solution, and from which a search goes on
    client      a Dask `Client`, whose workers then do the search
    stop        a `threading.Event`; set it to get the best answer so far
    progress    called with a `Progress` about ten times a second
    """
    (answer,) = solve_all([board], **options)
    return answer


def solve_all(boards: Iterable[Board], **options: Any) -> Iterator[Solution]:
    """`solve` for each board, in order. With a `client`, the boards spread over its workers."""
    checked = Options(**options)
    return _raising(outcomes([checked.task(board) for board in boards], checked))


def _raising(results: Generator[Solution | InputError, None, None]) -> Iterator[Solution]:
    with contextlib.closing(results):
        for result in results:
            if isinstance(result, InputError):
                raise result
            yield result


def outcomes(tasks: list[Task], options: Options) -> Generator[Solution | InputError, None, None]:
    """Each task's solution, or why the engine refuses it. After a stop, the rest get no time."""
    stop = options.stop or threading.Event()
    with contextlib.ExitStack() as stack:
        kept = stack.enter_context(Checkpoint(options.checkpoint, tasks))
        search: Callable[[Task, Budget], Found] = Task.search
        each: Callable[..., Iterator[Any]] = map
        if options.client is not None and tasks:
            from tilefall.cluster import Cluster

            cluster = Cluster(options.client, len(tasks))
            pool = ThreadPoolExecutor(cluster.at_once)
            stack.callback(pool.shutdown, cancel_futures=True)
            stack.callback(cluster.close)
            search, each = cluster.search, pool.map

        def outcome(index: int) -> Solution | InputError:
            task, budget = tasks[index], replace(options.budget(tasks[index]), stop=stop)
            try:
                entry = _resume(task, budget, search, kept, index, options.progress)
            except InputError as error:
                if error.source:  # about the checkpoint, not the board
                    raise
                return error
            return solution(task.board, entry.found, task.penalty, entry.seconds)

        yield from each(outcome, range(len(tasks)))


def _resume(
    task: Task,
    budget: Budget,
    search: Callable[[Task, Budget], Found],
    kept: Checkpoint,
    index: int,
    progress: Callable[[Progress], None] | None,
) -> Entry:
    """Search with what is left of `budget`, and keep the checkpoint up to date."""
    old = kept[index]
    if old.found.proven or budget.share(old.seconds, old.effort * 10**6) >= 1:
        return old
    elapsed = 0.0 if task.is_mayan else old.seconds  # Mayan's search has to start over
    began = None

    def report(state: Progress) -> None:
        nonlocal began
        began = began or perf_counter()
        if state.moves is not None:
            kept[index] = Entry(Found(state.moves, False), state.seconds, old.effort)
        if progress:
            progress(state)

    found = search(task, replace(budget, report=report, known=old.found.moves, elapsed=elapsed))
    if found.moves is None and (old.found.moves or not task.is_mayan):  # stopped too soon
        return old
    seconds = elapsed + (perf_counter() - began if began else found.seconds or 0.0)
    effort = old.effort if budget.stop.is_set() else budget.effort or old.effort
    kept[index] = Entry(found, seconds, effort)
    return kept[index]
