"""Boards as nested lists: pasted from JSON, NumPy or source code, or handed to the API.

No tree is built. An innermost pair of brackets is a row, and the pair around it is a board.
"""

import json
import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import chain, groupby

from tilefall.errors import InputError
from tilefall.formats.cells import COLOR_WORDS, Row, tile_in
from tilefall.formats.grid import check_size
from tilefall.formats.limits import MAX_SIDE
from tilefall.formats.symbols import announces_board
from tilefall.formats.table.notes import Notes
from tilefall.formats.table.rows import split_rows
from tilefall.formats.text import TextLine, clean, quoted

_OPENING = re.compile(
    r"""\s* (?: [^=]*=\s* | \w+:\s* | return\  | [^={]*\w\ *(?=\{\{) )?  # what it is given to
    (?: new\ \w+(?:\[\w*\])+\ * | vec! | [\w.]+(?=\(\[) )?  # what makes it: Java, Rust, a call
    (?= \(?\[ | \(\( | \{ )                                 # its first bracket
    (?! \[,\d | \[\d+,\]\ +[^\s,\#\]\[] )                   # not R's labels, "[,1]" and "[1,] 5"
    """,
    re.VERBOSE,
)
_TOKEN = re.compile(
    r"""(?P<ignored> \#.* | //.* | /\*.*?\*/ | dtype=[^)]* | vec! | new\ \w+(?:\[\])+ )
    | "(?:[^"\\]|\\.)*+" | '[^']*'    # a string
    | [][(){};] | [^][(){},;\s]+      # a bracket, the end of a row in MATLAB, or a bare cell
    """,
    re.VERBOSE,
)
_NUMPY_SCALAR = re.compile(r"np\.\w+\(([^][(),]*)\)")  # np.int64(3)
# A statement, a comment, or a line with an assignment or brackets.
_CODE = re.compile(r"\s*((import|from|using|package|use|return) |//|/?\*)|.*[=(){}]")
_COMMENT_LINE = re.compile(r"\s*(#|//|/\*)")
_BREAK = ";"  # the token that ends a row in MATLAB. It also stands for the end of a line.
_DEEPEST = 5


def opens(line: TextLine) -> re.Match[str] | None:
    """What comes before the first bracket, if a list opens on `line`."""
    text = line.text
    return _OPENING.match(text[:300]) if "[" in text or "{" in text or "((" in text else None


def is_code(line: TextLine) -> bool:
    return bool(_CODE.match(line.text[:300]))


def _tokens(text: str) -> Iterator[str]:
    for match in _TOKEN.finditer(_NUMPY_SCALAR.sub(r"\1", text)):
        if not match["ignored"]:
            yield match[0]
    yield _BREAK


def _is_string(token: str) -> bool:
    return token[0] in "\"'"


def take(first: TextLine, rest: Iterator[TextLine], boards: list[list[Row]]) -> None:
    """Add the rows that open on line `first` to `boards`, reading on until the brackets close.

    The rows hold tokens, which `grids` turns into cells. The last of `boards` is the one that is
    still open, so rows that have no brackets around them all gather there.
    """
    if not boards:
        boards.append([])
    opening = opens(first)
    first = TextLine(first.number, first.text[opening.end() :]) if opening else first
    depth = 0
    row: Row | None = None  # that is open
    for number, text in chain([first], rest):
        has_begun = boards[-1] or (row and row.cells)
        if has_begun and _COMMENT_LINE.match(text) and announces_board(text):
            cause = "a new board seems to start inside this list; give each its own brackets"
            raise InputError(cause, line=number)
        for token in _tokens(text):
            has_cells = bool(row and row.cells)
            if token == _BREAK:
                if row and has_cells:
                    row.cells.append(token)
            elif token in "[({" and not has_cells and depth < _DEEPEST:
                depth += 1
                row = Row(number, [])
            elif token in "])}" and row and has_cells:  # the end of a row
                depth -= 1
                boards[-1].append(row)
                row = None
            elif token in "])}" and depth and not row:  # the end of a board
                depth -= 1
                boards.append([])
            elif row and not _is_string(token) and ":" in token:
                cause = "this list holds objects; give a list of rows, each a list of colors"
                raise InputError(cause, line=number)
            elif row and token not in "[](){}":
                row.cells.append(token)
                check_size(len(row.cells) // MAX_SIDE, 0, number)  # a flat list is a whole board
            else:
                cause = f"expected a list of rows, each a list of cells, but found {quoted(token)}"
                raise InputError(cause, line=number)
        if not depth:
            return
    raise InputError("this list is never closed", line=first.number)


def _cell(token: str) -> str:
    if token[0] == '"' and "\\" in token:
        with suppress(ValueError):
            return clean(json.loads(token)).strip() or "."
    if _is_string(token):
        return token[1:-1].strip() or "."
    is_number = token[:-1].lstrip("-").isdecimal()
    return token.removesuffix(".") if is_number else token  # NumPy writes "1."


def rows_of_flat_list(flat: Row, notes: Notes) -> list[Row]:
    """The rows of a list without inner lists: its strings, or else its lines if they are alike."""
    groups = groupby(flat.cells, lambda token: token == _BREAK)
    lines = [list(map(_cell, tokens)) for is_break, tokens in groups if not is_break]
    cells = list(chain(*lines))
    has_strings = any(map(_is_string, flat.cells))
    are_strings_rows = has_strings and any(
        len(tile_in(cell)) > 1 and cell.lower() not in COLOR_WORDS for cell in cells
    )
    if not are_strings_rows:
        widths = set(map(len, lines))
        if len(lines) > 1 and len(widths) == 1 and widths != {1}:
            return [Row(flat.line, line) for line in lines]
        if len(cells) > 1:
            cure = "give each row its brackets, or put its size above it, as in 'size: 4x3'"
            notes.doubt("this flat list may hold several rows", cure, flat.line)
    if has_strings:
        return split_rows([TextLine(flat.line, cell) for cell in cells])
    return [Row(flat.line, cells)]


def grids(boards: list[list[Row]], notes: Notes) -> list[list[Row]]:
    """The cells of the `boards` that `take` found."""
    if len(boards) == len(boards[0]) == 1:
        return [rows_of_flat_list(boards[0][0], notes)]
    return [
        [Row(line, [_cell(token) for token in tokens if token != _BREAK]) for line, tokens in rows]
        for rows in boards
        if rows
    ]
