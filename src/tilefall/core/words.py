"""Small helpers for text that people read."""

import re

# Python calls these unprintable, but they are ordinary in a name and do nothing to a terminal.
_HARMLESS = re.compile(
    "[\xa0\u2000-\u200a\u202f\u3000"  # no-break, narrow and wide spaces
    "\u200c\u200d"  # what parts and joins letters and emoji
    "\U000e0020-\U000e007f"  # the tags that spell a region's flag
    "\U0001f000-\U0001faff]"  # emoji, some of them newer than Python's tables
)


def plural(count: int, noun: str) -> str:
    return f"{count} {noun}" if count == 1 else f"{count} {noun}s"


def is_printable(character: str) -> bool:
    return character.isprintable() or bool(_HARMLESS.match(character))


def printable(text: str, keep: str = "") -> str:
    """`text` with control characters spelled out: they drive terminals, and XML forbids them.

    The characters in `keep` stay as they are.
    """
    return "".join(c if is_printable(c) or c in keep else ascii(c)[1:-1] for c in text)
