"""The files that the page opens, and those that it downloads."""

import re

import pydantic
from pydantic import Base64Bytes, NonNegativeInt

from tilefall.core.play import replay
from tilefall.errors import InputError
from tilefall.formats.boards import write_boards
from tilefall.formats.document import Document
from tilefall.formats.jsonboards import write_with_keys
from tilefall.formats.own_keys import OwnKeys
from tilefall.formats.solutions import moves_text
from tilefall.render.guide import guide_html
from tilefall.web.own_keys import Sealed
from tilefall.web.requests import Json, PageBoard, PageMoves, action

_PNG = re.compile(r"data:image/png;base64,[\w+/=]+")


@action
def text(content: Base64Bytes) -> Json:
    """The text of a file, decoded as the command line would."""
    return {"text": Document(content).decoded}


@action
def _one_level(board: PageBoard, keys: pydantic.Json[Sealed] | None = None) -> Json:
    return {"level": (board, keys.keys_for(board) if keys else OwnKeys())}


@action
def write(levels: list[Json]) -> Json:
    """One file with each of `levels` that is valid, and what is wrong with the others.

    A level is a `board` with any own `keys`. Only JSON can hold those.
    """
    valid = []
    faults = []
    for index, level in enumerate(levels):
        try:
            valid.append(_one_level(level)["level"])
        except InputError as error:
            faults.append({"index": index, "cause": str(error)})
    if any(keys != OwnKeys() for _, keys in valid):
        return {"text": write_with_keys(valid), "suffix": "json", "faults": faults}
    return {"text": write_boards(board for board, _ in valid), "suffix": "txt", "faults": faults}


@action
def moves(board: PageBoard, moves: PageMoves) -> Json:
    return {"text": moves_text(replay(board, moves).moves)}


@action
def steps(
    board: PageBoard,
    moves: PageMoves,
    played: NonNegativeInt,
    title: str | None = None,
    tiles: dict[str, str] | None = None,
) -> Json:
    """The file that `tilefall show` writes, without the first `played` moves.

    `title` is the player's name for the game, and `tiles` has a picture for each color.
    """
    pictures = {color: png for color, png in (tiles or {}).items() if _PNG.fullmatch(png)}
    line = replay(board, moves)
    return {"text": guide_html(line, min(played, len(moves)), pictures, title or "")}
