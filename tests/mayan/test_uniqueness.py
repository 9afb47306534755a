"""The test for a unique solution, held to a list of all solutions."""

from collections import Counter
from random import Random

from tests.helpers.mayan_boards import (
    BOX,
    MAYAN,
    answer,
    brute_force,
    distinct_moves,
    scattered,
    successors,
)
from tilefall import generate, replay
from tilefall.mayan.uniqueness import is_unique


def all_solutions(board, length):
    if not length or board.cleared:
        return {()} if board.cleared and not length else set()
    return {
        (move, *rest)
        for move, after in successors(board)
        if move in distinct_moves(board) and brute_force(after, length - 1) is not None
        for rest in all_solutions(after, length - 1)
    }


def reorderings(board, line, solutions):
    """The `solutions` that `line` becomes by exchanging consecutive moves that commute."""
    reached = [line]
    for order in reached:  # the list grows
        for k in range(len(line) - 1):
            other = (*order[:k], order[k + 1], order[k], *order[k + 2 :])
            if other not in solutions or other in reached:
                continue
            if replay(board, order[: k + 2]).board == replay(board, other[: k + 2]).board:
                reached.append(other)
    return reached


def test_a_solution_is_unique_if_its_reorderings_are_all_the_others():
    rng = Random(6)
    boards = [puzzle.board for puzzle in generate(MAYAN, moves=3, unique=True, count=12, seed=1)]
    for _ in range(500):
        width, rule_set = rng.choice([(5, MAYAN), (4, MAYAN), (4, BOX), (6, MAYAN)])
        boards.append(scattered(rng, width, 7, rng.randint(6, 7), 2, rule_set))
    cases = Counter()
    for board in boards:
        line, _ = answer(board, 3)
        if not line:
            continue
        solutions = all_solutions(board, len(line))
        orders = reorderings(board, line, solutions)
        unique = len(orders) == len(solutions)
        for order in orders:
            assert is_unique(board, order, lambda: True) == unique, (board, order)
        if len(line) < 3 and (longer := brute_force(board, len(line) + 1)):
            assert not is_unique(board, longer, lambda: True), board
        cases[unique, len(orders) > 1] += 1
    assert len(cases) == 4 and min(cases.values()) >= 5, cases
