"""Play and solve SameGame and Mayan puzzles.

The names in `__all__` and the module `tilefall.env` are the public API. All else is private.
"""

from tilefall.board import Board
from tilefall.errors import IllegalMoveError, InputError, TilefallError
from tilefall.game import Replay, legal_moves, play, replay, steps
from tilefall.solver import Solution, solve
from tilefall.step import Step

__version__ = "0.1.0"

__all__ = [
    "Board",
    "IllegalMoveError",
    "InputError",
    "Replay",
    "Solution",
    "Step",
    "TilefallError",
    "legal_moves",
    "play",
    "replay",
    "solve",
    "steps",
]
