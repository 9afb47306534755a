"""Playing any game by its plain rules."""

import operator
from collections.abc import Iterable
from dataclasses import dataclass, replace

from tilefall.core.board import Board, Move, Moves, color_counts, rules_of
from tilefall.core.scoring import check_penalty
from tilefall.core.step import DIRECTIONS, Step, board_after
from tilefall.errors import IllegalMoveError, InputError


@dataclass(frozen=True)
class Replay:
    """A line of play: the start and the board after each move, and each move's points.

    Once no move is left, `score` includes the bonus and the penalty. It is None under rules
    without points.
    """

    boards: tuple[Board, ...]
    moves: Moves
    points: tuple[int, ...]
    score: int | None

    @property
    def board(self) -> Board:
        """The last board."""
        return self.boards[-1]


def well_formed(board: Board, move: Move) -> Move:
    """`move` as a tuple of plain values, with the contest's 1 and -1 turned into words."""
    needs_direction = bool(rules_of(board).directions)
    try:
        x, y, *rest = move
        cell = operator.index(x), operator.index(y)
        if not needs_direction and not rest:
            return cell
        (direction,) = rest
        direction = {1: "right", -1: "left"}.get(direction, direction)
        if needs_direction and direction in DIRECTIONS:
            return (*cell, direction)
    except (TypeError, ValueError):
        pass
    form = "(x, y, 'right'|'left'|'up'|'down')" if needs_direction else "(x, y)"
    raise InputError(f"a move under {board.rules} rules is {form}, not {move!r}")


def legal_moves(board: Board) -> list[Move]:
    """The legal moves, sorted. A SameGame group is listed once, by its leftmost, lowest tile."""
    return list(rules_of(board).choices(board))


def steps(board: Board, move: Move) -> list[Step]:
    """What happens during `move`, in order. A fall or close that moves nothing is left out."""
    return [
        replace(step, cells=tuple(sorted(step.cells))) if step.kind == "remove" else step
        for step in rules_of(board).steps(board, well_formed(board, move))
        if step.cells or step.moved
    ]


def play(board: Board, move: Move) -> Board:
    """The board after `move`. Raises IllegalMoveError, saying why, if the rules forbid it."""
    return board_after(board, rules_of(board).steps(board, well_formed(board, move)))


def replay(board: Board, moves: Iterable[Move], *, penalty: str = "none") -> Replay:
    """Play `moves` in order and score them. An error names the first move at fault."""
    check_penalty(penalty)
    rules = rules_of(board)
    boards = [board]
    played = []
    points = []
    for number, move in enumerate(moves, 1):
        try:
            boards.append(play(boards[-1], move))
        except (IllegalMoveError, InputError) as error:
            raise type(error)(f"move {number}: {error}") from None
        played.append(well_formed(board, move))
        removed = boards[-2].tiles_left - boards[-1].tiles_left
        points.append(rules.scoring.points(removed) if rules.scoring else 0)
    score = None
    if rules.scoring:
        score = sum(points)
        if rules.is_over(boards[-1]):
            score += rules.scoring.final_points(color_counts(boards[-1]).values(), penalty)
    return Replay(tuple(boards), tuple(played), tuple(points), score)


def is_unfinished(board: Board) -> bool:
    """Whether `board` is from a game that is played to its end, and has not reached it."""
    rules = rules_of(board)
    return not rules.puzzle and not rules.is_over(board)
