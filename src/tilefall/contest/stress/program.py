"""Running the user's program on one input, so that it can neither hang us nor outlive us."""

import contextlib
import ctypes
import os
import signal
import subprocess
import sys
from collections.abc import Iterator, Sequence
from pathlib import Path
from tempfile import TemporaryFile
from time import monotonic
from typing import IO, Literal, NamedTuple

from tilefall.errors import InputError

MAX_OUTPUT = 1 << 20  # bytes; far more than any case's answer
MAX_ERRORS = 1 << 26  # on stderr, where people print for debugging

Ending = Literal["exit", "crash", "hang", "endless output"]


class Run(NamedTuple):
    ending: Ending
    status: int
    output: str
    errors: str  # the end of its stderr


def _size(file: IO[bytes]) -> int:
    return os.fstat(file.fileno()).st_size


def _text(file: IO[bytes], start: int) -> str:
    file.seek(max(0, start))
    return file.read(MAX_OUTPUT).decode(errors="replace")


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


def run(command: Sequence[str], text: str, seconds: float) -> Run:
    """Run `command`, with no shell, for at most `seconds`. Files, unlike pipes, never block."""
    with TemporaryFile() as given, TemporaryFile() as output, TemporaryFile() as errors:
        given.write(text.encode())
        given.seek(0)
        try:
            process = subprocess.Popen(
                command, stdin=given, stdout=output, stderr=errors, start_new_session=True
            )
        except OSError as error:
            is_here = "/" not in command[0] and Path(command[0]).is_file()
            hint = "; write ./ before its name" if is_here else ""
            raise InputError(f"cannot run it: {error.strerror}{hint}", command[0]) from None
        deadline = monotonic() + seconds
        ending: Ending | None = None
        with _ended_with_its_children(process):
            while ending is None:
                with contextlib.suppress(subprocess.TimeoutExpired):
                    process.wait(0.005)
                if _size(output) > MAX_OUTPUT or _size(errors) > MAX_ERRORS:
                    ending = "endless output"
                elif process.returncode is not None:
                    ending = "crash" if process.returncode else "exit"
                elif monotonic() > deadline:
                    ending = "hang"
        return Run(ending, process.returncode, _text(output, 0), _text(errors, _size(errors) - 999))
