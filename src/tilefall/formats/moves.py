"""Reading a file of solutions: plain moves here, and the other forms in their modules."""

import re
from typing import Literal

from tilefall.core.board import Move
from tilefall.core.claims import Claim, Statement
from tilefall.errors import located
from tilefall.formats import playtest, transcript
from tilefall.formats.document import Document
from tilefall.formats.solutions import check_length, claims_in_json, move_in
from tilefall.formats.text import TextLine, fields

# "1. ", "Move 1:" or a leading "1)", before a move.
_NUMBERING = r"(?i)(?:(?:move |step )?\d{1,5}(?:\. +|: *)|^ *\d{1,5}\) *)(?=[(\[\d])"
# Such as "row,col", "# x y" or "move, i, j, direction".
_HEADERS: dict[Literal["x y", "row column"], str] = {
    "row column": (
        r"(?i)\W*(?:(?:move|step)\W+)?(?:row|r|y|i)\W+(?:col|column|c|x|j)(?:\W+\w+)?\W*"
    ),
    "x y": r"(?i)\W*(?:(?:move|step)\W+)?x\W+y(?:\W+\w+)?\W*",
}
# A line that starts like a move is read as one, so that a slip in it is an error and not a title.
_STARTS_LIKE_A_MOVE = re.compile(r"(?i)\W*\d|(move|step) \d+\W+\d")
_TOP_LINES = 10  # among which a title or a header can stand
_LONGEST_LINE = 1 << 20  # characters; more could only be moves past the limit


def claims_in(document: Document) -> list[Claim]:
    """The solutions in a file, in any of their forms."""
    lines = list(document.filled())
    opening = "".join(line.text for line in lines[:2]).lstrip("[ \t")
    if opening.startswith("{"):
        return list(claims_in_json(document))
    if playtest.recognizes(document):
        return playtest.claims_in_results(document)
    if transcript.recognizes(document):
        return transcript.claims_in_transcript(document)
    return [_plain_claim(lines, document)]


def _plain_claim(lines: list[TextLine], document: Document) -> Claim:
    """One board's moves, perhaps below a title and a header."""
    axes, header = _header_in(document)
    lines = [line for line in lines if line != header]
    statements: list[Statement] = []
    while len(lines) > 1 and _is_title(lines[0]):
        statements += transcript.statements_in(lines.pop(0))

    moves: list[Move] = []
    move_lines: list[int] = []
    is_no_solution = len(lines) == 1 and fields(lines[0].text) == ["-1"]  # as in the Mayan contest
    if not is_no_solution:
        for number, text in lines:
            with located(document.source, number):
                on_line = _moves_in(text)
                moves += on_line
                move_lines += [number] * len(on_line)
                check_length(len(moves))
        if not moves:
            document.tell("there are no moves in it")
    first_line = header or next(iter(lines), None)
    return Claim(
        None if is_no_solution else tuple(moves),
        tuple(statements),
        penalties=transcript.implied_penalties(statements),
        source=document.source,
        line=first_line.number if first_line else None,
        move_lines=tuple(move_lines),
        axes=axes,
    )


def _header_in(document: Document) -> tuple[Literal["x y", "row column"] | None, TextLine | None]:
    """What a header says that a move's two numbers are, and its line."""
    for line in document.lines[:_TOP_LINES]:
        for axes, pattern in _HEADERS.items():
            if re.fullmatch(pattern, line.text[:99]):
                return axes, line
    return None, None


def _is_title(line: TextLine) -> bool:
    has_a_word = re.search(r"[^\W\d_]{2}|[=*_~]{3}", line.text[:200])  # or a heading's underline
    is_move = _STARTS_LIKE_A_MOVE.match(line.text)
    return line.number <= _TOP_LINES and bool(has_a_word) and not is_move


def _moves_in(text: str) -> list[Move]:
    """A line holds one move, or several if each is numbered or in brackets."""
    check_length(text.count("]") + text.count(")") - 1)
    text = text[:_LONGEST_LINE].partition("#")[0]
    parts = re.split(r"[(\[]", re.sub(_NUMBERING, "(", text))
    return [move_in(words) for words in map(fields, parts) if words]
