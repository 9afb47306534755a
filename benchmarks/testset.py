"""CPU time to make Mayan test sets, and that of two programs on their timed cases.

    python benchmarks/testset.py ACCEPTED UNPRUNED [--seeds N]

Each program reads one puzzle and prints the contest's answer, which must be the set's.
"""

import argparse
import os
import subprocess
from itertools import product
from statistics import median

from tilefall.contest.testset import make_tests


def cpu_seconds():
    """Of this process and of its children that have ended."""
    return sum(os.times()[:4])


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("programs", nargs=2)
    parser.add_argument("--seeds", type=int, default=5)
    options = parser.parse_args()
    seconds = {name: [] for name in ("making a set of 20", *options.programs)}
    for seed in range(options.seeds):
        start = cpu_seconds()
        tests = make_tests("mayan", 20, seed, lenient=False)
        seconds["making a set of 20"].append(cpu_seconds() - start)
        timed = [test for test in tests if "running time" in test.purpose]
        for program, test in product(options.programs, timed):
            start = cpu_seconds()
            output = subprocess.check_output([program], input=test.input, text=True)
            seconds[program].append(cpu_seconds() - start)
            assert output == test.output
    for name, times in seconds.items():
        print(f"{name}: {min(times):.2f} to {max(times):.2f} s, median {median(times):.2f}")


if __name__ == "__main__":
    main()
