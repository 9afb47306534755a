"""The short searches that fill a game's record. Each starts from the best line that is known."""

import threading
from collections.abc import Callable
from dataclasses import replace

from tilefall.core.board import Board, Moves, rules_of
from tilefall.core.play import replay
from tilefall.core.registry import with_changes
from tilefall.core.search import SearchResult
from tilefall.errors import InputError
from tilefall.solving.answer import Solution
from tilefall.solving.checkpoint import Checkpoint
from tilefall.solving.record import Finding, Known, Record, SearchNeeded, counts_moves, value
from tilefall.solving.request import USUAL_MEMORY, cores, limits_for, question_maker
from tilefall.solving.solve import Solver

_LEAST_BONUS = 1000  # for clearing the board; the search is tuned for a bonus of this size


def threads_beside_browser() -> int:
    return max(1, cores() - 1)


def complete(record: Record, read: Callable[[], object], stop: threading.Event) -> None:
    """Add to `record` each search that `read` asks for, until it can answer or `stop` is set."""
    while not stop.is_set():
        try:
            read()
        except SearchNeeded as needed:
            # A new seed each time, so that searching longer does not repeat the same search.
            search = _Search(needed.known, needed.seconds, len(record.findings), stop)
            record.add(search.run(record))
        else:
            return


class _Search:
    """One search from a position, for one aim."""

    def __init__(self, known: Known, seconds: float, seed: int, stop: threading.Event) -> None:
        self.known = known
        self.seconds = seconds
        limits = limits_for(seconds, None, threads_beside_browser(), USUAL_MEMORY, seed)
        self.solver = Solver(limits, stop)
        self.played = known.game.moves
        self.known_rest = known.line.moves[len(self.played) :] if known.line else None

    def run(self, record: Record) -> Finding:
        board = self.known.game.board
        target = rules_of(board).target(board)
        if self.known.aim == "clearing" and not counts_moves(board):
            found = self._best_clearing(board, record.best(self.known.game))
        elif self.known.aim == "best" and target:
            found = self._solve(replace(board, moves=target.moves - len(self.played)))
        else:
            found = self._solve(replace(board, moves=None, exact=False))
        return Finding(
            self.played,
            self._better_rest(found.moves),
            self.known.aim,
            self.seconds,
            found.proven,
            found.lower_bound if counts_moves(board) else None,
        )

    def _solve(self, board: Board, goal: str | None = None) -> Solution:
        checkpoint = Checkpoint(None, [question_maker(goal, "none", None, None)(board)])
        checkpoint[0] = SearchResult(self.known_rest)
        (found,) = self.solver.run(checkpoint, None)
        if isinstance(found, InputError):
            raise found
        return found

    def _best_clearing(self, board: Board, best: Known) -> Solution:
        """The highest score among lines that clear. If it leaves tiles, `proven` says all do."""
        any_line = self._solve(board, "clear")
        if not any_line.cleared:
            return any_line
        # With this bonus, no line that leaves tiles can beat one that clears.
        bonus = int(max(_LEAST_BONUS, best.value - sum(self.known.game.points)))
        rules = with_changes(board.rules, ending=f"{bonus} if r == 0 else 0")
        with_bonus = self._solve(replace(board, rules=rules), "score")
        score = replay(board, with_bonus.moves or ()).score
        if with_bonus.cleared and (score or 0) >= (any_line.score or 0):
            return with_bonus
        return replace(any_line, proven=False)

    def _better_rest(self, found: Moves | None) -> Moves | None:
        """The line that was found if it beats the known one, which the player may be following."""
        if found is None:
            return self.known_rest
        line = replay(
            self.known.game.boards[0], self.played + _as_listed(self.known.game.board, found)
        )
        if value(line, self.known.aim) > self.known.value:
            return line.moves[len(self.played) :]
        return self.known_rest


def _as_listed(board: Board, moves: Moves) -> Moves:
    """Each move by the name that it has among the legal moves, as any tile can name a group."""
    listed = []
    for before, move in zip(replay(board, moves).boards, moves, strict=False):
        for choice, cells in rules_of(board).choices(before).items():
            if move[:2] in cells and move[2:] == choice[2:]:
                listed.append(choice)
                break
    return tuple(listed)
