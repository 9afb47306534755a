"""How often a checkpoint reads a picture exactly, and whether it doubts a wrong reading.

    python -m training.reader.score [PICTURE...] [--damaged] [--drawn N] [--unseen N] [--seed N]

Each PICTURE lies beside a board file of the same name. All that is not exact and sure is listed
on stderr. Times are CPU seconds, without decoding.
"""

import argparse
import itertools
import sys
from collections import Counter
from pathlib import Path
from statistics import median
from time import process_time
from typing import NamedTuple

from tilefall.vision.values import NoGridError
from training.reader import cases, checkpoint
from training.reader.reading.inference import Networks
from training.reader.reading.reader import read_picture

OUTCOMES = "exact", "exact, doubted", "wrong, doubted", "wrong, answered", "refused"
CAUTIONS = -1, -0.5, 0, 0.5, 1, 1.5, 2, 3  # log odds added to every learned threshold


class Result(NamedTuple):
    is_exact: bool
    margins: dict[str, float] | None  # none if the picture was refused
    seconds: float

    def outcome(self, caution: float = 0) -> str:
        if self.margins is None:
            return "refused"
        if min(self.margins.values()) < caution:
            return "exact, doubted" if self.is_exact else "wrong, doubted"
        return "exact" if self.is_exact else "wrong, answered"


def judge(case: cases.Case, networks: Networks) -> Result:
    began = process_time()
    try:
        reading, margins = read_picture(case.picture, networks, case.game)
    except NoGridError:
        return Result(False, None, process_time() - began)
    return Result(cases.is_exact(reading.rows, case), margins, process_time() - began)


def _line(*cells: object) -> None:
    print("|", " | ".join(map(str, cells)), "|")


def report(groups: dict[str, list[Result]]) -> None:
    _line("pictures", "count", *OUTCOMES, "median s")
    for group, results in sorted(groups.items()):
        counts = Counter(result.outcome() for result in results)
        seconds = median(result.seconds for result in results)
        _line(group, len(results), *(counts[name] for name in OUTCOMES), f"{seconds:.2f}")
    print()
    _line("more caution", *OUTCOMES[:4])
    for caution in CAUTIONS:
        counts = Counter(each.outcome(caution) for each in itertools.chain(*groups.values()))
        _line(caution, *(counts[name] for name in OUTCOMES[:4]))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("pictures", nargs="*", type=Path)
    parser.add_argument("--checkpoint", type=Path, default=checkpoint.COMMITTED)
    parser.add_argument("--damaged", action="store_true", help="add gray and turned copies")
    parser.add_argument("--drawn", type=int, default=0, help="fresh drawings")
    parser.add_argument("--unseen", type=int, default=0, help="the test suite's screenshots")
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    networks = Networks(checkpoint.load(options.checkpoint)[0])
    groups: dict[str, list[Result]] = {}
    for case in itertools.chain(
        cases.stored(options.pictures),
        cases.damaged(cases.stored(options.pictures if options.damaged else [])),
        cases.drawn(range(options.seed, options.seed + options.drawn)),
        cases.unseen(range(options.seed, options.seed + options.unseen)),
    ):
        result = judge(case, networks)
        groups.setdefault(case.group, []).append(result)
        if result.outcome() != "exact":
            failed = [f"{name} {by:.1f}" for name, by in (result.margins or {}).items() if by < 0]
            print(
                f"{case.group} {case.name}: {result.outcome()}", *failed, sep="; ", file=sys.stderr
            )
    report(groups)


if __name__ == "__main__":
    main()
