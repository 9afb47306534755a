"""Solutions as claims to check, and the JSON lines of `solve --json`."""

import json
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Any

from typing_extensions import TypedDict

from tilefall.core.board import Board, Move
from tilefall.core.registry import rule_set
from tilefall.core.scoring import check_penalty
from tilefall.core.step import DIRECTIONS
from tilefall.core.validation import validated
from tilefall.errors import InputError, located
from tilefall.formats.document import Document
from tilefall.formats.jsontext import objects_in
from tilefall.formats.limits import MAX_SOLUTION_MOVES
from tilefall.formats.text import quoted

_WAYS = {"1": "right", "+1": "right", "-1": "left"} | {word: word for word in DIRECTIONS}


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
    goal: str | None = None
    first: str = "x"  # of a move's two numbers: "x", "row" or, in plain moves, "unsaid"


class _Record(TypedDict, total=False):
    moves: list[list[Any]]
    score: int
    cleared: bool
    tiles_left: int
    rules: str
    penalty: str
    goal: str


def move_in(words: list[str]) -> Move:
    if len(words) in (2, 3) and all(re.fullmatch(r"-?\d{1,18}", word) for word in words[:2]):
        way = [_WAYS.get(word.lower()) for word in words[2:]]
        if all(way):
            return (int(words[0]), int(words[1]), *way)
    raise InputError(
        "a move is 'x y', or 'x y g' where g is 1, -1, right, left, up or down, "
        f"not {quoted(' '.join(words[:40]))}"
    )


def check_length(moves: int) -> None:
    if moves > MAX_SOLUTION_MOVES:
        raise InputError(f"the solution has more than the limit of {MAX_SOLUTION_MOVES:,} moves")


def _claim(record: Any, source: str | None, line: int) -> Claim:
    if not isinstance(record, dict) or not {"moves", "error"} & set(record):
        raise InputError('expected an object with "moves", as `solve --json` prints')
    if "moves" not in record:
        return Claim(None, source, line, error=str(record["error"]))
    stated: Any = validated(_Record, {k: value for k, value in record.items() if value is not None})
    rule_set(stated.get("rules", "samegame"))
    check_penalty(stated.get("penalty", "none"))
    if (moves := stated.pop("moves", None)) is not None:
        check_length(len(moves))
        moves = tuple(move_in(list(map(str, move))) for move in moves)
    return Claim(moves, source, line, **stated)


def claims_in_json(document: Document) -> Iterator[Claim]:
    for record, line in objects_in(document):
        with located(document.source, line):
            yield _claim(record, document.source, line)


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
    more = {"penalty": penalty != "none" and penalty, "goal": goal == "moves" and goal}
    record |= {key: value for key, value in more.items() if value}
    return json.dumps(record if lower_bound is None else record | {"lower_bound": lower_bound})


def error_line(name: str, error: InputError) -> str:
    """What `solve --json` prints for a board that it could not take."""
    return json.dumps({"name": name, "error": str(error)})


def moves_text(moves: Iterable[Move]) -> str:
    """Plain moves, each on its line."""
    return "".join(" ".join(map(str, move)) + "\n" for move in moves)
