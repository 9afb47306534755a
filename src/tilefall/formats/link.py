"""A link to puzzles: their board file, compressed, after the "#", which no server gets to see.

It starts "#puzzle-" or, if the page is to hide its solver from a playtester, "#playtest-".

The compression has a checksum, so a link that was cut short is refused and never read as a
smaller board.
"""

import base64
import re
import zlib
from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise

from tilefall.core.board import Board
from tilefall.errors import InputError
from tilefall.formats import boardfile
from tilefall.formats.cells import Row
from tilefall.formats.document import Document
from tilefall.formats.draft import Draft
from tilefall.formats.grid import BadBoard, attempt
from tilefall.formats.keys import TITLE, key_of
from tilefall.formats.limits import MAX_BYTES, MAX_LINES, MAX_LINK_BYTES
from tilefall.formats.sources import LINK
from tilefall.formats.table import titles
from tilefall.formats.table.rows import as_grid
from tilefall.formats.text import COMMENT, TextLine, fields

VERSION = 1


def fragment(*boards: Board, hides_solver: bool = False) -> str:
    """The end of a link to `boards`, from its "#" on. Raises InputError if they are too many."""
    text = "\n\n".join(map(str, boards)).encode()
    if len(text) > MAX_LINK_BYTES:
        raise InputError(f"a link holds up to {MAX_LINK_BYTES >> 20} MB of boards; share the file")
    packed = base64.urlsafe_b64encode(zlib.compress(text, 9))
    kind = "playtest" if hides_solver else "puzzle"
    return f"#{kind}-{VERSION}={packed.decode().rstrip('=')}"


def _lines_without_links(document: Document) -> list[TextLine]:
    return [line for line in document.filled() if not LINK.search(line.text)]


def _may_be_a_row(line: TextLine) -> bool:
    cells = "".join(fields(line.text[:200]))
    return len(cells) > 2 and any(map(str.isalnum, cells)) and not titles.is_prose(line)


def recognizes(document: Document) -> bool:
    """Links, perhaps among words. In a board file, a link only says where the board came from."""
    with_links = [line for line in document.lines if "#" in line.text and LINK.search(line.text)]
    if not with_links:
        return False
    others = _lines_without_links(document)
    is_in_comments = all(COMMENT.match(line.text) for line in with_links)
    has_keys = any(key_of(line)[0] not in ("", TITLE) for line in others)
    has_rows = any(map(_may_be_a_row, others)) or any(
        below.number == above.number + 1 and as_grid([above, below])
        for above, below in pairwise(others)
    )
    return not (others and (is_in_comments or has_keys or has_rows))


def _unpacked(link: re.Match[str], line: int) -> bytes:
    _, version, packed = link.groups()
    if int(version) != VERSION:
        raise InputError("this link is for a newer version of tilefall", line=line)
    damaged = InputError("this link is cut short or damaged; copy all of it", line=line)
    unpacker = zlib.decompressobj()
    try:
        text = unpacker.decompress(base64.urlsafe_b64decode(packed + "=="), MAX_LINK_BYTES + 1)
    except (ValueError, zlib.error):
        raise damaged from None
    if len(text) > MAX_LINK_BYTES:
        cause = f"this link unpacks to more than the limit of {MAX_LINK_BYTES >> 20} MB"
        raise InputError(cause, line=line)
    if not (text and unpacker.eof):
        raise damaged
    return text


def _board_files(document: Document) -> list[tuple[bytes | BadBoard, int]]:
    """What each link holds, and its line. Together they must keep to the limits of one file."""
    found: list[tuple[bytes | BadBoard, int]] = []
    total_bytes = 0
    total_lines = 0
    for number, text in document.lines:
        for link in LINK.finditer(text):
            document.hides_solver |= link[1] == "playtest"
            content = attempt(_unpacked, link, number)
            found.append((content, number))
            if isinstance(content, bytes):
                total_bytes += len(content)
                total_lines += max(content.count(b"\n"), content.count(b"\r"))
            if total_bytes > MAX_BYTES or total_lines > MAX_LINES:
                limit = f"{MAX_BYTES >> 20} MB or {MAX_LINES:,} lines"
                cause = f"its links unpack to more than the limit of {limit}"
                raise InputError(cause, document.source, number)
    return found


def _on_line(found: Draft | BadBoard, line: int) -> Draft | BadBoard:
    """`found` with the link's own line in place of those inside it, which the user cannot see."""
    if isinstance(found, BadBoard):
        return BadBoard(found.name, InputError(found.error.cause, line=line))
    rows = [Row(line, row.cells) for row in found.rows]
    return replace(found, rows=rows, doubts=[doubt._replace(line=line) for doubt in found.doubts])


def read(document: Document, rules: str | None) -> Iterator[Draft | BadBoard]:
    for content, line in _board_files(document):
        if isinstance(content, BadBoard):
            yield content
            continue
        inner = Document(content, document.source)
        inner.fallback_rules = document.fallback_rules
        for found in boardfile.read(inner, rules):
            yield _on_line(found, line)
        for notice in inner.notices:
            document.tell(notice.cause, line)
    others = _lines_without_links(document)
    if others:
        document.tell("skipping the lines that have no link", others[0].number)
