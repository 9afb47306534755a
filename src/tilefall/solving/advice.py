"""Advice on a game in play, read from its record: the lines to follow, and the way back."""

from bisect import bisect_left
from dataclasses import dataclass, replace

from tilefall.core.board import rules_of
from tilefall.core.play import Replay
from tilefall.solving.record import LOST, Aim, Known, Record, after, counts_moves


@dataclass(frozen=True)
class Advice:
    best: Known
    clearing: Known  # the same line as `best` if that clears the board
    undos: int | None = None  # that bring back a puzzle's win or, with no target, its shortest line
    shortest: Known | None = None  # from the start, if the player has left that line


def advise(game: Replay, record: Record, seconds: float, following: Aim = "best") -> Advice:
    """Raises SearchNeeded unless a search of `seconds` stands behind the line to follow.

    In a game for points, it may be left open whether the board can be cleared.
    """
    best = record.best(game)
    if counts_moves(game.board):
        return _to_clear(game, record, best.searched(seconds), seconds)
    clearing = record.best(game, "clearing")
    # Along a clearing line that is not the best, no move needs a new search for the best.
    if not (following == "clearing" and clearing.line and clearing.is_searched(seconds)):
        best.searched(seconds)
    if best.line and best.line.board.cleared:
        return Advice(best, clearing=best)
    if game.score is None:
        # The fewest tiles left are the aim, so the search for the best was one for clearing too.
        upper_bound = LOST if best.proven else clearing.upper_bound
        clearing = replace(clearing, upper_bound=upper_bound, seconds=best.seconds)
    return Advice(best, clearing)


def _to_clear(game: Replay, record: Record, best: Known, seconds: float) -> Advice:
    """For a board that has to be cleared."""
    rules = rules_of(game.board)
    has_target = rules.target(game.board) is not None
    clearing = best
    if has_target and not best.line:
        clearing = record.best(game, "clearing").searched(seconds)
    is_open = not best.line and not best.proven
    if not rules.puzzle or is_open or (has_target and best.line):
        return Advice(best, clearing)

    # Without a target, the player's game most likely allows only the shortest line.
    start = record.best(after(game, 0)).searched(seconds)
    if best.value >= start.value:
        return Advice(best, clearing)
    wanted = LOST if has_target else start.value - 1
    undos = len(game.moves) - last_chance(game, record, seconds, above=wanted)
    return Advice(best, clearing, undos, None if has_target else start)


def last_chance(game: Replay, record: Record, seconds: float, above: float = LOST) -> int:
    """After how many moves a value `above` that one was last in reach. It must be so at the start.

    What is in reach after a move was in reach before it, so bisection finds the place.
    """

    def is_out_of_reach(played: int) -> bool:
        known = record.best(after(game, played))
        return known.value <= above and known.searched(seconds).value <= above

    return bisect_left(range(len(game.moves)), True, lo=1, key=is_out_of_reach) - 1
