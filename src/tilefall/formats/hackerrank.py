"""HackerRank's Click-o-Mania: `rows columns colors`, then rows of letters with `-` for empty."""

import re
import string
from collections.abc import Iterable, Iterator, Sequence
from itertools import takewhile

from tilefall.core.board import Board
from tilefall.core.printing import top_down
from tilefall.core.words import plural
from tilefall.errors import InputError
from tilefall.formats.cells import tiles_in
from tilefall.formats.document import Document
from tilefall.formats.draft import Draft, Trust, Wording
from tilefall.formats.grid import BadBoard, attempt, check_size, renamed
from tilefall.formats.keys import Settings
from tilefall.formats.table import titles
from tilefall.formats.table.rows import split_rows
from tilefall.formats.text import TextLine, fields

_RAINBOW = "VIBGYOR"  # the letters that HackerRank itself uses
_LETTERS = _RAINBOW + "".join(sorted(set(string.ascii_uppercase) - set(_RAINBOW)))
_WORDING = Wording(
    "'-'", "correct the header's number of colors", "give it as a board file with 'names: {}'"
)


def _header(line: TextLine) -> list[int] | None:
    words = fields(line.text[:200])
    return list(map(int, words)) if len(words) == 3 and all(map(str.isdecimal, words)) else None


def _starts(lines: Sequence[TextLine]) -> bool:
    """Whether `lines` start with three numbers above a row of letters, and those are a header."""
    header = _header(lines[0])
    if not header or len(lines) < 2:
        return False
    words = fields(lines[1].text[:9999])
    if not all(re.fullmatch("[A-Za-z.-]+", word) for word in words):
        return False
    height = len(list(takewhile(lambda line: not _header(line), lines[1:])))
    width = len("".join(words))
    if header[:2] == [height, width]:
        return True
    # A header that does not match is still one, unless a board file has a better use for it.
    may_be_row = len(words) == 3
    may_be_labels = header in ([0, 1, 2], [1, 2, 3]) and header[1] != width
    may_start_with_moves = header[1:] == [height, width]
    return not (may_be_row or may_be_labels or may_start_with_moves)


def recognizes(document: Document) -> bool:
    return titles.start(document, _starts) is not None


def _draft(lines: list[TextLine], rules: str | None) -> Draft:
    first, *rest = lines
    header = _header(first)
    if not header:
        raise InputError("expected the numbers of rows, columns and colors", line=first.number)
    height, width, colors = header
    check_size(width, height, first.number)
    if len(rest) != height or not rest:
        raise InputError(f"this announces {height} rows but {len(rest)} follow", line=first.number)
    rows = split_rows(rest)
    for line, cells in rows:
        if len(cells) < width or any(cells[width:]):
            cause = f"this row has {plural(len(cells), 'cell')} but the header announces {width}"
            raise InputError(cause, line=line)
    # One letter more than the header announces may be the author's own mark for an empty cell.
    trust = Trust.PRINTED if len(tiles_in(rows)) <= colors else Trust.BARE
    return Draft(rows, Settings(rules or "clickomania"), trust, wording=_WORDING)


def read(document: Document, rules: str | None) -> Iterator[Draft | BadBoard]:
    games: list[list[TextLine]] = []
    for line in titles.body(document, _starts):
        if not games or _header(line):
            games.append([])
        games[-1].append(line)
    return (attempt(_draft, game, rules) for game in games)


def _game(board: Board) -> str:
    rows = top_down(renamed(board, _LETTERS, "hackerrank"), board.height, "-")
    header = f"{board.height} {board.width} {len(board.colors)}"
    return "\n".join([header, *map("".join, rows), ""])


def write(boards: Iterable[Board]) -> str:
    return "\n".join(map(_game, boards))
