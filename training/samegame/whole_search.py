"""Runs the solver's genetic search in a plain loop, without threads.

Training and tuning run thousands of short searches, for which the solver's driver is too heavy.
"""

from tilefall.core.search import Limits
from tilefall.samegame.search.beam_runner import BeamRunner
from tilefall.samegame.search.game import Line
from tilefall.samegame.search.genetic import genetic_search
from tilefall.samegame.search.parameters import TUNING, Tuning


def best_line(runner: BeamRunner, effort: float, seed: int, tuning: Tuning = TUNING) -> Line:
    """The best line found in `effort` million moves."""
    search = genetic_search(runner, Limits(effort=effort, seed=seed), runner.first_line(), tuning)
    spent = 0.0
    while spent < 1:
        job = search.next_job(spent)
        lines, work = job()
        search.learn(lines)
        spent += work / effort / 1e6
    return search.best
