"""Tune the constants of SameGame's genetic search together, on random boards.

    python training/samegame/tune.py LOG [--effort 12] [--pairs 400]

This is simultaneous perturbation. Each pair of searches plays one board. Every constant is raised
in one of the two, chosen at random, and lowered in the other, so every pair tells about all of
them. Linear regression then finds what each one gains.

Pairs are added to LOG, which several processes may share. Move the constants whose gain is clear,
in `Tuning` (samegame/search/parameters.py), and start a new LOG.
"""

import argparse
import json
import random
from pathlib import Path

import numpy as np
from whole_search import best_line

import tilefall
from tilefall.core.search import Question
from tilefall.samegame.search.beam_runner import BeamRunner
from tilefall.samegame.search.game import PreparedGame
from tilefall.samegame.search.parameters import TUNING, Tuning

# The factor by which each constant is raised and lowered.
FACTORS = dict.fromkeys(TUNING._fields, 1.7) | {"convergence": 1.2, "crossover_rate": 1.3}
MAX_GAIN = 450  # points; a larger difference is a bonus won or lost, and would drown the others

# For each constant, 1 if the first search had it raised and else -1; and that search's lead.
Pair = tuple[list[int], int]


def play_pair(effort: float) -> Pair:
    seed = random.getrandbits(32)
    signs = random.choices((-1, 1), k=len(FACTORS))
    (puzzle,) = tilefall.generate("samegame", random=True, seed=seed)
    runner = BeamRunner(PreparedGame(Question(puzzle.board, "score")))

    def score(values: np.ndarray) -> int:
        return best_line(runner, effort, seed, Tuning(*values.tolist())).value

    factors = np.array(list(FACTORS.values())) ** np.array(signs)
    return signs, score(np.array(TUNING) * factors) - score(np.array(TUNING) / factors)


def report(pairs: list[Pair]) -> None:
    signs = np.array([signs for signs, _ in pairs])
    gains = np.array([gain for _, gain in pairs]).clip(-MAX_GAIN, MAX_GAIN)
    effects = np.linalg.lstsq(signs, gains, rcond=None)[0]
    degrees_of_freedom = max(len(pairs) - len(FACTORS), 1)
    standard_error = np.std(gains - signs @ effects) / degrees_of_freedom**0.5
    print(f"{len(pairs)} pairs; points a board, each ± {1.96 * standard_error:.0f} (95%)")
    for (name, factor), value, effect in zip(FACTORS.items(), TUNING, effects, strict=True):
        print(f"  {name} from {value / factor:.3g} to {value * factor:.3g}: {effect:+.0f}")


def read_pairs(log: Path) -> list[Pair]:
    return [json.loads(line) for line in log.read_text().splitlines()]


def main() -> None:
    parser = argparse.ArgumentParser(usage=__doc__)
    parser.add_argument("log", type=Path)
    parser.add_argument("--effort", type=float, default=12)
    parser.add_argument("--pairs", type=int, default=400, help="how many LOG should hold")
    args = parser.parse_args()
    args.log.touch()
    while len(read_pairs(args.log)) < args.pairs:
        pair = play_pair(args.effort)
        with args.log.open("a") as file:
            print(json.dumps(pair), file=file)
    report(read_pairs(args.log))


if __name__ == "__main__":
    main()
