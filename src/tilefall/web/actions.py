"""The table of all that the page can ask for, by the server or by a worker in the browser.

An action takes a request's JSON and returns the answer's. The page sends the whole game each time,
so no action keeps any state.
"""

import threading
from collections.abc import Callable

from tilefall.web import boards, files, picture, position, sharing, solver
from tilefall.web.requests import Json

# These need neither NumPy nor a kernel.
QUICK: dict[str, Callable[[Json], Json]] = {
    "position": position.position,
    "refusal": position.refusal,
    "deal": boards.deal,
    "parse": boards.parse,
    "text": files.text,
    "write": files.write,
    "moves": files.moves,
    "steps": files.steps,
    "link": sharing.link,
    "results": sharing.results,
}
# These end early, with an answer that nobody reads, once their event is set.
SLOW: dict[str, Callable[[Json, threading.Event], Json]] = {
    "advice": solver.advice,
    "review": solver.comparison,
    "analysis": solver.analysis,
    "generate": boards.generate,
    "daily": boards.daily,
    "games": picture.games,
    "picture": picture.picture,
}
