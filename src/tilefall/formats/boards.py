"""Reading and writing boards in any format."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import chain, islice
from pathlib import Path
from typing import Any

from tilefall.core.board import Board, rules_of
from tilefall.core.rules import rule_set
from tilefall.errors import InputError
from tilefall.formats import boardfile, hackerrank, lists, noip, tatham, titles, uva339, uva758
from tilefall.formats.grid import BadBoard
from tilefall.formats.limits import MAX_SIDE
from tilefall.formats.text import Line, PathLike, clean, read_lines, source_name, split_lines

READERS = {"board": boardfile, "tatham": tatham, "hackerrank": hackerrank, "noip": noip}
WRITERS = READERS | {"uva339": uva339, "uva758": uva758}


def _check_format(format: str, known: Iterable[str]) -> None:
    if format not in known:
        raise InputError(f"unknown format {format!r}; choose from {', '.join(known)}")


def _detect(lines: list[Line], format: str | None, source: str | None) -> tuple[str, list[Line]]:
    """The format, and the lines that its reader wants. Only board files care for blank lines."""
    filled = (line for line in lines if not line.blank)
    head = [] if format == "board" else list(islice(filled, MAX_SIDE))
    for count, line in enumerate(head[: titles.MOST + 1]):
        if (boardfile.key_of(line) or [""])[0] in boardfile.KEYS:
            break
        for name in [format] if format else ["tatham", "hackerrank", "noip"]:
            if READERS[name].starts(head[count:]):
                titles.skip(head[:count], source)
                return name, [*head[count:], *filled]
        if not titles.is_prose(line):
            break
    return (format, [*head, *filled]) if format and format != "board" else ("board", lines)


def boards_in(
    lines: list[Line], rules: str | None, format: str | None, source: str | None
) -> Iterator[Board | BadBoard]:
    """The boards in `lines`. One without a name is named after `source`."""
    if rules is not None:
        rule_set(rules)
    if format is not None:
        _check_format(format, READERS)
    format, lines = _detect(lines, format, source)
    boards = READERS[format].read(lines, rules, source)
    head = list(islice(boards, 2))
    if not head:
        raise InputError("there is no board in it" if source else "there is no board", source)
    stem = boardfile.tidy_name(clean(Path(source or "").stem))
    for number, board in enumerate(chain(head, boards), 1):
        if board.name or not stem:
            yield board
        else:
            name = f"{stem}#{number}" if len(head) > 1 else stem
            is_bad = isinstance(board, BadBoard)
            yield board._replace(name=name) if is_bad else replace(board, name=name)


def read_boards(
    path: PathLike, *, rules: str | None = None, format: str | None = None
) -> Iterator[Board | BadBoard]:
    """Each board of the file at `path`, or of stdin for "-", with a BadBoard for each bad one."""
    return boards_in(read_lines(path), rules, format, source_name(path))


def _all(boards: Iterable[Board | BadBoard]) -> list[Board]:
    found = []
    for board in boards:
        if isinstance(board, BadBoard):
            raise board.error
        found.append(board)
    return found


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
    content = text if isinstance(text, str | bytes) else lists.as_text(text)
    return _all(boards_in(split_lines(content, source), rules, format, source))


def parse(
    text: Any, *, rules: str | None = None, format: str | None = None, source: str | None = None
) -> Board:
    """The one board in `text`, which is as for `parse_all`. Rows run from the top down."""
    return _only(parse_all(text, rules=rules, format=format, source=source), source)


def load_all(path: PathLike, *, rules: str | None = None, format: str | None = None) -> list[Board]:
    """Every board in the file at `path`."""
    return _all(read_boards(path, rules=rules, format=format))


def load(path: PathLike, *, rules: str | None = None, format: str | None = None) -> Board:
    """The one board in the file at `path`."""
    return _only(load_all(path, rules=rules, format=format), source_name(path))


def write_boards(boards: Iterable[Board], format: str = "board") -> str:
    """The text of a file that holds `boards`. Colors are renamed if the format needs it."""
    _check_format(format, WRITERS)
    boards = list(boards)
    if format not in ("board", "noip") and any(rules_of(b).walled for b in boards):
        raise InputError(f"the {format} format holds only SameGame boards")
    return WRITERS[format].write(boards)
