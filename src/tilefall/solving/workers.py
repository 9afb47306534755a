"""Talking to a Dask cluster: finding the workers that have our tilefall, and sending them tasks.

A *task* is one function call on a worker: a board's whole search, or a short round of it. *Our
version* means the same version number and the same source files as on this machine.

Each task is sent with the list of workers that have our version. Dask's scheduler picks one of
them, and runs the task again on another if that one is lost. Dask cannot add to the list later, so
if every worker on it is gone, the task is sent again with a new list. No thread watches for that:
it happens in `Workers.threads`, which a caller must keep calling while it waits for a task.
"""

import contextlib
import logging
import math
import threading
from collections.abc import Callable, Collection, Iterator
from concurrent.futures import CancelledError, Future, InvalidStateError
from dataclasses import dataclass
from functools import partial
from time import perf_counter
from typing import Any

from tilefall.errors import InputError, MissingExtraError, TilefallError

try:
    import distributed
except ImportError:
    raise MissingExtraError("solving on a cluster", "cluster") from None

WAIT_SECONDS = 5  # for a scheduler, or for a worker when there is none
_REFRESH_SECONDS = 0.25  # how long the list of workers is used before it is fetched again


class ClusterLostError(TilefallError):
    """The cluster cannot go on: its scheduler is gone, or no worker can do the task."""


@contextlib.contextmanager
def connect(address: str) -> Iterator[Any]:
    """A Dask client for the scheduler at `address`."""
    for name in "distributed", "distributed.client":  # their logs would repeat our messages
        logging.getLogger(name).setLevel(logging.CRITICAL)
    try:
        client = distributed.Client(address, timeout=WAIT_SECONDS, set_as_default=False)
    except OSError:
        raise InputError("cannot reach a Dask scheduler there: no answer", address) from None
    except (ValueError, TypeError):
        cause = "cannot reach a Dask scheduler there: not an address like tcp://host:8786"
        raise InputError(cause, address) from None
    with client:
        yield client


def _version_probe() -> Callable[[], str | None]:
    """A function that returns the version and a hash of the installed tilefall, if there is one.

    Dask sends a top-level function by its name, but a nested one with its code. So this one also
    runs on a machine without tilefall.
    """

    def installed_version() -> str | None:
        import hashlib
        import pathlib

        try:
            import tilefall
        except ImportError:
            return None
        package = pathlib.Path(tilefall.__file__).parent
        files = sorted(package.rglob("*.py"), key=lambda path: path.parts)
        source = b"".join(path.read_bytes() for path in files)
        digest = hashlib.sha256(source.replace(b"\r", b"")).hexdigest()  # the same on Windows
        return f"{tilefall.__version__} (source {digest[:8]})"

    return installed_version


@dataclass
class _Task:
    function: Callable[..., Any]
    args: tuple[Any, ...]
    candidates: frozenset[str] = frozenset()  # the addresses of the workers that may run it
    dask_future: Any = None


class Workers:
    """The workers that have our version of tilefall. They may join and leave at any time."""

    def __init__(self, client: Any) -> None:
        """Raises an error if there is no worker, or a worker or the scheduler lacks our version."""
        self.client = client
        self._version = _version_probe()()
        self._lock = threading.Lock()  # each board's search calls from its own thread
        self._has_our_version: dict[str, bool] = {}  # by address, for every worker checked so far
        self._threads: dict[str, int] = {}
        self._refreshed_at = -math.inf
        self._tasks: dict[Future[Any], _Task] = {}  # those that are not done
        with self.connected():
            theirs = client.run_on_scheduler(_version_probe())
            if mismatch := self._mismatch("the Dask scheduler", theirs):
                raise TilefallError(mismatch)
            try:
                client.wait_for_workers(1, timeout=WAIT_SECONDS)
            except TimeoutError:
                raise ClusterLostError("the Dask scheduler has no workers") from None
            if mismatches := self._refresh():
                raise TilefallError(mismatches[0])

    @contextlib.contextmanager
    def connected(self) -> Iterator[None]:
        """Around calls to the scheduler. Raises ClusterLostError if it is gone."""
        lost = ClusterLostError("the connection to the Dask scheduler was lost")
        if self.client.status != "running":
            raise lost
        try:
            yield
        except (OSError, CancelledError):
            raise lost from None

    def _mismatch(self, who: str, theirs: object) -> str | None:
        """The message for `who`, unless their answer to the probe is our version."""
        if theirs == self._version:
            return None
        has = f"has tilefall {theirs}" if isinstance(theirs, str) else "cannot import tilefall"
        return f"{who} {has}; install this version there: {self._version}"

    def _refresh(self) -> list[str]:
        """Fetch the list of workers. Returns a message for each new one with another version."""
        present = self.client.nthreads()
        new = [address for address in present if address not in self._has_our_version]
        replies = self.client.run(_version_probe(), workers=new, on_error="return") if new else {}
        mismatches = []
        for address, theirs in replies.items():
            if isinstance(theirs, OSError):  # it has already left
                continue
            mismatch = self._mismatch(f"the Dask worker at {address}", theirs)
            self._has_our_version[address] = mismatch is None
            if mismatch:
                mismatches.append(mismatch)
        self._threads = {
            address: count
            for address, count in present.items()
            if self._has_our_version.get(address)
        }
        self._refreshed_at = perf_counter()
        return mismatches

    def threads(self) -> dict[str, int]:
        """Each worker's number of threads, by its address.

        This also keeps the list of workers up to date, and sends again any task that has none left.
        """
        with self._lock, self.connected():
            if perf_counter() > self._refreshed_at + _REFRESH_SECONDS:
                for mismatch in self._refresh():
                    logging.getLogger("tilefall").warning("%s; going on without it", mismatch)
                for future, task in list(self._tasks.items()):
                    if task.candidates.isdisjoint(self._threads):
                        self._send(future, task, self._threads)
            return self._threads

    def submit(
        self, function: Callable[..., Any], *args: Any, address: str | None = None
    ) -> Future[Any]:
        """Run `function(*args)` on a worker: the one at `address`, if given and while it lives.

        Searches wait on the standard library's futures, so this returns one of those.
        """
        future: Future[Any] = Future()
        with self._lock, self.connected():
            task = self._tasks[future] = _Task(function, args)
            future.add_done_callback(self._forget)
            self._send(future, task, [address] if address else self._threads)
        return future

    def _send(self, future: Future[Any], task: _Task, candidates: Collection[str]) -> None:
        if not candidates:  # `threads` sends it once there is a worker
            return
        earlier = task.dask_future
        task.candidates = frozenset(candidates)
        task.dask_future = self.client.submit(
            task.function, *task.args, workers=list(candidates), pure=False
        )
        task.dask_future.add_done_callback(partial(self._copy_outcome, future, task))
        if earlier:
            earlier.release()

    def _forget(self, future: Future[Any]) -> None:
        """Lets Dask drop the task's result, or the task itself if it has not started."""
        task = self._tasks.pop(future)
        if task.dask_future:
            task.dask_future.release()

    def _copy_outcome(self, future: Future[Any], task: _Task, dask_future: Any) -> None:
        """Pass the result or the error of a finished `dask_future` on to `future`."""
        result = None
        failure: Exception | None = None
        try:
            with self.connected():
                result = dask_future.result()
        except distributed.KilledWorker:  # Dask has given up, as when a task takes too much memory
            failure = ClusterLostError("the cluster lost every worker that tried this board")
        except ImportError as error:
            failure = TilefallError(f"on a Dask worker: {error}")
        except Exception as error:
            failure = error
        if dask_future is not task.dask_future:  # it has been sent again
            return
        with contextlib.suppress(InvalidStateError):  # the future was cancelled
            if failure:
                future.set_exception(failure)
            else:
                future.set_result(result)
