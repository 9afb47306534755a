"""A finished game beside the solver's, read from its record: which move cost the most."""

from dataclasses import dataclass
from itertools import pairwise

from tilefall.core.play import Replay
from tilefall.solving.advice import last_chance
from tilefall.solving.record import LOST, Known, Record, after, value

_SHORT_SEARCH = 1 / 8  # of the usual time, for each of the positions along the game


@dataclass(frozen=True)
class Review:
    best: Known  # from the start
    costliest: int | None = None  # the move's number, from 1; None if none is known to have cost
    cost: int | None = None  # in the rules' own unit; None if the move lost the puzzle
    proven: bool = False  # that the cost is exact


def review(game: Replay, own: set[int], record: Record, seconds: float) -> Review:
    """Only the moves with an index in `own` can get the blame. Raises SearchNeeded."""
    best = record.best(after(game, 0))
    if not own:
        return Review(best)
    best.searched(seconds)
    if value(game) >= best.value:
        return Review(best)
    if value(game) == LOST:
        fatal = last_chance(game, record, seconds)
        return Review(best, fatal + 1 if fatal in own else None)

    # Positions are compared by searches of one length. Otherwise a move would be blamed just
    # because the search after it was shorter than the search before it.
    seconds *= _SHORT_SEARCH
    alike = [each for each in record.findings if each.proven or 0 < each.seconds <= seconds]
    number, cost, proven = _costliest(game, own, best.value, Record(record.start, alike), seconds)
    return Review(best, number, cost, proven and best.proven) if cost else Review(best)


def _costliest(
    game: Replay, own: set[int], best: float, record: Record, seconds: float
) -> tuple[int, int, bool]:
    """The own move after which the best value in reach fell most, the fall, and if it is exact.

    The stretch of moves with the largest fall is halved until it is a single move. No move in
    another stretch can have cost more than that whole stretch did. With 90 in reach at the start,
    80 after move 8 and 30 after move 16, the next position to search is the one after move 12.
    """
    result = value(game)
    searched = {0: record.best(after(game, 0)).searched(seconds)}  # by the moves played
    while True:
        in_reach = {played: max(known.value, result) for played, known in searched.items()}
        in_reach[len(game.moves)] = result
        if in_reach[0] == result:  # only the longer search has found anything better
            in_reach[0] = best
        stretches = [pair for pair in pairwise(sorted(in_reach)) if own & set(range(*pair))]
        falls = {(start, end): in_reach[start] - in_reach[end] for start, end in stretches}
        # Of equal falls, the shortest stretch needs the fewest searches.
        start, end = max(falls, key=lambda pair: (falls[pair], pair[0] - pair[1]))
        if end - start == 1:
            return end, int(falls[start, end]), all(known.proven for known in searched.values())
        middle = (start + end) // 2
        searched[middle] = record.best(after(game, middle)).searched(seconds)
