"""Text in, boards and solutions out, and back. `registry` lists the formats."""

from tilefall.formats.boards import (
    load,
    load_all,
    parse,
    parse_all,
    read,
    read_boards,
    write_boards,
)
from tilefall.formats.grid import BadBoard
from tilefall.formats.pairing import read_pairs
from tilefall.formats.solutions import Claim, error_line, moves_text, solution_line

__all__ = [
    "BadBoard",
    "Claim",
    "error_line",
    "load",
    "load_all",
    "moves_text",
    "parse",
    "parse_all",
    "read",
    "read_boards",
    "read_pairs",
    "solution_line",
    "write_boards",
]
