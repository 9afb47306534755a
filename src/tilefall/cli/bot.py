"""tilefall bot: play against a contest's referee."""

from enum import StrEnum
from typing import Annotated

import typer


class Site(StrEnum):
    codingame = "codingame"


def command(
    site: Annotated[Site, typer.Argument(help="Whose protocol to speak.")],
    time: Annotated[
        float, typer.Option("--time", metavar="S", help="Seconds for the first turn, of 20.")
    ] = 16,
) -> None:
    """Play SameGame against a referee on stdin and stdout.

    Each turn, read 15 rows of 15 numbers (-1 is empty) and answer "x y".

    \b
    Example:
      tilefall bot codingame --time 1 < examples/codingame.in
    """
    from tilefall.contest.codingame import answers
    from tilefall.formats.sources import stream_lines

    for x, y in answers(stream_lines("-"), "stdin", time):
        print(x, y, flush=True)
