"""A designer's own keys on their way through Paint.

The page holds them as a text that it never opens, since JavaScript would round long numbers.
"""

from pydantic import BaseModel

from tilefall.core.board import Board
from tilefall.formats.own_keys import OwnKeys, without_rating
from tilefall.formats.playtest import fingerprint
from tilefall.web.requests import Json


class Sealed(BaseModel):
    of_board: Json
    of_file: Json
    level: str  # the fingerprint of the board that the keys came with

    def keys_for(self, board: Board) -> OwnKeys:
        """A solution, difficulty and stars hold only as long as the level is the same."""
        is_same = fingerprint(board) == self.level
        return OwnKeys(self.of_board if is_same else without_rating(self.of_board), self.of_file)


def sealed(board: Board, keys: OwnKeys) -> str | None:
    if not (keys.of_board or keys.of_file):
        return None
    return Sealed(
        of_board=dict(keys.of_board), of_file=dict(keys.of_file), level=fingerprint(board)
    ).model_dump_json()
