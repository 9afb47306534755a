"""Reading, writing and generating inputs for UVa 339.

A case is a few games, each a full grid and its picks. A pick is a row and a column, from 1.
"""

import itertools
from collections.abc import Iterable, Iterator
from functools import partial
from random import Random

from tilefall.contest.case_spec import CaseSpec
from tilefall.contest.uva339.judge import after_pick
from tilefall.core.board import Board, rules_of
from tilefall.core.words import plural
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
    cell_count, _ = hardness(case)
    return f"{plural(len(case), 'grid')}, {plural(cell_count, 'cell')}"


def hardness(case: Case) -> tuple[int, ...]:
    cell_count = sum(board.tiles_left for board, _ in case)
    pick_count = sum(len(picks) for _, picks in case)
    return cell_count, pick_count


def without_zero_picks(case: Case) -> Case:
    """The case without picks such as `0 3`, which some accepted programs take for the end.

    By the statement they are ignored, so the answer stays the same.
    """
    return tuple((board, tuple(pick for pick in picks if 0 not in pick)) for board, picks in case)


def _random_side(random: Random, most: int, full_size: bool) -> int:
    """The number of rows or of columns: `most` half of the time, or always if `full_size`."""
    other = most if full_size else random.randint(1, most)
    return random.choice([most, other])


def _random_grid(random: Random, size: Size, full_size: bool) -> Board:
    """Few colors and repeated columns make for wins, and for columns that empty together."""
    most_rows, most_columns = size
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


def _random_game(random: Random, size: Size, full_size: bool) -> Game:
    start = _random_grid(random, size, full_size)
    most_picks = 2 * sum(size) if full_size else sum(size)
    board = start
    picks = []
    for _ in range(random.randint(0, most_picks)):
        pick = _random_pick(random, board)
        picks.append(pick)
        board, _ = after_pick(board, pick)
    return start, tuple(picks)


def _random_case(random: Random, game_count: int, size: Size, full_size: bool = False) -> Case:
    return tuple(_random_game(random, size, full_size) for _ in range(game_count))


def _case_with_far_picks(random: Random, size: Size) -> Case:
    """A game that starts with hundreds of picks off the grid.

    What a program finds past the end of its array differs from cell to cell, so it takes many.
    """
    board, picks = _random_game(random, size, full_size=False)
    far = []
    for distance in range(1, 100):
        far += [(1, board.width + distance), (board.height + distance, 1)]
    far.append((99, 99))
    far += [_far_pick(random, board) for _ in range(200)]
    game = board, (*far, *picks)
    return without_zero_picks((game,))


def cases(random: Random) -> Iterator[Case]:
    for number in itertools.count():
        size = LARGEST if number % 8 == 7 else random.choice([(2, 4), (3, 5), (5, 8)])
        yield _random_case(random, random.randint(1, 4), size)
        if number % 16 == 8:
            yield _case_with_far_picks(random, size)


def _spec(*features: str, games: int, size: Size, timed: bool = False) -> CaseSpec:
    """`size` is the most rows and columns. The grids of a timed case have just that many."""

    def generate(random: Random) -> Case:
        case = _random_case(random, games, size, full_size=timed)
        return case if "a pick with one 0" in features else without_zero_picks(case)

    return CaseSpec(features, generate, timed)


TEST_PLAN = (
    _spec("order of rows", "falling", games=1, size=(3, 4)),
    _spec("columns that empty together", "order of rows", games=1, size=(3, 6)),
    _spec("picks after a win", games=3, size=(3, 5)),
    _spec("removing color 0", "printing color 0", games=1, size=(3, 5)),
    _spec("largest grid", games=30, size=LARGEST, timed=True),
    _spec("pick on a lone tile", "pick on an empty cell", games=1, size=(4, 5)),
    _spec("pick above the grid", "pick right of the grid", games=2, size=(4, 6)),
    _spec("row 0", "a pick with one 0", games=1, size=(3, 5)),
    CaseSpec(("pick far off the grid",), partial(_case_with_far_picks, size=(3, 5))),
    _spec("emptied column", games=1, size=(3, 4)),
    _spec("empty row", games=1, size=(4, 4)),
    _spec("win", games=1, size=(2, 3)),
    _spec("column 0", "a pick with one 0", games=2, size=(4, 5)),
    _spec("no picks", "one cell", games=2, size=(2, 3)),
    _spec("emptied column", games=3, size=(1, 12)),
    _spec("falling", games=3, size=(10, 1)),
    _spec("columns that empty together", "picks after a win", games=5, size=(5, 8)),
    _spec("largest grid", "order of rows", "falling", games=1, size=LARGEST),
    _spec("largest grid", "win", games=6, size=LARGEST),
    _spec("largest grid", games=60, size=LARGEST, timed=True),
)
