"""Reading, writing and generating inputs for NOIP Mayan.

A case is a 5x7 board without a run, whose `moves` is the statement's n, from 1 to 5. A random
board hardly ever has a solution, so cases are made by playing moves backward from the empty board.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from gettext import gettext as _
from gettext import ngettext
from itertools import count, cycle, islice
from random import Random

from tilefall.contest.case_spec import FOR_MISTAKES, CaseSpec
from tilefall.contest.mayan.answers import answer, moves_asked
from tilefall.contest.mayan.timing import moves_tried, needs_pruning
from tilefall.core.board import Board
from tilefall.formats import noip
from tilefall.formats.grid import BadBoard
from tilefall.formats.noip import CONTEST_COLORS, HEIGHT, WIDTH
from tilefall.formats.numbers import Numbers
from tilefall.formats.text import TextLine
from tilefall.mayan.backward import ways_back
from tilefall.mayan.rules import runs

MOST_MOVES = 5
# A stress case has at most so many sequences of n moves, so that a slow but right program finishes.
_MOST_SEQUENCES = 40_000

Columns = Sequence[Sequence[str]]


def valid_case(columns: Columns, n: int) -> Board | None:
    """The case with these tiles, unless they break a promise of the statement."""
    grid = tuple(map(tuple, columns))
    if not any(grid) or max(map(len, grid)) > HEIGHT or runs(grid):
        return None
    return Board(grid, HEIGHT, "mayan", moves=n)


def renumbered(case: Board) -> Board:
    """The case with its colors numbered from 1 without a gap, as the statement has them."""
    new_color = dict(zip(sorted(case.colors, key=int), CONTEST_COLORS, strict=False))
    columns = tuple(tuple(new_color[color] for color in column) for column in case.columns)
    return replace(case, columns=columns)


def text(case: Board) -> str:
    return noip.write([case])


def read(lines: Iterable[TextLine], source: str) -> Iterator[Board]:
    numbers = Numbers(lines, source)
    for case in noip.puzzles(numbers):
        if isinstance(case, BadBoard):
            raise case.error
        if moves_asked(case) > MOST_MOVES or not set(case.colors) <= set(CONTEST_COLORS):
            raise numbers.error(_("in the contest n is at most 5, and colors are from 1 to 10"))
        if case.cleared:
            raise numbers.error(_("this puzzle has no tile"))
        yield case


def summary(case: Board) -> str:
    words = ngettext("n = {n}, {tiles} tile", "n = {n}, {tiles} tiles", case.tiles_left)
    return words.format(n=case.moves, tiles=case.tiles_left)


def size(case: Board) -> tuple[int, ...]:
    return case.tiles_left + 2 * moves_asked(case), moves_asked(case)


def hardness(case: Board) -> tuple[int, ...]:
    return moves_asked(case), moves_tried(case, pruned=False, samples=50)


def _played_backward(
    random: Random, n: int, tiles: range, moves_back: int, width: int = WIDTH
) -> Board | None:
    """A case that asks for `n` moves and can be cleared in `moves_back`, or None if this try fails.

    Its number of tiles is in `tiles`, and they lie in `width` neighboring columns.
    """
    run_count = max(1, random.randint(tiles[0] // 3, tiles[-1] // 3))
    color_count = random.choice([2 + run_count // 3, 3 + run_count // 3, run_count])
    palette = CONTEST_COLORS[:color_count]
    run_colors = random.sample(list(islice(cycle(palette), run_count)), run_count)
    # Which backward move puts each run on the board. Move 0 is the solution's last, so it must
    # have a run, and it gets twice its share of the others.
    run_moves = [0, *random.choices([0, *range(moves_back)], k=run_count - 1)]

    board = Board(((),) * width, HEIGHT, "mayan")
    for move in range(moves_back):
        colors = [color for color, its in zip(run_colors, run_moves, strict=True) if its == move]
        crossing = width > 2 and run_count < 8 and random.random() < 0.2
        way = next(ways_back(board, colors, random, crossing, tries=4), None)
        if way is None:
            return None
        board = way[0]

    empty_left = random.randint(0, WIDTH - width)
    empty_right = WIDTH - width - empty_left
    case = valid_case(((),) * empty_left + board.columns + ((),) * empty_right, n)
    return renumbered(case) if case and case.tiles_left in tiles else None


# Cases for a stress test


def _is_quick(tile_count: int, n: int) -> bool:
    return (2 * tile_count) ** n <= _MOST_SEQUENCES  # each tile has two moves


def is_quick(case: Board) -> bool:
    return _is_quick(case.tiles_left, moves_asked(case))


def _quick_case(random: Random, tiles: range) -> Board | None:
    """A case that a search without pruning finishes at once. Its n may be too many or too few."""
    fewest = tiles[0]
    n = random.choice([n for n in (1, 1, 2, 2, 3, 4, 5) if _is_quick(fewest, n)])
    width = random.choice([width for width in (2, 3, 4, WIDTH) if width * HEIGHT > fewest])
    most = max(tile_count for tile_count in tiles if _is_quick(tile_count, n))
    moves_back = random.randint(1, n + 1)
    return _played_backward(random, n, range(fewest, most + 1), moves_back, width)


def _any_quick_case(random: Random) -> Board | None:
    fewest = random.choice([3, 3, 3, 6, 6, 12, 18, 30])
    return _quick_case(random, range(fewest, fewest + 6))


def cases(random: Random) -> Iterator[Board]:
    while True:
        if case := _any_quick_case(random):
            yield case


# Cases that may show a mistake. They have few moves, so that the models are quick on them.


def tiny_case(random: Random) -> Board | None:
    """One or two runs, perhaps with a move to spare, which is enough for the order of moves."""
    n = random.choice([1, 2, 2, 2])
    return _played_backward(random, n, range(3, 7), random.randint(1, n), random.randint(2, WIDTH))


def small_case(random: Random) -> Board | None:
    n = random.choice([1, 2])
    return _played_backward(random, n, range(3, 10), n, random.randint(3, WIDTH))


def medium_case(random: Random) -> Board | None:
    n = random.choice([1, 1, 1, 1, 2])
    return _played_backward(random, n, range(6, 18 if n == 1 else 12), n, random.randint(3, WIDTH))


def _varied(random: Random, boards: Sequence[str], n: int) -> Board | None:
    """One of `boards`, each a word for a column, shifted and in other colors, perhaps mirrored."""
    columns = random.choice(boards).split()[:: random.choice([1, -1])]
    colors = sorted(set("".join(columns)))
    new_color = dict(zip(colors, random.sample(colors, len(colors)), strict=True))
    empty_left = random.randint(0, WIDTH - len(columns))
    placed = ([""] * empty_left + columns + [""] * WIDTH)[:WIDTH]
    return valid_case([[new_color[tile] for tile in column] for column in placed], n)


# Backward play hardly ever gives boards like these, which a long random search found.
_TWO_RUNS_AT_ONCE = "112 12 3233", "1123 123 32", "12 321 3321", "1211 32 332"
_MOVE_IN_TOP_ROW = "12 1332321", "1223231 13"
_RUN_IN_TOP_ROW = "23221 4331411 4", "1 233211 1311211", "4 4223433 12113"


def case_with_several_runs(random: Random) -> Board | None:
    return _varied(random, _TWO_RUNS_AT_ONCE, 1) if random.random() < 0.05 else medium_case(random)


def tall_case(random: Random) -> Board | None:
    """One with a full column."""
    if random.random() < 0.1:
        return _varied(random, _MOVE_IN_TOP_ROW + _RUN_IN_TOP_ROW, 2)
    case = _played_backward(random, 1, range(9, 19), 1, random.randint(2, 4))
    return case if case and HEIGHT in map(len, case.columns) else None


def controls(random: Random) -> Iterator[Board]:
    for n, tiles, moves_back in [
        (1, range(3, 12), 2),  # the answer is mostly -1
        (2, range(6, 12), 3),
        (1, range(18, 30), 1),
        (2, range(9, 15), 2),
        (3, range(4, 7), 3),
    ]:
        tries = (_played_backward(random, n, tiles, moves_back) for _try in count())
        yield from islice(filter(None, tries), 3)


# Cases for a test set. Only the timed ones are large, so that the others test the rules alone.


def _timed_case(random: Random, solvable: bool) -> Board | None:
    moves_back = MOST_MOVES if solvable else MOST_MOVES + 1
    case = _played_backward(random, MOST_MOVES, range(25, 34), moves_back)
    if case and bool(answer(case)) == solvable and needs_pruning(case):
        return case
    return None


def _spec(
    purpose: str,
    n: int,
    tiles: range,
    solvable: bool = True,
    wanted: Callable[[Board], bool] = bool,
) -> CaseSpec:
    def generate(random: Random) -> Board | None:
        case = _played_backward(random, n, tiles, n if solvable else n + 1)
        return case if case and wanted(case) and bool(answer(case)) == solvable else None

    return CaseSpec(purpose, generate)


def _is_one_row(case: Board) -> bool:
    return max(map(len, case.columns)) == 1


def _has_every_color(case: Board) -> bool:
    return len(case.colors) == len(CONTEST_COLORS)


TEST_PLAN = (
    _spec(_("bottom row only"), 1, range(3, 6), wanted=_is_one_row),
    _spec(_("solvable"), 3, range(9, 16)),
    _spec(_("ten colors"), 2, range(30, 36), wanted=_has_every_color),
    _spec(_("solvable"), 4, range(6, 11)),
    CaseSpec(_("running time, answer -1"), partial(_timed_case, solvable=False), timed=True),
    CaseSpec(_("running time, solvable"), partial(_timed_case, solvable=True), timed=True),
    *[FOR_MISTAKES] * 12,
    _spec(_("answer -1"), 3, range(9, 16), solvable=False),
    CaseSpec(_("running time, solvable"), partial(_timed_case, solvable=True), timed=True),
)
