"""The steps from a picture to a board and its doubts."""

from typing import NamedTuple

import numpy as np
from PIL import Image

from tilefall.vision.letters import MAX_COLORS, letters
from tilefall.vision.values import Box, Cell, Doubt, Hints, NoGridError, Reading
from training.reader.reading import checks
from training.reader.reading.checks import Check
from training.reader.reading.finding import find_boards
from training.reader.reading.geometry import corners, pitch, shift
from training.reader.reading.inference import Networks
from training.reader.reading.kinds import sort_kinds
from training.reader.reading.sides import find_sides
from training.reader.reading.signals import CELL, Mishap
from training.reader.reading.stack import Stack, read_stack

_FEWEST_TILES = 3
_NO_BOARD_ODDS = 2.0  # beyond these, not even a doubted reading is given
_RIVAL_PITCH = 0.7  # a second board with smaller cells than this share is a miniature
_NAMED_CELLS = 8
_NO_GRID = "found no grid of tiles in the picture"


class Findings(NamedTuple):
    reading: Reading
    margins: dict[str, float]  # by the name of each check; under 0 is a doubt


def read_picture(
    picture: Image.Image, networks: Networks, game: Hints, colors: int | None = None
) -> Findings:
    """The board in an RGB picture, with at most so many `colors`."""
    stack, has_rival = _best_stack(picture, networks, game)
    kinds = sort_kinds(stack.vectors[:, stack.tiles], colors)
    if kinds.labels.max() >= MAX_COLORS:
        raise NoGridError(_NO_GRID)
    sides = find_sides(stack, game)
    made = [
        *checks.mishap_checks(stack, game),
        checks.rule("rival", checks.GRID, has_rival),
        checks.rule("sides", checks.SIDES, not sides.is_sure),
        *checks.tile_checks(stack, game),
        *checks.kind_checks(stack, game, kinds),
    ]
    reading = Reading(
        rows=_rows(stack, sides.columns, kinds.labels),
        box=_box(stack, sides.columns),
        room=float(stack.edges[2] - stack.edges[0]),
        doubts=_doubts(made, sides.columns, stack.rows),
    )
    return Findings(reading, {check.name: float(check.margins.min()) for check in made})


def _best_stack(picture: Image.Image, networks: Networks, game: Hints) -> tuple[Stack, bool]:
    """The stack that covers the most pixels, and whether another could be the one meant."""
    width = 0 if game.closes == "left" else game.sizes[0][0]
    read = (read_stack(picture, networks, fit, width) for fit in find_boards(picture, networks))
    stacks = [stack for stack in read if stack and stack.tiles.sum() >= _FEWEST_TILES]
    stacks.sort(key=lambda stack: stack.mishaps[Mishap.NO_BOARD])
    if not stacks or stacks[0].mishaps[Mishap.NO_BOARD] > _NO_BOARD_ODDS:
        raise NoGridError(_NO_GRID)
    likely = [stack for stack in stacks if stack.mishaps[Mishap.NO_BOARD] < 0] or stacks[:1]
    best = max(likely, key=lambda stack: stack.tiles.sum() * _cell_side(stack) ** 2)
    rivals = (stack for stack in likely if not _is_same_stack(stack, best))
    return best, any(_cell_side(stack) > _RIVAL_PITCH * _cell_side(best) for stack in rivals)


def _cell_side(stack: Stack) -> float:
    return float(np.mean(pitch(stack.lattice, stack.columns.start, stack.rows.stop)))


def _is_same_stack(first: Stack, second: Stack) -> bool:
    boxes = [_box(stack, stack.columns) for stack in (first, second)]
    is_as_large = first.tiles.sum() == second.tiles.sum()
    return bool(is_as_large and np.allclose(boxes[0], boxes[1], atol=_cell_side(first) / 2))


def _rows(stack: Stack, columns: range, labels: np.ndarray) -> tuple[str, ...]:
    middles = stack.patches()[:, CELL // 4 : -CELL // 4, CELL // 4 : -CELL // 4].mean(axis=(1, 2))
    tints = [np.median(middles[labels == kind], axis=0) for kind in range(labels.max() + 1)]
    names = np.array(letters(np.array(tints)))[labels]
    board = dict(zip(map(tuple, np.argwhere(stack.tiles).tolist()), names, strict=True))
    return tuple("".join(board.get((row, at), ".") for at in columns) for row in stack.rows)


def _box(stack: Stack, columns: range) -> Box:
    """The upright box around the board, which in a photograph is larger than the board."""
    lattice = stack.lattice @ shift(columns.start, stack.rows.start)
    outline = corners(lattice, len(columns), len(stack.rows)).round().astype(int)
    return Box(*outline.min(axis=1).tolist(), *np.ptp(outline, axis=1).tolist())


def _doubts(made: list[Check], columns: range, rows: range) -> tuple[Doubt, ...]:
    """One for each thing that is in doubt. A cell outside the board gives the nearest inside."""
    failed: dict[str, set[Cell]] = {}
    for check in made:
        if check.margins.min() >= 0:
            continue
        cells = failed.setdefault(check.doubt, set())
        if check.margins.ndim:
            down, across = np.nonzero(check.margins < 0)
            xs = np.clip(across - columns.start, 0, len(columns) - 1)
            ys = np.clip(rows[-1] - down, 0, len(rows) - 1)
            cells.update(zip(xs.tolist(), ys.tolist(), strict=True))
    return tuple(_doubt(what, tuple(sorted(cells))) for what, cells in failed.items())


def _doubt(what: str, cells: tuple[Cell, ...]) -> Doubt:
    named = ", ".join(map(str, cells[:_NAMED_CELLS]))
    if len(cells) > _NAMED_CELLS:
        named += f" and {len(cells) - _NAMED_CELLS} more"
    return Doubt(f"unsure {what} {named}".strip(), cells)
