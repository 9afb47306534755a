"""Playing either family by its plain rules."""

import operator
from collections.abc import Iterable
from dataclasses import dataclass, replace
from types import ModuleType

from tilefall.board import Board, Move, rules_of
from tilefall.errors import IllegalMoveError, InputError
from tilefall.mayan import rules as mayan
from tilefall.samegame import rules as samegame
from tilefall.samegame import scoring
from tilefall.step import Step, board_after


@dataclass(frozen=True)
class Replay:
    """A line of play: the start and the board after each move, and each move's points.

    `score` includes the bonus and, once no move is left, the penalty. It is None under rules
    without points.
    """

    boards: tuple[Board, ...]
    moves: tuple[Move, ...]
    points: tuple[int, ...]
    score: int | None

    @property
    def board(self) -> Board:
        """The last board."""
        return self.boards[-1]


def _family(board: Board) -> ModuleType:
    return mayan if rules_of(board).family == "mayan" else samegame


def _well_formed(board: Board, move: Move) -> Move:
    """`move` as a tuple of plain values, with the contest's 1 and -1 turned into words."""
    is_mayan = _family(board) is mayan
    try:
        x, y, *rest = move
        cell = operator.index(x), operator.index(y)
        if not is_mayan and not rest:
            return cell
        (direction,) = rest
        direction = {1: "right", -1: "left"}.get(direction, direction)
        if is_mayan and direction in mayan.DIRECTIONS:
            return (*cell, direction)
    except (TypeError, ValueError):
        pass
    form = "(x, y, 'right'|'left'|'up'|'down')" if is_mayan else "(x, y)"
    raise InputError(f"a move under {board.rules} rules is {form}, not {move!r}")


def legal_moves(board: Board) -> list[Move]:
    """The legal moves, sorted. A SameGame group is listed once, by its leftmost, lowest tile."""
    return _family(board).legal_moves(board)


def steps(board: Board, move: Move) -> list[Step]:
    """What happens during `move`, in order. A fall or close that moves nothing is left out."""
    return [
        replace(step, cells=tuple(sorted(step.cells))) if step.kind == "remove" else step
        for step in _family(board).steps(board, _well_formed(board, move))
        if step.cells or step.moved
    ]


def play(board: Board, move: Move) -> Board:
    """The board after `move`. Raises IllegalMoveError, saying why, if the rules forbid it."""
    return board_after(board, _family(board).steps(board, _well_formed(board, move)))


def replay(board: Board, moves: Iterable[Move], *, penalty: str = "none") -> Replay:
    """Play `moves` in order and score them. An error names the first move at fault."""
    scoring.check_penalty(penalty)
    boards, played, points = [board], [], []
    for number, move in enumerate(moves, 1):
        try:
            boards.append(play(boards[-1], move))
        except (IllegalMoveError, InputError) as error:
            raise type(error)(f"move {number}: {error}") from None
        played.append(_well_formed(board, move))
        points.append(scoring.points(board, boards[-2].tiles_left - boards[-1].tiles_left))
    score = None
    if rules_of(board).subtract is not None:
        over = not any(samegame.groups(boards[-1]))
        score = sum(points) + (scoring.final_points(boards[-1], penalty) if over else 0)
    return Replay(tuple(boards), tuple(played), tuple(points), score)
