"""A line of play, move by move, and the words that name its board and its moves."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from tilefall.core.board import Board, Move, rules_of
from tilefall.core.play import Replay, steps
from tilefall.core.printing import name_text
from tilefall.core.step import Step
from tilefall.core.words import plural


@dataclass(frozen=True)
class PlayedMove:
    """One move of a line, with all that a drawing of it needs."""

    number: int  # from 1
    move: Move
    steps: list[Step]
    board: Board  # after the move
    points: int | None  # None under rules without points
    score: int | None  # so far, without the final bonus or penalty

    @property
    def title(self) -> str:
        return move_title(self.move)


def played_moves(line: Replay) -> Iterator[PlayedMove]:
    has_points = line.score is not None
    score = 0
    for index, (move, points) in enumerate(zip(line.moves, line.points, strict=True)):
        score += points
        yield PlayedMove(
            number=index + 1,
            move=move,
            steps=steps(line.boards[index], move),
            board=line.boards[index + 1],
            points=points if has_points else None,
            score=score if has_points else None,
        )


def move_title(move: Move) -> str:
    """Such as "(2, 0)" or "(2, 0) right"."""
    x, y, *direction = move
    return " ".join([f"({x}, {y})", *direction])


def instruction(played: PlayedMove) -> str:
    """A move in words that need no coordinates."""
    x, y, *direction = played.move
    place = f"{_ordinal(x + 1)} column, {_ordinal(y + 1)} tile from the bottom"
    if direction:
        return f"Drag {direction[0]}: {place}."
    points = f", {played.points:+}" if played.points else ""
    return f"Tap: {place} ({plural(len(played.steps[0].cells), 'tile')}{points})."


def _ordinal(number: int) -> str:
    if number % 100 in (11, 12, 13):
        return f"{number}th"
    return str(number) + {1: "st", 2: "nd", 3: "rd"}.get(number % 10, "th")


def removed_colors(step: Step) -> Iterable[str]:
    """The color of each tile that `step` removes."""
    if step.kind != "remove":
        return ()
    return (str(step.before[x][y]) for x, y in step.cells)


def heading(board: Board) -> str:
    """What the board is, such as "level-3: mayan, 5x7, at most 2 moves"."""
    facts = [board.rules, f"{board.width}x{board.height}"]
    if target := rules_of(board).target(board):
        facts.append(str(target))
    text = ", ".join(facts)
    return f"{name_text(board.name)}: {text}" if board.name else text
