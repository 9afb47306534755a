"""Positions: which kind of tile is in each cell."""

from typing import NamedTuple

import numpy as np

from training.reader.drawing.dice import Dice

EMPTY = -1
Cell = tuple[int, int]  # row from the top, and column


class Position(NamedTuple):
    kinds: np.ndarray  # by row from the top
    closes: str  # where columns slide when one empties: "left", "right" or "none"


def position(dice: Dice, is_puzzle: bool) -> Position:
    """A puzzle is a small stack with gaps, as in Mayan. Others are SameGame at any stage."""
    if is_puzzle:
        columns, rows, closes = dice.randint(5, 8), dice.randint(6, 12), "none"
    else:
        small = dice.randint(4, 12), dice.randint(4, 13)
        large = dice.randint(10, 22), dice.randint(8, 18)
        huge = dice.randint(18, 30), dice.randint(12, 22)
        columns, rows = dice.weighted({small: 15, large: 6, huge: 0.7})
        closes = dice.weighted({"left": 6, "right": 2, "none": 2})
    kinds = _dealt(dice, columns, rows)
    while True:
        heights = _towers(dice, columns, rows) if is_puzzle else _skyline(dice, columns, rows)
        if closes != "none":
            heights = heights[np.argsort(heights == 0, kind="stable")]
        if closes == "right":
            heights = heights[::-1]
        if heights.sum() >= 3:
            break
    kinds[np.arange(rows)[:, None] < rows - heights] = EMPTY
    return Position(kinds, closes)


def _dealt(dice: Dice, columns: int, rows: int) -> np.ndarray:
    arrays = dice.arrays()
    count = dice.weighted({2: 1, 3: 4, 4: 5, 5: 6, 6: 3, 7: 1.2, 8: 0.6, 9: 0.3, 10: 0.2})
    shares = arrays.dirichlet([dice.one_of(2, 30, 30, 30)] * count)
    kinds = arrays.choice(count, (rows, columns), p=shares)
    for _ in range(dice.one_of(0, 0, 0, 0, 1, 3)):  # some games deal larger groups
        neighbors = np.roll(kinds, 1, dice.randrange(2))
        kinds = np.where(arrays.random(kinds.shape) < 0.35, neighbors, kinds)
    return kinds


def _skyline(dice: Dice, columns: int, rows: int) -> np.ndarray:
    stage, arrays = dice.weighted({"full": 38, "begun": 14, "middle": 38, "end": 10}), dice.arrays()
    if stage == "full":
        return np.full(columns, rows)
    if stage == "begun":
        lost = arrays.integers(1, 4, columns) * (arrays.random(columns) < dice.uniform(0.1, 0.6))
        return rows - lost
    level = dice.uniform(0.3, 0.95) * rows if stage == "middle" else dice.uniform(0.8, 3)
    slope = np.linspace(0, dice.uniform(-0.9, 0.4) * level, columns)
    rough = arrays.normal(0, dice.uniform(0.4, 0.4 * level + 0.5), columns)
    heights = np.rint(level + slope + rough).clip(dice.chance(0.7), rows).astype(int)
    if dice.chance(0.55):
        heights[dice.randint(2, columns) :] = 0
    return heights


def _towers(dice: Dice, columns: int, rows: int) -> np.ndarray:
    if dice.chance(0.4):
        options = 0, 0, 1, 1, 2, dice.randint(1, rows), dice.randint(1, rows)
        return np.array(dice.choices(options, k=columns))
    peak, tallest = dice.uniform(1, columns - 2), dice.uniform(2, rows)
    heights = tallest * (1 - np.abs(np.arange(columns) - peak) / dice.uniform(1, 4.5))
    return np.rint(heights + dice.arrays().normal(0, 0.9, columns)).clip(0, rows).astype(int)


def tile_cells(kinds: np.ndarray) -> list[Cell]:
    return [(row, column) for row, column in np.argwhere(kinds != EMPTY).tolist()]


def neighbors(cell: Cell) -> list[Cell]:
    """The cells above, to the right, below and to the left."""
    row, column = cell
    return [(row - 1, column), (row, column + 1), (row + 1, column), (row, column - 1)]


def group(kinds: np.ndarray, start: Cell) -> set[Cell]:
    alike = {(row, column) for row, column in np.argwhere(kinds == kinds[start]).tolist()}
    found, waiting = {start}, [start]
    while waiting:
        fresh = alike.intersection(neighbors(waiting.pop())) - found
        found |= fresh
        waiting += sorted(fresh)
    return found
