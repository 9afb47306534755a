"""`Rules`: all that the rest of the package can ask of a rule set.

Front ends know a game only through `Rules`. The families implement it, and `games.py` lists the
rule sets.
"""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from itertools import chain
from typing import TYPE_CHECKING, ClassVar, Literal, NamedTuple

from tilefall.core.scoring import Scoring
from tilefall.core.words import plural
from tilefall.errors import InputError

if TYPE_CHECKING:
    from tilefall.core.board import Board, Cell, Move
    from tilefall.core.compiled import CompiledRules
    from tilefall.core.generating import Attempt, GeneratorOptions
    from tilefall.core.search import Limits, ParallelSearch, Question, Search, SearchResult
    from tilefall.core.step import Step

Size = tuple[int, int]  # width and height


class Target(NamedTuple):
    """The number of moves in which a puzzle is to be cleared."""

    moves: int
    exact: bool

    def met_by(self, moves: int) -> bool:
        return moves == self.moves if self.exact else moves <= self.moves

    def __str__(self) -> str:
        return f"{'exactly' if self.exact else 'at most'} {plural(self.moves, 'move')}"


class Result(NamedTuple):
    """How a game ended."""

    score: int
    moves: int
    tiles_left: int


@dataclass(frozen=True)
class Rules(ABC):
    """One rule set. Two are equal if they play alike, however they are named."""

    name: str = field(compare=False)
    title: str = field(compare=False)
    size: Size = field(compare=False)  # the usual one
    colors: int = field(compare=False)  # the usual number
    scoring: Scoring | None = None
    closes: Literal["left", "right", "none"] = "none"  # where columns go when one is empty
    smallest: int = 2  # the fewest tiles that go together
    # The games that play by these rules, under the names that players know, with their sizes.
    known_as: Mapping[str, list[Size]] = field(default_factory=dict, compare=False, kw_only=True)
    # How the real game allows more than these rules. It goes with each proof of no solution.
    caveat: str = field(default="", kw_only=True)
    # Pieces of the real game that these rules lack, by the lower-case colors that stand for them.
    special_tiles: Mapping[str, str] = field(default_factory=dict, compare=False, kw_only=True)

    family: ClassVar[str]
    # Whether tiles can move into empty columns, so that the width is part of a puzzle.
    walled: ClassVar[bool] = False
    # Whether a board is a puzzle to be cleared, perhaps within a target, and not a game to finish.
    puzzle: ClassVar[bool] = False
    seconds: ClassVar[float]  # that a search gets by default
    sizes: ClassVar[tuple[Size, ...]]  # to offer a player, besides the usual one
    levels: ClassVar[dict[str, tuple[int, int | None]]]  # each difficulty's colors and moves

    @property
    def games(self) -> Mapping[str, list[Size]]:
        """The games that have these rules, each with its sizes."""
        return self.known_as or {self.title: [self.size]}

    @property
    def directions(self) -> tuple[str, ...]:
        """Where a move can take its tile. With none, a move is a cell and no more."""
        return ()

    @property
    @abstractmethod
    def default_goal(self) -> str:
        """What a search aims for when no goal is named."""

    @property
    @abstractmethod
    def instructions(self) -> str:
        """How to move and what to aim for, in words for a player."""

    @abstractmethod
    def choices(self, board: Board) -> dict[Move, list[Cell]]:
        """The legal moves in order, each with the cells that choose it."""

    def distinct_moves(self, board: Board) -> list[Move]:
        """The legal moves in order, with a swap listed from only one of its two tiles."""
        return list(self.choices(board))

    @abstractmethod
    def steps(self, board: Board, move: Move) -> list[Step]:
        """What happens during a well-formed move. Raises IllegalMoveError."""

    @abstractmethod
    def is_over(self, board: Board) -> bool:
        """Whether no move is left."""

    def obstacle(self, board: Board, limit: int | None = None) -> str | None:
        """A simple reason why the board cannot be cleared in `limit` moves, if there is one."""
        for color, count in Counter(chain(*board.columns)).items():
            if count < self.smallest:
                name = f"color {color}" if len(color) == 1 or color.isdigit() else color
                return f"{name} has only {'one tile' if count == 1 else plural(count, 'tile')}"
        return None

    def is_hopeless(self, board: Board) -> bool:
        """Whether it is plain, without a search, that the board cannot be cleared."""
        return self.obstacle(board) is not None

    def oddity(self, board: Board) -> str | None:
        """What is odd about a starting board, and may be a typing error, though it is legal."""
        return None

    @abstractmethod
    def search(self, question: Question, limits: Limits, known: SearchResult) -> Search:
        """Search on this machine. `known` is where an earlier search of the question got to."""

    def parallel_search(
        self, question: Question, limits: Limits, known: SearchResult
    ) -> ParallelSearch | None:
        """The same search as jobs that several machines can share, if it can be."""
        return None

    @abstractmethod
    def compiled(self, width: int, height: int, colors: int) -> CompiledRules:
        """The compiled game on such boards. Raises InputError past the kernel's limits."""

    @abstractmethod
    def generator(self, options: GeneratorOptions) -> Attempt:
        """A way to make such puzzles. Raises InputError if there can be none."""

    def simple_games(self, board: Board, games: int) -> dict[str, list[Result]]:
        """For each simple player, so many games on a board that has a move. Puzzles have none."""
        return {}

    def changed(self, name: str, changes: str) -> Rules:
        """These rules with `changes`, the text between the parentheses of `name`."""
        raise InputError(
            f"{self.name} rules cannot be changed: walls, fixed blocks and runs of other lengths "
            "are not supported"
        )

    def check_colors(self, colors: Iterable[str]) -> None:
        """Raises InputError if a color stands for a piece that would not play as a tile does."""
        for color in sorted(colors):
            if piece := self.special_tiles.get(color.casefold()):
                raise InputError(
                    f"{color!r} is {piece} in {self.title}, and that is not supported; "
                    "if it is an ordinary color, give it another name"
                )

    def with_caveat(self, proof: str) -> str:
        """A sentence on what cannot be done, and then any on how the real game differs."""
        return f"{proof} {self.caveat}".rstrip()

    def target(self, board: Board) -> Target | None:
        """The number of moves that the board asks for, if these rules heed that."""
        if self.puzzle and board.moves is not None:
            return Target(board.moves, board.exact)
        return None

    def missed_target(self, board: Board, moves: int) -> Target | None:
        """The board's target, if clearing it in so many moves does not meet that."""
        target = self.target(board)
        return target if target and not target.met_by(moves) else None
