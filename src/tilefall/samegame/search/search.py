"""The SameGame search: how its limits are shared between a plan's beams and exact search."""

import math

from tilefall.core.search import Budget, Limits, Question, Search, SearchResult
from tilefall.samegame.kernel import shape_for
from tilefall.samegame.search.finder import Finder
from tilefall.samegame.search.plan import ENDLESS, TUNING, BeamPlan, expected_work, plan_for
from tilefall.solving.driver import Threads, run_jobs

# Boards of so many tiles are searched to the end whatever the limits, and of so many get most of
# them for exact search. Where single tiles go there are far more positions, so half as many count.
_ALWAYS_EXACT, _OFTEN_EXACT = 30, 81


def _weight(question: Question) -> int:
    """The board's tiles, as the two numbers above count them. Raises InputError past a limit."""
    board = question.board
    shape_for(board.width, board.height, len(board.colors))
    return board.tiles_left * (2 if question.rules.smallest == 1 else 1)


def _plan(question: Question, limits: Limits, known: SearchResult) -> BeamPlan:
    finder = Finder(question)
    # Beams that only prepare an exact search end too soon to profit from near misses.
    tuning = TUNING if _weight(question) > _OFTEN_EXACT else TUNING._replace(harshness=1)
    return plan_for(finder, limits, finder.first_line(known.moves), tuning)


def shared_plan(question: Question, limits: Limits, known: SearchResult) -> BeamPlan | None:
    """The plan, if that is all there is to the search."""
    beams_only = _weight(question) > _OFTEN_EXACT and question.goal != "moves"
    if not beams_only or question.rules.is_over(question.board):
        return None
    return _plan(question, limits, known)


def search(question: Question, limits: Limits, known: SearchResult) -> Search:
    weight = _weight(question)
    if question.goal == "moves":
        from tilefall.samegame.search.fewest.search import search as fewest

        # The bound for columns that never close makes up for single tiles.
        provable = question.board.tiles_left <= _OFTEN_EXACT
        proving = math.inf if weight <= _ALWAYS_EXACT else 0.9 if provable else 0.15
        yield from fewest(question, limits, known, proving)
        return
    if question.rules.is_over(question.board):
        yield SearchResult((), True)
        return
    plan, work = _plan(question, limits, known), expected_work(limits)
    if weight <= _OFTEN_EXACT:
        next(plan.finder.prove(plan.known[0], 0, 0))  # compiles before the clock starts
    budget = Budget(limits, known.seconds)
    yield budget.report(plan.found)
    with Threads(limits) as threads:
        if weight <= _ALWAYS_EXACT:
            yield from _prove(plan, budget, ENDLESS, table=1 << 20, until=math.inf)
        elif weight <= _OFTEN_EXACT:
            yield from _prove(plan, budget, min(work // 50, 200_000))
            yield from run_jobs(plan, threads, budget, until=0.25)
            yield from _prove(
                plan, budget, ENDLESS if limits.effort is None else work - budget.work
            )
        else:
            yield from run_jobs(plan, threads, budget)
    yield budget.report(plan.found)


def _prove(
    plan: BeamPlan, budget: Budget, work: int, table: int = ENDLESS, until: float = 1
) -> Search:
    """Search exactly, for up to `work` moves, with a table of up to `table` bytes."""
    if plan.proven or budget.spent >= until:
        return
    memory = min(table, budget.limits.memory // 2)
    threads = budget.limits.racing_threads if work == table == ENDLESS else 1  # else it is short
    for line, made, ended in plan.finder.prove(plan.known[0], work, memory, threads):
        budget.work += made
        plan.learn([line])
        if ended:
            plan.ceiling = line.value
        if budget.spent >= until:
            return
        if budget.report_is_due:
            yield budget.report(plan.found)
