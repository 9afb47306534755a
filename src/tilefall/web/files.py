"""The files that the page opens, and those that it downloads."""

import re

from pydantic import Base64Bytes, NonNegativeInt

from tilefall.core.play import replay
from tilefall.errors import InputError
from tilefall.formats.boards import write_boards
from tilefall.formats.document import Document
from tilefall.formats.solutions import moves_text
from tilefall.render.guide import guide_html
from tilefall.web.requests import Json, PageBoard, PageMoves, action

_PNG = re.compile(r"data:image/png;base64,[\w+/=]+")


@action
def text(content: Base64Bytes) -> Json:
    """The text of a file, decoded as the command line would."""
    return {"text": Document(content).decoded}


@action
def _one_board(board: PageBoard) -> Json:
    return {"board": board}


@action
def write(boards: list[Json]) -> Json:
    """One board file with each of `boards` that is valid, and what is wrong with the others."""
    valid = []
    faults = []
    for index, board in enumerate(boards):
        try:
            valid.append(_one_board({"board": board})["board"])
        except InputError as error:
            faults.append({"index": index, "cause": str(error)})
    return {"text": write_boards(valid), "faults": faults}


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
