"""What people mean by a symbol that is a color to the readers: often an empty cell or a wall.

No list of such symbols can be complete. These only let `plausibility.py` doubt a board that is
too small for the places of its tiles to tell.
"""

import re
import unicodedata
from collections.abc import Collection

from tilefall.formats.cells import is_color_word, tile_in

# A word that announces a board, as in "Level 2".
BOARD_WORD = r"(?i:level|board|puzzle|stage|game|grid|round|case|test)"
_NUMBERED_BOARD = re.compile(rf"{BOARD_WORD}[ #_-]*(\d|[A-Z]\b)|第.{{1,4}}[关關题面]")


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


_EMPTY_WORDS = _words(
    "empty blank nil void vacant nothing nullptr _ __ "
    "leer vide vacío vacio vazio vuoto leeg puste pusto tyhjä пусто 空 空白 なし 빈칸"
)
_WALL_WORDS = _words("wall fixed obstacle blocked # wand mauer mur muro pared стена 墙 壁 벽 🧱")
# Each of these is a color to some people.
_SOMETIMES_EMPTY = _words(
    "0 xx na no air gap sky space free hole false clear bg transparent tom 无 無 口 \u3007 "
    "∅ ø ☐ ❌ ✖ ✕ ✗ \u2796 🚫 ░ ◯ ␣"
)
_COLORLESS_SHAPE = re.compile(r"(BLACK|WHITE) (\w+ )*(SQUARE|CIRCLE)")  # by its name in Unicode


def means_empty(color: str) -> bool:
    """Whether nobody would call a color so. JSON can have a "." or a "null" as a color's name."""
    return color.casefold() in _EMPTY_WORDS or not tile_in(color.strip())


def means_wall(color: str) -> bool:
    return color.casefold() in _WALL_WORDS


def often_means_empty(color: str, others: Collection[str]) -> bool:
    """Whether `color` is a usual mark for an empty cell, on a board that has those `others`."""
    if color.lower() == "x":  # unless the colors are x, y and z
        letters = {other.lower() for other in others}
        return not (letters <= {"y", "z"} or letters >= {"y", "z"})
    if color.casefold() in _SOMETIMES_EMPTY:
        return True
    return bool(_COLORLESS_SHAPE.search(unicodedata.name(color[0], "")))


def announces_board(text: str) -> bool:
    """Whether a comment or a heading has words like "Level 2" or "Board B"."""
    return bool(_NUMBERED_BOARD.search(text[:200]))


def _kind(color: str) -> str:
    if color.isdecimal():
        return "number"
    if is_color_word(color):
        return "color word"
    if not color[0].isalnum():
        return "symbol"
    return "letter" if len(color) == 1 else "word"


def is_odd_one_out(color: str, others: Collection[str]) -> bool:
    """Whether the `others` are all of one kind and `color` is not, like a word among numbers."""
    kinds = set(map(_kind, others))
    return len(others) > 1 and len(kinds) == 1 and _kind(color) not in kinds
