"""The rows of one board, found among what people put around them.

From the outside in, that is a size such as "3x3", a frame, a number of moves, and labels.
"""

import re
from itertools import pairwise

from tilefall.core.registry import rule_set
from tilefall.core.rules import Size
from tilefall.errors import InputError
from tilefall.formats.cells import Row
from tilefall.formats.grid import check_size, shape
from tilefall.formats.keys import Settings, size_in
from tilefall.formats.limits import MAX_PUZZLE_MOVES
from tilefall.formats.table.frames import has_bars, unframed
from tilefall.formats.table.labels import unlabeled
from tilefall.formats.table.notes import Notes
from tilefall.formats.table.rows import as_grid, is_grid, split_rows
from tilefall.formats.table.spaces import by_position, grid_in, may_be_empty_cells, may_part_boards
from tilefall.formats.text import PADDING, TextLine, fields, quoted


def _has_digits(lines: list[TextLine]) -> bool:
    return any(re.search(r"\d", line.text) for line in lines)


def _size_above(first: TextLine, rest: list[TextLine], notes: Notes) -> Size | None:
    """The size that the `first` line gives, if it does. "3x3" may also be a row of three tiles."""
    size = size_in(first.text)
    if not size or not rest:
        return None
    stands_apart = rest[0].number > first.number + 1
    if stands_apart or not as_grid([first, *rest]):
        return size
    has_x_tiles = any("x" in line.text.lower() for line in rest)
    if sorted(size) == sorted(shape(split_rows(rest))) and not has_x_tiles:
        return size
    notes.doubt("this line may be the size", "put 'size:' before it", first.number)
    return None


def _check_header(first: TextLine, rest: list[TextLine], notes: Notes) -> None:
    """Refuse or doubt a `first` line of two or three numbers that describe the `rest`."""
    words = fields(first.text[:99])
    if len(words) not in (2, 3) or not all(map(str.isdecimal, words)):
        return
    rows = as_grid(rest)
    if not rows:
        return
    numbers = list(map(int, words))
    sides = sorted(shape(rows))
    fits_as_row = bool(as_grid([first, *rest]))
    if sorted(numbers[1:]) == sides:
        what = "a 'moves rows columns' header"
        cure = f"write 'moves: {numbers[0]}' in its place"
    elif sorted(numbers[:2]) == sides:
        what = "a 'rows columns colors' header" if len(numbers) == 3 else "a 'rows columns' header"
        cure = "delete it"
    elif not fits_as_row and len(rows) > 1 and len(numbers) != len(rows[0].cells):
        what = "a header, as it does not fit the rows below"
        cure = "delete it, or write '.' for each empty cell if it is a row"
    else:
        return
    if not fits_as_row or (len(rows) > 1 and not _has_digits(rest)):
        raise InputError(f"this seems to be {what}; {cure}", line=first.number)
    if len(rows) > 1:
        notes.doubt(f"this line may be {what}", cure, first.number)


def _moves(count: TextLine, given: Settings, notes: Notes) -> int:
    """The moves that a lone number allows. Raises InputError where it cannot mean that."""
    number = count.text.strip(PADDING)
    could_be_moves = int(number) <= MAX_PUZZLE_MOVES and given.moves is None
    if could_be_moves and rule_set(given.rules).puzzle:
        notes.tell(f"reading this lone number as 'moves: {number}'", count.number)
        return int(number)
    cause = "this lone number is no row; delete it"
    if could_be_moves:
        cause += f", or write 'rules: mayan' and 'moves: {number}' above the rows"
    raise InputError(cause, line=count.number)


def _without_lone_number(
    lines: list[TextLine], given: Settings, notes: Notes
) -> tuple[list[TextLine], Settings]:
    """`lines` without a number of moves above or below the rows, and `given` with it."""
    for count, rest in (lines[0], lines[1:]), (lines[-1], lines[:-1]):
        # Among rows of digits, a longer number is more likely a row of the wrong length.
        number = r"\d{1,2}" if _has_digits(rest) else r"\d{1,9}"
        if re.fullmatch(number, count.text.strip(PADDING)) and not grid_in(lines) and grid_in(rest):
            return rest, given._replace(moves=_moves(count, given, notes))
    return lines, given


def _check_unbroken(rows: list[Row], is_barred: bool) -> None:
    """Refuse `rows` if a line was dropped between some of them, as they may be two boards.

    A table may have a line below every row, or with bars a line below its first row.
    """
    gaps = [below.line - above.line for above, below in pairwise(rows)]
    if is_barred and gaps and gaps[0] == 2 and set(gaps[1:]) <= {1}:
        return
    is_even = len(set(gaps)) == 1 and (is_barred or len(gaps) > 1)
    if not is_even and max(gaps, default=1) > 1:
        cause = "the rows below this line may be more rows or a new board"
        line = rows[gaps.index(max(gaps))].line + 1
        raise InputError(f"{cause}; delete it, or put 'name: next' in its place", line=line)


def table_in(lines: list[TextLine], given: Settings, notes: Notes) -> tuple[list[Row], Settings]:
    """The rows of tiles in `lines`, and `given` with any size or moves that stand around them.

    If there is no grid, the rows are those of the plainest reading, for `build` to find the fault.
    """
    # At most every second line is a border, and a few more are labels.
    check_size(0, len(lines) // 2 - 4, lines[0].number)
    size = _size_above(lines[0], lines[1:], notes)
    if size:
        notes.tell(f"reading {quoted(lines[0].text.strip(PADDING))} as the size", lines[0].number)
        lines = lines[1:]
    is_barred = has_bars(lines)
    lines = unframed(lines, notes)
    lines, given = _without_lone_number(lines, given, notes)

    rows = unlabeled(lines, notes)
    if not rows and (placed := by_position(lines)):
        notes.tell("reading spaces as empty cells", lines[0].number)
        rows = unlabeled(placed, notes)
    if not rows or rows[0].line == lines[0].number:
        _check_header(lines[0], lines[1:], notes)
    if not rows:
        return split_rows(lines), given

    _check_unbroken(rows, is_barred)
    row_lines = [line for line in lines if rows[0].line <= line.number <= rows[-1].line]
    if may_be_empty_cells(row_lines, rows, rule_set(given.rules)):
        notes.doubt("these spaces may be empty cells", "write '.' for each", rows[0].line)
    if may_part_boards(row_lines):
        notes.doubt(
            "the wide gaps may part several boards", "put those below each other", rows[0].line
        )
    if size and not given.size:
        # Unlike the key "size", such a line does not promise to put the width first.
        given = given._replace(size=shape(rows) if size[::-1] == shape(rows) else size)
    return rows, given


def is_table(lines: list[TextLine]) -> bool:
    """Whether `lines` could be a board under some rules, floating tiles aside."""
    try:
        rows, _ = table_in(lines, Settings("mayan"), Notes())  # the rules that allow the most
    except InputError:
        return False
    return is_grid(rows)
