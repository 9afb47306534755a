"""Tell whether one version of the SameGame solver is stronger than another.

    python benchmarks/trial.py BASE [CANDIDATE] [--effort 12] [--gain 15] [--scheduler ADDRESS]

A version is a git revision or a checkout's folder; the candidate is by default this checkout. Both
play the same random boards at the same effort, until a sequential probability ratio test (SPRT)
tells a gain of --gain points a board from none, with 5% of error either way.

Effort counts moves and not time, so a version whose moves are slower is charged for that. Both are
timed on a few boards, in CPU time, and each doubling of the time costs --doubling points a board.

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
from collections.abc import Iterable, Iterator
from concurrent.futures import Executor, ThreadPoolExecutor
from io import BytesIO
from pathlib import Path

ROOT = Path(__file__).parents[1]
BOARDS_PER_PROCESS = 4
MIN_BOARDS = 40  # before their variance is trusted: a few large swings make most of it
SPRT_BOUND = math.log(0.95 / 0.05)  # on the log-likelihood ratio

Version = dict[str, bytes]  # the package's files, by their paths
Setup = tuple[str, int, int, int, int]  # the rules, width, height, colors and effort

# The program that plays some boards. It uses only the public API, so that it runs on every version.
PLAYER = """
import json, random, sys, time, tilefall
(rules, width, height, colors, effort), seeds = json.loads(sys.argv[1])
def board(seed):
    rng = random.Random(f"trial {seed}")
    columns = [rng.choices("abcdefghijklmno"[:colors], k=height) for _ in range(width)]
    return tilefall.Board(columns, height, rules)
tilefall.solve(board(-1), time=0.001)  # compiles
for seed in seeds:
    began = time.process_time()
    answer = tilefall.solve(board(seed), effort=effort, seed=seed, threads=1)
    print(answer.score, time.process_time() - began)
"""


def read_version(name: str) -> Version:
    source = Path(name, "src")
    if source.is_dir():
        paths = (path for path in source.glob("tilefall/**/*") if path.suffix in (".py", ".npz"))
        return {path.relative_to(source).as_posix(): path.read_bytes() for path in paths}
    done = subprocess.run(["git", "archive", f"{name}:src"], cwd=ROOT, capture_output=True)
    if done.returncode:
        sys.exit(f"{name} is neither a checkout's folder nor a git revision")
    with tarfile.open(fileobj=BytesIO(done.stdout)) as archive:
        members = (member for member in archive if member.name.endswith((".py", ".npz")))
        return {member.name: archive.extractfile(member).read() for member in members}


def digest(version: Version) -> str:
    return hashlib.sha256(repr(sorted(version.items())).encode()).hexdigest()[:16]


def unpacked(version: Version) -> Path:
    """A folder on this machine with the version's files. It is written once, and then kept."""
    import platformdirs

    folder = platformdirs.user_cache_path("tilefall-trials") / digest(version)
    if not folder.exists():
        folder.parent.mkdir(parents=True, exist_ok=True)
        draft = Path(tempfile.mkdtemp(dir=folder.parent))
        for name, content in version.items():
            (draft / name).parent.mkdir(parents=True, exist_ok=True)
            (draft / name).write_bytes(content)
        with contextlib.suppress(OSError):  # another process was first
            draft.rename(folder)
    return folder


def play(version: Version, setup: Setup, seeds: list[int]) -> list[tuple[int, float]]:
    """Each board's score and CPU time. A Dask worker needs only tilefall's dependencies."""
    command = [sys.executable, "-c", PLAYER, json.dumps([setup, seeds])]
    done = subprocess.run(command, cwd=unpacked(version), capture_output=True, text=True)
    if done.returncode:
        raise RuntimeError(done.stderr)
    return [(int(score), float(time)) for score, time in map(str.split, done.stdout.splitlines())]


def time_ratio(base: Version, candidate: Version, setup: Setup, boards: int) -> float:
    """The candidate's time over the base's. Taking turns to go first cancels any drift."""

    def seconds(version: Version, seed: int) -> float:
        ((_, cpu_time),) = play(version, setup, [seed])
        return cpu_time

    ratios = []
    for seed in range(boards):
        if seed % 2:
            base_time = seconds(base, seed)
            candidate_time = seconds(candidate, seed)
        else:
            candidate_time = seconds(candidate, seed)
            base_time = seconds(base, seed)
        ratios.append(candidate_time / base_time)
    return statistics.median(ratios)


def read_scores(results: Path) -> dict[tuple[str, int], int]:
    """By the key of a version and a setup, and the board's seed."""
    scores = {}
    lines = results.read_text().splitlines() if results.exists() else []
    for line in lines:
        with contextlib.suppress(ValueError):  # the last line of a trial that was killed
            key, seed, score = json.loads(line)
            scores[key, seed] = score
    return scores


def gains(
    base: Version,
    candidate: Version,
    setup: Setup,
    boards: int,
    results: Path,
    pool: Executor,
    processes: int,
) -> Iterator[int]:
    """The candidate's gain on each board, in order. Boards are played a batch at a time."""
    base_key = f"{digest(base)} {json.dumps(setup)}"
    candidate_key = f"{digest(candidate)} {json.dumps(setup)}"
    versions = {base_key: base, candidate_key: candidate}  # only one, if they are the same
    scores = read_scores(results)
    batch = BOARDS_PER_PROCESS * processes
    for start in range(0, boards, batch):
        seeds = range(start, min(start + batch, boards))
        running = []
        for key, version in versions.items():
            missing = [seed for seed in seeds if (key, seed) not in scores]
            for process in range(min(processes, len(missing))):
                share = missing[process::processes]
                running.append((key, share, pool.submit(play, version, setup, share)))
        for key, share, future in running:
            for seed, (score, _) in zip(share, future.result(), strict=True):
                scores[key, seed] = score
                with results.open("a") as file:
                    # The line break comes first, so that a line that was cut short spoils no other.
                    file.write("\n" + json.dumps([key, seed, score]))
        for seed in seeds:
            yield scores[candidate_key, seed] - scores[base_key, seed]


def log_likelihood_ratio(values: list[float], gain: float) -> float:
    """How much likelier `values` are if their true mean is `gain` than if it is 0, as a log."""
    variance = max(statistics.variance(values), 1)
    return len(values) * gain * (statistics.mean(values) - gain / 2) / variance


def sprt(net_gains: Iterable[float], wanted_gain: float, max_boards: int) -> str:
    """Take gains until the test decides, printing its progress. Returns the verdict."""
    values = []
    for value in net_gains:
        values.append(value)
        if len(values) < min(MIN_BOARDS, max(max_boards, 2)):
            continue
        evidence = log_likelihood_ratio(values, wanted_gain)
        is_decided = abs(evidence) >= SPRT_BOUND
        if is_decided or len(values) == max_boards or len(values) % MIN_BOARDS == 0:
            margin = 1.96 * statistics.stdev(values) / len(values) ** 0.5
            print(
                f"{len(values)} boards: {statistics.mean(values):+.1f} ± {margin:.1f} (95%); "
                f"evidence {evidence:+.2f} of ±{SPRT_BOUND:.2f}",
                flush=True,
            )
        if is_decided:
            return "stronger" if evidence > 0 else "no gain"
    return "undecided"


@contextlib.contextmanager
def executor(scheduler: str | None, jobs: int) -> Iterator[tuple[Executor, int]]:
    """Where the boards are played, and how many processes can run there at once."""
    if scheduler:
        from distributed import Client

        with Client(scheduler) as client:
            yield client.get_executor(), max(1, sum(client.nthreads().values()))
    else:
        with ThreadPoolExecutor(jobs) as pool:
            yield pool, jobs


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
    base = read_version(args.base)
    candidate = read_version(args.candidate)
    setup = args.rules, *args.size, args.colors, args.effort

    ratio = time_ratio(base, candidate, setup, args.timings) if args.timings else 1
    charge = args.doubling * math.log2(ratio)
    cost = f"which costs {charge:+.1f} a board"
    print(f"the candidate takes {ratio:.3f} of the time, {cost}", flush=True)

    with executor(args.scheduler, args.jobs) as (pool, processes):
        raw_gains = gains(base, candidate, setup, args.boards, args.results, pool, processes)
        print(sprt((gain - charge for gain in raw_gains), args.gain, args.boards))


if __name__ == "__main__":
    main()
