"""Train SameGame's evaluation networks from nothing, on random boards.

    python training/samegame/train.py [NETWORK...] [--boards N] [--data FOLDER] [--output FOLDER]

In the first stage (selfplay.py), each round plays greedy games with the current network and fits it
to what they scored.

Only `classic` has a second stage (ranking.py). Each round searches as many new boards as all rounds
before it, makes examples from their best lines, and fits the network to all examples so far. The
examples stay in --data, and are made only if they are missing.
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
from model import random_layers
from ranking import Ranker
from ranking_examples import load_examples, make_examples
from selfplay import BoardKind, Samples

from tilefall.samegame.kernel import Array
from tilefall.samegame.search.network import WEIGHTS_FOLDER, quantize, save_layers

EXAMPLES_FOLDER = Path(__file__).parents[2] / "build/samegame-examples"
LEARNING_RATE = 0.003

# The first stage.
ROUNDS = {"classic": 300, "general": 300, "clear": 300, "popstar": 100, "moves": 60}
TILES_PER_ROUND = 200_000

# The second stage.
DOUBLINGS = 5  # of the searched boards
BOARDS_PER_FILE = 100


def board_kinds(name: str, rng: np.random.Generator) -> list[BoardKind]:
    """The mix of boards on which a network is trained for one round. Each gets an equal share."""
    goal = name if name in ("clear", "moves") else "score"

    def draw(sides: tuple[int, int], colors: tuple[int, int], rules: str) -> BoardKind:
        """With a width, a height and a number of colors from these ranges."""
        width, height = rng.integers(*sides, 2, endpoint=True).tolist()
        return BoardKind(width, height, int(rng.integers(*colors, endpoint=True)), rules, goal)

    if name == "classic":
        return [BoardKind(15, 15, 5, "samegame", goal)] * 9 + [draw((7, 16), (5, 6), "samegame")]
    if name == "popstar":
        return [BoardKind(10, 10, 5, "popstar", goal)] * 8 + [draw((7, 14), (4, 6), "popstar")] * 2
    if name == "moves":
        others = [
            draw((6, 16), (3, 6), "former"),
            draw((6, 16), (3, 6), "former(closes=left)"),
            draw((14, 26), (3, 6), "former"),
        ]
        return [BoardKind(7, 9, 4, "former", goal)] * 7 + others

    few_colors = (2, 4) if name == "general" else (3, 5)
    mix = [  # how many, their sides, their colors
        (8, (7, 16), few_colors),
        (5, (7, 16), (5, 7)),
        (4, (12, 22), (3, 6)),
        (2, (20, 32), (3, 6)),
        (1, (8, 24), (7, 10)),
    ]
    rules = ["samegame", "samegame", "tatham", "tatham-s1"]
    return [
        draw(sides, colors, str(rng.choice(rules)))
        for count, sides, colors in mix
        for _ in range(count)
    ]


def first_stage(name: str, rounds: int, seed: int) -> list[Array]:
    rng = np.random.default_rng(seed)
    layers = random_layers(rng)
    # The replay buffer: the samples of the last few rounds.
    buffer: deque[Samples] = deque(maxlen=2 if name in ("classic", "popstar") else 4)
    results = []
    for done in range(rounds):
        network = quantize(layers)
        kinds = board_kinds(name, rng)
        new_samples = []
        for kind in kinds:
            games = TILES_PER_ROUND // len(kinds) // (kind.width * kind.height)
            samples, mean_result = selfplay.play(kind, games, network, rng)
            new_samples.append(samples)
            results.append(mean_result)
        buffer.append(_joined(new_samples))

        samples = _joined(list(buffer))
        steps = 2 * len(samples.targets) // len(buffer) // selfplay.BATCH
        rate = LEARNING_RATE * min(1, 2.02 - 2 * done / rounds)  # it falls in the second half
        layers = selfplay.fit(layers, samples, steps, rate, rng)
        if (done + 1) % max(1, rounds // 10) == 0:
            average = np.mean(results)
            print(f"{name}: round {done + 1}, greedy games average {average:.1f}", flush=True)
            results = []
    return layers


def _joined(parts: list[Samples]) -> Samples:
    return Samples(*map(np.concatenate, zip(*parts, strict=True)))


def write_examples(layers: list[Array], boards: int, seed: int, path: Path) -> float:
    """Search so many boards and write their examples. Returns the boards' mean score."""
    rng = np.random.default_rng([seed, int(path.stem)])
    kinds: list[BoardKind] = []
    while len(kinds) < boards:
        kinds += board_kinds("classic", rng)
    examples, score = make_examples(kinds[:boards], quantize(layers), rng)
    unfinished = path.with_suffix(".part")
    with unfinished.open("wb") as file:
        np.save(file, examples)
    unfinished.replace(path)
    return score


def second_stage(layers: list[Array], boards: int, folder: Path, seed: int) -> list[Array]:
    """Give the first stage's `layers` an encoder, and teach them to rank."""
    boards_per_file = max(1, min(BOARDS_PER_FILE, boards >> DOUBLINGS))
    paths = [folder / f"{number:05}.npy" for number in range(1 + boards // boards_per_file)]
    held_out, *all_files = paths
    folder.mkdir(parents=True, exist_ok=True)
    rng = np.random.default_rng(seed)
    ranker = None
    with ProcessPoolExecutor(mp_context=multiprocessing.get_context("spawn")) as pool:
        for doublings_left in range(DOUBLINGS, -1, -1):
            files = all_files[: max(1, len(all_files) >> doublings_left)]
            missing = [path for path in (held_out, *files) if not path.exists()]
            scores = list(pool.map(partial(write_examples, layers, boards_per_file, seed), missing))
            if scores:
                searches = len(scores) * boards_per_file
                print(f"classic: {searches} searches average {np.mean(scores):.1f}")

            if ranker is None:
                ranker = Ranker(layers, load_examples(held_out))
            epochs = 1 if doublings_left else 2
            ranker.fit(files, epochs, LEARNING_RATE, rng)
            layers = ranker.model.layers()

            held_out_error = ranker.ranking_error(load_examples(held_out))
            fitted_error = ranker.ranking_error(load_examples(files[0]))
            errors = f"ranking error held out {held_out_error:.4f}, fitted {fitted_error:.4f}"
            print(f"classic: {len(files) * boards_per_file} boards, {errors}", flush=True)
    return layers


def main() -> None:
    parser = argparse.ArgumentParser(usage=__doc__)
    parser.add_argument("names", nargs="*", default=ROUNDS, help=", ".join(ROUNDS))
    parser.add_argument("--rounds", type=int, help="of the first stage, in place of each one's own")
    parser.add_argument("--boards", type=int, default=19_200, help="for the second stage")
    parser.add_argument("--data", type=Path, default=EXAMPLES_FOLDER)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--output", type=Path, default=WEIGHTS_FOLDER)
    args = parser.parse_args()
    if unknown := set(args.names) - set(ROUNDS):
        parser.error(f"no such network: {', '.join(sorted(unknown))}")
    args.output.mkdir(parents=True, exist_ok=True)
    torch.manual_seed(args.seed)
    torch.set_flush_denormal(True)  # weights that decay to nothing would be slow
    for name in args.names:
        layers = first_stage(name, args.rounds or ROUNDS[name], args.seed)
        if name == "classic":
            layers = second_stage(layers, args.boards, args.data, args.seed)
        save_layers(args.output / f"{name}.npz", layers)


if __name__ == "__main__":
    main()
