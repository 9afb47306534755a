"""Former: how many boards reach their best known counts, how many are proven, and how fast.

    python benchmarks/former.py BOARDS BEST.csv [--time 0.3 3 10 60] [-- ./peer]

The CSV has the columns `name` and `best_known`.

The peer is another solver to compare with. It takes a number of moves as its argument and a 7x9
board's tiles on its input, from the top row, and prints "no" if so many moves cannot clear it. It
is timed on refuting 12 moves on some 13-move boards, against our whole search, which finds the 13
and proves it.
"""

import argparse
import csv
import statistics
import subprocess
from pathlib import Path
from time import perf_counter

import tilefall


def print_summary(time: float, solutions: list[tilefall.Solution], best_known: list[int]) -> None:
    lengths = [len(solution.moves) for solution in solutions]
    matched = sum(ours <= best for ours, best in zip(lengths, best_known, strict=True))
    beaten = sum(ours < best for ours, best in zip(lengths, best_known, strict=True))
    proven = sum(solution.proven for solution in solutions)
    seconds = [solution.seconds for solution in solutions]
    print(
        f"{time:g} s: {matched} of {len(solutions)} match or beat the best known, "
        f"{beaten} beat it, {proven} proven; {sum(lengths)} moves; "
        f"median {statistics.median(seconds):.2f} s, worst {max(seconds):.2f} s",
        flush=True,
    )


def compare_with_peer(boards: list[tilefall.Board], peer: list[str], threads: int) -> None:
    peer_total = our_total = 0.0
    for board in boards:
        tiles = "".join(board[x, y] for y in reversed(range(9)) for x in range(7))
        began = perf_counter()
        done = subprocess.run([*peer, "12"], input=tiles, text=True, capture_output=True)
        peer_seconds = perf_counter() - began
        assert done.stdout.strip() == "no"

        began = perf_counter()
        solution = tilefall.solve(board, time=600, threads=threads)
        our_seconds = perf_counter() - began
        assert solution.proven and len(solution.moves) == 13

        print(f"{board.name}: the peer {peer_seconds:.1f} s, we {our_seconds:.3f} s", flush=True)
        peer_total += peer_seconds
        our_total += our_seconds
    print(f"in all {peer_total / our_total:.0f}x")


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
        best_known = {row["name"]: int(row["best_known"]) for row in csv.DictReader(file)}
    for time in args.time:
        solutions = list(tilefall.solve_all(boards, time=time, threads=args.threads))
        print_summary(time, solutions, [best_known[board.name] for board in boards])
    if args.peer:
        solved = zip(boards, solutions, strict=True)
        thirteen_move_boards = [board for board, solution in solved if len(solution.moves) == 13]
        compare_with_peer(thirteen_move_boards[: args.races], args.peer, args.threads)


if __name__ == "__main__":
    main()
