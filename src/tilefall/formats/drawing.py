"""A board as `show` and `solve` draw it: a heading, numbered rows, an axis and a key.

level 3: mayan, 3x2, at most 2 moves
1 | R  .  .
0 | B  R  R
  +---------
    0  1  2
B = blue, R = red
"""

import re
from collections.abc import Iterable, Iterator
from itertools import islice

from tilefall.core.printing import name_in
from tilefall.errors import InputError
from tilefall.formats.cells import Row, cells_in
from tilefall.formats.document import Document
from tilefall.formats.draft import Draft, Trust
from tilefall.formats.grid import BadBoard, attempt, check_size
from tilefall.formats.keys import TITLE, key_of, settings
from tilefall.formats.limits import MAX_SIDE
from tilefall.formats.text import TextLine

_HEADING = (  # "level 3: mayan, 5x7, at most 2 moves"
    r"(?:(?P<name>.*): )?(?P<rules>[a-z][\w-]*(?:\(.*\))?), (?P<size>\d{1,9}x\d{1,9})"
    r"(?:, (?:(?P<exact>exactly)|at most) (?P<moves>\d+) moves?)?"
)
TURN = r"\d+\. \((\d+), (\d+)\)(?: (right|left|up|down))?(?:  .*)?"  # a move: "1. (3, 0) left  ..."
_ROW = r"(\d{1,4}) \|( .*)"  # "0 | R  G"
_FLOOR = r"\+-{3,}"
_AXIS = r"0( +\d+)*$"
_KEY_START = r"\w+ = "
_KEY_ENTRY = r"(\w+) = (.+?)(?:, (?=\w+ = )|$)"  # one part of "R = red, G = green"
_TERMINAL_COLOR = re.compile("\x1b\\[[0-9;]*m")


def _bare_text(text: str) -> str:
    return (_TERMINAL_COLOR.sub("", text) if "\x1b" in text else text).strip()


def bare(lines: Iterable[TextLine]) -> Iterator[TextLine]:
    """The lines that are not blank, without terminal colors and indentation."""
    for number, text in lines:
        if text := _bare_text(text):
            yield TextLine(number, text)


def heading_of(line: TextLine) -> re.Match[str] | None:
    return re.fullmatch(_HEADING, line.text) if len(line.text) < 2000 else None


def recognizes(document: Document) -> bool:
    """By a heading above a row, or else by the floor between the bottom row and the axis."""
    lines = list(islice(bare(document.lines), MAX_SIDE + 9))
    for above, line, below in zip(lines, lines[1:], [*lines[2:], TextLine(0, "")], strict=False):
        if heading_of(above) and re.match(_ROW, line.text):
            return True
        if key_of(above)[0] not in ("", TITLE) and not heading_of(above):
            return False  # keys are for the board file, which takes frames and labels too
        if line.text[0] == "+" and above.text[:4] == "0 | " and below.text[:2] in ("0", "0 "):
            return bool(re.fullmatch(_FLOOR, line.text))
    return False


def _exact(line: TextLine, pattern: str, document: Document) -> str:
    """`line` as it was before cleaning, so that names lose nothing, if `pattern` matches that."""
    text = _bare_text(document.exact_text(line))
    return text if len(text) < 9999 and re.match(pattern, text) else line.text


def _keys(heading: TextLine, document: Document) -> dict[str, TextLine]:
    """What a heading says, as the keys of a board file. None if the line is no heading."""
    if not heading_of(heading):
        return {}
    match = re.fullmatch(_HEADING, _exact(heading, f"{_HEADING}$", document))
    values = {key: value for key, value in match.groupdict().items() if value} if match else {}
    if "exact" in values:
        values["exact"] = "yes"
    return {key: TextLine(heading.number, value) for key, value in values.items()}


def _key_entries(lines: list[TextLine], document: Document) -> dict[str, str]:
    """The color of each letter in the key, if one is the third of the `lines` below the rows."""
    if len(lines) < 3 or not re.match(_KEY_START, lines[2].text):
        return {}
    return dict(re.findall(_KEY_ENTRY, _exact(lines[2], _KEY_START, document)[:9999]))


def _draft(
    lines: list[TextLine], start: int, end: int, rules: str | None, document: Document
) -> Draft:
    """The board whose rows are `lines[start:end]`."""
    drawn = lines[start:end]
    first_line = drawn[0].number
    check_size(0, len(drawn), first_line)
    keys = _keys(lines[start - 1], document) if start else {}
    given = settings(keys, rules, document.fallback_rules)
    if not (keys or rules or document.fallback_rules):
        document.tell("no heading gives the rules, so they are samegame", first_line)

    rows = [Row(n, text.partition("|")[2].split(maxsplit=MAX_SIDE)) for n, text in drawn]
    size = len(rows[-1].cells), len(rows)
    row_labels = [int(line.text.split()[0]) for line in drawn]
    if row_labels != list(reversed(range(len(rows)))) or given.size not in (None, size):
        cause = "a part of this drawing is missing, or its lines are wrapped; copy all of it"
        raise InputError(cause, line=first_line)

    names = _key_entries(lines[end : end + 3], document)
    if keys or names:
        # We drew it, so each letter is exactly that color: "a" is not "A", and 0 is never empty.
        names = {letter: letter for letter in cells_in(rows) - {"."}} | names
    return Draft(
        rows,
        given._replace(size=size, names=names),
        Trust.PRINTED if keys else Trust.BARE,
        name=name_in(keys["name"].text) if "name" in keys else "",
        sure_colors=set(names.values()),
    )


def read(document: Document, rules: str | None) -> Iterator[Draft | BadBoard]:
    lines = list(bare(document.lines))
    is_in_solution = False  # after a move, the boards are the steps of a solution
    first_skipped = None
    start = 0
    while start < len(lines):
        line = lines[start]
        end = start
        while end < len(lines) and re.match(_ROW, lines[end].text):
            end += 1
        if heading_of(line):
            is_in_solution = False
        elif end > start and not is_in_solution:
            yield attempt(_draft, lines, start, end, rules, document)
        elif not re.match(rf"{_FLOOR}|{_AXIS}|{_KEY_START}|#|```", line.text):
            if re.fullmatch(TURN, line.text):
                is_in_solution = True
            first_skipped = first_skipped or line.number
        start = max(end, start + 1)
    if first_skipped:
        document.tell("skipping all but the starting board of each drawing", first_skipped)
