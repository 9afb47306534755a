"""A finished game beside the solver's: its result, and the player's move that cost the most."""

import math
from dataclasses import replace
from itertools import pairwise

from tilefall.core.board import rules_of
from tilefall.core.play import Replay, replay
from tilefall.core.words import plural
from tilefall.errors import InputError
from tilefall.solving.answer import Solution
from tilefall.web.advice import fewest
from tilefall.web.searcher import Searcher, after, question_of
from tilefall.web.wire import Json

_GLANCE = 1 / 8  # of a search's time, for each of the positions along the game
_LOST = -math.inf


def review(line: Replay, searcher: Searcher) -> Json:
    """`costliest` counts the player's moves from 1, and is None if none is known to have cost."""
    if not rules_of(line.board).is_over(line.board):
        raise InputError("this game is not over")
    found = searcher.finish(after(line, 0))
    best = replay(line.boards[0], found.moves or ())
    text, move = _comparison(line, best, found), None
    if _worth(line) == _LOST:
        if found.cleared and (chance := searcher.last_chance(line)) is not None:
            move = chance + 1
            text += f" The win slipped away at move {move}."
    elif _worth(line) < _worth(best):
        move, cost, sure = _costliest(line, _worth(best), searcher)
        about = "" if sure and found.proven else "about "
        text += f" Move {move} cost the most: {about}{plural(cost, _unit(line))}."
    return {"text": text, "costliest": move}


def _unit(line: Replay) -> str:
    """What a result is counted in."""
    if question_of(line.board).must_clear:
        return "move"
    return "tile" if line.score is None else "point"


def _worth(line: Replay) -> float:
    """A finished game's result, signed so that more is better."""
    end, moves = line.board, len(line.moves)
    if _unit(line) == "move":
        return -moves if end.cleared and not rules_of(end).missed_target(end, moves) else _LOST
    return -end.tiles_left if line.score is None else line.score


def _result(line: Replay) -> str:
    if _unit(line) == "move" and line.board.cleared:
        return plural(len(line.moves), "move")
    if _unit(line) == "point":
        return plural(line.score or 0, "point")
    return f"{plural(line.board.tiles_left, 'tile')} left"


def _comparison(line: Replay, best: Replay, found: Solution) -> str:
    target = rules_of(line.board).target(line.board)
    if found.moves is None:
        theirs = "there is no way to win" if found.proven else "no win found in time"
    elif _unit(line) == "move" and not (target and target.exact):
        theirs = fewest(len(best.moves), found)
    else:
        theirs = _result(best) + (", the best possible" if found.proven and not target else "")
    praise = " You beat the solver." if _worth(line) > _worth(best) else ""
    return f"You: {_result(line)}. Solver: {theirs}.{praise}"


def _costliest(line: Replay, best: float, searcher: Searcher) -> tuple[int, int, bool]:
    """The move after which the best result in reach fell most, by how much, and if that is proven.

    The stretch of moves with the largest fall is halved until it is a single move. No move in
    another stretch can have cost more than that whole stretch did.
    """
    glance = replace(searcher, seconds=searcher.seconds * _GLANCE)
    in_reach, sure = {len(line.moves): _worth(line)}, True

    def look(played: int) -> None:
        nonlocal sure
        found = glance.finish(after(line, played))
        sure &= found.proven
        worth = _worth(replay(line.boards[0], line.moves[:played] + (found.moves or ())))
        in_reach[played] = worth
        for k in in_reach:  # what is in reach later was in reach before
            in_reach[k] = max(each for later, each in in_reach.items() if later >= k)

    # The start gets only a glance too, or the first move would be blamed for the shorter search.
    look(0)
    if in_reach[0] == _worth(line):
        in_reach[0] = best
    while True:
        stretches = pairwise(sorted(in_reach))
        start, end = max(stretches, key=lambda s: (in_reach[s[0]] - in_reach[s[1]], s[0] - s[1]))
        if end - start == 1 or searcher.stop.is_set():
            return end, int(in_reach[start] - in_reach[end]), sure
        look((start + end) // 2)
