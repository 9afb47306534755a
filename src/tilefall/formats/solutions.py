"""Solutions as JSON: reading them, and the lines that `solve --json` prints."""

import json
import re
from collections.abc import Iterable, Iterator
from typing import Any

from typing_extensions import TypedDict

from tilefall.core.board import Board, Move, rules_of
from tilefall.core.claims import Claim, Statement
from tilefall.core.registry import rule_set
from tilefall.core.scoring import check_penalty
from tilefall.core.step import DIRECTIONS
from tilefall.core.validation import validated
from tilefall.errors import InputError, located
from tilefall.formats.document import Document
from tilefall.formats.jsontext import objects_in
from tilefall.formats.limits import MAX_SOLUTION_MOVES
from tilefall.formats.text import quoted

_DIRECTIONS = {"1": "right", "+1": "right", "-1": "left"} | {word: word for word in DIRECTIONS}


class _KnownKeys(TypedDict, total=False):
    moves: list[list[Any]]
    score: int
    cleared: bool
    tiles_left: int
    proven: bool
    lower_bound: int
    rules: str
    penalty: str
    goal: str


def move_in(words: list[str]) -> Move:
    """The move that two numbers, and perhaps a direction, stand for."""
    numbers, rest = words[:2], words[2:]
    if len(numbers) == 2 and all(re.fullmatch(r"-?\d{1,18}", word) for word in numbers):
        x, y = map(int, numbers)
        if not rest:
            return x, y
        if len(rest) == 1 and rest[0].lower() in _DIRECTIONS:
            return x, y, _DIRECTIONS[rest[0].lower()]
    raise InputError(
        "a move is 'x y', or 'x y g' where g is 1, -1, right, left, up or down, "
        f"not {quoted(' '.join(words[:40]))}"
    )


def check_length(moves: int) -> None:
    if moves > MAX_SOLUTION_MOVES:
        raise InputError(f"the solution has more than the limit of {MAX_SOLUTION_MOVES:,} moves")


def claims_in_json(document: Document) -> Iterator[Claim]:
    for record, line in objects_in(document):
        with located(document.source, line):
            if isinstance(record, dict) and isinstance(record.get("boards"), list):
                yield from (_solution_of(each, document.source, line) for each in record["boards"])
            else:
                yield _claim(record, document.source, line)


def _solution_of(level: Any, source: str | None, line: int) -> Claim:
    """The "solution" of a board in a file of JSON boards."""
    if not isinstance(level, dict) or level.get("solution") is None:
        return Claim(None, error='this board has no "solution"', source=source, line=line)
    return _claim({"moves": level["solution"], "rules": level.get("rules")}, source, line)


def _claim(record: Any, source: str | None, line: int) -> Claim:
    pairs = [(k.lower(), value) for k, value in record.items()] if isinstance(record, dict) else []
    keys = {key for key, _ in pairs}
    if not keys & {"moves", "error"}:
        raise InputError('expected an object with "moves", as `solve --json` prints')
    if len(keys) < len(pairs):
        raise InputError("this object has one key twice, in different letter case")
    if "moves" not in keys:
        return Claim(None, error=str(dict(pairs)["error"]), source=source, line=line)

    stated = {key: value for key, value in pairs if value is not None}
    validated(_KnownKeys, stated)
    moves = stated.pop("moves", None)
    if moves is not None:
        check_length(len(moves))
        moves = tuple(move_in(list(map(str, move))) for move in moves)
    rules = stated.pop("rules", None)
    if rules is not None:
        rule_set(rules)
    penalties: tuple[str, ...] = ()
    if "penalty" in stated:
        check_penalty(stated["penalty"])
        penalties = (stated.pop("penalty"),)

    # Every other key is a statement, whether or not we know what it means.
    statements = [Statement(key, value) for key, value in stated.items()]
    if moves is not None and stated.get("goal") == "moves":
        statements.append(Statement("cleared", True))
    return Claim(moves, tuple(statements), None, rules, penalties, source, line)


def solution_line(
    board: Board,
    *,
    moves: Iterable[Move] | None,
    score: int | None,
    cleared: bool,
    tiles_left: int,
    proven: bool,
    seconds: float,
    lower_bound: int | None = None,
    penalty: str = "none",
    goal: str | None = None,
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
    if penalty != "none":
        record["penalty"] = penalty
    if goal == "moves":
        record["goal"] = goal
    if moves is None and (caveat := rules_of(board).caveat):
        record["caveat"] = caveat
    if lower_bound is not None:
        record["lower_bound"] = lower_bound
    return json.dumps(record)


def error_line(name: str, error: InputError) -> str:
    """What `solve --json` prints for a board that it could not take."""
    return json.dumps({"name": name, "error": str(error)})


def moves_text(moves: Iterable[Move]) -> str:
    """Plain moves, each on its line."""
    return "".join(" ".join(map(str, move)) + "\n" for move in moves)
