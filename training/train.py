"""Train SameGame's evaluation networks from nothing, on random boards.

    python training/train.py [NETWORK...] [--boards N] [--data FOLDER] [--output FOLDER]

In the first stage, each round plays greedy games with the current network and fits it to what they
scored. In the second, each round labels positions by search, on as many boards as all rounds before
it, and fits the network to all labels so far. They stay in --data, and are made only if missing.
"""

import argparse
import multiprocessing
import os
from collections import deque
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path

os.environ["OPENBLAS_NUM_THREADS"] = "1"  # the matrices are too small to share out

import numpy as np
import selfplay
import torch
from contests import labelled
from model import untrained
from ranking import Pupil
from selfplay import BATCH, Kind, Samples, play

from tilefall.samegame.kernel import Array
from tilefall.samegame.search.network import WEIGHTS, quantized, save_layers

ROUNDS = {"classic": 300, "general": 300, "clear": 300, "popstar": 100, "moves": 60}
TILES_A_ROUND = 200_000
DOUBLINGS = 5  # of the labelled boards
BOARDS_A_FILE = 100


def kinds(name: str, rng: np.random.Generator) -> list[Kind]:
    """The boards for one round, which get equal shares of its tiles."""

    def some(sides: tuple[int, int], colors: tuple[int, int], rules: str) -> Kind:
        width, height = rng.integers(*sides, 2, endpoint=True).tolist()
        goal = name if name in ("clear", "moves") else "score"
        return Kind(width, height, int(rng.integers(*colors, endpoint=True)), rules, goal)

    if name == "classic":
        usual = Kind(15, 15, 5, "samegame", "score")
        return [usual] * 9 + [some((7, 16), (5, 6), "samegame")]
    if name == "moves":
        others = [((6, 16), "former"), ((6, 16), "former(closes=left)"), ((14, 26), "former")]
        return [Kind(7, 9, 4, "former", "moves")] * 7 + [some(s, (3, 6), r) for s, r in others]
    if name == "popstar":
        return [Kind(10, 10, 5, "popstar", "score")] * 8 + [some((7, 14), (4, 6), "popstar")] * 2
    rules = ["samegame", "samegame", "tatham", "tatham-s1"]
    few, many = ((2, 4), (5, 7)) if name == "general" else ((3, 5), (5, 7))
    mix = [((7, 16), few)] * 8 + [((7, 16), many)] * 5 + [((12, 22), (3, 6))] * 4
    mix += [((20, 32), (3, 6))] * 2 + [((8, 24), (7, 10))]
    return [some(sides, colors, str(rng.choice(rules))) for sides, colors in mix]


def train(name: str, rounds: int, seed: int) -> list[Array]:
    rng = np.random.default_rng(seed)
    layers = untrained(rng)
    recent: deque[list[Samples]] = deque(maxlen=2 if name in ("classic", "popstar") else 4)
    results = []
    for done in range(rounds):
        network, chosen = quantized(layers), kinds(name, rng)
        share = TILES_A_ROUND // len(chosen)
        played = [play(kind, share // (kind.width * kind.height), network, rng) for kind in chosen]
        recent.append([samples for samples, _ in played])
        results += [result for _, result in played]
        parts = [part for parts in recent for part in parts]
        samples = Samples(*map(np.concatenate, zip(*parts, strict=True)))
        steps = 2 * len(samples.targets) // len(recent) // BATCH
        rate = 0.003 * min(1, 2.02 - 2 * done / rounds)
        layers = selfplay.learn(layers, samples, steps, rate, rng)
        if (done + 1) % max(1, rounds // 10) == 0:
            print(
                f"{name}: round {done + 1}, greedy games average {np.mean(results):.1f}", flush=True
            )
            results = []
    return layers


def label(layers: list[Array], boards: int, seed: int, path: Path) -> float:
    """Write one file of contests. Returns the mean score of its boards."""
    rng = np.random.default_rng([seed, int(path.stem)])
    chosen = [kind for _ in range(0, boards, 10) for kind in kinds("classic", rng)][:boards]
    contests, score = labelled(chosen, quantized(layers), rng)
    with path.with_suffix(".part").open("wb") as file:
        np.save(file, contests)
    path.with_suffix(".part").replace(path)
    return score


def refine(layers: list[Array], boards: int, folder: Path, seed: int) -> list[Array]:
    """`layers` with sight. The first file is held out."""
    each = max(1, min(BOARDS_A_FILE, boards >> DOUBLINGS))
    paths = [folder / f"{number:05}.npy" for number in range(1 + boards // each)]
    rng, pupil = np.random.default_rng(seed), None
    folder.mkdir(parents=True, exist_ok=True)
    with ProcessPoolExecutor(mp_context=multiprocessing.get_context("spawn")) as pool:
        for halvings in range(DOUBLINGS, -1, -1):
            held, *files = paths[: 1 + max(1, len(paths) - 1 >> halvings)]
            missing = [path for path in (held, *files) if not path.exists()]
            if scores := list(pool.map(partial(label, layers, each, seed), missing)):
                print(f"classic: {len(scores) * each} searches average {np.mean(scores):.1f}")
            pupil = pupil or Pupil(layers, np.load(held))
            pupil.learn(files, 1 if halvings else 2, 0.003, rng)
            layers = pupil.model.layers()
            unseen, seen = (pupil.ranking_error(np.load(path)) for path in (held, files[0]))
            errors = f"ranking error held out {unseen:.4f}, fitted {seen:.4f}"
            print(f"classic: {len(files) * each} boards, {errors}", flush=True)
    return layers


def main() -> None:
    parser = argparse.ArgumentParser(usage=__doc__)
    parser.add_argument("names", nargs="*", default=ROUNDS, help=", ".join(ROUNDS))
    parser.add_argument("--rounds", type=int, help="of the first stage, in place of each one's own")
    parser.add_argument("--boards", type=int, default=19_200, help="for the second stage")
    parser.add_argument("--data", type=Path, default=Path(__file__).parents[1] / "build/contests")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--output", type=Path, default=WEIGHTS)
    args = parser.parse_args()
    if unknown := set(args.names) - set(ROUNDS):
        parser.error(f"no such network: {', '.join(sorted(unknown))}")
    args.output.mkdir(parents=True, exist_ok=True)
    torch.manual_seed(args.seed)
    torch.set_flush_denormal(True)  # weights that decay to nothing would be slow
    for name in args.names:
        layers = train(name, args.rounds or ROUNDS[name], args.seed)
        if name == "classic":
            layers = refine(layers, args.boards, args.data, args.seed)
        save_layers(args.output / f"{name}.npz", layers)


if __name__ == "__main__":
    main()
