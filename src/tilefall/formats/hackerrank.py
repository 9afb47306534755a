"""HackerRank's Click-o-Mania: `rows columns colors`, then rows of letters with `-` for empty."""

import re
import string
from collections.abc import Iterable, Iterator, Sequence

from tilefall.core.board import Board
from tilefall.core.words import plural
from tilefall.errors import InputError
from tilefall.formats.grid import BadBoard, build, check_size, renamed, split_rows, top_down
from tilefall.formats.text import Line, fields

_LETTERS = "VIBGYOR" + "".join(sorted(set(string.ascii_uppercase) - set("VIBGYOR")))


def _header(line: Line) -> list[int] | None:
    words = fields(line.text[:200])
    return list(map(int, words)) if len(words) == 3 and all(map(str.isdecimal, words)) else None


def starts(lines: Sequence[Line]) -> bool:
    if len(lines) < 2 or not (header := _header(lines[0])):
        return False
    words = fields(lines[1].text[:9999])
    letters = all(re.fullmatch("[A-Za-z.-]+", word) for word in words)
    # Three numbers above three spaced letters are also a board file's rows.
    return letters and (len(words) != 3 or header[:2] == [len(lines) - 1, 3])


def _board(lines: list[Line], rules: str | None, source: str | None) -> Board:
    first, *rest = lines
    if not (header := _header(first)):
        raise InputError("expected the numbers of rows, columns and colors", source, first.number)
    height, width, _ = header
    check_size(width, height, source, first.number)
    if len(rest) != height or not rest:
        raise InputError(
            f"this announces {height} rows but {len(rest)} follow", source, first.number
        )
    rows = split_rows(rest, source)
    for line, cells in rows:
        if len(cells) < width or any(cells[width:]):
            cause = f"this row has {plural(len(cells), 'cell')} but the header announces {width}"
            raise InputError(cause, source, line)
    return build(rows, rules or "clickomania", source)


def read(lines: list[Line], rules: str | None, source: str | None) -> Iterator[Board | BadBoard]:
    games: list[list[Line]] = []
    for line in lines:
        if not games or _header(line):
            games.append([])
        games[-1].append(line)
    for game in games:
        try:
            yield _board(game, rules, source)
        except InputError as error:
            yield BadBoard("", error)


def _game(board: Board) -> str:
    rows = top_down(renamed(board, _LETTERS, "hackerrank"), board.height, "-")
    header = f"{board.height} {board.width} {len(board.colors)}"
    return "\n".join([header, *map("".join, rows), ""])


def write(boards: Iterable[Board]) -> str:
    return "\n".join(map(_game, boards))
