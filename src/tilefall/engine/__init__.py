"""The compiled rules, for your own search, from plain Python or from a `numba.njit` function.

`Position` and `beam` are the public names. The modules in here are private.
"""

from tilefall.engine.beam_search import beam
from tilefall.engine.position import Position

__all__ = ["Position", "beam"]

Position.__module__ = __name__  # so that pickles name nothing private
