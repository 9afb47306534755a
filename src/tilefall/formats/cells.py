"""What the text of one cell means: a color, an empty cell, or neither."""

import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from tilefall.errors import InputError
from tilefall.formats.limits import MAX_COLOR_LENGTH, MAX_COLORS
from tilefall.formats.text import quoted

EMPTY = {"", ".", "..", "-", "--", "-1", "\xb7", "none", "null", "nan"}  # in any letter case
_MISSING = {"NA", "<NA>", "N/A", "n/a", "np.nan", "undefined"}  # just so, as "Na" may be a color
COLOR_WORDS = frozenset(
    re.findall(
        r"\w+",
        "aqua beige black blue brown cyan gold gray green grey indigo lime magenta maroon navy "
        "olive orange pink purple red silver teal turquoise violet white yellow",
    )
)

_FLAG_HALF = "\U0001f1e6-\U0001f1ff"
_MODIFIER = "\u0300-\u036f\U0001f3fb-\U0001f3ff\U000e0020-\U000e007f"  # accents, skin tones, tags
# One character as a reader sees it: a flag or a code point, with all that is joined to it.
CHARACTER = re.compile(f"(?:[{_FLAG_HALF}]{{2}}|.)(?:[{_MODIFIER}]|\u200d.)*", re.DOTALL)
# What cannot start a cell: a part of a character, a table's border, or an undecodable byte.
_FRAGMENT = re.compile(f"[{_MODIFIER}\u2500-\u257f\ufffd]|[{_FLAG_HALF}]$")
_NUMBER = re.compile(r"-?[0-9]{1,15}(\.[0-9]+)?([eE]\+0[0-9])?")  # up to NumPy's 1.0e+00


class Row(NamedTuple):
    """The cells of one row as they were written, with the number of the line that they are on."""

    line: int
    cells: list[str]


def _whole_number(cell: str) -> str:
    """The "1" for a "01" or a "1.0". Any other cell stays as it is."""
    if _NUMBER.fullmatch(cell) and float(cell).is_integer():
        return str(int(float(cell)))
    return cell


@lru_cache(maxsize=4096)
def tile_in(cell: str) -> str:
    """The tile that `cell` holds, or "" if it is empty under all rules."""
    cell = _whole_number(cell)
    return "" if cell in _MISSING or cell.casefold() in EMPTY else cell


def tiles_in(rows: Iterable[Row]) -> set[str]:
    """The tiles of `rows`, each once."""
    return set(map(tile_in, cells_in(rows))) - {""}


def cells_in(rows: Iterable[Row]) -> set[str]:
    """The cells of `rows` as they were written, each once."""
    return set().union(*(row.cells for row in rows))


def marks_for_empty(rows: Iterable[Row], zero_is_empty: bool) -> set[str]:
    """The different ways in which `rows` write an empty cell, other than leaving it blank."""
    empty = {"", "0"} if zero_is_empty else {""}
    marks = {cell for cell in cells_in(rows) if cell and tile_in(cell) in empty}
    return {_whole_number(mark).casefold() for mark in marks}


@lru_cache(maxsize=4096)
def is_cell(cell: str) -> bool:
    """Whether `cell` is empty, a word, a shade like "light blue", a whole number or one symbol."""
    tile = tile_in(cell)
    if not tile or is_color_word(tile):
        return True
    if len(tile) > MAX_COLOR_LENGTH or _FRAGMENT.match(tile):
        return False
    if tile[0].isalnum():
        return all(c.isalnum() or c in "-_" or unicodedata.category(c)[0] == "M" for c in tile)
    is_emoji = "\U0001f000" <= tile < "\U0001fb00"
    is_symbol = is_emoji or unicodedata.category(tile[0]) in ("So", "Sm")
    is_punctuation = min(tile) <= "\xff"  # such as "+" or "|", which Unicode counts as symbols
    return is_symbol and not is_punctuation and bool(CHARACTER.fullmatch(tile))


def is_color_word(cell: str) -> bool:
    return cell.lower().removeprefix("light ").removeprefix("dark ") in COLOR_WORDS


def is_usual(cell: str) -> bool:
    """Whether `cell` is as most cells are: empty, one character, a number or a color's word."""
    tile = tile_in(cell)
    return len(tile) < 2 or tile.isdecimal() or is_color_word(tile)


def is_unusual_word(cell: str) -> bool:
    """Whether `cell` is a word such as "cat" or "Level", which may as well be no tile."""
    return cell.isalpha() and not is_usual(cell)


def not_a_color(cell: str, line: int) -> InputError:
    if not cell.strip("#"):
        cause = "seems to be a wall or a fixed block, and no rules here have those"
        cure = "if it starts a comment, put a word after it"
        return InputError(f"{quoted(cell)} {cause}; {cure}", line=line)
    if cell == "=":  # as Panel Attack's puzzle files write it
        return InputError("'=' seems to be garbage or a wall, and no rules have those", line=line)
    cure = "use a letter, a number, one word or an emoji, and '.' for an empty cell"
    return InputError(f"{quoted(cell)} is not a color: {cure}", line=line)


def colors(rows: Iterable[Row], zero_is_empty: bool, names: dict[str, str]) -> dict[str, str]:
    """The color of each cell of `rows`, or "" if it is empty.

    A cell in `names` has exactly the color given there. Other cells that differ only in letter
    case are one color, which is spelled as the first of them.
    """
    color_of = dict(names)
    named_colors = len(set(names.values()))
    first_spelling: dict[str, str] = {}
    for row in rows:
        for cell in dict.fromkeys(row.cells):
            if cell in color_of:
                continue
            if not is_cell(cell):
                raise not_a_color(cell, row.line)
            tile = tile_in(cell)
            if not tile or (zero_is_empty and tile == "0"):
                color_of[cell] = ""
            else:
                folded = unicodedata.normalize("NFC", tile.casefold())
                color_of[cell] = first_spelling.setdefault(folded, tile)
        if named_colors + len(first_spelling) > MAX_COLORS:
            cause = f"the board has more than the limit of {MAX_COLORS} colors"
            raise InputError(cause, line=row.line)
    return color_of
