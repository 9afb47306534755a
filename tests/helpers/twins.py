"""Whether two boards are twins, by trying each shift, mirror and recoloring."""

from itertools import permutations

from tilefall.core.board import cells


def are_twins(a, b):
    if len(a.colors) != len(b.colors):
        return False
    wanted = {cell: b[cell] for cell in cells(b)}
    reach = a.width + b.width
    return any(
        {(side * x + shift, y): colors[a.colors.index(a[x, y])] for x, y in cells(a)} == wanted
        for colors in permutations(b.colors)
        for side in (1, -1)
        for shift in range(-reach, reach + 1)
    )
