"""A contest input as a stream of whole numbers."""

from collections.abc import Iterable, Iterator

from tilefall.errors import InputError
from tilefall.formats.text import TextLine, fields, quoted


class Numbers:
    """The whole numbers of a contest input, read one at a time. Line breaks mean nothing."""

    def __init__(self, lines: Iterable[TextLine], source: str | None) -> None:
        self.source = source
        self.line: int | None = None  # of the last number read
        self._words = self._split(lines)

    def _split(self, lines: Iterable[TextLine]) -> Iterator[str]:
        for number, text in lines:
            if words := fields(text):
                self.line = number
                yield from words

    def error(self, cause: str) -> InputError:
        return InputError(cause, self.source, self.line)

    def optional(self, what: str) -> int | None:
        """The next number, or None at the end of the input."""
        word = next(self._words, None)
        if word is None:
            return None
        if not word.isdecimal():
            raise self.error(f"expected {what}, a whole number from 0 up, but found {quoted(word)}")
        if len(word) > 100:
            raise self.error(f"{quoted(word)} is too large for {what}")
        return int(word)

    def take(self, what: str) -> int:
        """The next number, which must be there. `what` says in errors what it stands for."""
        number = self.optional(what)
        if number is None:
            raise self.error(f"the input ends where {what} should be")
        return number
