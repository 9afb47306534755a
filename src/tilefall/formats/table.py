"""The rows of one board as people lay them out, with what they put around them."""

import re
from collections.abc import Callable
from dataclasses import dataclass, field
from itertools import chain, islice

from tilefall.core.rules import Size
from tilefall.errors import InputError
from tilefall.formats.cells import Row, is_odd_word, plain, spellings
from tilefall.formats.grid import check_size, span
from tilefall.formats.keys import size_in
from tilefall.formats.labels import unlabeled
from tilefall.formats.rows import as_grid, by_position, split_rows, unframed
from tilefall.formats.text import PADDING, TextLine, fields, quoted


@dataclass
class Table:
    """`lines` hold only cells. `is_grid` says whether they make a board, gravity aside."""

    lines: list[TextLine]
    rows: list[Row] = field(default_factory=list)
    is_grid: bool = False
    size: Size | None = None  # from a line such as "3x3"
    count: TextLine | None = None  # a lone number above or below the rows
    notices: list[tuple[str, int]] = field(default_factory=list)

    def tell(self, cause: str, line: int) -> None:
        self.notices.append((cause, line))


def _inside(lines: list[TextLine]) -> Table:
    """The table in `lines`, less any frame and labels."""
    table = Table(lines)
    if not lines:
        return table
    table.lines = unlabeled(unframed(lines, table.tell), table.tell)
    table.rows = as_grid(table.lines)
    if not table.rows and (placed := by_position(table.lines)):
        table.tell("reading spaces as empty cells; write '.' to be sure", placed[0].number)
        table.lines = unlabeled(placed, table.tell)
        table.rows = as_grid(table.lines)
    table.is_grid = bool(table.rows)
    return table


def _check_header(first: TextLine, whole: Table, rest: Table, fits: bool) -> None:
    """Speak up if `first` may be two or three numbers that describe the `rest`.

    `fits` says whether it has the width of a row.
    """
    numbers = [int(word) for word in fields(first.text)]
    shape = sorted([len(rest.rows), len(span(rest.rows))])
    if len(numbers) == 3 and sorted(numbers[1:]) == shape:
        what, cure = "moves rows columns", f"write 'moves: {numbers[0]}' in its place"
    elif sorted(numbers[:2]) == shape:
        what, cure = "rows columns" + " colors" * (len(numbers) == 3), "delete it"
    else:
        return
    if not (fits and any(map(str.isdecimal, spellings(rest.rows)))):
        raise InputError(f"this seems to be a '{what}' header; {cure}", line=first.number)
    if not whole.notices and len(rest.rows) > 1:
        whole.tell(f"reading this as tiles; if it is a '{what}' header, {cure}", first.number)


def table_in(lines: list[TextLine]) -> Table:
    check_size(0, len(lines) - 4, lines[0].number)  # the rest may be labels and borders
    whole, first = _inside(lines), lines[0]
    if (size := size_in(first.text)) and (rest := _inside(lines[1:])).is_grid:
        shape, tiles = (len(span(rest.rows)), len(rest.rows)), spellings(rest.rows)
        describes = shape in (size, size[::-1]) or not any(map(str.isdecimal, tiles))
        if not as_grid(lines) or (describes and not tiles & {"x", "X"}):
            rest.size = size
            rest.tell(f"reading {quoted(first.text.strip(PADDING))} as the size", first.number)
            return rest
    is_numbers = re.fullmatch(r"\d{1,4}( \d{1,4}){1,2}", " ".join(fields(first.text[:99])))
    is_left = whole.lines[0].number == first.number
    if is_numbers and is_left and (rest := _inside(lines[1:])).is_grid:
        _check_header(first, whole, rest, bool(as_grid(lines)))
    for count, others in (first, lines[1:]), (lines[-1], lines[:-1]):
        is_count = re.fullmatch(r"\d{1,2}", count.text.strip(PADDING))
        if is_count and not whole.is_grid and (rest := _inside(others)).is_grid:
            rest.count = TextLine(count.number, is_count[0])
            return rest
    whole.rows = whole.rows or split_rows(whole.lines)
    return whole


def spaces_may_be_cells(table: Table, margin_matters: bool) -> bool:
    """Whether spaces that were taken for indentation or separators may mean empty cells."""
    texts = [text for _, line in table.lines if (text := line.rstrip())]
    inside = "\n".join(text.strip(PADDING) for text in texts)
    if " " not in "".join(texts) or any(mark in inside for mark in ",;\t"):
        return False
    tiles = spellings(table.rows)
    if any(len(set(t)) == 1 or set(t) <= tiles for t in tiles if is_odd_word(t)):  # as in "aa a"
        return True
    indents = {len(text) - len(text.lstrip(" ")) for text in texts}
    gaps = set(map(len, re.findall(" +", inside))) if margin_matters else set()
    if len(indents) > 1 or len(gaps) > 1:  # which wider cells would explain
        return all(len(cell) == 1 for row in table.rows for cell in row.cells)
    return margin_matters and min(indents) > min(gaps, default=0)


def check_sense(table: Table, tell: Callable[[str, int], None]) -> None:
    """Speak up where rows without keys may be no board at all, or not this one."""
    first, tiles = table.rows[0], spellings(table.rows)
    filled = filter(plain, chain.from_iterable(row.cells for row in table.rows))
    count = len(list(islice(filled, len(tiles) + 1)))
    if count == len(tiles) > 1 and len(table.rows) == 1 and any(map(is_odd_word, tiles)):
        cause = "this seems to be words, as no two cells are alike; if it is a board, put a"
        raise InputError(f"{cause} 'rules:' line above it", line=first.line)
    if count == len(tiles) > 3:
        tell("no two tiles are alike; is this a board?", first.line)
