"""Everything tilefall raises on purpose."""

import contextlib
from collections.abc import Iterator


class TilefallError(Exception):
    """The base of our errors. The message is one sentence meant for the user."""


class InputError(TilefallError, ValueError):
    """Malformed input, an impossible request, or input past a limit."""

    def __init__(self, cause: str, source: str | None = None, line: int | None = None) -> None:
        super().__init__(cause, source, line)
        self.cause, self.source, self.line = cause, source, line

    def __str__(self) -> str:
        place = ", ".join(filter(None, [self.source, f"line {self.line}" if self.line else None]))
        return f"{place}: {self.cause}" if place else self.cause


@contextlib.contextmanager
def located(source: str | None, line: int | None = None) -> Iterator[None]:
    """An InputError from the block names this source and, if it has none of its own, this line."""
    try:
        yield
    except InputError as error:
        raise InputError(error.cause, source, error.line or line) from None


class IllegalMoveError(TilefallError, ValueError):
    """A well-formed move that the rules do not allow on this board.

    The rules give the cell and what is wrong with it, as in `(2, 0), "is empty"`.
    """

    def __str__(self) -> str:
        return " ".join(map(str, self.args))


class WrongAnswerError(TilefallError):
    """An answer of ours that the plain rules do not bear out. It is never shown as a result."""

    def __init__(self, cause: str, board: str) -> None:
        super().__init__(cause, board)

    def __str__(self) -> str:
        return "{}. This is a bug in tilefall; please report it with this board:\n{}".format(
            *self.args
        )


class MissingExtraError(TilefallError, ImportError):
    """A feature whose optional dependencies are not installed."""

    def __init__(self, feature: str, extra: str) -> None:
        super().__init__(
            f"{feature} needs the '{extra}' extra; in tilefall's source folder, run: "
            f'pip install ".[{extra}]"'
        )
