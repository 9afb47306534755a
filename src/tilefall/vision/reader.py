"""The steps from a picture's pixels to a board and its doubts."""

import json
from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np

from tilefall.errors import InputError
from tilefall.vision import checks
from tilefall.vision.checks import Check
from tilefall.vision.compass import turn_evidence
from tilefall.vision.finding import find_boards
from tilefall.vision.geometry import corners, pitch, scaling, shift
from tilefall.vision.image import Image
from tilefall.vision.kinds import sort_kinds
from tilefall.vision.letters import MAX_COLORS, letters
from tilefall.vision.networks import Networks
from tilefall.vision.sides import find_sides
from tilefall.vision.signals import Mishap
from tilefall.vision.stack import MOST_CELLS, Stack, read_grid, read_stack
from tilefall.vision.values import Box, Cell, Doubt, Hints, NoGridError, Reading, Size
from tilefall.vision.weights import load_weights

THRESHOLDS = Path(__file__).with_name("thresholds.json")  # from training/reader/calibrate.py
_SMALLEST_CELL = 3  # pixels
_FEWEST_TILES = 3
_NO_BOARD_ODDS = 2.0  # beyond these, not even a doubted reading is given
_RIVAL_PITCH = 0.7  # a second board with smaller cells than this share is a miniature
_NAMED_CELLS = 8
_NO_GRID = "found no grid of tiles in the picture"


class Sighting(NamedTuple):
    """What the networks saw. All that follows from it is quick, and depends on the game."""

    stack: Stack
    evidence: dict[Mishap, float]  # of mishaps, from beyond the stack
    has_rival: bool = False  # whether another board could be the one that is meant
    is_framed: bool = False  # whether the user has said where the grid is


class Findings(NamedTuple):
    """A board, before its checks are held to their thresholds."""

    rows: tuple[str, ...]
    window_columns: range
    window_rows: range
    checks: list[Check]


@cache
def shipped_networks() -> Networks:
    return Networks(load_weights())


def read_image(
    image: Image,
    game: Hints,
    *,
    size: Size | None = None,
    colors: int | None = None,
    is_cropped: bool = False,
) -> Reading:
    """The board in a picture.

    `size` is the board's columns and rows, empty ones included, and `colors` the most colors that
    it has. An image that `is_cropped` and has a `size` is exactly the grid.
    """
    if size and (min(size) < 1 or size[0] * size[1] > MOST_CELLS):
        raise InputError(f"the size must be from 1 to {MOST_CELLS:,} cells")
    if colors is not None and not 1 <= colors <= MAX_COLORS:
        raise InputError(f"the number of colors must be from 1 to {MAX_COLORS}")
    if size and is_cropped:
        sighting = _look_at_grid(image, shipped_networks(), size)
    else:
        sighting = look(image, shipped_networks(), game, size)

    found = interpret(sighting, game, size, colors)
    lattice = sighting.stack.lattice @ shift(found.window_columns.start, found.window_rows.start)
    outline = corners(image.to_picture @ lattice, len(found.rows[0]), len(found.rows))
    left, _, right, _ = sighting.stack.edges
    return Reading(
        rows=found.rows,
        lattice=lattice,
        box=_box_around(outline),
        room=float(right - left),
        doubts=_doubts(found, json.loads(THRESHOLDS.read_bytes())),
    )


def look(image: Image, networks: Networks, game: Hints, size: Size | None = None) -> Sighting:
    """The stack that covers the most pixels."""
    width = 0 if game.closes == "left" else (size or game.sizes[0])[0]
    read = (read_stack(image, networks, fit, width) for fit in find_boards(image, networks))
    stacks = [stack for stack in read if stack and stack.tiles.sum() >= _FEWEST_TILES]
    stacks.sort(key=lambda stack: stack.mishaps[Mishap.NO_BOARD])
    if not stacks or stacks[0].mishaps[Mishap.NO_BOARD] > _NO_BOARD_ODDS:
        raise NoGridError(_NO_GRID)
    likely = [stack for stack in stacks if stack.mishaps[Mishap.NO_BOARD] < 0] or stacks[:1]
    best = max(likely, key=lambda stack: stack.tiles.sum() * _cell_side(stack) ** 2)
    has_rival = any(_is_rival(stack, best) for stack in likely)
    return Sighting(best, turn_evidence(image, networks), has_rival)


def _look_at_grid(image: Image, networks: Networks, size: Size) -> Sighting:
    lattice = scaling(image.width / size[0], image.height / size[1])
    if min(pitch(lattice)) < _SMALLEST_CELL:
        raise InputError("the crop is too small for that many cells")
    stack = read_grid(image, networks, lattice, size)
    if not stack.tiles.any():
        raise InputError("found no tiles in that part of the picture")
    return Sighting(stack, {}, is_framed=True)


def _cell_side(stack: Stack) -> float:
    return float(np.mean(pitch(stack.lattice, stack.columns.start, stack.rows.stop)))


def _is_rival(stack: Stack, best: Stack) -> bool:
    if len(stack.rows) == 1:  # far more often a toolbar than a second board
        return False
    if _cell_side(stack) < _RIVAL_PITCH * _cell_side(best):
        return False
    is_in_same_place = np.allclose(stack.outline, best.outline, atol=_cell_side(best) / 2)
    return not (is_in_same_place and stack.tiles.sum() == best.tiles.sum())


def interpret(
    sighting: Sighting, game: Hints, size: Size | None = None, colors: int | None = None
) -> Findings:
    stack = sighting.stack
    kinds = sort_kinds(stack, colors)
    if kinds.labels.max() >= MAX_COLORS:
        raise NoGridError(_NO_GRID)
    made = [*checks.tile_checks(stack, game), *checks.kind_checks(stack, game, kinds)]

    floor = stack.rows.stop
    rows = range(floor - size[1], floor) if size else stack.rows
    if sighting.is_framed:
        left, _, right, _ = np.rint(stack.edges).astype(int)
        columns = range(left, right)
    else:
        columns, odds = find_sides(stack, game, size and size[0])
        made = [
            *checks.mishap_checks(stack, sighting.evidence, game, size),
            checks.rule("rival", checks.GRID, sighting.has_rival),
            checks.rule("size", checks.GRID, not stack.fits_in(columns, rows)),
            Check("sides", checks.SIDES, np.array(odds)),
            *made,
        ]

    names = np.array(letters(stack.patches(), kinds.labels))[kinds.labels]
    board = dict(zip(map(tuple, np.argwhere(stack.tiles).tolist()), names, strict=True))
    text = tuple("".join(board.get((row, column), ".") for column in columns) for row in rows)
    return Findings(text, columns, rows, made)


def _box_around(outline: np.ndarray) -> Box:
    """The upright box around some points. In a photograph it is larger than the board."""
    points = outline.round().astype(int)
    return Box(*points.min(axis=1).tolist(), *np.ptp(points, axis=1).tolist())


def _doubts(found: Findings, thresholds: dict[str, float]) -> tuple[Doubt, ...]:
    """One for each thing that is in doubt. A cell outside the board gives the nearest inside."""
    columns, rows = found.window_columns, found.window_rows
    failed: dict[str, set[Cell]] = {}
    for check in found.checks:
        is_failed = check.odds < thresholds.get(check.name, 0)
        if not is_failed.any():
            continue
        cells = failed.setdefault(check.doubt, set())
        if is_failed.ndim:
            down, across = np.nonzero(is_failed)
            xs = np.clip(across - columns.start, 0, len(columns) - 1)
            ys = np.clip(rows[-1] - down, 0, len(rows) - 1)
            cells.update(zip(xs.tolist(), ys.tolist(), strict=True))
    return tuple(_doubt(what, tuple(sorted(cells))) for what, cells in failed.items())


def _doubt(what: str, cells: tuple[Cell, ...]) -> Doubt:
    named = ", ".join(map(str, cells[:_NAMED_CELLS]))
    if len(cells) > _NAMED_CELLS:
        named += f" and {len(cells) - _NAMED_CELLS} more"
    return Doubt(f"unsure {what} {named}".strip(), cells)
