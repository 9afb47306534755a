"""Running the user's program on one input, so that it can neither hang us nor outlive us."""

import contextlib
import ctypes
import locale
import os
import signal
import subprocess
import sys
from collections.abc import Iterator, Sequence
from pathlib import Path
from tempfile import TemporaryDirectory, TemporaryFile
from time import monotonic
from typing import IO, Literal, NamedTuple

from tilefall.contest.stress.advice import exists, unrunnable

MAX_OUTPUT = 1 << 22  # bytes; far more than the answer to any input that stress takes
MAX_ERRORS = 1 << 26  # on stderr, where people print for debugging

Ending = Literal["exit", "crash", "hang", "endless output"]


class IOFiles(NamedTuple):
    """The file that a program reads and the one that it writes; "" for stdin and stdout."""

    reads: str = ""
    writes: str = ""

    @classmethod
    def for_problem(cls, problem: str, reads: bool, writes: bool) -> "IOFiles":
        """The contest's own names, as in mayan.in and mayan.out."""
        return cls(f"{problem}.in" if reads else "", f"{problem}.out" if writes else "")


STANDARD = IOFiles()


class Run(NamedTuple):
    ending: Ending
    status: int
    output: str
    errors: str  # the end of its stderr
    seconds: float


def _size(file: IO[bytes]) -> int:
    return os.fstat(file.fileno()).st_size


def _text(file: IO[bytes], start: int) -> str:
    file.seek(max(0, start))
    return file.read(MAX_OUTPUT).decode(locale.getencoding(), "replace").replace(os.linesep, "\n")


def _from_anywhere(command: Sequence[str], files: Sequence[str]) -> list[str]:
    """`command` with the paths in it made absolute, as it will run in another folder.

    A bare word stays, but for the first argument: that is a script, while a later one may only
    happen to be the name of a file here.
    """

    def is_path(index: int, word: str) -> bool:
        looks = Path(word).name != word or index == 1 or (index > 1 and "." in word)
        return looks and word not in files and exists(word)

    return [str(Path(w).absolute()) if is_path(i, w) else w for i, w in enumerate(command)]


@contextlib.contextmanager
def _ended_with_its_children(process: subprocess.Popen[bytes]) -> Iterator[None]:
    """On Windows they share a job object, and elsewhere a process group."""
    if sys.platform == "win32":
        windows, handle = ctypes.windll.kernel32, ctypes.c_void_p
        windows.CreateJobObjectW.restype = handle
        job = handle(windows.CreateJobObjectW(None, None))
        windows.AssignProcessToJobObject(job, handle(int(process._handle)))  # type: ignore[attr-defined]
    try:
        yield
    finally:
        if sys.platform == "win32":
            windows.TerminateJobObject(job, 1)
            windows.CloseHandle(job)
        else:
            with contextlib.suppress(ProcessLookupError, PermissionError):
                os.killpg(process.pid, signal.SIGKILL)
        process.kill()
        process.wait()


def run(command: Sequence[str], text: str, seconds: float, files: IOFiles = STANDARD) -> Run:
    """Run `command`, with no shell, for at most `seconds`. Files, unlike pipes, never block.

    With any `files`, it runs in a scratch folder.
    """
    with (
        TemporaryDirectory(ignore_cleanup_errors=True) as folder,
        TemporaryFile() as given,
        TemporaryFile() as output,
        TemporaryFile() as errors,
    ):
        written = Path(folder, files.writes)
        if files.reads:
            Path(folder, files.reads).write_text(text, "utf-8")
        else:
            given.write(text.encode())
            given.seek(0)
        if sys.platform == "win32":  # a child inherits this, and then opens no dialog as it fails
            ctypes.windll.kernel32.SetErrorMode(0x8003)
        start = monotonic()
        try:
            process = subprocess.Popen(
                _from_anywhere(command, files) if any(files) else command,
                stdin=given,
                stdout=output,
                stderr=errors,
                cwd=folder if any(files) else None,
                start_new_session=True,
            )
        except OSError as error:
            raise unrunnable(command[0], error) from None
        ending: Ending | None = None
        with _ended_with_its_children(process):
            while ending is None:
                with contextlib.suppress(subprocess.TimeoutExpired):
                    process.wait(0.005)
                took = monotonic() - start
                size = _size(output) + (written.stat().st_size if written.is_file() else 0)
                if size > MAX_OUTPUT or _size(errors) > MAX_ERRORS:
                    ending = "endless output"
                elif process.returncode is not None:
                    ending = "crash" if process.returncode else "exit"
                elif took > seconds:
                    ending = "hang"
        answer = "" if files.writes else _text(output, 0)
        if written.is_file():
            with written.open("rb") as file:
                answer = _text(file, 0)
        return Run(ending, process.returncode, answer, _text(errors, _size(errors) - 999), took)
