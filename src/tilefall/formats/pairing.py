"""Pairing a file of boards with a file of their solutions."""

from tilefall.core.board import Board
from tilefall.errors import InputError
from tilefall.formats.boards import open_boards, read
from tilefall.formats.document import Document
from tilefall.formats.grid import BadBoard
from tilefall.formats.solutions import Claim
from tilefall.formats.text import PathLike, notice, source_name


def read_pairs(
    path: PathLike, solutions: PathLike, *, rules: str | None = None, format: str | None = None
) -> list[tuple[Board | BadBoard, Claim]]:
    """Each board with its solution, in order. Without `rules`, a solution's own rules apply.

    This is for the commands, so it logs the notices.
    """
    from tilefall.formats.moves import claims_in  # here, to keep importing tilefall quick

    if path == solutions == "-":
        raise InputError("only one of the boards and the solutions can come from stdin")
    puzzles, answers = open_boards(path), Document.open(solutions)
    if solutions == "-" and not any(answers.filled()):  # the command before the pipe failed
        raise InputError("there is no solution in it", "stdin")
    claims = claims_in(answers)
    # The rules decide how a file is read (whether 0 is a color, say), so each gets its reading.
    readings = {
        chosen: read(puzzles, chosen, format).boards
        for chosen in dict.fromkeys(rules or claim.rules for claim in claims)
    }
    for each in dict.fromkeys(puzzles.notices + answers.notices):
        notice(*each)
    for boards in readings.values():
        if len(boards) != len(claims):
            raise InputError(
                f"the number of solutions ({len(claims)}) is not the number of boards in "
                f"{source_name(path)} ({len(boards)})",
                source_name(solutions),
            )
    return [(readings[rules or claim.rules][at], claim) for at, claim in enumerate(claims)]
