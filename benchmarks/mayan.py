"""The Mayan search against a peer, and the generator, each timed in one run.

    python benchmarks/mayan.py [FILE...] [--sets N] [--deep 9,13] [--earlier SRC] -- PEER_COMMAND...
    python benchmarks/mayan.py --levels N [--earlier SRC]
    python benchmarks/mayan.py --first N [--earlier SRC]

Each FILE holds contest puzzles, and N more sets have twelve fresh crowded boards each. The peer
reads one puzzle and prints the contest's answer. It runs once for each puzzle, and the answers must
agree. Then `solve` searches each set to the --deep limits, to see how far it gets in the peer's
time.

Our judge answers a set far sooner than it starts up, so the set is repeated in one input. Nothing
learned from one puzzle helps with the next. Times are wall-clock seconds; it needs Linux.

--levels generates unique 6-move Move the Box levels. --first makes N runs of each kind with an
empty cache. SRC is the `src` folder of an earlier version, which is timed on the same work.
"""

import argparse
import json
import os
import subprocess
import sys
import tempfile
from dataclasses import replace
from pathlib import Path
from random import Random
from statistics import median
from time import perf_counter
from typing import NamedTuple

from tilefall import Board, load_all
from tilefall.formats.boards import write_boards
from tilefall.mayan.rules import runs

TILEFALL = [sys.executable, "-m", "tilefall"]
JUDGE = [*TILEFALL, "judge", "mayan"]
TRIVIAL = "1\n1 1 0\n0\n1 0\n0\n0\n"
CORES = sorted(os.sched_getaffinity(0))
BATCH = 6000  # puzzles in one input


class Run(NamedTuple):
    output: str
    seconds: float
    megabytes: float
    cpu: float


def run(command, text, cores=1, **environment):
    """Run a command with `text` as its input, on so many cores, and measure it."""
    os.sched_setaffinity(0, CORES[:cores])
    with tempfile.TemporaryFile("w+") as source, tempfile.TemporaryFile("w+") as output:
        source.write(text)
        source.seek(0)
        start = perf_counter()
        child = subprocess.Popen(command, stdin=source, stdout=output, env=os.environ | environment)
        _, status, usage = os.wait4(child.pid, 0)
        seconds = perf_counter() - start
        child.returncode = os.waitstatus_to_exitcode(status)
        if child.returncode:
            sys.exit(f"{' '.join(command)} ended with status {child.returncode}")
        output.seek(0)
        return Run(output.read(), seconds, usage.ru_maxrss / 1024, usage.ru_utime + usage.ru_stime)


def typical(text, **environment):
    """The median of three runs of our judge."""
    three = (run(JUDGE, text, **environment) for _ in range(3))
    return sorted(three, key=lambda each: each.seconds)[1]


def crowded(rng):
    """A 5-move puzzle of 24 to 30 tiles, with no run and at least three of each color."""
    while True:
        palette = "12345678"[: rng.choice([4, 4, 5, 6, 6, 8])]
        tiles = [*palette * 3, *rng.choices(palette, k=rng.randint(24, 30) - 3 * len(palette))]
        rng.shuffle(tiles)
        columns = [[] for _ in range(5)]
        for tile in tiles:
            rng.choice([column for column in columns if len(column) < 7]).append(tile)
        if not runs(columns):
            return Board(columns, 7, "mayan", moves=5)


def compare(name, boards, peer, start_up, depths, earlier):
    """Print one set's figures, and return each deep solve's share of the peer's time."""
    texts = [write_boards([board], "noip") for board in boards]
    theirs = [run(peer, text) for text in texts]
    alone = [run(JUDGE, text) for text in texts]
    repeats = max(1, BATCH // len(boards))
    batch = typical("".join(texts) * repeats)
    answers = "".join(each.output for each in theirs).split()
    if batch.output.split() != answers * repeats:
        sys.exit(f"{name}: the answers differ")
    baseline = sum(each.seconds for each in theirs)
    ours = (batch.seconds - start_up.seconds) / repeats
    print(f"\n{name}: {len(boards)} puzzles")
    times = f"peer {baseline:.2f} s, ours {ours * 1000:.2f} ms"
    print(f"  batch, one core   {times}: {baseline / ours:,.0f} times as fast")
    if earlier:
        old = typical("".join(texts) * repeats, **earlier).seconds
        old -= typical(TRIVIAL, **earlier).seconds
        print(f"                    the earlier version {old / repeats * 1000:.2f} ms")
    for who, each in ("peer", theirs), ("ours", alone):
        seconds = [one.seconds for one in each]
        times = f"{min(seconds):.3f} to {max(seconds):.3f} s, median {median(seconds):.3f}"
        print(f"  whole process     {who} {times}")
    print(f"  peak memory       {batch.megabytes:.0f} MB")
    deep = write_boards(replace(board, exact=False) for board in boards)
    shares = {}
    for depth in depths:
        options = f"solve - --moves {depth} --threads 2 --time 600 --json".split()
        done = run([*TILEFALL, *options], deep, cores=2)
        lines = [json.loads(line) for line in done.output.splitlines()]
        if not all(line["proven"] for line in lines):
            sys.exit(f"{name}: a board is not searched in full to {depth} moves")
        shares[depth] = done.seconds / baseline
        print(
            f"  {depth:2} moves, 2 cores whole process {done.seconds:.2f} s, CPU {done.cpu:.2f} s: "
            f"{shares[depth]:.3f} of the peer's time above; "
            f"{sum(line['cleared'] for line in lines)} solved; {done.megabytes:.0f} MB",
            flush=True,
        )
    return shares


def versions(earlier):
    """The environment variables with which to run each version."""
    return {"ours": {}, "earlier": earlier} if earlier else {"ours": {}}


def time_generator(count, seed, earlier):
    generate = [*TILEFALL, "generate", "--rules", "move-the-box", "--unique", "--time", "600"]
    done = {}
    for who, environment in versions(earlier).items():
        run([*generate, "--moves", "1", "--seed", "1"], "", **environment)  # compiles
        options = f"--moves 6 --count {count} --seed {seed}".split()
        done[who] = run([*generate, *options], "", **environment)
        times = f"{done[who].seconds / count:.2f} s each, CPU {done[who].cpu / count:.2f} s"
        print(f"{count} levels, seed {seed}: {who} {times}", flush=True)
    if earlier:
        if done["ours"].output != done["earlier"].output:
            sys.exit("the levels differ")
        print(f"  {done['earlier'].seconds / done['ours'].seconds:.1f} times as fast")


def time_first_runs(count, earlier):
    examples = Path(__file__).parents[1] / "examples"
    for *words, name in ("judge", "mayan", "mayan.in"), ("solve", "move-the-box.txt"):
        command = [*TILEFALL, *words, str(examples / name)]
        times = {who: [] for who in versions(earlier)}
        for _ in range(count):
            for who, environment in versions(earlier).items():
                with tempfile.TemporaryDirectory() as cache:
                    times[who].append(run(command, "", NUMBA_CACHE_DIR=cache, **environment).cpu)
        medians = ", ".join(f"{who} {median(each):.2f} s" for who, each in times.items())
        print(f"first {words[0]} of {name}, median CPU: {medians}", flush=True)


def time_search(options, peer, earlier):
    given = {path.name: load_all(path, format="noip") for path in options.files}
    with tempfile.TemporaryDirectory() as cache:
        print(f"first run, compiling  {run(JUDGE, TRIVIAL, NUMBA_CACHE_DIR=cache).seconds:.2f} s")
    start_up = typical(TRIVIAL)
    print(f"start-up              {start_up.seconds:.2f} s, {start_up.megabytes:.0f} MB")
    long = run(JUDGE, write_boards([replace(crowded(Random(3)), moves=11)], "noip"))
    print(f"a long search adds    {long.megabytes - start_up.megabytes:.0f} MB", flush=True)
    depths = [int(depth) for depth in options.deep.split(",") if depth]
    for name, boards in given.items():
        compare(name, boards, peer, start_up, depths, earlier)
    fresh = []
    for seed in range(options.seed, options.seed + options.sets):
        rng = Random(seed)
        boards = [crowded(rng) for _ in range(12)]
        fresh.append(compare(f"fresh, seed {seed}", boards, peer, start_up, depths, earlier))
    if not fresh:
        return
    for depth in depths:
        share = median(shares[depth] for shares in fresh)
        print(f"\n{depth} moves, median of the fresh sets: {share:.3f} of the peer's time")


def main():
    parser = argparse.ArgumentParser(usage=__doc__)
    parser.add_argument("files", nargs="*", type=Path)
    parser.add_argument("--sets", type=int, default=3)
    parser.add_argument("--levels", type=int, default=0)
    parser.add_argument("--first", type=int, default=0)
    parser.add_argument("--earlier", type=Path)
    parser.add_argument("--seed", type=int, default=Random().randrange(10**6))
    parser.add_argument("--deep", default="9,13", help="move limits for solve; may be empty")
    split = sys.argv.index("--") if "--" in sys.argv else len(sys.argv)
    options = parser.parse_args(sys.argv[1:split])
    peer = sys.argv[split + 1 :]
    if not (peer or options.levels or options.first):
        parser.error("give the peer's command after --, or --levels or --first")
    if options.earlier and not (options.earlier / "tilefall").is_dir():
        parser.error(f"{options.earlier} holds no tilefall package")
    earlier = {"PYTHONPATH": str(options.earlier.resolve())} if options.earlier else {}
    if options.first:
        time_first_runs(options.first, earlier)
    if options.levels:
        time_generator(options.levels, options.seed, earlier)
    if peer:
        time_search(options, peer, earlier)


if __name__ == "__main__":
    main()
