"""How much work a NOIP Mayan input is for a contestant's depth-first search.

The work is counted in moves tried and not in seconds, so a seed gives the same tests everywhere.
"""

from random import Random

from tilefall.contest.mayan.answers import answer, moves_asked
from tilefall.core.board import Board, Move
from tilefall.core.play import legal_moves, play

# In the contest's 3 s, a depth-first search in C++ tries 15 to 35 million moves, by how well it is
# written. A timed case is over twice that without pruning, and under half with the usual one.
UNPRUNED_AT_LEAST = 75_000_000
PRUNED_AT_MOST = 6_000_000


def moves_tried(case: Board, pruned: bool, samples: int = 200) -> int:
    """About how many moves a depth-first search tries before it has the answer.

    `pruned` is the usual saving: a swap is not tried again from its right tile.

    At each move of the answer, the search first exhausts the moves that come before it. The size
    of that tree is the mean of some `samples` by Knuth's estimator: follow one random line, and
    suppose that every other has as many choices at each depth. A line with 4 and then 3 choices
    stands for 4 + 4 * 3 moves.
    """
    random = Random(0)

    def choices(board: Board) -> list[Move]:
        return [move for move in legal_moves(board) if not (pruned and _is_twin(board, move))]

    def sample(board: Board, moves: list[Move], depth_below: int) -> int:
        if not moves or not depth_below:
            return len(moves)
        after = play(board, random.choice(moves))
        return len(moves) * (1 + sample(after, choices(after), depth_below - 1))

    def tree_size(board: Board, moves: list[Move], depth_below: int, samples: int) -> int:
        return sum(sample(board, moves, depth_below) for _ in range(samples)) // samples

    if not answer(case):
        return 1 + tree_size(case, choices(case), moves_asked(case) - 1, samples)
    total = 0
    board = case
    for number, move in enumerate(answer(case), 1):
        moves = choices(board)
        earlier = moves[: moves.index(move)]
        total += 1 + tree_size(board, earlier, moves_asked(case) - number, samples)
        samples = max(1, samples // 4)  # each later tree is far smaller
        board = play(board, move)
    return total


def _is_twin(board: Board, move: Move) -> bool:
    """Whether `move` is a swap to the left, which the left tile's move to the right also makes."""
    x, y, direction = move
    return direction == "left" and board[x - 1, y] is not None


def needs_pruning(case: Board) -> bool:
    """Whether a search needs the usual pruning to answer in time, and no more than that."""

    def fits(samples: int, slack: float) -> bool:
        return (
            moves_tried(case, pruned=False, samples=samples) * slack >= UNPRUNED_AT_LEAST
            and moves_tried(case, pruned=True, samples=samples) <= PRUNED_AT_MOST * slack
        )

    # The rough count is quick, and rejects most boards.
    return fits(samples=10, slack=1.2) and fits(samples=200, slack=1)
