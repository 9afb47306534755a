"""The description of one test in a test set."""

from collections.abc import Callable
from random import Random
from typing import Any, NamedTuple


class CaseSpec(NamedTuple):
    """Asks for a contest input: `generate` is called until it gives one with all the `features`."""

    features: tuple[str, ...]  # keys of the problem's FEATURES, such as "crossing runs"
    generate: Callable[[Random], Any]  # a random input, or None if this try failed
    timed: bool = False  # whether the test is there to try a program's speed
