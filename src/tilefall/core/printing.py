"""How a board's tiles and name are spelled when it prints as a board file.

Whatever is printed here must read back exactly, also in later releases. So the spelling follows
fixed rules, and never depends on what today's reader would guess.
"""

import json
import unicodedata
from collections.abc import Sequence
from itertools import chain

from tilefall.core.words import is_printable

# These words would read back as an empty cell or, at the start of a row, as a key.
_RESERVED = {"na", "nan", "none", "null", "undefined", "moves", "rules"}


def top_down(columns: Sequence[Sequence[str]], height: int, empty: str) -> list[tuple[str, ...]]:
    """The rows of `columns`, top first, with `empty` in the cells that have no tile."""
    full = (chain(column, [empty] * (height - len(column))) for column in columns)
    return list(zip(*full, strict=True))[::-1]


def row_texts(rows: Sequence[Sequence[str]]) -> list[str]:
    """A line for each row: single characters side by side, longer cells lined up between spaces."""
    widest = max(map(len, set().union(*rows)))
    if widest == 1:
        return ["".join(row) for row in rows]
    if len(rows[0]) == 1:  # a bare "red" would read back as three tiles
        return [f"[{cell}]" for (cell,) in rows]
    return [" ".join(cell.ljust(widest) for cell in row).rstrip() for row in rows]


def _reads_back(color: str) -> bool:
    """Whether `color` is a word, a number without a leading zero, or one symbol or emoji."""
    if color.isdecimal():
        return color.isascii() and (color == "0" or color[0] != "0")
    if len(color) == 1 and unicodedata.category(color) == "So":
        return "\u25a0" <= color <= "\u2bff" or color >= "\U0001f300"
    is_word = color.isalpha() and color.casefold() not in _RESERVED
    return is_word and unicodedata.is_normalized("NFKC", color)


def legend(colors: Sequence[str], zero_is_empty: bool) -> dict[str, str]:
    """A number to print for each color, or nothing if all the colors read back as themselves."""
    differ_beyond_case = len(set(map(str.casefold, colors))) == len(colors)
    would_lose_zero = zero_is_empty and "0" in colors
    if differ_beyond_case and all(map(_reads_back, colors)) and not would_lose_zero:
        return {}
    return {str(number): color for number, color in enumerate(colors, 1)}


def name_text(name: str) -> str:
    """A board's name as it is printed: as it is, or else as a JSON string.

    A name needs the quotes if it has a control character, or if it starts or ends with what a
    reader strips: white space, or the commas and semicolons that a spreadsheet adds.
    """
    is_stripped = name == name.strip().strip(",;")
    if is_stripped and all(map(is_printable, name)) and name_in(name) == name:
        return name
    quoted = json.dumps(name, ensure_ascii=False)
    return "".join(c if is_printable(c) else json.dumps(c)[1:-1] for c in quoted)


def name_in(text: str) -> str:
    """The name that `name_text` printed as `text`.

    Quotes around a name that needs none are a part of it, so `"Easy"` keeps its quotes.
    """
    if not text.startswith('"'):
        return text
    try:
        name = json.loads(text)
    except ValueError:
        return text
    return text if name_text(name) == name else name
