"""What the commands share: exit statuses, notices and options."""

import sys
from typing import Annotated

import typer

from tilefall.rulesets import RULE_SETS

CHECK_FAILED = 1
BAD_INPUT = 2
INTERRUPTED = 130

RulesOption = Annotated[
    str | None,
    typer.Option("--rules", metavar="R", help=f"One of {', '.join(RULE_SETS)}."),
]
FormatOption = Annotated[
    str | None,
    typer.Option(
        "--format",
        metavar="F",
        help="One of board, tatham, hackerrank, noip. By default the content decides.",
    ),
]


def printable(text: str) -> str:
    """`text` with control characters spelled out, so that it cannot drive a terminal."""
    return "".join(c if c.isprintable() or c in "\n\u200d" else ascii(c)[1:-1] for c in text)


def say(message: str) -> None:
    """Print a notice or an error."""
    print(f"tilefall: {printable(message)}", file=sys.stderr, flush=True)
