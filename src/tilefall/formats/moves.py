"""Reading a file of solutions: JSON, one board's plain moves, or what `solve` tells people."""

import re

from tilefall.core.registry import rule_set
from tilefall.errors import InputError, located
from tilefall.formats import drawing
from tilefall.formats.document import Document
from tilefall.formats.solutions import Claim, check_length, claims_in_json, move_in
from tilefall.formats.table import titles
from tilefall.formats.text import TextLine, fields, quoted

# "1. ", "Move 1:" or a leading "1)", before a move.
_NUMBERING = r"(?i)(?:(?:move |step )?\d{1,5}(?:\. +|: *)|^ *\d{1,5}\) *)(?=[(\[\d])"
# Such as "row,col", "# x y" or "move, i, j, direction".
_HEADERS = {
    "row": r"(?i)\W*(?:(?:move|step)\W+)?(?:row|r|y|i)\W+(?:col|column|c|x|j)(?:\W+\w+)?\W*",
    "x": r"(?i)\W*(?:(?:move|step)\W+)?x\W+y(?:\W+\w+)?\W*",
}
# The first move as `solve` tells it: "1. (0, 0)   3 of red" or "1. (0, 0) left   red moves to".
_TOLD = r"1\. \(\d+, \d+\)( \w+)?  +(\d+ of |.+ (swaps with|moves to) )"


def _plain(lines: list[TextLine], document: Document) -> Claim:
    source, head = document.source, document.lines[: 2 * titles.MOST]
    headers = [(n, x) for x in head for n in _HEADERS if re.fullmatch(_HEADERS[n], x.text[:99])]
    first, header = headers[0] if headers else ("unsaid", TextLine(0, ""))
    lines = [line for line in lines if line != header]
    while len(lines) > 1 and titles.is_prose(lines[0]):
        if (
            re.match(r"(?i)\W*\d|(move|step) \d+\W+\d", lines[0].text)
            or lines[0].number > 2 * titles.MOST
        ):
            break
        document.tell(f"skipping {quoted(lines[0].text)} as a title", lines.pop(0).number)
    if len(lines) == 1 and fields(lines[0].text) == ["-1"]:  # the Mayan contest's "no solution"
        return Claim(None, source, lines[0].number)
    moves, numbers = [], []
    for number, text in lines:
        with located(source, number):
            check_length(text.count("]") + text.count(")") - 1)
            text = re.sub(_NUMBERING, "(", text[: 1 << 20].partition("#")[0])
            for words in filter(None, map(fields, re.split(r"[(\[]", text))):
                moves.append(move_in(words))
                numbers.append(number)
            check_length(len(moves))
    if not moves:
        document.tell("there are no moves in it")
    return Claim(tuple(moves), source, header.number, tuple(numbers), first=first)


def _told(lines: list[TextLine], source: str | None) -> Claim:
    """One board's moves as `solve` or `show` tells them, among its drawings and verdicts."""
    turns = [line for line in lines if re.match(r"\d+\. ", line.text)]
    heading, moves = drawing.heading_of(lines[0]), []
    with located(source, lines[0].number):
        check_length(len(turns))
        for count, (at, text) in enumerate(turns, 1):
            if not (turn := re.fullmatch(drawing.TURN, text)) or not text.startswith(f"{count}."):
                raise InputError(f"expected move {count}, as in '{count}. (2, 0)'", line=at)
            moves.append(move_in(list(filter(None, turn.groups()))))
        rules = heading["rules"] if heading else None
        rule_set(rules or "samegame")
    ending = " ".join(line.text[:200] for line in lines[1:][-3:])
    if not turns and not re.search(r"(Cleared in|left after) 0 moves", ending):
        return Claim(None, source, lines[0].number, rules=rules, goal="moves")
    # A score with a penalty cannot be checked, as the text does not say which penalty it is.
    stated = re.search(r"\. Score (\d{1,18})(\.|, with a bonus)", ending)
    score, numbers = int(stated[1]) if stated else None, tuple(line.number for line in turns)
    return Claim(tuple(moves), source, lines[0].number, numbers, score=score, rules=rules)


def claims_in(document: Document) -> list[Claim]:
    lines = list(document.filled())
    if "".join(line.text for line in lines[:2]).lstrip("[ \t").startswith("{"):
        return list(claims_in_json(document))
    first = next(drawing.bare(lines), TextLine(0, ""))
    if not (drawing.recognizes(document) or re.match(_TOLD, first.text)):
        return [_plain(lines, document)]
    games: list[list[TextLine]] = [[]]
    for line in drawing.bare(document.lines):
        if drawing.heading_of(line):
            games.append([])
        games[-1].append(line)
    return [_told(game, document.source) for game in games[1:] or games]
