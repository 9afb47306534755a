"""A contestant's UVa 758 program. Its arguments, if any, name mistakes to make."""

import sys

MISTAKES = sys.argv[1:]


def largest(columns):
    tiles = {(x, y): color for x, column in enumerate(columns) for y, color in enumerate(column)}
    best = []
    orders = {"lowest-first": lambda c: c[::-1], "highest-first": lambda c: (c[0], -c[1])}
    order = next((orders[name] for name in MISTAKES if name in orders), None)
    for start in sorted(tiles, key=order):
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
    if "score-kept" not in MISTAKES:
        score = 0
    move = 0
    while len(group := largest(columns)) > 1:
        x, y = min(group, key=lambda cell: cell[::-1] if "lowest-names" in MISTAKES else cell)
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
            or "never-close" in MISTAKES
            or ("close-by-one" in MISTAKES and [] in columns[:i])
        ]
    if not any(columns) and "no-bonus" not in MISTAKES:
        score += 1000
    left = sum(map(len, columns))
    balls = "ball" if left == 1 and "one-ball" in MISTAKES else "balls"
    if move or "silent-without-moves" not in MISTAKES:
        print(f"Final score: {score}, with {left} {balls} remaining.")
