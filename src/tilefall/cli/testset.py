"""tilefall testset: write a contest's tests into a folder, or as a package for a judge."""

import os
import re
from pathlib import Path
from typing import Annotated

import typer

from tilefall.cli import say
from tilefall.cli.judge import ProblemArgument
from tilefall.contest.problems import MEMORY_LIMIT_MB, TIME_LIMIT_SECONDS
from tilefall.core.files import OutputFile
from tilefall.core.words import plural
from tilefall.errors import InputError

MAX_TESTS = 200
_BOARD_KEY = re.compile(rb'(?im)^rules:|\Aname:(?!.*\nuuid:)|"rows":')  # problem.yaml has a name
_JUDGES = "hydro, luogu or kattis (also for DOMjudge)"


def _output_file(path: Path, force: bool) -> OutputFile:
    """With `force` the user vouches for what is there, and only boards are still spared."""
    if os.path.lexists(path) and not force:
        raise InputError("it exists; choose another --output, or add --force", str(path))
    return OutputFile(str(path), "a test", lambda content: not _BOARD_KEY.search(content))


def _write(files: dict[Path, str] | dict[Path, bytes], force: bool) -> None:
    """Nothing is written if any of the files is refused."""
    outputs = {path: _output_file(path, force) for path in files}
    for path, content in files.items():
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
        except OSError as error:
            cause = f"cannot make this folder: {error.strerror}"
            raise InputError(cause, str(path.parent)) from None
        outputs[path].write(content)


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

    path = Path(output)
    is_zip = output.lower().endswith(".zip")
    layout = LAYOUTS.get((judge or "").lower().replace("domjudge", "kattis"))
    if not 1 <= count <= MAX_TESTS:
        raise InputError(f"--count is from 1 to {MAX_TESTS}, not {count}")
    if not output:
        raise InputError("--output needs the name of a folder or a .zip")
    if (is_zip or judge is not None) and not layout:
        raise InputError(f"each judge has its own layout, so give --for {_JUDGES}")
    _output_file(path if is_zip else path / "01.in", force)  # refuses early, as tests take a while

    tests = make_tests(problem, count, seed, lenient)
    flags = f"--count {count} --seed {seed}"
    if lenient:
        flags += " --lenient"
    listing = (
        f"# tilefall testset {problem} {flags}\n"
        f"# These tests assume a time limit of {TIME_LIMIT_SECONDS} s, and {MEMORY_LIMIT_MB} MB.\n"
    )
    for stem, test in zip(file_stems(count), tests, strict=True):
        listing += f"{stem}.in  {test.purpose}\n"
    if layout:
        package = layout(problem, tests, make_samples(problem, seed, tests))
    else:
        package = input_output_files(tests) | {"tests.txt": listing}
    files = {path / name: text for name, text in package.items()}
    _write({path: zipped(package)} if is_zip else files, force)
    print(listing, end="", flush=True)
    if disputed := sum(test.disputed for test in tests):
        say(f"accepted programs differ on {plural(disputed, 'test')}; --lenient leaves such out")
    folders = {file.parent for file in files}
    inputs = {each for folder in folders for each in folder.glob("*.in")}
    if others := sorted(each.name for each in inputs - set(files)):
        say(f"{output} also holds {plural(len(others), 'input')} from before, such as {others[0]}")
