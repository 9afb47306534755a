"""Reading back a transcript: the text that `solve` and `show` print for people.

Each line becomes a move, or statements about the game. A line that we do not understand becomes
a remark, so nothing in the text is dropped unseen.
"""

import re
from collections.abc import Iterator
from itertools import islice

from tilefall.core import claims
from tilefall.core.board import Move
from tilefall.core.claims import Claim, Statement
from tilefall.core.registry import rule_set
from tilefall.core.scoring import PENALTIES
from tilefall.errors import InputError, located
from tilefall.formats import drawing
from tilefall.formats.document import Document
from tilefall.formats.solutions import check_length, move_in
from tilefall.formats.text import COMMENT, TextLine, clean

# "1. (3, 0) left   red moves to (2, 0)": a number, a move, and an account of what it does.
_MOVE = re.compile(r"(\d+)\. \((\d+), (\d+)\)(?: (right|left|up|down))?(?:  +(.*))?")
_ACCOUNT = re.compile(r"\d+ of |.+ (swaps with|moves to) ")
_ROW = re.compile(r"(\d{1,4}) \|[ \[].*")  # "0 | R  G", or "0 |[R][R]" where tiles are marked
_FLOOR_OR_AXIS = re.compile(r"\+-[-+ ]*|0( +\d+)*")
_COLOR_KEY = re.compile(r"\w+ = .+")  # "R = red, G = green"
_SECONDS = re.compile(r"(.*) \((\d+\.\d+) s\)")  # at the end of the last line
_LINES_LOOKED_AT = 10  # for a first move, where no drawing shows that this is a transcript


def words_of(text: str) -> tuple[str, ...]:
    """`text` without what depends on the terminal: spacing, and "color" before a color's name."""
    return tuple(word for word in re.findall(r"\w+|\S", clean(text)) if word != "color")


def recognizes(document: Document) -> bool:
    if drawing.recognizes(document):
        return True
    head = islice(drawing.bare(document.filled()), _LINES_LOOKED_AT)
    moves = (_MOVE.fullmatch(line.text[:999]) for line in head)
    return any(move and move[5] and _ACCOUNT.match(move[5]) for move in moves)


def claims_in_transcript(document: Document) -> list[Claim]:
    """One claim for each heading. What stands above the first heading belongs to the first."""
    games: list[list[TextLine]] = [[]]
    has_heading = False
    for line in drawing.bare(document.lines):
        if drawing.heading_of(line):
            if has_heading:
                games.append([])
            has_heading = True
        games[-1].append(line)
    return [_claim(lines, document.source) for lines in games]


def _claim(lines: list[TextLine], source: str | None) -> Claim:
    rules = None
    moves: list[Move] = []
    move_lines: list[int] = []
    statements: list[Statement] = []
    for line in lines:
        with located(source, line.number):
            if heading := drawing.heading_of(line):
                rules = rule_set(heading["rules"]).name
                statements += _heading_statements(heading, line.number)
            elif re.match(r"\d+\. ", line.text):
                move, account = _numbered_move(line.text, len(moves) + 1)
                moves.append(move)
                move_lines.append(line.number)
                check_length(len(moves))
                statements += _account_statements(account, len(moves), line.number)
            else:
                statements += _other_statements(line, is_start=not moves)
    is_empty_line = any(each[:2] == (claims.LENGTH, 0) for each in statements)
    return Claim(
        tuple(moves) if moves or is_empty_line else None,
        tuple(statements),
        rules=rules,
        penalties=implied_penalties(statements),
        source=source,
        line=lines[0].number,
        move_lines=tuple(move_lines),
    )


def implied_penalties(statements: list[Statement]) -> tuple[str, ...]:
    """Text tells what the end of the game added or cost, but not under which penalty."""
    if any(each.fact == claims.FINAL_POINTS for each in statements):
        return tuple(PENALTIES)
    return ()


def _numbered_move(text: str, number: int) -> tuple[Move, str | None]:
    """The move on a line, and the account of it if there is one."""
    match = _MOVE.fullmatch(text)
    if not match or match[1] != str(number):
        raise InputError(f"expected move {number}, as in '{number}. (2, 0)'")
    words = [word for word in match.group(2, 3, 4) if word]
    return move_in(words), match[5]


def _heading_statements(heading: re.Match[str], line: int) -> Iterator[Statement]:
    yield Statement(claims.SIZE, heading["size"], line)
    if heading["name"]:
        yield Statement("name", heading["name"], line)
    if heading["moves"]:
        yield Statement(claims.TARGET, (int(heading["moves"][:9]), bool(heading["exact"])), line)


def _account_statements(account: str | None, number: int, line: int) -> Iterator[Statement]:
    if account and _ACCOUNT.match(account[:999]):
        yield Statement(claims.move_fact(number), words_of(account), line)
    elif account:
        yield from statements_in(TextLine(line, account))


def _other_statements(line: TextLine, is_start: bool) -> Iterator[Statement]:
    """`is_start` says that no move has been made, so that a drawing is of the puzzle itself."""
    number, text = line
    if COMMENT.match(text) or _FLOOR_OR_AXIS.fullmatch(text):
        return
    row = _ROW.fullmatch(text)
    if row and is_start:
        yield Statement(claims.row_fact(int(row[1])), words_of(text), number)
    elif row:
        yield Statement("the boards between the moves", None)
    elif is_start and _COLOR_KEY.fullmatch(text):
        yield Statement(claims.COLOR_KEY, words_of(text), number)
    elif timed := _SECONDS.fullmatch(text):
        yield from statements_in(TextLine(number, timed[1]))
        yield Statement("seconds", timed[2])
    else:
        yield from statements_in(line)


def statements_in(line: TextLine) -> Iterator[Statement]:
    """What prose says, such as "Cleared in 52 moves. Score 3215, with a bonus of 1000."."""
    is_understood = True
    for clause in re.split(r"[.,;] +", line.text.strip(" \t.")):
        facts = _facts_in(clause.lower())
        is_understood &= bool(facts)
        for fact, value in facts.items():
            yield Statement(fact, value, line.number)
    if not is_understood:
        yield Statement(claims.REMARK, line.text.strip(), line.number)


def _facts_in(clause: str) -> dict[str, object]:
    if match := re.fullmatch(r"cleared in (\d{1,99}) moves?", clause):
        return {"cleared": True, claims.LENGTH: int(match[1])}
    if match := re.fullmatch(r"(\d{1,99}) tiles? left after (\d{1,99}) moves?", clause):
        return {"tiles_left": int(match[1]), claims.LENGTH: int(match[2])}
    if match := re.fullmatch(r"score *[:= ] *(-?\d{1,99})", clause):
        return {"score": int(match[1])}
    if match := re.fullmatch(r"with a bonus of (\d{1,99})", clause):
        return {claims.FINAL_POINTS: int(match[1])}
    if match := re.fullmatch(r"with a penalty of (\d{1,99})", clause):
        return {claims.FINAL_POINTS: -int(match[1])}
    if clause == "with more to play":
        return {claims.IS_OVER: False}
    return {}
