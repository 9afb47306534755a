"""The command line: argument parsing and printing, nothing else.

Each command is the function `command` of the module with its name. Those modules import anything
heavy inside that function, so that --help answers at once.
"""

import errno
import gc
import io
import logging
import os
import signal
import sys
from typing import TextIO

from tilefall.cli import quick
from tilefall.core.words import printable
from tilefall.errors import TilefallError, WrongAnswerError

COMMANDS = (
    "solve",
    "read",
    "verify",
    "review",
    "analyze",
    "show",
    "play",
    "generate",
    "judge",
    "stress",
    "testset",
    "bot",
)

# Exit statuses
CHECK_FAILED = 1
BAD_INPUT = 2
INTERRUPTED = 130


def _is_out_of_memory(error: Exception) -> bool:
    """Under a cap on its address space, a process also fails to load libraries or start threads."""
    if isinstance(error, MemoryError):
        return True
    if sys.platform == "win32":  # which has no such cap
        return False
    import resource

    is_capped = resource.getrlimit(resource.RLIMIT_AS)[0] != resource.RLIM_INFINITY
    if isinstance(error, OSError):
        return is_capped and error.errno in (None, errno.ENOMEM)
    return is_capped and isinstance(error, ImportError | RuntimeError)


def _is_closed_pipe(error: OSError) -> bool:
    """Windows reports a write to a closed pipe as an invalid argument."""
    on_windows = sys.platform == "win32" and error.errno == errno.EINVAL and not error.filename
    return isinstance(error, BrokenPipeError) or on_windows


def _status_and_message(error: Exception) -> tuple[int, str | None]:
    """The exit status and the message for an error. Raises it if it is a fault of ours."""
    if isinstance(error, TilefallError):
        return CHECK_FAILED if isinstance(error, WrongAnswerError) else BAD_INPUT, str(error)
    if _is_out_of_memory(error):
        return BAD_INPUT, "out of memory; lower --memory or --threads, or raise the system's limit"
    if not isinstance(error, OSError):
        raise error
    # Writing to stdout may be what failed, and Python would try again as it exits.
    os.dup2(os.open(os.devnull, os.O_WRONLY), 1)
    if _is_closed_pipe(error):
        return 0, None
    return BAD_INPUT, f"{error.filename or 'output'}: {error.strerror or error}"


class _Notices(logging.Handler):
    """Prints what the library logs, such as a title that it skipped."""

    def emit(self, record: logging.LogRecord) -> None:
        say(record.getMessage())


def main() -> None:
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # NumPy starts faster, and we need no more
    gc.set_threshold(100_000)  # imports make many objects and no garbage
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    log = logging.getLogger("tilefall")
    log.addHandler(_Notices())
    log.propagate = False
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", errors="replace", newline="\n")
    try:
        try:
            if not quick.run_if_plain_judge(sys.argv[1:]):
                from tilefall.cli.app import run

                run()
        except SystemExit as ending:
            if isinstance(ending.__context__, BrokenPipeError):  # Typer would exit with 1
                raise ending.__context__ from None
            raise
        finally:
            gc.freeze()  # spares the exit a collection of all that was imported
            sys.stdout.flush()
    except KeyboardInterrupt:
        sys.exit(INTERRUPTED)
    except Exception as error:
        status, message = _status_and_message(error)
        if message:
            say(f"error: {message}")
        sys.exit(status)


def say(message: str) -> None:
    """Print a notice or an error."""
    print_and_go_on("tilefall: " + printable(message, keep="\n"), sys.stderr)


def print_and_go_on(text: str, stream: TextIO) -> None:
    """Print, even if a program such as `head` has closed the pipe.

    A closed pipe otherwise ends a command with status 0, which a check that fails must not have.
    """
    try:
        print(text, file=stream, flush=True)
    except OSError as error:
        if not _is_closed_pipe(error):
            raise
        os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())
