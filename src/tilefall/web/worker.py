"""The actions as a web worker calls them, in the site that needs no server."""

import importlib
import json
import threading
from collections.abc import Callable
from time import monotonic

from tilefall.core.search import REPORT_INTERVAL
from tilefall.errors import TilefallError
from tilefall.web.actions import QUICK, SLOW

_SOLVER = "samegame.search.search", "mayan.search.search", "vision.reader"


class _Unwanted(threading.Event):
    """No other thread could set it, so it asks the page, though not too often."""

    def __init__(self, is_wanted: Callable[[], bool]) -> None:
        super().__init__()
        self._is_wanted, self._asked = is_wanted, monotonic()

    def is_set(self) -> bool:
        if monotonic() > self._asked + REPORT_INTERVAL / 2:
            self._asked = monotonic()
            if not self._is_wanted():
                self.set()
        return super().is_set()


def prepared(for_searching: bool) -> Callable[..., str]:
    """`answer`, once all is imported that would else hold up the first one."""
    for name in _SOLVER if for_searching else ():
        importlib.import_module(f"tilefall.{name}")
    answer("position", "{}", bool)
    return answer


def answer(action: str, body: str, is_wanted: Callable[[], bool]) -> str:
    data = json.loads(body)
    try:
        found = QUICK[action](data) if action in QUICK else SLOW[action](data, _Unwanted(is_wanted))
    except TilefallError as error:
        found = {"error": str(error)}
    return json.dumps(found)
