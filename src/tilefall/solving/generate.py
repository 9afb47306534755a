"""`generate`: check the request, and run the rules' designer until it has made enough puzzles."""

import threading
from collections.abc import Generator
from dataclasses import dataclass, replace
from random import Random
from time import perf_counter
from typing import TYPE_CHECKING

from tilefall.core.board import Board, Moves
from tilefall.core.play import replay
from tilefall.core.rules import Wish, rule_set
from tilefall.errors import EngineError, InputError

if TYPE_CHECKING:
    from tilefall.core.rules import Attempt

MAX_SIDE = 100
USUAL_TIME = 20.0


@dataclass(frozen=True)
class Puzzle:
    board: Board
    solution: Moves | None  # None for a plain random board


def generate(
    rules: str,
    *,
    size: tuple[int, int] | None = None,
    colors: int | None = None,
    moves: int | None = None,
    unique: bool = False,
    random: bool = False,
    count: int = 1,
    seed: int | None = None,
    time: float = USUAL_TIME,
    stop: threading.Event | None = None,
) -> Generator[Puzzle, None, None]:
    """Yield `count` different puzzles. The same seed gives the same puzzles on any machine.

    SameGame boards are full, and can be cleared unless they are plain `random`. A Mayan puzzle's
    shortest solution has `moves` moves. Raises InputError if the request is impossible, or if one
    puzzle takes more than `time` seconds. Setting `stop` ends the puzzles early.
    """
    chosen = rule_set(rules)
    width, height = size or chosen.size
    if not (1 <= width <= MAX_SIDE and 1 <= height <= MAX_SIDE):
        raise InputError(f"a side must be from 1 to {MAX_SIDE}, not {width}x{height}")
    if count < 1 or not time > 0:
        raise InputError("the count and the time must be more than 0")
    attempt = chosen.designer(Wish((width, height), colors, moves, unique, random))
    seed = Random().randrange(1_000_000) if seed is None else seed
    return _puzzles(attempt, count, seed, time, stop or threading.Event())


def _puzzles(
    attempt: "Attempt", count: int, seed: int, time: float, stop: threading.Event
) -> Generator[Puzzle, None, None]:
    def alive() -> bool:
        return not stop.is_set() and perf_counter() < deadline

    rng, seen = Random(str(seed)), set[Board]()
    deadline = perf_counter() + time
    while len(seen) < count:
        made = attempt(rng, alive)
        if not alive():  # even if a puzzle was made, for the clock must never shape one
            if stop.is_set():
                return
            raise InputError(
                f"found no {'further ' * bool(seen)}puzzle like that in {time:g} s, and there may "
                "be none; change the size, colors or moves, or allow more time"
            )
        if made and made[0] not in seen:
            board, solution = made
            if solution is not None and not replay(board, solution).board.cleared:
                raise EngineError("a new puzzle's solution does not clear it", str(board))
            seen.add(board)
            yield Puzzle(replace(board, name=f"seed{seed}-{len(seen)}"), solution)
            deadline = perf_counter() + time
