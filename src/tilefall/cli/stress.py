"""tilefall stress: test a contest program against our judge, and shrink what it gets wrong."""

import math
import sys
from gettext import gettext as _
from typing import Annotated

import typer

from tilefall.cli import CHECK_FAILED, INTERRUPTED, print_and_go_on, say
from tilefall.cli.judge import ProblemArgument
from tilefall.core.words import printable
from tilefall.errors import InputError


def command(
    problem: ProblemArgument,
    program: Annotated[
        list[str], typer.Argument(metavar="COMMAND", help="Your program, after --.")
    ],
    files: Annotated[
        bool,
        typer.Option("--files", help="It reads mayan.in and writes mayan.out, as with freopen."),
    ] = False,
    reads_file: Annotated[
        bool, typer.Option("--reads-file", help="It reads mayan.in, but prints to stdout.")
    ] = False,
    writes_file: Annotated[
        bool, typer.Option("--writes-file", help="It reads stdin, but writes mayan.out.")
    ] = False,
    given: Annotated[
        str | None,
        typer.Option("--input", metavar="FILE", help="Explain and shrink this case, and no other."),
    ] = None,
    lenient: Annotated[
        bool, typer.Option("--lenient", help="Look past the points where accepted programs differ.")
    ] = False,
    limit: Annotated[
        float | None,
        typer.Option(metavar="S", help="Also run the hardest inputs; fail if a case takes longer."),
    ] = None,
    seed: Annotated[int, typer.Option(metavar="N", help="The same seed gives the same cases.")] = 0,
    time: Annotated[float, typer.Option(metavar="S", help="Seconds to look for a failure.")] = 20,
    timeout: Annotated[
        float, typer.Option(metavar="S", help="Seconds after which a case counts as a hang.")
    ] = 10,
    save: Annotated[
        str | None, typer.Option(metavar="FILE", help="Write the failing input there.")
    ] = None,
) -> None:
    """Find a small input on which your program is wrong.

    The program reads one contest input from stdin and prints its answer. It runs once a case.

    \b
    Example:
      tilefall stress mayan --files --limit 3 --save failing.in -- ./my_program
      tilefall stress uva339 --input my_case.in -- python3 solution.py
    """
    from tilefall.cli.receipts import FileWithReceipt
    from tilefall.contest.running import IOFiles
    from tilefall.contest.stress import report
    from tilefall.contest.stress.tester import StressTester

    if not all(seconds is None or 0 < seconds < math.inf for seconds in (time, timeout, limit)):
        raise InputError("--time, --timeout and --limit are numbers of seconds above 0")
    saved = FileWithReceipt(save, "a case that stress saved", [given, *program]) if save else None
    names = IOFiles.for_problem(problem, reads=files or reads_file, writes=files or writes_file)
    tester = StressTester(
        problem, program, max(timeout, limit or 0), limit or math.inf, names, lenient
    )
    status = 0
    original = None  # the failure of --input, before it is shrunk
    try:
        if given is not None:
            tester.run_cases_in_file(given)
        else:
            tester.run_generated_cases(seed, time)
            if limit and not tester.failure:
                say("timing the hardest inputs")
                tester.run_timed_cases(seed)
        if tester.failure:
            status = CHECK_FAILED
            original = tester.failure if given else None
        if tester.failure and not tester.too_slow and tester.actual_files is None:
            say(_("case {number} fails; looking for the mistake").format(number=tester.tried + 1))
            tester.examine(is_users_case=given is not None)
    except KeyboardInterrupt:
        status = INTERRUPTED
    if tester.failure:
        text = printable(report.failed(tester, original).expandtabs(), keep="\n")
        try:
            print_and_go_on(text, sys.stdout)
        finally:  # the case is worth saving even if the disk for stdout is full
            if saved:
                saved.write(tester.failure.sample.text)
    else:
        print(report.passed(tester), flush=True)
        if tester.passed and not (limit or given):
            say("these cases are small; to test speed, add --limit with the contest's seconds")
    raise typer.Exit(status)
