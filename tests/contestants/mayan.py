"""A contestant's NOIP Mayan program. Its argument, if any, names a mistake to make."""

import sys
from functools import cache

MISTAKE = sys.argv[1] if len(sys.argv) > 1 else None


def runs(board):
    tiles = {(x, y): color for x, column in enumerate(board) for y, color in enumerate(column)}
    for (x, y), color in tiles.items():
        for dx, dy in (1, 0), (0, 1):
            run = [(x, y)]
            while tiles.get(after := (run[-1][0] + dx, run[-1][1] + dy)) == color:
                run.append(after)
            if len(run) >= 3:
                yield run


def play(board, x, y, g):
    board = [list(column) for column in board]
    if y < len(board[x + g]):
        board[x][y], board[x + g][y] = board[x + g][y], board[x][y]
    else:
        board[x + g].append(board[x].pop(y))
    while found := list(runs(board)):
        gone = set()
        for run in found:
            if MISTAKE != "one-run-at-a-time" or gone.isdisjoint(run):
                gone |= set(run)
        board = [
            [c for j, c in enumerate(col) if (i, j) not in gone] for i, col in enumerate(board)
        ]
        if MISTAKE == "no-cascade":
            break
    return tuple(map(tuple, board))


@cache
def solve(board, n):
    if not any(board):
        return [] if n == 0 or MISTAKE == "early-clear" else None
    for x, column in enumerate(board if n else ()):
        for y, color in enumerate(column):
            for g in (-1, 1) if MISTAKE == "left-first" else (1, -1):
                if not 0 <= x + g < 5:
                    continue
                if MISTAKE == "no-equal-swap" and board[x + g][y : y + 1] == (color,):
                    continue
                if (rest := solve(play(board, x, y, g), n - 1)) is not None:
                    return [f"{x} {y} {g}", *rest]
    return None


numbers = iter(map(int, sys.stdin.read().split()))
for n in numbers:
    start = tuple(tuple(iter(numbers.__next__, 0)) for _ in range(5))
    print("\n".join(solve(start, n) or ["-1"]))
