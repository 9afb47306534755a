"""Play and solve SameGame and Mayan puzzles.

The names in `__all__` and the modules `tilefall.engine` and `tilefall.env` are the public API.
All else is private.
"""

import importlib
from typing import TYPE_CHECKING, Any

from tilefall import games, notebook  # noqa: F401  (they add the rule sets and the drawings)
from tilefall.core.board import Board
from tilefall.core.play import Replay, legal_moves, play, replay, steps
from tilefall.core.step import Step
from tilefall.errors import IllegalMoveError, InputError, TilefallError

if TYPE_CHECKING:
    from tilefall.formats.boards import load, load_all, parse, parse_all
    from tilefall.render.pictures import draw
    from tilefall.solving.analyze import Analysis, analyze
    from tilefall.solving.answer import Solution
    from tilefall.solving.generate import generate
    from tilefall.solving.making import Puzzle
    from tilefall.solving.ranking import RankedMove, rank_moves
    from tilefall.solving.reviewing import ReviewedMove, review
    from tilefall.solving.solve import Progress, solve, solve_all

# Imported on first use, since a contest answer needs none of them and its time is all start-up.
_LATER = {
    "formats.boards": ("load", "load_all", "parse", "parse_all"),
    "render.pictures": ("draw",),
    "solving.analyze": ("Analysis", "analyze"),
    "solving.answer": ("Solution",),
    "solving.generate": ("generate",),
    "solving.making": ("Puzzle",),
    "solving.ranking": ("RankedMove", "rank_moves"),
    "solving.reviewing": ("ReviewedMove", "review"),
    "solving.solve": ("Progress", "solve", "solve_all"),
}

__version__ = "0.2.0"

__all__ = [
    "Analysis",
    "Board",
    "IllegalMoveError",
    "InputError",
    "Progress",
    "Puzzle",
    "RankedMove",
    "Replay",
    "ReviewedMove",
    "Solution",
    "Step",
    "TilefallError",
    "analyze",
    "draw",
    "generate",
    "legal_moves",
    "load",
    "load_all",
    "parse",
    "parse_all",
    "play",
    "rank_moves",
    "replay",
    "review",
    "solve",
    "solve_all",
    "steps",
]


def __dir__() -> list[str]:
    return sorted({*globals(), *__all__})


if not TYPE_CHECKING:

    def __getattr__(name: str) -> Any:
        for module, names in _LATER.items():
            if name in names:
                globals()[name] = getattr(importlib.import_module(f"tilefall.{module}"), name)
                return globals()[name]
        raise AttributeError(f"module 'tilefall' has no attribute {name!r}")
