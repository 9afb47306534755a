"""`generate`: check the request, and run the family's generator until it has enough puzzles."""

import threading
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import partial
from random import Random
from string import ascii_lowercase
from time import perf_counter

from tilefall.board import Board, Move
from tilefall.budget import Budget
from tilefall.errors import InputError
from tilefall.game import replay
from tilefall.rulesets import rule_set
from tilefall.samegame import generator as samegame

MAX_SIDE = 100
USUAL_MOVES = 5
USUAL_TIME = 20.0

# One try at a puzzle. It may fail, and it gives up when the budget it asks for has no time left.
Attempt = Callable[[Random, Callable[[], Budget]], tuple[Board, tuple[Move, ...] | None] | None]


@dataclass(frozen=True)
class Puzzle:
    board: Board
    solution: tuple[Move, ...] | None  # None for a plain random board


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
) -> Iterator[Puzzle]:
    """Yield `count` different puzzles. The same seed gives the same puzzles on any machine.

    SameGame boards are full, and can be cleared unless they are plain `random`. A Mayan puzzle's
    shortest solution has `moves` moves. Raises InputError if the request is impossible, or if one
    puzzle takes more than `time` seconds. Setting `stop` ends the puzzles early.
    """
    usual = rule_set(rules)
    width, height = size or usual.size
    per_color = 3 if usual.family == "mayan" else 1 if random else 2
    if not (1 <= width <= MAX_SIDE and 1 <= height <= MAX_SIDE):
        raise InputError(f"a side must be from 1 to {MAX_SIDE}, not {width}x{height}")
    if colors is None:
        colors = max(1, min(usual.colors, width * height // (2 * per_color)))
        if moves:  # more colors make long puzzles far quicker to prove
            colors = max(colors, min(moves - 1, width * height // 4, 10))
    if not 1 <= colors <= len(ascii_lowercase):
        raise InputError(f"the colors must number 1 to {len(ascii_lowercase)}, not {colors}")
    if colors * per_color > width * height:
        raise InputError(
            f"a {width}x{height} board is too small for {colors} color{'s' * (colors > 1)}, "
            f"as each needs {per_color} tile{'s' * (per_color > 1)}"
        )
    if count < 1 or not time > 0:
        raise InputError("the count and the time must be more than 0")
    blank, palette = Board(((),) * width, height, rules), ascii_lowercase[:colors]
    attempt: Attempt
    if usual.family == "mayan":
        from tilefall.mayan.generator import Designer

        if random:
            raise InputError("plain random boards are for SameGame rules only")
        attempt = Designer(blank, palette, USUAL_MOVES if moves is None else moves, unique).attempt
    elif moves is not None or unique:
        raise InputError("a number of moves and a unique solution are for Mayan rules only")
    else:
        attempt = partial(samegame.scattered if random else samegame.clearable, blank, palette)
    seed = Random().randrange(1_000_000) if seed is None else seed
    return _puzzles(attempt, count, seed, time, stop or threading.Event())


def _puzzles(
    attempt: Attempt, count: int, seed: int, time: float, stop: threading.Event
) -> Iterator[Puzzle]:
    def rest() -> Budget:
        return Budget(0 if stop.is_set() else max(deadline - perf_counter(), 0), stop=stop)

    rng, seen = Random(str(seed)), set[Board]()
    deadline = perf_counter() + time
    while len(seen) < count:
        made = attempt(rng, rest)
        if stop.is_set():
            return
        if not rest().time:  # even if a puzzle was made, for the clock must never shape one
            raise InputError(
                f"found no {'further ' * bool(seen)}puzzle like that in {time:g} s, and there may "
                "be none; change the size, colors or moves, or allow more time"
            )
        if made and made[0] not in seen:
            board, solution = made
            assert solution is None or replay(board, solution).board.cleared
            seen.add(board)
            yield Puzzle(replace(board, name=f"seed{seed}-{len(seen)}"), solution)
            deadline = perf_counter() + time
