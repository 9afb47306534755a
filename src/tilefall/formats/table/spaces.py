"""Boards in which a space is an empty cell, and neither a separator nor indentation.

  B         ..B.
 BBA   is   .BBA
ABAA        ABAA
"""

import math
import re
from itertools import pairwise

from tilefall.core.rules import Rules
from tilefall.formats.cells import COLOR_WORDS, Row, cells_in, is_unusual_word, tile_in, tiles_in
from tilefall.formats.limits import MAX_SIDE
from tilefall.formats.table.rows import are_equal_groups, as_grid
from tilefall.formats.text import PADDING, TextLine

_WIDE_GAP = re.compile(" {2,}")


def _indents(texts: list[str]) -> set[int]:
    return {len(text) - len(text.lstrip(" ")) for text in texts if text.strip()}


def _has_wide_cells(texts: list[str]) -> bool:
    """Whether some cell is more than one ASCII character, so that positions mean nothing."""
    whole = " ".join(texts)
    if re.search("[^A-Za-z0-9 .-]", whole):
        return True
    words = (word for word in set(whole.lower().split()) if word.strip(".-"))
    return any(word in COLOR_WORDS or not tile_in(word) for word in words)


def by_position(lines: list[TextLine]) -> list[TextLine]:
    """`lines` as CSV rows with a blank cell for each space, or none if they cannot be read so.

    Rows that merely differ in length are more likely a typing error, so they must also differ in
    their indentation, or be filled up with spaces.
    """
    texts = [line.text for line in lines]
    lengths = set(map(len, texts))
    if not texts or max(lengths) > 4 * MAX_SIDE:
        return []
    if (len(lengths) > 1 and len(_indents(texts)) < 2) or _has_wide_cells(texts):
        return []
    tiles = [{x for x, character in enumerate(text) if character not in " .-"} for text in texts]
    if not tiles[-1] or not all(above <= below for above, below in pairwise(tiles)):
        return []  # some tile would float

    written = {x for text in texts for x, character in enumerate(text) if character != " "}
    left = min(written)
    right = max(written) + 1
    step = math.gcd(*(x - left for x in written)) or 1  # 2 where spaces separate the cells as well
    return [TextLine(n, ",".join(text.ljust(right)[left:right:step])) for n, text in lines]


def grid_in(lines: list[TextLine]) -> list[Row]:
    """The rows of `lines` if they are a grid, with spaces as empty cells if need be."""
    return as_grid(lines) or as_grid(by_position(lines))


def may_part_boards(lines: list[TextLine]) -> bool:
    """Whether wide gaps cut each of `lines` into equal groups, as with boards side by side."""
    parts = (_WIDE_GAP.split(line.text.strip()) for line in lines)
    return all(are_equal_groups([part.split() for part in each]) for each in parts)


def may_be_empty_cells(lines: list[TextLine], rows: list[Row], rules: Rules) -> bool:
    """Whether spaces that were dropped in cutting `lines` into `rows` may mean empty cells."""
    texts = [line.text.rstrip() for line in lines]
    inside = "\n".join(text.strip(PADDING) for text in texts)
    if " " not in "".join(texts) or any(separator in inside for separator in ",;\t"):
        return False
    indents = _indents(texts)
    cells = cells_in(rows)
    tiles = tiles_in(rows)
    can_have_empty_columns = rules.closes != "left"

    was_read_by_position = "" in cells
    if not was_read_by_position:
        # In "aa a", the word "aa" may be two tiles.
        words = filter(is_unusual_word, tiles)
        if any(len(set(word)) == 1 or set(word) <= tiles for word in words):
            return True
        # Only cells of different widths would explain uneven spacing.
        gaps = set(map(len, re.findall(" +", inside)))
        if len(indents) > 1 or (can_have_empty_columns and len(gaps) > 1):
            return all(len(cell) == 1 for cell in cells)

    # An even margin may be empty columns, unless the rows fill the board or mark their empty cells.
    has_margin = min(indents, default=0) > 0
    is_narrow = len(rows[-1].cells) < rules.size[0]
    has_only_tiles = cells - {""} <= tiles - {"0"}
    return can_have_empty_columns and has_margin and is_narrow and has_only_tiles
