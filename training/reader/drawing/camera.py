"""A photograph of a screen: tilt, keystone, a bezel, moire, glare and noise."""

import math

import numpy as np
from PIL import Image, ImageOps
from PIL.Image import Resampling, Transform

from tilefall.vision.geometry import Matrix, corners, project, shift
from training.reader.drawing import scenery
from training.reader.drawing.dice import Dice
from training.reader.drawing.palettes import any_color
from training.reader.drawing.truth import Drawing

_BLINDING = 0.8  # the share of white at which glare hides a tile


def photograph(drawing: Drawing, dice: Dice) -> None:
    bezel = dice.randint(0, 22)
    screen = ImageOps.expand(drawing.image, bezel, (dice.one_of(10, 25, 60, 200),) * 3)
    pose = _pose(dice, *screen.size)
    outline = corners(pose, *screen.size)
    first, last = outline.min(axis=1), outline.max(axis=1)
    size = tuple(np.ceil(last - first).astype(int).tolist())
    pose = shift(*-first) @ pose
    back = np.linalg.inv(pose)
    terms = tuple((back / back[2, 2]).flat)[:8]
    image = scenery.backdrop(dice, size, any_color(dice), busy=0.25)
    mask = Image.new("L", screen.size, 255).transform(size, Transform.PERSPECTIVE, terms)
    image.paste(
        screen.transform(size, Transform.PERSPECTIVE, terms, Resampling.BILINEAR), mask=mask
    )
    drawing.lattice = pose @ shift(bezel, bezel) @ drawing.lattice
    drawing.is_photograph = True

    glare = _glare(dice, size)
    rows, columns = np.indices(drawing.kinds.shape) + 0.5
    x, y = project(drawing.lattice, columns, rows).astype(int)
    at_cells = glare[y.clip(0, size[1] - 1), x.clip(0, size[0] - 1)]
    drawing.unreadable |= drawing.tiles & (at_cells > _BLINDING)
    drawing.image = _exposed(image, dice, glare)


def _pose(dice: Dice, width: int, height: int) -> Matrix:
    """From the screen's pixels to the camera's, about the screen's middle."""
    roll = math.radians(max(-16, min(16, dice.gauss(0, 5))))
    cos, sin, longest = math.cos(roll), math.sin(roll), max(width, height)
    keystone = [dice.uniform(-1, 1) * dice.one_of(0.1, 0.35) / longest for _ in range(2)]
    pose = [
        [cos * dice.uniform(0.85, 1), dice.gauss(-sin, 0.02), 0],
        [sin, cos * dice.uniform(0.85, 1), 0],
        [*keystone, 1],
    ]
    return np.array(pose) @ shift(-width / 2, -height / 2)


def _smooth(levels: np.ndarray, size: tuple[int, int]) -> np.ndarray:
    return np.asarray(Image.fromarray(levels.astype(np.float32)).resize(size, Resampling.BILINEAR))


def _glare(dice: Dice, size: tuple[int, int]) -> np.ndarray:
    """The share of white in each pixel: a haze, and the reflections of lamps or windows."""
    down, across = np.mgrid[:40, :40] / 40
    glare = np.full(down.shape, dice.uniform(0, 0.15))
    for _ in range(dice.one_of(0, 1, 1, 2)):
        x, y = ((at - dice.random()) / dice.log_uniform(0.05, 0.5) for at in (across, down))
        power = dice.one_of(2, 2, 8)
        glare += dice.log_uniform(0.1, 1) * np.exp(-(x**power) - y**power)
    return _smooth(glare.clip(0, 1), size)


def _exposed(image: Image.Image, dice: Dice, glare: np.ndarray) -> Image.Image:
    arrays = dice.arrays()
    gamma, exposure = dice.log_uniform(0.7, 1.4), dice.uniform(0.7, 1.2)
    curve = 255 * exposure * np.linspace(0, 1, 256) ** gamma
    planes = [curve.astype(np.float32)[np.asarray(plane)] for plane in image.split()]
    light = _smooth(arrays.uniform(dice.uniform(0.6, 1), 1.05, (3, 3)), image.size)
    noise = (arrays.random(glare.shape, np.float32) - 0.5) * dice.uniform(2, 22)

    # Moire is the beat of two grids of pixels, so its fringes bend and may be colored.
    down, across = np.indices(glare.shape, np.float32)
    angle, frequency = dice.uniform(0, math.pi), 2 * math.pi / dice.log_uniform(3, 40)
    phase = frequency * (across * math.cos(angle) + down * math.sin(angle))
    phase += _smooth(arrays.normal(0, 7, (4, 4)), image.size)
    strength, spread = dice.one_of(0, 0.05, 0.16) * dice.random(), dice.one_of(0, 2.1)

    channels = []
    for index, plane in enumerate(planes):
        plane *= light * (dice.uniform(0.88, 1.1) + strength * np.sin(phase + index * spread))
        plane += (255 - plane) * glare + noise
        channels.append(Image.fromarray(plane.clip(0, 255).astype(np.uint8)))
    return Image.merge("RGB", channels)
