"""What the text of one cell means: a color, an empty cell, or neither."""

import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from tilefall.errors import InputError
from tilefall.formats.limits import MAX_COLOR_LENGTH, MAX_COLORS
from tilefall.formats.text import quoted

EMPTY = {"", ".", "-", "-1", "\xb7", "none", "null", "nan"}
_MISSING = {"NA", "<NA>", "N/A", "n/a", "np.nan", "undefined"}  # only so: "Na" may be a color
COLOR_WORDS = frozenset(
    re.findall(
        r"\w+",
        "aqua beige black blue brown cyan gold gray green grey indigo lime magenta maroon navy "
        "olive orange pink purple red silver teal violet white yellow",
    )
)

_FLAG_HALF = "\U0001f1e6-\U0001f1ff"
_MODIFIER = "\u0300-\u036f\U0001f3fb-\U0001f3ff\U000e0020-\U000e007f"  # accents, skin tones, tags
# One character as a reader sees it: a flag or a code point, with all that is joined to it.
CHARACTER = re.compile(f"(?:[{_FLAG_HALF}]{{2}}|.)(?:[{_MODIFIER}]|\u200d.)*", re.DOTALL)
_FRAGMENT = re.compile(f"[{_MODIFIER}\u2500-\u257f\ufffd]|[{_FLAG_HALF}]$")  # and table borders
# Cells that start with "#": a wall, a spreadsheet's error, a color in hexadecimal.
HASH_CELL = r"#+|#N/A|#[A-Z/0]+[!?]|#[0-9a-fA-F]{6}"
_NUMBER = re.compile(r"-?[0-9]{1,15}(\.[0-9]+)?([eE]\+0[0-9])?")  # up to NumPy's 1.0e+00


class Row(NamedTuple):
    line: int
    cells: list[str]


@lru_cache(maxsize=4096)
def plain(cell: str) -> str:
    """The "1" for a "01" or a "1.0", and "" for an empty cell. Any other stays as it is."""
    if _NUMBER.fullmatch(cell) and float(cell).is_integer():
        cell = str(int(float(cell)))
    return "" if cell in _MISSING or cell.casefold() in EMPTY else cell


@lru_cache(maxsize=4096)
def is_cell(cell: str) -> bool:
    """Whether `cell` is empty, a word, a shade like "light blue", a whole number or one symbol."""
    if not (cell := plain(cell)) or _is_color_word(cell):
        return True
    if len(cell) > MAX_COLOR_LENGTH or _FRAGMENT.match(cell):
        return False
    if cell[0].isalnum():
        return all(c.isalnum() or c in "-_" or unicodedata.category(c)[0] == "M" for c in cell)
    symbol = unicodedata.category(cell[0]) in ("So", "Sm") or "\U0001f000" <= cell < "\U0001fb00"
    return symbol and min(cell) > "\xff" and bool(CHARACTER.fullmatch(cell))


def _is_color_word(cell: str) -> bool:
    return cell.lower().removeprefix("light ").removeprefix("dark ") in COLOR_WORDS


def is_usual(cell: str) -> bool:
    """Whether `cell` is as most cells are: empty, one character, a number or a color's word."""
    cell = plain(cell)
    return len(cell) < 2 or cell.isdecimal() or _is_color_word(cell)


def is_odd_word(cell: str) -> bool:
    return cell.isalpha() and not is_usual(cell)


def spellings(rows: Iterable[Row]) -> set[str]:
    """The tiles of `rows`, each once."""
    return set(map(plain, set().union(*(row.cells for row in rows)))) - {""}


def not_a_color(cell: str, line: int) -> InputError:
    if not cell.strip("#"):
        cause = "seems to be a wall or a fixed block, and no rules here have those; if it starts a "
        return InputError(f"{quoted(cell)} {cause}comment, put a word after it", line=line)
    cure = "use a letter, a number, one word or an emoji, and '.' for an empty cell"
    return InputError(f"{quoted(cell)} is not a color: {cure}", line=line)


def colors(rows: Iterable[Row], zero_is_empty: bool, names: dict[str, str]) -> dict[str, str]:
    """For each spelling, its color: the one in `names`, the first spelling seen, or "" if empty."""
    found = dict(names)
    first = {f"={name}": name for name in names.values()}  # "=" starts no cell
    for row in rows:
        for cell in dict.fromkeys(row.cells):
            if cell in found:
                continue
            if not is_cell(cell):
                raise not_a_color(cell, row.line)
            name = plain(cell)
            key = unicodedata.normalize("NFC", name.casefold())
            empty = not name or (zero_is_empty and name == "0")
            found[cell] = "" if empty else first.setdefault(key, name)
        if len(first) > MAX_COLORS:
            cause = f"the board has more than the limit of {MAX_COLORS} colors"
            raise InputError(cause, line=row.line)
    return found
