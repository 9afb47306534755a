"""A reviewed game as a table for the terminal, with a row for each move."""

from collections.abc import Iterator, Sequence

from tilefall.core.search import Question
from tilefall.core.words import plural
from tilefall.render.story import move_title
from tilefall.solving.reviewing import ReviewedMove


def cost_lines(question: Question, moves: Sequence[ReviewedMove]) -> Iterator[str]:
    rows = [("", "move", "in reach", "cost", "better")]
    for number, move in enumerate(moves, 1):
        in_reach = "-" if move.in_reach is None else str(move.in_reach)
        better = "" if move.cost == 0 else move_title(move.best)
        rows.append((f"{number}.", move_title(move.move), in_reach, _cost(move), better))
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    for row in rows:
        cells = zip(row, "><>><", widths, strict=True)
        yield "  ".join(f"{text:{side}{width}}" for text, side, width in cells).rstrip()
    yield from _conclusion(question, moves)


def _cost(move: ReviewedMove) -> str:
    if move.cost is None:
        return "the win" if move.proven else "the win?"
    return str(move.cost) if move.proven else f"~{move.cost}"


def _conclusion(question: Question, moves: Sequence[ReviewedMove]) -> Iterator[str]:
    is_proven = all(move.proven for move in moves)
    costly = [move.cost for move in moves if move.cost]
    fatal = [number for number, move in enumerate(moves, 1) if move.cost is None]
    unit = "move" if question.must_clear else "point" if question.goal == "score" else "tile"
    if costly:
        about = "" if is_proven else "about "
        yield f"{plural(len(costly), 'move')} cost {about}{plural(sum(costly), unit)} in all."
    if fatal:
        yield f"The win slipped away at move {fatal[0]}."
    if moves[0].in_reach is None:
        cause = "There was no way to win" if moves[0].proven else "No way to win was found"
        yield question.rules.with_caveat(f"{cause}, even at the start.")
    elif not costly and not fatal:
        yield "No move cost anything." if is_proven else "No move is known to have cost anything."
    if is_proven:
        yield "Every cost is proven."
    else:
        yield "A cost with ~ or ? is not proven, and one within the solver's noise counts as 0."
