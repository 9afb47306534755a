"""Play and solve SameGame and Mayan puzzles.

The names in `__all__` and the module `tilefall.env` are the public API. All else is private.
"""

from tilefall import games  # noqa: F401  (registers the rule sets)
from tilefall.core.board import Board
from tilefall.core.play import Replay, legal_moves, play, replay, steps
from tilefall.core.step import Step
from tilefall.errors import IllegalMoveError, InputError, TilefallError
from tilefall.formats import load, load_all, parse, parse_all
from tilefall.solving.answer import Solution
from tilefall.solving.generate import Puzzle, generate
from tilefall.solving.solve import Progress, solve, solve_all

__version__ = "0.1.0"

__all__ = [
    "Board",
    "IllegalMoveError",
    "InputError",
    "Progress",
    "Puzzle",
    "Replay",
    "Solution",
    "Step",
    "TilefallError",
    "generate",
    "legal_moves",
    "load",
    "load_all",
    "parse",
    "parse_all",
    "play",
    "replay",
    "solve",
    "solve_all",
    "steps",
]
