"""A thread pool that also works in a browser.

Python has no threads there, so a job is put off until it is waited for, and then runs in the
waiting thread.
"""

import sys
from collections.abc import Callable, Collection
from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, wait
from typing import Any

IN_BROWSER = sys.platform == "emscripten"


class _Deferred(Future[Any]):
    """A job that `first_done` will run."""

    def __init__(self, job: Callable[[], Any]) -> None:
        super().__init__()
        self.job = job


class Pool(ThreadPoolExecutor):
    def begin(self, job: Callable[[], Any]) -> Future[Any]:
        """Like `submit`. Wait for the future with `first_done`, or in a browser it never runs."""
        return _Deferred(job) if IN_BROWSER else self.submit(job)


def first_done(futures: Collection[Future[Any]], timeout: float | None = None) -> Any:
    """The first of `futures` that is done, as soon as one is, or None after `timeout` seconds."""
    oldest = next(iter(futures))
    if isinstance(oldest, _Deferred):
        oldest.set_result(oldest.job())
    wait(futures, timeout, FIRST_COMPLETED)
    return next((future for future in futures if future.done()), None)
