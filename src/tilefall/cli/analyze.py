"""tilefall analyze: report on each level for its designer, or add the findings to the levels."""

import json
import threading
from collections.abc import Iterable, Iterator
from functools import partial
from itertools import islice, takewhile
from typing import Annotated, Any

import typer

from tilefall.cli import say
from tilefall.cli.batch import Entry, Paragraphs, entries_in, for_each_board, next_answer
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
from tilefall.core.twins import twin_groups
from tilefall.core.words import printable
from tilefall.errors import InputError
from tilefall.formats.grid import BadBoard
from tilefall.formats.own_keys import OwnKeys, rating_keys, without_rating
from tilefall.formats.solutions import error_line
from tilefall.render.report import report
from tilefall.render.story import heading, move_title
from tilefall.solving.analyze import Analysis, analyze
from tilefall.solving.background import in_background
from tilefall.solving.request import USUAL_MEMORY, limits_for

# The JSON keys that come from an Analysis, and from its best Solution.
_ANALYSIS_KEYS = (
    "shortest", "solutions", "unique", "difficulty", "proven", "clears", "chance", "setups",
    "traps", "stars",
)  # fmt: skip
_SOLUTION_KEYS = ("moves", "score", "tiles_left", "lower_bound")
_MOST_TWINS = 100  # that are named for one board


def command(
    files: FilesArgument,
    as_json: JsonOption = False,
    to: Annotated[
        str | None,
        typer.Option(
            metavar="json", help="Print the levels, each with its solution, difficulty and stars."
        ),
    ] = None,
    listing: Annotated[
        bool, typer.Option("--list", help="Mayan: print every shortest solution.")
    ] = False,
    time: TimeOption = None,
    threads: ThreadsOption = None,
    rules: RulesOption = None,
    format: FormatOption = None,
) -> None:
    """Check levels: how each can be solved, how hard it is, and which are twins.

    For Mayan it counts the shortest solutions. For a SameGame board it tells whether it clears, the
    best result, and how simple players do. No difficulty is calibrated on people.

    \b
    Example:
      tilefall analyze examples/move-the-box.txt --list
      tilefall analyze examples/move-the-box.txt --to json > levels.json
    """
    limits_for(time, None, threads, USUAL_MEMORY, 0)  # refuses a bad flag once, not for each board
    if to not in (None, "json"):
        raise InputError(f"analyze writes levels only as json, not as {to!r}")
    if to and (as_json or listing):
        raise InputError("--to json prints levels and no report, so it takes no --json or --list")
    found = entries_in(files, partial(_levels_in, rules=rules, format=format, keeps_keys=bool(to)))
    levels = [(board, keys or OwnKeys()) for _, board, keys in found if isinstance(board, Board)]
    boards = [board for board, _ in levels]
    groups = twin_groups(boards)
    # Each good board's place among the `levels`.
    places = iter(range(len(levels)))
    entries = [
        Entry(file, board, next(places) if isinstance(board, Board) else -1)
        for file, board, _ in found
    ]
    paragraphs = Paragraphs()

    def analyses(stop: threading.Event) -> Iterator[Analysis | InputError]:
        for board in boards:
            try:
                yield analyze(board, time=time, threads=threads, stop=stop)
            except InputError as error:
                yield error

    def take_analysis(board: Board, place: int) -> None:
        analysis = next_answer(outcomes)
        others = (other for other in groups[place] if other != place)
        twins = [boards[other].name for other in islice(others, _MOST_TWINS)]
        lines = takewhile(lambda _: not stop.is_set(), analysis.lines()) if listing else None
        if to:
            levels[place] = board, _with_rating(board, levels[place][1], analysis)
            if twins:
                say(f"{board.name}: {_twins_text(twins)}")
        elif as_json:
            _print_json(board, analysis, twins, lines)
        else:
            paragraphs.start()
            _print_text(board, analysis, twins, lines)

    status = 0
    with stop_on_signals() as stop:
        outcomes = in_background(analyses(stop), stop)
        try:
            status = for_each_board(entries, take_analysis, error_line if as_json else None)
        except TimeoutError:
            say("interrupted before the search had an answer")
        if to and levels:  # all of them, also those that an error or Ctrl-C left as they were
            from tilefall.formats.jsonboards import write_with_keys

            print(write_with_keys(levels), end="", flush=True)
    raise typer.Exit(status)


def _levels_in(
    file: str, rules: str | None, format: str | None, keeps_keys: bool
) -> Iterable[tuple[Board | BadBoard, OwnKeys]]:
    from tilefall.formats.boards import open_boards, read

    document = open_boards(file)
    document.keeps_own_keys = keeps_keys
    reading = read(document, rules, format).logged()
    return zip(reading.boards, reading.own_keys, strict=True)


def _with_rating(board: Board, own_keys: OwnKeys, analysis: Analysis) -> OwnKeys:
    """`own_keys` with the level's rating in place of an earlier one, but of no designer's key."""
    kept = without_rating(own_keys.of_board)
    line = analysis.best.moves
    if line is None or analysis.difficulty is None:
        say(f"{board.name} gets no rating: {' '.join(report(board, analysis))}")
        return own_keys._replace(of_board=kept)
    if target := rules_of(board).missed_target(board, len(line)):
        cause = f"it asks for {target}, and its shortest solution has {len(line)}."
        say(f"{board.name} gets no rating: {rules_of(board).with_caveat(cause)}")
        return own_keys._replace(of_board=kept)
    added = rating_keys(line, analysis.difficulty, analysis.stars)
    for key in added:
        if kept.get(key) is not None:
            say(f"{board.name} keeps its own {key!r}; rename that key to get ours")
        else:
            kept[key] = added[key]
    return own_keys._replace(of_board=kept)


def _twins_text(twins: list[str]) -> str:
    return f"Twin of {', '.join(twins)}: the same level, perhaps shifted, mirrored or recolored."


def _print_text(
    board: Board, analysis: Analysis, twins: list[str], lines: Iterable[Moves] | None
) -> None:
    sentences = report(board, analysis)
    if twins:
        sentences.append(printable(_twins_text(twins)))
    print(printable(heading(board)), *sentences, sep="\n  ", flush=True)
    for number, line in enumerate(lines or (), 1):
        if line:  # an empty board's one solution has no moves
            print(f"  {number:>3}. {', '.join(map(move_title, line))}", flush=True)


def _print_json(
    board: Board, analysis: Analysis, twins: list[str], lines: Iterable[Moves] | None
) -> None:
    record: dict[str, Any] = {"name": board.name, "rules": board.rules}
    record |= {key: getattr(analysis, key) for key in _ANALYSIS_KEYS}
    record |= {key: getattr(analysis.best, key) for key in _SOLUTION_KEYS}
    players = {name: player._asdict() for name, player in (analysis.players or {}).items()}
    record |= {"players": players or None, "twins": twins}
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
