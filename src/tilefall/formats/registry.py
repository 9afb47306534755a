"""Every format of boards. A new one is a file with these functions, and an entry here."""

from collections.abc import Callable, Iterable
from typing import NamedTuple

from tilefall.board import Board
from tilefall.formats import boardfile, codingame, drawing, hackerrank, noip, tatham, uva339, uva758
from tilefall.formats.document import Document
from tilefall.formats.grid import BadBoard
from tilefall.formats.limits import MAX_BYTES


class Format(NamedTuple):
    """`read` takes the rules that the user chose, if any. Its errors need name only the line."""

    title: str
    recognizes: Callable[[Document], bool] | None = None
    read: Callable[[Document, str | None], Iterable[Board | BadBoard]] | None = None
    write: Callable[[Iterable[Board]], str] | None = None
    writes_mayan: bool = False
    max_bytes: int = MAX_BYTES


# The first to recognize a file reads it, and a file that none recognizes is a board file.
# Binary formats go first, because a text format refuses whatever it cannot decode.
FORMATS = {
    "board": Format("a board file", None, boardfile.read, boardfile.write, writes_mayan=True),
    "drawing": Format("a drawing by show or solve", drawing.recognizes, drawing.read),
    "codingame": Format("a CodinGame test", codingame.recognizes, codingame.read),
    "tatham": Format("Tatham's Same Game", tatham.recognizes, tatham.read, tatham.write),
    "hackerrank": Format(
        "HackerRank input", hackerrank.recognizes, hackerrank.read, hackerrank.write
    ),
    "noip": Format("NOIP input", noip.recognizes, noip.read, noip.write, writes_mayan=True),
    "uva339": Format("UVa 339 input", write=uva339.write),
    "uva758": Format("UVa 758 input", write=uva758.write),
}
READERS = {name: each.read for name, each in FORMATS.items() if each.read}
WRITERS = {name: each.write for name, each in FORMATS.items() if each.write}
