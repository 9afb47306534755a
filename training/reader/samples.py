"""From drawings to batches: the views that each network gets, with their labels."""

import math
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor

from tilefall.vision import signals
from tilefall.vision.geometry import Matrix, pitch, project, scaling, shift
from tilefall.vision.signals import CELL, FINDER_PITCH, STRIDE, Mishap
from training.reader.drawing.boards import EMPTY
from training.reader.drawing.dice import Dice
from training.reader.drawing.pictures import draw
from training.reader.drawing.truth import Drawing
from training.reader.resampling import resample

POOL = 600  # drawings kept, so that the views of one are far apart
VIEWS = 7  # of each drawing, on average; a drawing costs more than a view
FINDER_SIDE, FINDER_BATCH = 160, 16
COMPASS_SIDE, COMPASS_BATCH = 144, 24
READER_BATCH = 2600  # cells
# A window's sides are rounded up to these, since each new shape of batch is compiled anew.
WINDOW_SIDES = 7, 9, 11, 13, 15, 18, 22
LONGEST_WINDOW = 28
_MISFITS = 0.04  # the share of the reader's views whose lattice is wrong


class FinderBatch(NamedTuple):
    pixels: Tensor
    places: Tensor  # of each spot: its column and row on the lattice, as fractions
    tiles: Tensor  # whether each spot is in a tile's cell
    counts: Tensor  # whether it is judged


class ReaderBatch(NamedTuple):
    pixels: Tensor
    kinds: Tensor
    unreadable: Tensor
    selected: Tensor
    touched: Tensor
    walls: Tensor  # left and right
    mishaps: Tensor
    fits: Tensor  # whether the lattice is right; if not, only the mishaps are judged


class CompassBatch(NamedTuple):
    pixels: Tensor
    quarters: Tensor  # turns counterclockwise


class Window(NamedTuple):
    """Some cells of a drawing's lattice."""

    left: int
    top: int
    columns: int
    rows: int


class Pool:
    """Recent drawings. Their seeds are texts, which no seed of a score can equal."""

    def __init__(self, first: int) -> None:
        self.drawn = first
        self.dice = Dice(f"views {first}")
        self._drawings: list[Drawing] = []

    def pick(self) -> Drawing:
        if (
            self.dice.chance(1 / VIEWS if len(self._drawings) >= POOL else 0.5)
            or not self._drawings
        ):
            self._drawings.append(draw(f"training {self.drawn}"))
            self.drawn += 1
            del self._drawings[:-POOL]
        return self.dice.choice(self._drawings)


def finder_batches(pool: Pool) -> Iterator[FinderBatch]:
    while True:
        views = [finder_view(pool.pick(), pool.dice) for _ in range(FINDER_BATCH)]
        yield FinderBatch(*_stacked(views, pool.dice))


def compass_batches(pool: Pool) -> Iterator[CompassBatch]:
    while True:
        views = [compass_view(pool.pick(), pool.dice) for _ in range(COMPASS_BATCH)]
        yield CompassBatch(*_stacked(views, pool.dice))


def reader_batches(pool: Pool, cells: int = READER_BATCH) -> Iterator[ReaderBatch]:
    """Windows of one shape wait until they fill a batch."""
    waiting: dict[tuple[int, int], list[tuple[np.ndarray, ...]]] = {}
    while True:
        drawing = pool.pick()
        window = choose_window(drawing, pool.dice)
        views = waiting.setdefault(window[2:], [])
        views.append(reader_view(drawing, window, pool.dice))
        if len(views) * window.columns * window.rows >= cells:
            yield ReaderBatch(*_stacked(waiting.pop(window[2:]), pool.dice))


def _stacked(views: list[tuple[np.ndarray, ...]], dice: Dice) -> list[Tensor]:
    """Tensors of views whose first part is pixels. Each view gets colors of its own."""
    pixels, *labels = (torch.from_numpy(np.stack(part)) for part in zip(*views, strict=True))
    matrices = np.stack([_recoloring(dice) @ signals.INPUT_MATRIX for _ in views])
    offset = torch.from_numpy(signals.INPUT_OFFSET)
    inputs = torch.baddbmm(offset, pixels.flatten(1, 2).float(), torch.from_numpy(matrices))
    return [inputs.view(pixels.shape), *labels]


def _recoloring(dice: Dice) -> np.ndarray:
    order = dice.sample(range(3), 3) if dice.chance(0.6) else range(3)
    matrix = np.eye(4, dtype=np.float32)[[*order, 3]]
    matrix[:3] *= dice.uniform(0.8, 1.1)
    return matrix


def finder_view(drawing: Drawing, dice: Dice) -> tuple[np.ndarray, ...]:
    """A square of the picture at any scale, or straightened and at about the best scale."""
    rows, columns = drawing.kinds.shape
    if dice.chance(0.5):
        view = drawing.lattice @ scaling(
            *(dice.log_uniform(0.88, 1.14) / FINDER_PITCH for _ in "xy")
        )
    else:
        unit = math.sqrt(math.prod(pitch(drawing.lattice, columns / 2, rows / 2)))
        view = scaling(*(unit / dice.log_uniform(*signals.FINDER_PITCHES),) * 2)
    to_view = np.linalg.inv(view)
    middle = np.array([dice.uniform(0.15, 0.85) * side for side in drawing.image.size])
    if drawing.tiles.any() and dice.chance(0.6):
        row, column = dice.choice(np.argwhere(drawing.tiles).tolist())
        middle = project(drawing.lattice, column + dice.gauss(0.5, 1), row + dice.gauss(0, 1))
    view = view @ shift(*project(to_view, *middle) - FINDER_SIDE / 2)
    pixels = resample(drawing.image, view, FINDER_SIDE, FINDER_SIDE)

    spots = np.arange(STRIDE / 2, FINDER_SIDE, STRIDE)
    across, down = project(np.linalg.inv(drawing.lattice) @ view, spots, spots[:, None])
    cells = (
        (at.clip(-1, count) + 1).astype(int) for at, count in ((down, rows), (across, columns))
    )
    bordered = np.zeros((rows + 2, columns + 2), bool)
    bordered[1:-1, 1:-1] = drawing.tiles
    tiles = bordered[tuple(cells)] & (pixels[STRIDE // 2 :: STRIDE, STRIDE // 2 :: STRIDE, 3] > 0)
    counts = np.ones_like(tiles)
    if drawing.miniature is not None:  # seen alone, it is as good a board as any
        xs, ys = drawing.miniature
        counts = (across < xs.min()) | (across > xs.max()) | (down < ys.min()) | (down > ys.max())
    places = np.stack([across, down], axis=-1).astype(np.float32)
    if dice.chance(0.5):
        return (
            pixels[:, ::-1],
            places[:, ::-1] * np.array([-1, 1], np.float32),
            tiles[:, ::-1],
            counts[:, ::-1],
        )
    return pixels, places, tiles, counts


def compass_view(drawing: Drawing, dice: Dice) -> tuple[np.ndarray, ...]:
    """A square of the picture, most often from its top or its bottom, where the text is."""
    width, height = drawing.image.size
    step = dice.log_uniform(0.8, 2.4)
    side = step * COMPASS_SIDE
    left = dice.uniform(-0.1 * side, width - 0.9 * side)
    top = dice.one_of(0, height - side, dice.uniform(0, height - side)) + dice.gauss(0, side / 10)
    pixels = resample(drawing.image, scaling(step, step, left, top), COMPASS_SIDE, COMPASS_SIDE)
    quarters = dice.randrange(4)
    return np.rot90(pixels, quarters), np.array((drawing.quarters + quarters) % 4)


def choose_window(drawing: Drawing, dice: Dice) -> Window:
    """The stack and some cells around it, often as far as the board's sides."""
    tiles = drawing.tiles if drawing.tiles.any() else np.ones_like(drawing.tiles)
    to_cells = np.linalg.inv(drawing.lattice)
    width, height = drawing.image.size
    edges = project(to_cells, np.array([0, width, 0, width]), np.array([0, 0, height, height]))
    spans = []
    for axis in 0, 1:
        used = np.flatnonzero(tiles.any(axis=axis))
        first, stop = used[0], used[-1] + 1
        if axis == 0 and dice.chance(0.6):
            first, stop = max(0, first - 8), min(tiles.shape[1], stop + 8)
        first = max(first - dice.one_of(1, 2, 2, 3), math.floor(edges[axis].min() - 0.5))
        stop = min(stop + dice.one_of(1, 2, 2, 3), math.ceil(edges[axis].max() + 0.5))
        length = next((side for side in WINDOW_SIDES if side >= stop - first), LONGEST_WINDOW)
        spare = length - (stop - first)
        spans.append((int(first - dice.randint(*sorted((0, spare)))), length))
    (left, columns), (top, rows) = spans
    return Window(left, top, columns, rows)


def _error(dice: Dice, window: Window, fits: bool) -> Matrix:
    """How far the finder's lattice is from the true one, in cells."""
    spread = dice.one_of(0.01, 0.03, 0.06)
    slips = [dice.gauss(0, spread) for _ in "xy"]
    scales = [1 + 2 * dice.gauss(0, spread) / side for side in window[2:]]
    if not fits:
        is_shifted, factor = dice.chance(0.4), dice.one_of(0.5, 2, 2 / 3, 1.5, 0.8, 1.25)
        for axis in dice.one_of([0], [1], [0, 1]):
            slips[axis] = dice.uniform(0.33, 0.67) if is_shifted else 0
            scales[axis] = 1 if is_shifted else factor
    x, y = window.columns // 2, window.rows // 2
    return scaling(scales[0], scales[1], x + slips[0], y + slips[1]) @ shift(-x, -y)


def reader_view(drawing: Drawing, window: Window, dice: Dice) -> tuple[np.ndarray, ...]:
    fits = not dice.chance(_MISFITS)
    lattice = drawing.lattice @ shift(window.left, window.top) @ _error(dice, window, fits)
    view = lattice @ scaling(1 / CELL, 1 / CELL)
    pixels = resample(drawing.image, view, window.columns * CELL, window.rows * CELL)

    walls = np.zeros((*drawing.kinds.shape, 2), bool)
    walls[:, 0, 0] = walls[:, -1, 1] = drawing.has_walls
    walls &= ~drawing.lost[..., None]
    kinds = _in_window(np.where(drawing.tiles, drawing.kinds, EMPTY), window, EMPTY)
    masks = drawing.unreadable, drawing.selected, drawing.touched, walls
    mishaps = np.array([mishap in drawing.mishaps for mishap in Mishap], np.float32)
    if not fits:
        mishaps[Mishap.NO_BOARD] = 1
    parts = [pixels, kinds, *(_in_window(mask, window, False) for mask in masks)]
    if dice.chance(0.5):
        parts = [part[:, ::-1] for part in parts]
        parts[-1] = parts[-1][..., ::-1]  # the left wall is now the right
    return *parts, mishaps, np.array(fits)


def _in_window(cells: np.ndarray, window: Window, outside: int) -> np.ndarray:
    part = np.full((window.rows, window.columns, *cells.shape[2:]), outside, cells.dtype)
    top, left = max(0, window.top), max(0, window.left)
    shown = cells[
        top : max(0, window.top + window.rows), left : max(0, window.left + window.columns)
    ]
    part[top - window.top :, left - window.left :][: shown.shape[0], : shown.shape[1]] = shown
    return part
