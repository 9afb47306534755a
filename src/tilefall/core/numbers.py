"""Checking the numbers that callers give."""

from numbers import Integral
from typing import Any

from tilefall.errors import InputError


def whole_number(name: str, value: Any, least: int, most: int | None = None) -> int:
    """`value` as an int, if it is a whole number in range."""
    if not isinstance(value, Integral) or not least <= int(value) <= (most or int(value)):
        span = f"from {least} to {most}" if most else f"of at least {least}"
        raise InputError(f"{name} must be a whole number {span}, not {value!r}")
    return int(value)
