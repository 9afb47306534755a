"""*Twins* are boards that differ only by a shift, a mirror or the names of their colors.

Every rule set plays a mirrored board as it plays the original. That holds even where columns close
to one side, since closing to the other side leaves the same tiles next to each other. Turning a
board is no symmetry, because tiles fall, and nor is closing a gap between its tiles.
"""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Sequence

from tilefall.core.board import Board, rules_of

Pattern = tuple[tuple[int, ...], ...]


def pattern_of(columns: Iterable[Sequence[str]]) -> Pattern:
    """The columns with a number for each color, in the order that the colors first appear."""
    numbers: dict[str, int] = {}
    return tuple(
        tuple(numbers.setdefault(tile, len(numbers)) for tile in column) for column in columns
    )


def canonical_form(board: Board) -> Hashable:
    """A value that is equal for twins, and for no other boards."""
    used = [x for x, column in enumerate(board.columns) if column]
    columns = board.columns[used[0] : used[-1] + 1] if used else ()
    return rules_of(board), min(pattern_of(columns), pattern_of(reversed(columns)))


def twin_groups(boards: Iterable[Board]) -> list[list[int]]:
    """For each board, the indices of all the boards that are the same level, its own included."""
    forms = list(map(canonical_form, boards))
    groups: dict[Hashable, list[int]] = defaultdict(list)
    for index, form in enumerate(forms):
        groups[form].append(index)
    return [groups[form] for form in forms]
