"""Generating Mayan puzzles whose shortest solution has a given length.

A puzzle is built backward from the empty board, one move at a time (backward.py), to a plan of the
runs that each move removes (planning.py). Of the many ways back, those come first that a designer
would choose: a compact heap in the middle, and a move that the next one depends on. Each new board
could have a shortcut, so the solver checks that it really needs one move more than the last.
"""

from collections.abc import Callable, Iterator
from dataclasses import replace
from itertools import accumulate
from random import Random

from tilefall.core.board import Board, Move, Moves
from tilefall.core.generating import GeneratorOptions
from tilefall.core.play import play, steps
from tilefall.core.rules import Rules
from tilefall.core.search import Limits, outcome
from tilefall.core.step import DIRECTIONS
from tilefall.errors import InputError
from tilefall.mayan.backward import ways_back
from tilefall.mayan.kernel import lane_type
from tilefall.mayan.planning import Planner, Run
from tilefall.mayan.search.deepening import first_solution, search
from tilefall.mayan.uniqueness import commute, first_reordering, is_playable, is_unique

USUAL_MOVES = 5
MAX_MOVES = 20
_BREATHER_EVERY = 12  # so many levels of a pack, one has moves that work in either order
_TALL, _WIDE = 6, 5  # a heap that is larger starts to look untidy
_SHORT = 3  # moves
_PATIENCE = 100  # failed attempts, before looks no longer count
_WHIM = 6  # the most that chance adds to a way's dullness


class PuzzleGenerator:
    """Checks the options once, and then makes one `attempt` after another at one puzzle."""

    def __init__(self, rules: Rules, options: GeneratorOptions) -> None:
        width, height = options.size
        self.empty_board = Board(((),) * width, height, rules.name)
        self.length = USUAL_MOVES if options.moves is None else options.moves
        self.planner = Planner(rules, options, self.length)
        self.unique = options.unique
        self.is_breather = (options.level or 0) % _BREATHER_EVERY == _BREATHER_EVERY // 2
        self.failures = -1  # attempts before this one, which failed or gave a twin
        if options.random:
            raise InputError("plain random boards are for SameGame rules only")
        lane_type(width, height, len(self.planner.palette))  # refuses what the kernel cannot hold
        if not 1 <= self.length <= MAX_MOVES:
            raise InputError(f"a generated puzzle has 1 to {MAX_MOVES} moves, not {self.length}")
        if max(width, height) < 3 or (width < 2 and "up" not in rules.directions):
            raise InputError(f"no move can make a run on a {width}x{height} board")
        self._compile()

    def _compile(self) -> None:
        """Call each kernel once, so that compiling does not count against the time limit."""
        empty = self.empty_board
        for tiles in 1, empty.height:  # low and tall boards may need different kernels
            first_solution(replace(empty, columns=(("a",) * tiles, *empty.columns[1:])), 1)
        next(ways_back(empty, [], Random()), None)

    def attempt(self, rng: Random, alive: Callable[[], bool]) -> tuple[Board, Moves] | None:
        """A puzzle and its first shortest solution. None if this try fails or `alive()` ends it."""
        self.failures += 1
        removals = self.planner.removals(rng, self.failures)
        board = self.empty_board
        solution: Moves = ()
        # Hand-made levels mostly end in only one way, even those that can start in several.
        unique_moves = self.length if self.unique else self.planner.unique_ending(rng)
        refuted: set[object] = set()
        for length, runs in enumerate(removals, 1):
            for before, move in self._ways_back(board, solution, runs, rng):
                if not alive():
                    return None
                planned = (move, *solution)
                if length <= unique_moves:
                    found = planned if is_unique(before, planned, alive, refuted) else None
                else:
                    found = outcome(search(before, length, False, Limits()), alive).moves
                if found and len(found) == length:
                    board, solution = before, found
                    break
            else:
                return None
        if self.length <= unique_moves:
            solution = first_reordering(board, solution)
        # If a cascade was planned, check that it is there: the solver may have found another way.
        if max(map(len, removals)) > 1 and not _has_cascade(board, solution):
            return None
        return replace(board, moves=self.length), solution

    def _ways_back(
        self, board: Board, solution: Moves, runs: list[Run], rng: Random
    ) -> Iterator[tuple[Board, Move]]:
        """Boards with a move that removes `runs` and leads to `board`, the most fitting first."""
        colors, lengths = [run.color for run in runs], [run.length for run in runs]
        ways = list(ways_back(board, colors, rng, lengths=lengths))
        if self.failures > _PATIENCE:  # there may be few such puzzles, so any will do
            yield from ways
            return
        ways.sort(key=lambda way: _dullness(*way) + rng.randint(0, _WHIM))
        second_best = []
        for before, move in ways:
            if not solution or self._is_in_style(before, move, solution[0]):
                yield before, move
            else:
                second_best.append((before, move))
        if self.length > _SHORT:  # a shorter puzzle is quick to start over
            yield from second_best

    def _is_in_style(self, board: Board, move: Move, next_move: Move) -> bool:
        if self.is_breather:
            return commute(board, move, next_move)
        return _is_needed_first(board, move, next_move)


def _is_needed_first(board: Board, move: Move, next_move: Move) -> bool:
    """Whether `next_move` is of no use until `move` is made."""
    if not is_playable(board, next_move):
        return True
    already_removes = play(board, next_move).tiles_left < board.tiles_left
    return not (already_removes or commute(board, move, next_move))


def _dullness(board: Board, move: Move) -> int:
    """How unlike a hand-made level this way back is. Swaps far outnumber moves to empty cells."""
    x, y, direction = move
    dx, dy = DIRECTIONS[direction]
    is_swap = board[x + dx, y + dy] is not None
    return _untidiness(board) + (2 if is_swap else 0)


def _untidiness(board: Board) -> int:
    """How far the tiles are from a low, even heap in the middle of the board."""
    heights = list(map(len, board.columns))
    used = [x for x, height in enumerate(heights) if height]
    left, right = used[0], used[-1]
    heap = heights[left : right + 1]
    tower = max(max(heap) - _TALL, 0)
    sprawl = max(len(heap) - _WIDE, 0)
    lopsidedness = sum(abs(a - b) for a, b in zip(heap, reversed(heap), strict=True)) // 2
    off_center = abs(left + right + 1 - board.width)
    return 3 * tower + 2 * sprawl + lopsidedness + 3 * off_center // 2


def _has_cascade(board: Board, line: Moves) -> bool:
    """Whether some move of `line` removes tiles more than once."""
    boards = accumulate(line, play, initial=board)
    return any(
        sum(step.kind == "remove" for step in steps(before, move)) > 1
        for before, move in zip(boards, line, strict=False)
    )
