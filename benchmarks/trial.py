"""Tell whether one version of the SameGame solver is stronger than another.

    python benchmarks/trial.py BASE [CANDIDATE] [--effort 12] [--gain 15] [--scheduler ADDRESS]

A version is a git revision or a checkout's folder; the candidate is by default this checkout. Both
play the same random boards at the same effort, until a sequential probability ratio test tells a
gain of --gain points a board from none, with 5% of error either way.

Effort counts moves, so a version whose moves are slower is charged for them. Both are timed in turn
on a few boards, in CPU time, and each doubling of the time costs --doubling points a board.

Every score is kept in the --results file under a digest of the version's source. So a trial that is
stopped goes on where it was, and a version never plays a board twice.
"""

import argparse
import contextlib
import hashlib
import json
import math
import statistics
import subprocess
import sys
import tarfile
import tempfile
from collections.abc import Iterator
from concurrent.futures import Executor, ThreadPoolExecutor
from io import BytesIO
from pathlib import Path

ROOT = Path(__file__).parents[1]
BATCH = 4  # boards for one process
FEWEST = 40  # boards, before their variance is trusted: a few large swings make most of it
BAR = math.log(0.95 / 0.05)

Version = dict[str, bytes]  # the package's files

# It uses only the public API, so that it runs on every version.
PLAYER = """
import json, random, sys, time, tilefall
(rules, width, height, colors, effort), seeds = json.loads(sys.argv[1])
def board(seed):
    rng = random.Random(f"trial {seed}")
    columns = [rng.choices("abcdefghijklmno"[:colors], k=height) for _ in range(width)]
    return tilefall.Board(columns, height, rules)
tilefall.solve(board(-1), time=0.001)
for seed in seeds:
    began = time.process_time()
    answer = tilefall.solve(board(seed), effort=effort, seed=seed, threads=1)
    print(answer.score, time.process_time() - began)
"""


def version(name: str) -> Version:
    if (source := Path(name, "src")).is_dir():
        paths = (p for p in source.glob("tilefall/**/*") if p.suffix in (".py", ".npz"))
        return {path.relative_to(source).as_posix(): path.read_bytes() for path in paths}
    done = subprocess.run(["git", "archive", f"{name}:src"], cwd=ROOT, capture_output=True)
    if done.returncode:
        sys.exit(f"{name} is neither a checkout's folder nor a git revision")
    with tarfile.open(fileobj=BytesIO(done.stdout)) as archive:
        files = (m for m in archive if m.name.endswith((".py", ".npz")))
        return {member.name: archive.extractfile(member).read() for member in files}


def digest(files: Version) -> str:
    return hashlib.sha256(repr(sorted(files.items())).encode()).hexdigest()[:16]


def play(files: Version, kind: tuple, seeds: list[int]) -> list[tuple[int, float]]:
    """Each board's score and CPU time. A Dask worker needs only tilefall's dependencies."""
    import platformdirs

    folder = platformdirs.user_cache_path("tilefall-trials") / digest(files)
    if not folder.exists():
        folder.parent.mkdir(parents=True, exist_ok=True)
        draft = Path(tempfile.mkdtemp(dir=folder.parent))
        for name, content in files.items():
            (draft / name).parent.mkdir(parents=True, exist_ok=True)
            (draft / name).write_bytes(content)
        with contextlib.suppress(OSError):  # another process was first
            draft.rename(folder)
    command = [sys.executable, "-c", PLAYER, json.dumps([kind, seeds])]
    done = subprocess.run(command, cwd=folder, capture_output=True, text=True)
    if done.returncode:
        raise RuntimeError(done.stderr)
    return [(int(score), float(time)) for score, time in map(str.split, done.stdout.splitlines())]


def slowness(base: Version, candidate: Version, kind: tuple, rounds: int) -> float:
    """The candidate's time over the base's. Taking turns cancels the machine's drift."""
    ratios = []
    for seed in range(rounds):
        order = (base, candidate)[:: 1 if seed % 2 else -1]
        first, second = (play(files, kind, [seed])[0][1] for files in order)
        ratios.append(second / first if seed % 2 else first / second)
    return statistics.median(ratios)


def gains(
    versions: list[Version], kind: tuple, boards: int, results: Path, pool: Executor, slots: int
) -> Iterator[int]:
    """The candidate's gain on each board, in the order of the boards."""
    keys = [f"{digest(files)} {json.dumps(kind)}" for files in versions]
    scores = {}
    for line in results.read_text().splitlines() if results.exists() else ():
        with contextlib.suppress(ValueError):  # the last line of a trial that was killed
            key, seed, score = json.loads(line)
            scores[key, seed] = score
    for start in range(0, boards, BATCH * slots):
        seeds, running = range(start, min(start + BATCH * slots, boards)), []
        for key, files in dict(zip(keys, versions, strict=True)).items():
            missing = [seed for seed in seeds if (key, seed) not in scores]
            for batch in filter(None, (missing[k::slots] for k in range(slots))):
                running.append((key, batch, pool.submit(play, files, kind, batch)))
        for key, batch, future in running:
            for seed, (score, _) in zip(batch, future.result(), strict=True):
                scores[key, seed] = score
                with results.open("a") as file:
                    file.write("\n" + json.dumps([key, seed, score]))
        yield from (scores[keys[1], seed] - scores[keys[0], seed] for seed in seeds)


def evidence(values: list[float], gain: float) -> float:
    """The log of how much likelier `values` are if their true mean is `gain` than if it is 0."""
    return (
        len(values)
        * gain
        * (statistics.mean(values) - gain / 2)
        / max(statistics.variance(values), 1)
    )


def main() -> None:
    parser = argparse.ArgumentParser(usage=__doc__)
    parser.add_argument("base")
    parser.add_argument("candidate", nargs="?", default=str(ROOT))
    parser.add_argument("--rules", default="samegame")
    parser.add_argument("--size", type=int, nargs=2, default=(15, 15), metavar=("W", "H"))
    parser.add_argument("--colors", type=int, default=5)
    parser.add_argument("--effort", type=int, default=12)
    parser.add_argument("--gain", type=float, default=15)
    parser.add_argument("--doubling", type=float, default=33)
    parser.add_argument("--timings", type=int, default=9, help="boards on which both are timed")
    parser.add_argument("--boards", type=int, default=4000, help="the most to play")
    parser.add_argument("--results", type=Path, default=ROOT / "trials.jsonl")
    parser.add_argument("--jobs", type=int, default=1, help="processes on this machine")
    parser.add_argument("--scheduler", metavar="ADDRESS", help="play on this Dask cluster")
    args = parser.parse_args()
    versions = [version(args.base), version(args.candidate)]
    kind = args.rules, *args.size, args.colors, args.effort
    ratio = slowness(*versions, kind, args.timings) if args.timings else 1
    charge, values, odds = args.doubling * math.log2(ratio), [], 0.0
    print(
        f"the candidate takes {ratio:.3f} of the time, which costs {charge:+.1f} a board",
        flush=True,
    )
    with contextlib.ExitStack() as stack:
        pool, slots = stack.enter_context(ThreadPoolExecutor(args.jobs)), args.jobs
        if args.scheduler:
            from distributed import Client

            client = stack.enter_context(Client(args.scheduler))
            pool, slots = client.get_executor(), max(1, sum(client.nthreads().values()))
        for gain in gains(versions, kind, args.boards, args.results, pool, slots):
            values.append(gain - charge)
            if len(values) >= min(FEWEST, max(args.boards, 2)):
                odds = evidence(values, args.gain)
                is_last = abs(odds) >= BAR or len(values) == args.boards
                if is_last or len(values) % FEWEST == 0:
                    margin = 1.96 * statistics.stdev(values) / len(values) ** 0.5
                    mean = statistics.mean(values)
                    print(
                        f"{len(values)} boards: {mean:+.1f} ± {margin:.1f} (95%); "
                        f"evidence {odds:+.2f} of ±{BAR:.2f}",
                        flush=True,
                    )
                if is_last:
                    break
    print("stronger" if odds >= BAR else "no gain" if odds <= -BAR else "undecided")


if __name__ == "__main__":
    main()
