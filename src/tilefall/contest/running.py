"""Running a contestant's program on one input, so that it can neither hang us nor outlive us."""

import contextlib
import ctypes
import locale
import os
import signal
import subprocess
import sys
from collections.abc import Callable, Iterator, Sequence
from math import inf
from pathlib import Path
from tempfile import TemporaryDirectory, TemporaryFile
from threading import Event
from time import monotonic
from typing import IO, Literal, NamedTuple

import psutil

from tilefall.contest.advice import cannot_start, exists

MAX_OUTPUT = 1 << 22  # bytes; far more than the answer to any input that we make
MAX_ERRORS = 1 << 26  # on stderr, where people print for debugging
_ERRORS_KEPT = 999  # bytes at the end of stderr
_POLL_SECONDS = 0.01
_CHILDREN_POLL_SECONDS = 0.2  # to find a process's children takes a look at every process
_LONGEST_WAIT = 20  # by the wall clock, as a multiple of a limit on CPU time
_NO_ERROR_DIALOGS = 0x8003  # for Windows's SetErrorMode

Ending = Literal["exit", "crash", "hang", "endless output", "memory"]


class IOFiles(NamedTuple):
    """The file that a program reads and the one that it writes; "" for stdin and stdout."""

    reads: str = ""
    writes: str = ""
    optional: bool = False  # whether it may use stdin or stdout instead

    @classmethod
    def for_problem(cls, problem: str, reads: bool, writes: bool) -> "IOFiles":
        """The contest's own names, as in mayan.in and mayan.out."""
        return cls(f"{problem}.in" if reads else "", f"{problem}.out" if writes else "")


STDIN_STDOUT = IOFiles()


class Limits(NamedTuple):
    seconds: float
    # If so, the program may use `seconds` of CPU time, or wait that long without using any. Other
    # work on the machine then does not count against it.
    by_cpu_time: bool = False
    memory: float = inf  # bytes that it holds in RAM
    output: int = MAX_OUTPUT  # bytes on stdout and in its folder
    stop: Event | None = None  # once it is set, the program is ended and Stopped is raised


class Stopped(Exception):
    """The run was called off, so it says nothing of the program."""


class Run(NamedTuple):
    ending: Ending
    status: int
    output: str
    errors: str  # the end of its stderr
    seconds: float  # by the clock that its limit goes by


class _Usage:
    """The CPU time and memory of a process and all that it starts, as last seen."""

    def __init__(self, pid: int) -> None:
        self.cpu_seconds = 0.0
        self.memory = 0
        self.last_busy = monotonic()
        self._processes = [psutil.Process(pid)]
        self._last_listed = monotonic()

    def update(self) -> None:
        if monotonic() > self._last_listed + _CHILDREN_POLL_SECONDS:
            self._last_listed = monotonic()
            with contextlib.suppress(psutil.Error):
                self._processes[1:] = self._processes[0].children(recursive=True)
        cpu_seconds = 0.0
        self.memory = 0
        for process in self._processes:
            with contextlib.suppress(psutil.Error):  # it has just ended
                cpu_seconds += sum(process.cpu_times()[:4])  # with its children that have ended
                self.memory += process.memory_info().rss
        if cpu_seconds > self.cpu_seconds:
            self.cpu_seconds = cpu_seconds
            self.last_busy = monotonic()


def _size(file: IO[bytes]) -> int:
    return os.fstat(file.fileno()).st_size


def _folder_size(folder: Path) -> int:
    with contextlib.suppress(OSError):  # the program may be deleting files
        return sum(path.lstat().st_size for path in folder.iterdir())
    return 0


def _text(file: IO[bytes], size: int, start: int = 0) -> str:
    file.seek(start)
    return file.read(size).decode(locale.getencoding(), "replace").replace("\r\n", "\n")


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
def _started(
    command: Sequence[str], folder: Path | None, streams: Sequence[IO[bytes]]
) -> Iterator[subprocess.Popen[bytes]]:
    """A process that is killed with its children at the end of the block.

    On Windows they share a job object, and elsewhere a process group.
    """
    if sys.platform == "win32":
        kernel32 = ctypes.windll.kernel32
        kernel32.SetErrorMode(_NO_ERROR_DIALOGS)  # it is inherited, so a crash waits for no click
    stdin, stdout, stderr = streams
    try:
        process = subprocess.Popen(
            command, stdin=stdin, stdout=stdout, stderr=stderr, cwd=folder, start_new_session=True
        )
    except OSError as error:
        raise cannot_start(command[0], error) from None
    if sys.platform == "win32":
        kernel32.CreateJobObjectW.restype = ctypes.c_void_p
        job = ctypes.c_void_p(kernel32.CreateJobObjectW(None, None))
        handle = ctypes.c_void_p(int(process._handle))  # type: ignore[attr-defined]
        kernel32.AssignProcessToJobObject(job, handle)
    try:
        yield process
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
    process: subprocess.Popen[bytes], limits: Limits, wrote_too_much: Callable[[], bool]
) -> tuple[Ending, float]:
    """How the process ended or why it must be, and the seconds that it took."""
    start = monotonic()
    usage = _Usage(process.pid)
    while True:
        with contextlib.suppress(subprocess.TimeoutExpired):
            process.wait(_POLL_SECONDS)
        if limits.stop and limits.stop.is_set():
            raise Stopped
        waited = monotonic() - start
        if process.returncode is None:
            usage.update()
        seconds = usage.cpu_seconds if limits.by_cpu_time else waited
        if wrote_too_much():
            return "endless output", seconds
        if process.returncode is not None:
            return "crash" if process.returncode else "exit", seconds
        if usage.memory > limits.memory:
            return "memory", seconds
        idle = monotonic() - usage.last_busy
        if max(seconds, idle, waited / _LONGEST_WAIT) > limits.seconds:
            return "hang", max(seconds, limits.seconds)


def run_in(folder: Path | None, command: Sequence[str], text: str, limits: Limits) -> Run:
    """Run `command` with no shell and with `text` on its stdin, in `folder` or else right here.

    Its standard streams are temporary files, which unlike pipes never block.
    """
    with TemporaryFile() as stdin, TemporaryFile() as stdout, TemporaryFile() as stderr:
        size_before = _folder_size(folder) if folder else 0

        def wrote_too_much() -> bool:
            in_files = _folder_size(folder) - size_before if folder else 0
            return _size(stdout) + in_files > limits.output or _size(stderr) > MAX_ERRORS

        stdin.write(text.encode())
        stdin.seek(0)
        with _started(command, folder, [stdin, stdout, stderr]) as process:
            ending, seconds = _wait(process, limits, wrote_too_much)
        errors = _text(stderr, _ERRORS_KEPT, max(0, _size(stderr) - _ERRORS_KEPT))
        return Run(ending, process.returncode, _text(stdout, limits.output), errors, seconds)


def run(command: Sequence[str], text: str, limits: Limits, files: IOFiles = STDIN_STDOUT) -> Run:
    """Run `command` on the input `text`. If it may use `files`, that is in a new scratch folder."""
    if files == STDIN_STDOUT:
        return run_in(None, command, text, limits)
    with TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        if files.reads:
            Path(folder, files.reads).write_text(text, "utf-8")
        on_stdin = text if files.optional or not files.reads else ""
        result = run_in(Path(folder), _with_absolute_paths(command, files), on_stdin, limits)
        if not files.writes:
            return result
        output = ""
        output_file = Path(folder, files.writes)
        with contextlib.suppress(OSError):
            if output_file.is_file():
                with output_file.open("rb") as file:
                    output = _text(file, limits.output)
        return result if files.optional and not output else result._replace(output=output)
