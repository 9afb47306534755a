"""Turn `rank_moves` into a training set for a model that plays Former, and save it with NumPy.

    python examples/training_set.py [FILE.npz] [GAMES]

boards  (positions, height, width): 0 for an empty cell and a color from 1, with row 0 at the bottom
costs   the same shape: how many more moves the game takes after a tap there than after the best
        tap, or -1 for an empty cell
values  (positions,): the fewest moves that clear the board
"""

import random
import sys

import numpy as np

import tilefall

WIDTH, HEIGHT = 5, 5
COLORS = "abcd"

path = sys.argv[1] if len(sys.argv) > 1 else "former.npz"
games = int(sys.argv[2]) if len(sys.argv) > 2 else 20
rng = random.Random(1)
boards, costs, values = [], [], []
for puzzle in tilefall.generate("former", size=(WIDTH, HEIGHT), random=True, count=games, seed=1):
    board = puzzle.board
    while ranked := tilefall.rank_moves(board):
        if all(each.proven for each in ranked):
            cells = np.zeros((HEIGHT, WIDTH), np.int8)
            for x, column in enumerate(board.columns):
                cells[: len(column), x] = [COLORS.index(color) + 1 for color in column]
            cost = np.full_like(cells, -1)
            for each in ranked:
                removal = tilefall.steps(board, each.move)[0]
                for x, y in removal.cells:  # any tile of a group makes the same move
                    cost[y, x] = each.result - ranked[0].result
            boards.append(cells)
            costs.append(cost)
            values.append(ranked[0].result)
        # Some worse moves too, so that the model also learns the positions that mistakes lead to.
        chosen = rng.choice(ranked) if rng.random() < 0.3 else ranked[0]
        board = tilefall.play(board, chosen.move)

np.savez_compressed(path, boards=boards, costs=costs, values=values)
print(f"{len(boards)} positions in {path}")
