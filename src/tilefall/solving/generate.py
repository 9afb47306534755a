"""`generate`: check the request, and run the rules' generator until it has made enough puzzles."""

import threading
from collections.abc import Generator, Hashable, Iterator
from contextlib import suppress
from dataclasses import replace
from numbers import Integral
from random import Random

from tilefall.core.generating import GeneratorOptions
from tilefall.core.registry import rule_set
from tilefall.core.twins import canonical_form
from tilefall.errors import InputError
from tilefall.solving.making import Maker, Puzzle, Stopped
from tilefall.solving.pack import Pack

MAX_SIDE = 100
USUAL_TIME = 20.0

Amount = int | range | None


def generate(
    rules: str,
    *,
    size: tuple[int, int] | None = None,
    colors: int | range | None = None,
    moves: int | range | None = None,
    tiles: int | range | None = None,
    unique: bool = False,
    random: bool = False,
    count: int | None = None,
    seed: int | None = None,
    time: float = USUAL_TIME,
    stop: threading.Event | None = None,
) -> Generator[Puzzle, None, None]:
    """Yield `count` puzzles, no two of them twins. A seed gives the same puzzles on any machine.

    SameGame boards can be cleared unless they are plain `random`. In Mayan and Former, the shortest
    solution has `moves` moves. Raises InputError if the request is impossible, or if one puzzle
    takes more than `time` seconds. Setting `stop` ends the puzzles early.

    A range of `colors`, `moves` or `tiles` makes a pack of rising difficulty, by default with one
    level for each number of the longest range.
    """
    chosen = rule_set(rules)
    width, height = size or chosen.size
    if not (1 <= width <= MAX_SIDE and 1 <= height <= MAX_SIDE):
        raise InputError(f"a side must be from 1 to {MAX_SIDE}, not {width}x{height}")
    amounts = {"colors": colors, "moves": moves, "tiles": tiles}
    for name, amount in amounts.items():
        _check_amount(name, amount)
    count = count_for(count, *amounts.values())
    if count < 1 or not time > 0:
        raise InputError("the count and the time must be more than 0")
    seed = Random().randrange(1_000_000) if seed is None else seed

    def options_at(level: int, count: int) -> GeneratorOptions:
        numbers = {name: _climbed(amount, level, count) for name, amount in amounts.items()}
        return GeneratorOptions((width, height), unique=unique, random=random, **numbers)

    for end in 0, 1:  # refuses what is impossible before any work, and compiles
        chosen.generator(options_at(end, 2))
    maker = Maker(chosen, Random(str(seed)), time, stop or threading.Event())
    if any(isinstance(amount, range) for amount in amounts.values()):
        levels = (options_at(level, count)._replace(level=level) for level in range(count))
        puzzles = Pack(maker, last=options_at(1, 2)).puzzles(levels)
    else:
        puzzles = _batch(maker, options_at(0, 1), count)
    return (
        replace(puzzle, board=replace(puzzle.board, name=f"seed{seed}-{number}"))
        for number, puzzle in enumerate(puzzles, 1)
    )


def _check_amount(name: str, amount: Amount) -> None:
    if not (amount is None or isinstance(amount, Integral | range)):
        raise InputError(f"{name} is a number, or a range such as range(1, 7), not {amount!r}")
    if isinstance(amount, range) and not (amount and amount.step > 0):
        raise InputError(f"a pack's {name} run from the fewest to the most")


def count_for(count: int | None, *amounts: Amount) -> int:
    """`count`, or else one puzzle for each number of the longest range."""
    if count is not None:
        return count
    return max(len(amount) if isinstance(amount, range) else 1 for amount in amounts)


def _climbed(amount: Amount, level: int, count: int) -> int | None:
    """Each number of a range gets as many levels. Fewer levels are spread from end to end."""
    if not isinstance(amount, range):
        return amount
    if count >= len(amount):
        return amount[level * len(amount) // count]
    return amount[level * (len(amount) - 1) // max(count - 1, 1)]


def _batch(maker: Maker, options: GeneratorOptions, count: int) -> Iterator[Puzzle]:
    """Puzzles that are all made alike, each as soon as it is made."""
    forms: set[Hashable] = set()
    with suppress(Stopped):
        while len(forms) < count:
            for puzzle in maker.attempts(options, is_first=not forms):
                if puzzle and (form := canonical_form(puzzle.board)) not in forms:
                    forms.add(form)
                    yield puzzle
                    break
