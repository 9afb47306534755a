"""The table of all that the page can ask for, by the server or by a worker in the browser.

An action takes a request's JSON and returns the answer's. The page sends the whole game each time,
so none keeps any state.
"""

import threading
from collections.abc import Callable
from typing import Any

from typing_extensions import TypedDict

from tilefall.core.board import rules_of
from tilefall.core.play import play
from tilefall.core.validation import validated
from tilefall.errors import IllegalMoveError
from tilefall.render.report import report
from tilefall.web import boards, picture, wire
from tilefall.web.advice import advise
from tilefall.web.review import review
from tilefall.web.searcher import Searcher
from tilefall.web.wire import Json


class _Attempt(TypedDict):
    move: list[Any]


class _Advised(TypedDict, total=False):
    advised: list[int]


def refusal(data: Json) -> Json:
    """Why the rules forbid `move` as the next one, for a player who has just pointed at it."""
    board, move = wire.read_game(data).board, tuple(validated(_Attempt, data)["move"])
    rules = rules_of(board)
    try:
        play(board, move)
    except IllegalMoveError as error:
        how = "" if rules.directions else f" {rules.instructions.partition('. ')[0]}."
        return {"text": f"That {error.args[-1]}.{how}"}
    return {"text": None}


def advice(data: Json, stop: threading.Event) -> Json:
    """The solver's lines from here, and what they mean for the player."""
    line = wire.read_game(data)
    searcher = Searcher.asked_by(data, line.boards[0], stop)
    return advise(line, searcher) | {"known": searcher.kept()}


def comparison(data: Json, stop: threading.Event) -> Json:
    line, advised = wire.read_game(data), validated(_Advised, data).get("advised", [])
    searcher = Searcher.asked_by(data, line.boards[0], stop)
    return review(line, set(advised), searcher) | {"known": searcher.kept()}


def analysis(data: Json, stop: threading.Event) -> Json:
    """What `tilefall analyze` says of a board that is being painted."""
    board = wire.read_game(data).board
    searcher = Searcher.asked_by(data, board, stop)
    found = searcher.analyze(board)
    return {"lines": report(board, found), "longer": None if found.proven else searcher.longer}


# These need neither NumPy nor a kernel.
QUICK: dict[str, Callable[[Json], Json]] = {
    "position": lambda data: wire.position_json(wire.read_game(data)),
    "refusal": refusal,
    "deal": boards.deal,
    "text": boards.text,
    "parse": boards.parse,
    "write": boards.write,
    "moves": boards.moves,
    "steps": boards.steps,
}
# These end early, with an answer that nobody reads, once their event is set.
SLOW: dict[str, Callable[[Json, threading.Event], Json]] = {
    "advice": advice,
    "review": comparison,
    "analysis": analysis,
    "generate": boards.generate,
    "daily": boards.daily,
    "games": picture.games,
    "picture": picture.picture,
}
