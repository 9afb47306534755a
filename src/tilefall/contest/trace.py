"""Boards as text, for `judge --trace` and for the reports of `stress`."""

from collections.abc import Callable

from tilefall.core.board import Board
from tilefall.core.printing import top_down

Trace = Callable[[str], None]  # takes each piece of a trace, and prints it


def picture(caption: str, board: Board) -> str:
    """`caption`, and below it `board` with its colors as the contest writes them."""
    cell_width = max(map(len, board.colors), default=1)
    height = max(1, *map(len, board.columns))
    lines = [caption]
    for row in top_down(board.columns, height, "."):
        lines.append("  " + " ".join(cell.rjust(cell_width) for cell in row))
    return "\n".join(lines)
