"""Work that Ctrl-C must never make us lose, though it cannot always be stopped at once."""

import queue
import threading
from collections.abc import Callable, Iterator
from time import perf_counter
from typing import TypeVar

from tilefall.core.search import REPORT_INTERVAL

_LAST_WORD = 0.7  # seconds that the work gets to answer after a stop

T = TypeVar("T")


def in_background(
    work: Iterator[T], stop: threading.Event, waiting: Callable[[], None] = lambda: None
) -> Iterator[T]:
    """What `work` yields on a thread of its own, up to its first item after `stop` is set.

    Meanwhile this thread calls `waiting` now and then. Raises TimeoutError if the work does not
    heed the stop, as when Numba is compiling. It then goes on, so the process has to be ended.
    """
    items: queue.SimpleQueue[tuple[T] | BaseException | None] = queue.SimpleQueue()

    def run() -> None:
        try:
            for item in work:
                items.put((item,))
                if stop.is_set():
                    break
            items.put(None)
        except BaseException as error:
            items.put(error)

    threading.Thread(target=run, daemon=True).start()
    heard = perf_counter()  # the last time that no stop was asked for
    while True:
        try:
            item = items.get(timeout=REPORT_INTERVAL)
        except queue.Empty:
            if not stop.is_set():
                heard = perf_counter()
                waiting()
            elif perf_counter() > heard + _LAST_WORD:
                raise TimeoutError from None
            continue
        if item is None:
            return
        if isinstance(item, BaseException):
            raise item
        heard = perf_counter()
        yield item[0]
