"""Every format of boards. A new one is a module of this package and an entry here.

The module has those of these functions that apply:

recognizes(document)    whether the Document, by its `data` or its `lines`, is in this format
read(document, rules)   an item for each board; `rules` is None unless the user chose some
write(boards)           the text of a file that holds them

An item is a Board where the format fixes what every cell means, a Draft where the author chooses
the symbols, and a BadBoard for one that cannot be read. A reader gives its notices to
`document.tell`, and the error of a BadBoard needs to name only the line.
"""

import importlib
from types import ModuleType
from typing import NamedTuple

from tilefall.formats.limits import MAX_BYTES, MAX_PICTURE_BYTES


class Format(NamedTuple):
    module_name: str
    title: str  # for "(read as ...)" in an error
    reads: bool = True
    writes: bool = True
    holds_puzzles: bool = False  # whether it can write Mayan boards too
    max_bytes: int = MAX_BYTES

    @property
    def module(self) -> ModuleType:
        """Imported on first use, so that a program that reads no board does not wait for it."""
        return importlib.import_module(f"tilefall.formats.{self.module_name}")


# The first to recognize a file reads it. Binary formats go first, because a text format refuses
# whatever it cannot decode, and the board file goes last, because it takes any text. Links go
# just before it, because a file in another format may well mention one.
FORMATS = {
    "picture": Format("picture", "a picture", writes=False, max_bytes=MAX_PICTURE_BYTES),
    "drawing": Format("drawing", "a drawing by show or solve", writes=False),
    "codingame": Format("codingame", "a CodinGame test", writes=False),
    "json": Format("jsonboards", "JSON boards", holds_puzzles=True),
    "tatham": Format("tatham", "Tatham's Same Game"),
    "hackerrank": Format("hackerrank", "HackerRank input"),
    "noip": Format("noip", "NOIP input", holds_puzzles=True),
    "uva339": Format("uva339", "UVa 339 input", reads=False),
    "uva758": Format("uva758", "UVa 758 input", reads=False),
    "link": Format("link", "a link", writes=False),
    "board": Format("boardfile", "a board file", holds_puzzles=True),
}
READERS = sorted(name for name, each in FORMATS.items() if each.reads)
WRITERS = sorted(name for name, each in FORMATS.items() if each.writes)
