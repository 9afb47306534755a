"""What a designer keeps beside a board: keys such as "author", which mean nothing to the rules.

They are no part of a Board. A reader hands them over with it, and only JSON writes them again. The
keys that `generate` and `analyze` add for a game engine travel the same way.
"""

from collections.abc import Mapping, Sequence
from types import MappingProxyType
from typing import Any, NamedTuple

from tilefall.core.board import Moves

Keys = Mapping[str, Any]

RATING_KEYS = ("solution", "difficulty", "stars")
# These describe the board itself in JSON, so no own key can have such a name.
BOARD_KEYS = ("name", "rules", "width", "height", "moves", "exact", "names", "rows", "boards")


class OwnKeys(NamedTuple):
    of_board: Keys = MappingProxyType({})
    of_file: Keys = MappingProxyType({})  # which the board came from


def rating_keys(
    solution: Moves | None, difficulty: float | None, stars: Sequence[int] | None
) -> dict[str, Any]:
    """Those that are known."""
    pairs = zip(RATING_KEYS, (solution, difficulty, stars), strict=True)
    return {key: value for key, value in pairs if value is not None}


def without_rating(keys: Keys) -> dict[str, Any]:
    """`keys` without a rating of ours, which a change to the board outdates.

    A designer may have a "difficulty" or "stars" too, so a rating is ours only if it is whole.
    """
    solution, difficulty, stars = map(keys.get, RATING_KEYS)
    is_ours = isinstance(solution, list) and isinstance(stars, list) and len(stars) == 3
    if not (is_ours and isinstance(difficulty, int | float)):
        return dict(keys)
    return {key: value for key, value in keys.items() if key not in RATING_KEYS}
