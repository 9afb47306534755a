"""tilefall analyze: report on each level, for its designer."""

import json
import threading
from collections.abc import Iterable, Iterator
from itertools import takewhile
from typing import Annotated

import typer

from tilefall.cli import say
from tilefall.cli.batch import Paragraphs, boards_in, for_each_board, next_answer
from tilefall.cli.interrupts import stop_on_signals
from tilefall.cli.options import (
    FilesArgument,
    FormatOption,
    JsonOption,
    RulesOption,
    ThreadsOption,
    TimeOption,
)
from tilefall.core.board import Board, Moves, rules_of
from tilefall.core.words import printable
from tilefall.errors import InputError
from tilefall.formats.solutions import error_line
from tilefall.render.report import report
from tilefall.render.story import heading, move_title
from tilefall.solving.analyze import Analysis, analyze
from tilefall.solving.background import in_background
from tilefall.solving.request import USUAL_MEMORY, limits_for

# The JSON keys that come from an Analysis, and from its best Solution.
_ANALYSIS_KEYS = (
    "shortest", "solutions", "unique", "difficulty", "proven", "clears", "chance", "setups",
    "traps",
)  # fmt: skip
_SOLUTION_KEYS = ("moves", "score", "tiles_left", "lower_bound")


def command(
    files: FilesArgument,
    as_json: JsonOption = False,
    listing: Annotated[
        bool, typer.Option("--list", help="Mayan: print every shortest solution.")
    ] = False,
    time: TimeOption = None,
    threads: ThreadsOption = None,
    rules: RulesOption = None,
    format: FormatOption = None,
) -> None:
    """Check levels: the shortest solutions, their number, and a difficulty.

    The difficulty is counted from the level, and is not calibrated on people. For a SameGame board
    it tells whether it clears, and the best score or the fewest moves.

    \b
    Example:
      tilefall analyze examples/move-the-box.txt --list
    """
    limits_for(time, None, threads, USUAL_MEMORY, 0)  # refuses a bad flag once, not for each board
    entries = boards_in(files, rules, format)
    paragraphs = Paragraphs()

    def analyses(stop: threading.Event) -> Iterator[Analysis | InputError]:
        for entry in entries:
            if isinstance(entry.board, Board):
                try:
                    yield analyze(entry.board, time=time, threads=threads, stop=stop)
                except InputError as error:
                    yield error

    def print_analysis(board: Board, _: None) -> None:
        analysis = next_answer(outcomes)
        lines = takewhile(lambda _: not stop.is_set(), analysis.lines()) if listing else None
        if as_json:
            _print_json(board, analysis, lines)
        else:
            paragraphs.start()
            _print_text(board, analysis, lines)

    status = 0
    with stop_on_signals() as stop:
        outcomes = in_background(analyses(stop), stop)
        try:
            status = for_each_board(entries, print_analysis, error_line if as_json else None)
        except TimeoutError:
            say("interrupted before the search had an answer")
    raise typer.Exit(status)


def _print_text(board: Board, analysis: Analysis, lines: Iterable[Moves] | None) -> None:
    print(printable(heading(board)), *report(board, analysis), sep="\n  ", flush=True)
    for number, line in enumerate(lines or (), 1):
        if line:  # an empty board's one solution has no moves
            print(f"  {number:>3}. {', '.join(map(move_title, line))}", flush=True)


def _print_json(board: Board, analysis: Analysis, lines: Iterable[Moves] | None) -> None:
    record = {"name": board.name, "rules": board.rules}
    record |= {key: getattr(analysis, key) for key in _ANALYSIS_KEYS}
    record |= {key: getattr(analysis.best, key) for key in _SOLUTION_KEYS}
    if caveat := rules_of(board).caveat:
        record["caveat"] = caveat
    print(json.dumps(record).removesuffix("}"), end="")
    if lines is not None:  # one at a time, as there may be millions
        print(', "lines": [', end="")
        separator = ""
        for line in lines:
            print(separator + json.dumps(line), end="")
            separator = ", "
        print("]", end="")
    print("}", flush=True)
