"""`review`: what each move of a game cost.

A move's cost is the best result in reach before it, less the best in reach after it. The positions
are searched from the last to the first. The best line after a move, with that move in front, is a
line from the position before it, so each search starts with a line to beat and no cost is negative.

    position   fewest moves to clear   the move from there costs
    first      3                       (1 + 3) - 3 = 1
    second     3                       (1 + 2) - 3 = 0
    third      2

Where the position after a move is not proven, the search before it may only have been luckier. So
each unproven position also gets a *control search*, which is as long but starts from nothing. How
far the controls near a move fall short of the best lines known is the solver's *noise* there, and a
move is blamed only for a difference that is larger.
"""

import math
import threading
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from itertools import pairwise

from tilefall.core.board import Board, Move, Moves, rules_of
from tilefall.core.play import replay
from tilefall.core.search import Limits, Question
from tilefall.solving.outlook import (
    Outlook,
    gain,
    merged,
    outlook_through,
    question_after,
    shortfall,
)
from tilefall.solving.request import USUAL_MEMORY, limits_for, question_maker
from tilefall.solving.survey import Survey, Task

_CONTROLS = 6  # that measure the noise at one move


@dataclass(frozen=True)
class ReviewedMove:
    """A move that was played, and how much worse its result is than that of the `best` move.

    `cost` is in points, moves or tiles. It is None for the move that lost a puzzle, and 0 for those
    after it. Unless it is `proven` it is an estimate, and 0 for a difference within the `noise`.
    A move that cost nothing is its own `best`, under the name that `legal_moves` has for it.
    """

    move: Move
    cost: int | None
    best: Move
    proven: bool
    in_reach: int | None = field(repr=False)  # the whole game's best result, before this move
    line: Moves | None = field(repr=False)  # which reaches that, from the board before this move
    noise: float = field(repr=False)  # 0 if it plays no part, and infinite if it is not known


def review(
    board: Board,
    moves: Iterable[Move],
    *,
    time: float | None = None,
    effort: int | None = None,
    threads: int | None = None,
    seed: int = 0,
    memory: int = USUAL_MEMORY,
    goal: str | None = None,
    penalty: str = "none",
    exact: bool | None = None,
    stop: threading.Event | None = None,
) -> list[ReviewedMove]:
    """Each of `moves` with its cost and a best move in its place. The game need not be over.

    The options are those of `solve`, and a Mayan puzzle's limit is `board.moves`. All the moves
    share `time`, 10 seconds by default, or `effort`.
    """
    question = question_maker(goal, penalty, None, exact)(board)
    game = Review(question, moves, limits_for(time, effort, threads, memory, seed))
    while game.search_next(stop):
        pass
    return game.moves()


class Review(Survey):
    """A survey of the positions of one game. Position k is the one after k moves."""

    def __init__(self, question: Question, moves: Iterable[Move], limits: Limits) -> None:
        self.question = question
        self.played = replay(question.board, moves).moves
        positions = [question]
        for move in self.played:
            positions.append(question_after(positions[-1], move))
        self._gains = [gain(before, after) for before, after in pairwise(positions)]
        super().__init__(positions, limits)
        self.draw_conclusions()

    def _through_own_move(self, index: int) -> Outlook:
        after = self.notes.outlooks[index + 1]
        return outlook_through(self.played[index], self._gains[index], after)

    def draw_conclusions(self) -> None:
        outlooks = self.notes.outlooks
        # A line after a move serves the position before it.
        for index in reversed(range(len(self.played))):
            own = self._through_own_move(index)
            line = Outlook(own.moves, own.result)
            outlooks[index] = merged(self.positions[index], outlooks[index], line)
        # If a move keeps a proven result in reach, nothing better can be in reach after it.
        for index in range(len(self.played)):
            before = outlooks[index]
            if before.proven and before.result == self._through_own_move(index).result:
                outlooks[index + 1] = replace(outlooks[index + 1], proven=True)

    def unproven(self) -> list[int]:
        """From the end of the game back. With no move to review, none needs a search."""
        return super().unproven()[::-1] if self.played else []

    def next_task(self) -> Task | None:
        """In the second pass, each search is followed by the position's controls.

        They begin with the first search that ends unproven, so proofs lose no time to them.
        """
        searches = self.notes.searches
        unproven = self.unproven()
        is_noisy = any(searches[index] > 1 for index in unproven if index > 0)
        # The Mayan search makes no random choices, so a control would only repeat it.
        if not is_noisy or self.question.rules.puzzle or self.share_left <= 0:
            return super().next_task()
        controls_each = math.ceil(_CONTROLS / len(unproven))
        due = []
        for index in unproven:
            if searches[index] < 2:
                due.append(Task(index, 0))
            missing = controls_each - len(self.notes.controls[index])
            due += [Task(index, 0, is_control=True)] * missing
        if not due:
            return super().next_task()
        return due[0]._replace(share=self.share_left / len(due))

    def moves(self) -> list[ReviewedMove]:
        """As they stand. A move that has had no search yet costs 0, and is not proven."""
        return [self._reviewed(index) for index in range(len(self.played))]

    def _reviewed(self, index: int) -> ReviewedMove:
        move = self.played[index]
        best = self.notes.outlooks[index]
        own = self._through_own_move(index)
        difference = shortfall(self.question, own.result, best.result)
        is_surely_worse = own.proven or (own.lower_bound or 0) > (best.result or math.inf)
        noise = 0 if is_surely_worse else self._noise(index)

        cost: int | None = 0
        advice = move
        if difference > noise:
            assert best.moves
            cost = None if own.result is None else int(difference)
            advice = best.moves[0]
        return ReviewedMove(
            move=move,
            cost=cost,
            best=_as_listed(self.positions[index].board, advice),
            proven=best.proven and own.proven,
            in_reach=None if best.result is None else sum(self._gains[:index]) + best.result,
            line=best.moves,
            noise=noise,
        )

    def _noise(self, index: int) -> float:
        """The most by which the controls nearest to a move fall short of the best lines known."""
        notes = self.notes
        nearest_first = sorted(self.unproven(), key=lambda other: abs(other - (index + 0.5)))
        shortfalls = [
            shortfall(self.question, result, notes.outlooks[other].result)
            for other in nearest_first
            for result in notes.controls[other]
        ]
        if len(shortfalls) < _CONTROLS:
            return math.inf
        return max(shortfalls[:_CONTROLS])


def _as_listed(board: Board, move: Move) -> Move:
    """The name that `legal_moves` has for a move, as any tile can name a group."""
    choices = rules_of(board).choices(board)
    return move if move in choices else next(name for name in choices if move in choices[name])
