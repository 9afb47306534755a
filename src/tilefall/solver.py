"""`solve`: check the options, run the family's search, and replay its answer."""

import os
import threading
from collections.abc import Callable
from dataclasses import dataclass
from time import perf_counter

from tilefall.board import Board, Move, rules_of
from tilefall.budget import Budget, Progress
from tilefall.game import replay


@dataclass(frozen=True)
class Solution:
    moves: tuple[Move, ...] | None
    score: int | None
    cleared: bool
    tiles_left: int
    proven: bool
    seconds: float


def solve(
    board: Board,
    *,
    time: float | None = None,
    threads: int | None = None,
    seed: int = 0,
    effort: int | None = None,
    memory: int = 1 << 30,
    goal: str | None = None,
    penalty: str = "none",
    moves: int | None = None,
    exact: bool | None = None,
    stop: threading.Event | None = None,
    progress: Callable[[Progress], None] = lambda progress: None,
) -> Solution:
    budget = Budget(
        3.0 if time is None and effort is None else time,
        effort,
        threads or os.cpu_count() or 1,
        memory // 2,
        seed,
        stop or threading.Event(),
        progress,
    )
    start = perf_counter()
    if rules_of(board).family == "mayan":
        from tilefall.mayan import search as mayan

        limit = board.moves if moves is None else moves
        found = mayan.search(board, limit, board.exact if exact is None else exact, budget)
    else:
        from tilefall.samegame import search as samegame

        found = samegame.search(board, goal, penalty, budget)
    seconds = perf_counter() - start
    line = replay(board, found.moves or (), penalty=penalty)
    end = line.board
    return Solution(found.moves, line.score, end.cleared, end.tiles_left, found.proven, seconds)
