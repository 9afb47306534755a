"""Running a contestant's program on one input, so that it can neither hang us nor outlive us."""

import contextlib
import ctypes
import locale
import os
import signal
import subprocess
import sys
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from tempfile import TemporaryDirectory, TemporaryFile
from time import monotonic
from typing import IO, Literal, NamedTuple

from tilefall.contest.stress.advice import cannot_start, exists

MAX_OUTPUT = 1 << 22  # bytes; far more than the answer to any input that stress takes
MAX_ERRORS = 1 << 26  # on stderr, where people print for debugging
_ERRORS_KEPT = 999  # bytes at the end of stderr
_POLL_SECONDS = 0.005
_NO_ERROR_DIALOGS = 0x8003  # for Windows's SetErrorMode

Ending = Literal["exit", "crash", "hang", "endless output"]


class IOFiles(NamedTuple):
    """The file that a program reads and the one that it writes; "" for stdin and stdout."""

    reads: str = ""
    writes: str = ""

    @classmethod
    def for_problem(cls, problem: str, reads: bool, writes: bool) -> "IOFiles":
        """The contest's own names, as in mayan.in and mayan.out."""
        return cls(f"{problem}.in" if reads else "", f"{problem}.out" if writes else "")


STDIN_STDOUT = IOFiles()


class Run(NamedTuple):
    ending: Ending
    status: int
    output: str
    errors: str  # the end of its stderr
    seconds: float


def _size(file: IO[bytes]) -> int:
    return os.fstat(file.fileno()).st_size


def _text(file: IO[bytes], start: int = 0) -> str:
    file.seek(start)
    return file.read(MAX_OUTPUT).decode(locale.getencoding(), "replace").replace(os.linesep, "\n")


def _with_absolute_paths(command: Sequence[str], files: IOFiles) -> list[str]:
    """`command`, fit to run in another folder."""

    def is_path(index: int, word: str) -> bool:
        if word in files or not exists(word):
            return False
        if Path(word).name != word:  # it has a folder
            return True
        # A bare first word is looked up on PATH, and the second is most likely a script. A later
        # one without a dot may only happen to be the name of a file here.
        return index == 1 or (index > 1 and "." in word)

    return [
        str(Path(word).absolute()) if is_path(index, word) else word
        for index, word in enumerate(command)
    ]


@contextlib.contextmanager
def _killed_with_its_children(process: subprocess.Popen[bytes]) -> Iterator[None]:
    """At the end of the block. On Windows they share a job object, elsewhere a process group."""
    if sys.platform == "win32":
        kernel32 = ctypes.windll.kernel32
        kernel32.CreateJobObjectW.restype = ctypes.c_void_p
        job = ctypes.c_void_p(kernel32.CreateJobObjectW(None, None))
        handle = ctypes.c_void_p(int(process._handle))  # type: ignore[attr-defined]
        kernel32.AssignProcessToJobObject(job, handle)
    try:
        yield
    finally:
        if sys.platform == "win32":
            kernel32.TerminateJobObject(job, 1)
            kernel32.CloseHandle(job)
        else:
            with contextlib.suppress(ProcessLookupError, PermissionError):
                os.killpg(process.pid, signal.SIGKILL)
        process.kill()
        process.wait()


def _wait(
    process: subprocess.Popen[bytes], deadline: float, wrote_too_much: Callable[[], bool]
) -> Ending:
    while True:
        with contextlib.suppress(subprocess.TimeoutExpired):
            process.wait(_POLL_SECONDS)
        if wrote_too_much():
            return "endless output"
        if process.returncode is not None:
            return "crash" if process.returncode else "exit"
        if monotonic() > deadline:
            return "hang"


def run(command: Sequence[str], text: str, seconds: float, files: IOFiles = STDIN_STDOUT) -> Run:
    """Run `command` on the input `text`, with no shell, for at most `seconds`.

    If it uses any `files`, it runs in a scratch folder. Its standard streams are temporary files,
    which unlike pipes never block.
    """
    with (
        TemporaryDirectory(ignore_cleanup_errors=True) as folder,
        TemporaryFile() as stdin,
        TemporaryFile() as stdout,
        TemporaryFile() as stderr,
    ):
        output_file = Path(folder, files.writes)  # no file, if the program is to write to stdout

        def wrote_too_much() -> bool:
            in_file = output_file.stat().st_size if output_file.is_file() else 0
            return _size(stdout) + in_file > MAX_OUTPUT or _size(stderr) > MAX_ERRORS

        if files.reads:
            Path(folder, files.reads).write_text(text, "utf-8")
        else:
            stdin.write(text.encode())
            stdin.seek(0)
        if sys.platform == "win32":  # the program inherits this, so a crash waits for no click
            ctypes.windll.kernel32.SetErrorMode(_NO_ERROR_DIALOGS)

        start = monotonic()
        try:
            process = subprocess.Popen(
                _with_absolute_paths(command, files) if any(files) else command,
                stdin=stdin,
                stdout=stdout,
                stderr=stderr,
                cwd=folder if any(files) else None,
                start_new_session=True,
            )
        except OSError as error:
            raise cannot_start(command[0], error) from None
        with _killed_with_its_children(process):
            ending = _wait(process, start + seconds, wrote_too_much)
            took = monotonic() - start

        if output_file.is_file():
            with output_file.open("rb") as file:
                output = _text(file)
        else:
            output = "" if files.writes else _text(stdout)
        errors = _text(stderr, max(0, _size(stderr) - _ERRORS_KEPT))
        return Run(ending, process.returncode, output, errors, took)
