"""Finding a rule set by its name, by the name of a game that has it, or with changes."""

import functools
import re

from tilefall.core.rules import Rules
from tilefall.errors import InputError

_LONGEST_NAME = 500

RULE_SETS: dict[str, Rules] = {}


def register(*rule_sets: Rules) -> None:
    RULE_SETS.update((rules.name, rules) for rules in rule_sets)


def _folded(name: str) -> str:
    """Only the letters and digits, in lower case."""
    return "".join(filter(str.isalnum, name.casefold()))


def named(name: str) -> Rules | None:
    """The rules that have this name or title, or are known as it, in any case and spacing."""
    for rules in RULE_SETS.values():
        if _folded(name) in map(_folded, (rules.name, rules.title, *rules.known_as)):
            return rules
    return None


def rule_set(name: str) -> Rules:
    """The rules called `name`, which may carry changes, as in "samegame(smallest=3)"."""
    if not isinstance(name, str):
        raise InputError(f"rules are named by text, such as 'samegame', not {name!r}")
    return RULE_SETS.get(name) or _looked_up(name)


@functools.lru_cache(maxsize=64)
def _looked_up(name: str) -> Rules:
    """The rules for any name but a rule set's own: another spelling, a game's, or with changes."""
    if len(name) > _LONGEST_NAME:
        raise InputError(f"these rules are too long: the limit is {_LONGEST_NAME} characters")
    if rules := named(name):
        return rules
    base, _, rest = name.partition("(")
    if not (rules := named(base)):
        raise InputError(f"unknown rules {base[:40]!r}; choose from {', '.join(RULE_SETS)}")
    if not re.fullmatch(r"[ -~]*\)", rest):
        raise InputError("write changed rules as NAME(key=value, ...), in ASCII and on one line")
    return rules.changed(f"{rules.name}({rest}", rest[:-1])


def changes_in(changes: str) -> dict[str, str]:
    """The keys and values of "a=1, b=max(2, 3)". A comma ends a value only before another key."""
    # Splitting at each "key=" leaves what is before the first, and then keys and values in turn.
    before, *words = re.split(r"(?:^|,) *(\w+) *=(?!=)", changes.rstrip(", "))
    if before:
        raise InputError(f"a change to the rules is key=value, not {before[:40]!r}")
    pairs = dict(zip(words[::2], map(str.strip, words[1::2]), strict=True))
    if 2 * len(pairs) < len(words):
        raise InputError("the rules change one key twice")
    return pairs


def with_changes(name: str, **changes: str) -> str:
    """The name of the rules `name` with these changes, in place of its own for the same keys."""
    base, _, own = name.removesuffix(")").partition("(")
    pairs = (f"{key}={value}" for key, value in (changes_in(own) | changes).items())
    return f"{base}({','.join(pairs)})"
