"""Numbered lines of text, and making plain the look-alike characters that editors put in."""

import re
import unicodedata
from itertools import repeat
from typing import NamedTuple

COMMENT = re.compile(r"""[ \t"']*(#|```)""")  # a Markdown fence counts as one
PADDING = " \t,;\"'"  # all that a spreadsheet writes for a blank row

_SEPARATORS = str.maketrans(dict.fromkeys(",;\"'[]()", " "))
# Curly quotes, and a Chinese keyboard's comma and period.
_PUNCTUATION = dict(zip("\u201c\u201d\u201e\u2018\u2019\u3001\u3002", '"""\'\',.', strict=True))


class TextLine(NamedTuple):
    number: int
    text: str

    @property
    def blank(self) -> bool:
        return not self.text.strip(PADDING)


def quoted(text: str) -> str:
    """The user's text, short enough for a message."""
    return repr(text if len(text) <= 40 else text[:37] + "...")


def _plain_form(character: str) -> str:
    """What a character was most likely typed as, or "" if it cannot be seen.

    Unicode's NFKC on everything would go too far: it makes one color of "1" and a circled 1.
    """
    category = unicodedata.category(character)
    name = unicodedata.name(character, "")
    is_space = category == "Zs"
    is_full_width = "\uff01" <= character <= "\uff5e"
    if is_space or is_full_width or name == "HORIZONTAL ELLIPSIS":
        return unicodedata.normalize("NFKC", character)
    if re.fullmatch("(NON-BREAKING )?HYPHEN|(FIGURE|EN|EM) DASH|MINUS SIGN", name):
        return "-"
    joins_emoji = re.search("TAG|WIDTH.*JOINER", name)
    is_invisible = category == "Cf" and not joins_emoji
    if is_invisible or re.fullmatch("VARIATION SELECTOR-1[56]|.* KEYCAP", name):
        return ""
    return _PUNCTUATION.get(character, character)


def clean(text: str) -> str:
    """`text` without invisible characters, and with look-alikes in their plain form."""
    if not text.isascii():
        text = text.translate({ord(c): _plain_form(c) for c in set(text)})
    return text.replace("\x1a", "")  # Ctrl-Z ends a file in DOS


def fields(text: str) -> list[str]:
    """The words of a line in which separators, quotes and brackets mean nothing."""
    return text.translate(_SEPARATORS).split()


def numbered(text: str) -> list[TextLine]:
    """The lines of `text`, counted from 1."""
    lines = text.replace("\r\r\n", "\n").splitlines()  # a CSV writer on Windows may double the CR
    # This is TextLine(*line) for each line, without the cost of a Python call for each.
    return list(map(tuple.__new__, repeat(TextLine), enumerate(lines, 1)))
