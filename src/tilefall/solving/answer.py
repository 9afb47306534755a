"""A search's answer, which nobody sees before the plain rules have replayed it."""

from dataclasses import dataclass

from tilefall.core.board import Moves
from tilefall.core.play import Replay, replay
from tilefall.core.search import Question, SearchResult
from tilefall.errors import IllegalMoveError, InputError, WrongAnswerError


@dataclass(frozen=True)
class Solution:
    """A solver's answer, replayed by the plain rules.

    `moves` is None when the board has to be cleared and no way was found; `proven` then says that
    there is none. `score` is None under rules without points. `seconds` leaves out compilation.
    No line shorter than `lower_bound` clears the board, if the search was for the fewest moves.
    """

    moves: Moves | None
    score: int | None
    cleared: bool
    tiles_left: int
    proven: bool
    seconds: float
    lower_bound: int | None = None


def _fault(question: Question, found: SearchResult, line: Replay) -> str | None:
    length, end = len(line.moves), line.board
    if found.moves is None:
        return "is missing" if found.proven and not question.must_clear else None
    if not question.must_clear:
        value = line.score if question.goal == "score" else end.tiles_left
        if not question.rules.is_over(end):
            return "stops before the game is over"
    else:
        value = length
        if not end.cleared:
            return "does not clear the board"
        if question.target and not question.target.met_by(length):
            return f"does not have {question.target}"
        if length < (found.lower_bound or 0):
            return f"is shorter than the {found.lower_bound} moves that it held to be needed"
    return None if found.value in (None, value) else f"is worth {value}, not {found.value}"


def checked(question: Question, found: SearchResult) -> Solution:
    """Raises WrongAnswerError unless the plain rules bear out all that `found` says of its line."""
    try:
        line = replay(question.board, found.moves or (), penalty=question.penalty)
        fault = _fault(question, found, line)
    except (IllegalMoveError, InputError) as error:
        fault = f"is illegal at {error}"
    if fault:
        raise WrongAnswerError(f"the search's line {fault}", str(question.board))
    moves = None if found.moves is None and question.must_clear else line.moves
    facts = line.score, line.board.cleared, line.board.tiles_left
    return Solution(moves, *facts, found.proven, found.seconds, found.lower_bound)
