"""Simon Tatham's Same Game: save files, and game IDs such as `3x2c3s2:1,0,0,2,2,3`."""

import re
from collections.abc import Iterable, Iterator, Sequence

from tilefall.core.board import Board
from tilefall.core.play import play
from tilefall.core.printing import top_down
from tilefall.core.words import plural
from tilefall.errors import InputError
from tilefall.formats.document import Document
from tilefall.formats.grid import BadBoard, attempt, build, check_size, folded, renamed
from tilefall.formats.limits import MAX_SOLUTION_MOVES
from tilefall.formats.table import titles
from tilefall.formats.text import PADDING, TextLine, fields, quoted
from tilefall.samegame.rules import group

_ID = re.compile(
    r"""(?: game\ id:\ * | \S*\.html\# )?   # as copied from the program, or a link
    (?P<width>\d{1,20}) (?:x(?P<height>\d{1,20}))?
    (?:c(?P<colors>\d{1,20}))? (?:s(?P<scoring>\d{1,20}))? r? \ *
    (?: :(?=[ \t,;"']*(?:\d|$))(?P<tiles>.*) | \#\w+$ )   # the tiles, or else a seed""",
    re.IGNORECASE | re.VERBOSE,
)
_ONLY_PARAMETERS = r"\d+x\d+c\d+(s\d)?r?"
_COPY_THE_ID = "copy the game ID instead (Game > Specific...)"


def _id_in(line: TextLine) -> re.Match[str] | None:
    return _ID.match(line.text.strip(PADDING))


def _is_save(lines: Sequence[TextLine]) -> bool:
    return bool(lines) and lines[0].text.strip(PADDING).startswith("SAVEFILE:")


def _is_numbered_row(line: TextLine) -> bool:
    """Whether `line` is like "2: 1 1 3". With a fourth cell, that is the ID of a 2x2 game."""
    match = re.match(r" *(\d{1,3}) *:(.*)", line.text[:9999])
    return match is not None and len(fields(match[2])) != int(match[1]) ** 2


def _starts(lines: Sequence[TextLine]) -> bool:
    first = lines[0].text.strip(PADDING)
    if _is_save(lines) or (len(lines) == 1 and re.fullmatch(_ONLY_PARAMETERS, first)):
        return True
    if len(list(filter(_is_numbered_row, lines[:3]))) > 1:
        return False
    # The first line may be the bad ID of a batch, unless it is a title.
    candidates = lines[:1] if titles.is_prose(lines[0]) else lines[:2]
    return any(map(_id_in, candidates))


def recognizes(document: Document) -> bool:
    return titles.start(document, _starts) is not None


def _board(lines: list[TextLine], rules: str | None) -> Board:
    """The board of one game ID, which may be wrapped over several lines."""
    first, *wrapped = lines

    def error(cause: str) -> InputError:
        return InputError(cause, line=first.number)

    if re.fullmatch(_ONLY_PARAMETERS, first.text.strip(PADDING)):
        raise error(f"these are a game's settings without its tiles; {_COPY_THE_ID}")
    match = _id_in(first)
    if not match:
        raise error(f"{quoted(first.text.strip())} is not a game ID such as 3x2c3s2:1,2,3,1,2,3")
    if match["tiles"] is None:
        raise error(f"this is a random seed; {_COPY_THE_ID}")

    width = int(match["width"])
    height = int(match["height"] or width)
    colors = int(match["colors"] or 3)
    scoring = int(match["scoring"] or 2)  # a group of n scores (n - scoring)^2
    check_size(width, height, first.number)
    if not (width and height) or scoring not in (1, 2):
        raise error("a game ID needs a width and height from 1 up, and s1 or s2")

    cells = fields(" ".join([match["tiles"], *(line.text for line in wrapped)]))
    if len(cells) != width * height:
        raise error(f"a {width}x{height} game has {width * height} numbers, not {len(cells)}")
    for cell in dict.fromkeys(cells):
        if not cell.isdecimal() or len(cell) > 9 or int(cell) > colors:
            raise error(f"{quoted(cell)} is not a color from 1 to {colors}, or 0 for empty")
    rows = folded([cell.lstrip("0") or "." for cell in cells], width, first.number)
    return build(rows, rules or ("tatham" if scoring == 2 else "tatham-s1"))


def _after(board: Board, move: TextLine) -> Board:
    """The board after a saved move: "M" and the cells that go, numbered from the top left."""
    places = (divmod(int(n), board.width) for n in re.findall(r"\d{1,9}", move.text))
    cells = {(x, board.height - 1 - row) for row, x in places}
    if len(cells) < 2 or not board[min(cells)] or group(board, min(cells)) != cells:
        cause = "this move is no group of the board; save the game again"
        raise InputError(cause, line=move.number)
    return play(board, min(cells))


def _saved_board(lines: list[TextLine], rules: str | None, document: Document) -> Board:
    """The position in play in a save file, each line of which is `KEY:length:value`."""
    records = []
    for number, text in lines:
        parts = text.strip(PADDING).split(":", 2)
        records.append((parts[0].strip(), TextLine(number, parts[-1])))
    saved = dict(records)
    if missing := {"GAME", "CPARAMS", "DESC", "STATEPOS"} - set(saved):
        raise InputError(f"this save file lacks its {min(missing)} line; copy all of it")
    game = saved["GAME"]
    if game.text != "Same Game":
        raise InputError(f"this is a game of {quoted(game.text)}, not Same Game", line=game.number)

    # STATEPOS counts states from 1, the start. Any actions past it were undone.
    actions = [(key, value) for key, value in records if key in ("MOVE", "RESTART", "SOLVE")]
    state = saved["STATEPOS"]
    last_state = min(len(actions), MAX_SOLUTION_MOVES) + 1
    if state.text not in map(str, range(1, last_state + 1)):
        raise InputError("this counts more moves than were saved; copy all", line=state.number)

    game_id = TextLine(saved["DESC"].number, f"{saved['CPARAMS'].text}:{saved['DESC'].text}")
    boards = [_board([game_id], None)]  # since the start
    for key, value in actions[: int(state.text) - 1]:
        if key == "RESTART":
            del boards[1:]
        else:
            boards.append(_after(boards[-1], value))
    if len(boards) > 1:
        played = plural(len(boards) - 1, "move")
        document.tell(f"reading the position after {played}; points so far do not count")
    # The moves were played by Tatham's rules. Only now does the board get the user's.
    return _board([TextLine(game_id.number, _game_id(boards[-1]).strip())], rules)


def read(document: Document, rules: str | None) -> Iterator[Board | BadBoard]:
    lines = titles.body(document, _starts)
    if _is_save(lines):
        return iter([attempt(_saved_board, lines, rules, document)])
    games: list[list[TextLine]] = []
    for line in lines:
        if games and re.fullmatch(r"[\d, \t]+", line.text):  # an ID wrapped over several lines
            games[-1].append(line)
        else:
            games.append([line])
    return (attempt(_board, game, rules) for game in games)


def _game_id(board: Board) -> str:
    rows = top_down(renamed(board, "123456789", "tatham"), board.height, "0")
    cells = [cell for row in rows for cell in row]
    colors = max(3, int(max(cells)))  # his program refuses c2
    scoring = 1 if board.rules == "tatham-s1" else 2
    return f"{board.width}x{board.height}c{colors}s{scoring}:{','.join(cells)}\n"


def write(boards: Iterable[Board]) -> str:
    return "".join(map(_game_id, boards))
