"""A Dask cluster's workers: checking that they can search, and running tasks on them."""

import contextlib
import logging
import threading
from collections import Counter
from collections.abc import Callable, Iterator
from concurrent.futures import CancelledError, Future, InvalidStateError
from time import perf_counter
from typing import Any, NamedTuple

from tilefall.errors import InputError, MissingExtraError, TilefallError

try:
    import distributed
except ImportError:
    raise MissingExtraError("solving on a cluster", "cluster") from None

PATIENCE = 5  # seconds to wait for a scheduler, or for a worker when there is none
_CENSUS = 0.25  # seconds between counts of the workers


class ClusterLostError(TilefallError):
    """The scheduler is gone, or has no workers."""


class WorkerLostError(Exception):
    """A task ended with its worker."""


@contextlib.contextmanager
def connect(address: str) -> Iterator[Any]:
    for name in "distributed", "distributed.client":  # we say it ourselves, once
        logging.getLogger(name).setLevel(logging.CRITICAL)
    try:
        client = distributed.Client(address, timeout=PATIENCE, set_as_default=False)
    except (OSError, ValueError, TypeError) as error:
        reason = (
            "no answer" if isinstance(error, OSError) else "not an address like tcp://host:8786"
        )
        raise InputError(f"cannot reach a Dask scheduler there: {reason}", address) from None
    with client:
        yield client


def _probe() -> Callable[[], str | None]:
    """A function that names the installed tilefall. Being nested, it travels as code, and so it
    also runs where there is none."""

    def installed() -> str | None:
        import hashlib
        import pathlib

        try:
            import tilefall
        except ImportError:
            return None
        files = sorted(pathlib.Path(tilefall.__file__).parent.rglob("*.py"), key=lambda p: p.parts)
        source = b"".join(path.read_bytes() for path in files).replace(b"\r", b"")
        return f"{tilefall.__version__} (source {hashlib.sha256(source).hexdigest()[:8]})"

    return installed


class _Task(NamedTuple):
    address: str
    remote: Any  # Dask's future; Dask drops a task whose future nobody holds
    lose: Callable[[], None]


class Workers:
    """The workers that have our version of tilefall. They come and go."""

    def __init__(self, client: Any) -> None:
        self.client, self._ours, self._lock = client, _probe()(), threading.RLock()
        self._faults: dict[str, str | None] = {}  # of every worker met so far
        self._tasks: dict[Future[Any], _Task] = {}
        self._threads: dict[str, int] = {}
        self._counted = self.last_seen = -_CENSUS
        with self._talking():
            if fault := self._fault("the Dask scheduler", client.run_on_scheduler(_probe())):
                raise TilefallError(fault)
            try:
                client.wait_for_workers(1, timeout=PATIENCE)
            except TimeoutError:
                raise ClusterLostError("the Dask scheduler has no workers") from None
            for fault in self._meet(list(client.nthreads())):
                raise TilefallError(fault)

    @contextlib.contextmanager
    def _talking(self) -> Iterator[None]:
        try:
            if self.client.status != "running":
                raise OSError
            yield
        except (OSError, CancelledError):
            raise ClusterLostError("the connection to the Dask scheduler was lost") from None

    def _fault(self, who: str, theirs: object) -> str | None:
        if theirs == self._ours:
            return None
        has = f"has tilefall {theirs}" if isinstance(theirs, str) else "cannot import tilefall"
        return f"{who} {has}; install this version there: {self._ours}"

    def _meet(self, addresses: list[str]) -> list[str]:
        """Check the workers that are new, and return their faults."""
        new = [address for address in addresses if address not in self._faults]
        replies = self.client.run(_probe(), workers=new, on_error="return") if new else {}
        for address, reply in replies.items():
            if not isinstance(reply, OSError):  # else it has left again
                self._faults[address] = self._fault(f"the Dask worker at {address}", reply)
        return [fault for address in new if (fault := self._faults.get(address))]

    def threads(self) -> dict[str, int]:
        """Each worker's number of threads. The tasks of a worker that has left fail."""
        with self._lock, self._talking():
            if perf_counter() > self._counted + _CENSUS:
                present = self.client.nthreads()
                for fault in self._meet(list(present)):
                    logging.getLogger("tilefall").warning("%s; going on without it", fault)
                self._threads = {
                    a: n for a, n in present.items() if self._faults.get(a, "") is None
                }
                self._counted = perf_counter()
                self.last_seen = self._counted if self._threads else self.last_seen
                for task in list(self._tasks.values()):
                    if task.address not in present:
                        task.lose()
            return self._threads

    def submit(
        self, function: Any, *args: Any, address: str | None = None, lost: Any = None
    ) -> Future[Any]:
        """Start a task there, or else on the idlest worker, so that it waits behind no other.

        If the worker leaves, the result is `lost`, or without that a WorkerLostError.
        """
        future: Future[Any] = Future()

        def settle(outcome: Any) -> None:
            with contextlib.suppress(InvalidStateError):  # it was cancelled, or settled before
                (future.set_exception if isinstance(outcome, Exception) else future.set_result)(
                    outcome
                )

        def lose() -> None:
            settle(lost or WorkerLostError())

        def pass_on(remote: Any) -> None:
            try:
                settle(remote.result(PATIENCE))
            except (distributed.KilledWorker, CancelledError, OSError):
                lose()
            except ImportError as error:
                settle(TilefallError(f"on a Dask worker: {error}"))
            except Exception as error:
                settle(error)

        with self._lock, self._talking():
            idle = Counter(self._threads)
            idle.subtract(task.address for task in list(self._tasks.values()))
            if address := address or max(self._threads, key=idle.__getitem__, default=None):
                remote = self.client.submit(function, *args, workers=address, pure=False)
                self._tasks[future] = _Task(address, remote, lose)
                future.add_done_callback(self._tasks.pop)
                remote.add_done_callback(pass_on)
            else:
                lose()
        return future
