"""Answering UVa 758: always remove the largest group, and report each move."""

from collections.abc import Iterable, Iterator

from tilefall.contest.trace import Trace, picture
from tilefall.core.board import Board, rules_of
from tilefall.core.play import play
from tilefall.formats import uva758
from tilefall.formats.text import TextLine


def greedy_game(board: Board) -> Iterator[tuple[str, Board]]:
    """Each line of the UVa 758 report on `board`, with the board after it."""
    rules = rules_of(board)
    assert rules.scoring
    score = 0
    number = 0
    # Groups come leftmost, then lowest, first, and max keeps the first of a tie.
    while group := max(rules.choices(board).values(), key=len, default=[]):
        x, y = group[0]
        points = rules.scoring.points(len(group))
        removed = f"removed {len(group)} balls of color {board[x, y]}, got {points} points"
        board = play(board, (x, y))
        score += points
        number += 1
        yield f"Move {number} at ({y + 1},{x + 1}): {removed}.", board
    score += rules.scoring.ending(board.tiles_left)
    yield f"Final score: {score}, with {board.tiles_left} balls remaining.", board


def judge(lines: Iterable[TextLine], source: str | None, trace: Trace | None) -> Iterator[str]:
    """The output for each game, as soon as it has been read."""
    for number, board in enumerate(uva758.games(lines, source), 1):
        report = list(greedy_game(board))
        if trace:
            trace(picture(f"Game {number}:", board))
            for line, after in report[:-1]:
                trace(picture(line, after))
        blank_line = "\n" if number > 1 else ""
        yield f"{blank_line}Game {number}:\n\n" + "".join(f"{line}\n" for line, _ in report)
