"""The time that `analyze` takes on a file of levels named PACK-NUMBER, and how difficulty rises.

python benchmarks/analyze.py ../shared/data/move-the-box/levels.txt [--literal]

--literal also holds every count equal to the tests' search of every line, which takes minutes.
"""

import argparse
import resource
import subprocess
import sys
from itertools import groupby
from pathlib import Path
from statistics import correlation, mean
from time import perf_counter

import tilefall


def rise(values):
    """Spearman's correlation of `values` with their order. Ties share their mean rank."""
    ranks = [sum(v < value for v in values) + values.count(value) / 2 for value in values]
    return correlation(ranks, range(len(values)))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("levels")
    parser.add_argument("--literal", action="store_true")
    options = parser.parse_args()
    levels = tilefall.load_all(options.levels)
    found = {board.name: tilefall.analyze(board) for board in levels}

    began = perf_counter()
    command = [sys.executable, "-m", "tilefall", "analyze", options.levels, "--json"]
    subprocess.run(command, stdout=subprocess.DEVNULL, check=True)
    cpu = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])
    print(f"{len(levels)} levels, whole process: {perf_counter() - began:.1f} s, {cpu:.1f} s CPU")

    print("pack, mean difficulty of each third, rank correlation of difficulty and of length")
    for pack, names in groupby(found, lambda name: name.partition("-")[0]):
        hard, long = zip(*((found[n].difficulty, found[n].shortest) for n in names), strict=True)
        thirds = [mean(hard[k * len(hard) // 3 : (k + 1) * len(hard) // 3]) for k in range(3)]
        print(pack, *(f"{x:5.1f}" for x in thirds), f"{rise(hard):5.2f} {rise(long):5.2f}")
    if options.literal:
        sys.path.append(str(Path(__file__).parents[1]))
        from tests.helpers.plain_analysis import check

        print(sum(check(board).solutions for board in levels), "solutions, all counts equal")


if __name__ == "__main__":
    main()
