"""The time that `analyze` takes on a file of levels named PACK-NUMBER, and how difficulty rises.

python benchmarks/analyze.py LEVELS [--literal]

--literal also holds every count equal to the tests' search of every line, which takes minutes.
"""

import argparse
import resource
import subprocess
import sys
from collections.abc import Sequence
from itertools import groupby, pairwise
from pathlib import Path
from statistics import correlation, mean
from time import perf_counter

import tilefall


def rank_correlation(values: Sequence[float]) -> float:
    """Spearman's correlation of `values` with their order. Ties share their mean rank."""
    ranks = [sum(other < value for other in values) + values.count(value) / 2 for value in values]
    return correlation(ranks, range(len(values)))


def time_the_command(path: str, count: int) -> None:
    began = perf_counter()
    command = [sys.executable, "-m", "tilefall", "analyze", path, "--json"]
    subprocess.run(command, stdout=subprocess.DEVNULL, check=True)
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    cpu = usage.ru_utime + usage.ru_stime
    print(f"{count} levels, whole process: {perf_counter() - began:.1f} s, {cpu:.1f} s CPU")


def print_packs(analyses: dict[str, tilefall.Analysis]) -> None:
    print("pack, mean difficulty of each third, rank correlation of difficulty and of length")
    for pack, names in groupby(analyses, lambda name: name.partition("-")[0]):
        levels = [analyses[name] for name in names]
        difficulties = [level.difficulty for level in levels]
        lengths = [level.shortest for level in levels]
        ends = [third * len(levels) // 3 for third in range(4)]
        thirds = [f"{mean(difficulties[start:end]):5.1f}" for start, end in pairwise(ends)]
        correlations = [f"{rank_correlation(each):5.2f}" for each in (difficulties, lengths)]
        print(pack, *thirds, *correlations)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("levels")
    parser.add_argument("--literal", action="store_true")
    options = parser.parse_args()
    levels = tilefall.load_all(options.levels)
    analyses = {board.name: tilefall.analyze(board) for board in levels}  # this also compiles
    time_the_command(options.levels, len(levels))
    print_packs(analyses)
    if options.literal:
        sys.path.append(str(Path(__file__).parents[1]))
        from tests.helpers.plain_analysis import check

        print(sum(check(board).solutions for board in levels), "solutions, all counts equal")


if __name__ == "__main__":
    main()
