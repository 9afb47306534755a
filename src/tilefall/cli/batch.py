"""Going through the boards of some files, where a bad board gets an error and spares the rest."""

import sys
from collections.abc import Callable, Iterable, Iterator
from typing import Generic, NamedTuple, TypeVar

from tilefall.cli import BAD_INPUT, print_and_go_on, say
from tilefall.core.board import Board
from tilefall.errors import InputError
from tilefall.formats.grid import BadBoard
from tilefall.formats.sources import source_name

T = TypeVar("T")


class Entry(NamedTuple, Generic[T]):
    file: str
    board: Board | BadBoard
    detail: T  # what else the command has for this board, such as its solution


class Interrupted(Exception):
    """Ctrl-C came before this board had an answer, so it and the rest are skipped."""


def entries_in(
    files: Iterable[str], read: Callable[[str], Iterable[tuple[Board | BadBoard, T]]]
) -> list[Entry[T | None]]:
    """What `read` finds in each file. A file that cannot be read counts as one bad board."""
    entries: list[Entry[T | None]] = []
    for file in files:
        try:
            entries += [Entry(file, board, detail) for board, detail in read(file)]
        except InputError as error:
            if not error.source:  # a bad flag, not a bad file
                raise
            entries.append(Entry(file, BadBoard(source_name(file), error), None))
    return entries


def boards_in(files: Iterable[str], rules: str | None, format: str | None) -> list[Entry[None]]:
    from tilefall.formats.boards import read_boards

    def read(file: str) -> list[tuple[Board | BadBoard, None]]:
        return [(board, None) for board in read_boards(file, rules=rules, format=format)]

    return entries_in(files, read)


def for_each_board(
    entries: Iterable[Entry[T]],
    work: Callable[[Board, T], object],
    error_json: Callable[[str, InputError], str] | None = None,
) -> int:
    """Call `work` for each good board, and return the exit status.

    A bad board, or an InputError from `work`, gets a message. With `error_json`, which takes the
    board's name and the error, it also gets its line on stdout, so that lines and boards pair up.
    """
    status = 0
    for file, board, detail in entries:
        try:
            if isinstance(board, BadBoard):
                raise board.error
            work(board, detail)
        except Interrupted:
            break
        except InputError as error:
            status = BAD_INPUT
            if not error.source:
                error = InputError(f"board {board.name}: {error.cause}", source_name(file))
            say(f"error: {error}")
            if error_json:
                print_and_go_on(error_json(board.name, error), sys.stdout)
    return status


def next_answer(answers: Iterator[T | InputError]) -> T:
    """The next of the answers that a search in the background yields, one for each board."""
    answer = next(answers, None)
    if answer is None:
        raise Interrupted
    if isinstance(answer, InputError):
        raise answer
    return answer


class Paragraphs:
    """Puts a blank line between one board's text and the next."""

    def __init__(self) -> None:
        self._is_first = True

    def start(self) -> None:
        if not self._is_first:
            print()
        self._is_first = False
