"""Generating Mayan puzzles whose shortest solution has a given length.

A puzzle is built backward from the empty board, one move at a time (backward.py). Each new board
could have a shortcut, so the solver checks that it really needs one move more than the last.
"""

from collections.abc import Callable
from dataclasses import replace
from itertools import accumulate
from random import Random

from tilefall.core.board import Board, Moves
from tilefall.core.generating import GeneratorOptions
from tilefall.core.play import play, steps
from tilefall.core.rules import Rules
from tilefall.core.search import Limits, outcome
from tilefall.errors import InputError
from tilefall.mayan.backward import ways_back
from tilefall.mayan.kernel import lane_type
from tilefall.mayan.search.deepening import first_solution, search
from tilefall.mayan.uniqueness import first_reordering, is_unique

USUAL_MOVES = 5
MAX_MOVES = 20
_PATIENCE = 60  # failed attempts in a row, before asking for one run less


class PuzzleGenerator:
    """Checks the options once, and then makes one `attempt` at a puzzle after another."""

    def __init__(self, rules: Rules, options: GeneratorOptions) -> None:
        width, height = options.size
        self.palette = options.palette(rules.colors, 3)
        self.empty_board = Board(((),) * width, height, rules.name)
        self.length = USUAL_MOVES if options.moves is None else options.moves
        self.unique = options.unique
        self.failures = 0  # since the last success
        if options.random:
            raise InputError("plain random boards are for SameGame rules only")
        lane_type(width, height, len(self.palette))  # refuses what the kernel cannot hold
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
        removals = self._plan_removals(rng)
        board = self.empty_board
        solution: Moves = ()
        refuted: set[object] = set()
        for length, colors in enumerate(removals, 1):
            for before, move in ways_back(board, colors, rng):
                if not alive():
                    return None
                planned = (move, *solution)
                if self.unique:
                    found = planned if is_unique(before, planned, alive, refuted) else None
                else:
                    found = outcome(search(before, length, False, Limits()), alive).moves
                if found and len(found) == length:
                    board, solution = before, found
                    break
            else:
                return None
        if self.unique:
            solution = first_reordering(board, solution)
        # If a cascade was planned, check that it is there: the solver may have found another way.
        if max(map(len, removals)) > 1 and not _has_cascade(board, solution):
            return None
        self.failures = 0
        return replace(board, moves=self.length), solution

    def _plan_removals(self, rng: Random) -> list[list[str]]:
        """For each move, from the last to the first, the colors of the runs that it removes.

        Only about half the moves remove anything. The others prepare, and the runs come in chains.
        """
        most_runs = min(self.length + 2, self.empty_board.width * self.empty_board.height // 4)
        # After many failures ask for fewer runs, and in the end start over with the most.
        run_count = most_runs - (self.failures // _PATIENCE) % (self.length + 2)
        extra_runs = max(run_count - len(self.palette), 0)  # every color gets at least one
        colors = [*self.palette, *rng.choices(self.palette, k=extra_runs)]
        rng.shuffle(colors)

        # Choose the moves that remove something. Move 0, which clears the board, is always one.
        removing_moves = max(1, min((self.length + 1) // 2, len(colors) - 1))
        move_of_run = [0, *rng.sample(range(1, self.length), removing_moves - 1)]
        move_of_run += rng.choices(move_of_run, k=len(colors) - removing_moves)
        removals: list[list[str]] = [[] for _ in range(self.length)]
        for move, color in zip(move_of_run, colors, strict=True):
            removals[move].append(color)
        return removals


def _has_cascade(board: Board, line: Moves) -> bool:
    """Whether some move of `line` removes tiles more than once."""
    boards = accumulate(line, play, initial=board)
    return any(
        sum(step.kind == "remove" for step in steps(before, move)) > 1
        for before, move in zip(boards, line, strict=False)
    )
