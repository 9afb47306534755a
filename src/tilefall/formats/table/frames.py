"""Taking away what is drawn around and between cells: frames, table borders and ruled lines."""

import re

from tilefall.formats.cells import is_cell, is_usual
from tilefall.formats.table.notes import Notes
from tilefall.formats.table.rows import as_grid
from tilefall.formats.text import TextLine

_BAR = re.compile("[|\u2502\u2503\u2551]")
_BOX_DRAWING = "".join(map(chr, range(0x2500, 0x2580)))
_STROKES = " \t|:+=_-" + _BOX_DRAWING


def has_bars(lines: list[TextLine]) -> bool:
    return any(_BAR.search(line.text) for line in lines)


def is_ruled_line(line: TextLine) -> bool:
    """Whether `line` is a stroke such as "---", "+--+" or "* * *". Dashes may also be cells."""
    is_frame_with_blank_row = set(_BAR.sub(" ", line.text).split()) <= {"-"} and has_bars([line])
    return not line.text.strip(_STROKES + "*~/") and not is_frame_with_blank_row


def _without_borders(lines: list[TextLine], notes: Notes) -> list[TextLine]:
    """`lines` without ruled lines at either end, or next to it, as below a header."""
    filled = [line for line in lines if line.text.strip(_STROKES)]
    if len(filled) < 2:
        return lines
    are_ends_alike = lines[0].text.strip() == lines[-1].text.strip()
    kept = []
    for index, line in enumerate(lines):
        from_end = min(index, len(lines) - 1 - index)
        is_border = from_end < 2 and not line.text.strip(_STROKES)
        if is_border and not line.text.strip("- \t"):  # "---" may be a row of empty cells
            is_border = (from_end == 0 and are_ends_alike) or not as_grid([line, filled[-1]])
        if is_border:
            notes.skip(line, "a border")
        else:
            kept.append(line)
    return kept


def _without_rules(lines: list[TextLine]) -> list[TextLine]:
    """The lines of a table with bars that hold cells, with "|" for every kind of bar."""
    kept: list[TextLine] = []
    for index, (number, text) in enumerate(lines):
        text = _BAR.sub("|", text).rstrip()
        is_markdown_rule = False
        if index == 1 and kept and "-" in text and not text.strip("|:- "):
            header = kept[0].text
            if not header.strip("| "):
                kept.clear()  # Markdown needs a header, even a blank one
            # Below a header of empty cells, "| - | - |" is one more row of them.
            is_markdown_rule = bool(header.strip(_STROKES + ".0"))
        is_empty_row = set(text.split()) <= {"|", "-"} and not is_markdown_rule
        if text.strip(_STROKES) or is_empty_row:
            kept.append(TextLine(number, text))
    return kept


def unframed(lines: list[TextLine], notes: Notes) -> list[TextLine]:
    """`lines` without the borders of a table or a frame, and with commas between its cells.

    A lone bar before a whole row, as in "2 | r g g", stays: it shows that the 2 is a label.
    """
    if not has_bars(lines):
        return _without_borders(lines, notes)
    kept = _without_rules(lines)
    if not kept:
        return lines
    has_left_border = all(text.lstrip()[0] == "|" for _, text in kept if "|" in text)
    if has_left_border:
        kept = [TextLine(number, text.split("|", 1)[-1]) for number, text in kept]
    kept = [TextLine(number, text.removesuffix("|")) for number, text in kept]

    after_first_bar = [text.partition("|")[2].strip() for _, text in kept]
    is_one_cell = is_cell if has_left_border else is_usual
    has_more_bars = any("|" in text for text in after_first_bar)
    if has_more_bars or all(map(is_one_cell, after_first_bar)):
        return [TextLine(number, text.replace("|", ",")) for number, text in kept]
    return kept
