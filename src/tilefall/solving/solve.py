"""`solve` and `solve_all`: run each board's search, keep what it finds, and check its answer."""

import contextlib
import os
import threading
from collections.abc import Callable, Generator, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, replace
from typing import Any

from tilefall.core.board import Board, Moves
from tilefall.core.search import Limits, Question, Search, SearchResult
from tilefall.errors import InputError
from tilefall.solving.answer import Solution, checked_solution
from tilefall.solving.checkpoint import Checkpoint
from tilefall.solving.request import USUAL_MEMORY, limits_for, question_maker


@dataclass(frozen=True)
class Progress:
    """Where a search stands."""

    seconds: float
    status: str  # such as "best score 3120" or "trying 6-move lines"
    moves: Moves | None = None  # the best line so far
    fraction: float = 0.0  # of the time or effort
    score: int | None = None  # of `moves`, when the goal is "score"


def solve(
    board: Board,
    *,
    time: float | None = None,
    effort: int | None = None,
    threads: int | None = None,
    seed: int = 0,
    memory: int = USUAL_MEMORY,
    goal: str | None = None,
    penalty: str = "none",
    moves: int | None = None,
    exact: bool | None = None,
    checkpoint: str | os.PathLike[str] | None = None,
    client: Any = None,
    stop: threading.Event | None = None,
    progress: Callable[[Progress], None] | None = None,
) -> Solution:
    """The highest score, the fewest tiles left or the fewest moves that clear the board.

    time        seconds of search; by default 3 for SameGame and 10 for Mayan
    effort      millions of positions instead: with `seed`, the same answer on any `threads`
    threads     by default, one for each core
    seed        of SameGame's random choices
    memory      the cap for the whole process, in bytes
    goal        "score", "clear" or "moves"; by default the rules' own
    penalty     SameGame, for leftover tiles: "none", "colors" or "total"
    moves       the most moves that may clear the board; in Mayan, by default `board.moves`
    exact       Mayan: exactly that many, by default `board.exact`
    checkpoint  a file that keeps the best solution, and from which a search goes on
    client      a Dask `Client`, whose workers then do the search
    stop        a `threading.Event`; set it to get the best answer so far
    progress    called with a `Progress` about ten times a second
    """
    question = question_maker(goal, penalty, moves, exact)(board)
    solver = Solver(limits_for(time, effort, threads, memory, seed), stop, progress)
    (answer,) = _solutions(solver, [question], checkpoint, client)
    return answer


def solve_all(
    boards: Iterable[Board],
    *,
    time: float | None = None,
    effort: int | None = None,
    threads: int | None = None,
    seed: int = 0,
    memory: int = USUAL_MEMORY,
    goal: str | None = None,
    penalty: str = "none",
    moves: int | None = None,
    exact: bool | None = None,
    checkpoint: str | os.PathLike[str] | None = None,
    client: Any = None,
    stop: threading.Event | None = None,
    progress: Callable[[Progress], None] | None = None,
) -> Iterator[Solution]:
    """`solve` for each board, in order. With a `client`, the boards spread over its workers."""
    questions = list(map(question_maker(goal, penalty, moves, exact), boards))
    solver = Solver(limits_for(time, effort, threads, memory, seed), stop, progress)
    return _solutions(solver, questions, checkpoint, client)


def _solutions(
    solver: "Solver", questions: list[Question], path: str | os.PathLike[str] | None, client: Any
) -> Iterator[Solution]:
    with Checkpoint(path, questions) as kept, contextlib.closing(solver.run(kept, client)) as run:
        for outcome in run:
            if isinstance(outcome, InputError):
                raise outcome
            yield outcome


def _search_locally(question: Question, limits: Limits, known: SearchResult) -> Search:
    return question.rules.search(question, limits, known)


def _progress(question: Question, limits: Limits, found: SearchResult) -> Progress:
    spent = min(limits.share(found.seconds, found.work), 1)
    score = found.value if question.goal == "score" else None
    return Progress(found.seconds, found.status, found.moves, spent, score)


@dataclass
class Solver:
    """Runs the search for each question of a checkpoint, on this machine or on a cluster."""

    limits: Limits  # for each board; with neither a time nor an effort, its rules give the time
    stop: threading.Event | None = None
    progress: Callable[[Progress], None] | None = None

    def run(self, kept: Checkpoint, client: Any) -> Generator[Solution | InputError, None, None]:
        """For each question of `kept`, its solution or why the search refuses it.

        `client` is a Dask Client, or None. After a stop, the other questions get no time.
        """
        indices = range(len(kept.questions))
        if client is None or not indices:
            yield from (self._outcome(_search_locally, kept, index) for index in indices)
            return
        from tilefall.solving.cluster import Cluster

        cluster = Cluster(client, len(indices))
        with ThreadPoolExecutor(cluster.at_once) as pool, contextlib.closing(cluster):
            yield from pool.map(lambda index: self._outcome(cluster.search, kept, index), indices)

    def _outcome(
        self,
        search: Callable[[Question, Limits, SearchResult], Search],
        kept: Checkpoint,
        index: int,
    ) -> Solution | InputError:
        question = kept.questions[index]
        best = kept[index]
        limits = self.limits
        if limits.time is None and limits.effort is None:
            limits = replace(limits, time=question.rules.seconds)
        if best.proven or limits.share(best.seconds, best.work) >= 1:  # an earlier run did it all
            return checked_solution(question, best)
        try:
            with contextlib.closing(search(question, limits, best)) as results:
                for found in results:
                    # A search that starts over has no line at first, and must not erase ours.
                    if found.moves is not None or best.moves is None:
                        if kept.path and found.moves != best.moves:
                            checked_solution(question, found)  # nothing false may reach the file
                        best = found
                        # A proof and its effort are kept only at the end, once they are checked.
                        kept[index] = found._replace(proven=False, work=0)
                    if self.progress and found.status:
                        self.progress(_progress(question, limits, found))
                    if self.stop and self.stop.is_set():
                        break
        except InputError as error:
            return error
        answer = checked_solution(question, best)
        # Work under a time limit depends on the machine, so it counts toward no later effort.
        kept[index] = best._replace(work=best.work if limits.effort else 0)
        return answer
