"""Refusing a command that names several programs but runs only one of them.

`stress mayan -- bin/*` looks like a test of every program in bin/. But the shell makes it
`bin/a bin/b bin/c`, which runs bin/a with two arguments. A pass would say nothing of the others.

The words alone cannot tell `./a ./b` from `./run.sh ./b`, which does run ./b. So the rule is that
every program in a command must make a difference. The command is run on one input as it is, and
again with a program's name changed to that of no file. If the result is the same, that program is
not being run.
"""

import contextlib
from collections.abc import Callable, Sequence
from pathlib import Path
from tempfile import TemporaryDirectory

from tilefall.contest.advice import exists
from tilefall.contest.running import Run
from tilefall.errors import InputError

# A program is a file with one of these suffixes, or that starts as a script or a binary does.
# Permissions do not tell: on Windows's disks, every file may be executed.
_PROGRAM_SUFFIXES = frozenset(
    {".c", ".cc", ".cpp", ".cxx", ".cs", ".d", ".go", ".hs", ".java", ".kt", ".pas", ".rs"}
    | {".scala", ".swift", ".jl", ".js", ".mjs", ".ts", ".lua", ".php", ".pl", ".py", ".r", ".rb"}
    | {".bat", ".cmd", ".ps1", ".sh", ".class", ".exe", ".jar", ".pyc", ".pyz", ".wasm"}
)
_PROGRAM_STARTS = (
    b"#!",
    b"\x7fELF",  # Linux
    b"MZ",  # Windows
    b"\xcf\xfa\xed\xfe",  # macOS
    b"\xca\xfe\xba\xbe",  # macOS, for several processors
)


def _is_program(word: str) -> bool:
    path = Path(word)
    if not exists(word) or not path.is_file():
        return False
    if path.suffix.lower() in _PROGRAM_SUFFIXES:
        return True
    with contextlib.suppress(OSError), path.open("rb") as file:
        return file.read(4).startswith(_PROGRAM_STARTS)
    return False


def _same_result(one: Run, other: Run) -> bool:
    """Stderr counts only without output, since a program's debugging there may vary by the run."""
    if (one.ending, one.output) != (other.ending, other.output):
        return False
    return bool(one.output.strip()) or one.errors == other.errors


def _refusal(unused: str) -> InputError:
    return InputError(
        "stress tests one program at a time, and this command would not run this one but only "
        "pass it as an argument; run stress once for each program. If you do mean it as an "
        "argument, put the whole command in a script, and test the script",
        unused,
    )


def require_one_program(command: Sequence[str], run: Callable[[Sequence[str]], Run]) -> None:
    """Raise InputError if `command` names a program that it does not use.

    `run` runs a command on some valid input, the same each time.
    """
    programs = [index for index, word in enumerate(command) if _is_program(word)]
    if len(programs) < 2:
        return
    try:
        usual = run(command)
    except InputError:
        # It cannot start, as with `sols/*.cpp`. Advice on the first file would hide the real fault.
        first, second = (command[index] for index in programs[:2])
        if programs[0] == 0 and Path(first).suffix == Path(second).suffix:
            raise _refusal(second) from None
        raise
    for index in programs[1:]:
        with TemporaryDirectory(ignore_cleanup_errors=True) as empty_folder:
            changed = list(command)
            changed[index] = str(Path(empty_folder, Path(command[index]).name))
            if _same_result(usual, run(changed)):
                raise _refusal(command[index])
