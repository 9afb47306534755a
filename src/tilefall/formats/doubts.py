"""Signs that a grid, read as it stands, is not the board that was meant."""

import re
from collections.abc import Iterator
from itertools import islice

from tilefall.core.rules import Rules
from tilefall.errors import InputError
from tilefall.formats.cells import (
    COLOR_WORDS,
    HASH_CELL,
    Row,
    is_odd_word,
    is_usual,
    not_a_color,
    plain,
    spellings,
)
from tilefall.formats.rows import indents, split_rows
from tilefall.formats.text import PADDING, Tell, TextLine, quoted


def check_comment(comment: TextLine, sample: TextLine, rows: list[Row], tell: Tell) -> None:
    """Refuse or mention a `comment` that would fit among `rows`, like their line `sample`."""
    if len(comment.text) > 4 * len(sample.text) + 20 or "#" not in comment.text:
        return
    own, usual = (row.cells for row in split_rows([comment, sample]))
    others = {cell for cell in own if not cell.startswith("#")}
    if len(own) != len(usual) or len(own) < 2 or not all(map(is_usual, others)):
        return
    tiles = spellings(rows)
    is_heading = comment.number < rows[0].line and re.fullmatch(r"# *\d+", comment.text)
    known = others & (tiles | {"."}) and set(map(plain, others)) <= tiles | {""}
    is_cell = re.fullmatch(HASH_CELL, own[0]) and (known or own[0].strip("#"))
    if is_cell and usual[0] and not is_heading:
        raise not_a_color(own[0], comment.number)
    cause = f"skipping {quoted(comment.text.strip())} as a comment, though it would fit as a row"
    tell(f"{cause}; '#' is no cell", comment.number)


def _lost_spaces(lines: list[TextLine], rows: list[Row], margin_matters: bool) -> bool:
    """Whether spaces that were taken for indentation or separators may mean empty cells."""
    texts = [line.text.rstrip() for line in lines]
    inside = "\n".join(text.strip(PADDING) for text in texts)
    if " " not in "".join(texts) or any(mark in inside for mark in ",;\t"):
        return False
    tiles = spellings(rows)
    if any(len(set(t)) == 1 or set(t) <= tiles for t in tiles if is_odd_word(t)):  # as in "aa a"
        return True
    margins = indents(texts)
    gaps = set(map(len, re.findall(" +", inside))) if margin_matters else set()
    if len(margins) > 1 or len(gaps) > 1:  # which wider cells would explain
        return all(len(cell) == 1 for row in rows for cell in row.cells)
    return margin_matters and min(margins, default=0) > min(gaps, default=0)


def doubts(lines: list[TextLine], rows: list[Row], game: Rules, has_keys: bool) -> Iterator[str]:
    """A notice for each doubt about `rows`, the cells of `lines`. Mere words are refused."""
    lines = [line for line in lines if rows[0].line <= line.number <= rows[-1].line]
    if _lost_spaces(lines, rows, game.closes != "left"):
        yield "spaces are not read as cells here; write '.' for an empty cell"
    if {line.text.strip().lower() for line in lines} <= COLOR_WORDS and len(rows[0].cells) > 1:
        yield "reading each letter as a tile; for one column of words, write a row as [red]"
    tiles, text = spellings(rows), lines[0].text.strip(PADDING)
    filled = (cell for row in rows for cell in row.cells if plain(cell))
    if has_keys or len(list(islice(filled, len(tiles) + 1))) > len(tiles):
        return  # some tiles are alike, as in any real board
    is_phrase = " " in text and len(tiles) > 1 and any(map(is_odd_word, tiles))
    if is_phrase and len(rows) == 1 and len(tiles) > 2 and not re.search("[,;\t]", text):
        cause = "this seems to be words, as no two cells are alike; if it is a board, put a"
        raise InputError(f"{cause} 'rules:' line above it", line=rows[0].line)
    if is_phrase or len(tiles) > 4:
        yield "no two tiles are alike; is this a board?"
