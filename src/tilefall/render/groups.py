"""The groups that a SameGame line removes, as sets of tiles, for trying them in other orders.

Each tile has one bit, from its cell on the first board, and keeps it as it falls. Tiles never pass
each other, so the set of those that are left says all about a position, whatever the order in which
the others went.
"""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from functools import cache
from itertools import compress

from tilefall.core.board import Cell, cells, rules_of
from tilefall.core.play import Replay
from tilefall.errors import IllegalMoveError

Tiles = int  # a set; the tile that starts at (x, y) is bit x * height + y


def _first_bits(count: int) -> int:
    return (1 << count) - 1


def _lowest_bit(bits: int) -> int:
    return (bits & -bits).bit_length() - 1


class Groups:
    """In its methods, `left` is the tiles on the board, and `index` that of a move in the line."""

    def __init__(self, line: Replay) -> None:
        self._start = start = line.boards[0]
        self._rules = rules_of(start)
        self._height = start.height
        self.all_tiles = self._as_set(
            {x: _first_bits(len(column)) for x, column in enumerate(start.columns)}
        )
        self._parts = list(_parts_removed(line))
        self.tiles = [self._as_set(parts) for parts in self._parts]  # that each move removes
        # A search meets the same few positions again and again.
        self.is_group = cache(self._is_group)
        self._is_group_among = cache(self._ask_the_rules)
        self._places = cache(self._places_of_columns)

    def _as_set(self, parts: dict[int, int]) -> Tiles:
        return sum(part << x * self._height for x, part in parts.items())

    def _column(self, left: Tiles, x: int) -> int:
        """A bit for each tile that is left of the first board's column x."""
        return (left >> x * self._height) & _first_bits(self._height)

    def _is_closed_up(self, left: Tiles) -> bool:
        """The first board may have gaps between its columns, which close with the first move."""
        return self._rules.closes != "none" and left != self.all_tiles

    def _places_of_columns(self, left: Tiles) -> dict[int, int]:
        """Where each of the first board's columns now stands, if it has tiles."""
        filled = [x for x in range(self._start.width) if self._column(left, x)]
        if not self._is_closed_up(left):
            return {x: x for x in filled}
        first = 0 if self._rules.closes == "left" else self._start.width - len(filled)
        return {x: place for place, x in enumerate(filled, first)}

    def unmoved_cell(self, index: int, earlier: Tiles, left: Tiles) -> Cell | None:
        """The cell of a tile of the move that is where it was when `earlier` were left, if any.

        A tile falls whenever one under it does, so only the lowest in each column needs a look.
        """
        for x, part in self._parts[index].items():
            rows_under = _first_bits(_lowest_bit(part))
            under = self._column(left, x) & rows_under
            has_fallen = under != self._column(earlier, x) & rows_under
            place = self._places(left)[x]
            if not has_fallen and place == self._places(earlier)[x]:
                return place, under.bit_count()
        return None

    def _is_group(self, index: int, left: Tiles) -> bool:
        """Whether a tap now would remove just the tiles of that move.

        That depends only on their columns and the next one on each side.
        """
        height = self._height
        first = min(self._parts[index])
        last = max(self._parts[index])
        closed_up = self._is_closed_up(left)
        if closed_up:  # the next column is then the nearest that has tiles
            if before := left & _first_bits(first * height):
                first = (before.bit_length() - 1) // height
            if after := left >> (last + 1) * height:
                last += 1 + _lowest_bit(after) // height
        else:
            first = max(first - 1, 0)
            last = min(last + 1, self._start.width - 1)
        nearby = left & _first_bits((last + 1) * height) & ~_first_bits(first * height)
        return self._is_group_among(index, nearby, range(first, last + 1), closed_up)

    def _ask_the_rules(self, index: int, left: Tiles, span: range, closed_up: bool) -> bool:
        """Tap a tile of the move on a board that has only the columns in `span`."""
        columns: list[tuple[str, ...]] = []
        members: list[Cell] = []
        for x in span:
            column = self._column(left, x)
            if closed_up and not column:
                continue
            rows = [y for y in range(column.bit_length()) if column >> y & 1]
            part = self._parts[index].get(x, 0)
            members += [(len(columns), row) for row, y in enumerate(rows) if part >> y & 1]
            columns.append(tuple(self._start.columns[x][y] for y in rows))
        board = replace(self._start, columns=tuple(columns))
        try:
            removal, *_ = self._rules.steps(board, members[0])
        except IllegalMoveError:
            return False
        return set(removal.cells) == set(members)


def _parts_removed(line: Replay) -> Iterator[dict[int, int]]:
    """For each move, the tiles that it takes from each column of the first board, a bit a row."""
    origins = list(cells(line.boards[0]))  # of the tiles that are left, in the order of `cells`
    for board, move in zip(line.boards, line.moves, strict=False):
        removal, *_ = rules_of(board).steps(board, move)
        removed = set(removal.cells)
        goes = [cell in removed for cell in cells(board)]
        parts: dict[int, int] = defaultdict(int)
        for x, y in compress(origins, goes):
            parts[x] |= 1 << y
        yield parts
        origins = [origin for origin, gone in zip(origins, goes, strict=True) if not gone]
