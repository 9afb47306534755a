"""Pairing a file of boards with a file of their solutions."""

from tilefall.core.board import Board
from tilefall.errors import InputError
from tilefall.formats.boards import boards_in
from tilefall.formats.grid import BadBoard
from tilefall.formats.solutions import Claim, read_solutions
from tilefall.formats.text import PathLike, read_lines, source_name


def read_pairs(
    path: PathLike, solutions: PathLike, *, rules: str | None = None, format: str | None = None
) -> list[tuple[Board | BadBoard, Claim]]:
    """Each board with its solution, in order. Without `rules`, a solution's own rules apply."""
    if path == solutions == "-":
        raise InputError("only one of the boards and the solutions can come from stdin")
    lines, claims = read_lines(path), read_solutions(solutions)
    # The rules decide how a file is read (whether 0 is a color, say), so each gets its reading.
    readings = {
        chosen: list(boards_in(lines, chosen, format, source_name(path)))
        for chosen in dict.fromkeys(rules or claim.rules for claim in claims)
    }
    for boards in readings.values():
        if len(boards) != len(claims):
            raise InputError(
                f"the number of solutions ({len(claims)}) is not the number of boards in "
                f"{source_name(path)} ({len(boards)})",
                source_name(solutions),
            )
    return [(readings[rules or claim.rules][at], claim) for at, claim in enumerate(claims)]
