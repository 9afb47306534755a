"""What can go wrong with a screenshot: it is cut, covered along an edge, turned or gray."""

from collections.abc import Sequence

import numpy as np
from PIL import ImageDraw
from PIL.Image import Resampling, Transpose

from tilefall.vision.geometry import Matrix, pitch, project, shift
from tilefall.vision.signals import Mishap
from training.reader.drawing import interface
from training.reader.drawing.dice import Dice
from training.reader.drawing.palettes import any_color
from training.reader.drawing.truth import Drawing

_READABLE, _TRACE = 0.6, 0.2  # shares of a cell that remain
_COLORFUL = 25  # levels between a pixel's strongest and weakest channel


def crop_closely(drawing: Drawing, dice: Dice) -> None:
    """Crop to about the board, as a user would. No tile is lost, but some may be trimmed."""
    rows, columns = drawing.kinds.shape
    top = dice.one_of(0, 0, int(drawing.tiles.any(axis=1).argmax()))
    loosest = dice.one_of(0.15, 0.6, 1.5)
    spare = [dice.uniform(-0.12, loosest) for _ in range(4)]
    first = project(drawing.lattice, -spare[0], top - spare[1]).clip(0)
    last = project(drawing.lattice, columns + spare[2], rows + spare[3]).clip(0, drawing.image.size)
    _crop(drawing, (*first, *last))


def cut(drawing: Drawing, dice: Dice) -> None:
    """Lose one side of the stack, beyond the picture's edge or under a bar."""
    side = dice.randrange(4)  # left, top, right or bottom
    axis = side % 2
    used = np.flatnonzero(drawing.tiles.any(axis=axis))
    depth = min(dice.uniform(0.45, dice.one_of(1.5, 4)), 0.6 * (used[-1] + 1 - used[0]))
    line = used[0] + depth if side < 2 else used[-1] + 1 - depth
    at = round(project(drawing.lattice, line, line)[axis])
    kept, gone = [0, 0, *drawing.image.size], [0, 0, *drawing.image.size]
    kept[side] = gone[(side + 2) % 4] = at

    starts = np.arange(drawing.kinds.shape[1 - axis])
    remains = np.expand_dims(starts + 1 - line if side < 2 else line - starts, axis)
    damaged = drawing.tiles & (remains < _READABLE)
    drawing.unreadable |= damaged & (remains > -0.5)  # of those further out, nothing can be known
    drawing.lost |= remains < _TRACE
    if damaged.any():
        drawing.mishaps.add(Mishap.CUT)
    if dice.chance(0.6):
        _crop(drawing, kept)
        return
    ImageDraw.Draw(drawing.image).rectangle(gone, any_color(dice))
    if dice.chance(0.6):
        left, top, right, bottom = gone
        interface.clutter(
            drawing.image, dice, (left, top, right, bottom), pitch(drawing.lattice)[0]
        )


def _crop(drawing: Drawing, box: Sequence[float]) -> None:
    left, top, right, bottom = map(round, box)
    drawing.image = drawing.image.crop((left, top, right, bottom))
    drawing.lattice = shift(-left, -top) @ drawing.lattice


def turn(drawing: Drawing, dice: Dice) -> None:
    quarters = drawing.quarters = dice.one_of(1, 2, 2, 3)
    drawing.mishaps.add(Mishap.UPSIDE_DOWN if quarters == 2 else Mishap.SIDEWAYS)
    drawing.has_walls &= quarters == 2
    for _ in range(quarters):
        of_pixels = _quarter_turn(drawing.image.width)
        of_cells = _quarter_turn(drawing.kinds.shape[1])
        drawing.image = drawing.image.transpose(Transpose.ROTATE_90)
        drawing.lattice = of_pixels @ drawing.lattice @ np.linalg.inv(of_cells)
        if drawing.miniature is not None:
            drawing.miniature = project(of_cells, *drawing.miniature)
        for name in "kinds", "unreadable", "lost", "selected", "touched":
            setattr(drawing, name, np.rot90(getattr(drawing, name)))


def _quarter_turn(width: int) -> Matrix:
    """Counterclockwise."""
    return np.array([[0, 1, 0], [-1, 0, width], [0, 0, 1]], float)


def turn_gray(drawing: Drawing) -> None:
    sample = np.asarray(drawing.image.resize((48, 48), Resampling.NEAREST))
    if np.ptp(sample, axis=2).max() > _COLORFUL:
        drawing.mishaps.add(Mishap.GRAY)
    drawing.image = drawing.image.convert("L").convert("RGB")
