"""Reading and writing boards in any format: `parse`, `load`, and what the commands use."""

import json
from collections.abc import Iterable, Iterator
from dataclasses import replace
from pathlib import Path
from typing import Any, NamedTuple

from tilefall.core.board import Board
from tilefall.core.registry import rule_set
from tilefall.errors import InputError
from tilefall.formats.document import Document
from tilefall.formats.draft import Draft, finish
from tilefall.formats.grid import BadBoard, attempt
from tilefall.formats.limits import MAX_FILE_CELLS
from tilefall.formats.notices import Notice, notice
from tilefall.formats.own_keys import OwnKeys
from tilefall.formats.registry import FORMATS, READERS, WRITERS
from tilefall.formats.sources import PathLike, source_name


class Reading(NamedTuple):
    """The boards of an input, with a BadBoard for each bad one, and what was skipped."""

    boards: list[Board | BadBoard]
    notices: list[Notice]
    own_keys: list[OwnKeys]  # of each board
    hides_solver: bool  # whether it is a link for playtesters

    def logged(self) -> "Reading":
        """Log the notices, and return this reading."""
        for each in self.notices:
            notice(*each)
        return self

    def all(self) -> list[Board]:
        """The boards, or else the error of the first bad one."""
        for board in self.boards:
            if isinstance(board, BadBoard):
                raise board.error
        return [board for board in self.boards if isinstance(board, Board)]


def _check_format(format: str, known: Iterable[str]) -> None:
    if format not in known:
        raise InputError(f"unknown format {format!r}; choose from {', '.join(known)}")


def _recognized(document: Document) -> str:
    """The name of the first format that recognizes `document`. The last one takes any text."""
    readers = (name for name, format in FORMATS.items() if format.reads)
    return next(name for name in readers if FORMATS[name].module.recognizes(document))


def open_boards(path: PathLike) -> Document:
    return Document.open(path, max(format.max_bytes for format in FORMATS.values()))


def _finished(document: Document, rules: str | None) -> Iterator[tuple[Board | BadBoard, OwnKeys]]:
    """The boards that the document's format finds. Each draft is checked here, and only here."""
    cells = 0
    for found in FORMATS[document.format].module.read(document, rules):
        own_keys = OwnKeys()
        if isinstance(found, Draft):
            own_keys = found.own_keys
            found = attempt(finish, found, document, name=found.name)
        if isinstance(found, Board):
            cells += found.width * found.height
        if cells > MAX_FILE_CELLS:
            cause = f"its boards have more than the limit of {MAX_FILE_CELLS:,} cells in all"
            raise InputError(cause, document.source)
        yield found, own_keys


def _with_source(boards: list[Board | BadBoard], document: Document) -> Iterator[Board | BadBoard]:
    """`boards`, with the file's name for those that have none, and the file in each error."""
    stem = Path(document.source or "").stem
    for number, board in enumerate(boards, 1):
        default_name = f"{stem}#{number}" if stem and len(boards) > 1 else stem
        name = board.name or default_name
        if isinstance(board, BadBoard):
            cause = f"{board.error.cause} (read as {FORMATS[document.format].title})"
            yield BadBoard(name, InputError(cause, document.source, board.error.line))
        else:
            yield board if name == board.name else replace(board, name=name)


def read(content: Any, rules: str | None = None, format: str | None = None) -> Reading:
    """Read a Document, or anything that `parse_all` takes. Nothing is logged."""
    document = content if isinstance(content, Document) else _document(content, None)
    if rules is not None:
        rule_set(rules)  # unknown rules are the caller's fault, and not one board's
    if format is not None:
        _check_format(format, READERS)
    document.format = format or _recognized(document)
    document.is_format_chosen = format is not None
    document.check_length(FORMATS[document.format].max_bytes)

    found = list(_finished(document, rules))
    if not found:
        cause = "there is no board in it" if document.source else "there is no board"
        raise InputError(cause, document.source)
    notices = list(dict.fromkeys(document.notices))
    boards = list(_with_source([board for board, _ in found], document))
    return Reading(boards, notices, [keys for _, keys in found], document.hides_solver)


def read_boards(
    path: PathLike, *, rules: str | None = None, format: str | None = None
) -> list[Board | BadBoard]:
    """For a command: the boards of a file, of stdin for "-", or of a link. Logs the notices."""
    return read(open_boards(path), rules, format).logged().boards


def _as_text(value: Any) -> str:
    """A nested list or an array as JSON with a row a line, so that an error's line is its row."""
    try:
        text = json.dumps(value, ensure_ascii=False, default=lambda array: array.tolist())
    except (AttributeError, TypeError, ValueError, RecursionError):
        text = ""
    if not text.startswith("["):
        raise InputError("a board is text, a list of rows or an array of numbers or strings")
    return text.replace("], [", "],\n[")


def _document(content: Any, source: str | None) -> Document:
    if isinstance(content, str | bytes):
        return Document(content, source)
    document = Document(_as_text(content), source)
    document.is_literal = True
    return document


def _only(boards: list[Board], source: str | None) -> Board:
    if len(boards) > 1:
        raise InputError(f"expected one board but found {len(boards)}", source)
    return boards[0]


def parse_all(
    text: Any, *, rules: str | None = None, format: str | None = None, source: str | None = None
) -> list[Board]:
    """Every board in `text`: a string or bytes in any format, or a list or array of rows.

    `rules` overrides what the text says. `source` names the text in errors.
    """
    return read(_document(text, source), rules, format).logged().all()


def parse(
    text: Any, *, rules: str | None = None, format: str | None = None, source: str | None = None
) -> Board:
    """The one board in `text`, which is as for `parse_all`. Rows run from the top down."""
    return _only(parse_all(text, rules=rules, format=format, source=source), source)


def load_all(path: PathLike, *, rules: str | None = None, format: str | None = None) -> list[Board]:
    """Every board in the file at `path`, which may also be a link to a puzzle."""
    return read(open_boards(path), rules, format).logged().all()


def load(path: PathLike, *, rules: str | None = None, format: str | None = None) -> Board:
    """The one board in the file at `path`, which may also be a link to a puzzle."""
    return _only(load_all(path, rules=rules, format=format), source_name(path))


def write_boards(boards: Iterable[Board], format: str = "board") -> str:
    """The text of a file that holds `boards`. Colors are renamed if the format needs it."""
    _check_format(format, WRITERS)
    boards = list(boards)
    if not FORMATS[format].holds_puzzles and any(rule_set(b.rules).puzzle for b in boards):
        raise InputError(f"the {format} format holds only SameGame boards")
    return FORMATS[format].module.write(boards)
