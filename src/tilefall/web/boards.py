"""Boards that come to the page, by text or newly made, and the files that leave it."""

import base64
import re
import threading
from dataclasses import replace
from datetime import date
from typing import Any, NotRequired

from typing_extensions import TypedDict

from tilefall.core.board import Board
from tilefall.core.registry import RULE_SETS, rule_set
from tilefall.core.rules import Rules, Size
from tilefall.core.validation import validated
from tilefall.errors import InputError
from tilefall.formats.boards import read, write_boards
from tilefall.formats.document import Document
from tilefall.formats.keys import key_of
from tilefall.formats.solutions import moves_text
from tilefall.render.guide import guide_html
from tilefall.solving.generate import generate as puzzles_for
from tilefall.web import wire
from tilefall.web.wire import Json

_BRUSHES = wire.SWATCHES[:8]
_ROOMY = 140  # cells; a game whose usual board is larger starts a newcomer on a smaller one
_DAILY: dict[str, Json] = {
    "former": {},
    "mayan": {"moves": 4},
    "samegame": {"size": (10, 10), "colors": 4},
}
_PNG = r"data:image/png;base64,[\w+/=]+"


class _Pasted(TypedDict):
    text: str
    rules: str


class _File(TypedDict):
    content: str  # in base 64


class _Wish(TypedDict):
    rules: str
    size: list[int]
    level: str


class _Day(TypedDict):
    rules: str
    date: str


class _Levels(TypedDict):
    boards: list[Any]


class _Steps(TypedDict):
    played: int  # moves that the steps leave out
    title: NotRequired[str | None]
    tiles: NotRequired[dict[str, str] | None]


def _sizes(rules: Rules) -> list[Size]:
    """Between walls, a board narrower than usual would be another game."""
    narrowest = rules.size[0] if rules.walled else 1
    return sorted(size for size in {rules.size, *rules.sizes} if size[0] >= narrowest)


def _is_changeable(rules: Rules) -> bool:
    try:
        rules.changed(rules.name, "")
    except InputError:
        return False
    return True


def opening(boards: list[Board], launch: str) -> Json:
    """What the page starts with: the choices of its New game dialog, and any boards to play."""
    rules = {
        name: {
            "title": each.title,
            "instructions": each.instructions,
            "puzzle": each.puzzle,
            "sizes": _sizes(each),
            "size": each.size if each.size[0] * each.size[1] <= _ROOMY else (10, 10),
            "usualSize": each.size,
            "levels": each.levels,
            "changeable": _is_changeable(each),
        }
        for name, each in RULE_SETS.items()
    }
    menu = {"rules": rules, "brushes": wire.styles_json(_BRUSHES), "daily": list(_DAILY)}
    return menu | {"maxSide": wire.MAX_SIDE, "boards": wire.boards_json(boards), "launch": launch}


def text(data: Json) -> Json:
    """The text of a file, decoded as the command line would."""
    try:
        content = base64.b64decode(validated(_File, data)["content"], validate=True)
    except ValueError:
        raise InputError("a file is sent in base 64") from None
    return {"text": Document(content).decoded}


def parse(data: Json) -> Json:
    """Pasted boards, with the notices that a command would print on stderr."""
    pasted = validated(_Pasted, data)
    reading = read(document := Document(pasted["text"]), pasted["rules"] or None)
    boards = reading.all()
    is_bare = document.format == "board" and not any(key_of(line)[0] for line in document.lines)
    # Whatever is on the clipboard can land here, and any word is a row of tiles.
    if is_bare and not pasted["rules"] and all(map(_is_wordlike, boards)):
        raise InputError(
            "this looks like words and not like a board; if it is one, choose its game"
        )
    return {
        "boards": wire.boards_json(boards),
        "styles": [wire.styles_json(board.colors) for board in boards],
        "notices": list(map(str, reading.notices)),
    }


def _is_wordlike(board: Board) -> bool:
    return board.tiles_left < 2 * len(board.colors)


def _made(name: str, **wish: Any) -> Json:
    made = [replace(puzzle.board, name=name) for puzzle in puzzles_for(**wish)]
    return {"boards": wire.boards_json(made)}


def deal(_: Json) -> Json:
    """A newcomer's first board, which needs no kernel."""
    return _made("", rules="samegame", size=(10, 10), colors=3)


def generate(data: Json, stop: threading.Event) -> Json:
    wish = validated(_Wish, data)
    rules = rule_set(wish["rules"])
    size = next((offered for offered in _sizes(rules) if list(offered) == wish["size"]), None)
    if not size or wish["level"] not in rules.levels:
        raise InputError("choose a size and a difficulty from the menu")
    colors, moves = rules.levels[wish["level"]]
    return _made("", rules=rules.name, size=size, colors=colors, moves=moves, stop=stop)


def daily(data: Json, stop: threading.Event) -> Json:
    """The date is the seed, so everyone gets the same puzzle."""
    asked = validated(_Day, data)
    try:
        day, wish = date.fromisoformat(asked["date"]), _DAILY[asked["rules"]]
    except (ValueError, KeyError):
        raise InputError("there is no puzzle for that game and date") from None
    return _made(f"Puzzle of {day}", rules=asked["rules"], seed=day.toordinal(), stop=stop, **wish)


def write(data: Json) -> Json:
    return {"text": write_boards(map(wire.read_board, validated(_Levels, data)["boards"]))}


def moves(data: Json) -> Json:
    return {"text": moves_text(wire.read_game(data).moves)}


def steps(data: Json) -> Json:
    """The file that `tilefall show` writes, to follow one move a screen."""
    line, asked = wire.read_game(data), validated(_Steps, data)
    tiles = {c: png for c, png in (asked.get("tiles") or {}).items() if re.fullmatch(_PNG, png)}
    played = max(0, min(asked["played"], len(line.moves)))
    return {"text": guide_html(line, played, tiles, asked.get("title") or "")}
