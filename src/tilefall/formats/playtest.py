"""A playtester's results for a whole set of levels, as text to paste into a message:

    tilefall playtest 1, 3 levels
    Level 1 [5c0ffee1] cleared; restarts 1; undos 4; moves (3, 0) left, (2, 1) up.
    Level 2 [0ddba115] not cleared; undos 6; moves (4, 0) right.
    Level 3 [b01dface] not played.

The first number is the format's version. The code in brackets is a checksum of the level, so a
result finds its level in a set that has been reordered, and never one that has been changed. Line
breaks mean nothing, as mail and chat programs move them.
"""

import json
import re
import zlib
from collections.abc import Mapping, Sequence
from types import MappingProxyType
from typing import NamedTuple

from tilefall.core.board import Board, Moves, rules_of
from tilefall.core.claims import Claim, Statement
from tilefall.core.play import replay
from tilefall.core.twins import pattern_of
from tilefall.core.words import plural
from tilefall.errors import InputError, located
from tilefall.formats.document import Document
from tilefall.formats.solutions import check_length, move_in
from tilefall.formats.text import fields, quoted

VERSION = 1

_HEAD = re.compile(r"tilefall\s+playtest\s+(\d{1,9}),\s+(\d{1,9})\s+levels?")
_LEVEL = re.compile(r"Level\s+\d{1,9}\s+\[([0-9a-f]{8})\]([^.\[]*)\.")
_COUNT = re.compile(r"([a-z_]{1,20}) (-?\d{1,18})")
_CLEARED = {"cleared": True, "not cleared": False}
_NOT_PLAYED = "not played"


class Played(NamedTuple):
    """A playtester's best or last game on a level. The `counts` are such as {"undos": 4}."""

    moves: Moves
    counts: Mapping[str, int] = MappingProxyType({})


def fingerprint(board: Board) -> str:
    """A checksum of all that matters to a player, so not of the level's or the colors' names."""
    facts = [pattern_of(board.columns), board.height, board.rules, rules_of(board).target(board)]
    return f"{zlib.crc32(json.dumps(facts).encode()):08x}"


def write(boards: Sequence[Board], games: Sequence[Played | None]) -> str:
    """The results for a set. A level that was not played has None for its game."""
    lines = [f"tilefall playtest {VERSION}, {plural(len(boards), 'level')}"]
    for number, (board, played) in enumerate(zip(boards, games, strict=True), 1):
        account = _NOT_PLAYED if played is None else _account(board, played)
        lines.append(f"Level {number} [{fingerprint(board)}] {account}.")
    return "".join(f"{line}\n" for line in lines)


def _account(board: Board, played: Played) -> str:
    game = replay(board, played.moves)
    parts = ["cleared" if game.board.cleared else "not cleared"]
    if game.score is not None:
        parts.append(f"score {game.score}")
    for key, count in played.counts.items():
        parts.append(f"{key} {count}")
        if not _COUNT.fullmatch(parts[-1]):
            raise InputError(f"a count is a word and a whole number, not {quoted(parts[-1])}")
    if game.moves:
        moves = (" ".join([f"({x}, {y})", *direction]) for x, y, *direction in game.moves)
        parts.append(f"moves {', '.join(moves)}")
    return "; ".join(parts)


def _unquoted(document: Document) -> str:
    """The text without the ">" that a reply puts before each line."""
    return "\n".join(line.text.lstrip("> \t") for line in document.lines)


def recognizes(document: Document) -> bool:
    text = _unquoted(document)
    return bool(_HEAD.search(text) or _LEVEL.search(text))


def claims_in_results(document: Document) -> list[Claim]:
    """A claim for each level. Words before and after the results are skipped."""
    text = _unquoted(document)
    heads = list(_HEAD.finditer(text))
    if not heads:
        raise InputError("these results lack their first line; copy all of them", document.source)
    if len(heads) > 1:
        raise InputError("it has several playtests; give each its own file", document.source)
    version, count = map(int, heads[0].groups())
    if version != VERSION:
        raise InputError("these results are for a newer version of tilefall", document.source)

    claims = []
    line, counted_to = 1, 0
    for level in _LEVEL.finditer(text):
        line += text.count("\n", counted_to, level.start())
        counted_to = level.start()
        with located(document.source, line):
            moves, statements = _game_in(" ".join(level[2].split()))
        claims.append(Claim(moves, statements, source=document.source, line=line, level=level[1]))
    if len(claims) != count:
        cause = f"these results should have {plural(count, 'level')}, not {len(claims)}"
        raise InputError(f"{cause}; copy all of them, and change nothing", document.source)
    return claims


def _game_in(account: str) -> tuple[Moves | None, tuple[Statement, ...]]:
    outcome, *parts = (part.strip() for part in account.split(";"))
    if outcome == _NOT_PLAYED and not parts:
        return None, ()
    if outcome not in _CLEARED:
        raise InputError(f"a level is cleared, not cleared or not played, not {quoted(account)}")
    moves: Moves = ()
    statements = [Statement("cleared", _CLEARED[outcome])]
    for part in parts:
        if count := _COUNT.fullmatch(part):
            statements.append(Statement(count[1], int(count[2])))
        elif part.startswith("moves (") and not moves:
            check_length(part.count("("))
            moves = tuple(move_in(fields(move)) for move in part.split("(")[1:])
        else:
            raise InputError(f"expected a count or the moves, not {quoted(part)}")
    return moves, tuple(statements)
