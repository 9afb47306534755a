"""Answering UVa 339: play the given picks on each grid, and print what is left.

A pick is a row and a column, both counted from 1 at the bottom left.
"""

from collections.abc import Iterable, Iterator

from tilefall.contest.trace import Trace, picture
from tilefall.core.board import Board, rules_of
from tilefall.core.printing import top_down
from tilefall.core.step import board_after
from tilefall.errors import IllegalMoveError
from tilefall.formats import uva339
from tilefall.formats.numbers import Numbers
from tilefall.formats.text import TextLine


def after_pick(board: Board, pick: uva339.Pick) -> tuple[Board, str]:
    """The board after a pick, which is `board` itself if the pick is ignored, and what happened."""
    row, column = pick
    cell = column - 1, row - 1
    try:
        steps = rules_of(board).steps(board, cell)
    except IllegalMoveError:
        if not board.columns[0]:  # columns close to the left, so the rest are empty too
            return board, "ignored, the game is already won"
        if not (1 <= row <= board.height and 1 <= column <= board.width):
            return board, "ignored, it is off the board"
        return board, "ignored, it is " + ("a lone tile" if board[cell] else "an empty cell")
    return board_after(board, steps), f"removed {len(steps[0].cells)} tiles"


def describe_pick(before: Board, pick: uva339.Pick) -> str:
    """What a pick does, with the board if that changes."""
    after, outcome = after_pick(before, pick)
    row, column = pick
    caption = f"Pick {row} {column}: {outcome}"
    if 0 in pick:
        caption += " (only 0 0 ends the picks)"
    return caption if after is before else picture(caption, after)


def judge(lines: Iterable[TextLine], source: str | None, trace: Trace | None) -> Iterator[str]:
    """The output for each game, as soon as it has been read."""
    for number, (board, picks) in enumerate(uva339.games(Numbers(lines, source)), 1):
        if trace:
            trace(picture(f"Grid {number}:", board))
        for pick in picks:
            if trace:
                trace(describe_pick(board, pick))
            board, _ = after_pick(board, pick)
        rows = [("Game Won",)] if board.cleared else top_down(board.columns, board.height, " ")
        blank_line = "\n" if number > 1 else ""
        yield f"{blank_line}Grid {number}.\n" + "".join(f"    {' '.join(row)}\n" for row in rows)
