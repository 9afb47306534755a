"""The options that commands share."""

from typing import Annotated

import typer

from tilefall.core.rules import RULE_SETS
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
