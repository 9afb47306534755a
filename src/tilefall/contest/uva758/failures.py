"""When a program gets a UVa 758 case wrong: smaller cases to try, and what is wrong.

`ours` is the lines of the right output, and `theirs` those of the program's.
"""

from collections.abc import Iterator
from gettext import gettext as _
from itertools import product

from tilefall.contest.outputs import first_difference
from tilefall.contest.trace import picture
from tilefall.contest.uva758.cases import Case, filler_color, full_board, game_boards
from tilefall.core.board import Board
from tilefall.formats.uva758 import HEIGHT, WIDTH

_PATCH_SIZES = (15, 10), (8, 10), (15, 5), (4, 5), (2, 2), (1, 1)  # width and height


def _with_filler(board: Board, xs: range, ys: range) -> Board:
    return full_board(
        lambda x, y: filler_color(x, y) if x in xs and y in ys else board.columns[x][y]
    )


def smaller(case: Case) -> Iterator[Case]:
    """A board cannot shrink, so patches of it are filled with a pattern that has no group."""
    if len(case) > 1:
        for index in range(len(case)):
            yield case[:index] + case[index + 1 :]
    for width, height in _PATCH_SIZES:
        for index, board in enumerate(case):
            for x, y in product(range(0, WIDTH, width), range(0, HEIGHT, height)):
                patched = _with_filler(board, range(x, x + width), range(y, y + height))
                # Once tiles fall the pattern has groups too, which can make the game longer.
                if patched != board and len(game_boards(patched)) <= len(game_boards(board)):
                    yield (*case[:index], patched, *case[index + 1 :])


def explain(case: Case, ours: list[str], theirs: list[str]) -> Iterator[str]:
    index = first_difference(ours, theirs)
    headings = [at for at, line in enumerate(ours[: index + 1]) if line.startswith("Game")]
    game_number = len(headings)
    boards = game_boards(case[game_number - 1])
    moves_played = sum(line.startswith("Move") for line in ours[headings[-1] : index])
    words = _("the outputs part at line {line}, in game {number}")
    yield words.format(line=index + 1, number=game_number)
    yield picture(_("The board before that line:"), boards[moves_played])
    if moves_played + 1 < len(boards):
        yield picture(_("After the expected move:"), boards[moves_played + 1])
