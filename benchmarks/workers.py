"""How the SameGame score rises with the number of workers on one board.

    python benchmarks/workers.py LOG [--workers 1 10 100] [--time 3] [--boards 12] [--jobs 2]

A small machine plays a large cluster. Every round is searched in full, with the plan and the round
lengths of a real cluster, but the workers take turns, and their clocks count moves. A round sees
only what had come back when it began. Travel costs nothing here; cluster.py measures that.

Each search is added to LOG, so a run that is stopped goes on where it was. Start a new LOG
after a change to the solver.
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
from tilefall.samegame.search.plan import MOVES_A_SECOND
from tilefall.samegame.search.search import shared_plan
from tilefall.solving.cluster import pooled, round_length
from tilefall.solving.request import USUAL_MEMORY, limits_for


def score(seed: int, workers: int, time: float) -> int:
    """On the random board of that seed."""
    (puzzle,), rng = tilefall.generate("samegame", random=True, seed=seed), random.Random(seed)
    limits = pooled(limits_for(time, None, workers, USUAL_MEMORY, seed))
    plan = shared_plan(Question(puzzle.board, "score"), limits, SearchResult())
    rounds = [(0.0, worker, []) for worker in range(workers)]  # when each ends, and its lines
    while rounds:
        now, worker, lines = heapq.heappop(rounds)
        plan.learn(lines)
        if now < time:
            fork, end = plan.fork(now / time), min(now + round_length(time, rng), time)
            while now < end:
                lines, work = fork.next_job(now / time)()
                now += work / MOVES_A_SECOND
                if now <= time:  # else the search ended first
                    fork.learn(lines)
            heapq.heappush(rounds, (now, worker, fork.known))
    return tilefall.replay(puzzle.board, plan.found.moves).score


def main() -> None:
    parser = argparse.ArgumentParser(usage=__doc__)
    parser.add_argument("log", type=Path)
    parser.add_argument("--workers", type=int, nargs="+", default=[1, 10, 100])
    parser.add_argument("--time", type=float, default=3)
    parser.add_argument("--boards", type=int, default=12)
    parser.add_argument("--jobs", type=int, default=2, help="processes on this machine")
    args = parser.parse_args()
    args.log.touch()
    scores = {
        tuple(key): value for key, value in map(json.loads, args.log.read_text().splitlines())
    }
    keys = [(seed, workers, args.time) for seed in range(args.boards) for workers in args.workers]
    with ProcessPoolExecutor(args.jobs) as pool:
        running = {pool.submit(score, *key): key for key in keys if key not in scores}
        for future in as_completed(running):
            scores[running[future]] = future.result()
            with args.log.open("a") as file:
                print(json.dumps([running[future], future.result()]), file=file)
    table = {n: [scores[seed, n, args.time] for seed in range(args.boards)] for n in args.workers}
    for workers, row in table.items():
        gains = [ours - base for ours, base in zip(row, table[args.workers[0]], strict=True)]
        error = statistics.stdev(gains) / len(gains) ** 0.5
        print(
            f"{workers} workers: {statistics.mean(row):,.0f}, "
            f"a gain of {statistics.mean(gains):.0f} with a standard error of {error:.0f}"
        )


if __name__ == "__main__":
    main()
