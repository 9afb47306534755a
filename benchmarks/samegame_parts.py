"""Measure the parts of the SameGame search, each against a baseline in the same run.

python benchmarks/samegame_parts.py [kernel] [threads] [exact] [sizes]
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
from tilefall.samegame.kernel import Array, Shape, links
from tilefall.samegame.search.beam import Bias
from tilefall.samegame.search.finder import Finder, Job
from tilefall.samegame.search.layer import Layer


def boards(count: int, size: tuple[int, int], colors: int, rules: str = "samegame") -> list:
    puzzles = tilefall.generate(rules, size=size, colors=colors, random=True, count=count, seed=1)
    return [puzzle.board for puzzle in puzzles]


@entry
def random_games(shape: Shape, start: Array, groups: Array, dice: Array) -> int:
    """A game for each row of `dice`, listing every group at each turn. Returns the moves made."""
    moves = 0
    for game in range(len(dice)):
        p = kernel.get(start, 0, shape)
        for turn in range(dice.shape[1]):
            up, right = links(p)
            n = kernel.list_groups(up | right, up, right, groups)
            if n == 0:
                break
            p = kernel.without(p, load(groups, dice[game, turn] * n >> 16, up))
            moves += 1
    return moves


def measure_kernel() -> None:
    (start,) = boards(1, (15, 15), 5)
    rng, began = random.Random(0), perf_counter()
    for _ in range(60):
        board = start
        while moves := tilefall.legal_moves(board):
            board = tilefall.play(board, rng.choice(moves))
    plain = 60 / (perf_counter() - began)
    finder = Finder(Question(start, "score"))
    dice = np.random.default_rng(0).integers(1 << 16, size=(30_000, 113), dtype=np.uint16)
    arguments = finder.shape, finder.start, kernel.new_positions(113, finder.shape), dice
    play = random_games.bound(*arguments)
    began = perf_counter()
    play()
    fast = len(dice) / (perf_counter() - began)
    print(f"random games a second: {fast:,.0f} against {plain:.0f} plain, {fast / plain:.0f}x")


def measure_threads() -> None:
    work = {1: 0, 2: 0}
    for board in boards(3, (15, 15), 5):
        for threads in work:
            question = Question(board, "score")
            *_, found = question.rules.search(question, Limits(2, threads=threads), SearchResult())
            work[threads] += found.work
    one, two = work[1] / 6e6, work[2] / 6e6
    print(f"million moves a second: {one:.1f} on one thread, {two:.1f} on two, {two / one:.2f}x")


def measure_exact() -> None:
    for size, count in ((6, 5), 200), ((7, 7), 10), ((8, 7), 6), ((8, 8), 4):
        for colors in 3, 5:
            found = list(tilefall.solve_all(boards(count, size, colors), time=3))
            seconds = [solution.seconds for solution in found]
            print(
                f"{size[0]}x{size[1]}, {colors} colors: {sum(s.proven for s in found)} of {count} "
                f"proven; median {statistics.median(seconds):.3f} s, worst {max(seconds):.3f} s"
            )


def measure_sizes() -> None:
    """One beam of breadth 30 with the trained network, and with one whose outputs are all 0."""
    kinds = [((15, 15), 5), ((10, 10), 4), ((15, 10), 3), ((20, 15), 2), ((20, 15), 4)]
    kinds += [((15, 15), 7), ((32, 32), 5), ((32, 32), 10)]
    print("| board, colors | score | untrained | tiles left | untrained |")
    for size, colors in kinds:
        row = []
        for goal in "score", "clear":
            results: list[list[int]] = [[], []]
            for board in boards(4 if size[0] > 20 else 20, size, colors):
                finder = Finder(Question(board, goal))
                for result in results:
                    line, _ = finder.run(Job((), 30, finder.even_favor, Bias(finder.hold)))
                    result.append(line.value if goal == "score" else finder.left_by(line))
                    network = finder.guide.network
                    silent = network._replace(last=Layer(*map(np.zeros_like, network.last)))
                    finder.guide = finder.guide._replace(network=silent)
            row += [f"{np.mean(result):,.{int(goal == 'clear')}f}" for result in results]
        print(f"| {size[0]}x{size[1]}, {colors} |", " | ".join(row), "|", flush=True)


if __name__ == "__main__":
    for name in sys.argv[1:] or ["kernel", "threads", "exact", "sizes"]:
        globals()[f"measure_{name}"]()
