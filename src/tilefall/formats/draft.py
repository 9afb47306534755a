"""A board that has been read but not yet believed, and what becomes of the doubts about it.

A board in doubt is refused, and the error gives the line that settles the doubt. That line is
`rules:`, because every board that tilefall ever printed has one and must read back. Rules that
come from elsewhere, such as --rules, say which game it is but nothing about the text, and so
settle no doubt.
"""

import json
from dataclasses import dataclass, field, replace
from enum import Enum, auto
from typing import NamedTuple

from tilefall.core.board import Board, must_name_colors, rules_of
from tilefall.errors import InputError
from tilefall.formats import plausibility
from tilefall.formats.cells import Row
from tilefall.formats.document import Document
from tilefall.formats.grid import build, shape
from tilefall.formats.keys import Settings
from tilefall.formats.notices import Doubt
from tilefall.formats.own_keys import OwnKeys
from tilefall.mayan.rules import runs


class Trust(Enum):
    """How far a board's text is taken at its word."""

    BARE = auto()  # it states no rules: a doubt is an error
    STATED = auto()  # it states its rules: a doubt is a notice
    PRINTED = auto()  # it is just as tilefall prints it: there are no doubts


class Wording(NamedTuple):
    """How to write things in a format, for the messages."""

    empty: str = "'.'"
    state_rules: str = "put the line 'rules: {}' above the rows"
    state_names: str = "put the line 'names: {}' above the rows"


@dataclass
class Draft:
    rows: list[Row]  # from the top down
    settings: Settings
    trust: Trust
    name: str = ""
    doubts: list[Doubt] = field(default_factory=list)  # from cutting the text into these rows
    sure_colors: set[str] = field(default_factory=set)  # those that the text says are colors
    wording: Wording = field(default_factory=Wording)
    own_keys: OwnKeys = field(default_factory=OwnKeys)


def _open_doubts(draft: Draft, board: Board) -> list[Doubt]:
    doubts = [*draft.doubts, *plausibility.doubts(board, draft.rows, draft.sure_colors)]
    if draft.settings.size == shape(draft.rows):
        return [doubt for doubt in doubts if not doubt.is_about_shape]
    return doubts


def _colors_in_runs(board: Board) -> set[str | None]:
    if not rules_of(board).puzzle:
        return set()
    return {board[cell] for cell in runs(board.columns)}


def _explained(doubt: Doubt, draft: Draft) -> str:
    return f"{doubt.cause}; if so, {doubt.cure.format(empty=draft.wording.empty)}"


def finish(draft: Draft, document: Document) -> Board:
    """The board of `draft`. Raises InputError if it is malformed, or in a doubt that is open."""
    given = draft.settings
    board = build(draft.rows, given.rules, given.size, given.names)
    board = replace(board, name=draft.name, moves=given.moves, exact=given.exact)
    if document.is_literal or (draft.trust is Trust.PRINTED and not must_name_colors(board)):
        return board
    doubts = _open_doubts(draft, board)
    if not doubts:
        return board

    # No Mayan puzzle starts with a run. So a run of a doubted color is too strong a sign for the
    # rules to settle, and the text has to name that color.
    in_runs = _colors_in_runs(board)
    strong = [doubt for doubt in doubts if doubt.color in in_runs]
    if strong:
        names = json.dumps({doubt.color: doubt.color for doubt in strong}, ensure_ascii=False)
        settling = draft.wording.state_names.format(names)
        raise InputError(f"{_explained(strong[0], draft)}; if not, {settling}", line=strong[0].line)
    if draft.trust is Trust.BARE:
        settling = draft.wording.state_rules.format(given.rules)
        raise InputError(f"{_explained(doubts[0], draft)}; if not, {settling}", line=doubts[0].line)
    if draft.trust is Trust.STATED:
        for doubt in doubts:
            document.tell(f"reading it as it stands, though {_explained(doubt, draft)}", doubt.line)
    return board
