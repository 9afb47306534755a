"""Deciding whether a Mayan puzzle has only one solution, apart from the order of its moves.

Two consecutive moves *commute* if they give the same board in either order. The *reorderings* of a
line are all that it becomes by exchanging such moves, itself included. They count as one solution.

A swap can be named by either of its tiles. Lines here name it by the left or lower one.
"""

from collections import defaultdict
from collections.abc import Callable
from functools import lru_cache, reduce
from itertools import accumulate, pairwise

from tilefall.core.board import Board, Move, Moves
from tilefall.core.play import play
from tilefall.core.search import outcome
from tilefall.core.step import DIRECTIONS
from tilefall.mayan.search.deepening import other_solution

# The generator asks about many boards whose solutions differ only in the first move.
_play = lru_cache(1024)(play)


def is_unique(
    board: Board, line: Moves, alive: Callable[[], bool], refuted: set[object] | None = None
) -> bool:
    """Whether every solution as short as `line` is a reordering of it.

    Any other solution follows some reordering for a while, perhaps for no move at all, and then
    makes a move that no reordering makes there. So it is enough to search for such a branch after
    each prefix of each reordering. `other_solution` may pass over some solutions, but never all:
    of the shortest others, it cannot miss the first of those that branch off latest.

    Searches that find nothing are added to `refuted`, so that later calls can skip them.
    The answer is also False if `alive()` turns false.
    """
    if refuted is None:
        refuted = set()
    next_moves: dict[Moves, set[Move]] = defaultdict(set)
    for reordering in _reorderings(board, line):
        for k, move in enumerate(reordering):
            next_moves[reordering[:k]].add(move)

    for prefix in sorted(next_moves, key=len, reverse=True):  # the shallow searches first
        reached = reduce(_play, prefix, board)
        question = reached, len(line) - len(prefix), frozenset(next_moves[prefix])
        if question not in refuted:
            found = outcome(other_solution(*question), alive)
            if found.moves is not None or not found.proven:
                return False
            refuted.add(question)
    return True


def first_reordering(board: Board, line: Moves) -> Moves:
    """The one that comes first in the contest's order, as the solver would give it."""
    return min(_reorderings(board, line), key=_contest_order)


def commute(board: Board, first: Move, second: Move) -> bool:
    """Whether two consecutive moves of a solution give the same board in the other order."""
    return _leads_to(board, (second, first), _play(_play(board, first), second))


def _contest_order(line: Moves) -> list[tuple[int, int, int]]:
    return [(x, y, list(DIRECTIONS).index(direction)) for x, y, direction in line]


def _reorderings(board: Board, line: Moves) -> set[Moves]:
    found = {line}
    frontier = [line]
    while frontier:
        order = frontier.pop()
        boards = list(accumulate(order, _play, initial=board))
        for k, (first, second) in enumerate(pairwise(order)):
            exchanged = (*order[:k], second, first, *order[k + 2 :])
            if exchanged not in found and commute(boards[k], first, second):
                found.add(exchanged)
                frontier.append(exchanged)
    return found


def _leads_to(board: Board, moves: Moves, goal: Board) -> bool:
    for move in moves:
        if not is_playable(board, move):
            return False
        board = _play(board, move)
    return board == goal


def is_playable(board: Board, move: Move) -> bool:
    """Whether a move from a solution is legal here too, and names no swap by its right tile."""
    x, y, direction = move
    if board[x, y] is None:
        return False
    if direction == "left":
        return board[x - 1, y] is None
    return direction == "right" or board[x, y + 1] is not None
