"""Boards that come to the page: from the command line, from a text, or newly made."""

import datetime
import threading
from dataclasses import asdict, replace
from itertools import pairwise
from operator import itemgetter
from typing import Any

from tilefall.core.board import Board
from tilefall.core.registry import RULE_SETS, rule_set
from tilefall.core.rules import Rules, Size
from tilefall.errors import InputError
from tilefall.formats.boards import read
from tilefall.formats.document import Document
from tilefall.formats.keys import key_of
from tilefall.solving.generate import generate as generate_puzzles
from tilefall.solving.rating import rate
from tilefall.web.own_keys import sealed
from tilefall.web.requests import MAX_MOVES, MAX_SIDE, Json, action, playable
from tilefall.web.styles import COLOR_WORDS, styles_json

MAX_BOARDS = 1000
_BRUSHES = COLOR_WORDS[:8]
_MOST_CELLS_AT_FIRST = 140  # a game whose usual board is larger starts a newcomer on 10x10
# The games that have a puzzle of the day, with the options that generate it.
_DAILY: dict[str, Json] = {
    "former": {},
    "mayan": {"moves": 4},
    "samegame": {"size": (10, 10), "colors": 4},
}


def _boards_json(boards: list[Board]) -> list[Json]:
    if len(boards) > MAX_BOARDS:
        raise InputError(f"the page takes up to {MAX_BOARDS} boards at once, not {len(boards)}")
    return [asdict(playable(board)) for board in boards]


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


def _menu_entry(rules: Rules) -> Json:
    width, height = rules.size
    return {
        "title": rules.title,
        "instructions": rules.instructions,
        "puzzle": rules.puzzle,
        "countsMoves": rules.puzzle or rules.default_goal == "moves",
        "sizes": _sizes(rules),
        "size": rules.size if width * height <= _MOST_CELLS_AT_FIRST else (10, 10),
        "usualSize": rules.size,
        "levels": rules.levels,
        "changeable": _is_changeable(rules),
    }


def opening(boards: list[Board], why_slow: str) -> Json:
    """What the page starts with: the choices of its New game dialog, and any boards to play.

    The page adds the sentence `why_slow` when a search takes much longer than it should.
    """
    return {
        "rules": {name: _menu_entry(rules) for name, rules in RULE_SETS.items()},
        "brushes": styles_json(_BRUSHES),
        "daily": list(_DAILY),
        "maxSide": MAX_SIDE,
        "maxMoves": MAX_MOVES,
        "boards": _boards_json(boards),
        "whySlow": why_slow,
    }


@action
def parse(text: str, rules: str = "", for_paint: bool = False) -> Json:
    """Pasted boards, with the notices that a command would print on stderr."""
    document = Document(text)
    document.keeps_own_keys = for_paint
    reading = read(document, rules or None)
    boards = reading.all()
    has_keys = any(key_of(line)[0] for line in document.lines)
    is_bare = document.format == "board" and not has_keys and not rules
    # Whatever is on the clipboard can land here, and any word is a row of tiles.
    if is_bare and all(map(_looks_like_words, boards)):
        raise InputError(
            "this looks like words and not like a board; if it is one, choose its game"
        )
    return {
        "boards": _boards_json(boards),
        "styles": [styles_json(board.colors) for board in boards],
        "keys": list(map(sealed, boards, reading.own_keys)) if for_paint else [],
        "notices": list(map(str, reading.notices)),
        "hidesSolver": reading.hides_solver,
    }


def _looks_like_words(board: Board) -> bool:
    """A board has a few tiles of each color. A single row also has a pair of each, side by side."""
    if board.tiles_left < 2 * len(board.colors):
        return True
    if board.height > 1:
        return False
    paired = {left[0] for left, right in pairwise(board.columns) if left and left == right}
    return paired != set(board.colors)


def _generated(name: str, **options: Any) -> Json:
    boards = [replace(puzzle.board, name=name) for puzzle in generate_puzzles(**options)]
    return {"boards": _boards_json(boards)}


@action
def deal() -> Json:
    """A newcomer's first board, which needs no kernel."""
    return _generated("", rules="samegame", size=(10, 10), colors=3)


@action
def generate(stop: threading.Event, /, rules: str, size: Size, level: str) -> Json:
    """A puzzle's level is its number of moves. Other boards of one kind differ far more, so one is
    made for each level, and they are ranked by their difficulty.
    """
    chosen = rule_set(rules)
    if size not in _sizes(chosen) or level not in chosen.levels:
        raise InputError("choose a size and a difficulty from the menu")
    colors, moves = chosen.levels[level]
    if chosen.puzzle:
        return _generated("", rules=chosen.name, size=size, colors=colors, moves=moves, stop=stop)
    levels = list(chosen.levels)
    made = generate_puzzles(chosen.name, size=size, colors=colors, count=len(levels), stop=stop)
    rated = [(rate(each.board, lambda: not stop.is_set()), each.board) for each in made]
    ranked = sorted(
        ((rating.difficulty, board) for rating, board in rated if rating), key=itemgetter(0)
    )
    if len(ranked) < len(levels):
        raise InputError("no board could be rated; try again")
    difficulty, board = ranked[levels.index(level)]
    return {"boards": _boards_json([replace(board, name=f"Difficulty {difficulty}")])}


@action
def daily(stop: threading.Event, /, rules: str, date: datetime.date) -> Json:
    """The date is the seed, so everyone gets the same puzzle."""
    if rules not in _DAILY:
        raise InputError("that game has no puzzle of the day")
    options = _DAILY[rules]
    return _generated(f"Puzzle of {date}", rules=rules, seed=date.toordinal(), stop=stop, **options)
