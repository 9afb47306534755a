"""tilefall play"""

import importlib.util
import threading
from typing import Annotated

import typer

from tilefall.cli import say
from tilefall.cli.common import FormatOption, RulesOption
from tilefall.errors import InputError, MissingExtraError


def command(
    file: Annotated[
        str | None,
        typer.Argument(
            metavar="[FILE]", help="Boards to play, or - for stdin.", show_default=False
        ),
    ] = None,
    rules: RulesOption = None,
    format: FormatOption = None,
    port: Annotated[
        int | None,
        typer.Option(min=0, max=65535, metavar="N", help="By default 8339, or else a free one."),
    ] = None,
    no_browser: Annotated[
        bool, typer.Option("--no-browser", help="Only print the page's address.")
    ] = False,
) -> None:
    """Play in a browser, with undo, hints and a board editor.

    Without FILE, the page goes on with your last game or deals a new one. Ctrl-C stops the server.

    \b
    Example:
      tilefall play levels.txt --rules move-the-box
    """
    if not all(map(importlib.util.find_spec, ["starlette", "uvicorn"])):
        raise MissingExtraError("tilefall play", "web")
    if file is None and (rules or format):
        raise InputError("--rules and --format describe FILE; choose a new game on the page")
    import webbrowser

    from tilefall.formats.boards import load_all
    from tilefall.web.server import serve

    def ready(address: str) -> None:
        print(address, flush=True)
        say("the page is at that address; Ctrl-C stops the server")
        if not no_browser:  # some browsers do not return until they are closed
            threading.Thread(target=webbrowser.open, args=[address], daemon=True).start()

    serve([] if file is None else load_all(file, rules=rules, format=format), port, ready)
