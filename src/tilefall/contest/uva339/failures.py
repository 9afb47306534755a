"""When a program gets a UVa 339 case wrong: smaller cases to try, and what is wrong.

`ours` is the lines of the right output, and `theirs` those of the program's.
"""

from collections.abc import Iterator
from gettext import gettext as _

from tilefall.contest.outputs import first_difference
from tilefall.contest.trace import picture
from tilefall.contest.uva339.cases import Case, Game
from tilefall.contest.uva339.judge import after_pick, describe_pick
from tilefall.core.board import Board, cells
from tilefall.formats.uva339 import DIGITS, Pick


def _cuts(length: int) -> Iterator[tuple[int, int]]:
    """Slices to cut out of `length` things: the whole, halves, quarters, down to each one."""
    size = length
    while size:
        for start in range(0, length, size):
            yield start, min(length, start + size)
        size //= 2


def _shifted(place: int, start: int, end: int) -> int:
    """Where row or column `place`, counted from 1, is once the slice start:end is cut out."""
    return place if place <= start else max(1, start, place - (end - start))


def _smaller_games(board: Board, picks: tuple[Pick, ...]) -> Iterator[Game]:
    """The game without color 0, with fewer picks, columns or rows, or with any one pick."""
    unused = [color for color in DIGITS if color not in board.colors]
    if "0" in board.colors and unused:
        recolored = [[unused[0] if tile == "0" else tile for tile in c] for c in board.columns]
        yield Board(tuple(map(tuple, recolored)), board.height), picks
    for start, end in _cuts(len(picks)):
        yield board, picks[:start] + picks[end:]
    for start, end in _cuts(board.width):
        if columns := board.columns[:start] + board.columns[end:]:
            shifted = tuple((row, _shifted(column, start, end)) for row, column in picks)
            yield Board(columns, board.height), shifted
    for start, end in _cuts(board.height):
        if height := board.height - (end - start):
            columns = tuple(column[:start] + column[end:] for column in board.columns)
            shifted = tuple((_shifted(row, start, end), column) for row, column in picks)
            yield Board(columns, height), shifted
    if len(picks) > 1:
        for x, y in cells(board):
            yield board, ((y + 1, x + 1),)


def smaller(case: Case) -> Iterator[Case]:
    for start, end in _cuts(len(case)):
        if fewer_games := case[:start] + case[end:]:
            yield fewer_games
    for index, game in enumerate(case):
        for smaller_game in _smaller_games(*game):
            yield (*case[:index], smaller_game, *case[index + 1 :])


def explain(case: Case, ours: list[str], theirs: list[str]) -> Iterator[str]:
    index = first_difference(ours, theirs)
    grid_number = sum(line.startswith("Grid") for line in ours[: index + 1])
    board, picks = case[grid_number - 1]
    words = _("the outputs part at line {line}, in grid {number}")
    yield words.format(line=index + 1, number=grid_number)
    yield picture(_("Grid {number}, top row first:").format(number=grid_number), board)
    for pick in picks:
        yield describe_pick(board, pick)
        board = after_pick(board, pick)[0]
