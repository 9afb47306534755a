"""The description of one test in a test set."""

from collections.abc import Callable
from random import Random
from typing import Any, NamedTuple


class CaseSpec(NamedTuple):
    purpose: str  # in words
    generate: Callable[[Random], Any]  # a random input, or None if this try failed
    timed: bool = False  # whether the test is there to try a program's speed


FOR_MISTAKES = None  # in a TEST_PLAN, the place of a test that the models of mistakes choose
