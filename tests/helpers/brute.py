"""SameGame's relatives written again, sharing nothing with the package, and searched unpruned."""

import functools
from collections import Counter


def successors(columns, smallest, closes):
    """For each move, the size of its group and the columns after it."""
    left = {(x, y) for x, column in enumerate(columns) for y in range(len(column))}
    while left:
        group = [left.pop()]
        for x, y in group:  # it grows meanwhile
            for a, b in (x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1):
                if (a, b) in left and columns[a][b] == columns[x][y]:
                    left.remove((a, b))
                    group.append((a, b))
        if len(group) >= smallest:
            after = list(columns)
            for x, y in sorted(group, reverse=True):
                after[x] = after[x][:y] + after[x][y + 1 :]
            if closes == "left":
                after.sort(key=lambda column: not column)
            elif closes == "right":
                after.sort(key=bool)
            yield len(group), tuple(after)


def fewest_moves(columns, smallest=1, closes="none"):
    """Breadth first through every position. None if the board cannot be cleared."""
    layer = {tuple(columns)}
    moves = 0
    while layer and all(any(position) for position in layer):  # none is cleared
        layer = {after for each in layer for _, after in successors(each, smallest, closes)}
        moves += 1
    return moves if layer else None


def best_score(columns, points, ending, smallest, closes, penalty="none"):
    @functools.cache
    def best(columns):
        scores = [points(n) + best(after) for n, after in successors(columns, smallest, closes)]
        if scores:
            return max(scores)
        counts = Counter("".join(columns)).values()
        charged = {"none": [], "colors": counts, "total": [sum(counts)]}[penalty]
        return ending(sum(counts)) - sum((n - 2) ** 2 for n in charged if n)

    return best(tuple(columns))
