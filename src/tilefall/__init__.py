"""Play and solve SameGame and Mayan puzzles.

The names in `__all__` and the module `tilefall.env` are the public API. All else is private.
"""

from tilefall.board import Board
from tilefall.budget import Progress
from tilefall.errors import IllegalMoveError, InputError, TilefallError
from tilefall.formats import load, load_all, parse, parse_all
from tilefall.game import Replay, legal_moves, play, replay, steps
from tilefall.generator import Puzzle, generate
from tilefall.solver import Solution, solve, solve_all
from tilefall.step import Step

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
