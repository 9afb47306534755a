"""Boards and solutions as text, in color where the terminal has it.

formats/drawing.py and formats/transcript.py read this text back.
"""

import textwrap
from collections import Counter
from collections.abc import Collection, Iterable, Iterator

from tilefall.core.board import Board, Cell, Move
from tilefall.core.play import Replay, replay
from tilefall.core.step import Grid
from tilefall.core.words import printable
from tilefall.render.outcomes import ending, tiles_left
from tilefall.render.palette import Palette, palette
from tilefall.render.story import PlayedMove, heading, played_moves, removed_colors

_REVERSE = "\x1b[7m"  # swaps the text's color and the background, until the next reset
_GAP = "    "  # before and between grids that stand side by side


def _escape_codes(styles: Palette) -> dict[str, str]:
    """For each color, the escape codes around a "{}". There are none unless stdout takes colors."""
    from rich.console import COLOR_SYSTEMS, Console
    from rich.style import Style

    console = Console()
    if console.no_color or console.color_system not in ("standard", "256", "truecolor"):
        return {}
    system = COLOR_SYSTEMS[console.color_system]
    return {
        color: Style(color=style.ink, bgcolor=style.fill).render("{}", color_system=system)
        for color, style in styles.items()
    }


class Printer:
    """Makes the text for one game, in which each color keeps its letter from move to move."""

    def __init__(self, board: Board, *, plain: bool = False) -> None:
        self.board = board
        self.styles = palette(board.colors)
        self.letter_width = max((len(style.letter) for style in self.styles.values()), default=1)
        self.escape_codes = {} if plain else _escape_codes(self.styles)

    def tile(self, color: str | None, marked: bool = False) -> str:
        letter = (self.styles[color].letter if color else ".").rjust(self.letter_width)
        text = f"[{letter}]" if marked else f" {letter} "
        if color not in self.escape_codes:
            return text
        return self.escape_codes[color].format(_REVERSE + text if marked else text)

    def color_name(self, color: str) -> str:
        text = printable(color)
        if self.escape_codes:
            return self.escape_codes[color].format(f" {text} ")
        is_a_word = not (text.isascii() and (len(text) == 1 or text.isdigit()))
        return text if is_a_word else f"color {text}"

    def rows(self, grid: Grid, height: int, marked: Collection[Cell] = ()) -> list[str]:
        """The lowest `height` rows, from the top down, each behind its y."""
        marked = set(marked)
        margin = len(str(height - 1))
        rows = []
        for y in reversed(range(height)):
            colors = (column[y] if y < len(column) else None for column in grid)
            tiles = (self.tile(color, (x, y) in marked) for x, color in enumerate(colors))
            rows.append(f"{y:>{margin}} |{''.join(tiles)}")
        return rows

    def framed(self, grid: Grid, height: int, marked: Collection[Cell] = ()) -> list[str]:
        """The rows, with a floor below them and x below that."""
        margin = " " * len(str(height - 1))
        cell_width = self.letter_width + 2
        floor = "-" * cell_width * len(grid)
        axis = "".join(f"{x % 100:>{cell_width - 1}} " for x in range(len(grid)))
        return [*self.rows(grid, height, marked), f"{margin} +{floor}", f"{margin}  {axis}"]

    def color_key(self) -> str:
        """Such as "R = red, G = green", for the colors that are not named by their letter."""
        return ", ".join(
            f"{style.letter} = {printable(color)}"
            for color, style in self.styles.items()
            if style.letter != color
        )

    def start(self) -> str:
        """The board before the first move, and its key."""
        rows = self.framed(self.board.columns, self.board.height)
        if key := self.color_key():
            rows.append(key)
        return "\n".join(row.rstrip() for row in rows)

    def numbered(self, played: PlayedMove) -> str:
        """The move's line of text: its number, its cell, and its account."""
        title_width = 13 if played.steps[0].kind == "swap" else 8
        return f"{played.number:>3}. {played.title:<{title_width}}  {self.account(played)}"

    def account(self, played: PlayedMove) -> str:
        """What a move does."""
        if played.steps[0].kind == "swap":
            return self._account_of_swap(played)
        removal = played.steps[0]
        color = next(iter(removed_colors(removal)))
        padding = " " * (max(map(len, self.styles)) - len(color))
        text = f"{len(removal.cells):>3} of {self.color_name(color)}{padding}"
        if played.points is None:
            return f"{text}  {tiles_left(played.board.tiles_left)}"
        return f"{text}  {played.points:>+6}  = {played.score}"

    def _account_of_swap(self, played: PlayedMove) -> str:
        """Such as "red swaps with blue; 3 of red and 4 of blue, then 3 of green go"."""
        swap = played.steps[0]
        names = [self.color_name(str(swap.before[x][y])) for (x, y), _ in swap.moved]
        if len(names) == 2:
            text = f"{names[0]} swaps with {names[1]}"
        else:
            text = f"{names[0]} moves to {swap.cells[1]}"
        removals = []
        for step in played.steps:
            counts = sorted(Counter(removed_colors(step)).items())
            if counts:
                removals.append(" and ".join(f"{n} of {self.color_name(c)}" for c, n in counts))
        return f"{text}; {', then '.join(removals)} go" if removals else text

    def stages(self, played: PlayedMove, width: int) -> Iterator[str]:
        """The grid at each swap or removal and then the result, side by side as far as they fit."""
        height = max(map(len, played.steps[0].before))
        grids = [
            self.framed(step.before, height, step.cells) for step in played.steps if step.cells
        ]
        grids.append(self.framed(played.board.columns, height))
        grid_width = len(grids[0][-1])  # that of the axis, which has no escape codes
        side_by_side = max(1, width // (grid_width + len(_GAP)))
        for first in range(0, len(grids), side_by_side):
            rows = zip(*grids[first : first + side_by_side], strict=True)
            yield textwrap.indent("\n".join(_GAP.join(row).rstrip() for row in rows), _GAP)


def board_text(board: Board) -> str:
    """The board with its coordinates, without colors or a final line break."""
    return Printer(board, plain=True).start()


def print_board(board: Board) -> None:
    print(printable(heading(board)))
    print(Printer(board).start())


def print_line(board: Board, moves: Iterable[Move], *, penalty: str = "none") -> None:
    """Print the board, a line for each move, and the total."""
    line = replay(board, moves, penalty=penalty)
    printer = Printer(board)
    print_board(board)
    print()
    for played in played_moves(line):
        print(printer.numbered(played))
    print(ending(line))


def print_steps(line: Replay, width: int) -> None:
    """Like `print_line`, with the boards of each move; the tiles that act are in brackets."""
    printer = Printer(line.boards[0])
    print_board(line.boards[0])
    for played in played_moves(line):
        print(f"\n{printer.numbered(played)}")
        for grids in printer.stages(played, width):
            print(f"\n{grids}")
    print(f"\n{ending(line)}")
