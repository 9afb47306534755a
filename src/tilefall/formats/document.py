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
    """`data` is empty where the content came as a string, which no binary format can be."""

    def __init__(self, content: str | bytes, source: str | None = None) -> None:
        self._content, self.source = content, source
        self.data = content if isinstance(content, bytes) else b""
        self.given: dict[str, Any] = {}  # what the user says of a picture: size, crop or colors
        self.format, self.is_named = "", False  # that it was read as, and whether the user said so
        self.is_literal = False  # whether it is a list given to the API, where nothing is in doubt
        self.fallback_rules: str | None = None  # for a board whose own text states no rules
        self.notices: list[Notice] = []

    @classmethod
    def open(cls, path: PathLike, max_bytes: int = MAX_BYTES) -> "Document":
        """The file at `path`, or stdin for "-". Reading stops just past `max_bytes`."""
        with opened(path) as file:
            return cls(file.read(max_bytes + 1), source_name(path))

    def tell(self, cause: str, line: int | None = None) -> None:
        self.notices.append(Notice(cause, self.source, line))

    def check_length(self, max_bytes: int) -> None:
        if len(self._content) > max_bytes:
            raise InputError(f"it is larger than the limit of {max_bytes >> 20} MB", self.source)

    @cached_property
    def decoded(self) -> str:
        """Raises InputError if the content is no text."""
        self.check_length(MAX_BYTES)
        text = self._content if isinstance(self._content, str) else decoded(self.data, self.source)
        if "\0" in text:
            raise InputError("this is not a text file; save it as plain text or CSV", self.source)
        if max(map(text.count, "\r\n")) > MAX_LINES:
            raise InputError(f"it has more than the limit of {MAX_LINES:,} lines", self.source)
        return text

    @cached_property
    def lines(self) -> list[TextLine]:
        """Every line, cleaned."""
        return numbered(clean(self.decoded))

    def filled(self) -> Iterator[TextLine]:
        """The lines that are neither blank nor comments."""
        return (line for line in self.lines if not (line.blank or COMMENT.match(line.text)))
