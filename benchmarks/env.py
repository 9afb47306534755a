"""Steps a second of the vector environments against tile-match-gym, all timed in one run.

    python benchmarks/env.py PEER_PYTHON [--seconds S] [--batch N]

tile-match-gym pins an old Numba, so PEER_PYTHON is the Python of a separate virtual environment
that has it. Both sides play random allowed actions on one core, after a warm-up. The clock is CPU
time inside `step` and `reset`, which build the masks; choosing the actions is left out on both
sides. A vector step that only resets a game is timed but is not counted as a step.
"""

import argparse
import subprocess
from time import process_time

import gymnasium
import numpy as np

CASES = [
    ("SameGame", "samegame", (5, 7), 4),
    ("Mayan", "mayan", (5, 7), 4),
    ("Mayan", "move-the-box", (7, 9), 4),
    ("SameGame", "samegame", (15, 15), 5),
]
TARGET_RATIO = 1000  # how many times as fast as the peer a vector environment should be


def timed(function, *args):
    start = process_time()
    return function(*args), process_time() - start


def peer_steps(width, height, colors):
    """Yield (steps, seconds) without end. Special tiles are off, as they only add work."""
    from tile_match_gym.tile_match_env import TileMatchEnv

    env = TileMatchEnv(height, width, colors, 30, [], [], seed=1)
    rng = np.random.default_rng(1)
    while True:
        (_, info), seconds = timed(env.reset)
        yield 0, seconds
        over = False
        while not over:
            (_, _, over, _, info), seconds = timed(env.step, rng.choice(info["effective_actions"]))
            yield 1, seconds


def vector_steps(env):
    rng = np.random.default_rng(1)
    _, info = env.reset(seed=1)
    over = np.zeros(env.num_envs, bool)
    while True:
        masks = info["action_mask"]
        playing = np.count_nonzero(~over)
        actions = ((1 + rng.random(masks.shape, np.float32)) * masks).argmax(axis=1)
        (_, _, over, _, info), seconds = timed(env.step, actions)
        assert not info["illegal"].any()
        yield playing, seconds


def single_steps(env):
    env.action_space.seed(1)
    env.reset(seed=1)
    while True:
        (_, info), seconds = timed(env.reset)
        yield 0, seconds
        over = False
        while not over:
            action = env.action_space.sample(info["action_mask"])
            (_, _, over, _, info), seconds = timed(env.step, action)
            yield 1, seconds


def rate(play, seconds):
    """Steps a second, from one of the generators above."""
    for _ in range(40):  # compiling and warming up
        next(play)
    steps = spent = 0
    while spent < seconds or not steps:
        more, cost = next(play)
        steps += more
        spent += cost
    return steps / spent


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("peer_python", nargs="?")
    parser.add_argument("--seconds", type=float, default=2.0, help="for each figure")
    parser.add_argument("--batch", type=int, default=1024)
    parser.add_argument("--as-peer", type=int, nargs=3, help=argparse.SUPPRESS)
    args = parser.parse_args()
    if args.as_peer:
        print(rate(peer_steps(*args.as_peer), args.seconds))
        return
    if not args.peer_python:
        parser.error("give the Python of a virtual environment that has tile-match-gym")
    import tilefall.env  # noqa: F401

    print(f"{'steps a second':<22}{'peer':>8}{'single':>10}{'vector':>12}{'ratio':>10}")
    for family, rules, size, colors in CASES:
        command = [
            args.peer_python,
            __file__,
            "--seconds",
            args.seconds,
            "--as-peer",
            *size,
            colors,
        ]
        peer = float(subprocess.check_output(list(map(str, command))).split()[-1])
        name = f"tilefall/{family}-v0"
        options = {"rules": rules, "size": size, "colors": colors}
        single = rate(single_steps(gymnasium.make(name, **options)), args.seconds)
        vector = rate(vector_steps(gymnasium.make_vec(name, args.batch, **options)), args.seconds)
        label = f"{rules} {size[0]}x{size[1]}"
        row = f"{label:<22}{peer:>8,.0f}{single:>10,.0f}{vector:>12,.0f}{vector / peer:>9,.0f}x"
        if vector < TARGET_RATIO * peer:
            row += f"  below {TARGET_RATIO}x"
        print(row, flush=True)


if __name__ == "__main__":
    main()
