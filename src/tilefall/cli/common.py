"""What the commands share: exit statuses, notices and options."""

import sys
from typing import Annotated

import typer

from tilefall.formats.registry import READERS
from tilefall.rulesets import RULE_SETS
from tilefall.words import printable

CHECK_FAILED = 1
BAD_INPUT = 2
INTERRUPTED = 130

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
        help=f"One of {', '.join(READERS)}. By default the content decides.",
    ),
]


def say(message: str) -> None:
    """Print a notice or an error."""
    print("tilefall:", printable(message, keep="\n"), file=sys.stderr, flush=True)
