"""Telling a comment from cells, as both can start with "#"."""

import re

from tilefall.errors import InputError
from tilefall.formats.cells import Row, is_usual, not_a_color, tile_in, tiles_in
from tilefall.formats.limits import MAX_SIDE
from tilefall.formats.table.notes import Notes
from tilefall.formats.table.rows import as_grid, split_rows
from tilefall.formats.text import TextLine, fields

# Cells that start with "#": a wall, a spreadsheet's error, a color in hexadecimal.
_HASH_CELL = r"#+|#N/A|#[A-Z/0]+[!?]|#[0-9a-fA-F]{6}"


def without_comment(line: TextLine) -> TextLine:
    """`line` up to its comment. A "#" that has only cells around it is left, as a cell."""
    match = re.search(r"[\s,;]#", line.text) if "#" in line.text else None
    if not match:
        return line
    head = line.text[: match.start() + 1]
    tail = line.text[match.start() + 1 :][:9999]
    before = fields(head[:9999])
    words = before + fields(tail)
    is_among_cells = all(is_usual(word) or re.fullmatch(_HASH_CELL, word) for word in words)
    is_row_number = re.fullmatch(r"# *\d+\s*", tail) and not any(map(str.isdecimal, before))
    is_title = re.fullmatch(r" *[A-Z][a-z]{2,} ", head) and not is_usual(before[0])  # "Board #2"
    if is_title or (is_among_cells and not is_row_number):
        return line
    return TextLine(line.number, head.rstrip(" \t"))


def _cells_if_row(comment: TextLine, row: TextLine) -> list[str]:
    """The cells of `comment` if it would fit beside that `row`, or else none."""
    if "#" not in comment.text or len(comment.text) > 4 * len(row.text) + 20:
        return []
    try:
        cells, usual = (each.cells for each in split_rows([comment, row]))
    except InputError:
        return []
    has_usual_cells = all(cell.startswith("#") or is_usual(cell) for cell in cells)
    return cells if len(cells) == len(usual) > 1 and has_usual_cells else []


def may_be_row(comment: TextLine, rows: list[TextLine]) -> bool:
    """Whether `comment` may be one more of `rows`: one with a wall, or one commented out."""
    if _cells_if_row(comment, rows[-1]):
        return True
    grid = as_grid([TextLine(comment.number, comment.text.lstrip("# ")), *rows])
    return bool(grid) and bool(tiles_in(grid[:1])) and tiles_in(grid[:1]) <= tiles_in(grid[1:])


def check_comments(comments: list[TextLine], last: TextLine, rows: list[Row], notes: Notes) -> None:
    """Refuse or mention each comment that would fit among `rows`, whose last line is `last`."""
    for comment in comments[-MAX_SIDE:]:
        cells = _cells_if_row(comment, last)
        if not cells:
            continue
        tiles = tiles_in(rows)
        others = {cell for cell in cells if not cell.startswith("#")}
        has_our_tiles = others & (tiles | {"."}) and set(map(tile_in, others)) <= tiles | {""}
        starts_with_cell = re.fullmatch(_HASH_CELL, cells[0])
        is_row = starts_with_cell and (has_our_tiles or cells[0].strip("#"))
        is_heading = comment.number < rows[0].line and re.fullmatch(r"# *\d+", comment.text)
        is_in_blank_column = not split_rows([comment, last])[1].cells[0]
        if is_row and not is_heading and not is_in_blank_column:
            raise not_a_color(cells[0], comment.number)
        notes.skip(comment, "a comment, though it would fit as a row")
