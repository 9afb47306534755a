"""The solver's advice and its review of a game, in words for the player."""

from functools import lru_cache
from typing import NamedTuple

from tilefall.core.board import rules_of
from tilefall.core.play import Replay
from tilefall.core.words import plural
from tilefall.render.outcomes import moves_needed, tiles_left
from tilefall.render.story import instruction, played_moves
from tilefall.solving.advice import Advice
from tilefall.solving.record import Aim, Known, counts_moves, value
from tilefall.solving.review import Review

_YES = "Yes, the board can still be cleared."
_NO = "No, the board cannot be cleared from here."


class Option(NamedTuple):
    """What the page says and, if there is one, the line that goes with it."""

    text: str
    tone: str  # "yes" if it wins, "no" if it cannot, or "unknown"
    line: Replay | None = None
    aim: Aim = "best"  # which the player keeps by following the line
    label: str = ""  # of the button that switches to it


@lru_cache(maxsize=8)
def instructions(line: Replay) -> list[str]:
    return [instruction(played) for played in played_moves(line)]


def options(advice: Advice) -> list[Option]:
    """One for the aim "best" and, where the player has a choice, a second for "clearing"."""
    if counts_moves(advice.best.game.board):
        return _options_to_clear(advice)
    best, clearing = advice.best, advice.clearing
    if not clearing.line:
        verdict = _no_line(clearing)
        return [Option(f"{verdict.text} {_outlook(best)}", verdict.tone, best.line)]
    if clearing.value >= best.value:
        text = _YES if best.game.score is None else f"{_YES} {_outlook(best)}"
        return [Option(text, "yes", clearing.line, "clearing")]
    assert best.line
    most, fewer = _result(best.line), _result(clearing.line)
    left = plural(best.line.board.tiles_left, "tile")
    leaving = f"{_outlook(best)} It leaves {left}, but the board can still be cleared."
    cleared = f"{_YES} This line clears it, and ends with {fewer}."
    return [
        Option(leaving, "", best.line, "best", f"Best line: {most}"),
        Option(cleared, "yes", clearing.line, "clearing", f"Clearing line: {fewer}"),
    ]


def _no_line(known: Known) -> Option:
    if known.proven:
        return Option(_NO, "no")
    if known.seconds:
        return Option("Time ran out, so it is unknown whether the board can be cleared.", "unknown")
    return Option("It is unknown whether the board can still be cleared.", "unknown")


def _outlook(best: Known) -> str:
    assert best.line
    subject = "The best line" if best.proven else "The best line found"
    if best.line.score is None:
        return f"{subject} leaves {plural(best.line.board.tiles_left, 'tile')}."
    return f"{subject} ends with {_result(best.line)}."


def _options_to_clear(advice: Advice) -> list[Option]:
    best, clearing = advice.best, advice.clearing
    has_target = rules_of(best.game.board).target(best.game.board) is not None
    if best.line and has_target:
        return [Option("Yes, the board can still be cleared on target.", "yes", best.line)]
    if best.line and not advice.undos:
        text = f"{_YES} With this line the game takes {_length(best)}."
        return [Option(text, "yes", best.line)]

    if best.line and advice.shortest and advice.shortest.line:
        shortest = _result(advice.shortest.line)
        text = f"The level can be won in {shortest}, but this way takes {_result(best.line)}."
    elif clearing.line and best.proven:
        text = "The board can still be cleared, but not on target."
    elif clearing.line:
        text = "The board can still be cleared, but time ran out before a way on target was found."
    elif best.proven and not clearing.proven:
        text = f"The target is out of reach. {_no_line(clearing).text}"
    else:
        text = _no_line(clearing).text
    tone = "no" if best.proven or clearing.proven or advice.undos else "unknown"
    if not advice.undos:
        return [Option(text, tone, clearing.line)]

    verb = "brings" if advice.undos == 1 else "bring"
    regained = "the shortest line" if advice.shortest else "the win"
    text += f" {plural(advice.undos, 'Undo')} {verb} {regained} back."
    # While undoing would help, no line is marked until the player asks for it.
    if not clearing.line:
        return [Option(text, tone)]
    return [Option(text, tone), Option(text, tone, clearing.line, "clearing", "Clear it anyway")]


def _length(best: Known) -> str:
    """A length beside the least that is possible, such as "13 moves; at least 12 are needed"."""
    assert best.line
    length = _result(best.line)
    played = len(best.game.moves)
    if best.proven:
        return f"{length}, the fewest possible" + (" from here" if played else "")
    least = -best.upper_bound
    return f"{length}; {moves_needed(int(least))}" if least > played + 1 else length


def _unit(line: Replay) -> str:
    """What a result is counted in."""
    if counts_moves(line.board):
        return "move"
    return "tile" if line.score is None else "point"


def _result(line: Replay) -> str:
    if _unit(line) == "move" and line.board.cleared:
        return plural(len(line.moves), "move")
    if _unit(line) == "point":
        return plural(line.score or 0, "point")
    return tiles_left(line.board.tiles_left)


def followed_text(game: Replay, best: Known) -> str:
    """For a game in which every move was the solver's."""
    text = f"You followed the solver: {_result(game)}."
    if best.line and best.value > value(game):
        text += f" Its best line gives {_result(best.line)}."
    return text


def review_text(game: Replay, review: Review) -> str:
    text = f"You: {_result(game)}. Solver: {_solvers_result(review.best)}."
    if value(game) > review.best.value:
        text += " You beat the solver."
    if review.cost:
        cost = plural(review.cost, _unit(game))
        about = "" if review.proven else "about "
        text += f" Move {review.costliest} cost the most: {about}{cost}."
    elif review.costliest:
        text += f" The win slipped away at move {review.costliest}."
    return text


def _solvers_result(best: Known) -> str:
    if not best.line:
        return "there is no way to win" if best.proven else "no win found in time"
    target = rules_of(best.line.board).target(best.line.board)
    if target and target.exact:
        return _result(best.line)
    if counts_moves(best.line.board):
        return _length(best)
    return _result(best.line) + (", the best possible" if best.proven else "")
