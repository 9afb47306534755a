"""The options that commands share."""

from typing import Annotated

import typer

from tilefall.core.rules import RULE_SETS

RulesOption = Annotated[
    str | None,
    typer.Option("--rules", metavar="R", help=f"One of {', '.join(RULE_SETS)}."),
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
        help="One of board, tatham, hackerrank, noip. By default the content decides.",
    ),
]
