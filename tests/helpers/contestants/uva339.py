"""A contestant's UVa 339 program. Its arguments, if any, name mistakes to make."""

import sys

MISTAKES = sys.argv[1:]
NEIGHBORS = [(0, 1), (1, 0), (0, -1), (-1, 0)]
if "diagonal" in MISTAKES:
    NEIGHBORS += [(1, 1), (-1, -1)]


def flood(grid, row, column, color, found):
    if grid.get((row, column)) == color and (row, column) not in found:
        found.add((row, column))
        for dr, dc in NEIGHBORS:
            flood(grid, row + dr, column + dc, color, found)
    return found


def settle(grid, height, width):
    columns = [
        [grid[row, column] for row in range(1, height + 1) if (row, column) in grid]
        for column in range(1, width + 1)
    ]
    at = 0
    while at < len(columns):
        if columns[at] or "never-close" in MISTAKES:
            at += 1
        else:
            del columns[at]
            if "close-by-one" in MISTAKES:
                at += 1
    return {(r, c): tile for c, tiles in enumerate(columns, 1) for r, tile in enumerate(tiles, 1)}


numbers = iter(map(int, sys.stdin.read().split()))
game = 0
while (height := next(numbers, 0)) and (width := next(numbers, 0)):
    rows = range(height, 0, -1) if "upside-down" in MISTAKES else range(1, height + 1)
    grid = {(row, column): next(numbers, 0) for row in rows for column in range(1, width + 1)}
    if "zero-is-empty" in MISTAKES:
        grid = {cell: color for cell, color in grid.items() if color}
    while (pick := (next(numbers, 0), next(numbers, 0))) != (0, 0):
        if 0 in pick and "stop-at-zero" in MISTAKES:
            break
        if "clamp" in MISTAKES:
            pick = min(pick[0], height), min(pick[1], width)
        if "stop-at-bad-pick" in MISTAKES and pick not in grid:
            while (next(numbers), next(numbers)) != (0, 0):
                pass
            break
        smallest = 1 if "lone-tiles-go" in MISTAKES else 2
        if pick in grid and len(group := flood(grid, *pick, grid[pick], set())) >= smallest:
            grid = settle({cell: grid[cell] for cell in grid.keys() - group}, height, width)
            if not grid and "stop-at-win" in MISTAKES:
                break
    game = 1 if "always-grid-1" in MISTAKES else game + 1
    if game > 1:
        print()
    print(f"Grid {game}.")
    if "no-empty-rows" in MISTAKES:
        height = max(grid, default=(0, 0), key=lambda cell: cell[0])[0]
    if grid:
        for row in range(height, 0, -1):
            print("   ", *(grid.get((row, column), " ") for column in range(1, width + 1)))
    else:
        print("    Game Won")
if "blank-line-at-the-end" in MISTAKES:
    print()
