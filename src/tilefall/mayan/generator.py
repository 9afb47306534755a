"""Mayan puzzles, built backward from the empty board with the solver checking every move."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import reduce
from itertools import accumulate, pairwise
from random import Random
from typing import cast

from tilefall.board import Board, Move, rules_of
from tilefall.budget import Budget
from tilefall.errors import InputError
from tilefall.mayan import kernel, rules
from tilefall.mayan.search import first_solution, search

Columns = tuple[tuple[str, ...], ...]
Line = tuple[Move, ...]

MAX_MOVES = 20
_TRIES = 40  # at one move, before starting over
_PATIENCE = 60  # failed attempts in a row, before asking for one run less


class Designer:
    """Makes puzzles whose shortest solution has `moves` moves."""

    def __init__(self, blank: Board, palette: str, moves: int, unique: bool) -> None:
        kernel.check_limits(blank.width, blank.height, len(palette))
        if not 1 <= moves <= MAX_MOVES:
            raise InputError(f"a generated puzzle has 1 to {MAX_MOVES} moves, not {moves}")
        if max(blank.width, blank.height) < 3 or (blank.width < 2 and not rules_of(blank).vertical):
            raise InputError(f"no move can make a run on a {blank.width}x{blank.height} board")
        self.blank, self.palette, self.moves, self.unique = blank, palette, moves, unique
        self.failures = 0
        for height in 1, blank.height:  # compile now, before the clock starts
            first_solution(replace(blank, columns=(("a",) * height, *blank.columns[1:])), 1)

    def attempt(self, rng: Random, rest: Callable[[], Budget]) -> tuple[Board, Line] | None:
        """A puzzle and its first shortest solution, or None if this try fails."""
        self.failures += 1
        plan = self._plan(rng)
        board, line = self.blank, cast(Line, ())
        for length, colors in enumerate(plan, 1):
            for before in self._predecessors(board, colors, rng):
                budget = rest()
                if not budget.time:
                    return None
                line = search(before, length, False, budget).moves or ()
                if len(line) == length and (not self.unique or is_unique(before, line, rest)):
                    board = before
                    break
            else:
                return None
        # The solver may have found another way than the planned one, so look at what it found.
        if max(map(len, plan)) > 1 and not _has_cascade(board, line):
            return None
        self.failures = 0
        return replace(board, moves=self.moves), line

    def _plan(self, rng: Random) -> list[list[str]]:
        """For each move, from the last to the first, the colors of the runs that it sets off.

        Only about half the moves remove anything. The others prepare, and the runs come in chains.
        """
        room = self.blank.width * self.blank.height // 4
        wanted = min(self.moves + 2, room) - self.failures // _PATIENCE % (self.moves + 2)
        colors = [*self.palette, *rng.choices(self.palette, k=max(wanted - len(self.palette), 0))]
        rng.shuffle(colors)
        removing = max(1, min((self.moves + 1) // 2, len(colors) - 1))
        turns = [0, *rng.sample(range(1, self.moves), removing - 1)]
        turns += rng.choices(turns, k=len(colors) - removing)
        plan: list[list[str]] = [[] for _ in range(self.moves)]
        for turn, color in zip(turns, colors, strict=True):
            plan[turn].append(color)
        return plan

    def _predecessors(self, board: Board, colors: list[str], rng: Random) -> Iterator[Board]:
        """Boards without a run from which one move sets off runs of `colors` and leaves `board`."""
        offered = 0
        for _ in range(_TRIES if colors else 1):
            columns: Columns | None = board.columns
            for color in colors:
                columns = columns and _with_run(columns, board.height, color, rng)
            if columns:
                options = list(_unmoved(columns, board.height, rules_of(board).vertical))
                rng.shuffle(options)
                for option in options:
                    if not rules.runs(option):
                        yield replace(board, columns=option)
                        if (offered := offered + 1) == _TRIES:
                            return


def _with_run(columns: Columns, height: int, color: str, rng: Random) -> Columns | None:
    """`columns` with a run pushed in that breaks every other run, if one is found."""
    for _ in range(_TRIES):
        length = rng.choice((3, 3, 3, 3, 3, 3, 4, 4, 5))
        wide, tall = (length, 1) if rng.random() < 0.6 else (1, length)
        left = rng.randint(0, max(len(columns) - wide, 0))
        heights = [len(column) for column in columns[left : left + wide]]
        if len(heights) < wide or max(heights) + tall > height:
            continue
        if any(columns) and not any(columns[max(left - 1, 0) : left + wide + 1]):
            continue  # apart from the other tiles, it would be a puzzle of its own
        y, grown = rng.randint(0, min(heights)), list(columns)
        for x in range(left, left + wide):
            grown[x] = grown[x][:y] + (color,) * tall + grown[x][y:]
        run = {(left + dx, y + dy) for dx in range(wide) for dy in range(tall)}
        if rules.runs(tuple(grown)) == run:
            return tuple(grown)
    return None


def _unmoved(columns: Columns, height: int, vertical: bool) -> Iterator[Columns]:
    """Every arrangement that one move and its fall turn into `columns`."""
    for x, (a, b) in enumerate(pairwise(columns)):
        pairs = [
            ((*a[:y], b[y], *a[y + 1 :]), (*b[:y], a[y], *b[y + 1 :]))
            for y in range(min(len(a), len(b)))
        ]
        pairs += _lifted(a, b, height)
        pairs += [pair[::-1] for pair in _lifted(b, a, height)]
        yield from (columns[:x] + pair + columns[x + 2 :] for pair in pairs)
    for x, a in enumerate(columns if vertical else ()):
        for y in range(len(a) - 1):
            yield (*columns[:x], (*a[:y], a[y + 1], a[y], *a[y + 2 :]), *columns[x + 1 :])


def _lifted(
    a: tuple[str, ...], b: tuple[str, ...], height: int
) -> list[tuple[tuple[str, ...], tuple[str, ...]]]:
    """The top tile of column `a`, put back in each place of `b` that it could have fallen from."""
    places = range(len(a) - 1, len(b) + 1) if a and len(b) < height else ()
    return [(a[:-1], (*b[:y], a[-1], *b[y:])) for y in places]


def _has_cascade(board: Board, line: Line) -> bool:
    return any(
        sum(step.kind == "remove" for step in rules.steps(before, move)) > 1
        for before, move in zip(accumulate(line, rules.play, initial=board), line, strict=False)
    )


def is_unique(board: Board, line: Line, rest: Callable[[], Budget]) -> bool:
    """Whether the shortest solution `line` is the only one, but for the order of its moves.

    A swap counts once, whichever of its tiles is named. Any other solution must leave `line` or one
    of its reorderings at some move, so it is enough to try every move from those.
    """
    orders = _reorderings(board, line)
    starts = {order[:k] for order in orders for k in range(len(line) + 1)}
    for start in sorted(starts - orders, key=len):
        position, left = reduce(rules.play, start, board), len(line) - len(start) - 1
        for move in _distinct_moves(position):
            if (*start, move) not in starts:
                found = search(rules.play(position, move), left, True, rest())
                if found.moves is not None or not found.proven:
                    return False
    return True


def _reorderings(board: Board, line: Line) -> set[Line]:
    """What `line` becomes by exchanging neighbors that give the same board in either order."""
    found, frontier = {line}, [line]
    while frontier:
        order = frontier.pop()
        boards = list(accumulate(order, rules.play, initial=board))
        for k, (first, second) in enumerate(pairwise(order)):
            other = (*order[:k], second, first, *order[k + 2 :])
            if other not in found and second in _distinct_moves(boards[k]):
                between = rules.play(boards[k], second)
                if (
                    first in _distinct_moves(between)
                    and rules.play(between, first) == boards[k + 2]
                ):
                    found.add(other)
                    frontier.append(other)
    return found


def _distinct_moves(board: Board) -> list[Move]:
    return [
        (x, y, way)
        for x, y, way in rules.legal_moves(board)
        if way != "down" and (way != "left" or board[x - 1, y] is None)
    ]
