"""All that the page shows of a game in play: its tiles, its legal moves and how it ended."""

from typing import Any

from tilefall.core.board import Board, rules_of
from tilefall.core.play import Replay, play, steps
from tilefall.errors import IllegalMoveError
from tilefall.render.outcomes import ending
from tilefall.solving.record import LOST, Aim, Record, replayed, value
from tilefall.web import wording
from tilefall.web.requests import Json, PageBoard, PageMoves, action
from tilefall.web.solver import Findings, advice_json, review_json, with_own_game
from tilefall.web.styles import styles_json


@action
def position(
    board: PageBoard,
    moves: PageMoves,
    record: Findings = (),
    aim: Aim = "best",
    advised: frozenset[int] = frozenset(),
    ahead: PageMoves = (),
    finished: PageMoves | None = None,
) -> Json:
    """The game after `moves`, with the advice and the review that `record` gives without a search.

    aim       which line the player follows, where the best one leaves tiles
    advised   the indices of the moves that were the solver's
    ahead     moves that the player has made in another app and gone back over; advice is for
              the position after them
    finished  the player's own best game on this board
    """
    game = replayed(board, moves)
    rules = rules_of(board)
    target = rules.target(board)
    is_over = rules.is_over(game.board)
    furthest = replayed(board, moves + ahead)
    return {
        "title": rules.title,
        "briefing": rules.instructions + (f" Use {target}." if target else ""),
        "directions": rules.directions,
        "isPuzzle": rules.puzzle,
        "target": target and target._asdict(),
        "columns": game.board.columns,
        "height": board.height,
        "styles": styles_json(board.colors),
        "score": game.score,
        "tilesLeft": game.board.tiles_left,
        "choices": _choices(game.board),
        "steps": _steps_of_last_move(game),
        "ending": _ending(game) if is_over else None,
        "won": game.board.cleared and not rules.missed_target(board, len(moves)),
        "isOwnBest": is_over and _beats(game, finished),
        "aheadWords": wording.instructions(furthest)[len(moves) :] if ahead else [],
        "endsAhead": bool(ahead) and rules.is_over(furthest.board),
        "advice": advice_json(furthest, with_own_game(board, record, finished), aim),
        "review": review_json(game, advised, Record(board, record)) if is_over else None,
    }


@action
def refusal(board: PageBoard, moves: PageMoves, move: tuple[Any, ...]) -> Json:
    """Why the rules forbid `move` as the next one, for a player who has just pointed at it."""
    rules = rules_of(board)
    now = replayed(board, moves).board
    try:
        play(now, move)
    except IllegalMoveError as error:
        text = f"That {error.args[-1]}."
        if not rules.directions:
            how_to_move = rules.instructions.partition(". ")[0]
            text += f" {how_to_move}."
        return {"text": text}
    return {"text": None}


def _choices(board: Board) -> list[Json]:
    """Each legal move, with the cells that choose it and its points."""
    rules = rules_of(board)
    return [
        {"move": move, "cells": cells, "points": rules.scoring and rules.scoring.points(len(cells))}
        for move, cells in rules.choices(board).items()
    ]


def _steps_of_last_move(game: Replay) -> list[Json]:
    if not game.moves:
        return []
    return [
        {"kind": step.kind, "before": step.before, "cells": step.cells, "moved": step.moved}
        for step in steps(game.boards[-2], game.moves[-1])
    ]


def _ending(game: Replay) -> str:
    text = ending(game)
    if not game.board.cleared:
        return f"No moves left. {text}"
    missed = rules_of(game.board).missed_target(game.board, len(game.moves))
    if not missed:
        return text
    if missed.exact:
        return f"{text} The puzzle asks for {missed}."
    return f"{text} The target is {missed.moves}."


def _beats(game: Replay, other: PageMoves | None) -> bool:
    if other is None:
        return True
    other_value = value(replayed(game.boards[0], other))
    return other_value == LOST or value(game) > other_value
