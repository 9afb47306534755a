"""The progress bar of a search, drawn on stderr when that is a terminal."""

import contextlib
import sys
from collections.abc import Iterator
from typing import Any

from tilefall.core.words import printable
from tilefall.solving.solve import Progress


class Bar:
    """Any thread may `update` it; the thread that prints results draws it."""

    def __init__(self) -> None:
        self._state: Progress | None = None
        self._name = ""
        self._live: Any = None

    def update(self, state: Progress) -> None:
        self._state = state

    @contextlib.contextmanager
    def showing(self, name: str) -> Iterator[None]:
        self._name = printable(name)[:30]
        try:
            yield
        finally:
            if self._live:
                self._live.stop()
            self._live = self._state = None

    def draw(self) -> None:
        if not (state := self._state) or not sys.stderr.isatty():
            return
        from rich.console import Console
        from rich.live import Live
        from rich.progress_bar import ProgressBar
        from rich.table import Table
        from rich.text import Text

        if not self._live:
            console = Console(stderr=True)
            self._live = Live(
                console=console, transient=True, auto_refresh=False, redirect_stdout=False
            )
            self._live.start()
        row = Table.grid(padding=(0, 1))
        bar = ProgressBar(1, state.fraction, width=24)
        row.add_row(Text(self._name), bar, Text(f"{state.seconds:.0f} s  {state.status}"))
        self._live.update(row, refresh=True)
