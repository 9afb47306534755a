"""The notices and doubts that come up while one board's lines are read."""

from dataclasses import dataclass, field

from tilefall.formats.notices import Doubt
from tilefall.formats.text import PADDING, TextLine, quoted


@dataclass
class Notes:
    """A reading that is only being tried gets notes of its own, which are then thrown away."""

    notices: list[tuple[str, int]] = field(default_factory=list)  # each with its line
    doubts: list[Doubt] = field(default_factory=list)

    def tell(self, cause: str, line: int) -> None:
        self.notices.append((cause, line))

    def skip(self, line: TextLine, what: str) -> None:
        self.tell(f"skipping {quoted(line.text.strip(PADDING))} as {what}", line.number)

    def doubt(self, cause: str, cure: str, line: int) -> None:
        self.doubts.append(Doubt(cause, cure, line))
