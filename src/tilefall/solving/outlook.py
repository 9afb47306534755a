"""The best that is known from one position, and one search to improve it.

A *result* is in the unit of the question: the points to come, the moves to clear or the tiles left.
It is None where the board has to be cleared and no way is known.
"""

import math
from collections.abc import Callable
from contextlib import closing
from dataclasses import dataclass, replace

from tilefall.core.board import Move, Moves
from tilefall.core.play import Replay, play, replay
from tilefall.core.search import Limits, Question, SearchResult
from tilefall.solving.answer import checked_solution


@dataclass(frozen=True)
class Outlook:
    moves: Moves | None = None  # a line to the end of the game
    result: int | None = None  # of that line
    proven: bool = False  # that no line is better or, without a line, that there is none
    lower_bound: int | None = None  # on the moves to clear


def merit(question: Question, result: int | None) -> float:
    """A result, signed so that more is better."""
    if result is None:
        return -math.inf
    return result if question.goal == "score" else -result


def shortfall(question: Question, result: int | None, best: int | None) -> float:
    """How much worse `result` is than `best`. It is infinite if only `result` is None."""
    if result == best:
        return 0
    return merit(question, best) - merit(question, result)


def question_after(question: Question, move: Move) -> Question:
    """The same question one move later. Its limit on moves may fall below 0."""
    limit = None if question.limit is None else question.limit - 1
    return replace(question, board=play(question.board, move), limit=limit)


def outlook_along(question: Question, line: Replay, played: int = 0) -> Outlook:
    """What the rest of `line` reaches from the position after `played` moves, which is asked about.

    That is nothing if the line stops early, or does not win a puzzle.
    """
    moves = line.moves[played:]
    end = line.board
    if question.must_clear:
        is_on_target = not question.target or question.target.met_by(len(moves))
        return Outlook(moves, len(moves)) if end.cleared and is_on_target else Outlook()
    if not question.rules.is_over(end):
        return Outlook()
    if question.goal == "score":
        assert line.score is not None
        return Outlook(moves, line.score - sum(line.points[:played]))
    return Outlook(moves, end.tiles_left)


def outlook_of(question: Question, moves: Moves | None) -> Outlook:
    """What a line reaches by the plain rules. Raises IllegalMoveError."""
    if moves is None:
        return Outlook()
    return outlook_along(question, replay(question.board, moves, penalty=question.penalty))


def gain(question: Question, after: Question) -> int:
    """What the move from one position to the next adds to a result."""
    if question.must_clear:
        return 1
    if question.goal == "score":
        assert question.rules.scoring
        return question.rules.scoring.points(question.board.tiles_left - after.board.tiles_left)
    return 0


def outlook_through(move: Move, gain: int, after: Outlook) -> Outlook:
    """The best among the lines that begin with `move`, given the outlook `after` it."""
    return Outlook(
        moves=None if after.moves is None else (move, *after.moves),
        result=None if after.result is None else after.result + gain,
        proven=after.proven,
        lower_bound=None if after.lower_bound is None else after.lower_bound + gain,
    )


def evident_outlook(question: Question) -> Outlook:
    """What the rules say without a search."""
    board = question.board
    if question.rules.is_over(board):
        return replace(outlook_of(question, ()), proven=True)
    has_no_move_left = question.limit is not None and question.limit <= 0
    is_hopeless = question.must_clear and question.rules.is_hopeless(board)
    return Outlook(proven=has_no_move_left or is_hopeless)


def merged(question: Question, old: Outlook, new: Outlook) -> Outlook:
    """All that two outlooks from one position say. Of two equal lines, the old one stays."""
    best = new if merit(question, new.result) > merit(question, old.result) else old
    lower_bound = max(old.lower_bound or 0, new.lower_bound or 0) or None
    # Where a puzzle asks for an exact number of moves, every solution is as good as any other.
    is_unbeatable = best.result is not None and (question.exact or best.result == lower_bound)
    return Outlook(best.moves, best.result, old.proven or new.proven or is_unbeatable, lower_bound)


def search(
    question: Question, known: Outlook, limits: Limits, is_enough: Callable[[SearchResult], bool]
) -> tuple[Outlook, float]:
    """Try to beat `known`, until a report of the search `is_enough`.

    Returns the new outlook, and the share of the limits that it took.
    """
    start = SearchResult(known.moves, lower_bound=known.lower_bound)
    with closing(question.rules.search(question, limits, start)) as reports:
        for found in reports:
            # The Mayan search takes no known line, and need not find it again.
            has_met_bound = known.result is not None and known.result == found.lower_bound
            if has_met_bound or is_enough(found):
                break
    if found.moves is None or found.moves != known.moves:
        checked_solution(question, found)
    new = Outlook(found.moves, found.value, found.proven, found.lower_bound)
    return merged(question, known, new), limits.share(found.seconds, found.work)


def is_proven_best(question: Question, moves: Moves, limits: Limits) -> bool:
    """Whether a search within the limits proves that no line is better than `moves`."""
    known = outlook_of(question, moves)
    if known.moves is None:
        return False

    def beats_it(found: SearchResult) -> bool:
        return merit(question, found.value) > merit(question, known.result)

    best = evident_outlook(question)
    if not best.proven:
        best, _ = search(question, known, limits, beats_it)
    return best.proven and best.result == known.result
