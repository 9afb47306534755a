"""`rank_moves`: what each legal move of a board is worth."""

import threading
from dataclasses import dataclass, field

from tilefall.core.board import Board, Move, Moves
from tilefall.core.play import legal_moves
from tilefall.core.search import Limits, Question
from tilefall.solving.outlook import gain, merit, outlook_through, question_after
from tilefall.solving.request import USUAL_MEMORY, limits_for, question_maker
from tilefall.solving.survey import Survey, Task


@dataclass(frozen=True)
class RankedMove:
    """A legal move, and the best that can be reached through it.

    `result` is the points to come, the moves to clear or the tiles left, this move included.
    `line` reaches it, and starts with this move. Both are None if the board has to be cleared and
    no way was found; `proven` then says that there is none.
    """

    move: Move
    result: int | None
    proven: bool
    line: Moves | None = field(repr=False)


def rank_moves(
    board: Board,
    *,
    time: float | None = None,
    effort: int | None = None,
    threads: int | None = None,
    seed: int = 0,
    memory: int = USUAL_MEMORY,
    goal: str | None = None,
    penalty: str = "none",
    moves: int | None = None,
    exact: bool | None = None,
    stop: threading.Event | None = None,
) -> list[RankedMove]:
    """Every legal move with its result, the best first.

    The options are those of `solve`. All the moves share `time`, 10 seconds by default, or
    `effort`. After a `stop`, each move that has had no search gets a search's first answer.
    """
    question = question_maker(goal, penalty, moves, exact)(board)
    ranking = Ranking(question, limits_for(time, effort, threads, memory, seed))
    while ranking.search_next(stop):
        pass
    if stop and stop.is_set():
        ranking.finish_hastily(stop)
    return ranking.moves()


class Ranking(Survey):
    """A survey of the positions that are one move on."""

    def __init__(self, question: Question, limits: Limits) -> None:
        self.question = question
        # Moves that lead to one board, as a Mayan swap does from either side, share a position.
        indices: dict[Question, int] = {}
        self._position_after = {
            move: indices.setdefault(question_after(question, move), len(indices))
            for move in legal_moves(question.board)
        }
        super().__init__(list(indices), limits)

    def finish_hastily(self, stop: threading.Event) -> None:
        """Give a line to each move that has none. As `stop` is set, each search ends at once."""
        for index in self.unproven():
            if self.notes.outlooks[index].moves is None:
                self.run(Task(index, 1 / len(self.positions)), stop)

    def moves(self) -> list[RankedMove]:
        """As they stand, the best first. A move that has had no search yet has no result."""
        ranked = []
        for move, index in self._position_after.items():
            move_gain = gain(self.question, self.positions[index])
            best = outlook_through(move, move_gain, self.notes.outlooks[index])
            ranked.append(RankedMove(move, best.result, best.proven, best.moves))

        def rank(each: RankedMove) -> tuple[float, bool]:
            """A move that may yet win comes before one that cannot."""
            return -merit(self.question, each.result), each.result is None and each.proven

        return sorted(ranked, key=rank)
