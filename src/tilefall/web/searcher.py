"""The solver as the page uses it: short searches, each from the best line known for the game."""

import math
import threading
from bisect import bisect_left
from dataclasses import dataclass, replace
from typing import Any, NotRequired, Self

from typing_extensions import TypedDict

from tilefall.core.board import Board, Moves, rules_of
from tilefall.core.play import Replay, replay
from tilefall.core.search import Question, SearchResult
from tilefall.core.validation import validated
from tilefall.errors import InputError
from tilefall.solving.analyze import Analysis, analyze
from tilefall.solving.answer import Solution, checked
from tilefall.solving.checkpoint import Checkpoint
from tilefall.solving.request import USUAL_MEMORY, asker, cores, limits_for
from tilefall.solving.solve import Solver
from tilefall.web.wire import MAX_MOVES, Json

SEARCH_SECONDS = 1.5
MAX_SECONDS = 96
LOST = -math.inf
_LONGER = 4  # times as long, when the player asks for more
_KEPT_LINES = 12


class _Asked(TypedDict):
    seconds: NotRequired[float]
    known: NotRequired[list[list[Any]]]


def _threads() -> int:
    return max(1, cores() - 1)  # leave a core to the browser


def question_of(board: Board, goal: str | None = None) -> Question:
    """What the board's own rules ask of a player."""
    return asker(goal, "none", None, None)(board)


def after(line: Replay, played: int) -> Replay:
    """The game as it stood after so many of its moves."""
    return replay(line.boards[0], line.moves[:played])


def worth(line: Replay) -> float:
    """A finished game's result, signed so that more is better."""
    end, moves = line.board, len(line.moves)
    if question_of(end).must_clear:
        return -moves if end.cleared and not rules_of(end).missed_target(end, moves) else LOST
    return -end.tiles_left if line.score is None else line.score


def _tidiness(line: Replay) -> tuple[int, float]:
    return -line.board.tiles_left, worth(line)


@dataclass(frozen=True)
class Searcher:
    seconds: float  # for each search
    stop: threading.Event
    known: list[Replay]  # whole games that the solver has finished, which the page keeps

    @classmethod
    def asked_by(cls, data: Json, start: Board, stop: threading.Event) -> Self:
        asked = validated(_Asked, data)
        seconds = asked.get("seconds", SEARCH_SECONDS)
        if not 0 < seconds <= MAX_SECONDS:
            raise InputError(f"a search on the page takes up to {MAX_SECONDS} seconds")
        lines = (replay(start, moves[:MAX_MOVES]) for moves in asked.get("known", [])[:_KEPT_LINES])
        return cls(seconds, stop, [line for line in lines if rules_of(start).is_over(line.board)])

    @property
    def longer(self) -> float | None:
        """The seconds to offer next, if there is more to give."""
        return min(self.seconds * _LONGER, MAX_SECONDS) if self.seconds < MAX_SECONDS else None

    def learn(self, line: Replay, rest: Moves) -> Replay:
        """Know the game that goes on from `line` with `rest`, if that finishes it."""
        whole = replay(line.boards[0], line.moves + rest)
        if rules_of(whole.board).is_over(whole.board):
            self.known.append(whole)
        return whole

    def kept(self) -> list[Moves]:
        """For the page to send back: the best line, the best that clears, and the newest."""
        best = [max(self.known, key=key) for key in (worth, _tidiness) if self.known]
        return list(dict.fromkeys(line.moves for line in best + self.known[2 - _KEPT_LINES :]))

    def search(self, board: Board, goal: str | None = None) -> Solution:
        """Never worse than a known line through `board`, and that very line unless it is better."""
        question, merit = question_of(board, goal), _tidiness if goal == "clear" else worth
        rests = (
            replay(board, line.moves[played:])
            for line in self.known
            for played, each in enumerate(line.boards)
            if each.columns == board.columns
        )
        start = max((rest for rest in rests if worth(rest) > LOST), key=merit, default=None)
        kept = Checkpoint(None, [question])
        kept[0] = SearchResult(start.moves if start else None)
        limits = limits_for(self.seconds, None, _threads(), USUAL_MEMORY, len(self.known))
        (found,) = Solver(limits, self.stop).run(kept, None)
        if isinstance(found, InputError):
            raise found
        if start and merit(start) >= merit(replay(board, found.moves or ())):  # type: ignore[operator]
            return checked(
                question, SearchResult(start.moves, found.proven, lower_bound=found.lower_bound)
            )
        return found

    def analyze(self, board: Board) -> Analysis:
        return analyze(board, time=self.seconds, threads=_threads(), stop=self.stop)

    def finish(self, line: Replay) -> Solution:
        """The best way to go on from `line`, within what is left of the board's target."""
        board = line.board
        if not (target := rules_of(board).target(board)):
            return self.search(board)
        if (left := target.moves - len(line.moves)) > 0:
            return self.search(replace(board, moves=left))
        return Solution(None, None, False, board.tiles_left, proven=True, seconds=0)

    def last_chance(self, line: Replay) -> int | None:
        """After how many moves a lost game could last be won, or None if no such place is found.

        A game that can be won could also be won earlier, so bisection finds the place.
        """
        first_lost = bisect_left(
            range(len(line.moves)), True, key=lambda k: not self.finish(after(line, k)).cleared
        )
        return first_lost - 1 if first_lost else None
