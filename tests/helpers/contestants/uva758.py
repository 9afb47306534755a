"""A contestant's UVa 758 program. Its argument, if any, names a mistake to make."""

import sys

MISTAKE = sys.argv[1] if len(sys.argv) > 1 else None


def largest(columns):
    tiles = {(x, y): color for x, column in enumerate(columns) for y, color in enumerate(column)}
    best = []
    orders = {"lowest-first": lambda c: c[::-1], "highest-first": lambda c: (c[0], -c[1])}
    for start in sorted(tiles, key=orders.get(MISTAKE)):
        color = tiles.pop(start, None)
        group = [start]
        for x, y in group if color else ():
            for cell in (x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1):
                if tiles.get(cell) == color:
                    del tiles[cell]
                    group.append(cell)
        best = max(best, group, key=len)
    return best


count, *rows = sys.stdin.read().split()
score = 0
for game in range(int(count)):
    columns = list(zip(*rows[game * 10 : game * 10 + 10][::-1], strict=True))
    if game > 0:
        print()
    print(f"Game {game + 1}:\n")
    if MISTAKE != "score-kept":
        score = 0
    move = 0
    while len(group := largest(columns)) > 1:
        x, y = min(group, key=lambda cell: cell[::-1] if MISTAKE == "lowest-names" else cell)
        move += 1
        points = (len(group) - 2) ** 2
        score += points
        print(f"Move {move} at ({y + 1},{x + 1}): removed {len(group)} balls", end=" ")
        print(f"of color {columns[x][y]}, got {points} points.")
        columns = [
            [color for j, color in enumerate(column) if (i, j) not in group]
            for i, column in enumerate(columns)
        ]
        columns = [
            column
            for i, column in enumerate(columns)
            if column
            or MISTAKE == "never-close"
            or (MISTAKE == "close-by-one" and [] in columns[:i])
        ]
    if not any(columns) and MISTAKE != "no-bonus":
        score += 1000
    left = sum(map(len, columns))
    balls = "ball" if left == 1 and MISTAKE == "one-ball" else "balls"
    if move or MISTAKE != "silent-without-moves":
        print(f"Final score: {score}, with {left} {balls} remaining.")
