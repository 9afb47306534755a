"""What a Dask cluster costs: the same SameGame searches on threads and on local workers.

python benchmarks/cluster.py [--boards 4] [--time 10] [--cores 2]

Both sides get the same cores and seconds, so the overhead is the work that goes missing.
"""

import argparse
from time import perf_counter

from distributed import Client, LocalCluster

import tilefall
from tilefall.samegame.problem import Job, Problem


def count_moves() -> None:
    """From now on, count the moves that this process's beams try."""
    run = Problem.run

    def counting(problem: Problem, job: Job) -> tuple:
        line, tried = run(problem, job)
        Problem.tried.append(tried)
        return line, tried

    Problem.tried, Problem.run = [], counting


def counted() -> int:
    total = sum(Problem.tried)
    Problem.tried.clear()
    return total


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("--boards", type=int, default=4)
    parser.add_argument("--time", type=float, default=10)
    parser.add_argument("--cores", type=int, default=2)
    args = parser.parse_args()
    boards = [
        p.board for p in tilefall.generate("samegame", random=True, count=args.boards, seed=2)
    ]
    local = LocalCluster(n_workers=args.cores, threads_per_worker=1, dashboard_address=None)
    with local, Client(local) as client:
        count_moves()
        client.run(count_moves)
        sides = {"threads": {"threads": args.cores}, "cluster": {"client": client}}
        totals = {side: [0.0, 0, 0] for side in sides}
        for number, board in enumerate([boards[0], *boards]):  # the first only warms up
            for side, options in sides.items():
                began = perf_counter()
                score = tilefall.solve(board, time=args.time if number else 0.2, **options).score
                now = perf_counter() - began, counted() + sum(client.run(counted).values()), score
                if number:
                    totals[side] = [a + b for a, b in zip(totals[side], now, strict=True)]
    rates = {side: moves / seconds for side, (seconds, moves, _) in totals.items()}
    for side, (seconds, _, score) in totals.items():
        print(f"{side}: {seconds:.2f} s, {rates[side] / 1e6:.2f} million moves a second, {score}")
    print(f"overhead: {1 - rates['cluster'] / rates['threads']:.1%}")


if __name__ == "__main__":
    main()
