"""How a request from the page becomes a call. Nothing that the page sends is trusted.

A request is a JSON object with a key for each parameter of a function. Pydantic checks it against
the function's annotations.
"""

import functools
from collections.abc import Callable
from typing import Annotated, Any

from pydantic import AfterValidator, ValidationError, validate_call

from tilefall.core.board import Board, Moves
from tilefall.core.validation import validated
from tilefall.errors import InputError

MAX_SIDE = 40
MAX_MOVES = 1000

Json = dict[str, Any]


def playable(board: Board) -> Board:
    if max(board.width, board.height) > MAX_SIDE:
        raise InputError(
            f"the page takes boards up to {MAX_SIDE}x{MAX_SIDE}, not {board.width}x{board.height}"
        )
    return board


def _not_too_many(moves: Moves) -> Moves:
    if len(moves) > MAX_MOVES:
        raise InputError(f"a game on the page has at most {MAX_MOVES} moves")
    return moves


PageBoard = Annotated[Board, AfterValidator(playable)]
PageMoves = Annotated[tuple[tuple[int | str, ...], ...], AfterValidator(_not_too_many)]


def action(function: Callable[..., Json]) -> Callable[..., Json]:
    """Make `function` take a request, followed by any arguments that are positional only."""

    @functools.cache  # built at the first call, so that the site's workers start sooner
    def checked() -> Callable[..., Json]:
        return validate_call(config={"arbitrary_types_allowed": True})(function)

    @functools.wraps(function)
    def call(request: object, *positional: object) -> Json:
        try:
            return checked()(*positional, **validated(Json, request))
        except ValidationError as error:
            raise InputError(_first_fault(error)) from None

    return call


def _first_fault(error: ValidationError) -> str:
    fault = error.errors()[0]
    if fault["type"] == "value_error":  # one of our own sentences
        return str(fault["ctx"]["error"])
    if fault["type"].startswith("missing"):
        return f"the request needs {fault['loc'][-1]!r}"
    place = ".".join(map(str, fault["loc"]))
    return f"{place}: {fault['msg'].lower()}"
