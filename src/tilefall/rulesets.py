"""The rule sets, as data."""

from dataclasses import dataclass
from typing import Literal

from tilefall.errors import InputError


@dataclass(frozen=True)
class RuleSet:
    family: Literal["samegame", "mayan"]
    size: tuple[int, int]  # the usual width and height
    colors: int  # the usual number of colors
    subtract: int | None = None  # a group of n scores (n - subtract)^2; None: no points
    bonus: int = 0  # for clearing the board
    vertical: bool = False  # whether a tile may swap with the one above or below


RULE_SETS = {
    "samegame": RuleSet("samegame", (15, 15), 5, subtract=2, bonus=1000),
    "tatham": RuleSet("samegame", (15, 10), 3, subtract=2),
    "tatham-s1": RuleSet("samegame", (15, 10), 3, subtract=1),
    "clickomania": RuleSet("samegame", (10, 16), 5),
    "mayan": RuleSet("mayan", (5, 7), 4),
    "move-the-box": RuleSet("mayan", (7, 9), 4, vertical=True),
}


def rule_set(name: str) -> RuleSet:
    if name not in RULE_SETS:
        raise InputError(f"unknown rules {name!r}; choose from {', '.join(RULE_SETS)}")
    return RULE_SETS[name]
