"""tilefall play: serve the page from this machine."""

import importlib.util
import os
import subprocess
import sys
import tempfile
import threading
from typing import Annotated

import typer

from tilefall.cli import INTERRUPTED, say
from tilefall.cli.options import FormatOption, RulesOption
from tilefall.core.board import Board
from tilefall.errors import InputError, MissingExtraError


def _compile_for(board: Board) -> subprocess.Popen[bytes]:
    """Fill the compile cache before the first hint. In this process it would slow the page."""
    command = [sys.executable, "-m", "tilefall", "solve", "-", "--time", "0.001", "--threads", "1"]
    with tempfile.TemporaryFile() as given:
        given.write(str(board).encode())
        given.seek(0)
        return subprocess.Popen(
            command, stdin=given, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL
        )


def _show_qr_code(link: str) -> None:
    import segno

    say("scan this with a phone on the same network; whoever has the link can use the page")
    segno.make(link).terminal(sys.stderr, compact=(sys.stderr.encoding or "").lower() == "utf-8")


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
    host: Annotated[
        str | None,
        typer.Option(
            metavar="ADDRESS", help="Let your phone in: this machine's address, or 0.0.0.0."
        ),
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
    packages = ["starlette", "uvicorn"]
    if host:
        packages += ["ifaddr", "segno"]
    if not all(map(importlib.util.find_spec, packages)):
        raise MissingExtraError("tilefall play", "web")
    if file is None and (rules or format):
        raise InputError("--rules and --format describe FILE; choose a new game on the page")
    import webbrowser

    from tilefall.formats.boards import load_all
    from tilefall.web.server import serve

    def ready(links: list[str]) -> None:
        print(*links, sep="\n", flush=True)
        if host:
            _show_qr_code(links[0])
        say("the page is at that address; Ctrl-C stops the server")
        if not no_browser:  # some browsers do not return until they are closed
            threading.Thread(target=webbrowser.open, args=links[:1], daemon=True).start()

    boards = [] if file is None else load_all(file, rules=rules, format=format)
    compiling = _compile_for(boards[0] if boards else Board((("a", "b"),) * 10, 10))
    try:
        try:
            serve(boards, host or None, port, ready)
        finally:
            compiling.kill()
            compiling.wait()
    except KeyboardInterrupt:
        os._exit(INTERRUPTED)  # a search may be compiling, and would crash as LLVM is torn down
