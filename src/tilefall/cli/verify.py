"""tilefall verify: print a verdict on each board's solution."""

import json
import sys
from typing import TYPE_CHECKING, Annotated, Any

import typer

from tilefall.cli import CHECK_FAILED, print_and_go_on
from tilefall.cli.options import (
    ExactOption,
    FormatOption,
    GoalOption,
    JsonOption,
    PenaltyOption,
    RulesOption,
)
from tilefall.core.board import Board
from tilefall.core.words import printable
from tilefall.errors import InputError

if TYPE_CHECKING:
    from tilefall.formats.pairing import Pair
    from tilefall.verification import Verdict


def command(
    file: Annotated[str, typer.Argument(help="The boards, or - for stdin.")],
    solution: Annotated[
        str,
        typer.Argument(
            help="What solve printed, one board's moves, or a playtester's results; - for stdin."
        ),
    ],
    rules: RulesOption = None,
    goal: GoalOption = None,
    penalty: PenaltyOption = None,
    moves: Annotated[
        int | None, typer.Option(metavar="N", min=0, help="The most moves, as given to solve.")
    ] = None,
    exact: ExactOption = False,
    time: Annotated[
        float | None, typer.Option(metavar="S", help="Seconds to test a claim of no solution.")
    ] = None,
    as_json: JsonOption = False,
    format: FormatOption = None,
) -> None:
    """Replay solutions by the plain rules, and score them.

    A solution fails on an illegal move, a wrong claim, a puzzle left uncleared or the wrong number
    of moves. A claim that there is no solution passes only if a search proves it. The verdict
    names each claim that was not checked.

    \b
    Example:
      tilefall solve examples/mayan.txt --json | tilefall verify examples/mayan.txt -
    """
    from tilefall.cli.batch import Entry, for_each_board
    from tilefall.formats.boards import open_boards
    from tilefall.formats.pairing import read_pairs
    from tilefall.verification import Verdict, Verifier

    verifier = Verifier(rules, goal, penalty, moves, exact or None, time)
    pairs = read_pairs(open_boards(file), solution, rules=rules, format=format)
    verdicts = []

    def print_verdict(board: Board, pair: "Pair") -> None:
        verdict = verifier.verdict(board, pair.claim, pair.rules_are_the_solutions)
        verdicts.append(verdict)
        text = _as_json(board.name, verdict) if as_json else printable(f"{board.name}: {verdict}")
        print_and_go_on(text, sys.stdout)

    def error_json(name: str, error: InputError) -> str:
        return _as_json(name, Verdict(False, str(error)))

    entries = [Entry(file, pair.board, pair) for pair in pairs]
    status = for_each_board(entries, print_verdict, error_json if as_json else None)
    if not status and not all(verdict.ok for verdict in verdicts):
        status = CHECK_FAILED
    raise typer.Exit(status)


def _as_json(name: str, verdict: "Verdict") -> str:
    record: dict[str, Any] = {"name": name, "ok": verdict.ok, "score": verdict.score}
    if not verdict.ok:
        record["why"] = verdict.reason
    if verdict.outcome:
        record |= {"outcome": verdict.outcome, "counts": dict(verdict.counts)}
    if verdict.supplied:
        record["from_solution"] = dict(verdict.supplied)
    if verdict.unchecked:
        record["unchecked"] = verdict.unchecked
    return json.dumps(record)
