"""The actions as a web worker calls them, in the site that needs no server."""

import json
import threading
from collections.abc import Callable
from time import monotonic

from tilefall.core.search import REPORT_INTERVAL
from tilefall.errors import TilefallError
from tilefall.web.actions import QUICK, SLOW


class _PolledStop(threading.Event):
    """A worker has no other thread to set an event, so this one asks the page now and then."""

    def __init__(self, is_wanted: Callable[[], bool]) -> None:
        super().__init__()
        self._is_wanted = is_wanted
        self._last_asked = monotonic()

    def is_set(self) -> bool:
        if monotonic() > self._last_asked + REPORT_INTERVAL / 2:
            self._last_asked = monotonic()
            if not self._is_wanted():
                self.set()
        return super().is_set()


def prepared(for_searching: bool) -> Callable[..., str]:
    """The function `answer`, once all is loaded that would hold up its first call."""
    if for_searching:
        import tilefall.mayan.search.deepening
        import tilefall.samegame.search.search
        import tilefall.vision.reader  # noqa: F401
    answer("position", "{}", lambda: True)  # refused, but only after pydantic has set itself up
    return answer


def answer(action: str, body: str, is_wanted: Callable[[], bool]) -> str:
    request = json.loads(body)
    try:
        if action in QUICK:
            return json.dumps(QUICK[action](request))
        return json.dumps(SLOW[action](request, _PolledStop(is_wanted)))
    except TilefallError as error:
        return json.dumps({"error": str(error)})
