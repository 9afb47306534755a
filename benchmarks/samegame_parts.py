"""Measure the parts of the SameGame solver on random boards.

    python benchmarks/samegame_parts.py [kernel] [threads] [exact] [sizes]

kernel      random games a second, compiled and by the plain rules
threads     the moves that the search tries in a second, on one thread and on two
exact       how many small boards are proven, and how fast
sizes       one beam search on boards of many sizes, with the network and without
"""

import random
import statistics
import sys
from time import perf_counter

import numpy as np

import tilefall
from tilefall.core.search import Limits, Question, SearchResult
from tilefall.native.jit import entry
from tilefall.native.simd import load
from tilefall.samegame import kernel
from tilefall.samegame.kernel import Array, Shape
from tilefall.samegame.search.beam import BeamOptions
from tilefall.samegame.search.beam_runner import BeamRunner, Job
from tilefall.samegame.search.game import PreparedGame
from tilefall.samegame.search.layer import Layer


def random_boards(count: int, size: tuple[int, int], colors: int) -> list[tilefall.Board]:
    options = {"size": size, "colors": colors, "random": True, "count": count, "seed": 1}
    return [puzzle.board for puzzle in tilefall.generate("samegame", **options)]


@entry
def random_games(shape: Shape, start: Array, groups: Array, random_numbers: Array) -> int:
    """Play a game for each row of 16-bit `random_numbers`, listing every group at each move.

    Returns the moves made.
    """
    moves = 0
    for game in range(len(random_numbers)):
        p = kernel.load_position(start, 0, shape)
        for turn in range(random_numbers.shape[1]):
            up, right = kernel.links(p)
            choices = kernel.list_groups(up | right, up, right, groups)
            if choices == 0:
                break
            p = kernel.remove_and_close(
                p, load(groups, random_numbers[game, turn] * choices >> 16, up)
            )
            moves += 1
    return moves


def measure_kernel() -> None:
    (start,) = random_boards(1, (15, 15), 5)
    rng = random.Random(0)
    plain_games = 60
    began = perf_counter()
    for _ in range(plain_games):
        board = start
        while moves := tilefall.legal_moves(board):
            board = tilefall.play(board, rng.choice(moves))
    plain = plain_games / (perf_counter() - began)

    game = PreparedGame(Question(start, "score"))
    max_moves = game.tiles // 2 + 1
    random_numbers = np.random.default_rng(0).integers(
        1 << 16, size=(30_000, max_moves), dtype=np.uint16
    )
    groups = kernel.new_positions(max_moves, game.shape)
    play = random_games.bound(game.shape, game.start, groups, random_numbers)  # compiles it
    began = perf_counter()
    play()
    fast = len(random_numbers) / (perf_counter() - began)
    print(f"random games a second: {fast:,.0f} against {plain:.0f} plain, {fast / plain:.0f}x")


def measure_threads() -> None:
    boards = random_boards(3, (15, 15), 5)
    seconds = 2
    moves = {1: 0, 2: 0}  # by the number of threads
    for board in boards:
        for threads in moves:
            question = Question(board, "score")
            limits = Limits(seconds, threads=threads)
            *_, result = question.rules.search(question, limits, SearchResult())
            moves[threads] += result.work
    one, two = (total / len(boards) / seconds / 1e6 for total in moves.values())
    print(f"million moves a second: {one:.1f} on one thread, {two:.1f} on two, {two / one:.2f}x")


def measure_exact() -> None:
    for size, count in ((6, 5), 200), ((7, 7), 10), ((8, 7), 6), ((8, 8), 4):
        for colors in 3, 5:
            solutions = list(tilefall.solve_all(random_boards(count, size, colors), time=3))
            proven = sum(solution.proven for solution in solutions)
            seconds = [solution.seconds for solution in solutions]
            print(
                f"{size[0]}x{size[1]}, {colors} colors: {proven} of {count} proven; "
                f"median {statistics.median(seconds):.3f} s, worst {max(seconds):.3f} s"
            )


def one_beam(board: tilefall.Board, goal: str, trained: bool) -> int:
    """The score, or the tiles left, of a beam of width 30. An untrained network outputs only 0."""
    game = PreparedGame(Question(board, goal))
    if not trained:
        network = game.evaluator.network
        zeros = Layer(*map(np.zeros_like, network.last))
        game.evaluator = game.evaluator._replace(network=network._replace(last=zeros))
    job = Job((), 30, game.equal_color_weights, BeamOptions(game.tabu_threshold))
    line, _ = BeamRunner(game).run(job)
    return line.value if goal == "score" else game.tiles_left(line)


def measure_sizes() -> None:
    kinds = [((15, 15), 5), ((10, 10), 4), ((15, 10), 3), ((20, 15), 2), ((20, 15), 4)]
    kinds += [((15, 15), 7), ((32, 32), 5), ((32, 32), 10)]
    print("| board, colors | score | untrained | tiles left | untrained |")
    for (width, height), colors in kinds:
        boards = random_boards(4 if width > 20 else 20, (width, height), colors)
        row = []
        for goal, digits in ("score", 0), ("clear", 1):
            for trained in True, False:
                mean = np.mean([one_beam(board, goal, trained) for board in boards])
                row.append(f"{mean:,.{digits}f}")
        print(f"| {width}x{height}, {colors} |", " | ".join(row), "|", flush=True)


MEASUREMENTS = {
    "kernel": measure_kernel,
    "threads": measure_threads,
    "exact": measure_exact,
    "sizes": measure_sizes,
}

if __name__ == "__main__":
    for name in sys.argv[1:] or MEASUREMENTS:
        MEASUREMENTS[name]()
