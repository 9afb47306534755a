"""Game IDs of Simon Tatham's Same Game: `{W}x{H}c{C}s{S}:n,n,...`, rows from the top left."""

import re
from collections.abc import Iterable, Iterator, Sequence

from tilefall.core.board import Board
from tilefall.errors import InputError
from tilefall.formats import titles
from tilefall.formats.grid import BadBoard, Row, build, check_size, renamed, top_down
from tilefall.formats.text import PADDING, Line, fields, quoted

_ID = re.compile(
    r"(?:game id: *|\S*\.html#)?(\d{1,20})(?:x(\d{1,20}))?(?:c(\d{1,20}))?(?:s(\d{1,20}))?r? *"
    r"(?::(?=[ \t,;\"']*(?:\d|$))(.*)|#\w+$)",
    re.IGNORECASE,
)


def _match(line: Line) -> re.Match[str] | None:
    return _ID.match(line.text.strip(PADDING))


def starts(lines: Sequence[Line]) -> bool:
    # The first ID may be the bad one of a batch.
    return any(map(_match, lines[: 1 if titles.is_prose(lines[0]) else 2]))


def _board(lines: list[Line], rules: str | None, source: str | None) -> Board:
    first, *wrapped = lines

    def error(cause: str) -> InputError:
        return InputError(cause, source, first.number)

    if not (match := _match(first)):
        raise error(f"{quoted(first.text.strip())} is not a game ID such as 3x2c3s2:1,2,3,1,2,3")
    if match[5] is None:
        raise error("this is a random seed; copy the game ID instead (Game > Specific...)")
    width, height = int(match[1]), int(match[2] or match[1])
    colors, subtract = int(match[3] or 3), int(match[4] or 2)
    check_size(width, height, source, first.number)
    if not (width and height) or subtract not in (1, 2):
        raise error("a game ID needs a width and height from 1 up, and s1 or s2")
    cells = fields(" ".join([match[5], *(line.text for line in wrapped)]))
    if len(cells) != width * height:
        raise error(f"a {width}x{height} game has {width * height} numbers, not {len(cells)}")
    for cell in dict.fromkeys(cells):
        if not cell.isdecimal() or len(cell) > 9 or int(cell) > colors:
            raise error(f"{quoted(cell)} is not a color from 1 to {colors}, or 0 for empty")
    cells = [cell.lstrip("0") or "." for cell in cells]
    rows = [Row(first.number, cells[at : at + width]) for at in range(0, len(cells), width)]
    return build(rows, rules or ("tatham" if subtract == 2 else "tatham-s1"), source)


def read(lines: list[Line], rules: str | None, source: str | None) -> Iterator[Board | BadBoard]:
    games: list[list[Line]] = []
    for line in lines:
        if games and re.fullmatch(r"[\d, \t]+", line.text):  # an ID wrapped over several lines
            games[-1].append(line)
        else:
            games.append([line])
    for game in games:
        try:
            yield _board(game, rules, source)
        except InputError as error:
            yield BadBoard("", error)


def _game_id(board: Board) -> str:
    rows = top_down(renamed(board, "123456789", "tatham"), board.height, "0")
    cells = [cell for row in rows for cell in row]
    colors = max(3, int(max(cells)))  # his program refuses c2
    subtract = 1 if board.rules == "tatham-s1" else 2
    return f"{board.width}x{board.height}c{colors}s{subtract}:{','.join(cells)}\n"


def write(boards: Iterable[Board]) -> str:
    return "".join(map(_game_id, boards))
