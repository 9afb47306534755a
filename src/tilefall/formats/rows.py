"""Cutting lines into cells: by separators, by the bars of a table, or by position."""

import math
import re
from collections.abc import Callable, Sequence
from itertools import pairwise

from tilefall.errors import InputError
from tilefall.formats.cells import CHARACTER, COLOR_WORDS, EMPTY, Row, is_cell, is_usual, plain
from tilefall.formats.grid import check_size, span
from tilefall.formats.limits import MAX_COLOR_LENGTH, MAX_SIDE
from tilefall.formats.text import PADDING, TextLine

_SHORT_CELLS = re.compile(r"(?:(?:\S|-?\d+) +)+(?:\S|-?\d+)")
_BARS = "|\u2502\u2503\u2551"
_STROKES = " \t|:+=_-" + "".join(map(chr, range(0x2500, 0x2580)))


def _fields(text: str) -> list[str]:
    """The cells of a spreadsheet's row, blank ones included."""
    separator = "[,;]" if "," in text or ";" in text else "\t"
    found = [field.strip() for field in re.split(separator, text, maxsplit=2 * MAX_SIDE)]
    if not any(" " in field or "\t" in field for field in found):
        return found
    # Mixed separators, as in "1 2, 3". Longer words stay together: "light blue" is not two cells.
    found = [field.replace("\t", " ") for field in found]
    return [
        cell
        for field in found
        for cell in (field.split() if _SHORT_CELLS.fullmatch(field[:9999]) else [field])
    ]


def split_rows(lines: Sequence[TextLine]) -> list[Row]:
    """Cut rows into cells, in one way for the whole board."""
    check_size(0, len(lines), lines[0].number)
    texts = [line.text.replace('"', "").replace("'", "") for line in lines]
    cores = [text.strip(PADDING) for text in texts]
    inside = "".join(cores)
    one_column = all(len(core) <= 1 for core in cores) or (
        len(set(map(len, cores))) > 1 and all(c.lower() in COLOR_WORDS | EMPTY for c in cores)
    )
    rows = []
    for line, text, core in zip(lines, texts, cores, strict=True):
        if one_column or "," in inside or ";" in inside or "\t" in inside:
            cells = _fields(text)
        elif " " in inside:
            cells = core.split(maxsplit=MAX_SIDE)
        elif core.isascii():
            cells = list(core[: MAX_SIDE + 1])
        else:
            cells = CHARACTER.findall(core[: MAX_SIDE * MAX_COLOR_LENGTH])
        rows.append(Row(line.number, cells))
        check_size(len(cells) - cells.count(""), 0, line.number)
    return rows


def as_grid(lines: Sequence[TextLine]) -> list[Row]:
    """The rows of `lines` if they are of one length and hold only cells, or else none."""
    try:
        rows = split_rows(lines) if lines else []
        cells = set().union(*(row.cells for row in rows))
        return rows if rows and all(map(is_cell, cells)) and span(rows) else []
    except InputError:
        return []


def _is_border(text: str) -> bool:
    """Whether `text` is only strokes. "| - | - |" is not, as it may be a row of empty cells."""
    return not text.strip(_STROKES) and bool(set(text.split()) - {"|", "-"})


def _unruled(lines: list[TextLine], tell: Callable[[str, int], None]) -> list[TextLine]:
    """`lines` without ruled lines at either end or next to it. "---" may be empty cells."""
    texts = [line.text.strip() for line in lines]
    if all(text.strip(_STROKES) for text in texts[:3] + texts[-2:]):
        return lines
    filled = [text for text in texts if text.strip(_STROKES)]
    kept, last = [], len(lines) - 1
    for at, (line, text) in enumerate(zip(lines, texts, strict=True)):
        near_end = at < 2 or at >= last - 1 or (at == 2 and texts[0] not in filled)
        is_rule = near_end and len(filled) > 1 and text and not text.strip(_STROKES)
        if is_rule and not text.strip("- \t"):
            ends_both = text == texts[0] == texts[-1] and at in (0, last)
            is_rule = ends_both or ("--" in text and " " in filled[-1])
        if is_rule:
            tell("skipping this as a border", line.number)
        else:
            kept.append(line)
    return kept


def unframed(lines: list[TextLine], tell: Callable[[str, int], None]) -> list[TextLine]:
    """`lines` without the borders of a table or a frame, and with commas between its cells.

    A lone bar before a whole row, as in "2 | r g g", stays: it shows that the 2 is a label.
    """
    whole = "".join(line.text for line in lines)
    if not any(bar in whole for bar in _BARS):
        return _unruled(lines, tell)
    barred = [TextLine(number, re.sub(f"[{_BARS}]", "|", text).rstrip()) for number, text in lines]
    if len(barred) > 2 and "-" in barred[1].text and not barred[1].text.strip("|:- "):
        if not barred[0].text.strip("| "):
            del barred[:2]  # Markdown needs a header, even a blank one
        elif barred[0].text.strip(_STROKES + ".0"):
            del barred[1]  # below tiles, even "| - | - |" is Markdown's rule
    texts = {number: text for number, text in barred if not _is_border(text)}
    boxed = all(text.lstrip()[0] == "|" for text in texts.values() if "|" in text)
    for number, text in texts.items():
        texts[number] = (text.split("|", 1)[-1] if boxed else text).removesuffix("|")
    after_bar = [text.partition("|")[2] for text in texts.values()]
    between_cells = any("|" in text for text in after_bar) or all(
        is_usual(text.strip()) for text in after_bar
    )
    bar = "," if between_cells else "|"
    return [TextLine(number, text.replace("|", bar)) for number, text in texts.items()] or lines


def by_position(lines: Sequence[TextLine]) -> list[TextLine]:
    """Rows in which spaces stand for empty cells, with dots there; or none if they are not such.

    Rows that merely differ in length are more likely a slip, so they must also differ in their
    indentation, or be filled up with spaces.
    """
    texts = [line.text for line in lines]
    whole = " ".join(texts)
    indents = {len(text) - len(text.lstrip(" ")) for text in texts if text.strip()}
    if len(indents) < 2 and len(set(map(len, texts))) > 1:
        return []
    if max(map(len, texts)) > 4 * MAX_SIDE or not re.fullmatch(r"[A-Za-z0-9 .-]+", whole):
        return []
    words = set(whole.lower().split())
    if any(word in COLOR_WORDS or (word.strip(".-") and not plain(word)) for word in words):
        return []
    places = [{x for x, mark in enumerate(text) if mark not in " .-"} for text in texts]
    strange = set(texts[0]) - set(" .-").union(*texts[1:])
    is_title = len(strange) > 2 or (re.search(r"\d", texts[0]) and not re.search(r"\d", texts[-1]))
    if is_title or not all(above <= below for above, below in pairwise(places)):
        return []
    used = {x for text in texts for x, mark in enumerate(text) if mark != " "}
    left, right = min(used, default=0), max(used, default=0) + 1
    pitch = math.gcd(*(x - left for x in used)) or 1
    cut = (text.ljust(right)[left:right:pitch].replace(" ", ".") for text in texts)
    return [TextLine(line.number, text) for line, text in zip(lines, cut, strict=True)]
