"""When a program gets a NOIP Mayan case wrong: smaller cases to try, and what is wrong.

`ours` is the lines of the right output, and `theirs` those of the program's.
"""

from collections.abc import Iterator, Sequence
from gettext import gettext as _
from gettext import ngettext
from itertools import combinations, islice

from tilefall.contest.mayan import cases
from tilefall.contest.mayan.answers import answer, moves_asked
from tilefall.contest.mayan.cases import Columns
from tilefall.contest.mayan.judge import cascade_pictures
from tilefall.contest.trace import picture
from tilefall.core.board import Board, Cell, Move, cells
from tilefall.core.play import legal_moves, play
from tilefall.formats import noip

# Shrinking


def _without(board: Board, removed: Sequence[Cell]) -> Columns:
    return [
        [tile for y, tile in enumerate(column) if (x, y) not in removed]
        for x, column in enumerate(board.columns)
    ]


def _reductions(case: Board) -> Iterator[tuple[Columns, int]]:
    """Tiles and an n, with one move fewer or without some of the tiles. Not all are valid."""
    n = moves_asked(case)
    if n > 1:
        if moves := answer(case):
            yield play(case, moves[0]).columns, n - 1
        yield case.columns, n - 1
    tiles = list(cells(case))
    by_color = [[cell for cell in tiles if case[cell] == color] for color in case.colors]
    for whole_color in by_color:
        yield _without(case, whole_color), n
    for tile in tiles:
        yield _without(case, [tile]), n
    for whole_color in by_color:
        for three in islice(combinations(whole_color, 3), 20):
            yield _without(case, three), n


def smaller(case: Board) -> Iterator[Board]:
    # A user's case may skip color numbers and fail for just that reason, so it keeps its numbers.
    skips_colors = cases.renumbered(case) != case
    for columns, n in _reductions(case):
        if reduced := cases.valid_case(columns, n):
            yield reduced if skips_colors else cases.renumbered(reduced)


# Explaining

_DIRECTIONS = {"1": "right", "-1": "left"}


def _parse_moves(lines: list[str]) -> list[Move] | None:
    """The moves in an output, of which -1 has none. None if a line is not in the form `x y g`."""
    if lines == ["-1"]:
        return []
    try:
        rows = [line[:99].split() for line in lines if line]  # a line may be megabytes long
        return [(int(x), int(y), _DIRECTIONS[g]) for x, y, g in rows]
    except (ValueError, KeyError):
        return None


def _objection(board: Board, move: Move) -> str | None:
    if move in legal_moves(board):
        return None
    x, y, _direction = move
    if board[x, y]:
        return _("({x}, {y}) would leave the board").format(x=x, y=y)
    return _("there is no tile at ({x}, {y})").format(x=x, y=y)


def _cause(board: Board, expected: list[Move], given: list[Move]) -> str:
    if len(given) != board.moves:
        words = _("wrong number of moves (it prints {count}, and n is {n})")
        return words.format(count=len(given), n=board.moves)
    for number, move in enumerate(given, 1):
        if why := _objection(board, move):
            return _("illegal move (move {number}: {why})").format(number=number, why=why)
        board = play(board, move)
    if count := board.tiles_left:
        return ngettext(
            "board not cleared ({count} tile left)", "board not cleared ({count} tiles left)", count
        ).format(count=count)
    if given == expected:
        return _("the moves are right, but not their spacing")
    return _(
        "not the first solution (this one works, but the expected one comes first by x, then y, "
        "then 1 before -1: the program either tries it later or does not see that it works)"
    )


def _move_pictures(
    heading: str, board: Board, moves: Sequence[Move], first_number: int
) -> Iterator[str]:
    for number, move in enumerate(moves, first_number):
        caption = heading.format(number=number, move=noip.answer([move]).strip())
        if why := _objection(board, move):
            yield f"{caption} {why}"
            return
        yield "\n".join(cascade_pictures(caption, board, move))
        board = play(board, move)


def explain(case: Board, ours: list[str], theirs: list[str]) -> Iterator[str]:
    expected = _parse_moves(ours) or []
    given = _parse_moves(theirs)
    if theirs == ["-1"]:
        yield _("a solution missed")
    elif given is None:
        yield _("the output is neither lines of 'x y g' nor -1")
    else:
        yield _cause(case, expected, given)

    given = given or []
    board = case
    shared = 0  # moves at the start of both answers
    for expected_move, given_move in zip(expected, given, strict=False):
        if expected_move != given_move:
            break
        board = play(board, expected_move)
        shared += 1
    caption = ngettext(
        "The answers part here, after {count} move:",
        "The answers part here, after {count} moves:",
        shared,
    )
    yield picture(caption.format(count=shared), board)
    for heading, moves in [
        (_("Expected move {number}, {move}:"), expected),
        (_("The program's move {number}, {move}:"), given),
    ]:
        yield from _move_pictures(heading, board, moves[shared : cases.MOST_MOVES], shared + 1)
