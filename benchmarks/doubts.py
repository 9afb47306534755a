"""How many random boards are refused or misread when they are typed with no keys.

    python benchmarks/doubts.py [BOARDS] [LARGEST_SIDE]

Each board has random rules, sides from 5 to LARGEST_SIDE, 2 to 9 colors and a random alphabet, and
every second one is partly played. A game's usual size on its side is left out, as it is always
refused. The rules are given as --rules gives them.
"""

import re
import sys
from collections import Counter
from pathlib import Path
from random import Random

sys.path.insert(0, str(Path(__file__).parents[1]))
from tests.helpers.typed_boards import ALPHABETS, is_usual_size_on_its_side, random_board, typed
from tilefall import InputError, parse
from tilefall.core.registry import RULE_SETS


def fault(board, separator):
    """Why the board does not read back, or None if it does."""
    try:
        again = parse(typed(board, separator), rules=board.rules)
    except InputError as error:
        return re.sub(r"'.*?'|\d+|\b\w to \w\b", "_", error.cause.partition(";")[0])
    is_same = [column for column in again.columns if column] == [c for c in board.columns if c]
    return None if is_same else "MISREAD"


def main(count=20_000, largest_side=20):
    random = Random(0)
    tried = Counter()
    failed = Counter()
    causes = Counter()
    while tried["all"] < count:
        rules = random.choice(list(RULE_SETS))
        size = random.randint(5, largest_side), random.randint(5, largest_side)
        if is_usual_size_on_its_side(rules, size):
            continue
        alphabet = random.choice(list(ALPHABETS))
        symbols, separator = ALPHABETS[alphabet]
        colors = random.randint(2, 9)
        if RULE_SETS[rules].special_tiles.keys() & set(symbols[:colors]):
            continue  # those are refused on purpose
        is_played = random.random() < 0.5
        board = random_board(random, rules, size, symbols[:colors], is_played)
        if "0" in board.colors and RULE_SETS[rules].walled:
            continue  # there, 0 is an empty cell
        groups = ["all", f"in {alphabet}", f"{colors} colors", "played" if is_played else "full"]
        tried.update(groups)
        if cause := fault(board, separator):
            failed.update(groups)
            causes[cause] += 1

    print(f"{'boards':16}{'tried':>8}{'failed':>8}{'in 1,000':>10}")
    for group in sorted(tried):
        rate = 1000 * failed[group] / tried[group]
        print(f"{group:16}{tried[group]:8}{failed[group]:8}{rate:10.2f}")
    for cause, times in causes.most_common():
        print(f"{times:6}  {cause}")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
