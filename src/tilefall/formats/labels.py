"""Finding the labels of rows and columns: numbers or letters that count along an edge.

They are dropped only where they could not as well be tiles.
"""

import re
from collections.abc import Callable, Iterator
from functools import lru_cache
from itertools import pairwise, product
from typing import NamedTuple

from tilefall.formats.cells import Row, plain, spellings
from tilefall.formats.grid import span
from tilefall.formats.limits import MAX_COLORS
from tilefall.formats.rows import as_grid, by_position
from tilefall.formats.text import PADDING, TextLine, fields

_LABEL = r"[A-Za-z_]{0,8}\d{1,4}|[A-Za-z]"
_MARK = r" *[:|]|[.)] | *[,;\t]| |$|(?<=\d)(?=[A-Za-z]|[^ -~])"  # the last is for "1rgg"
_LEFT = re.compile(rf"""\A *["']?(?P<label>{_LABEL})(?:\.0)?["']?(?P<mark>{_MARK})""")
_TWO_WORDS = re.compile(r"[\[:]|[wlnWLN] \d")
_RIGHT = re.compile(r"(?P<mark>[ ,;\t|]) *(?P<label>\d{1,4}) *$")


class _Edge(NamedTuple):
    labels: list[str]
    apart: bool  # whether anything stands between the labels, or between them and the tiles
    marked: bool = False  # by a colon, a bar or the like, which no tile has
    corner: str = ""


def _with_simple_labels(line: TextLine) -> TextLine:
    """`line` with one word for each label: R prints "[,1]" and "[1,]", and people write "Row 1"."""
    if len(line.text) > 20_000 or not _TWO_WORDS.search(line.text):
        return line
    text = re.sub(r"\[(\d+),\]", r"\1:", re.sub(r"\[,(\d+)\]", r"V\1", line.text))
    return TextLine(line.number, re.sub(r"(?i)\b(row|col|column|unnamed):? (?=\d)", r"\1", text))


@lru_cache(maxsize=4096)
def _rank(label: str) -> tuple[str, int]:
    """The kind of a label and its place in the count: ("V#", 3) for "V3", ("A", 2) for "B"."""
    if match := re.fullmatch(r"(\D{0,8})(\d{1,4})", label):
        return match[1] + "#", int(match[2])
    if re.fullmatch("A?[A-Z]|[a-z]", label):
        return "A" if label.isupper() else "a", 26 * (len(label) - 1) + ord(label[-1]) % 32
    return "", 0


def _counts(labels: list[str]) -> bool:
    """Whether `labels` count up or down. A count of single digits may go on from 9 to 0."""
    steps = set()
    for (kind, a), (other, b) in pairwise(map(_rank, labels)):
        steps.add(1 if (a, b) == (9, 0) else b - a)
        if kind != other or steps not in ({1}, {-1}):
            return False
    ends = [_rank(label) for label in labels[:1] + labels[-1:]]
    return bool(ends and ends[0][0]) and (len(labels) > 2 or min(ends)[1] <= 1)


def _axes(line: TextLine) -> list[_Edge]:
    """The ways to read `line` as the labels of columns: without a corner, and with one."""
    words = fields(line.text[:20_000].replace("|", " "))
    apart = len(words) > 1
    if len(words) == 1 and (words[0].isdecimal() or words[0].isalpha()):
        words = list(words[0])
    ways = [_Edge(words, apart), _Edge(words[1:], apart, corner="".join(words[:1]))]
    return [way for way in ways if _counts(way.labels)]


def _side(pattern: re.Pattern[str], lines: list[TextLine]) -> tuple[_Edge, list[TextLine]] | None:
    """The labels of rows at one side, and the rows without them."""
    labels, marks, rest = [], set(), []
    for number, text in lines:
        if not (match := pattern.search(text, 0 if pattern is _LEFT else len(text) - 20)):
            return None
        labels.append(match["label"])
        if len(labels) in (3, len(lines)) and not _counts(labels):
            return None
        marks.add(match["mark"])
        rest.append(TextLine(number, text[: match.start()] + text[match.end() :]))
    marked = {mark.strip(" ") for mark in marks} <= set(":|.)")
    return (_Edge(labels, any(marks), marked), rest) if rest else None


def _readings(lines: list[TextLine]) -> Iterator[tuple[list[_Edge], list[_Edge], list[TextLine]]]:
    """Each choice of axes and sides that count, with what is left. The most labels come first."""
    for top, bottom in product([*_axes(lines[0]), None], [*_axes(lines[-1]), None]):
        axes = [axis for axis in (top, bottom) if axis]
        body = lines[bool(top) : len(lines) - bool(bottom)]
        left = _side(_LEFT, body)
        for sides, rest in [([left[0]], left[1]), ([], body)] if left else [([], body)]:
            if right := _side(_RIGHT, rest):
                yield axes, [*sides, right[0]], right[1]
            if rest and (axes or sides):
                yield axes, sides, rest


def _unseen(edge: _Edge, tiles: set[str]) -> int:
    seen = {tile.lower() for tile in tiles}
    return sum(plain(label).lower() not in seen for label in edge.labels)


def _stands_out(edge: _Edge, tiles: set[str], area: int) -> bool:
    """Whether `edge` is too unlike the `tiles`, which fill `area` cells, to be more of them."""
    kind, unseen = _rank(edge.labels[0])[0], _unseen(edge, tiles)
    if edge.marked or not tiles:
        return edge.marked
    if kind in {_rank(tile)[0] for tile in tiles}:
        return unseen >= 5 and 3 * len(tiles) <= area  # five colors of one tile each, in order
    return unseen > 0 if len(edge.labels) > 2 else edge.apart and unseen == 2 and kind != "a"


def _are_labels(axes: list[_Edge], sides: list[_Edge], tiles: set[str], area: int) -> bool:
    clear = [_stands_out(edge, tiles, area) for edge in axes + sides]
    if all(clear) or len(clear) == 1:
        return all(clear)
    # Edges bear each other out if opposite ones agree and no tile is where they meet.
    kinds = {_rank(word)[0] for word in [*tiles, *(side.labels[0] for side in sides)]} - {""}
    free = not any(a.corner and (not plain(a.corner) or _rank(a.corner)[0] in kinds) for a in axes)
    agree = all(pair[0].labels == pair[-1].labels for pair in (axes, sides) if pair)
    weights = [len(e.labels) + _unseen(e, tiles) for e in axes[:1] + sides[:1] if e.labels[1:]]
    return free and agree and (any(clear) or (len(weights) == 2 and sum(weights) >= 6))


def _cannot_be_tiles(
    edges: list[_Edge], rest: list[TextLine], rows: list[Row], on_top: bool
) -> bool:
    """Whether `edges` are spaced out beside rows that are not, or would float above a gap."""
    used = span(rows)
    if len(used) > 2 and all(len(fields(line.text)) < 2 for line in rest):
        return all(edge.apart and edge.labels[1:] for edge in edges)
    has_gap = not all(map(plain, rows[0].cells[used.start : used.stop]))
    return on_top and has_gap and len(edges) == 1 and len(edges[0].labels) > 2


def _fits(axes: list[_Edge], sides: list[_Edge], rest: list[TextLine], rows: list[Row]) -> bool:
    """Whether the `rest`, cut into `rows`, is a grid that has a column for each label."""
    if not rows:
        return False
    widths = range(len(span(rows)), max(len(row.cells) for row in rows) + 1)
    if any(len(axis.labels) not in widths or (axis.corner and not sides) for axis in axes):
        return False
    # "1 10" above "2 11" is two columns of numbers, and "c1 c2" is no label before "c" and "2".
    kind = _rank((axes + sides)[-1].labels[0])[0]
    is_narrow = widths.start == 2 or len(kind) > 1
    return not (is_narrow and any(_rank(line.text.strip(PADDING))[0] == kind for line in rest))


def _has_corner(lines: list[TextLine]) -> bool:
    """Whether `lines` are a grid as they are, with something in its top left cell."""
    rows = as_grid(lines)
    return bool(rows) and any(rows[0].cells[:1])


def unlabeled(lines: list[TextLine], tell: Callable[[str, int], None]) -> list[TextLine]:
    """`lines` without their labels, if they have any."""
    if len(set(fields(lines[len(lines) // 2].text[:9999]))) > 2 * MAX_COLORS:
        return lines  # no reading of them would be within the limit, and each takes long
    doubt = None
    for axes, sides, rest in _readings(list(map(_with_simple_labels, lines))):
        rows = as_grid(rest) or as_grid(by_position(rest))
        if not _fits(axes, sides, rest, rows):
            continue
        on_top = rest[0].number > lines[0].number
        if on_top and sides and not axes[0].corner and _has_corner(lines):
            continue  # in "1,2," above "1,a,b", the labels would be above the wrong columns
        edges, tiles = axes + sides, spellings(rows)
        from_start = all(min(_rank(label)[1] for label in edge.labels) <= 1 for edge in edges)
        what = " and ".join(dict.fromkeys(f"{e.labels[0]} to {e.labels[-1]}" for e in edges))
        if _are_labels(axes, sides, tiles, len(rows) * len(span(rows))) or (
            from_start and _cannot_be_tiles(edges, rest, rows, on_top)
        ):
            tell(f"skipping {what} as labels, not tiles; the first row is the top", lines[0].number)
            return rest
        likely = all(e.labels[1:] and (e.apart or _unseen(e, tiles) > 1) for e in edges)
        if likely and from_start and sum(len(edge.labels) for edge in edges) > 2:
            doubt = doubt or what
    if doubt:
        tell(f"reading {doubt} as tiles; delete them if they are labels", lines[0].number)
    return lines


def odd_edge(rows: list[Row]) -> str | None:
    """The name of an edge that does not count, but is of another kind than the tiles within."""
    edges = {"top row": rows[0].cells, "left column": [c for row in rows for c in row.cells[:1]]}
    for name, cells in edges.items():
        words = list(filter(None, map(plain, cells)))
        if len(set(words)) == len(words) > 2:
            within = spellings(Row(line, cells[1:]) for line, cells in rows[1:])
            kinds = {_rank(word)[0] for word in words[1:]}
            if within and kinds.isdisjoint(_rank(tile)[0] for tile in within):
                return name
    return None
