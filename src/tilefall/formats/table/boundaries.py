"""Deciding which of a file's blocks are boards.

blocks.py cuts a board file into *blocks* wherever something else stands between rows. A block has
its *keys*, which are lines such as "rules: mayan", and its cells: `rows` of text, or `lists` in
brackets. If no blank line sets it off, its *divider* is the comment, heading or ruled line ("---")
that does. It `has_heading` if a title, a comment or a ruled line stands above its rows.

A block that is only a title, a size or a number of moves joins the board that it describes. Two
blocks of rows are two boards only if that is sure. If they could be one board with a stray line in
it, they become one error. So three rows, a blank line and two more rows of the same width are
refused, while three blocks of three rows each are three boards.

`notes.tell` and `notes.skip` tell the user how a line was read. A *doubt* is stronger: it gets its
board refused later, unless the file settles it, as with a "rules:" line (formats/draft.py).
"""

import re
from dataclasses import replace
from itertools import pairwise, zip_longest

from tilefall.core.registry import rule_set
from tilefall.errors import InputError
from tilefall.formats.cells import EMPTY, Row
from tilefall.formats.document import Document
from tilefall.formats.grid import BadBoard, attempt, build, shape
from tilefall.formats.keys import settings, size_in
from tilefall.formats.symbols import announces_board
from tilefall.formats.table import titles
from tilefall.formats.table.blocks import Block, cut
from tilefall.formats.table.comments import may_be_row
from tilefall.formats.table.frames import is_ruled_line
from tilefall.formats.table.notes import Notes
from tilefall.formats.table.rows import as_grid
from tilefall.formats.text import PADDING, TextLine, fields

# The fewest rows of a double-spaced board. Fewer could as well be a few boards of one row.
_DOUBLE_SPACED = 5
# A divider such as "# bottom half" is more likely inside one board than between two.
_ABOUT_ROWS = re.compile(r"(?i)\b(rows?|top|bottom|upper|lower|half)\b")
# A title is recognized by how unlike the rows below it is. Where those are lists, this stands in.
_STAND_IN_ROW = TextLine(0, "0")


def _is_moves_of(block: Block, board: Block, rules: str | None) -> bool:
    """Whether `block` is a lone digit that gives the moves of a Mayan `board`."""
    text = "".join(row.text for row in block.rows[:2]).strip(PADDING)
    is_digit = len(text) == 1 and text.isdecimal()
    if not is_digit or not any(len(row.text.strip()) > 1 for row in board.rows):
        return False
    try:
        return rule_set(settings(block.keys | board.keys, rules, None).rules).puzzle
    except InputError:
        return False


def _skip_title(block: Block, rows_below: list[TextLine], notes: Notes) -> bool:
    """Take any title off the rows of `block`, and say whether there was one."""
    count = titles.length(block.rows, rows_below, has_keys=bool(block.keys))
    for line in block.rows[:count]:
        notes.skip(line, "a title")
    block.rows = block.rows[count:]
    if count:
        block.has_heading = True
    return count > 0


def _joined(blocks: list[Block], rules: str | None, notes: Notes) -> list[Block]:
    """`blocks` without titles. A block that only describes a board is joined to that board."""
    kept: list[Block] = []
    for block, below in zip_longest(blocks, blocks[1:]):
        may_join = below is not None and not (block.keys and below.keys)
        rows_below = (below.rows or [_STAND_IN_ROW]) if may_join else []
        had_title = _skip_title(block, rows_below, notes)

        may_be_footer = below is None and kept and not (block.keys or kept[-1].error)
        if may_be_footer and _is_moves_of(block, kept[-1], rules):
            block.join(kept.pop())  # the footer takes in the board above it
        if may_join:
            is_title = had_title and not block.rows
            is_size = len(block.rows) == 1 and size_in(block.rows[0].text) and below.rows
            if is_title or is_size or _is_moves_of(block, below, rules):
                below.join(block)
                continue
        kept.append(block)
    return kept


def _is_usual_size(width: int, height: int, rules: str) -> bool:
    """Whether some known game with these rules has boards of this size."""
    return any((width, height) in sizes for sizes in rule_set(rules).games.values())


def _as_one_board(above: Block, below: Block, rules: str) -> list[Row]:
    """The rows of both blocks, if together they are a board."""
    rows = as_grid(above.rows + below.rows) if above.rows and below.rows else []
    return [] if not rows or isinstance(attempt(build, rows, rules), BadBoard) else rows


def _blank_line_separates(above: Block, below: Block, block_count: int, rules: str) -> bool:
    """Whether the blank line between two blocks is sure to separate two boards."""
    height = len(above.rows)
    are_equally_tall = height == len(below.rows) > 1
    if below.has_heading or (are_equally_tall and block_count > 2):
        return True
    both = _as_one_board(above, below, rules)
    return not both or (are_equally_tall and _is_usual_size(shape(both)[0], height, rules))


def _divider_separates(
    above: Block, below: Block, divider: TextLine, rules: str, notes: Notes
) -> bool:
    """Whether the `divider` between two blocks is sure to separate two boards."""
    # Step 1. The divider may say so itself, as "Level 2" does, or look like a part of one board.
    if "```" in divider.text or announces_board(divider.text):
        return True
    if _ABOUT_ROWS.search(divider.text) or (above.rows and may_be_row(divider, above.rows)):
        return False

    # Step 2. Count the rows that might go on in the other block. Of `lists`, those are the last
    # item: the rows with no outer brackets. So "[[1, 2], [3, 4]]" has 0 and is a whole board, while
    # "[1, 2]" has 1. Two such flat lists are two boards; otherwise one row is seldom a board.
    heights = [len(block.lists[-1] if block.lists else block.rows) for block in (above, below)]
    if min(heights) == 0 or (above.lists and heights == [1, 1]):
        return True
    if min(heights) == 1:
        return False

    # Step 3. If together they have a usual size, they are two only if the upper one has one too.
    both = _as_one_board(above, below, rules)
    if both and _is_usual_size(*shape(both), rules):
        return _is_usual_size(shape(both)[0], heights[0], rules)

    # Step 4. Weaker signs of two boards are accepted, but the user is told.
    are_alike = above.has_heading or heights[0] == heights[1]
    if are_alike or is_ruled_line(divider) or (above.rows and not both):
        notes.tell("reading the rows below this line as a new board", divider.number)
        return True
    return False


def _unsure_boundary(
    above: Block, below: Block, block_count: int, rules: str, notes: Notes
) -> tuple[str, int] | None:
    """What to delete if the two blocks are one board, and its line; or None if they are two."""
    if below.keys:
        return None
    if below.divider is None:
        if _blank_line_separates(above, below, block_count, rules):
            return None
        return "the blank line", below.line
    if _divider_separates(above, below, below.divider, rules, notes):
        return None
    if below.divider.text.lstrip().startswith("#"):
        return "this comment ('#' is never a wall or a color)", below.divider.number
    return "this line", below.divider.number


def _with_errors(blocks: list[Block], rules: str | None, notes: Notes) -> list[Block]:
    """`blocks`, with errors for what is not sure.

    Two blocks that may be one board become one, with an error. A block without keys gets an error
    if an earlier block has keys, as those may have been meant for it too.
    """
    kept = blocks[:1]
    # These keys cannot have been meant for later boards too, or make no difference to them.
    harmless_keys = {"name", "size", "names", "rules"} if rules else {"name", "size", "names"}
    are_keys_above = False
    for above, below in pairwise(blocks):
        are_keys_above = are_keys_above or bool(above.keys.keys() - harmless_keys)
        cure = "repeat the keys here" if are_keys_above else "put the line 'name: next' here"
        unsure = _unsure_boundary(above, below, len(blocks), rules or "samegame", notes)
        if unsure:
            what, line = unsure
            cause = f"more rows or a new board may start here; delete {what}, or {cure}"
            kept[-1].error = kept[-1].error or InputError(cause, line=line)
            continue
        if are_keys_above and not (below.keys or below.error):
            cause = f"keys hold for one board; {cure}, or put the line 'rules: samegame'"
            below.error = InputError(cause, line=below.line)
        kept.append(below)
    return kept


def _doubt_stray_line(block: Block, board: Block) -> None:
    """Doubt a `block` of one line, such as "END", that is unlike the `board` next to it.

    It is unlike if fewer than half of its symbols occur in the board.
    """
    if len(block.rows) != 1 or block.keys or len(board.rows) < 2:
        return
    (line,) = block.rows
    symbols = set("".join(fields(line.text[:200].lower()))) - EMPTY
    shared = symbols & set("".join(row.text[:200].lower() for row in board.rows))
    if len(line.text.strip(PADDING)) > 1 and 2 * len(shared) < len(symbols):
        block.notes.doubt("this line may be a title or a footer", "start it with '#'", line.number)


def _double_spaced_rows(blocks: list[Block]) -> list[TextLine]:
    """The rows of all `blocks`, if they are one board with a blank line after each row."""
    if len(blocks) < _DOUBLE_SPACED or any(block.keys or block.has_heading for block in blocks[1:]):
        return []
    if any(len(block.rows) != 1 or block.error or block.divider for block in blocks[1:]):
        return []
    rows = [row for block in blocks for row in block.rows]
    return rows if len(rows) == len(blocks) and as_grid(rows) else []


def blocks_in(document: Document, rules: str | None, notes: Notes) -> list[Block]:
    """A block for each board of `document`. `rules` are those that the user chose, if any."""
    blocks = _joined(cut(document, notes), rules, notes)
    if len(blocks) < 2:
        return blocks
    if not blocks[-1].has_cells and "name" not in blocks[-1].keys and blocks[-2].has_cells:
        stray_keys = blocks.pop()
        cause = "no rows follow this key; put keys above the rows that they describe"
        blocks[-1].error = InputError(cause, line=stray_keys.line)
    rows = _double_spaced_rows(blocks)
    if rows:
        notes.tell(f"reading these {len(rows)} rows as one double-spaced board", blocks[0].line)
        return [replace(blocks[0], rows=rows)]
    for above, below in pairwise(blocks):
        _doubt_stray_line(above, below)
        _doubt_stray_line(below, above)
    return _with_errors(blocks, rules, notes)
