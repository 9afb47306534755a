"""The commands as one Typer application."""

import importlib
import sys
from typing import Annotated

import typer

from tilefall import __version__
from tilefall.cli import COMMANDS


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


def run() -> None:
    app = typer.Typer(
        callback=_options,
        add_completion=False,
        no_args_is_help=True,
        rich_markup_mode=None,
        pretty_exceptions_enable=False,
        context_settings={"help_option_names": ["-h", "--help"]},
    )
    # Only the command that was asked for is imported, unless --help has to list them all.
    asked = [name for name in sys.argv[1:2] if name in COMMANDS]
    for name in asked or COMMANDS:
        app.command(name)(importlib.import_module(f"tilefall.cli.{name}").command)
    # On Windows Typer expands *, ~ and $, which must not touch the command that stress is given.
    app(prog_name="tilefall", windows_expand_args=asked != ["stress"])
