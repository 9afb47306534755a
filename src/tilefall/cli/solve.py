"""tilefall solve: search each board in the background, and print its answer as it comes."""

import re
from collections.abc import Callable, Generator, Iterator
from typing import Annotated, Any

import typer

from tilefall.cli import say
from tilefall.cli.batch import Entry, Paragraphs, boards_in, for_each_board, next_answer
from tilefall.cli.interrupts import stop_on_signals
from tilefall.cli.options import (
    EffortOption,
    ExactOption,
    FilesArgument,
    FormatOption,
    GoalOption,
    JsonOption,
    PenaltyOption,
    RulesOption,
    SeedOption,
    ThreadsOption,
    TimeOption,
)
from tilefall.cli.progress import ProgressBar
from tilefall.core.board import Board, rules_of
from tilefall.core.files import OutputFile
from tilefall.core.search import Question
from tilefall.errors import InputError
from tilefall.formats.grid import BadBoard
from tilefall.formats.solutions import error_line, solution_line
from tilefall.formats.sources import source_name
from tilefall.render.outcomes import certainty
from tilefall.solving.answer import Solution, checked_solution
from tilefall.solving.background import in_background
from tilefall.solving.checkpoint import Checkpoint
from tilefall.solving.request import limits_for, question_maker
from tilefall.solving.solve import Solver

Outcome = Solution | InputError  # a board's answer, or why the search refuses the board


def _option(name: str, metavar: str, help: str) -> Any:
    return typer.Option(name, metavar=metavar, help=help, show_default=False)


def command(
    files: FilesArgument,
    rules: RulesOption = None,
    time: TimeOption = None,
    threads: ThreadsOption = None,
    seed: SeedOption = 0,
    effort: EffortOption = None,
    as_json: JsonOption = False,
    goal: GoalOption = None,
    penalty: PenaltyOption = None,
    moves: Annotated[
        int | None, _option("--moves", "N", "Clear the board in at most N moves.")
    ] = None,
    exact: ExactOption = False,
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
    if checkpoint:  # Checkpoint refuses any other content itself, with a more exact cause
        OutputFile(checkpoint, "a checkpoint", lambda _: True, files)
    ask = question_maker(goal, penalty or "none", moves, exact or None)
    limits = limits_for(time, effort, threads, _bytes_in(memory), seed)
    entries = [_with_question(entry, ask) for entry in boards_in(files, rules, format)]
    questions = [entry.detail for entry in entries if entry.detail]
    bar = ProgressBar()
    paragraphs = Paragraphs()

    def print_answer(board: Board, question: Question | None) -> None:
        assert question
        with bar.shown(board.name):
            answer = next_answer(outcomes)
        if as_json:
            line = solution_line(
                board, **vars(answer), penalty=question.penalty, goal=question.goal
            )
            print(line, flush=True)
        else:
            paragraphs.start()
            _print_transcript(question, answer)

    with stop_on_signals() as stop, Checkpoint(checkpoint, questions) as kept:
        search = _search(Solver(limits, stop, bar.update), kept, scheduler)
        outcomes = _or_best_so_far(in_background(search, stop), kept)
        status = for_each_board(entries, print_answer, error_line if as_json else None)
        next(outcomes, None)  # lets the search end, and close its connection to a cluster
    raise typer.Exit(status)


def _with_question(entry: Entry[None], ask: Callable[[Board], Question]) -> Entry[Question | None]:
    """A board that the options do not suit becomes a bad one."""
    file, board, _ = entry
    if isinstance(board, BadBoard):
        return Entry(file, board, None)
    if oddity := rules_of(board).oddity(board):
        say(f"{source_name(file)}: board {board.name} {oddity}")
    try:
        return Entry(file, board, ask(board))
    except InputError as error:
        return Entry(file, BadBoard(board.name, error), None)


def _search(
    solver: Solver, kept: Checkpoint, scheduler: str | None
) -> Generator[Outcome, None, None]:
    if scheduler is None:
        yield from solver.run(kept, None)
    else:
        from tilefall.solving.workers import connect

        with connect(scheduler) as client:
            yield from solver.run(kept, client)


def _or_best_so_far(outcomes: Iterator[Outcome], kept: Checkpoint) -> Iterator[Outcome]:
    """`outcomes`, and for a search that does not answer after Ctrl-C, the best that it had."""
    index = 0
    try:
        for outcome in outcomes:
            index += 1
            yield outcome
    except TimeoutError:
        if index < len(kept.questions):
            if kept[index].moves is None:
                say("interrupted before the search had an answer")
            yield checked_solution(kept.questions[index], kept[index])


def _print_transcript(question: Question, answer: Solution) -> None:
    from tilefall.render.terminal import print_board, print_line

    if answer.moves is None:
        print_board(question.board)
    else:
        print_line(question.board, answer.moves, penalty=question.penalty)
    print(f"{certainty(question, answer)} ({answer.seconds:.2f} s)", flush=True)


def _bytes_in(size: str) -> int:
    match = re.fullmatch(r"(\d{1,15}(?:\.\d*)?) *(?:([kmgt])(i?))?b?", size.strip().lower())
    if not match:
        raise InputError(f"--memory takes a size such as 500MB or 2GiB, not {size!r}")
    number, prefix, binary = match.groups()
    power = "kmgt".index(prefix) + 1 if prefix else 0
    return int(float(number) * (1024 if binary else 1000) ** power)
