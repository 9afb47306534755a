"""Finding the labels of rows and columns: numbers or letters that count along an edge.

Labels that are written unlike cells, as in "1: rgg", are taken off first. What remains is a grid.
An edge of it that counts is taken off only if it could not as well be tiles, and is a doubt if it
could.
"""

import re
from collections.abc import Collection, Iterable, Iterator
from itertools import pairwise

from tilefall.formats.cells import COLOR_WORDS, Row, is_unusual_word, tile_in, tiles_in
from tilefall.formats.grid import used_columns
from tilefall.formats.table.notes import Notes
from tilefall.formats.table.rows import as_grid
from tilefall.formats.table.spaces import grid_in
from tilefall.formats.text import TextLine, fields

Edges = dict[str, list[str]]  # the words along a side: "top", "left", "bottom" or "right"

_LABEL = r"(?P<label>[A-Za-z]{0,3}\d{1,4}|[A-Za-z])"
_WITH_PUNCTUATION = (
    re.compile(rf" *{_LABEL}(?: *[:|]|[.)] )(?P<cells>.*)"),  # "1: r g g", "1|rgg", "1. rgg"
    re.compile(rf" *(?:\[|[Rr]ow ){_LABEL}(?:,\]|[ ,;\t:])(?P<cells>.*)"),  # R's "[1,]", "Row 1"
)
_BESIDE_A_WORD = (
    re.compile(rf" *{_LABEL}[ ,;\t]+(?P<cells>[^\s,;]{{3,}}) *$"),  # "1 rgg"
    re.compile(rf" *(?P<cells>[^\s,;]{{3,}})[ ,;\t]+{_LABEL} *$"),  # "rgg 1"
)


def _series_and_place(label: str) -> tuple[str, int]:
    """The series that a label is from and its place in it: ("V#", 3) for "V3", ("A", 2) for "B"."""
    if match := re.fullmatch(r"(\D{0,8})(\d{1,4})", label):
        return match[1] + "#", int(match[2])
    if re.fullmatch("A?[A-Z]|[a-z]", label):
        series = "A" if label.isupper() else "a"
        place = ord(label[-1]) - ord(series) + 1
        return series, place + 26 * (len(label) - 1)  # after Z, spreadsheets go on with AA
    return "", 0


def _series(words: Iterable[str]) -> set[str]:
    return {_series_and_place(word)[0] for word in words}


def _places(words: Iterable[str]) -> list[int]:
    return [_series_and_place(word)[1] for word in words]


def _is_counting(words: list[str]) -> bool:
    """Whether `words` count up or down. If there are just two, one must be 0, 1 or A."""
    series = _series(words)
    if len(series) != 1 or "" in series:
        return False
    places = _places(words)
    steps = {1 if (a, b) == (9, 0) else b - a for a, b in pairwise(places)}  # digits may wrap
    return steps in ({1}, {-1}) and (len(words) > 2 or min(places) <= 1)


def _labels_in(words: list[str]) -> list[str]:
    """`words` if they count, perhaps after one word in the corner, or else none."""
    return next(filter(_is_counting, [words, words[1:]]), [])


def _column_labels(line: TextLine) -> list[str]:
    """The labels of columns, if that is what `line` may hold."""
    words = fields(re.sub(r"(?i)\b(col|column|unnamed:) (?=\d)|\|", " ", line.text[:9999]))
    return _labels_in(list(words[0]) if len(words) == 1 else words)


def _without_row_labels(lines: list[TextLine]) -> tuple[list[str], list[Row]]:
    """The labels that each of `lines` writes unlike its cells, if any, and the cells."""
    for pattern in *_WITH_PUNCTUATION, *_BESIDE_A_WORD:
        matches = [match for line in lines if (match := pattern.match(line.text))]
        labels = [match["label"] for match in matches]
        if len(matches) < len(lines) or not _is_counting(labels):
            continue
        texts = [match["cells"] for match in matches]
        rows = grid_in([TextLine(line.number, t) for line, t in zip(lines, texts, strict=True)])
        # In "1 cat" above "2 dog", too few letters repeat for each to be a tile.
        do_letters_repeat = sum(map(len, texts)) >= 1.5 * len(tiles_in(rows))
        are_words_rows = do_letters_repeat and texts[0].lower() not in COLOR_WORDS
        if rows and (pattern in _WITH_PUNCTUATION or are_words_rows):
            return labels, rows
    return [], as_grid(lines)


def _without(rows: list[Row], sides: Collection[str]) -> list[Row]:
    if not sides:
        return rows
    used = used_columns(rows)
    left = used.start + 1 if "left" in sides else used.start
    right = used.stop - 1 if "right" in sides else used.stop
    if "top" in sides:
        rows = rows[1:]
    if "bottom" in sides:
        rows = rows[:-1]
    return [Row(line, cells[left:right]) for line, cells in rows]


def _cell_at(row: Row, x: int) -> str:
    return row.cells[x] if x < len(row.cells) else ""


def _edges(rows: list[Row]) -> Edges:
    """The sides along which no cell repeats, each with its cells less any blank corner."""
    used = used_columns(rows)
    if len(used) < 2 or len(rows) < 2:
        return {}
    sides = {
        "top": rows[0].cells[used.start : used.stop],
        "left": [_cell_at(row, used[0]) for row in rows],
        "bottom": rows[-1].cells[used.start : used.stop],
        "right": [_cell_at(row, used[-1]) for row in rows],
    }
    edges = {}
    for side, cells in sides.items():
        words = [tile_in(cell) for i, cell in enumerate(cells) if cell or 0 < i < len(cells) - 1]
        if len(words) > 1 and len(set(words) - {""}) == len(words):
            edges[side] = words
    return edges


def _stands_out(words: list[str], rows: list[Row], sides: Collection[str]) -> bool:
    """Whether an edge's `words` are unlike the tiles within those `sides` of `rows`."""
    within = _without(rows, sides)
    tiles = tiles_in(within)
    if _series(words[1:]).isdisjoint(_series(tiles)):
        return bool(tiles)
    # As tiles, the words would be five or more colors of one tile each, while the others repeat.
    area = sum(len(row.cells) for row in within)
    return len(set(words) - tiles) > 4 and area >= 2 * len(tiles)


def _sure_sides(rows: list[Row], counting: Edges, is_spaced: bool) -> set[str]:
    """The sides, of those that are `counting`, that could not as well be tiles."""
    used = used_columns(rows)
    sure = set()
    for side, labels in counting.items():
        would_float = side == "top" and not all(map(tile_in, rows[1].cells[used.start : used.stop]))
        stands_out = len(rows) * len(used) > 8 and _stands_out(labels, rows, counting)
        if len(labels) > 2 and (stands_out or (would_float and is_spaced)):
            sure.add(side)
    # Two sides that count are labels if no tile is in the corner where they meet.
    for side, row in ("top", rows[0]), ("bottom", rows[-1]):
        if side in counting and "left" in counting:
            corner = _cell_at(row, used.start)
            labels = counting[side] + counting["left"]
            is_no_accident = len(labels) > 4 or _stands_out(labels, rows, counting)
            if is_no_accident and (not corner or is_unusual_word(corner)):
                sure |= {side, "left"}
    return sure


def _doubtful_edges(rows: list[Row], is_spaced: bool) -> Iterator[list[str]]:
    """The edges that count from 0, 1 or A, and could be labels as well as tiles."""
    edges = _edges(rows)
    for side, words in edges.items():
        places = _places(words)
        if not _is_counting(words) or min(places) > 1:
            continue
        is_usual_side = side in ("top", "left")
        own_words = set(words) - tiles_in(_without(rows, {side}))
        # The shorter a count, the more often it comes about by chance, and the more signs it needs.
        signs = [
            is_usual_side,
            is_spaced or any(map(str.isdecimal, own_words)),
            is_usual_side and _stands_out(words, rows, {"top", "left"}),
            _cell_at(rows[0], 0) == "" and len(edges) > 1,  # a blank corner
        ]
        if len(words) == 5:
            counts_up = places[0] < places[1]
            is_doubtful = len(own_words) > 1 or (is_usual_side and (counts_up or bool(own_words)))
        else:
            is_doubtful = len(words) + signs.count(True) > 4
        if is_doubtful:
            yield words


def _without_written_labels(lines: list[TextLine]) -> tuple[list[list[str]], list[str], list[Row]]:
    """The labels of columns and of rows that would not fit in a grid, and the grid without them."""
    for above, below in (0, 0), (0, 1), (1, 0), (1, 1):  # lines to take for labels of columns
        end = len(lines) - below
        axes = [_column_labels(line) for line in lines[:above] + lines[end:]]
        if not all(axes):
            continue
        row_labels, rows = _without_row_labels(lines[above:end])
        if len(rows) > 1 or (rows and not axes):
            return axes, row_labels, rows
    return [], [], []


def _range_text(labels: list[str]) -> str:
    return f"{labels[0]} to {labels[-1]}"


def unlabeled(lines: list[TextLine], notes: Notes) -> list[Row]:
    """The grid in `lines` without its labels, or no rows if there is no grid."""
    axes, row_labels, rows = _without_written_labels(lines)
    if not rows:
        return []
    line = lines[0].number
    is_spaced = len(fields(lines[0].text[:99])) > 1

    edges = {} if row_labels else _edges(rows)
    counting = {side: labels for side in edges if (labels := _labels_in(edges[side]))}
    sides = _sure_sides(rows, counting, is_spaced)
    has_unlabeled_column = axes and len(used_columns(rows)) > len(axes[0])
    if has_unlabeled_column and _is_counting(edges.get("left", [])):
        sides |= {side for side in ("left", "right") if edges.get(side) == edges["left"]}
    rows = _without(rows, sides)
    if not rows or not all(len(used_columns(rows)) <= len(x) <= len(rows[-1].cells) for x in axes):
        return []  # some line of labels does not have one for each column

    edge_labels = [counting[side] for side in counting if side in sides]
    found = [labels for labels in [*axes, row_labels, *edge_labels] if labels]
    if found:
        what = " and ".join(dict.fromkeys(map(_range_text, found)))
        notes.tell(f"skipping {what} as labels; the first row is the top", line)
    if len(found) < 2 and (labels := next(_doubtful_edges(rows, is_spaced), [])):
        notes.doubt(f"{_range_text(labels)} may be labels", "delete them", line)
    return rows
