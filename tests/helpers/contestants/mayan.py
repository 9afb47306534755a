"""A contestant's NOIP Mayan program. Its arguments, if any, name mistakes to make."""

import sys
from functools import cache
from itertools import islice

MISTAKES = sys.argv[1:]


def runs(board):
    tiles = {(x, y): color for x, column in enumerate(board) for y, color in enumerate(column)}
    for (x, y), color in tiles.items():
        for dx, dy in (1, 0), (0, 1):
            run = [(x, y)]
            while tiles.get(after := (run[-1][0] + dx, run[-1][1] + dy)) == color:
                run.append(after)
            if "runs-of-three" in MISTAKES and tiles.get((x - dx, y - dy)) == color:
                continue
            if len(run) >= 3:
                yield run[:3] if "runs-of-three" in MISTAKES else run


def color_of(board, run):
    return board[run[0][0]][run[0][1]]


def play(board, x, y, g):
    board = [list(column) for column in board]
    if y < len(board[x + g]):
        board[x][y], board[x + g][y] = board[x + g][y], board[x][y]
    else:
        board[x + g].append(board[x].pop(y))
    rounds = 0
    while found := list(runs(board)):
        gone = set()
        for run in found:
            if "one-color" in MISTAKES and color_of(board, run) != color_of(board, found[0]):
                continue
            if "one-run-at-a-time" not in MISTAKES or gone.isdisjoint(run):
                gone |= set(run)
        board = [
            [c for j, c in enumerate(col) if (i, j) not in gone] for i, col in enumerate(board)
        ]
        rounds += 1
        if "no-cascade" in MISTAKES or ("one-cascade" in MISTAKES and rounds == 2):
            break
    return tuple(map(tuple, board))


@cache
def solve(board, n):
    if not any(board):
        return [] if n == 0 or "early-clear" in MISTAKES else None
    tiles = [(x, y) for x, column in enumerate(board if n else ()) for y in range(len(column))]
    for x, y in sorted(tiles, key=lambda tile: tile[::-1] if "y-first" in MISTAKES else tile):
        for g in (-1, 1) if "left-first" in MISTAKES else (1, -1):
            if not 0 <= x + g < 5 or (g < 0 and "never-left" in MISTAKES):
                continue
            if "no-equal-swap" in MISTAKES and board[x + g][y : y + 1] == (board[x][y],):
                continue
            if (rest := solve(play(board, x, y, g), n - 1)) is not None:
                return [f"{x} {y} {g}", *rest]
    return None


def column():
    return tuple(islice(iter(numbers.__next__, 0), 7 if "seven-numbers" in MISTAKES else None))


numbers = iter(map(int, sys.stdin.read().split()))
for n in numbers:
    print("\n".join(solve(tuple(column() for _ in range(5)), n) or ["-1"]))
