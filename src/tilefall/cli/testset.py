"""tilefall testset"""

import os
import re
from collections.abc import Iterable
from pathlib import Path
from typing import Annotated

import typer

from tilefall.cli import say
from tilefall.cli.guard import guard
from tilefall.cli.judge import ProblemArgument
from tilefall.contest.problems import MEMORY_LIMIT_MB, TIME_LIMIT_SECONDS
from tilefall.core.files import write_file
from tilefall.core.words import plural
from tilefall.errors import InputError

MAX_TESTS = 200
_BOARD_KEY = re.compile(rb'(?im)^rules:|\Aname:(?!.*\nuuid:)|"rows":')  # problem.yaml has a name
_JUDGES = "hydro, luogu or kattis (also for DOMjudge)"


def _refuse_to_overwrite(paths: Iterable[Path], force: bool) -> None:
    for path in paths:
        if os.path.lexists(path) and not force:
            raise InputError("it exists; choose another --output, or add --force", str(path))
        guard(str(path), [], "a test", lambda head: not _BOARD_KEY.search(head))


def _write(files: dict[Path, str] | dict[Path, bytes], force: bool) -> None:
    _refuse_to_overwrite(files, force)
    for path, content in files.items():
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
        except OSError as error:
            cause = f"cannot make this folder: {error.strerror}"
            raise InputError(cause, str(path.parent)) from None
        write_file(path, content)


def command(
    problem: ProblemArgument,
    output: Annotated[
        str, typer.Option(metavar="PATH", help="A folder, made if need be, or with --for a .zip.")
    ],
    judge: Annotated[
        str | None, typer.Option("--for", metavar="JUDGE", help=f"A package for {_JUDGES}.")
    ] = None,
    count: Annotated[int, typer.Option(metavar="N", help=f"How many, up to {MAX_TESTS}.")] = 20,
    seed: Annotated[int, typer.Option(metavar="N", help="The same seed gives the same set.")] = 0,
    lenient: Annotated[
        bool, typer.Option("--lenient", help="Leave out the cases where accepted programs differ.")
    ] = False,
    force: Annotated[bool, typer.Option("--force", help="Overwrite files that exist.")] = False,
) -> None:
    """Write a contest's tests, from easy to hard: 01.in, 01.out and so on.

    What each one tests is printed. A plain folder also keeps that in tests.txt.

    \b
    Example:
      tilefall testset mayan --output tests --seed 7
      tilefall testset P1312 --output mayan.zip --for luogu
    """
    from tilefall.contest.packages import LAYOUTS, file_stems, input_output_files, zipped
    from tilefall.contest.testset import make_samples, make_tests

    path, is_zip = Path(output), output.lower().endswith(".zip")
    layout = LAYOUTS.get((judge or "").lower().replace("domjudge", "kattis"))
    if not 1 <= count <= MAX_TESTS:
        raise InputError(f"--count is from 1 to {MAX_TESTS}, not {count}")
    if not output:
        raise InputError("--output needs the name of a folder or a .zip")
    if (is_zip or judge is not None) and not layout:
        raise InputError(f"each judge has its own layout, so give --for {_JUDGES}")
    _refuse_to_overwrite(
        [path if is_zip else path / "01.in"], force
    )  # early, as tests take a while
    made = make_tests(problem, count, seed, lenient)
    listing = f"# tilefall testset {problem} --count {count} --seed {seed}" + " --lenient" * lenient
    limits = f"a time limit of {TIME_LIMIT_SECONDS} s, and {MEMORY_LIMIT_MB} MB"
    listing += f"\n# These tests assume {limits}.\n"
    listing += "".join(
        f"{n}.in  {t.purpose}\n" for n, t in zip(file_stems(count), made, strict=True)
    )
    if layout:
        package = layout(problem, made, make_samples(problem, seed, made))
    else:
        package = input_output_files(made) | {"tests.txt": listing}
    files = {path / name: text for name, text in package.items()}
    _write({path: zipped(package)} if is_zip else files, force)
    print(listing, end="", flush=True)
    if disputed := sum(test.disputed for test in made):
        say(f"accepted programs differ on {plural(disputed, 'test')}; --lenient leaves such out")
    beside = {each for folder in {f.parent for f in files} for each in folder.glob("*.in")}
    if others := sorted(each.name for each in beside - set(files)):
        say(f"{output} also holds {plural(len(others), 'input')} from before, such as {others[0]}")
