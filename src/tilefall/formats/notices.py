"""What a reader has to tell the user besides errors: what it skipped, and what it is unsure of."""

import logging
from typing import NamedTuple

from tilefall.errors import InputError


class Notice(NamedTuple):
    """Something that a reader skipped or decided."""

    cause: str
    source: str | None = None
    line: int | None = None

    def __str__(self) -> str:
        return str(InputError(*self))


class Doubt(NamedTuple):
    """A sign that text which was read as a board was meant as another board."""

    cause: str
    cure: str  # what to change if the other board was meant
    line: int
    is_about_shape: bool = True  # which rows and columns there are, and not what a cell means
    color: str | None = None  # the color that may be none


def notice(cause: str, source: str | None, line: int | None = None) -> None:
    """Log a notice at once. A reader of whole files returns its notices instead."""
    logging.getLogger("tilefall").warning("%s", Notice(cause, source, line))
