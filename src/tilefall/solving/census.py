"""All the shortest solutions of a puzzle, as a graph of the positions that they pass through.

From each such position every move is played by the plain rules, and the solver says whether the
rest can be done in one move less. Solutions share positions, so millions are counted in few steps.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field

from tilefall.core.board import Board, Move, Moves, rules_of
from tilefall.core.search import SearchResult
from tilefall.core.step import board_after
from tilefall.errors import WrongAnswerError


@dataclass(eq=False)
class Fork:
    """A position on a shortest solution. Its numbers are for the solutions from here on."""

    wins: dict[Move, "Fork"] = field(default_factory=dict)
    solutions: int = 1
    chance: float = 1.0  # that random moves are one of them
    hurdles: tuple[int, int] = (0, 0)  # the fewest setups, and with those the fewest traps
    # An *idea* is a set of solutions that differ only by exchanging neighboring moves. Ideas are
    # numbered from 0, and a move followed by an idea of the next fork belongs to one of them.
    ideas: int = 1
    idea_of: dict[tuple[Move, int], int] = field(default_factory=dict)

    def lines(self) -> Iterator[Moves]:
        if not self.wins:
            yield ()
        for move, fork in self.wins.items():
            yield from ((move, *rest) for rest in fork.lines())

    def number_ideas(self) -> None:
        """Join "a, b, idea" and "b, a, idea" wherever both orders lead to one position."""
        alike = {(a, k): {(a, k)} for a, fork in self.wins.items() for k in range(fork.ideas)}
        for a, after_a in self.wins.items():
            for (b, rest), k in after_a.idea_of.items():
                if b in self.wins and self.wins[b].wins.get(a) is after_a.wins[b]:
                    joined = alike[a, k] | alike[b, self.wins[b].idea_of[a, rest]]
                    alike |= dict.fromkeys(joined, joined)
        numbers: dict[int, int] = {}
        self.idea_of = {k: numbers.setdefault(id(each), len(numbers)) for k, each in alike.items()}
        self.ideas = len(numbers)


@dataclass
class Census:
    """`first(board, limit)` is the solver. Once it fails to prove something, counts are too low."""

    first: Callable[[Board, int], SearchResult]
    complete: bool = True
    _known: dict[tuple[Board, int], Fork | None] = field(default_factory=dict)

    def fork(self, board: Board, line: Moves) -> Fork:
        """The graph from `board`, given the first of its shortest solutions."""
        if not line:
            if not board.cleared:
                raise WrongAnswerError("the search's line does not clear the board", str(board))
            return Fork()
        rules, wins, quiet, choices, traps = rules_of(board), dict[Move, Fork](), set(), 0, 0
        for move in rules.distinct_moves(board):
            if not self.complete and move != line[0]:
                continue
            after = board_after(board, rules.steps(board, move))
            if after == board:
                continue
            choices += 1
            if move == line[0]:
                fork = self._after(after, len(line) - 1, line[1:])
            else:  # no move before the first solution's can win
                fork = self._after(after, len(line) - 1) if wins else None
            if fork:
                wins[move] = fork
            if after.tiles_left == board.tiles_left:
                quiet.add(move)
            elif not fork:
                traps += 1
        if line[0] not in wins:
            raise WrongAnswerError(f"the search's move {line[0]} leads nowhere", str(board))
        here = Fork(
            wins,
            sum(fork.solutions for fork in wins.values()),
            sum(fork.chance for fork in wins.values()) / choices,
            min((f.hurdles[0] + (move in quiet), f.hurdles[1] + traps) for move, f in wins.items()),
        )
        if self.complete:
            here.number_ideas()
        return here

    def _after(self, board: Board, left: int, line: Moves | None = None) -> Fork | None:
        if (board, left) not in self._known:
            if line is None and board.cleared:
                line = ()
            elif line is None and left and not rules_of(board).is_hopeless(board):
                line, proven, *_ = self.first(board, left)
                self.complete &= proven
            if line is not None and len(line) != left:
                raise WrongAnswerError("the search missed a shorter solution", str(board))
            self._known[board, left] = None if line is None else self.fork(board, line)
        return self._known[board, left]
