"""Making one new puzzle: running its generator within a time limit, checking it, and rating it."""

import threading
from collections.abc import Iterator
from dataclasses import dataclass, replace
from random import Random
from time import perf_counter

from tilefall.core.board import Board, Moves, rules_of
from tilefall.core.generating import GeneratorOptions
from tilefall.core.play import replay
from tilefall.core.rules import Rules
from tilefall.errors import InputError, WrongAnswerError
from tilefall.solving.analyze import analyze
from tilefall.solving.rating import Stars, best_clearing_line, rate, result_of


@dataclass(frozen=True)
class Puzzle:
    """The levels of a pack have a `difficulty` and `stars`, as `analyze` gives them."""

    board: Board
    solution: Moves | None  # None for a plain random board
    difficulty: float | None = None
    stars: Stars | None = None


class Stopped(Exception):
    """The caller has set `stop`."""


def rated(puzzle: Puzzle, time: float, stop: threading.Event) -> Puzzle:
    """`puzzle` with its difficulty and stars, and with a solution that earns three.

    Raises InputError if the solver cannot rate it in that time. After a stop, it stays unrated.
    """
    board = puzzle.board
    if rules_of(board).puzzle:
        found = analyze(board, time=time, stop=stop)
        puzzle = replace(puzzle, difficulty=found.difficulty, stars=found.stars)
    elif rules_of(board).is_over(board):  # which a plain random board may be
        puzzle = replace(puzzle, difficulty=0.0)
    elif rating := rate(board, lambda: not stop.is_set()):
        line = rating.best.moves or ()
        if puzzle.solution is not None:
            line = best_clearing_line(board, rating, puzzle.solution, lambda: not stop.is_set())
            puzzle = replace(puzzle, solution=line)
        stars = rating.stars(result_of(board, line))
        puzzle = replace(puzzle, difficulty=rating.difficulty, stars=stars)
    if puzzle.difficulty is None and not stop.is_set():
        raise InputError(f"could not rate a puzzle in {time:g} s; allow more time")
    return puzzle


@dataclass
class Maker:
    """Makes one puzzle after another, each of which may take `time` seconds."""

    rules: Rules
    rng: Random
    time: float
    stop: threading.Event

    def attempts(self, options: GeneratorOptions, is_first: bool) -> Iterator[Puzzle | None]:
        """What each attempt at a puzzle gives. Ends in Stopped or, in time, in InputError."""
        attempt = self.rules.generator(options)
        deadline = perf_counter() + self.time

        def alive() -> bool:
            return not self.stop.is_set() and perf_counter() < deadline

        while True:
            made = attempt(self.rng, alive)
            if not alive():  # an attempt that was cut short would depend on the clock, not the seed
                break
            yield made and _checked(*made)
        if self.stop.is_set():
            raise Stopped
        raise InputError(
            f"found no {'puzzle' if is_first else 'further puzzle'} like that in {self.time:g} s, "
            "and there may be none; change the size, colors, tiles or moves, or allow more time"
        )


def _checked(board: Board, solution: Moves | None) -> Puzzle:
    if solution is not None and not replay(board, solution).board.cleared:
        raise WrongAnswerError("a new puzzle's solution does not clear it", str(board))
    return Puzzle(board, solution)
