"""The rules of Mayan and Move the Box in plain Python, for boards of any size.

This is the reference that the compiled rules (kernel.py) are tested against. The search, the
generator and the compiled rules are imported only when asked for, so that plain play starts fast.
"""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING, ClassVar

from tilefall.core.board import Board, Cell, Move, cells
from tilefall.core.rules import Rules, Size
from tilefall.core.step import DIRECTIONS, Grid, Step, fall, remove
from tilefall.errors import IllegalMoveError

if TYPE_CHECKING:
    from tilefall.core.compiled import CompiledRules
    from tilefall.core.generating import Attempt, GeneratorOptions
    from tilefall.core.search import Limits, Question, Search, SearchResult


def runs(grid: Grid) -> set[Cell]:
    """The tiles in a horizontal or vertical run of three or more."""
    found: set[Cell] = set()
    for x, column in enumerate(grid):
        for y in range(len(column) - 2):
            if column[y] == column[y + 1] == column[y + 2]:
                found |= {(x, y), (x, y + 1), (x, y + 2)}
    for x in range(len(grid) - 2):
        for y, (a, b, c) in enumerate(zip(*grid[x : x + 3], strict=False)):
            if a == b == c:
                found |= {(x, y), (x + 1, y), (x + 2, y)}
    return found


def swap(grid: Grid, a: Cell, b: Cell) -> Step:
    """Exchange the tile at `a` with the content of `b`, which may be empty. Nothing falls yet."""
    (ax, ay), (bx, by) = a, b
    after = [list(column) for column in grid]
    after[bx] += [None] * (by + 1 - len(after[bx]))  # so that the column reaches up to b
    after[ax][ay], after[bx][by] = after[bx][by], after[ax][ay]
    return Step("swap", grid, tuple(map(tuple, after)), (a, b))


@dataclass(frozen=True)
class Mayan(Rules):
    smallest: int = 3
    vertical: bool = False  # whether a tile may swap with the one above or below

    family = "mayan"
    walled = True
    puzzle = True
    seconds = 10.0
    sizes: ClassVar[tuple[Size, ...]] = (5, 7), (7, 9), (8, 10)
    levels: ClassVar = {"easy": (3, 2), "medium": (4, 3), "hard": (5, 4)}

    @property
    def directions(self) -> tuple[str, ...]:
        return tuple(DIRECTIONS) if self.vertical else ("right", "left")

    def objection(self, board: Board, move: Move) -> str | None:
        """What is wrong with the cell of `move`, or None if the move is legal."""
        x, y, direction = move
        dx, dy = DIRECTIONS[direction]
        if not (0 <= x < board.width and 0 <= y < board.height):
            return "is off the board"
        if board[x, y] is None:
            return "is empty"
        if not 0 <= x + dx < board.width:
            return f"would leave the board by moving {direction}"
        if dy and not self.vertical:
            return "moves only left or right under these rules"
        if dy and board[x, y + dy] is None:
            return f"has no tile {'above' if dy > 0 else 'below'} it to swap with"
        return None

    def choices(self, board: Board) -> dict[Move, list[Cell]]:
        """Ordered by x, then y, then direction. A swap appears from both sides."""
        moves = ((x, y, direction) for x, y in cells(board) for direction in self.directions)
        return {move: [move[:2]] for move in moves if self.objection(board, move) is None}

    def distinct_moves(self, board: Board) -> list[Move]:
        """A swap appears once, as a move right or up."""
        return [
            (x, y, direction)
            for x, y, direction in self.choices(board)
            if direction != "down" and (direction != "left" or board[x - 1, y] is None)
        ]

    def is_over(self, board: Board) -> bool:
        return not self.choices(board)

    def obstacle(self, board: Board, limit: int | None = None) -> str | None:
        if too_few_tiles := super().obstacle(board):
            return too_few_tiles
        if not limit or board.cleared:
            return None
        from tilefall.mayan.search.lower_bound import least_moves

        needed = least_moves(board)
        return f"the colors need at least {needed} moves" if needed > limit else None

    def oddity(self, board: Board) -> str | None:
        note = "starts with a run, which stays until after the first move"
        return note if runs(board.columns) else None

    def steps(self, board: Board, move: Move) -> list[Step]:
        x, y, direction = move
        if why := self.objection(board, move):
            raise IllegalMoveError((x, y), why)
        dx, dy = DIRECTIONS[direction]
        swapping = swap(board.columns, (x, y), (x + dx, y + dy))
        steps = [swapping, fall(swapping)]
        while matched := runs(steps[-1].after):
            removal = remove(steps[-1].after, matched)
            steps += [removal, fall(removal)]
        return steps

    @property
    def default_goal(self) -> str:
        return "clear"

    @property
    def instructions(self) -> str:
        also = ", or swap it with the tile above or below" if self.vertical else ""
        return f"Drag a tile one cell left or right{also}. Three in a line go. Clear the board."

    def search(self, question: Question, limits: Limits, known: SearchResult) -> Search:
        from tilefall.mayan.search.deepening import search

        return search(question.board, question.limit, question.exact, limits)

    def compiled(self, width: int, height: int, colors: int) -> CompiledRules:
        from tilefall.mayan.compiled import compiled_rules

        return compiled_rules(self, width, height, colors)

    def generator(self, options: GeneratorOptions) -> Attempt:
        from tilefall.mayan.generator import PuzzleGenerator

        return PuzzleGenerator(self, options).attempt
