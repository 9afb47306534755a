"""Solutions: what `solve` prints, as JSON or for people, or one board's plain moves."""

import json
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Any

from tilefall.board import Board, Move
from tilefall.errors import InputError
from tilefall.formats import drawing, titles
from tilefall.formats.document import Document
from tilefall.formats.limits import MAX_SOLUTION_MOVES
from tilefall.formats.text import Line, fields, quoted
from tilefall.mayan.rules import DIRECTIONS
from tilefall.rulesets import rule_set
from tilefall.samegame.scoring import check_penalty

_WAYS = {"1": "right", "+1": "right", "-1": "left"} | {word: word for word in DIRECTIONS}
_KINDS = {"score": int, "cleared": bool, "tiles_left": int, "rules": str, "penalty": str}
_NUMBERING = r"(?i)(?:move )?\d{1,5}(?:\. +|: *)(?=[(\[\d])|^ *\d{1,5}\) *(?=[(\[\d])"
# A move ends at a closing bracket, or at the direction after it: "(3, 0) left".
_MOVE_END = r"(?i)[])](?![ ,]*(?:right|left|up|down|[+-]?1[\s,]*(?:$|[()])))|(?<=[a-z1])[ ,]*\("
_ROW_FIRST = r"(?i)\W*(?:(?:move|step)\W+)?(?:row|r|y|i)\W+(?:col|column|c|x|j)(?:\W+\w+)?\W*"
_TOLD = r"1\. \(\d+, \d+\)( \w+)?  +(\d+ of |.+ (swaps with|moves to) )"
_BETWEEN_OBJECTS = re.compile(r"[][,\s]*")


@dataclass(frozen=True)
class Claim:
    """A solution and what its file says about it, none of it checked yet.

    `moves` is None where the file says that no solution was found, or gives an `error` instead.
    """

    moves: tuple[Move, ...] | None
    source: str | None = None
    line: int | None = None
    move_lines: tuple[int, ...] = ()
    error: str | None = None
    score: int | None = None
    cleared: bool | None = None
    tiles_left: int | None = None
    rules: str | None = None
    penalty: str | None = None


def _move(words: list[str]) -> Move:
    if len(words) in (2, 3) and all(re.fullmatch(r"-?\d{1,18}", word) for word in words[:2]):
        way = [_WAYS.get(word.lower()) for word in words[2:]]
        if all(way):
            return (int(words[0]), int(words[1]), *way)
    raise InputError(
        "a move is 'x y', or 'x y g' where g is 1, -1, right, left, up or down, "
        f"not {quoted(' '.join(words[:40]))}"
    )


def _check_length(moves: int) -> None:
    if moves > MAX_SOLUTION_MOVES:
        raise InputError(f"the solution has more than the limit of {MAX_SOLUTION_MOVES:,} moves")


def _plain(lines: list[Line], document: Document) -> Claim:
    source = document.source
    for number, text in document.lines[: 2 * titles.MOST]:
        if re.fullmatch(_ROW_FIRST, text[:99]):
            cure = "give 'x y': the column from the left, then the row from the bottom, from 0"
            raise InputError(f"this header puts the row first; {cure}", source, number)
    while len(lines) > 1 and (titles.is_prose(lines[0]) or fields(lines[0].text)[:1] == ["x"]):
        if re.match(r"(?i)\W*\d|move \d+\W+\d", lines[0].text) or lines[0].number > 2 * titles.MOST:
            break
        titles.skip([lines.pop(0)], document)
    if len(lines) == 1 and fields(lines[0].text) == ["-1"]:  # the Mayan contest's "no solution"
        return Claim(None, source, lines[0].number)
    moves, numbers = [], []
    for number, text in lines:
        try:
            _check_length(text.count("]") + text.count(")") - 1)
            text = re.sub(_NUMBERING, ")", text[: 1 << 20].partition("#")[0])
            for words in filter(None, map(fields, re.split(_MOVE_END, text))):
                moves.append(_move(words))
                numbers.append(number)
            _check_length(len(moves))
        except InputError as error:
            raise InputError(error.cause, source, number) from None
    if not moves:
        document.tell("there are no moves in it")
    return Claim(tuple(moves), source, move_lines=tuple(numbers))


def _told(lines: list[Line], source: str | None) -> Claim:
    """One board's moves as `solve` or `show` tells them, among its drawings and verdicts."""
    turns = [line for line in lines if re.match(r"\d+\. ", line.text)]
    heading, moves = drawing.heading_of(lines[0]), []
    try:
        _check_length(len(turns))
        for count, (at, text) in enumerate(turns, 1):
            if not (turn := re.fullmatch(drawing.TURN, text)) or not text.startswith(f"{count}."):
                raise InputError(f"expected move {count}, as in '{count}. (2, 0)'", line=at)
            moves.append(_move(list(filter(None, turn.groups()))))
        rules = heading["rules"] if heading else None
        rule_set(rules or "samegame")
    except InputError as error:
        raise InputError(error.cause, source, error.line or lines[0].number) from None
    ending = " ".join(line.text[:200] for line in lines[1:][-3:])
    if not turns and not re.search(r"(Cleared in|left after) 0 moves", ending):
        return Claim(None, source, lines[0].number, rules=rules)
    # A score with a penalty cannot be checked, as the text does not say which penalty it is.
    stated = re.search(r"\. Score (\d{1,18})(\.|, with a bonus)", ending)
    score, numbers = int(stated[1]) if stated else None, tuple(line.number for line in turns)
    return Claim(tuple(moves), source, lines[0].number, numbers, score=score, rules=rules)


def _claim(record: Any, source: str | None, line: int) -> Claim:
    if not isinstance(record, dict) or not {"moves", "error"} & set(record):
        raise InputError('expected an object with "moves", as `solve --json` prints')
    if "moves" not in record:
        return Claim(None, source, line, error=str(record["error"]))
    stated = {key: record[key] for key in _KINDS if record.get(key) is not None}
    for key, value in stated.items():
        if type(value) is not _KINDS[key]:
            raise InputError(f'"{key}" cannot be {quoted(json.dumps(value))}')
    rule_set(stated.get("rules", "samegame"))
    check_penalty(stated.get("penalty", "none"))
    moves = record["moves"]
    if moves is not None:
        if not isinstance(moves, list) or not all(isinstance(move, list) for move in moves):
            raise InputError('"moves" is a list of moves such as [[0, 1], [2, 0]], or null')
        moves = tuple(_move(list(map(str, move))) for move in moves)
    return Claim(moves, source, line, **stated)


def _objects(lines: list[Line], source: str | None) -> Iterator[Claim]:
    """JSON objects, however they are laid out over lines."""
    text, decoder = "\n".join(line.text for line in lines), json.JSONDecoder()
    start = end = index = 0
    while (gap := _BETWEEN_OBJECTS.match(text, end)) and gap.end() < len(text):
        index += text.count("\n", start, gap.end())
        start, line = gap.end(), lines[index].number
        try:
            following = text.find("{", start + 1)  # -1 for none, which serves as well
            _check_length(text.count("[", start, following) - 1)  # before the work of decoding
            record, end = decoder.raw_decode(text, start)
            yield _claim(record, source, line)
        except InputError as error:
            raise InputError(error.cause, source, line) from None
        except json.JSONDecodeError as error:
            raise InputError(f"this is not valid JSON: {error.msg}", source, line) from None
        except (ValueError, RecursionError):
            raise InputError(
                "this JSON is too deep or its numbers too long", source, line
            ) from None


def claims_in(document: Document) -> list[Claim]:
    lines = list(document.filled())
    if "".join(line.text for line in lines[:2]).lstrip("[ \t").startswith("{"):
        return list(_objects(lines, document.source))
    first = next(drawing.bare(lines), Line(0, ""))
    if not (drawing.recognizes(document) or re.match(_TOLD, first.text)):
        return [_plain(lines, document)]
    games: list[list[Line]] = [[]]
    for line in drawing.bare(document.lines):
        if drawing.heading_of(line):
            games.append([])
        games[-1].append(line)
    return [_told(game, document.source) for game in games[1:] or games]


def solution_line(
    board: Board,
    *,
    moves: Iterable[Move] | None,
    score: int | None,
    cleared: bool,
    tiles_left: int,
    proven: bool,
    seconds: float,
    penalty: str = "none",
) -> str:
    """The line that `solve --json` prints for `board`, without its line break."""
    record = {
        "name": board.name,
        "rules": board.rules,
        "moves": None if moves is None else list(moves),
        "score": score,
        "cleared": cleared,
        "tiles_left": tiles_left,
        "proven": proven,
        "seconds": round(seconds, 6),
    }
    return json.dumps(record if penalty == "none" else record | {"penalty": penalty})


def error_line(name: str, error: InputError) -> str:
    """What `solve --json` prints for a board that it could not take."""
    return json.dumps({"name": name, "error": str(error)})


def moves_text(moves: Iterable[Move]) -> str:
    """Plain moves, each on its line."""
    return "".join(" ".join(map(str, move)) + "\n" for move in moves)
