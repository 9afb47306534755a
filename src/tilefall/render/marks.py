"""The mark by which we know a drawing as our own, and so as one that may be replaced.

A PNG or a GIF has it as its comment. An SVG or a page is text, which people edit and paste into
files of their own, so there the mark comes last and has a checksum of all that is before it.
"""

import hashlib
import io
from contextlib import suppress

MARK = "drawn by tilefall"


def marked(text: str) -> bytes:
    """The file for an SVG or a page."""
    content = text.encode()
    return content + _closing_comment(content)


def _closing_comment(content: bytes) -> bytes:
    return f"<!-- {MARK} {hashlib.sha256(content).hexdigest()[:16]} -->\n".encode()


def is_our_drawing(data: bytes) -> bool:
    content = data[: -len(_closing_comment(b""))]
    if data == content + _closing_comment(content):
        return True
    from PIL import Image

    with suppress(Exception):  # each decoder has its own ways to fail
        info = Image.open(io.BytesIO(data), formats=["PNG", "GIF"]).info
        return info.get("Comment") == MARK or info.get("comment") == MARK.encode()
    return False
