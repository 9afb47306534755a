"""Where the board ends to the left and the right, which the stack may not reach."""

from typing import NamedTuple

import numpy as np

from tilefall.vision.values import Hints
from training.reader.reading.signals import Mark
from training.reader.reading.stack import Stack

_SEEN, _HINTED = 1.0, -1.5  # log odds of a wall that is believed, and of one that is not ruled out
_WALL_ROWS = 4  # from the floor
_TRIMMED, _CENTERED = 0.3, 0.12  # cells


class Sides(NamedTuple):
    columns: range  # of the stack's window
    is_sure: bool


def find_sides(stack: Stack, game: Hints) -> Sides:
    """Walls that show come first. Without them, the board has its usual width or is in doubt."""
    used, usual = stack.columns, game.sizes[0][0]
    if game.closes == "left":  # empty columns at the right change no move
        return Sides(used, True)
    floor = stack.rows.stop
    odds = stack.marks[max(0, floor - _WALL_ROWS) : floor].mean(axis=0)
    lefts, rights = odds[:, Mark.LEFT_WALL], odds[:, Mark.RIGHT_WALL]
    firsts = _beyond(lefts, range(used.start + 1))
    lasts = _beyond(rights, range(used.stop - 1, len(rights)))
    if game.closes == "right":
        lasts = {used[-1]: np.inf}

    seen_firsts, seen_lasts = (
        [at for at in walls if walls[at] > _SEEN] for walls in (firsts, lasts)
    )
    if len(seen_firsts) == len(seen_lasts) == 1:
        walled = range(seen_firsts[0], seen_lasts[0] + 1)
        if len(walled) == usual:
            return Sides(walled, True)
        # Another width is believed only if the usual one finds no wall at all.
        is_clear = len(firsts) == len(lasts) == 1 and not game.walls
        return Sides(walled, is_clear and (len(walled) > usual or stack.is_full or walled != used))

    def contradicts(place: range) -> bool:
        is_off = any(at != place[0] for at in seen_firsts) or any(
            at != place[-1] for at in seen_lasts
        )
        return is_off or any(at < place[0] for at in firsts) or any(at > place[-1] for at in lasts)

    if len(used) >= usual or (stack.is_full and len(stack.rows) > 3 and not game.walls):
        is_whole = len(used) == usual or stack.is_full or (stack.rooms[0] < 1 and not game.walls)
        return Sides(used, is_whole and not contradicts(used))

    left, right = stack.edges[::2]
    places = [range(first, first + usual) for first in range(used.stop - usual, used.start + 1)]
    visible = [
        place
        for place in places
        if left - _TRIMMED < place.start
        and place.stop < right + _TRIMMED
        and not contradicts(place)
    ]

    def off_center(place: range) -> float:
        return abs(place.start + place.stop - left - right) / 2

    best = min(visible or places, key=off_center)
    is_walled = best[0] in firsts and best[-1] in lasts
    return Sides(best, bool(visible) and (is_walled or off_center(best) < _CENTERED))


def _beyond(odds: np.ndarray, columns: range) -> dict[int, float]:
    """The columns that may have a wall, with its log odds."""
    return {column: float(odds[column]) for column in columns if odds[column] > _HINTED}
