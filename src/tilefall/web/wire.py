"""Games as the page's JSON, and back. Nothing that the page sends is trusted."""

from dataclasses import asdict
from typing import Any, TypeVar

from tilefall.board import Board, rules_of
from tilefall.errors import InputError
from tilefall.game import Replay, legal_moves, replay, steps
from tilefall.render.palette import palette
from tilefall.render.story import ending
from tilefall.samegame.rules import groups
from tilefall.samegame.scoring import points
from tilefall.words import plural

MAX_SIDE = 40
MAX_MOVES = 1000
MAX_BOARDS = 1000
TITLES = {
    "samegame": "SameGame",
    "tatham": "SameGame without a bonus (Tatham)",
    "tatham-s1": "SameGame where pairs score (Tatham)",
    "clickomania": "Clickomania",
    "mayan": "Mayan",
    "move-the-box": "Move the Box",
}

Json = dict[str, Any]
T = TypeVar("T")


def field(data: object, key: str, kind: type[T]) -> T:
    value = data.get(key) if isinstance(data, dict) else None
    if type(value) is not kind:
        raise InputError(f"the request needs {key!r}, of type {kind.__name__}")
    return value


def playable(board: Board) -> Board:
    if max(board.width, board.height) > MAX_SIDE:
        raise InputError(
            f"the page takes boards up to {MAX_SIDE}x{MAX_SIDE}, not {board.width}x{board.height}"
        )
    return board


def boards_json(boards: list[Board]) -> list[Json]:
    if len(boards) > MAX_BOARDS:
        raise InputError(f"the page takes up to {MAX_BOARDS} boards at once, not {len(boards)}")
    return [asdict(playable(board)) for board in boards]


def read_board(data: Json) -> Board:
    columns = field(data, "columns", list)
    if not all(
        type(column) is list and all(type(tile) is str and tile for tile in column)
        for column in columns
    ):
        raise InputError("a board's columns must be lists of color names")
    return playable(
        Board(
            tuple(columns),
            field(data, "height", int),
            field(data, "rules", str),
            name=field(data, "name", str),
            moves=None if data.get("moves") is None else field(data, "moves", int),
            exact=field(data, "exact", bool),
        )
    )


def read_game(data: Json) -> Replay:
    """The game so far. The page sends all of it each time, so the server keeps no state."""
    moves = field(data, "moves", list)
    if len(moves) > MAX_MOVES:
        raise InputError(f"a game on the page has at most {MAX_MOVES} moves")
    return replay(read_board(field(data, "board", dict)), moves)


def styles_json(colors: tuple[str, ...]) -> list[Json]:
    styles = palette(colors)
    return [
        {"color": color, "ink": styles[color].ink, "edge": styles[color].edge}
        | asdict(styles[color])
        for color in colors
    ]


def _choices(board: Board) -> list[Json]:
    """Each legal move, with the cells that choose it and, in SameGame, what it is worth."""
    if rules_of(board).family == "mayan":
        return [{"move": move, "cells": [move[:2]]} for move in legal_moves(board)]
    scored = rules_of(board).subtract is not None
    return [
        {
            "move": min(group),
            "cells": sorted(group),
            "points": points(board, len(group)) if scored else None,
        }
        for group in groups(board)
    ]


def _verdict(line: Replay) -> tuple[bool, str]:
    """Whether a finished game is won, and the words for it."""
    end, used, text = line.board, len(line.moves), ending(line)
    if not end.cleared:
        return False, f"No moves left. {text}"
    if rules_of(end).family == "mayan" and end.moves is not None:
        if end.exact and used != end.moves:
            return False, f"{text} The puzzle asks for exactly {plural(end.moves, 'move')}."
        if used > end.moves:
            return False, f"{text} The target is {end.moves}."
    return True, text


def position_json(line: Replay) -> Json:
    """All that the page shows of a game, with the steps of its last move."""
    start, board = line.boards[0], line.board
    choices = _choices(board)
    won, text = (False, None) if choices else _verdict(line)
    last = steps(line.boards[-2], line.moves[-1]) if line.moves else []
    return {
        "title": TITLES[board.rules],
        "family": rules_of(board).family,
        "columns": board.columns,
        "height": board.height,
        "styles": styles_json(start.colors),
        "score": line.score,
        "tilesLeft": board.tiles_left,
        "choices": choices,
        "steps": [
            {"kind": step.kind, "before": step.before, "cells": step.cells, "moved": step.moved}
            for step in last
        ],
        "ending": text,
        "won": won,
    }
