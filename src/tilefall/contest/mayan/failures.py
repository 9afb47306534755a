"""When a program gets a NOIP Mayan case wrong: smaller cases to try, and what is wrong.

`ours` is the lines of the right output, and `theirs` those of the program's.
"""

from collections.abc import Callable, Iterator, Sequence
from itertools import combinations, islice
from random import Random

from tilefall.contest.mayan import cases
from tilefall.contest.mayan.cases import SMALL_CASE_TILES, Columns
from tilefall.contest.mayan.features import (
    FEATURES,
    answer,
    moves_asked,
    solution,
    swaps_equal_colors,
)
from tilefall.contest.mayan.judge import cascade_pictures
from tilefall.contest.trace import picture
from tilefall.core.board import Board, Cell, Move, Moves, cells
from tilefall.core.play import legal_moves, play
from tilefall.core.words import plural
from tilefall.errors import IllegalMoveError
from tilefall.formats import noip
from tilefall.mayan.rules import runs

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
    # Taking tiles away mostly leaves no solution, and then the mistake no longer shows. So new,
    # smaller cases are tried too, three for each feature of this one.
    features = [name for name, is_present in FEATURES.items() if is_present(case)]
    for tiles in range(3, SMALL_CASE_TILES + 1), range(SMALL_CASE_TILES + 1, 10):
        if case.tiles_left > tiles[-1]:
            yield from cases.cases_with_features(Random(0), features * 3, tiles, tries=1000)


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


def _cause(board: Board, expected: list[Move], given: list[Move]) -> str:
    if len(given) != board.moves:
        return f"wrong number of moves (you print {len(given)}, and n is {board.moves})"
    for number, move in enumerate(given, 1):
        try:
            board = play(board, move)
        except IllegalMoveError as error:
            return f"illegal move (move {number}: {error})"
    if not board.cleared:
        return f"board not cleared ({plural(board.tiles_left, 'tile')} left)"
    if given == expected:
        return "the moves are right, but not their spacing"
    return (
        "not the first solution (yours works, but the expected one comes first by x, then y, then "
        "1 before -1: your program either tries it later or does not see that it works)"
    )


def _move_pictures(
    whose: str, board: Board, moves: Sequence[Move], first_number: int
) -> Iterator[str]:
    for number, move in enumerate(moves, first_number):
        caption = f"{whose} move {number}, {noip.answer([move]).strip()}:"
        try:
            yield "\n".join(cascade_pictures(caption, board, move))
        except IllegalMoveError as why:
            yield f"{caption} {why}"
            return
        board = play(board, move)


def explain(case: Board, ours: list[str], theirs: list[str]) -> Iterator[str]:
    expected = _parse_moves(ours) or []
    given = _parse_moves(theirs)
    if theirs == ["-1"]:
        yield "a solution missed"
    elif given is None:
        yield "the output is neither lines of 'x y g' nor -1"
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
    yield picture(f"The answers part here, after {plural(shared, 'move')}:", board)
    yield from _move_pictures("Expected", board, expected[shared:], shared + 1)
    yield from _move_pictures("Your", board, given[shared : cases.MOST_MOVES], shared + 1)


# Recognizing another reading of the statement

MoveOrder = Callable[[Move], tuple[int, int, bool]]  # a key for sorting


def _stated_order(move: Move) -> tuple[int, int, bool]:
    x, y, direction = move
    return x, y, direction == "left"


def _left_first(move: Move) -> tuple[int, int, bool]:
    x, y, direction = move
    return x, y, direction == "right"


def _by_left_cell(move: Move) -> tuple[int, int, bool]:
    """The order of a program that finds a move to the left when it comes to the cell moved into."""
    x, y, direction = move
    return (x - 1, y, True) if direction == "left" else (x, y, False)


def _first_solution(board: Board, n: int, order: MoveOrder, equal_swaps: bool) -> Moves | None:
    """The first solution in `order`, with or without swaps of equal colors."""
    if not n:
        return ()
    for move in sorted(legal_moves(board), key=order):
        if not equal_swaps and swaps_equal_colors(board, move):
            continue
        after = play(board, move)
        if solution(after, n - 1) is None:  # the compiled search rules most moves out quickly
            continue
        rest = _first_solution(after, n - 1, order, equal_swaps)
        if rest is not None:
            return move, *rest
    return None


def _clears_early(case: Board, theirs: list[str]) -> bool:
    """The lines after the clearing move do not matter, as some programs pad their answer to n."""
    board = case
    for line in theirs[: moves_asked(case) - 1]:
        moves = _parse_moves([line])
        if not moves or moves[0] not in legal_moves(board):
            return False
        board = play(board, moves[0])
        if board.cleared:
            return True
    return False


def disputes(case: Board, theirs: list[str]) -> set[str]:
    """A point is named only if the output is just what the other reading of it gives."""
    if _clears_early(case, theirs):
        return {"clearing early"}
    given = _parse_moves(theirs)
    if given is None or not any(theirs) or tuple(given) == answer(case):
        return set()
    if runs(case.columns):
        return {"a run in the starting board"}

    def is_given_by(*orders: MoveOrder, equal_swaps: bool) -> bool:
        solutions = (_first_solution(case, moves_asked(case), o, equal_swaps) for o in orders)
        return any(tuple(given) == (moves or ()) for moves in solutions)

    points = set()
    if is_given_by(_stated_order, equal_swaps=False):
        points.add("swapping equal colors")
    if is_given_by(_left_first, _by_left_cell, equal_swaps=True):
        points.add("right before left")
    if not points and is_given_by(_left_first, _by_left_cell, equal_swaps=False):
        points = {"swapping equal colors", "right before left"}
    return points
