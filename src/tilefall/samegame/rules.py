"""The rules of SameGame and its relatives in plain Python, for boards of any size.

A move picks a tile. Its group is removed, the tiles above fall, and empty columns close. Every
answer of the compiled searches is replayed by this code. The searches and the generator are
imported only when they are asked for, so that playing loads neither NumPy nor compiled code.
"""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Any, ClassVar, Literal

from tilefall.core.board import Board, Cell, Move, cells
from tilefall.core.registry import changes_in
from tilefall.core.rules import Result, Rules, Size
from tilefall.core.scoring import Scoring
from tilefall.core.step import Grid, Step, fall, remove
from tilefall.errors import IllegalMoveError, InputError

if TYPE_CHECKING:
    from tilefall.core.compiled import CompiledRules
    from tilefall.core.generating import Attempt, GeneratorOptions
    from tilefall.core.search import Limits, ParallelSearch, Question, Search, SearchResult

CHECKED_TILES = 1024  # a changed formula is tried on every count up to the solver's largest board


def group(board: Board, cell: Cell) -> set[Cell]:
    """The tile at `cell` and all of its color that are joined to it."""
    color = board[cell]
    found = {cell}
    frontier = [cell]
    while frontier:
        x, y = frontier.pop()
        for neighbor in (x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1):
            if neighbor not in found and board[neighbor] == color:
                found.add(neighbor)
                frontier.append(neighbor)
    return found


def close(grid: Grid, side: str) -> Step:
    """The step in which the columns that have tiles move together toward `side`."""
    kept = tuple(filter(None, grid))
    gap = ((),) * (len(grid) - len(kept))
    return Step("close", grid, {"left": kept + gap, "right": gap + kept, "none": grid}[side])


def _describe_scoring(scoring: Scoring, smallest: int) -> str:
    """For players: what a small and a large group give, and what the end of the game adds."""
    sizes = smallest + 1, smallest + 8
    examples = ", and ".join(f"{size} tiles give {scoring.points(size):,}" for size in sizes)
    text = f"Score the most points: {examples}."
    ending = scoring.ending
    if smallest > 1 and ending(1):
        ends = f"{ending(0):,} with no tile left, {ending(1):,} with 1 and {ending(5):,} with 5"
        return f"{text} The end adds {ends}."
    if ending(0) > 0:
        return f"{text} Clearing the board adds {ending(0):,}."
    return text


@dataclass(frozen=True)
class SameGame(Rules):
    """One rule set of the family. `Rules` documents the methods."""

    closes: Literal["left", "right", "none"] = "left"
    aim: Literal["clear", "moves"] = "clear"  # without points: the fewest tiles left, or moves

    family = "samegame"
    seconds = 3.0
    sizes: ClassVar[tuple[Size, ...]] = (6, 6), (10, 10), (10, 16), (15, 10), (15, 15), (20, 15)
    levels: ClassVar = {"easy": (3, None), "medium": (4, None), "hard": (5, None)}

    def groups(self, board: Board) -> Iterator[set[Cell]]:
        """Every group that may go, ordered by its leftmost, then lowest, tile."""
        seen: set[Cell] = set()
        for cell in cells(board):
            if cell not in seen:
                found = group(board, cell)
                seen |= found
                if len(found) >= self.smallest:
                    yield found

    def choices(self, board: Board) -> dict[Move, list[Cell]]:
        return {tiles[0]: tiles for tiles in map(sorted, self.groups(board))}

    def is_over(self, board: Board) -> bool:
        return not any(self.groups(board))

    def steps(self, board: Board, move: Move) -> list[Step]:
        x, y = move
        if not (0 <= x < board.width and 0 <= y < board.height):
            raise IllegalMoveError((x, y), "is off the board")
        if board[x, y] is None:
            raise IllegalMoveError((x, y), "is empty")
        picked = group(board, (x, y))
        if len(picked) < self.smallest:
            too_few = f"is in a group of {len(picked)}, and a move needs {self.smallest}"
            raise IllegalMoveError((x, y), too_few if len(picked) > 1 else "is a lone tile")
        removal = remove(board.columns, picked)
        falling = fall(removal)
        return [removal, falling, close(falling.after, self.closes)]

    @property
    def default_goal(self) -> str:
        return "score" if self.scoring else self.aim

    @property
    def instructions(self) -> str:
        if self.smallest == 1:
            how = "Pick a tile, and its whole group goes."
        else:
            least = "two" if self.smallest == 2 else self.smallest
            how = f"Pick a group of {least} or more tiles of one color."
        if self.scoring:
            return f"{how} {_describe_scoring(self.scoring, self.smallest)}"
        if self.aim == "moves":
            return f"{how} Clear the board in the fewest moves."
        return f"{how} Leave as few tiles as you can."

    def changed(self, name: str, changes: str) -> SameGame:
        formulas: dict[str, str] = {}
        if self.scoring:
            formulas = {key: formula.text for key, formula in vars(self.scoring).items()}
        fields: dict[str, Any] = {}
        for key, value in changes_in(changes).items():
            if key in ("points", "ending"):
                formulas[key] = value
            elif key == "smallest":
                if not (value.isdecimal() and 1 <= int(value) <= CHECKED_TILES):
                    raise InputError(f"smallest is from 1 to {CHECKED_TILES}, not {value!r}")
                fields[key] = int(value)
            elif key == "closes":
                if value not in ("left", "right", "none"):
                    raise InputError(f"closes is left, right or none, not {value!r}")
                fields[key] = value
            else:
                raise InputError(
                    f"rules can change points, ending, smallest or closes, not {key!r}"
                )
        scoring = Scoring(**formulas) if formulas else None
        rules = replace(self, name=name, title=name, scoring=scoring, **fields)
        if scoring:
            # A formula that fails for some count raises now, and not in the middle of a game.
            for tiles in range(CHECKED_TILES + 1):
                scoring.points(max(tiles, rules.smallest))
                scoring.ending(tiles)
        return rules

    def search(self, question: Question, limits: Limits, known: SearchResult) -> Search:
        from tilefall.samegame.search.search import search

        return search(question, limits, known)

    def parallel_search(
        self, question: Question, limits: Limits, known: SearchResult
    ) -> ParallelSearch | None:
        from tilefall.samegame.search.search import parallel_search

        return parallel_search(question, limits, known)

    def compiled(self, width: int, height: int, colors: int) -> CompiledRules:
        from tilefall.samegame.compiled import compiled_rules

        return compiled_rules(self, width, height, colors)

    def generator(self, options: GeneratorOptions) -> Attempt:
        from tilefall.samegame.generator import generator

        return generator(self, options)

    def simple_games(self, board: Board, games: int) -> dict[str, list[Result]]:
        from tilefall.samegame.players import simple_games

        return simple_games(board, games)
