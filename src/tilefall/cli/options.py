"""The options that commands share."""

import re
from typing import Annotated

import typer

from tilefall.core.registry import RULE_SETS
from tilefall.errors import InputError
from tilefall.formats.registry import READERS

RulesOption = Annotated[
    str | None,
    typer.Option(
        "--rules",
        metavar="R",
        help=f"One of {', '.join(RULE_SETS)}; or changed, as in 'samegame(smallest=3)'.",
    ),
]
PenaltyOption = Annotated[
    str | None,
    typer.Option("--penalty", metavar="P", help="For leftover tiles: none, colors or total."),
]
FormatOption = Annotated[
    str | None,
    typer.Option(
        "--format",
        metavar="F",
        help=f"One of {', '.join(READERS)}. By default the content decides.",
    ),
]
GoalOption = Annotated[
    str | None,
    typer.Option("--goal", metavar="G", help="score, clear for the fewest tiles left, or moves."),
]
ExactOption = Annotated[bool, typer.Option("--exact", help="Mayan: exactly that many moves.")]
TimeOption = Annotated[
    float | None,
    typer.Option("--time", metavar="S", help="Seconds a board: 3 for SameGame, 10 for Mayan."),
]
ThreadsOption = Annotated[
    int | None, typer.Option("--threads", metavar="N", help="By default, all cores.")
]
SeedOption = Annotated[
    int,
    typer.Option("--seed", metavar="N", help="Of the search's random choices.", show_default=False),
]
EffortOption = Annotated[
    int | None,
    typer.Option(
        "--effort", metavar="N", help="Search N million positions: the same answer on any threads."
    ),
]
FilesArgument = Annotated[
    list[str], typer.Argument(metavar="FILE...", help="Boards, or - for stdin.")
]
JsonOption = Annotated[bool, typer.Option("--json", help="Print one JSON object a board.")]


def size_in(text: str) -> tuple[int, int]:
    if not (match := re.fullmatch(r"(\d{1,9})[xX](\d{1,9})", text)):
        raise InputError(f"--size is the width and the height, such as 15x10, not {text!r}")
    return int(match[1]), int(match[2])
