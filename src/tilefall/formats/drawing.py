"""A board as `show` and `solve` draw it: a heading, numbered rows, an axis and a key."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import islice

from tilefall.core.board import Board
from tilefall.errors import InputError
from tilefall.formats.cells import Row
from tilefall.formats.document import Document
from tilefall.formats.grid import BadBoard, attempt, build, check_size
from tilefall.formats.keys import key_of, settings
from tilefall.formats.limits import MAX_SIDE
from tilefall.formats.text import TextLine

_HEADING = (  # "level 3: mayan, 5x7, at most 2 moves"
    r"(?:(?P<name>.*): )?(?P<rules>[a-z][\w-]*(?:\(.*\))?), (?P<size>\d{1,9}x\d{1,9})"
    r"(?:, (?:(?P<exact>exactly)|at most) (?P<moves>\d+) moves?)?"
)
TURN = r"\d+\. \((\d+), (\d+)\)(?: (right|left|up|down))?(?:  .*)?"  # "1. (3, 0) left  ..."
_ROW = r"(\d{1,4}) \|( .*)"  # "0 | R  G"
_FLOOR = r"\+-{3,}"
_KEY = r"(\w+) = (.+?)(?:, (?=\w+ = )|$)"  # one part of "R = red, G = green"


def bare(lines: Iterable[TextLine]) -> Iterator[TextLine]:
    """The lines that are not blank, without terminal colors and indentation."""
    for number, text in lines:
        if text := (re.sub("\x1b\\[[0-9;]*m", "", text) if "\x1b" in text else text).strip():
            yield TextLine(number, text)


def heading_of(line: TextLine) -> re.Match[str] | None:
    return re.fullmatch(_HEADING, line.text) if len(line.text) < 2000 else None


def recognizes(document: Document) -> bool:
    lines = list(islice(bare(document.lines), MAX_SIDE + 9))
    for above, line, below in zip(lines, lines[1:], [*lines[2:], TextLine(0, "")], strict=False):
        if heading_of(above) and re.match(_ROW, line.text):
            return True
        if key_of(above)[0] not in ("", "?") and not heading_of(above):
            return False  # keys are for the board file, which takes frames and labels too
        if line.text[0] == "+" and above.text[:4] == "0 | " and below.text[:2] in ("0", "0 "):
            return bool(re.fullmatch(_FLOOR, line.text))
    return False


def _board(
    lines: list[TextLine], at: int, end: int, rules: str | None, document: Document
) -> Board:
    """The board whose rows are `lines[at:end]`."""
    check_size(0, end - at, lines[at].number)
    heading = heading_of(lines[at - 1]) if at else None
    facts = {key: value for key, value in (heading.groupdict() if heading else {}).items() if value}
    facts["exact"] = "yes" if "exact" in facts else "no"
    stated = {key: TextLine(lines[at - 1].number, value) for key, value in facts.items()}
    given = settings(stated, rules, document.fallback_rules)
    if not (heading or rules or document.fallback_rules):
        document.tell("no heading gives the rules, so they are samegame", lines[at].number)
    rows = [Row(n, text.partition("|")[2].split(maxsplit=MAX_SIDE)) for n, text in lines[at:end]]
    size = len(rows[-1].cells), len(rows)
    heights = [int(line.text.split()[0]) for line in lines[at:end]]
    if heights != list(reversed(range(len(rows)))) or given.size not in (None, size):
        cause = "a part of this drawing is missing, or its lines are wrapped; copy all of it"
        raise InputError(cause, line=lines[at].number)
    key = "".join(text for _, text in lines[end + 2 : end + 3] if re.match(r"\w+ = ", text))
    # Letters that differ only in case are different colors here, and 0 is one under any rules.
    letters = {cell for row in rows for cell in row.cells if cell != "." and (heading or key)}
    names = {letter: letter for letter in letters} | dict(re.findall(_KEY, key[:9999]))
    board = build(rows, given.rules, size, names)
    return replace(board, name=facts.get("name", ""), moves=given.moves, exact=given.exact)


def read(document: Document, rules: str | None) -> Iterator[Board | BadBoard]:
    lines, at, playing, skipped = list(bare(document.lines)), 0, False, None
    while at < len(lines):
        end = at
        while end < len(lines) and re.match(_ROW, lines[end].text):
            end += 1
        if heading_of(lines[at]):
            playing = False
        elif end > at and not playing:
            yield attempt(_board, lines, at, end, rules, document)
        elif not re.match(rf"{_FLOOR}|0( +\d+)*$|\w+ = |#|```", lines[at].text):
            playing |= bool(re.fullmatch(TURN, lines[at].text))  # the boards after it are steps
            skipped = skipped or lines[at].number
        at = max(end, at + 1)
    if skipped:
        document.tell("skipping all but the starting board of each drawing", skipped)
