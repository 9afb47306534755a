"""The Mayan search, held to a search that prunes nothing."""

import functools
import itertools
import threading
from collections import Counter
from contextlib import closing
from random import Random

import numpy as np
import pytest

from tests.helpers.mayan_boards import (
    BOX,
    MAYAN,
    answer,
    brute_force,
    kernel_moves,
    kernel_play,
    packed,
    scattered,
    successors,
)
from tilefall import Board, InputError, load_all, replay, solve
from tilefall.core.board import rules_of
from tilefall.core.search import Limits
from tilefall.mayan.encoding import plain_move
from tilefall.mayan.rules import runs
from tilefall.mayan.search.deepening import first_solution, search
from tilefall.mayan.search.pattern_database import MOVE_COST, pattern_database, rightward_prices
from tilefall.mayan.search.searcher import Searcher, Settings

CROWDED = Board(["abcdabc", "bcdeac", "deabde", "eabced", "cd"], 7, MAYAN)
UNSOLVABLE = None, True  # no moves, and proven


def first_found(solutions):
    return next(filter(None, solutions), None)


def test_no_hop_lowers_a_cost_by_more_than_its_price():
    """So a move changes the lower bound by one at most. Proofs of unsolvability rest on that."""
    costs, _ = pattern_database(5, True)
    # An axis for each column, the last first, with counts up to 4; and then one for the pricings.
    costs = np.array(costs, int).reshape(*[8] * 5, -1)[(slice(5),) * 5]
    prices = np.array(rightward_prices(5), int).reshape(4, -1)
    for border, price in enumerate(prices):
        by_neighbors = np.moveaxis(costs, (4 - border, 3 - border), (0, 1))
        change = by_neighbors[:-1, 1:] - by_neighbors[1:, :-1]  # by a hop to the right
        assert (-price <= change).all() and (change <= MOVE_COST - price).all()


def test_a_thousand_puzzles_get_the_answer_of_brute_force():
    rng = Random(2)
    cases = Counter()
    for _ in range(1200):
        width, height, rule_set = rng.choice([(5, 7, MAYAN)] * 4 + [(7, 9, BOX), (8, 10, MAYAN)])
        tiles = rng.randint(3, 7)
        board = scattered(rng, width, height, tiles, tiles // 3, rule_set, rng.randint(2, 4))
        moves = rng.randint(1, 4 if tiles < 6 else 3)
        exact = brute_force(board, moves)
        shortest = first_found(brute_force(board, n) for n in range(1, moves + 1))
        assert first_solution(board, moves) == exact, (board, moves)
        assert answer(board, moves) == (shortest, True), (board, moves)
        assert not (shortest and rules_of(board).obstacle(board, len(shortest))), board
        cases["solved" if exact else "only sooner" if shortest else "unsolved"] += 1
        cases["explained"] += bool(rules_of(board).obstacle(board, moves))
        cases["wasted moves"] += bool(exact) and exact != shortest
        cases["starts with a run"] += bool(runs(board.columns))
    assert cases["solved"] > 400 and min(cases.values()) > 20, cases


def brute_force_on_the_kernel(board, longest):
    """`brute_force` for 1 to `longest` moves. The kernel makes it quick enough to go deeper."""
    dtype = packed(board).dtype

    @functools.cache
    def children(position):
        lanes = np.frombuffer(position, dtype).copy()
        return [(move, kernel_play(lanes, move).tobytes()) for move in kernel_moves(lanes, board)]

    @functools.cache
    def first(position, moves):
        if moves == 0:
            return None if any(position) else ()
        for move, after in children(position):
            rest = first(after, moves - 1)
            if rest is not None:
                return (plain_move(move), *rest)
        return None

    return [first(packed(board).tobytes(), moves) for moves in range(1, longest + 1)]


@pytest.fixture(scope="module")
def deep_puzzles():
    """Boards, each with its first solutions of exactly 1 to 5 moves."""
    rng = Random(3)
    puzzles = []
    while len(puzzles) < 36:
        width, rule_set = rng.choice([(5, MAYAN), (5, MAYAN), (4, MAYAN), (4, BOX), (6, MAYAN)])
        board = scattered(rng, width, 7, rng.randint(9, 11) - width // 6, 3, rule_set)
        if not runs(board.columns):
            puzzles.append((board, brute_force_on_the_kernel(board, 5)))
    return puzzles


@pytest.mark.parametrize(("threads", "table"), [(1, 1 << 19), (1, 100), (3, 1 << 19), (4, 300)])
def test_threads_pauses_and_collisions_change_no_answer(deep_puzzles, threads, table):
    settings = Settings(positions_per_slice=3, first_table_bytes=table)
    limits = Limits(threads=threads, memory=table)
    for board, solutions in deep_puzzles:
        for moves, solution in enumerate(solutions, 1):
            assert answer(board, moves, True, limits, settings) == (solution, True), (board, moves)
        assert answer(board, 5, False, limits, settings) == (first_found(solutions), True)
    assert sum(bool(solutions[4]) and not solutions[2] for _, solutions in deep_puzzles) >= 8


@pytest.mark.parametrize("threads", [1, 3])
def test_skipping_an_iteration_and_growing_the_table_change_no_answer(deep_puzzles, threads):
    settings = Settings(
        positions_per_slice=3, first_table_bytes=200, positions_per_bucket=1, skip_ahead_after=-1
    )
    limits = Limits(threads=threads)
    skips = Counter()  # by the moves that the solution has to spare, or None without one
    for (board, solutions), limit in itertools.product(deep_puzzles, (2, 3, 4, 5)):
        *reports, last = search(board, limit, False, limits, settings)
        shortest = first_found(solutions[:limit])
        length = len(shortest) if shortest else None
        assert (last.moves, last.proven, last.lower_bound) == (shortest, True, length)
        assert not shortest or all(each.lower_bound <= length for each in reports)
        if any(each.lower_bound == limit - 1 and str(limit) in each.status for each in reports):
            skips[limit - length if shortest else None] += 1
        assert answer(board, limit, True, limits, settings) == (solutions[limit - 1], True)
    assert min(skips[None], skips[0], skips[1]) >= 5, skips


@pytest.mark.parametrize(("extra", "exact"), [([], False), ([], True), ([""], False)])
def test_a_larger_table_knows_what_the_old_one_did(extra, exact):
    board = Board([*CROWDED.columns, *extra], 7, MAYAN)
    with closing(Searcher(board, exact, Limits(), Settings(positions_per_bucket=0))) as searcher:
        list(searcher.iterate(6))
        first_work = searcher.budget.work
        old_buckets = len(searcher.table)
        searcher.grow_table_if_crowded()
        assert len(searcher.table) == 4 * old_buckets

        searcher.worker.start(searcher.position)  # the same iteration again
        assert not searcher.run_slice(searcher.worker)
        assert searcher.budget.work - first_work < 30 < first_work / 10


class LaterTasksFirst(Searcher):
    """Searches as if another thread had run ahead through all but the first three first moves."""

    def run_slice(self, worker):
        self.iteration.task_length = 1
        self.iteration.tasks_taken[0] = 3
        super().run_slice(worker)
        self.iteration.tasks_taken[0] = 0
        worker.start(self.position)
        return super().run_slice(worker)


def test_a_thread_that_runs_ahead_hides_no_earlier_solution(deep_puzzles):
    never_pause = Settings(positions_per_slice=10**9)
    for board, solutions in deep_puzzles:
        with closing(LaterTasksFirst(board, True, Limits(), never_pause)) as searcher:
            list(searcher.iterate(5))
            assert searcher.result(proven=True).moves == solutions[4], board


@pytest.mark.parametrize("columns", ["/a/babab/aba/", "/aa/bbab/aab/", "/ab/aabba/bb/"])
def test_a_sleeping_move_that_would_make_a_run_wakes_later(columns):
    board = Board(columns.split("/"), 7, MAYAN)
    assert first_solution(board, 4) == brute_force(board, 4) is not None


def test_long_searches_agree_on_any_number_of_threads():
    board = scattered(Random(7), 5, 7, 20, 5, MAYAN)
    line, proven = answer(board, None)
    assert proven and len(line) >= 7
    assert replay(board, line).board.cleared
    assert answer(board, None, False, Limits(threads=3)) == (line, True)
    assert answer(board, len(line), True, Limits(threads=2)) == (line, True)


def breadth_first_distance(board):
    """The fewest moves that clear `board`, or None."""
    seen = {board}
    layer = {board}
    for distance in itertools.count():
        if not layer:
            return None
        if any(each.cleared for each in layer):
            return distance
        layer = {after for each in layer for _, after in successors(each)} - seen
        seen |= layer


def test_without_a_limit_small_boards_are_solved_or_proven_unsolvable():
    rng = Random(4)
    solvable = Counter()
    for _ in range(100):
        width, height = rng.choice([(3, 2), (2, 4), (4, 2), (3, 3), (3, 3), (1, 7)])
        board = scattered(rng, width, height, rng.randint(6, min(8, width * height)), 2, MAYAN)
        distance = breadth_first_distance(board)
        line, proven = answer(board, None)
        assert proven and (len(line) if line else None) == distance, board
        solvable[distance is not None] += 1
    assert min(solvable[True], solvable[False]) > 10


@pytest.mark.parametrize(
    "columns", [["ab", "ab", "", "b", ""], ["ab", "ba", "b", "a", "c"], ["ab", "ba"]]
)
def test_a_color_with_too_few_tiles_is_proof_enough(columns):
    assert answer(Board(columns, 7, MAYAN), None) == UNSOLVABLE


def test_running_out_of_positions_is_proof_too():
    assert answer(Board(["aa", "a"], 2, MAYAN), None) == UNSOLVABLE


def test_empty_boards_and_no_moves():
    blank = Board([""] * 5, 7, MAYAN)
    assert (first_solution(blank, 0), first_solution(blank, 1)) == ((), None)
    assert answer(blank, 3) == ((), True)
    assert answer(CROWDED, 0) == UNSOLVABLE


def test_many_wasted_moves():
    board = Board(["aa", "", "a", "", ""], 7, MAYAN)
    line = first_solution(board, 100)
    assert len(line) == 100 and replay(board, line).board.cleared


def test_a_spent_budget_proves_nothing():
    hard = scattered(Random(1), 8, 10, 70, 8, BOX)
    for limits in Limits(time=0.05, threads=2), Limits(effort=1, threads=2):
        assert answer(hard, None, False, limits) == (None, False)


def test_a_stopped_search_gives_its_lower_bound():
    stop = threading.Event()
    reports = []

    def stop_at_seven(progress):
        reports.append(progress.status)
        if "7" in progress.status:
            stop.set()

    solution = solve(CROWDED, stop=stop, progress=stop_at_seven)
    assert (solution.moves, solution.proven, solution.lower_bound) == (None, False, 7)
    assert reports[0] == "trying 1-move lines" and reports[-1] == "trying 7-move lines"


def test_an_interrupt_leaves_no_thread_behind():
    before = set(threading.enumerate())
    hard = scattered(Random(1), 8, 10, 70, 8, BOX)
    running = search(hard, 30, True, Limits(threads=3))
    while set(threading.enumerate()) <= before:
        next(running)
    with pytest.raises(KeyboardInterrupt):
        running.throw(KeyboardInterrupt)
    assert set(threading.enumerate()) <= before


@pytest.mark.parametrize(
    ("board", "moves", "cause"),
    [
        (Board(["a"] * 9, 7, MAYAN), 1, "up to 8 wide and 15 high, not 9x"),
        (Board(["ab" * 8, ""], 16, MAYAN), 1, "up to 8 wide and 15 high, not 2x16"),
        (Board(["abcdefgh", "ijklmnop"], 9, BOX), 1, "up to 15 colors, not 16"),
        (CROWDED, 101, "0 to 100 moves, not 101"),
        (CROWDED, -1, "0 to 100 moves"),
        (CROWDED, None, "needs a number of moves"),
    ],
)
def test_limits_are_stated(board, moves, cause):
    with pytest.raises(InputError, match=cause):
        answer(board, moves, exact=True)


def test_the_move_the_box_levels_need_their_stated_moves_but_for_two(data):
    levels = load_all(data / "move-the-box" / "levels.txt")
    longer = {}
    for level in levels:
        line, _ = answer(level, None)
        assert replay(level, line).board.cleared, level.name
        if len(line) != level.moves:
            assert not any(brute_force(level, moves) for moves in range(1, level.moves + 1))
            longer[level.name] = level.moves, len(line)
    assert len(levels) == 192 and longer == {"5-02": (2, 4), "5-20": (2, 3)}
