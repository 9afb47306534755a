"""The texts that the page copies for others: links, and a playtester's results."""

from pydantic import NonNegativeInt
from typing_extensions import TypedDict

from tilefall.errors import InputError
from tilefall.formats import playtest
from tilefall.formats.link import fragment
from tilefall.web.requests import Json, PageBoard, PageMoves, action


class _Played(TypedDict):
    moves: PageMoves
    counts: dict[str, NonNegativeInt]


@action
def link(boards: list[PageBoard], hides_solver: bool = False) -> Json:
    return {"text": fragment(*boards, hides_solver=hides_solver)}


@action
def results(boards: list[PageBoard], games: list[_Played | None]) -> Json:
    """`games` has one entry for each board, which is None if the board was not played."""
    if len(games) != len(boards):
        raise InputError("the results need one game for each board")
    played = [game and playtest.Played(game["moves"], game["counts"]) for game in games]
    return {"text": playtest.write(boards, played)}
