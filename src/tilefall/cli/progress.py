"""The progress bar of a search, drawn on stderr when that is a terminal."""

import contextlib
import sys
import threading
from collections.abc import Iterator
from typing import TYPE_CHECKING

from tilefall.core.search import REPORT_INTERVAL
from tilefall.core.words import printable
from tilefall.solving.solve import Progress

if TYPE_CHECKING:
    import rich.progress


class ProgressBar:
    """The search's thread calls `update`, while the thread that prints waits inside `shown`."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._name: str | None = None  # of the board, inside `shown`
        self._display: rich.progress.Progress | None = None

    @contextlib.contextmanager
    def shown(self, name: str) -> Iterator[None]:
        """The bar appears once the search has run for a moment, and is gone when the block ends."""
        self._name = printable(name)[:30]
        try:
            yield
        finally:
            with self._lock:
                if self._display:
                    self._display.stop()
                self._name = None
                self._display = None

    def update(self, state: Progress) -> None:
        with self._lock:
            if self._name is None or state.seconds < REPORT_INTERVAL or not sys.stderr.isatty():
                return
            self._display = self._display or _started_display(self._name)
            self._display.update(
                self._display.task_ids[0],
                completed=state.fraction,
                status=f"{state.seconds:.0f} s  {state.status}",
            )


def _started_display(name: str) -> "rich.progress.Progress":
    from rich import console, progress

    display = progress.Progress(
        progress.TextColumn("{task.description}", markup=False),
        progress.BarColumn(24),
        progress.TextColumn("{task.fields[status]}", markup=False),
        console=console.Console(stderr=True),
        transient=True,
        redirect_stdout=False,
    )
    display.add_task(name, total=1, status="")
    display.start()
    return display
