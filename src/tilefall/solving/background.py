"""Running a search on a thread, so that Ctrl-C gets an answer even if the search cannot stop.

A search cannot stop while Numba is compiling it. The main thread stays free to print the best
that is known, and to end the process.
"""

import queue
import threading
from collections.abc import Iterator
from time import perf_counter
from typing import Any, TypeVar

from tilefall.core.search import REPORT_INTERVAL

_GRACE = 0.7  # seconds that the work gets to answer after a stop
_DONE = object()

T = TypeVar("T")


def in_background(work: Iterator[T], stop: threading.Event) -> Iterator[T]:
    """What `work` yields on a thread of its own, up to its first item after `stop` is set.

    Raises TimeoutError if the work does not heed the stop. It then goes on, so the process has to
    be ended.
    """
    # Each message is an item or _DONE, and the exception if the work raised one.
    messages: queue.SimpleQueue[tuple[Any, BaseException | None]] = queue.SimpleQueue()

    def run() -> None:
        try:
            for item in work:
                messages.put((item, None))
                if stop.is_set():
                    break
            messages.put((_DONE, None))
        except BaseException as error:
            messages.put((_DONE, error))

    threading.Thread(target=run, daemon=True).start()
    grace_start = perf_counter()  # moves on with the clock until there is a stop
    while True:
        try:
            item, error = messages.get(timeout=REPORT_INTERVAL)
        except queue.Empty:
            if not stop.is_set():
                grace_start = perf_counter()
            elif perf_counter() > grace_start + _GRACE:
                raise TimeoutError from None
            continue
        if error:
            raise error
        if item is _DONE:
            return
        grace_start = perf_counter()
        yield item
