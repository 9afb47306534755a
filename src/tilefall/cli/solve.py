import contextlib
import os
import queue
import re
import sys
import threading
from collections.abc import Iterator
from time import perf_counter
from typing import Annotated, Any, NamedTuple

import typer

from tilefall.board import Board
from tilefall.budget import Found
from tilefall.cli.answers import print_error, print_solution
from tilefall.cli.common import (
    BAD_INPUT,
    INTERRUPTED,
    FormatOption,
    PenaltyOption,
    RulesOption,
    say,
)
from tilefall.cli.progress import Bar
from tilefall.errors import InputError
from tilefall.formats import BadBoard, read_boards
from tilefall.formats.text import source_name
from tilefall.solver import Options, Solution, outcomes, solution
from tilefall.task import Task

_LAST_WORD = 0.7  # seconds that a search gets to answer after Ctrl-C


def _option(name: str, metavar: str, help: str) -> Any:
    return typer.Option(name, metavar=metavar, help=help, show_default=False)


def command(
    files: Annotated[list[str], typer.Argument(metavar="FILE...", help="Boards, or - for stdin.")],
    rules: RulesOption = None,
    time: Annotated[
        float | None, _option("--time", "S", "Seconds a board: 3 for SameGame, 10 for Mayan.")
    ] = None,
    threads: Annotated[int | None, _option("--threads", "N", "By default, all cores.")] = None,
    seed: Annotated[int, _option("--seed", "N", "Of the search's random choices.")] = 0,
    effort: Annotated[
        int | None,
        _option("--effort", "N", "Search N million positions: the same answer on any threads."),
    ] = None,
    json: Annotated[bool, typer.Option("--json", help="Print one JSON object a board.")] = False,
    goal: Annotated[
        str | None, _option("--goal", "G", "SameGame: score, or clear for the fewest tiles left.")
    ] = None,
    penalty: PenaltyOption = None,
    moves: Annotated[int | None, _option("--moves", "N", "Mayan: at most N moves.")] = None,
    exact: Annotated[bool, typer.Option("--exact", help="Mayan: exactly that many.")] = False,
    memory: Annotated[str, _option("--memory", "SIZE", "The memory cap; 1GB by default.")] = "1GB",
    checkpoint: Annotated[
        str | None, _option("--checkpoint", "FILE", "Keep the best solutions here, and resume.")
    ] = None,
    scheduler: Annotated[
        str | None, _option("--scheduler", "ADDRESS", "Search on this Dask cluster.")
    ] = None,
    format: FormatOption = None,
) -> None:
    """Find the best SameGame line, or the shortest Mayan solution.

    Ctrl-C prints the best answer so far.

    \b
    Example:
      tilefall solve examples/samegame.txt --time 1
    """
    bar, stop = Bar(), threading.Event()
    settings: dict[str, Any] = {
        "time": time,
        "effort": effort,
        "threads": threads,
        "seed": seed,
        "memory": _bytes(memory),
        "goal": goal,
        "penalty": penalty or "none",
        "moves": moves,
        "exact": exact or None,
        "checkpoint": checkpoint,
        "stop": stop,
        "progress": bar.update,
    }
    options = Options(**settings)
    items = [item for file in files for item in _items(file, rules, format, options)]
    tasks = [item for _, item in items if isinstance(item, Task)]
    results: queue.SimpleQueue[Any] = queue.SimpleQueue()

    def work() -> None:
        try:
            with contextlib.ExitStack() as stack:
                if scheduler is not None:
                    from tilefall.cluster import connect

                    settings["client"] = stack.enter_context(connect(scheduler))
                found = stack.enter_context(
                    contextlib.closing(outcomes(tasks, Options(**settings)))
                )
                for result in found:
                    results.put(result)
                    if stop.is_set():
                        break
            results.put(None)
        except BaseException as error:
            results.put(_Failure(error))

    # The search has a thread of its own, so that Ctrl-C is heard even while Numba compiles.
    worker = threading.Thread(target=work, daemon=True)
    worker.start()
    status, printed = 0, False
    try:
        for file, item in items:
            result = item.error if isinstance(item, BadBoard) else _next(results, item, bar, stop)
            if isinstance(result, InputError):
                status = BAD_INPUT
                print_error(file, item, result, json)
            elif isinstance(item, Task):
                print("\n" * (printed and not json), end="")
                print_solution(item, result, json)
                printed = True
            if stop.is_set():
                raise KeyboardInterrupt
        if last := results.get():
            raise last.error
    except KeyboardInterrupt:
        stop.set()
        worker.join(0.2)  # for the checkpoint's last write
        sys.stdout.flush()
        os._exit(INTERRUPTED)  # a compiler that is still running cannot be stopped
    finally:
        stop.set()
        worker.join(_LAST_WORD)
    raise typer.Exit(status)


class _Failure(NamedTuple):
    """What ended the search thread, as opposed to the refusal of one board."""

    error: BaseException


def _bytes(size: str) -> int:
    match = re.fullmatch(r"(\d{1,15}(?:\.\d*)?) *(?:([kmgt])(i?))?b?", size.strip().lower())
    if not match:
        raise InputError(f"--memory takes a size such as 500MB or 2GiB, not {size!r}")
    return int(float(match[1]) * (1024 if match[3] else 1000) ** " kmgt".index(match[2] or " "))


def _items(
    file: str, rules: str | None, format: str | None, options: Options
) -> Iterator[tuple[str, Task | BadBoard]]:
    try:
        for board in read_boards(file, rules=rules, format=format):
            try:
                yield file, options.task(board) if isinstance(board, Board) else board
            except InputError as error:
                yield file, BadBoard(board.name, error)
    except InputError as error:
        if not error.source:  # a bad flag, not a bad file
            raise
        yield file, BadBoard(source_name(file), error)


def _next(
    results: queue.SimpleQueue[Any], task: Task, bar: Bar, stop: threading.Event
) -> Solution | InputError:
    """Wait for the result of `task`, showing progress. After Ctrl-C, the best there is."""
    result, deadline = None, float("inf")
    with bar.showing(task.board.name):
        while result is None and perf_counter() < deadline:
            try:
                result = results.get(timeout=0.1)
            except queue.Empty:
                bar.draw()
            except KeyboardInterrupt:
                stop.set()
                deadline = min(deadline, perf_counter() + _LAST_WORD)
    if isinstance(result, _Failure):
        raise result.error
    if result is None:
        say("interrupted before the search had an answer")
        return solution(task.board, Found(None, False), task.penalty, 0)
    return result
