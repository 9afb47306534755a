"""Reading, writing and generating inputs for UVa 339.

A case is a few games, each a full grid and its picks. A pick is a row and a column, from 1.
"""

import itertools
from collections.abc import Iterable, Iterator
from functools import partial
from gettext import gettext as _
from gettext import ngettext
from random import Random

from tilefall.contest.case_spec import FOR_MISTAKES, CaseSpec
from tilefall.contest.uva339.judge import after_pick
from tilefall.core.board import Board, rules_of
from tilefall.formats.numbers import Numbers
from tilefall.formats.text import TextLine
from tilefall.formats.uva339 import DIGITS, Pick, game_text, games

Game = tuple[Board, tuple[Pick, ...]]
Case = tuple[Game, ...]
Size = tuple[int, int]  # rows and columns

LARGEST = 10, 40


def text(case: Case) -> str:
    return "".join(game_text(*game) for game in case) + "0 0\n"


def read(lines: Iterable[TextLine], source: str) -> Iterator[Case]:
    if case := tuple((board, tuple(picks)) for board, picks in games(Numbers(lines, source))):
        yield case


def summary(case: Case) -> str:
    cell_count = sum(board.tiles_left for board, _picks in case)
    grids = ngettext("{count} grid", "{count} grids", len(case)).format(count=len(case))
    cells = ngettext("{count} cell", "{count} cells", cell_count).format(count=cell_count)
    return _("{}, {}").format(grids, cells)


def size(case: Case) -> tuple[int, ...]:
    return (sum(board.tiles_left + 2 * len(picks) + 4 for board, picks in case),)


hardness = size


def is_quick(case: Case) -> bool:
    return size(case) < (1000,)


def without_zero_picks(case: Case) -> Case:
    """The case without picks such as `0 3`, which some accepted programs take for the end.

    By the statement they are ignored, so the answer stays the same.
    """
    return tuple((board, tuple(pick for pick in picks if 0 not in pick)) for board, picks in case)


def _random_side(random: Random, most: int, full_size: bool) -> int:
    """The number of rows or of columns: `most` half of the time, or always if `full_size`."""
    other = most if full_size else random.randint(1, most)
    return random.choice([most, other])


def _random_grid(random: Random, most: Size, full_size: bool) -> Board:
    """Few colors and repeated columns make for wins, and for columns that empty together."""
    most_rows, most_columns = most
    height = _random_side(random, most_rows, full_size)
    width = _random_side(random, most_columns, full_size)
    palette = random.sample(DIGITS, random.choice([1, 2, 2, 3, 3, 10]))
    if random.random() < 0.3:
        palette[0] = "0"  # which programs often take for an empty cell
    columns: list[tuple[str, ...]] = []
    while len(columns) < width:
        one_color = [random.choice(palette)]
        colors = random.choice([palette, palette, one_color])
        column = tuple(random.choices(colors, k=height))
        copies = random.choice([1, 1, 2, 3])
        columns += [column] * copies
    return Board(tuple(columns[:width]), height)


def _far_pick(random: Random, board: Board) -> Pick:
    """A pick beyond the largest grid, and so most likely past the end of a program's array."""
    row = random.randint(1, board.height)
    column = random.randint(1, board.width)
    far_row, far_column = (
        random.randint(side + 1, random.choice([99, 99, 999])) for side in LARGEST
    )
    return random.choice(
        [(row, far_column), (row, far_column), (far_row, column), (far_row, far_column)]
    )


def _random_pick(random: Random, board: Board) -> Pick:
    """Mostly one that removes a group. The others are on or around the grid, or far from it."""
    row = random.randint(0, board.height + 1)
    column = random.randint(1, board.width + 1)
    if random.random() < 0.05:
        return column, 0  # any row but 0, as 0 0 would end the picks
    if random.random() < 0.15:
        return _far_pick(random, board)
    if random.random() < 0.7:
        groups = list(rules_of(board).choices(board).values())
        if groups:
            x, y = random.choice(random.choice(groups))
            return y + 1, x + 1
    return row, column


def _random_game(random: Random, most: Size, full_size: bool) -> Game:
    start = _random_grid(random, most, full_size)
    most_picks = 2 * sum(most) if full_size else sum(most)
    board = start
    picks = []
    for _ in range(random.randint(0, most_picks)):
        pick = _random_pick(random, board)
        picks.append(pick)
        board = after_pick(board, pick)[0]
    return start, tuple(picks)


def _random_case(random: Random, game_count: int, most: Size, full_size: bool = False) -> Case:
    return tuple(_random_game(random, most, full_size) for _ in range(game_count))


def _case_with_far_picks(random: Random, most: Size) -> Case:
    """A game that starts with hundreds of picks off the grid.

    What a program finds past the end of its array differs from cell to cell, so it takes many.
    """
    board, picks = _random_game(random, most, full_size=False)
    far = []
    for distance in range(1, 100):
        far += [(1, board.width + distance), (board.height + distance, 1)]
    far.append((99, 99))
    far += [_far_pick(random, board) for _ in range(200)]
    game = board, (*far, *picks)
    return without_zero_picks((game,))


def cases(random: Random) -> Iterator[Case]:
    for number in itertools.count():
        most = LARGEST if number % 8 == 7 else random.choice([(2, 4), (3, 5), (5, 8)])
        yield _random_case(random, random.randint(1, 4), most)
        if number % 16 == 8:
            yield _case_with_far_picks(random, most)


def _plain_case(random: Random, game_count: int, most: Size, full_size: bool = False) -> Case:
    return without_zero_picks(_random_case(random, game_count, most, full_size))


# Cases that may show a mistake


def one_game(random: Random) -> Case:
    return _plain_case(random, 1, random.choice([(2, 4), (3, 6), (4, 7)]))


def several_games(random: Random) -> Case:
    return _plain_case(random, random.randint(2, 3), random.choice([(2, 3), (3, 5)]))


def case_with_zero_picks(random: Random) -> Case:
    return _random_case(random, 2, (2, 4))


def _case_after_a_larger_game(random: Random) -> Case:
    """Cells that are left in a program's array lie around the second grid, in the same colors.

    That grid is a checkerboard of lone tiles, after a first column that goes with one pick.
    """
    first, *colors = random.sample(DIGITS[1:], 3)
    larger = tuple(tuple(random.choices(colors, k=4)) for _x in range(6))
    height, width = random.randint(2, 3), random.randint(2, 4)
    checkered = (tuple(colors[(x + y) % 2] for y in range(height)) for x in range(1, width))
    smaller = Board(((first,) * height, *checkered), height)
    picks = random.sample([(1, 1), (height, width), (height, 2), (1, width)], 3)
    return (Board(larger, 4), ((1, 1),)), (smaller, tuple(picks))


def controls(random: Random) -> Iterator[Case]:
    for _number in range(12):
        yield _plain_case(random, 1, (5, 8), full_size=True)
        yield _plain_case(random, 1, (4, 6), full_size=True) + _plain_case(random, 3, (4, 5))
        yield _case_after_a_larger_game(random)


# Cases for a test set


def _smaller_after_larger(random: Random) -> Case:
    return tuple(game for _number in range(8) for game in _case_after_a_larger_game(random))


def _spec(purpose: str, games: int, most: Size) -> CaseSpec:
    return CaseSpec(purpose, partial(_plain_case, game_count=games, most=most))


def _largest(purpose: str, games: int, timed: bool = False) -> CaseSpec:
    generate = partial(_plain_case, game_count=games, most=LARGEST, full_size=True)
    return CaseSpec(purpose, generate, timed)


TEST_PLAN = (
    _spec(_("small grids"), games=2, most=(3, 4)),
    _spec(_("small grids"), games=3, most=(3, 6)),
    *[FOR_MISTAKES] * 2,
    _largest(_("running time"), games=30, timed=True),
    *[FOR_MISTAKES] * 7,
    CaseSpec(_("small grids after larger ones"), _smaller_after_larger),
    CaseSpec(_("picks far off the grid"), partial(_case_with_far_picks, most=(3, 5))),
    _spec(_("one cell"), games=4, most=(1, 1)),
    _spec(_("one row"), games=3, most=(1, 12)),
    _spec(_("one column"), games=3, most=(10, 1)),
    _spec(_("grids of many sizes"), games=12, most=(5, 8)),
    _largest(_("the largest grid"), games=1),
    _largest(_("running time"), games=60, timed=True),
)
