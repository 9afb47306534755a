"""Measure how the SameGame score rises with the number of workers on one board.

    python benchmarks/workers.py LOG [--workers 1 10 100] [--time 3] [--boards 12] [--jobs 2]

A small machine simulates a large cluster. As on a real one, each worker searches in *rounds*: it
takes a copy of the population, improves it for a while, and hands it back. Every round is searched
in full, but the workers take turns, and simulated time is counted in moves tried. A round sees only
what had come back when it began. There is no network delay; cluster.py measures that.

Each result is added to LOG, so a run that is stopped goes on where it was. Start a new LOG after a
change to the solver.
"""

import argparse
import heapq
import json
import random
import statistics
from concurrent.futures import ProcessPoolExecutor, as_completed
from pathlib import Path

import tilefall
from tilefall.core.search import Question, SearchResult
from tilefall.samegame.search.parameters import MOVES_PER_SECOND
from tilefall.samegame.search.search import parallel_search
from tilefall.solving.cluster import combined_limits, round_length
from tilefall.solving.request import USUAL_MEMORY, limits_for


def simulated_score(seed: int, workers: int, time: float) -> int:
    """The score that so many workers reach in `time` seconds, on the random board of `seed`."""
    (puzzle,) = tilefall.generate("samegame", random=True, seed=seed)
    rng = random.Random(seed)
    limits = combined_limits(limits_for(time, None, workers, USUAL_MEMORY, seed))
    search = parallel_search(Question(puzzle.board, "score"), limits, SearchResult())
    events = [(0.0, worker, []) for worker in range(workers)]  # when a round ends, and its lines
    while events:
        now, worker, lines = heapq.heappop(events)
        search.learn(lines)
        if now >= time:
            continue
        fork = search.fork(now / time)
        round_end = min(now + round_length(time, rng), time)
        while now < round_end:
            job = fork.next_job(now / time)
            lines, moves_tried = job()
            now += moves_tried / MOVES_PER_SECOND
            if now <= time:  # else the search ended before this job
                fork.learn(lines)
        heapq.heappush(events, (now, worker, fork.known))
    return tilefall.replay(puzzle.board, search.found.moves).score


def scores_for(runs: list[tuple], log: Path, jobs: int) -> dict[tuple, int]:
    """The score of each (seed, workers, time). Those that `log` lacks are played and added."""
    log.touch()
    scores = {tuple(run): score for run, score in map(json.loads, log.read_text().splitlines())}
    with ProcessPoolExecutor(jobs) as pool:
        running = {pool.submit(simulated_score, *run): run for run in runs if run not in scores}
        for future in as_completed(running):
            run = running[future]
            scores[run] = future.result()
            with log.open("a") as file:
                print(json.dumps([run, scores[run]]), file=file)
    return scores


def main() -> None:
    parser = argparse.ArgumentParser(usage=__doc__)
    parser.add_argument("log", type=Path)
    parser.add_argument("--workers", type=int, nargs="+", default=[1, 10, 100])
    parser.add_argument("--time", type=float, default=3)
    parser.add_argument("--boards", type=int, default=12)
    parser.add_argument("--jobs", type=int, default=2, help="processes on this machine")
    args = parser.parse_args()
    seeds = range(args.boards)
    runs = [(seed, workers, args.time) for seed in seeds for workers in args.workers]
    scores = scores_for(runs, args.log, args.jobs)
    rows = {n: [scores[seed, n, args.time] for seed in seeds] for n in args.workers}
    baseline = rows[args.workers[0]]
    for workers, row in rows.items():
        gains = [score - base for score, base in zip(row, baseline, strict=True)]
        error = statistics.stdev(gains) / len(gains) ** 0.5
        print(
            f"{workers} workers: {statistics.mean(row):,.0f}, "
            f"a gain of {statistics.mean(gains):.0f} with a standard error of {error:.0f}"
        )


if __name__ == "__main__":
    main()
