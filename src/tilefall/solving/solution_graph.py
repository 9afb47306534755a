"""All the shortest solutions of a puzzle, as a graph of the positions that they pass through.

From each such position every move is played by the plain rules, and the solver says whether the
rest can be done in one move less. Solutions share positions, so a small graph can hold millions.
analyze.py rates a puzzle's difficulty from the numbers at the graph's root.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from tilefall.core.board import Board, Move, Moves, rules_of
from tilefall.core.search import SearchResult
from tilefall.core.step import board_after
from tilefall.errors import WrongAnswerError


class Hurdles(NamedTuple):
    """What makes one solution hard for a person to find."""

    setups: int = 0  # its moves that remove nothing
    traps: int = 0  # other moves along the way that remove tiles, but are in no shortest solution


@dataclass(eq=False)
class Node:
    """A position on a shortest solution. Its numbers are for the solutions from here on.

    Two solutions are *equivalent* if one becomes the other by exchanging neighboring moves, as
    "a, b, c" and "b, a, c" are where a and b lead to one position in either order. The classes of
    equivalent solutions are numbered from 0 at each node.
    """

    children: dict[Move, "Node"] = field(default_factory=dict)  # after each move that wins
    solutions: int = 1
    chance: float = 1.0  # that random moves are one of the solutions
    hurdles: Hurdles = field(default_factory=Hurdles)  # the fewest setups, and then traps
    classes: int = 1
    # The class of the solutions that start with a move, and go on in a class of that child.
    class_of: dict[tuple[Move, int], int] = field(default_factory=dict)

    def lines(self) -> Iterator[Moves]:
        if not self.children:
            yield ()
        for move, child in self.children.items():
            for rest in child.lines():
                yield (move, *rest)

    def find_classes(self) -> None:
        """Join "a, b, rest" and "b, a, rest" wherever both orders lead to one position.

        The children have their classes already, so only the first two moves are left to exchange.
        """
        # Each (move, class of its child) starts in a set of its own.
        sets = {
            (move, number): {(move, number)}
            for move, child in self.children.items()
            for number in range(child.classes)
        }
        for a, after_a in self.children.items():
            for (b, class_of_rest), class_after_a in after_a.class_of.items():
                after_b = self.children.get(b)
                if after_b and after_b.children.get(a) is after_a.children[b]:
                    class_after_b = after_b.class_of[a, class_of_rest]
                    joined = sets[a, class_after_a] | sets[b, class_after_b]
                    sets |= dict.fromkeys(joined, joined)  # each member now maps to the union
        numbers: dict[int, int] = {}  # by the identity of a set
        for start, joined in sets.items():
            self.class_of[start] = numbers.setdefault(id(joined), len(numbers))
        self.classes = len(numbers)


@dataclass
class GraphBuilder:
    """`solve(board, limit)` gives the first of the shortest solutions, in the order of the moves.

    Once a search ends without a proof, the graph is no longer `complete`, and counts are too low.
    """

    solve: Callable[[Board, int], SearchResult]
    complete: bool = True
    # By board and moves left. None is for a board that cannot be cleared in so many.
    _nodes: dict[tuple[Board, int], Node | None] = field(default_factory=dict)

    def build(self, board: Board, first_solution: Moves) -> Node:
        """The graph from `board`, given the first of its shortest solutions."""
        if not first_solution:
            if not board.cleared:
                raise WrongAnswerError("the search's line does not clear the board", str(board))
            return Node()
        rules = rules_of(board)
        first_move, rest = first_solution[0], first_solution[1:]
        children: dict[Move, Node] = {}
        setups = set()
        traps = 0
        choices = 0  # the moves that change the board
        for move in rules.distinct_moves(board):
            if not self.complete and move != first_move:
                continue
            after = board_after(board, rules.steps(board, move))
            if after == board:
                continue
            choices += 1
            if move == first_move:
                child = self._node(after, len(rest), rest)
            elif children:  # so `first_move` is behind us
                child = self._node(after, len(rest))
            else:  # a move that comes before the first solution's cannot win
                child = None
            if child:
                children[move] = child
            if after.tiles_left == board.tiles_left:
                setups.add(move)
            elif not child:
                traps += 1
        if first_move not in children:
            raise WrongAnswerError(f"the search's move {first_move} leads nowhere", str(board))

        node = Node(
            children,
            solutions=sum(child.solutions for child in children.values()),
            chance=sum(child.chance for child in children.values()) / choices,
            hurdles=min(
                Hurdles(child.hurdles.setups + int(move in setups), child.hurdles.traps + traps)
                for move, child in children.items()
            ),
        )
        if self.complete:
            node.find_classes()
        return node

    def _node(self, board: Board, moves_left: int, solution: Moves | None = None) -> Node | None:
        """The node of `board`, if it can be cleared in time. `solution` spares it a search."""
        key = board, moves_left
        if key not in self._nodes:
            if solution is None:
                solution = self._first_solution(board, moves_left)
            if solution is not None and len(solution) != moves_left:
                raise WrongAnswerError("the search missed a shorter solution", str(board))
            self._nodes[key] = None if solution is None else self.build(board, solution)
        return self._nodes[key]

    def _first_solution(self, board: Board, limit: int) -> Moves | None:
        if board.cleared:
            return ()
        if not limit or rules_of(board).is_hopeless(board):
            return None
        result = self.solve(board, limit)
        if not result.proven:
            self.complete = False
        return result.moves
