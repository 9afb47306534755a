"""The `key: value` lines of a board file. JSON and a drawing's heading state the same keys."""

import json
import re
from typing import Any, NamedTuple

from tilefall.core.printing import name_in
from tilefall.core.registry import named, rule_set
from tilefall.core.rules import Size
from tilefall.errors import InputError, located
from tilefall.formats.grid import check_size
from tilefall.formats.limits import MAX_COLOR_LENGTH, MAX_PUZZLE_MOVES
from tilefall.formats.text import PADDING, TextLine, quoted

KEYS = ("name", "rules", "moves", "exact", "size", "names")
TITLE = "?"  # stands for a key that means nothing to us, such as "author"
# Keys by which other games change the rules. Skipping one would solve another puzzle.
VARIANTS = r"match|fixed|gravity|smallest|closes|wrap|garbage|(wall|block|obstacle|bomb|diagonal)s?"
_AS_USUAL = {("match", "3"), ("gravity", "down")}
_OFTEN_MISSPELLED = ("name", "rules", "moves", "exact")

_KEY = re.compile(
    r"""[ \t,;]*+ ("?)           # a spreadsheet may put blank cells and a quote first
    ([^\W\d][\w -]{0,40}) ([:=]) (.*)  # the key, which starts with a letter, and its value""",
    re.VERBOSE,
)
_KEY_IN_TWO_CELLS = re.compile(r"""(?i)"?(rules|moves)[ \t,;"]+([\w-]+)[ \t,;"]*$""")  # "moves,3"
_ROW_LABEL = r"[a-z]|(row|r|y) ?\d+|unnamed"  # "A: rgg", "Row 1: rgg", pandas's "Unnamed: 0"
_LIST = r"[\w.]*\(?[\[{]|\(\("  # "[", "{", "((" or "array(["
_YES_NO = {"yes": True, "true": True, "no": False, "false": False}


class Settings(NamedTuple):
    """What the keys say about a board, but for its name."""

    rules: str = "samegame"
    moves: int | None = None
    exact: bool = False
    size: Size | None = None
    names: dict[str, str] | None = None  # for some cells, their exact color


def size_in(text: str) -> Size | None:
    match = re.fullmatch(r"(\d{1,9}) *[xX\xd7] *(\d{1,9})", text.strip(PADDING))
    return (int(match[1]), int(match[2])) if match else None


def key_of(line: TextLine) -> tuple[str, str]:
    """The key and the value of `line`. The key is "" if the line has none, and may be TITLE."""
    in_two_cells = _KEY_IN_TWO_CELLS.match(line.text)
    if in_two_cells:
        key, value = in_two_cells.groups()
        if value.isdecimal() or named(value):
            return key.lower(), value
    has_sign = ":" in line.text or "=" in line.text
    match = _KEY.match(line.text) if has_sign else None
    if not match:
        return "", ""

    quote, key, sign, value = match.groups()
    key = key.strip().lower()
    value = value.strip(" \t,;" + quote)
    if key not in ("name", "names"):  # in those, a "#" starts no comment
        value = re.split(r"\s#", value, maxsplit=1)[0].strip(PADDING)
    if sign == "=":  # code has such lines too
        is_ours = key in KEYS or re.fullmatch(VARIANTS, key)
        if not is_ours or re.match(_LIST, value):
            return "", ""
    elif re.fullmatch(_ROW_LABEL, key):
        return "", ""
    return (key if matters(key, value) else TITLE), value


def name_of(text: str) -> str:
    """The name in a `name:` line that has not been cleaned, and so may have a full-width colon."""
    key, value = re.split("[:=\uff1a\uff1d]", text, maxsplit=1)
    value = re.sub(r"^[\s,;]+", "", value)
    value = re.sub(r"(?<![\s,;])[\s,;]+$", "", value)
    if '"' in key:  # a spreadsheet has quoted the line, or each of its cells
        value = value.strip(' \t,;"').replace('""', '"')
    return name_in(value)


def own_key_in(text: str) -> tuple[str, str | int]:
    """The key and the value of a TITLE line that has not been cleaned, such as "World: 2"."""
    key = re.split("[:\uff1a]", text, maxsplit=1)[0].strip(PADDING + '"\ufeff')
    value = name_of(text)
    return key, int(value) if re.fullmatch("0|-?[1-9][0-9]{0,14}", value) else value


def matters(key: str, value: str) -> bool:
    """Whether to skip this key could be to solve another puzzle. A misspelled one matters too."""
    if key == "size":
        return size_in(value) is not None  # "size: large" is a title
    if (key, value.lower()) in _AS_USUAL:
        return False
    if key in KEYS or re.fullmatch(VARIANTS, key):
        return True
    return misspelled(key) is not None


def misspelled(key: str) -> str | None:
    """The other key that `key` may be a slip for."""
    if key in KEYS:
        return None
    import difflib  # rarely needed, and slow to import

    return next(iter(difflib.get_close_matches(key, _OFTEN_MISSPELLED, cutoff=0.75)), None)


def _names(text: str) -> dict[str, str]:
    try:
        names = json.loads(text)
        if all(isinstance(n, str) and 0 < len(n) <= MAX_COLOR_LENGTH for n in names.values()):
            return names
    except (ValueError, AttributeError, RecursionError):
        pass
    limit = f"each within the limit of {MAX_COLOR_LENGTH} characters"
    raise InputError(f'names gives cells their colors, as in {{"1": "light blue"}}, {limit}')


def _value(key: str, text: str) -> Any:
    if key == "rules":
        return rule_set(text).name
    if key == "names":
        return _names(text)
    if key == "size" and (size := size_in(text)):
        check_size(*size, None)
        return size
    if key == "moves":
        if not text.isdecimal() or len(text) > 9 or int(text) > MAX_PUZZLE_MOVES:
            raise InputError(f"moves is from 0 to {MAX_PUZZLE_MOVES}, not {quoted(text)}")
        return int(text)
    if key == "exact":
        if text.lower() not in _YES_NO:
            raise InputError(f"exact is yes or no, not {quoted(text)}")
        return _YES_NO[text.lower()]
    if re.fullmatch(VARIANTS, key):
        cure = "delete it to play by the usual rules"
        raise InputError(f"the key {key!r} asks for a variant that is not supported; {cure}")
    raise InputError(f"unknown key {key!r}; choose from {', '.join(KEYS)}")


def settings(keys: dict[str, TextLine], rules: str | None, fallback: str | None) -> Settings:
    """What `keys` say. `rules` overrides their rules, and `fallback` stands in for missing ones."""
    if "rules" not in keys:
        rules = rules or fallback
    values: dict[str, Any] = {"rules": rules} if rules else {}
    for key, (line, text) in keys.items():
        if key != "name" and key not in values:
            with located(None, line):
                values[key] = _value(key, text)
    return Settings(**values)
