"""The command line: argument parsing and printing, nothing else.

Each command is the function `command` of the module with its name. Those modules import anything
heavy inside that function, so that --help answers at once.
"""

import gc
import importlib
import io
import logging
import os
import sys
from typing import Annotated

import typer

from tilefall import __version__
from tilefall.cli.common import BAD_INPUT, INTERRUPTED, say
from tilefall.errors import TilefallError

COMMANDS = ("solve", "verify", "show", "play", "generate", "judge", "stress", "bot")


def _version(asked: bool) -> None:
    if asked:
        print(f"tilefall {__version__}")
        raise typer.Exit


def _options(
    version: Annotated[
        bool, typer.Option("--version", callback=_version, is_eager=True, help="Show the version.")
    ] = False,
) -> None:
    """Play and solve SameGame and Mayan falling-tile puzzles.

    \b
    Example:
      tilefall generate --rules samegame | tilefall solve -
    """


class _Notices(logging.Handler):
    def emit(self, record: logging.LogRecord) -> None:
        say(record.getMessage())


def main() -> None:
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # NumPy starts faster, and we need no more
    gc.set_threshold(100_000)  # importing Numba makes many objects and no garbage
    app = typer.Typer(
        callback=_options,
        add_completion=False,
        no_args_is_help=True,
        rich_markup_mode=None,
        pretty_exceptions_enable=False,
        context_settings={"help_option_names": ["-h", "--help"]},
    )
    for name in COMMANDS:
        app.command(name)(importlib.import_module(f"tilefall.cli.{name}").command)
    log = logging.getLogger("tilefall")
    log.addHandler(_Notices())
    log.propagate = False
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", errors="replace", newline="\n")
    try:
        try:
            app(prog_name="tilefall")
        except SystemExit as ending:
            if isinstance(ending.__context__, BrokenPipeError):  # Typer would exit with 1
                raise ending.__context__ from None
            raise
        finally:
            gc.freeze()  # spares the exit a collection of all that was imported
            sys.stdout.flush()
    except TilefallError as error:
        say(f"error: {error}")
        sys.exit(BAD_INPUT)
    except KeyboardInterrupt:
        sys.exit(INTERRUPTED)
    except OSError as error:
        # Python flushes once more at exit, which would fail aloud.
        os.dup2(os.open(os.devnull, os.O_WRONLY), 1)
        if not isinstance(error, BrokenPipeError):
            say(f"error: {error.filename or 'output'}: {error.strerror}")
            sys.exit(BAD_INPUT)
