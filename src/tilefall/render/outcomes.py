"""The words for a result: how a line ends, and how sure a search is that it is the best.

formats/transcript.py reads the sentences of `ending` back, so the two change together.
"""

from typing import TYPE_CHECKING

from tilefall.core.board import Board, rules_of
from tilefall.core.play import Replay, is_unfinished
from tilefall.core.search import Question
from tilefall.core.words import plural, printable

if TYPE_CHECKING:
    from tilefall.solving.answer import Solution


def tiles_left(count: int) -> str:
    return f"{plural(count, 'tile')} left"


def moves_needed(lower_bound: int) -> str:
    """Such as "at least 12 are needed", to follow a number of moves."""
    return f"at least {lower_bound} {'is' if lower_bound == 1 else 'are'} needed"


def why_hopeless(board: Board, limit: int | None = None) -> str:
    """Such as ", as color a has only 2 tiles". It is empty if only a search shows it."""
    obstacle = rules_of(board).obstacle(board, limit)
    return printable(f", as {obstacle}") if obstacle else ""


def ending(line: Replay) -> str:
    """How the line ends, such as "Cleared in 52 moves. Score 3215, with a bonus of 1000."."""
    end = line.board
    moves = plural(len(line.moves), "move")
    if end.cleared:
        text = f"Cleared in {moves}."
    elif is_unfinished(end):
        text = f"{tiles_left(end.tiles_left)} after {moves}, with more to play."
    else:
        text = f"{tiles_left(end.tiles_left)} after {moves}."
    if line.score is None:
        return text
    final_points = line.score - sum(line.points)
    if not final_points:
        return f"{text} Score {line.score}."
    kind = "bonus" if final_points > 0 else "penalty"
    return f"{text} Score {line.score}, with a {kind} of {abs(final_points)}."


def summary(line: Replay) -> str:
    """The ending as part of a sentence, such as "score 3215, 52 moves, cleared"."""
    end = line.board
    parts = [] if line.score is None else [f"score {line.score}"]
    parts.append(plural(len(line.moves), "move"))
    parts.append("cleared" if end.cleared else tiles_left(end.tiles_left))
    if is_unfinished(end):
        parts.append("the game is not over")
    return ", ".join(parts)


def headline(line: Replay, is_best: bool = False, played: int = 0) -> str:
    """The result by the rules' own measure, such as "16 moves, the fewest possible".

    `is_best` says that no line does better. The first `played` moves are not counted.
    """
    end = line.board
    rules = rules_of(end)
    moves = plural(len(line.moves) - played, "more move" if played else "move")
    fewest = ", the fewest possible" if is_best else ""
    if line.score is not None:
        most = ", the most possible" if is_best else ""
        return f"{plural(line.score, 'point')}{most}"
    if not end.cleared:
        return f"{tiles_left(end.tiles_left)}{fewest}"
    if rules.puzzle or rules.default_goal == "moves":
        return f"{moves}{fewest}"
    return f"Cleared in {moves}"


def certainty(question: Question, answer: "Solution") -> str:
    """What the search proved of its answer, such as "Proven: the fewest moves."."""
    if not question.must_clear:
        best = "highest score" if question.goal == "score" else "fewest tiles left"
        if answer.proven:
            return f"Proven: the {best} possible."
        return f"The {best} found; not proven."
    if answer.moves is None:
        return _no_solution(question, answer)
    if answer.proven and question.exact:
        return f"Proven: the first of {question.target}."
    if answer.proven:
        return question.rules.with_caveat("Proven: the fewest moves.")
    length = len(answer.moves)
    if answer.lower_bound is not None and answer.lower_bound < length:
        return f"Not proven: {plural(length, 'move')}; {moves_needed(answer.lower_bound)}."
    return "A solution, not proven to be the first."


def _no_solution(question: Question, answer: "Solution") -> str:
    limit = ""
    if target := question.target:
        limit = f" {'of exactly' if target.exact else 'within'} {plural(target.moves, 'move')}"
    if answer.proven:
        reason = why_hopeless(question.board, question.limit)
        return question.rules.with_caveat(f"Proven: there is no solution{limit}{reason}.")
    length = f" of at least {plural(answer.lower_bound, 'move')}" if answer.lower_bound else ""
    not_found = f"No solution{limit} was found in the time; there may be one{length}."
    return question.rules.with_caveat(not_found)
