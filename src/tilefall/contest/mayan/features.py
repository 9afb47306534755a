"""What a NOIP Mayan input puts to the test: crossing runs, a cascade, the order of moves, and more.

It is not enough that such a thing occurs, since a program with that mistake may still print the
right answer. So a case has a feature only if the answer depends on it:

- For a rule of the game, the answer is replayed with that rule wrong. If it then does not clear the
  board, a program with the mistake cannot print it.
- For the order of moves, a move that a wrong order tries first must also lead to a solution.
"""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from functools import lru_cache, partial
from typing import NamedTuple

from tilefall.contest.mayan.judge import mayan_answer
from tilefall.core.board import Board, Cell, Move, Moves
from tilefall.core.play import legal_moves, play
from tilefall.core.step import DIRECTIONS, Grid, remove
from tilefall.formats.noip import CONTEST_COLORS, HEIGHT
from tilefall.mayan.rules import runs, swap

_ACROSS = DIRECTIONS["right"]
_UP = DIRECTIONS["up"]


class AnswerMove(NamedTuple):
    before: Board
    move: Move
    moves_left: int  # after this one


def moves_asked(case: Board) -> int:
    """The statement's n."""
    return case.moves or 1


@lru_cache(maxsize=256)
def solution(board: Board, n: int) -> Moves | None:
    """The first solution of exactly `n` moves."""
    if not n:
        return () if board.cleared else None
    return mayan_answer(replace(board, moves=n))


def answer(case: Board) -> Moves:
    """The moves that the contest expects; none if the answer is -1."""
    return solution(case, moves_asked(case)) or ()


def answer_moves(case: Board) -> Iterator[AnswerMove]:
    board = case
    for number, move in enumerate(answer(case), 1):
        yield AnswerMove(board, move, moves_asked(case) - number)
        board = play(board, move)


def swaps_equal_colors(board: Board, move: Move) -> bool:
    x, y, direction = move
    dx, _ = DIRECTIONS[direction]
    return board[x, y] == board[x + dx, y]


# The order of moves


def _has_rival(case: Board, is_rival: Callable[[Move, Move], bool]) -> bool:
    """Whether a rival of one of the answer's moves also leads to a solution."""
    return any(
        is_rival(move, other) and solution(play(board, other), moves_left) is not None
        for board, move, moves_left in answer_moves(case)
        for other in legal_moves(board)
    )


def _is_lower(move: Move, other: Move) -> bool:
    return other[1] < move[1]


def _is_same_tile_the_other_way(move: Move, other: Move) -> bool:
    return other != move and other[:2] == move[:2]


def _goes_left_from_the_same_column(move: Move, other: Move) -> bool:
    """At any height, as some programs try a column's moves to the left with the column before."""
    return other[0] == move[0] and move[2] == "right" and other[2] == "left"


# The rules of the game


def _segments(grid: Grid, size: int, ways: Iterable[Cell] = (_ACROSS, _UP)) -> list[set[Cell]]:
    """Every stretch of `size` tiles of one color. A run of four holds two stretches of three."""
    colors = {
        (x, y): color for x, column in enumerate(grid) for y, color in enumerate(column) if color
    }
    segments = (
        {(x + dx * k, y + dy * k) for k in range(size)} for dx, dy in ways for x, y in colors
    )
    return [segment for segment in segments if len(set(map(colors.get, segment))) == 1]


def _runs_without_crossing(grid: Grid, first: Cell) -> set[Cell]:
    """A mistake: the runs in the direction `first` go, and a run that crosses one of them stays."""
    removed = set[Cell]().union(*_segments(grid, 3, [first]))
    return removed.union(*(segment for segment in _segments(grid, 3) if not segment & removed))


def _runs_of_one_color(grid: Grid, by_rows: bool) -> set[Cell]:
    """A mistake: only the color that a scan of the board meets first has its runs removed."""
    in_runs = runs(grid)
    if not in_runs:
        return set()
    first_x, first_y = min(in_runs, key=lambda cell: cell[::-1] if by_rows else cell)
    return {(x, y) for x, y in in_runs if grid[x][y] == grid[first_x][first_y]}


def _runs_cut_short(grid: Grid, longest: int) -> set[Cell]:
    """A mistake: only the first `longest` tiles of a run go."""
    last_tiles = {max(segment) for segment in _segments(grid, longest + 1)}
    return runs(grid) - last_tiles


def _answer_fails(
    case: Board,
    find_runs: Callable[[Grid], set[Cell]] = runs,
    most_removals: int = 99,
    removes_in_mid_fall: bool = False,
) -> bool:
    """Whether the answer fails to clear the board under mistaken rules.

    After a move, they remove the tiles that `find_runs` gives, at most `most_removals` times. With
    `removes_in_mid_fall`, they also remove runs before anything has fallen.
    """
    if not answer(case):
        return False
    grid: Grid = case.columns
    for x, y, direction in answer(case):
        if y >= len(grid[x]):  # the tile to be moved is not there
            return True
        dx, _ = DIRECTIONS[direction]
        grid = swap(grid, (x, y), (x + dx, y)).after
        matched = set[Cell]().union(*_segments(grid, 3)) if removes_in_mid_fall else set()
        grid = _remove_and_fall(grid, matched)
        for _ in range(most_removals):
            matched = find_runs(grid)
            if not matched:
                break
            grid = _remove_and_fall(grid, matched)
    return any(grid)


def _remove_and_fall(grid: Grid, cells: set[Cell]) -> Grid:
    return tuple(tuple(filter(None, column)) for column in remove(grid, cells).after)


def _needs_crossing_runs(case: Board) -> bool:
    return all(
        _answer_fails(case, partial(_runs_without_crossing, first=way)) for way in (_ACROSS, _UP)
    )


def _needs_two_runs_at_once(case: Board) -> bool:
    return all(
        _answer_fails(case, partial(_runs_of_one_color, by_rows=by_rows))
        for by_rows in (False, True)
    )


def _has_full_column(case: Board) -> bool:
    """A program that misses the 0 after a full column misreads the columns that follow."""
    return bool(answer(case)) and any(len(column) == HEIGHT for column in case.columns[:-1])


FEATURES: dict[str, Callable[[Board], object]] = {
    "solvable": answer,
    "answer -1": lambda case: not answer(case),
    "bottom row only": lambda case: max(map(len, case.columns)) == 1,
    "move to the left": lambda case: any(direction == "left" for _, _, direction in answer(case)),
    "x before y": partial(_has_rival, is_rival=_is_lower),
    "tile that could go either way": partial(_has_rival, is_rival=_is_same_tile_the_other_way),
    "cascade": partial(_answer_fails, most_removals=1),
    "long cascade": partial(_answer_fails, most_removals=2),
    "crossing runs": _needs_crossing_runs,
    "two runs at once": _needs_two_runs_at_once,
    "long run": partial(_answer_fails, find_runs=partial(_runs_cut_short, longest=3)),
    "run of five": partial(_answer_fails, find_runs=partial(_runs_cut_short, longest=4)),
    "no removal in mid-fall": partial(_answer_fails, removes_in_mid_fall=True),
    "full column": _has_full_column,
    "ten colors": lambda case: answer(case) and len(case.colors) == len(CONTEST_COLORS),
    "swapping equal colors": lambda case: any(
        swaps_equal_colors(board, move) for board, move, _ in answer_moves(case)
    ),
    "clearing early": lambda case: any(solution(case, n) for n in range(1, moves_asked(case))),
    "right before left": partial(_has_rival, is_rival=_goes_left_from_the_same_column),
}

# The points on which accepted programs differ, each with the reason for our reading.
DISPUTED = {
    "swapping equal colors": "By the statement, that is a legal way to spend a move.",
    "clearing early": "The statement asks for exactly n moves, so fewer are no solution.",
    "right before left": "The statement orders moves by x, then y, then 1 before -1.",
    "a run in the starting board": "The statement rules it out; here it waits for the first move.",
}
