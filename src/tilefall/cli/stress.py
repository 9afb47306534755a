import math
from typing import Annotated

import typer

from tilefall.cli import CHECK_FAILED, INTERRUPTED, say
from tilefall.cli.judge import Problem
from tilefall.core.files import write_file
from tilefall.core.words import plural, printable
from tilefall.errors import InputError


def command(
    problem: Annotated[Problem, typer.Argument(help="The contest problem.")],
    program: Annotated[
        list[str], typer.Argument(metavar="COMMAND", help="Your program, after --.")
    ],
    seed: Annotated[int, typer.Option(metavar="N", help="The same seed gives the same cases.")] = 0,
    time: Annotated[float, typer.Option(metavar="S", help="Seconds to look for a failure.")] = 20,
    timeout: Annotated[float, typer.Option(metavar="S", help="Seconds for one case.")] = 10,
    save: Annotated[
        str | None, typer.Option(metavar="FILE", help="Write the failing input there.")
    ] = None,
) -> None:
    """Find a small input on which your program is wrong.

    The program reads one contest input from stdin and prints its answer. It runs once a case.

    \b
    Example:
      tilefall stress mayan --save failing.in -- ./my_program
      tilefall stress uva339 --time 5 -- python3 solution.py
    """
    from tilefall.contest.stress.hunt import Hunt

    if not (0 < time < math.inf and 0 < timeout < math.inf):
        raise InputError("--time and --timeout are numbers of seconds above 0")
    hunt, status = Hunt(problem, program, timeout), 0
    try:
        hunt.search(seed, time)
        if hunt.failure:
            status = CHECK_FAILED
            say(f"case {hunt.passed + 1} fails; shrinking it")
            hunt.shrink()
    except KeyboardInterrupt:
        status = INTERRUPTED
    if hunt.failure:
        print(printable(hunt.report().expandtabs(), keep="\n"))
        if save:
            write_file(save, hunt.failure.input)
    elif hunt.passed:
        print(f"Passed {plural(hunt.passed, 'case')}.")
    else:
        print("No case finished in the time, so nothing was checked.")
    raise typer.Exit(status)
