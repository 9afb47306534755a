"""`generate`: check the request, and run the rules' generator until it has made enough puzzles.

A *pack* is a set of levels of rising difficulty. For it, more puzzles of each length are made than
are needed, `analyze` rates them, and those that keep the difficulty rising are chosen.
"""

import threading
from bisect import bisect_left
from collections import Counter
from collections.abc import Callable, Generator, Iterator
from dataclasses import dataclass, replace
from operator import itemgetter
from random import Random
from time import perf_counter

from tilefall.core.board import Board, Moves
from tilefall.core.generating import Attempt, GeneratorOptions
from tilefall.core.play import replay
from tilefall.core.registry import rule_set
from tilefall.errors import InputError, WrongAnswerError
from tilefall.solving.analyze import analyze

MAX_SIDE = 100
USUAL_TIME = 20.0
_CANDIDATES = 3  # made for each level of a pack


@dataclass(frozen=True)
class Puzzle:
    board: Board
    solution: Moves | None  # None for a plain random board


def generate(
    rules: str,
    *,
    size: tuple[int, int] | None = None,
    colors: int | None = None,
    moves: int | range | None = None,
    unique: bool = False,
    random: bool = False,
    count: int | None = None,
    seed: int | None = None,
    time: float = USUAL_TIME,
    stop: threading.Event | None = None,
) -> Generator[Puzzle, None, None]:
    """Yield `count` different puzzles. The same seed gives the same puzzles on any machine.

    SameGame boards are full, and can be cleared unless they are plain `random`. A Mayan puzzle's
    shortest solution has `moves` moves. Raises InputError if the request is impossible, or if one
    puzzle takes more than `time` seconds. Setting `stop` ends the puzzles early.

    A range of `moves` makes a pack of rising difficulty, by default with one level of each length.
    """
    chosen = rule_set(rules)
    width, height = size or chosen.size
    if not (1 <= width <= MAX_SIDE and 1 <= height <= MAX_SIDE):
        raise InputError(f"a side must be from 1 to {MAX_SIDE}, not {width}x{height}")
    if isinstance(moves, range) and not (moves and moves.step > 0):
        raise InputError("a pack's moves run from the fewest to the most")
    count = count_for(moves, count)
    if count < 1 or not time > 0:
        raise InputError("the count and the time must be more than 0")
    seed = Random().randrange(1_000_000) if seed is None else seed
    stop = stop or threading.Event()

    def batch(length: int | None, count: int, seed_text: str) -> Iterator[Puzzle]:
        attempt = chosen.generator(
            GeneratorOptions((width, height), colors, length, unique, random)
        )
        return _puzzles(attempt, count, Random(seed_text), time, stop)

    def difficulty(puzzle: Puzzle) -> float | None:
        found = analyze(puzzle.board, time=time, stop=stop).difficulty
        if found is None and not stop.is_set():
            raise InputError(f"could not rate a puzzle in {time:g} s; allow more time")
        return found

    if isinstance(moves, range):
        for end in moves[0], moves[-1]:  # refuses a vast range before counting through it
            batch(end, 0, "")
        batches = [
            (levels, batch(length, _CANDIDATES * levels, f"{seed}-{length}"))
            for length, levels in _levels_by_length(moves, count).items()
        ]
        puzzles = _pack(batches, difficulty)
    else:
        puzzles = batch(moves, count, str(seed))
    return (
        replace(puzzle, board=replace(puzzle.board, name=f"seed{seed}-{number}"))
        for number, puzzle in enumerate(puzzles, 1)
    )


def count_for(moves: int | range | None, count: int | None) -> int:
    """`count`, or else one puzzle of each length."""
    if count is not None:
        return count
    return len(moves) if isinstance(moves, range) else 1


def _levels_by_length(lengths: range, count: int) -> dict[int, int]:
    """How many levels have each length. Fewer levels than lengths are spread from end to end."""
    each, rest = divmod(count, len(lengths))
    last = len(lengths) - 1
    extra = Counter(lengths[k * last // max(rest - 1, 1)] for k in range(rest))
    return {length: each + extra[length] for length in lengths if each + extra[length]}


def _pack(
    batches: list[tuple[int, Iterator[Puzzle]]], difficulty: Callable[[Puzzle], float | None]
) -> Iterator[Puzzle]:
    """The levels in order of difficulty. Each batch is a count, and the candidates for one length.

    From a batch come the easiest candidates that are no easier than the levels so far. If too few
    are that hard, its hardest are taken. An error in making candidates ends the pack only if the
    batch is left short, and is raised after the levels that there are.
    """
    levels: list[tuple[float, Puzzle]] = []
    failure = None
    for count, candidates in batches:
        rated = []
        try:
            for puzzle in candidates:
                if (rating := difficulty(puzzle)) is not None:
                    rated.append((rating, puzzle))
        except InputError as error:
            failure = error
        rated.sort(key=itemgetter(0))
        hardest_so_far = levels[-1][0] if levels else 0
        too_easy = bisect_left(rated, hardest_so_far, key=itemgetter(0))
        chosen = rated[: too_easy + count][-count:]
        levels = sorted(levels + chosen, key=itemgetter(0))
        if len(rated) < count:
            break
        failure = None  # a small board may have enough puzzles, and none to spare
    yield from map(itemgetter(1), levels)
    if failure:
        raise failure


def _puzzles(
    attempt: Attempt, count: int, rng: Random, time: float, stop: threading.Event
) -> Generator[Puzzle, None, None]:
    """`count` different puzzles, each of which may take `time` seconds of attempts."""

    def alive() -> bool:
        return not stop.is_set() and perf_counter() < deadline

    seen = set[Board]()
    deadline = perf_counter() + time
    while len(seen) < count:
        made = attempt(rng, alive)
        if not alive():  # an attempt that was cut short would depend on the clock, not the seed
            if stop.is_set():
                return
            what = "further puzzle" if seen else "puzzle"
            raise InputError(
                f"found no {what} like that in {time:g} s, and there may "
                "be none; change the size, colors or moves, or allow more time"
            )
        if made and made[0] not in seen:
            board, solution = made
            if solution is not None and not replay(board, solution).board.cleared:
                raise WrongAnswerError("a new puzzle's solution does not clear it", str(board))
            seen.add(board)
            yield Puzzle(board, solution)
            deadline = perf_counter() + time
