"""Finding the labels of rows and columns: numbers or letters that count along an edge.

They are dropped only where they could not as well be tiles.
"""

import re
from collections.abc import Callable, Iterator
from itertools import pairwise, product
from typing import NamedTuple

from tilefall.formats.cells import Row, plain, spellings
from tilefall.formats.grid import span
from tilefall.formats.rows import as_grid, by_position
from tilefall.formats.text import Line, fields

# As R prints a matrix, and "Row 1": both become one word.
_TWO_PART = r"(?i)\[,(\d+)\]|\[(\d+),\]|\b(row|col|column|unnamed:) (?=\d)"
_LABEL = r"[A-Za-z_]{0,8}\d{1,4}|[A-Za-z]"
_LEFT = rf""" *["']?(?P<label>{_LABEL})["']?(?P<mark> *[:|]|[.)] | *[,;\t]| |(?<=\d)(?=\w)|$)"""
_RIGHT = r"(?P<mark>[ ,;\t|]) *(?P<label>\d{1,4}) *$"


class _Edge(NamedTuple):
    labels: list[str]
    apart: bool  # whether anything stands between the labels, or between them and the tiles
    marked: bool = False  # by a colon, a bar or the like, which no tile has
    corner: str = ""


def _rank(label: str) -> tuple[str, int]:
    """The kind of a label and its place in the count: ("V", 3) for "V3", ("A", 2) for "B"."""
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


def _axes(line: Line) -> list[_Edge]:
    """The ways to read `line` as the labels of columns: without a corner, and with one."""
    words = fields(line.text[:20_000].replace("|", " "))
    apart = len(words) > 1 or not (line.text.isascii() and line.text.strip().isalnum())
    if len(words) == 1 and not _rank(words[0])[0].strip("#A"):
        words, apart = list(words[0]), False
    ways = [_Edge(words, apart), _Edge(words[1:], apart, corner="".join(words[:1]))]
    return [way for way in ways if _counts(way.labels)]


def _side(pattern: str, lines: list[Line]) -> tuple[_Edge, list[Line]] | None:
    """The labels of rows at one side, and the rows without them."""
    find = re.compile(pattern).match if pattern is _LEFT else re.compile(pattern).search
    matches = []
    for line in lines:
        if len(line.text) > 50_000 or not (match := find(line.text)):
            return None
        matches.append(match)
        if len(matches) == 3 and not _counts([each["label"] for each in matches]):
            return None
    labels, marks = [m["label"] for m in matches], {m["mark"].strip(" ") for m in matches}
    rest = [m.string[: m.start()] + m.string[m.end() :] for m in matches]
    edge = _Edge(labels, any(m["mark"] for m in matches), marks <= set(":|.)"))
    cut = [Line(line.number, text) for line, text in zip(lines, rest, strict=True)]
    return (edge, cut) if _counts(labels) else None


def _readings(lines: list[Line]) -> Iterator[tuple[list[_Edge], list[_Edge], list[Line]]]:
    """Each choice of axes and sides that count, with what is left. The most labels come first."""
    for top, bottom in product([*_axes(lines[0]), None], [*_axes(lines[-1]), None]):
        axes = [axis for axis in (top, bottom) if axis]
        body = lines[bool(top) : len(lines) - bool(bottom)]
        for patterns in (_LEFT, _RIGHT), (_LEFT,), (_RIGHT,), ():
            sides: list[_Edge] = []
            rest = body
            for pattern in patterns:
                if found := _side(pattern, rest):
                    sides, rest = [*sides, found[0]], found[1]
            if len(sides) == len(patterns) and rest and (axes or sides):
                yield axes, sides, rest


def _unseen(edge: _Edge, tiles: set[str]) -> int:
    seen = {tile.lower() for tile in tiles}
    return sum(plain(label).lower() not in seen for label in edge.labels)


def _stands_out(edge: _Edge, rows: list[Row]) -> bool:
    """Whether `edge` is too unlike the tiles in `rows` to be more of them."""
    tiles, count = spellings(rows), len(edge.labels)
    unseen = _unseen(edge, tiles)
    if edge.marked or not tiles:
        return edge.marked
    if _rank(edge.labels[0])[0] not in {_rank(tile)[0] for tile in tiles}:
        return unseen > 0 if count > 2 else edge.apart and unseen == 2
    return unseen >= 5 and 3 * len(tiles) <= len(rows) * len(span(rows))


def _are_labels(axes: list[_Edge], sides: list[_Edge], rows: list[Row]) -> bool:
    edges, tiles = axes + sides, spellings(rows)
    clear = [_stands_out(edge, rows) for edge in edges]
    if all(clear) or len(edges) == 1:
        return all(clear)
    # An axis and a side bear each other out if they leave their corner free, as no board would.
    kinds = {_rank(word)[0] for word in [*tiles, *(side.labels[0] for side in sides)]} - {""}
    free = not any(a.corner and (not plain(a.corner) or _rank(a.corner)[0] in kinds) for a in axes)
    weights = [len(e.labels) + _unseen(e, tiles) for e in axes[:1] + sides[:1] if e.labels[1:]]
    repeated = all(pair[0].labels == pair[-1].labels for pair in (axes, sides) if pair)
    return free and repeated and (any(clear) or (len(weights) == 2 and sum(weights) >= 6))


def unlabeled(lines: list[Line], tell: Callable[[str, int], None]) -> list[Line]:
    """`lines` without their labels, if they have any."""
    joined = [Line(n, re.sub(_TWO_PART, _one_word, t) if len(t) < 20_000 else t) for n, t in lines]
    doubt = None
    for axes, sides, rest in _readings(joined):
        rows = as_grid(rest) or as_grid(by_position(rest))
        widths = range(len(span(rows)), max(len(row.cells) for row in rows) + 1) if rows else ()
        if not rows or any(len(a.labels) not in widths or (a.corner and not sides) for a in axes):
            continue
        edges = axes + sides
        what = " and ".join(dict.fromkeys(f"{e.labels[0]} to {e.labels[-1]}" for e in edges))
        if _are_labels(axes, sides, rows):
            tell(f"skipping {what} as labels, not tiles; the first row is the top", lines[0].number)
            return rest
        likely = all(e.apart or _unseen(e, spellings(rows)) for e in edges)
        if likely and sum(len(edge.labels) for edge in edges) > 2:
            doubt = doubt or what
    if doubt:
        tell(f"reading {doubt} as tiles; delete them if they are labels", lines[0].number)
    return lines


def _one_word(match: re.Match[str]) -> str:
    return f"V{match[1]}" if match[1] else f"{match[2]}:" if match[2] else match[3].strip(":")
