"""Points, endings and penalties. The kernels' tables and all that users see derive from these."""

from collections.abc import Callable, Collection
from dataclasses import dataclass
from typing import NamedTuple

from tilefall.core.formula import Formula
from tilefall.errors import InputError


class Penalty(NamedTuple):
    """What leftover tiles cost: so much for all of them, and so much for each color's."""

    of_total: Callable[[int], int]
    of_color: Callable[[int], int]


def _free(tiles: int) -> int:
    return 0


def _squared(tiles: int) -> int:
    return (tiles - 2) ** 2 if tiles else 0


PENALTIES = {
    "none": Penalty(_free, _free),
    "colors": Penalty(_free, _squared),
    "total": Penalty(_squared, _free),
}


def check_penalty(penalty: str) -> None:
    if not isinstance(penalty, str) or penalty not in PENALTIES:
        raise InputError(f"unknown penalty {penalty!r}; choose from {', '.join(PENALTIES)}")


@dataclass(frozen=True, init=False)
class Scoring:
    """A game's points, as two formulas."""

    points: Formula  # for a move that removes n tiles
    ending: Formula  # for a game that is over with r tiles left

    def __init__(self, points: str = "0", ending: str = "0") -> None:
        object.__setattr__(self, "points", Formula(points, "n"))  # as the class is frozen
        object.__setattr__(self, "ending", Formula(ending, "r"))

    def final_points(self, counts: Collection[int], penalty: str = "none") -> int:
        """The ending less the penalty, for a game that leaves so many tiles of each color."""
        of_total, of_color = PENALTIES[penalty]
        return self.ending(sum(counts)) - of_total(sum(counts)) - sum(map(of_color, counts))
