"""Solve two boards on a Dask cluster. Give Client the address of a real one to go further."""

from distributed import Client

import tilefall

if __name__ == "__main__":
    boards = [puzzle.board for puzzle in tilefall.generate("samegame", count=2, seed=1)]
    with Client(n_workers=2, threads_per_worker=1, dashboard_address=None) as client:
        for solution in tilefall.solve_all(boards, client=client, time=1):
            print(solution.score, "points in", len(solution.moves), "moves")
