"""Boards and solutions as text, in color where the terminal has it."""

import textwrap
from collections import Counter
from collections.abc import Collection, Iterable, Iterator

from tilefall.core.board import Board, Cell, Move
from tilefall.core.play import Replay, replay
from tilefall.core.step import Grid
from tilefall.core.words import plural, printable
from tilefall.render.palette import palette
from tilefall.render.story import Turn, ending, heading, removed, turns

_REVERSE = "\x1b[7m"  # swaps ink and fill until the paint's own reset


class _Pen:
    """Writes the positions of one game."""

    def __init__(self, board: Board, *, plain: bool = False) -> None:
        self.board = board
        self.styles = palette(board.colors)
        self.digits = max((len(style.letter) for style in self.styles.values()), default=1)
        self.paints: dict[str, str] = {} if plain else self._paints()

    def _paints(self) -> dict[str, str]:
        """For each color, the escape codes around a "{}"; none unless stdout takes colors."""
        from rich.console import COLOR_SYSTEMS, Console
        from rich.style import Style

        console = Console()
        if console.no_color or console.color_system not in ("standard", "256", "truecolor"):
            return {}
        system = COLOR_SYSTEMS[console.color_system]
        return {
            color: Style(color=style.ink, bgcolor=style.fill).render("{}", color_system=system)
            for color, style in self.styles.items()
        }

    def tile(self, color: str | None, marked: bool = False) -> str:
        letter = (self.styles[color].letter if color else ".").rjust(self.digits)
        text = f"[{letter}]" if marked else f" {letter} "
        if color not in self.paints:
            return text
        return self.paints[color].format(_REVERSE + text if marked else text)

    def name(self, color: str) -> str:
        text = printable(color)
        if self.paints:
            return self.paints[color].format(f" {text} ")
        return f"color {text}" if text.isascii() and (len(text) == 1 or text.isdigit()) else text

    def rows(self, grid: Grid, marked: Collection[Cell] = (), height: int = 0) -> list[str]:
        """The grid with y down its left side and x along the bottom."""
        height = height or self.board.height
        margin, pitch, marked = len(str(height - 1)), self.digits + 2, set(marked)
        rows = [
            f"{y:>{margin}} |"
            + "".join(
                self.tile(column[y] if y < len(column) else None, (x, y) in marked)
                for x, column in enumerate(grid)
            )
            for y in reversed(range(height))
        ]
        rows.append(" " * margin + " +" + "-" * pitch * len(grid))
        rows.append(
            " " * (margin + 2) + "".join(f"{x % 100:>{pitch - 1}} " for x in range(len(grid)))
        )
        return rows

    def start(self) -> str:
        """The first board, and what its letters stand for if they are not the colors' names."""
        key = [
            f"{style.letter} = {printable(color)}"
            for color, style in self.styles.items()
            if style.letter != color
        ]
        rows = self.rows(self.board.columns) + [", ".join(key)] * bool(key)
        return "\n".join(row.rstrip() for row in rows)

    def removals(self, turn: Turn) -> Iterator[str]:
        """Such as "3 of red and 4 of blue", once for each cascade."""
        for step in turn.steps:
            if tally := sorted(Counter(removed(step)).items()):
                yield " and ".join(f"{n} of {self.name(color)}" for color, n in tally)

    def told(self, turn: Turn) -> str:
        first = turn.steps[0]
        start = f"{turn.number:>3}. {turn.title:<{13 if first.kind == 'swap' else 8}}  "
        if first.kind == "swap":
            a, *b = (self.name(str(first.before[x][y])) for (x, y), _ in first.moved)
            text = f"{a} swaps with {b[0]}" if b else f"{a} moves to {first.cells[1]}"
            goes = ", then ".join(self.removals(turn))
            return start + text + (f"; {goes} go" if goes else "")
        color = next(iter(removed(first)))
        gap = " " * (max(map(len, self.styles)) - len(color))
        text = f"{len(first.cells):>3} of {self.name(color)}{gap}"
        if turn.points is None:
            return f"{start}{text}  {plural(turn.board.tiles_left, 'tile')} left"
        return f"{start}{text}  {turn.points:>+6}  = {turn.score}"

    def strip(self, turn: Turn, width: int) -> Iterator[str]:
        """The grid at each swap or removal, then the outcome: side by side as far as they fit."""
        stages = [(step.before, step.cells) for step in turn.steps if step.cells]
        height = max(len(column) for column in stages[0][0])
        grids = [self.rows(*stage, height) for stage in [*stages, (turn.board.columns, ())]]
        across = max(1, width // (len(grids[0][-1]) + 4))
        for k in range(0, len(grids), across):
            rows = (
                "    ".join(parts).rstrip() for parts in zip(*grids[k : k + across], strict=True)
            )
            yield textwrap.indent("\n".join(rows), "    ")


def board_text(board: Board) -> str:
    """The board with its coordinates, without colors or a final line break."""
    return _Pen(board, plain=True).start()


def print_board(board: Board) -> None:
    print(printable(heading(board)), _Pen(board).start(), sep="\n")


def print_line(board: Board, moves: Iterable[Move], *, penalty: str = "none") -> None:
    """Print the board, a line for each move, and the total."""
    line, pen = replay(board, moves, penalty=penalty), _Pen(board)
    print_board(board)
    print()
    for turn in turns(line):
        print(pen.told(turn))
    print(ending(line))


def print_steps(line: Replay, width: int) -> None:
    """Like `print_line`, with the boards of each move; the tiles that act are in brackets."""
    pen = _Pen(line.boards[0])
    print_board(line.boards[0])
    for turn in turns(line):
        print(f"\n{pen.told(turn)}")
        for strip in pen.strip(turn, width):
            print(f"\n{strip}")
    print(f"\n{ending(line)}")
