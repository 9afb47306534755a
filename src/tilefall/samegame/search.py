"""Anytime search."""

import random
from time import perf_counter

from tilefall.board import Board, rules_of
from tilefall.budget import Budget, Found
from tilefall.samegame import kernel, rules
from tilefall.samegame.problem import Job, Problem


def search(board: Board, goal: str | None, penalty: str, budget: Budget) -> Found:
    if not rules.legal_moves(board):
        return Found((), True)
    goal = goal or ("clear" if rules_of(board).subtract is None else "score")
    problem = Problem(board, goal, penalty)
    best = problem.run(Job((), 4, problem.even_favor))[0]
    assert best
    best, _, proven = problem.prove(best, 500_000, budget.memory)
    rng, began = random.Random(budget.seed), perf_counter()
    while not proven and not budget.stop.is_set():
        done = (perf_counter() - began) / (budget.time or 1)
        if done >= 1:
            break
        opening = best.spots[: int(done * 0.7 * len(best.spots))]
        job = Job(opening, 100, best.favor, best.value, 100, rng.getrandbits(60))
        best = problem.run(job)[0] or best
    return Found(tuple(map(kernel.cell_of, best.spots)), proven)
