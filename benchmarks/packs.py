"""Generated Move the Box packs beside real levels, and the time that packs take.

python benchmarks/packs.py LEVELS [--packs 10] [--moves 1-5] [--seed 100]
python benchmarks/packs.py --times

The first form prints each measure for both, and their ratio. The last line asks whether the
measures together tell the two apart.
"""

import argparse
from collections.abc import Callable, Iterator
from itertools import pairwise
from statistics import mean, median
from time import process_time
from typing import NamedTuple

import numpy as np

import tilefall
from tilefall.core.board import color_counts
from tilefall.core.twins import canonical_form

PACK_LENGTH = 60
NEIGHBORS = 9  # that vote on whether a level is real


class Level:
    """A board, with what the measures need to know of it."""

    def __init__(self, board: tilefall.Board) -> None:
        self.board = board
        self.analysis = tilefall.analyze(board, time=600)
        self.moves = self.analysis.shortest
        used = [x for x, column in enumerate(board.columns) if column]
        self.left, self.right = used[0], used[-1]
        self.heights = [len(column) for column in board.columns[self.left : self.right + 1]]
        game = tilefall.replay(board, self.analysis.best.moves)
        self.steps = list(map(tilefall.steps, game.boards, game.moves))

    def work_backward(self) -> Iterator[bool]:
        """For each shortest solution, whether its moves also win in the opposite order."""
        for line in self.analysis.lines():
            try:
                yield tilefall.replay(self.board, line[::-1]).board.cleared
            except tilefall.IllegalMoveError:
                yield False

    def peaks(self) -> int:
        slopes = [b > a for a, b in pairwise([0, *self.heights, 0]) if a != b]
        return sum(up and not then_up for up, then_up in pairwise(slopes))

    def cliff(self) -> int:
        return max(abs(a - b) for a, b in pairwise([0, *self.heights, 0]))

    def longest_cascade(self) -> int:
        return max(sum(step.kind == "remove" for step in move) for move in self.steps)

    def slides(self) -> int:
        """How many moves of the solution take a tile to an empty cell."""
        return sum(len(move[0].moved) == 1 for move in self.steps)

    def vertical_swaps(self) -> int:
        return sum(move[2] in ("up", "down") for move in self.analysis.best.moves)

    def off_center(self) -> float:
        return abs(self.left + self.right + 1 - self.board.width) / 2


class Measure(NamedTuple):
    title: str
    of: Callable[[Level], float]
    moves: int | None = None  # only levels of this length count


SHARES = [
    Measure("a tower of 8 or more", lambda level: max(level.heights) >= 8),
    Measure("two moves that work in either order", lambda level: all(level.work_backward()), 2),
    Measure("the same, in some of the solutions", lambda level: any(level.work_backward()), 2),
    Measure("no column above 4", lambda level: max(level.heights) <= 4),
    Measure("a step of 5 or more between columns", lambda level: level.cliff() >= 5),
    Measure("two peaks or more", lambda level: level.peaks() > 1),
    Measure("a gap between the tiles", lambda level: 0 in level.heights),
    Measure("three columns wide or less", lambda level: len(level.heights) <= 3),
    Measure("six columns wide or more", lambda level: len(level.heights) >= 6),
    Measure("a column or more off center", lambda level: level.off_center() >= 1),
    Measure("a symmetric outline", lambda level: level.heights == level.heights[::-1]),
    Measure("9 tiles or fewer", lambda level: level.board.tiles_left <= 9),
    Measure("21 tiles or more", lambda level: level.board.tiles_left >= 21),
    Measure("tiles not a multiple of 3", lambda level: level.board.tiles_left % 3 > 0),
    Measure("2 colors or fewer", lambda level: len(level.board.colors) <= 2),
    Measure("5 colors or more", lambda level: len(level.board.colors) >= 5),
    Measure("3 tiles of each color", lambda level: max(color_counts(level.board).values()) == 3),
    Measure("a cascade of 4 removals or more", lambda level: level.longest_cascade() >= 4),
    Measure("a move into an empty cell", lambda level: level.slides() > 0),
    Measure("a vertical swap", lambda level: level.vertical_swaps() > 0),
    Measure("two moves, and a unique solution", lambda level: level.analysis.unique, 2),
    Measure("two moves, one of which removes nothing", lambda level: level.analysis.setups, 2),
    Measure("three moves, and a unique solution", lambda level: level.analysis.unique, 3),
    Measure("three moves, two of which remove nothing", lambda level: level.analysis.setups > 1, 3),
]
MEANS = [
    Measure("tiles", lambda level: level.board.tiles_left),
    Measure("colors", lambda level: len(level.board.colors)),
    Measure("height", lambda level: max(level.heights)),
    Measure("width", lambda level: len(level.heights)),
    Measure("difficulty with two moves", lambda level: level.analysis.difficulty, 2),
    Measure("difficulty with three moves", lambda level: level.analysis.difficulty, 3),
]


def average(measure: Measure, levels: list[Level]) -> float:
    return mean(float(measure.of(each)) for each in levels if measure.moves in (None, each.moves))


def telling_apart(made: list[Level], real: list[Level]) -> float:
    """The chance that a real level has more real ones among its nearest neighbors than a made one.

    That is the area under the ROC curve of a nearest-neighbor classifier: 0.5 is a guess, and 1 is
    never wrong. Only levels of one length are compared, as `--moves` decides the lengths.
    """
    measures = [measure for measure in SHARES + MEANS if measure.moves is None]
    wins = []
    for moves in 2, 3:
        sides = [[level for level in side if level.moves == moves] for side in (made, real)]
        count = min(map(len, sides))
        levels = sides[0][:count] + sides[1][:count]
        values = np.array([[measure.of(level) for measure in measures] for level in levels], float)
        values /= values.std(0) + 1e-9
        distances = np.linalg.norm(values[:, None] - values, axis=2)
        np.fill_diagonal(distances, np.inf)
        votes = (distances.argsort(1)[:, :NEIGHBORS] >= count).sum(1)
        wins += [(np.sign(vote - votes[:count]).mean() + 1) / 2 for vote in votes[count:]]
    return mean(wins)


def first_level(levels: list[Level]) -> str:
    return f"{levels[0].board.tiles_left}, {len(levels[0].board.colors)}"


def compare(path: str, seeds: range, moves: range) -> None:
    real = list(map(Level, tilefall.load_all(path)))
    packs = []
    for seed in seeds:
        puzzles = tilefall.generate(
            "move-the-box", moves=moves, count=PACK_LENGTH, seed=seed, time=600
        )
        packs.append([Level(puzzle.board) for puzzle in puzzles])
    made = [level for pack in packs for level in pack]

    print(f"{'':44}{'generated':>10}{'real':>8}{'ratio':>8}")
    firsts = "; ".join(sorted(set(map(first_level, packs))))
    print(f"{'tiles and colors of the first level':44}{firsts:>10}{first_level(real):>8}")
    for measures, form in (SHARES, ".0%"), (MEANS, ".1f"):
        for measure in measures:
            ours, theirs = average(measure, made), average(measure, real)
            print(f"{measure.title:44}{ours:>10{form}}{theirs:>8{form}}{ours / theirs:8.2f}")
    twins = sum(len(pack) - len({canonical_form(each.board) for each in pack}) for pack in packs)
    print(f"twins within a pack: {twins}")
    print(f"telling them apart, from 0.5 for a guess to 1: {telling_apart(made, real):.2f}")


def print_times() -> None:
    for count, rules, options in [
        (60, "move-the-box", {"moves": range(1, 6)}),
        (40, "clickomania", {"size": (10, 10), "colors": range(3, 6)}),
        (40, "samegame", {"size": (10, 10), "colors": range(3, 6)}),
        (40, "former", {"moves": range(8, 16)}),
        (40, "former", {"size": (10, 10), "moves": range(8, 16)}),
    ]:
        list(tilefall.generate(rules, count=1, seed=0, **options))  # compiles
        seconds = []
        for seed in range(3):
            began = process_time()
            list(tilefall.generate(rules, count=count, seed=seed, time=600, **options))
            seconds.append(process_time() - began)
        print(f"{count} levels of {rules}, {options}: {median(seconds):.1f} s of CPU")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("levels", nargs="?")
    parser.add_argument("--packs", type=int, default=10)
    parser.add_argument("--moves", default="1-5")
    parser.add_argument("--seed", type=int, default=100, help="of the first pack")
    parser.add_argument("--times", action="store_true")
    options = parser.parse_args()
    if options.levels:
        fewest, most = map(int, options.moves.split("-"))
        seeds = range(options.seed, options.seed + options.packs)
        compare(options.levels, seeds, range(fewest, most + 1))
    if options.times:
        print_times()


if __name__ == "__main__":
    main()
