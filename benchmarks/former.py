"""Former: how many boards reach their best known counts, how many are proven, and how fast.

    python benchmarks/former.py BOARDS BEST.csv [--time 0.3 3 10 60] [-- ./peer]

The CSV has the columns `name` and `best_known`. The peer reads a 7x9 board's rows and, given N,
prints "no" if N moves cannot clear it. It is timed on refuting 12 moves on some 13-move boards,
against our whole search, which finds the 13 and proves it.
"""

import argparse
import csv
import statistics
import subprocess
from pathlib import Path
from time import perf_counter

import tilefall


def against_peer(boards: list[tilefall.Board], peer: list[str], threads: int) -> None:
    theirs = ours = 0.0
    for board in boards:
        rows = "".join(board[x, y] for y in reversed(range(9)) for x in range(7))
        began = perf_counter()
        done = subprocess.run([*peer, "12"], input=rows, text=True, capture_output=True)
        middle, answer = perf_counter(), tilefall.solve(board, time=600, threads=threads)
        peer_time, our_time = middle - began, perf_counter() - middle
        assert done.stdout.strip() == "no" and answer.proven and len(answer.moves) == 13
        print(f"{board.name}: the peer {peer_time:.1f} s, we {our_time:.3f} s", flush=True)
        theirs, ours = theirs + peer_time, ours + our_time
    print(f"in all {theirs / ours:.0f}x")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("boards", type=Path)
    parser.add_argument("best", type=Path)
    parser.add_argument("peer", nargs="*")
    parser.add_argument("--time", type=float, nargs="+", default=[0.3, 3, 10, 60])
    parser.add_argument("--threads", type=int, default=2)
    parser.add_argument("--races", type=int, default=5, help="boards on which to time the peer")
    args = parser.parse_intermixed_args()
    boards = tilefall.load_all(args.boards)
    with args.best.open(newline="") as file:
        known = {row["name"]: int(row["best_known"]) for row in csv.DictReader(file)}
    for time in args.time:
        found = list(tilefall.solve_all(boards, time=time, threads=args.threads))
        gains = [known[b.name] - len(s.moves) for b, s in zip(boards, found, strict=True)]
        seconds = [solution.seconds for solution in found]
        print(
            f"{time:g} s: {sum(gain >= 0 for gain in gains)} of {len(boards)} match or beat the "
            f"best known, {sum(gain > 0 for gain in gains)} beat it, "
            f"{sum(s.proven for s in found)} proven; {sum(len(s.moves) for s in found)} moves; "
            f"median {statistics.median(seconds):.2f} s, worst {max(seconds):.2f} s",
            flush=True,
        )
    if args.peer:
        thirteens = [b for b, s in zip(boards, found, strict=True) if len(s.moves) == 13]
        against_peer(thirteens[: args.races], args.peer, args.threads)


if __name__ == "__main__":
    main()
