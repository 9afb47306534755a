"""Pairing a file of boards with a file of their solutions.

The rules decide how a board is read (whether 0 is a color, say), and a solution may supply them.
So the boards are read once for each rule set that the solutions name.
"""

from collections import defaultdict, deque
from contextlib import suppress
from dataclasses import replace
from itertools import chain
from typing import NamedTuple

from tilefall.core.board import Board, rules_of
from tilefall.core.claims import Claim
from tilefall.errors import InputError
from tilefall.formats.boards import read
from tilefall.formats.document import Document
from tilefall.formats.grid import BadBoard
from tilefall.formats.moves import claims_in
from tilefall.formats.notices import notice
from tilefall.formats.playtest import fingerprint
from tilefall.formats.sources import PathLike, source_name

Boards = list[Board | BadBoard]


class Pair(NamedTuple):
    board: Board | BadBoard
    claim: Claim
    rules_are_the_solutions: bool  # so the board's source stated none, and they are not the default


def read_pairs(
    puzzles: Document,
    solutions: PathLike,
    *,
    rules: str | None = None,
    format: str | None = None,
    solution_overrides: bool = False,
) -> list[Pair]:
    """Each board with its solution: in order or, for a playtest, by checksum. Notices are logged.

    A board's rules are `rules`, or else those that its source states, or else its solution's.
    With `solution_overrides`, a solution's come before the source's, which suits drawing it.
    """
    if puzzles.source == "stdin" and solutions == "-":
        raise InputError("only one of the boards and the solutions can come from stdin")
    answers = Document.open(solutions)
    if solutions == "-" and not any(answers.filled()):  # the command before the pipe failed
        raise InputError("there is no solution in it", "stdin")
    claims = claims_in(answers)

    readings: dict[str | None, Boards] = {}
    for claimed in dict.fromkeys(claim.rules for claim in claims):
        override = rules or (claimed if solution_overrides else None)
        readings[claimed] = _boards(puzzles, override, claimed, format)
    for each in dict.fromkeys(puzzles.notices + answers.notices):
        notice(*each)
    if claims and claims[0].level:
        claims = _by_level(readings[None], claims, puzzles.source)
    for boards in readings.values():
        if len(boards) != len(claims):
            raise InputError(
                f"the number of solutions ({len(claims)}) is not the number of boards in "
                f"{puzzles.source} ({len(boards)})",
                source_name(solutions),
            )

    unaided = readings.get(None, [])  # the boards as they read with no word from a solution
    if not unaided:
        with suppress(InputError):  # a picture cannot be read without rules
            unaided = _boards(puzzles, rules, None, format)
    pairs = []
    for index, claim in enumerate(claims):
        board = readings[claim.rules][index]
        is_unaided = index < len(unaided) and _have_one_rule_set(board, unaided[index])
        pairs.append(Pair(board, _as_x_y(claim, board, puzzles.format), not is_unaided))
    return pairs


def _by_level(boards: Boards, results: list[Claim], source: str | None) -> list[Claim]:
    """A playtester's result for each board. A board that the tester did not have is not played."""
    waiting: dict[str | None, deque[Claim]] = defaultdict(deque)
    for result in results:
        waiting[result.level].append(result)
    claims = []
    for board in boards:
        level = fingerprint(board) if isinstance(board, Board) else None
        claims.append(waiting[level].popleft() if waiting[level] else Claim(None, level=level))
    left_over = list(chain(*waiting.values()))
    if len(left_over) == len(results) and any(isinstance(board, Board) for board in boards):
        raise InputError(f"these results are for other levels than {source} has", results[0].source)
    for result in left_over:
        notice(
            f"skipping a level that is not in {source}, or has changed", result.source, result.line
        )
    return claims


def _boards(
    puzzles: Document, rules: str | None, fallback: str | None, format: str | None
) -> Boards:
    puzzles.fallback_rules = fallback
    return read(puzzles, rules, format).boards


def _have_one_rule_set(a: Board | BadBoard, b: Board | BadBoard) -> bool:
    return isinstance(a, Board) and isinstance(b, Board) and rules_of(a) == rules_of(b)


def _as_x_y(claim: Claim, board: Board | BadBoard, format: str) -> Claim:
    """HackerRank's own answers are `row column` from the top left, so its boards need a header."""
    if format != "hackerrank":
        if claim.axes == "row column":
            raise InputError(
                "this header puts the row first; "
                "give 'x y': the column from the left, then the row from the bottom, from 0",
                claim.source,
                claim.line,
            )
        return claim
    if claim.axes == "x y" or not claim.moves or not isinstance(board, Board):
        return claim
    if claim.axes is None:
        raise InputError(
            "HackerRank counts rows from the top, and tilefall from the bottom; "
            "put the line 'row column' above moves in its form, or 'x y' above those in ours",
            claim.source,
            claim.move_lines[0],
        )
    top = board.height - 1
    return replace(claim, moves=tuple((x, top - row, *rest) for row, x, *rest in claim.moves))
