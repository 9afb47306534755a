"""A whole input as the formats see it: its bytes, its lines on demand, and the notices so far."""

from collections.abc import Iterator
from functools import cached_property
from typing import Any

from tilefall.errors import InputError
from tilefall.formats.limits import MAX_BYTES, MAX_LINES
from tilefall.formats.notices import Notice
from tilefall.formats.sources import PathLike, decoded, opened, source_name
from tilefall.formats.text import COMMENT, TextLine, clean, numbered


class Document:
    """One input, with what the user says about it. `source` names it in messages."""

    def __init__(self, content: str | bytes, source: str | None = None) -> None:
        self._content = content
        self.source = source
        # For binary formats. Content that came as a string cannot be in one.
        self.data = content if isinstance(content, bytes) else b""
        self.given: dict[str, Any] = {}  # what the user says of a picture: size, crop or colors
        self.fallback_rules: str | None = None  # for a board whose own text states no rules
        self.is_literal = False  # whether it is a list given to the API, where nothing is in doubt
        self.keeps_own_keys = False  # whether the caller does, so that none counts as skipped
        self.hides_solver = False  # whether it is a link for playtesters
        self.format = ""  # that it is read as
        self.is_format_chosen = False  # by the user, and not found from the content
        self.notices: list[Notice] = []

    @classmethod
    def open(cls, path: PathLike, max_bytes: int = MAX_BYTES) -> "Document":
        """The file at `path`, stdin for "-", or a link. Reading stops just past `max_bytes`."""
        with opened(path) as file:
            return cls(file.read(max_bytes + 1), source_name(path))

    def tell(self, cause: str, line: int | None = None) -> None:
        """Add a notice for the user."""
        self.notices.append(Notice(cause, self.source, line))

    def check_length(self, max_bytes: int) -> None:
        if len(self._content) > max_bytes:
            raise InputError(f"it is larger than the limit of {max_bytes >> 20} MB", self.source)

    @cached_property
    def decoded(self) -> str:
        """The whole text. Raises InputError if the content is no text."""
        self.check_length(MAX_BYTES)
        text = self._content if isinstance(self._content, str) else decoded(self.data, self.source)
        if "\0" in text:
            raise InputError("this is not a text file; save it as plain text or CSV", self.source)
        if max(text.count("\r"), text.count("\n")) > MAX_LINES:
            raise InputError(f"it has more than the limit of {MAX_LINES:,} lines", self.source)
        return text

    @cached_property
    def _exact_lines(self) -> list[TextLine]:
        return numbered(self.decoded)

    def exact_text(self, line: TextLine) -> str:
        """A line as it was before cleaning. Names are taken from this, so they lose nothing."""
        return self._exact_lines[line.number - 1].text

    @cached_property
    def lines(self) -> list[TextLine]:
        """Every line, without invisible characters and with look-alikes in their plain form."""
        if self.decoded.isascii() and "\x1a" not in self.decoded:
            return self._exact_lines
        # The line ends are made alike first, so that cleaning cannot join two of them into one.
        return numbered(clean("".join(f"{line.text}\n" for line in self._exact_lines)))

    def filled(self) -> Iterator[TextLine]:
        """The lines that are neither blank nor comments."""
        return (line for line in self.lines if not (line.blank or COMMENT.match(line.text)))
