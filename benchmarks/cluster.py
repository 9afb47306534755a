"""What a Dask cluster costs: the same SameGame searches on threads and on local workers.

python benchmarks/cluster.py [--boards 3] [--time 10] [--cores 2]

Both sides get the same cores and seconds, and the scheduler shares those cores too. The overhead is
the work that goes missing, in two measures: CPU time inside beams, which is steady, and moves
tried, which also follows the speed that a shared machine has at that moment.
"""

import argparse
from collections.abc import Callable
from time import perf_counter, thread_time

import numpy as np
from distributed import Client, LocalCluster

import tilefall
from tilefall.samegame.search.beam_runner import BeamRunner, Job


def start_counting() -> None:
    """From now on, note the CPU time and the moves of this process's beams."""
    run = BeamRunner.run

    def counting(runner: BeamRunner, job: Job) -> tuple:
        began = thread_time()
        line, tried = run(runner, job)
        BeamRunner.notes.append((thread_time() - began, tried / 1e6))
        return line, tried

    BeamRunner.notes = []
    BeamRunner.run = counting


def counted() -> np.ndarray:
    """The CPU seconds and the millions of moves since the last call."""
    totals = np.reshape(BeamRunner.notes, (-1, 2)).sum(0)
    BeamRunner.notes = []
    return totals


def measure(board: tilefall.Board, time: float, count: Callable, **options: object) -> np.ndarray:
    """Cores busy in beams, and millions of moves a second. `count` gathers the totals."""
    tilefall.solve(board, time=0.3, **options)  # warms up
    count()
    began = perf_counter()
    score = tilefall.solve(board, time=time, **options).score
    seconds = perf_counter() - began
    rates = count() / seconds
    cores, moves = rates
    print(*options, f"{seconds:.2f} s, {cores:.2f} cores, {moves:.1f} million moves/s, {score}")
    return rates


def on_cluster(board: tilefall.Board, time: float, cores: int) -> np.ndarray:
    """The cluster lives only this long, so that it does not slow the threads by idling."""
    local = LocalCluster(n_workers=cores, threads_per_worker=1, dashboard_address=None)
    with local, Client(local) as client:
        client.run(start_counting)
        return measure(board, time, lambda: sum(client.run(counted).values()), client=client)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("--boards", type=int, default=3)
    parser.add_argument("--time", type=float, default=10)
    parser.add_argument("--cores", type=int, default=2)
    args = parser.parse_args()
    start_counting()
    threads = np.zeros(2)
    cluster = np.zeros(2)
    for puzzle in tilefall.generate("samegame", random=True, count=args.boards, seed=2):
        threads += measure(puzzle.board, args.time, counted, threads=args.cores)
        cluster += on_cluster(puzzle.board, args.time, args.cores)
    in_time, in_moves = 1 - cluster / threads
    print(f"overhead: {in_time:.1%} of the search time, {in_moves:.1%} of the moves")


if __name__ == "__main__":
    main()
