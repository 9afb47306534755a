"""Checking the numbers that callers give."""

import math
from numbers import Integral
from typing import Any

from tilefall.errors import InputError


def whole_number(name: str, value: Any, least: int, most: int | None = None) -> int:
    """`value` as an int, if it is a whole number in range."""
    if isinstance(value, Integral) and least <= int(value) <= (most or math.inf):
        return int(value)
    span = f"from {least} to {most}" if most else f"of at least {least}"
    raise InputError(f"{name} must be a whole number {span}, not {value!r}")
