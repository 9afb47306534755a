"""Ctrl-C and SIGTERM, for commands that have results to save."""

import contextlib
import os
import signal
import sys
import threading
from collections.abc import Iterator
from time import monotonic

from tilefall.cli import INTERRUPTED

_PATIENCE = 3  # seconds after which a second signal ends the process, in case its output is stuck


@contextlib.contextmanager
def stop_on_signals() -> Iterator[threading.Event]:
    """An event that a signal sets, in place of raising an exception in whatever is running.

    If one came, the process ends with the block, since a compiler thread cannot be stopped.
    """
    stop = threading.Event()
    signal_times = []

    def handle(*_: object) -> None:
        signal_times.append(monotonic())
        if len(signal_times) == 1:
            stop.set()
        elif signal_times[-1] > signal_times[0] + _PATIENCE:
            os._exit(INTERRUPTED)

    for number in signal.SIGINT, signal.SIGTERM:
        if signal.getsignal(number) != signal.SIG_IGN:  # as it is in a shell's background job
            signal.signal(number, handle)
    try:
        yield stop
        if signal_times:
            sys.stdout.flush()
            os._exit(INTERRUPTED)
    finally:
        if not signal_times:
            handle()  # so that work in the background ends too
