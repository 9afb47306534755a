"""Tune the constants of SameGame's plan together, on random boards.

    python training/tune.py LOG [--effort 12] [--pairs 400]

Each pair of searches plays one board. Every constant is raised in one of the two, chosen at random,
and lowered in the other, so every pair tells about all of them. The gains are found by regression.
Pairs are added to LOG, which several processes may share. Move the constants in `Tuning` whose gain
is clear, and start a new LOG.
"""

import argparse
import json
import random
from pathlib import Path

import numpy as np
from searching import best_line

import tilefall
from tilefall.core.search import Question
from tilefall.samegame.search.finder import Finder
from tilefall.samegame.search.plan import TUNING, Tuning

# The factor by which each constant is raised and lowered, if it is not the usual one.
STEPS = dict.fromkeys(TUNING._fields, 1.7) | {"settled": 1.2, "crossing": 1.3}
SWING = 450  # points; a larger difference is a bonus won or lost, and would drown the others


def play_pair(effort: float) -> tuple[list[int], int]:
    """Which constants were raised (1) in the first search, and what it gained over the second."""
    seed, signs = random.getrandbits(32), random.choices((-1, 1), k=len(STEPS))
    (puzzle,) = tilefall.generate("samegame", random=True, seed=seed)
    factors = np.array(list(STEPS.values())) ** np.array(signs)
    finder = Finder(Question(puzzle.board, "score"))
    first, second = (
        best_line(finder, effort, seed, Tuning(*(TUNING * factors**way).tolist())).value
        for way in (1, -1)
    )
    return signs, first - second


def report(pairs: list[tuple[list[int], int]]) -> None:
    signs, gains = map(np.array, zip(*pairs, strict=True))
    gains = gains.clip(-SWING, SWING)
    effects = np.linalg.lstsq(signs, gains, rcond=None)[0]
    error = np.std(gains - signs @ effects) / max(len(pairs) - len(STEPS), 1) ** 0.5
    print(f"{len(pairs)} pairs; points a board, each ± {1.96 * error:.0f} (95%)")
    for (name, step), value, effect in zip(STEPS.items(), TUNING, effects, strict=True):
        print(f"  {name} from {value / step:.3g} to {value * step:.3g}: {effect:+.0f}")


def main() -> None:
    parser = argparse.ArgumentParser(usage=__doc__)
    parser.add_argument("log", type=Path)
    parser.add_argument("--effort", type=float, default=12)
    parser.add_argument("--pairs", type=int, default=400, help="how many LOG should hold")
    args = parser.parse_args()
    args.log.touch()
    while len(lines := args.log.read_text().splitlines()) < args.pairs:
        pair = play_pair(args.effort)
        with args.log.open("a") as file:
            print(json.dumps(pair), file=file)
    report(list(map(json.loads, lines)))


if __name__ == "__main__":
    main()
