"""Checking an answer to a question by the plain rules.

`solve` checks its own searches here before anyone sees their answers, and `verify` checks other
people's solutions here, so both hold an answer to the same standard.
"""

from collections.abc import Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass

from tilefall.core.board import Board, Moves, rules_of
from tilefall.core.claims import FINAL_POINTS, IS_OVER, LENGTH, Claim, Statement
from tilefall.core.play import Replay, replay
from tilefall.core.search import Question, SearchResult
from tilefall.errors import IllegalMoveError, InputError, WrongAnswerError

Facts = Mapping[str, object]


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


def facts_of(line: Replay) -> Facts:
    """The true value of each fact about a line that a statement can name."""
    end = line.board
    return {
        "score": line.score,
        "cleared": end.cleared,
        "tiles_left": end.tiles_left,
        LENGTH: len(line.moves),
        IS_OVER: rules_of(end).is_over(end),
        FINAL_POINTS: None if line.score is None else line.score - sum(line.points),
    }


def unmet_demand(question: Question, line: Replay) -> str | None:
    """Why a legal line is no answer to the question, or None if it is one."""
    if question.must_clear and not line.board.cleared:
        return "the moves do not clear the board"
    if question.target and not question.target.met_by(len(line.moves)):
        return f"the puzzle asks for {question.target}"
    return None


def false_statement(statements: Iterable[Statement], facts: Facts) -> str | None:
    """The first statement that the facts contradict, in words. Those on other facts pass."""
    for statement in statements:
        if _is_false(statement, facts):
            where = f", on line {statement.line}," if statement.line else ""
            return f"{_in_words(statement)}{where} is wrong"
    return None


def _is_false(statement: Statement, facts: Facts) -> bool:
    if statement.fact == "lower_bound":  # no replay can confirm a bound, but one can refute it
        bound, length = statement.value, facts[LENGTH]
        assert isinstance(bound, int) and isinstance(length, int)
        return bool(facts["cleared"]) and length < bound
    return statement.fact in facts and statement.value != facts[statement.fact]


def _in_words(statement: Statement) -> str:
    fact, value, _ = statement
    if fact == "cleared":
        return f"the claim that the board is {'cleared' if value else 'not cleared'}"
    if fact == IS_OVER:
        return f"the claim that the game is {'over' if value else 'not over'}"
    if fact == "tiles_left":
        return f"the claim of {value} tiles left"
    if isinstance(value, int):
        return f"the claimed {fact.replace('_', ' ')} {value}"
    return f"the {fact}"


def claimed_penalty(board: Board, claim: Claim) -> str:
    """Of the penalties that a solution may mean, the first that gives the ending that it states."""
    if not claim.penalties or not rules_of(board).scoring:
        return "none"
    ending = [each for each in claim.statements if each.fact == FINAL_POINTS]
    with suppress(IllegalMoveError, InputError):  # whoever plays the moves reports those
        for penalty in claim.penalties:
            line = replay(board, claim.moves or (), penalty=penalty)
            if not false_statement(ending, facts_of(line)):
                return penalty
    return claim.penalties[0]


def checked_solution(question: Question, result: SearchResult) -> Solution:
    """A search's result as a Solution. Raises WrongAnswerError if the rules do not bear it out."""
    try:
        line = replay(question.board, result.moves or (), penalty=question.penalty)
        fault = _fault_of_search(question, result, line)
    except (IllegalMoveError, InputError) as error:
        fault = f"illegal {error}"
    if fault:
        raise WrongAnswerError(f"the search's answer fails: {fault}", str(question.board))
    has_no_line = result.moves is None and question.must_clear
    return Solution(
        moves=None if has_no_line else line.moves,
        score=line.score,
        cleared=line.board.cleared,
        tiles_left=line.board.tiles_left,
        proven=result.proven,
        seconds=result.seconds,
        lower_bound=result.lower_bound,
    )


def _fault_of_search(question: Question, result: SearchResult, line: Replay) -> str | None:
    if result.moves is None:
        if result.proven and not question.must_clear:
            return "the line is missing"
        return None
    statements = [Statement(IS_OVER, True)]
    if result.value is not None:
        statements.append(Statement(_fact_optimized(question), result.value))
    if result.lower_bound is not None:
        statements.append(Statement("lower_bound", result.lower_bound))
    return unmet_demand(question, line) or false_statement(statements, facts_of(line))


def _fact_optimized(question: Question) -> str:
    if question.must_clear:
        return LENGTH
    return "score" if question.goal == "score" else "tiles_left"
