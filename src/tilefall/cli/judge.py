"""tilefall judge, when it has flags. Without them, quick.py runs it."""

from typing import Annotated

import typer

from tilefall.cli.quick import judge
from tilefall.contest.problems import problem_named

ProblemArgument = Annotated[
    str,
    typer.Argument(
        metavar="PROBLEM", callback=problem_named, help="uva339, uva758 (POJ1027) or mayan (P1312)."
    ),
]


def command(
    problem: ProblemArgument,
    file: Annotated[str, typer.Argument(help="The contest's input, or - for stdin.")] = "-",
    trace: Annotated[
        bool, typer.Option("--trace", help="Show the board after every move, on stderr.")
    ] = False,
) -> None:
    """Answer a contest problem, byte for byte.

    uva339 is SameGame Simulation, uva758 is The Same Game, and mayan is NOIP 2011 Mayan.

    \b
    Example:
      tilefall judge mayan examples/mayan.in
      tilefall judge uva339 --trace < examples/uva339.in
    """
    judge(problem, file, trace=trace)
