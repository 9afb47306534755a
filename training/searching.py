"""A whole search in a plain loop, which suits many short ones better than the driver."""

from tilefall.core.search import Limits
from tilefall.samegame.search.finder import Finder, Line
from tilefall.samegame.search.plan import TUNING, Tuning, plan_for


def best_line(finder: Finder, effort: float, seed: int, tuning: Tuning = TUNING) -> Line:
    plan = plan_for(finder, Limits(effort=effort, seed=seed), finder.first_line(), tuning)
    spent = 0.0
    while spent < 1:
        lines, work = plan.next_job(spent)()
        plan.learn(lines)
        spent += work / effort / 1e6
    return plan.known[0]
