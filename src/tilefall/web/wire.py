"""Games as the page's JSON, and back. Nothing that the page sends is trusted."""

from dataclasses import asdict
from typing import Any, NotRequired

from typing_extensions import TypedDict

from tilefall.core.board import Board, rules_of
from tilefall.core.play import Replay, replay, steps
from tilefall.core.validation import validated
from tilefall.errors import InputError
from tilefall.formats.link import fragment
from tilefall.render.palette import palette
from tilefall.render.story import ending

MAX_SIDE = 40
MAX_MOVES = 1000
MAX_BOARDS = 1000
# A color with one of these names looks the same on every board.
SWATCHES = (
    "red", "blue", "yellow", "green", "purple", "orange", "cyan", "pink",
    "brown", "white", "gray", "black",
)  # fmt: skip
_NAMES = {style.fill: name for name, style in palette(SWATCHES).items()}

Json = dict[str, Any]


class _Board(TypedDict):
    columns: list[list[str]]
    height: int
    rules: str
    name: str
    moves: NotRequired[int | None]
    exact: bool


class _Game(TypedDict):
    moves: list[Any]
    board: Any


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


def read_board(data: Any) -> Board:
    return playable(Board(**validated(_Board, data)))  # type: ignore[arg-type]


def read_game(data: Json) -> Replay:
    """The game so far."""
    game = validated(_Game, data)
    if len(game["moves"]) > MAX_MOVES:
        raise InputError(f"a game on the page has at most {MAX_MOVES} moves")
    return replay(read_board(game["board"]), game["moves"])


def styles_json(colors: tuple[str, ...]) -> list[Json]:
    """Each color's look. Its `name` is the word for what is seen, such as "red" for "a"."""
    styles = palette(colors)
    return [
        {"color": color, "ink": styles[color].ink, "edge": styles[color].edge}
        | {"name": _NAMES.get(styles[color].fill, f"color {styles[color].letter}")}
        | asdict(styles[color])
        for color in colors
    ]


def _choices(board: Board) -> list[Json]:
    """Each legal move, with the cells that choose it and what it is worth."""
    rules = rules_of(board)
    return [
        {"move": move, "cells": cells, "points": rules.scoring and rules.scoring.points(len(cells))}
        for move, cells in rules.choices(board).items()
    ]


def _verdict(line: Replay) -> tuple[bool, str]:
    """Whether a finished game is won, and the words for it."""
    end, text = line.board, ending(line)
    if not end.cleared:
        return False, f"No moves left. {text}"
    missed = rules_of(end).missed_target(end, len(line.moves))
    if missed and missed.exact:
        return False, f"{text} The puzzle asks for {missed}."
    return (False, f"{text} The target is {missed.moves}.") if missed else (True, text)


def position_json(line: Replay) -> Json:
    """All that the page shows of a game, with the steps of its last move."""
    start, board, rules = line.boards[0], line.board, rules_of(line.board)
    target = rules.target(board)
    choices = _choices(board)
    won, text = (False, None) if choices else _verdict(line)
    last = steps(line.boards[-2], line.moves[-1]) if line.moves else []
    return {
        "title": rules.title,
        "briefing": rules.instructions + (f" Use {target}." if target else ""),
        "directions": rules.directions,
        "target": target and target._asdict(),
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
        "link": fragment(start),
    }
