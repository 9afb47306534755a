"""The solver on the page: hints, the review of a finished game, and the check of a painted level.

The page keeps each game's record (see `solving/record.py`) and sends it with every request. The
actions here search until the record can answer, and return the record with the answer.
"""

import threading
from dataclasses import asdict, replace
from typing import Annotated

from pydantic import AfterValidator, Field

from tilefall.core.board import Board, Moves, rules_of
from tilefall.core.play import Replay
from tilefall.errors import InputError
from tilefall.render.report import report
from tilefall.solving.advice import advise
from tilefall.solving.analyze import Analysis, analyze
from tilefall.solving.record import Aim, Finding, Record, SearchNeeded, replayed
from tilefall.solving.review import review
from tilefall.solving.searcher import complete, threads_beside_browser
from tilefall.web import wording
from tilefall.web.requests import Json, PageBoard, PageMoves, action

USUAL_SECONDS = 1.5  # for each search
MAX_SECONDS = 96
_LONGER = 4  # times as long, when the player asks for more


def _allowed(seconds: float) -> float:
    if not 0 < seconds <= MAX_SECONDS:
        raise InputError(f"a search on the page takes up to {MAX_SECONDS} seconds")
    return seconds


Seconds = Annotated[float, AfterValidator(_allowed)]
Findings = Annotated[tuple[Finding, ...], Field(max_length=500)]


def _longer(seconds: float) -> float | None:
    """The seconds to offer next, if there is more to give."""
    return min(seconds * _LONGER, MAX_SECONDS) if seconds < MAX_SECONDS else None


def with_own_game(board: Board, findings: Findings, finished: Moves | None) -> Record:
    """The record for hints, which are never worse than what the player has done."""
    own = [] if finished is None else [Finding((), finished)]
    return Record(board, [*findings, *own])


def advice_json(
    game: Replay, record: Record, aim: Aim, seconds: float = USUAL_SECONDS
) -> Json | None:
    """What to say and which line to mark, or None if that needs a search."""
    if rules_of(game.board).is_over(game.board):
        return None
    try:
        found = advise(game, record, seconds, aim)
    except SearchNeeded:
        return None
    options = wording.options(found)
    chosen = options[-1] if aim == "clearing" else options[0]
    others = [option for option in options if option is not chosen and option.line]
    spent = max(found.best.seconds, found.clearing.seconds, seconds)
    return {
        "text": chosen.text,
        "tone": chosen.tone,
        "aim": chosen.aim,
        # The whole game from its first move, so that it serves at each place along it.
        "moves": chosen.line.moves if chosen.line else [],
        "words": wording.instructions(chosen.line) if chosen.line else [],
        "others": [{"label": option.label, "aim": option.aim} for option in others],
        "undos": found.undos,
        "isComplete": found.clearing.is_searched(seconds),
        "longer": None if found.best.proven and found.clearing.proven else _longer(spent),
    }


def review_json(
    game: Replay, advised: frozenset[int], record: Record, seconds: float = USUAL_SECONDS
) -> Json | None:
    """The words under a finished game, or None if they need a search."""
    own = _own_moves(game, advised)
    try:
        found = review(game, own, record, seconds)
    except SearchNeeded:
        return None
    text = wording.review_text(game, found) if own else wording.followed_text(game, found.best)
    return {"text": text, "costliest": found.costliest}


def _own_moves(game: Replay, advised: frozenset[int]) -> set[int]:
    return set(range(len(game.moves))) - advised


@action
def advice(
    stop: threading.Event,
    /,
    board: PageBoard,
    moves: PageMoves,
    record: Findings = (),
    aim: Aim = "best",
    finished: PageMoves | None = None,
    seconds: Seconds = USUAL_SECONDS,
) -> Json:
    """The parameters are those of the action `position`."""
    game = replayed(board, moves)
    known = with_own_game(board, record, finished)
    given = len(known.findings)
    complete(known, lambda: advise(game, known, seconds, aim).clearing.searched(seconds), stop)
    grown = Record(board, [*record, *known.findings[given:]])
    return (advice_json(game, known, aim, seconds) or {}) | _record_json(grown, game)


@action
def comparison(
    stop: threading.Event,
    /,
    board: PageBoard,
    moves: PageMoves,
    record: Findings = (),
    advised: frozenset[int] = frozenset(),
    seconds: Seconds = USUAL_SECONDS,
) -> Json:
    """The review of a finished game."""
    game = replayed(board, moves)
    if not rules_of(board).is_over(game.board):
        raise InputError("this game is not over")
    known = Record(board, record)
    complete(known, lambda: review(game, _own_moves(game, advised), known, seconds), stop)
    return (review_json(game, advised, known, seconds) or {}) | _record_json(known, game)


def _record_json(record: Record, game: Replay) -> Json:
    return {"record": [asdict(finding) for finding in record.worth_keeping(game)]}


@action
def analysis(
    stop: threading.Event,
    /,
    board: PageBoard,
    names: dict[str, str] | None = None,
    seconds: Seconds = USUAL_SECONDS,
) -> Json:
    """What `tilefall analyze` says of a painted level. Each color goes by its word in `names`."""
    words = names or {}
    columns = tuple(tuple(words.get(tile, tile) for tile in column) for column in board.columns)
    named = replace(board, columns=columns)
    if len(named.colors) == len(board.colors):
        board = named
    found = analyze(board, time=seconds, threads=threads_beside_browser(), stop=stop)
    lines = report(board, found)
    return {
        "lines": lines,
        "headline": _headline(board, found, lines[0]),
        "longer": None if found.proven else _longer(seconds),
    }


def _headline(board: Board, found: Analysis, first_line: str) -> Json:
    """The one sentence that a designer must not miss."""
    target = rules_of(board).target(board)
    if found.clears is False:
        return {"text": first_line, "tone": "no"}
    least = found.shortest if found.best.proven else found.best.lower_bound
    if target and least and target.moves < least:
        return {"text": f"It cannot be won in {target}: it needs {least}.", "tone": "no"}
    return {"text": first_line, "tone": "" if found.clears else "unknown"}
