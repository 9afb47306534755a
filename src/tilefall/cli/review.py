"""tilefall review: say what each move of a game cost."""

import json
import threading
from collections.abc import Iterator
from typing import Annotated

import typer

from tilefall.cli.batch import Entry, Paragraphs, for_each_board, next_answer
from tilefall.cli.interrupts import stop_on_signals
from tilefall.cli.options import (
    EffortOption,
    ExactOption,
    FormatOption,
    GoalOption,
    JsonOption,
    PenaltyOption,
    RulesOption,
    SeedOption,
    ThreadsOption,
)
from tilefall.core.board import Board
from tilefall.core.claims import Claim
from tilefall.core.play import replay
from tilefall.core.words import printable
from tilefall.errors import InputError, TilefallError
from tilefall.formats.boards import open_boards
from tilefall.formats.pairing import read_pairs
from tilefall.formats.solutions import error_line
from tilefall.render.costs import cost_lines
from tilefall.render.story import heading
from tilefall.solving.answer import claimed_penalty
from tilefall.solving.background import in_background
from tilefall.solving.request import USUAL_MEMORY, limits_for, question_maker
from tilefall.solving.reviewing import Review

_KEYS = "move", "cost", "best", "proven", "in_reach"


def command(
    file: Annotated[str, typer.Argument(help="The boards, or - for stdin.")],
    solution: Annotated[
        str, typer.Argument(help="The moves that were played, as verify takes them.")
    ],
    as_json: JsonOption = False,
    time: Annotated[
        float | None, typer.Option(metavar="S", help="Seconds for a whole game; 10 by default.")
    ] = None,
    effort: EffortOption = None,
    threads: ThreadsOption = None,
    seed: SeedOption = 0,
    rules: RulesOption = None,
    goal: GoalOption = None,
    penalty: PenaltyOption = None,
    moves: Annotated[
        int | None, typer.Option(metavar="N", min=0, help="The most moves, as given to solve.")
    ] = None,
    exact: ExactOption = False,
    format: FormatOption = None,
) -> None:
    """Give each move of a game its cost, and a best move in its place.

    The game need not be over. Ctrl-C prints what is known so far.

    \b
    Example:
      tilefall review examples/former.txt examples/former.moves
    """
    question_maker(goal, penalty or "none", moves, exact or None)  # refuses a bad flag at once
    limits = limits_for(time, effort, threads, USUAL_MEMORY, seed)
    pairs = read_pairs(open_boards(file), solution, rules=rules, format=format)
    paragraphs = Paragraphs()

    def reviewed(board: Board, claim: Claim, stop: threading.Event) -> Review:
        _check(board, claim, may_differ=rules is not None)
        ask = question_maker(goal, penalty or claimed_penalty(board, claim), moves, exact or None)
        review = Review(ask(board), claim.moves or (), limits)
        while review.search_next(stop):
            pass
        return review

    def reviews(stop: threading.Event) -> Iterator[Review | InputError]:
        for pair in pairs:
            if isinstance(pair.board, Board) and not stop.is_set():
                try:
                    yield reviewed(pair.board, pair.claim, stop)
                except InputError as error:
                    yield error

    def print_review(board: Board, _: None) -> None:
        review = next_answer(outcomes)
        found = review.moves()
        if as_json:
            records = [{key: getattr(move, key) for key in _KEYS} for move in found]
            print(json.dumps({"name": board.name, "moves": records}), flush=True)
        else:
            paragraphs.start()
            lines = cost_lines(review.question, found) if found else ["No move was played."]
            print(printable(heading(board)), *lines, sep="\n  ", flush=True)

    entries = [Entry(file, pair.board, None) for pair in pairs]
    with stop_on_signals() as stop:
        outcomes = in_background(reviews(stop), stop)
        status = for_each_board(entries, print_review, error_line if as_json else None)
    raise typer.Exit(status)


def _check(board: Board, claim: Claim, may_differ: bool) -> None:
    """Refuse moves that were not played on this board."""
    if claim.has_other_rules(board) and not may_differ:
        cause = f"it is for {claim.rules} rules, not {board.rules}; --rules can allow that"
        raise InputError(cause, claim.source, claim.line)
    try:
        replay(board, claim.moves or ())
    except TilefallError as error:
        raise InputError(str(error), claim.source, claim.line) from None
