"""What lies behind a board: plain color, patterns, landscapes, and noise like a photograph's."""

import math
from collections.abc import Callable

import numpy as np
from PIL import Image, ImageDraw
from PIL.Image import Resampling

from training.reader.drawing import art
from training.reader.drawing.dice import Dice
from training.reader.drawing.palettes import WHITE, Color, any_color, mix, shade
from training.reader.drawing.shapes import around, faded, outline, placed, stamp

Size = tuple[int, int]
Painter = Callable[[Image.Image, Dice, Color], None]


def backdrop(dice: Dice, size: Size, base: Color, busy: float = 0.45) -> Image.Image:
    """A background around the color `base`. With the chance `busy` it has things in it."""
    if not dice.chance(busy):
        return gradient(dice, size, base) if dice.chance(0.3) else Image.new("RGB", size, base)
    painter = dice.weighted({_landscape: 5, _pattern: 2, _photograph: 2.5, _space: 1.5})
    image = gradient(dice, size, base)
    painter(image, dice, base)
    return image


def gradient(dice: Dice, size: Size, base: Color) -> Image.Image:
    columns, rows = dice.one_of((1, 2), (1, 3), (2, 2), (3, 4))
    share = dice.uniform(0.08, 0.5)
    stops = [[mix(base, any_color(dice), share) for _ in range(columns)] for _ in range(rows)]
    return Image.fromarray(np.array(stops, np.uint8)).resize(size, Resampling.BILINEAR)


def _landscape(image: Image.Image, dice: Dice, base: Color) -> None:
    if dice.chance(0.3):
        _rays(image, dice)
    _clouds(image, dice)
    tone, layers = any_color(dice), dice.randint(1, 3)
    for layer in range(1, layers + 1):  # the far ones fade into the sky
        color = mix(base, tone, dice.uniform(0.25, 0.9) * layer / layers)
        if dice.chance(0.15):
            color = mix(base, any_color(dice), 0.8)
        for painter in dice.choices((_buildings, _buildings, _hills, _girders, _trees), k=2):
            painter(image, dice, color)


def camouflage(image: Image.Image, dice: Dice, color: Color, unit: float) -> None:
    """A skyline in a tile's own color, with towers about as wide as a tile."""
    _buildings(image, dice, mix(color, any_color(dice), dice.uniform(0, 0.25)), unit)
    if dice.chance(0.5):
        _girders(image, dice, shade(color, dice.uniform(-0.4, 0.2)))


def _rays(image: Image.Image, dice: Dice) -> None:
    pen, reach = ImageDraw.Draw(image, "RGBA"), sum(image.size)
    x, y = dice.uniform(0, image.width), dice.uniform(0, image.height)
    count, light = dice.randint(5, 14), (*WHITE, dice.randint(15, 60))
    for ray in range(count):
        angles = (2 * math.pi * (ray + part) / count for part in (0, 0.45))
        ends = [(x + reach * math.cos(angle), y + reach * math.sin(angle)) for angle in angles]
        pen.polygon([(x, y), *ends], light)


def _clouds(image: Image.Image, dice: Dice) -> None:
    pen, color = ImageDraw.Draw(image, "RGBA"), (*WHITE, dice.randint(30, 220))
    for _ in range(dice.randint(0, 5)):
        x, y = dice.uniform(0, image.width), dice.uniform(0, 0.7 * image.height)
        radius = dice.uniform(4, 30)
        for puff in range(dice.randint(1, 5)):
            pen.ellipse(
                around(x + puff * radius, y + dice.uniform(-6, 6), radius, 0.7 * radius), color
            )


def _buildings(image: Image.Image, dice: Dice, color: Color, usual: float | None = None) -> None:
    pen, x = ImageDraw.Draw(image), dice.uniform(-20, 0)
    usual, tallest = usual or dice.uniform(12, 60), dice.uniform(0.25, 0.8) * image.height
    glass, has_windows = dice.one_of(shade(color, 0.25), any_color(dice)), dice.chance(0.4)
    while x < image.width:
        width, top = usual * dice.uniform(0.5, 1.5), image.height - tallest * dice.uniform(0.2, 1)
        wall = shade(color, dice.uniform(-0.12, 0.12))
        pen.rectangle((x, top, x + width, image.height), wall)
        if dice.chance(0.3):
            pen.polygon(
                [(x, top), (x + width, top), (x + width / 2, top - dice.uniform(5, 60))], wall
            )
        if has_windows and dice.chance(0.6):
            step = max(6, width / dice.randint(2, 4))
            for down in np.arange(top + step / 2, min(image.height, top + 10 * step), step):
                for across in np.arange(x + step / 2, x + width - step / 4, step):
                    pen.rectangle(around(across, down, step / 4), glass)
        x += width * dice.one_of(1, 1, 1.2, 2)


def _hills(image: Image.Image, dice: Dice, color: Color) -> None:
    count, level = dice.randint(4, 24), dice.uniform(0.45, 0.9) * image.height
    heights = level + dice.arrays().normal(0, image.height / 3 / count, count + 1).cumsum()
    ridge = [(image.width * step / count, y) for step, y in enumerate(heights.tolist())]
    ImageDraw.Draw(image).polygon([(0, image.height), *ridge, image.size], color)


def _girders(image: Image.Image, dice: Dice, color: Color) -> None:
    """A crane, a mast or a big wheel."""
    pen, thickness = ImageDraw.Draw(image), dice.randint(1, 3)
    x, y = dice.uniform(0, image.width), dice.uniform(0.2, 0.9) * image.height
    if dice.chance(0.35):
        radius = dice.uniform(30, 130)
        pen.ellipse(around(x, y, radius), None, color, thickness)
        for angle in np.linspace(0, 2 * math.pi, dice.randint(9, 21)):
            end = x + radius * math.cos(angle), y + radius * math.sin(angle)
            pen.line((x, y, *end), color)
            pen.ellipse(around(*end, radius / 14), color)
        return
    angle, step = dice.one_of(0, dice.uniform(-1.2, 1.2)), dice.uniform(8, 30)
    across, up = step * math.sin(angle), step * math.cos(angle)
    left = [(x + k * across, y - k * up) for k in range(-10, dice.randint(3, 14))]
    right = [(a + up, b + across) for a, b in left]
    zigzag = [point for pair in zip(left, right, strict=True) for point in pair]
    for line in left, right, zigzag:
        pen.line(line, color, thickness)


def _trees(image: Image.Image, dice: Dice, color: Color) -> None:
    pen, crown = ImageDraw.Draw(image), outline(dice)
    for _ in range(dice.randint(1, 9)):
        x, y = dice.uniform(0, image.width), dice.uniform(0.5, 0.95) * image.height
        radius = dice.uniform(8, 45)
        pen.line((x, y, x, image.height), shade(color, -0.2), round(radius / 5))
        pen.polygon(placed(crown, x, y, radius), shade(color, dice.uniform(-0.15, 0.15)))


def _pattern(image: Image.Image, dice: Dice, base: Color) -> None:
    """Bricks, planks, checks, dots or wallpaper: a lattice that is no board."""
    width = dice.randint(5, 60)
    height = dice.one_of(width, dice.randint(5, 60))
    unit = Image.new("RGBA", (2 * width, 2 * height))
    pen, ink = ImageDraw.Draw(unit), (*any_color(dice), dice.randint(15, 100))
    match dice.randrange(5):
        case 0:
            pen.rectangle((0, 0, 2 * width, height), None, ink)
            pen.line((width, height, width, 2 * height), ink)
        case 1:
            pen.rectangle((0, 0, width - 1, height - 1), ink)
            pen.rectangle((width, height, 2 * width, 2 * height), ink)
        case 2:
            pen.polygon(placed(outline(dice), width, height, min(width, height) * 0.6), ink)
        case 3:
            pen.line((0, 0, 2 * width, 2 * height), ink, dice.randint(1, 8))
        case _:
            pen.rectangle(
                (0, 0, *dice.one_of((width / 4, 2 * height), (2 * width, height / 4))), ink
            )
    repeats = image.height // unit.height + 1, image.width // unit.width + 1, 1
    sheet = Image.fromarray(np.tile(np.asarray(unit), repeats))
    image.paste(sheet, (0, 0), sheet)


def _photograph(image: Image.Image, dice: Dice, base: Color) -> None:
    """Large things out of focus, under noise of several scales."""
    small = image.reduce(dice.one_of(2, 2, 4))
    for _ in range(dice.randint(0, 5)):
        thing = art.emoji(dice, dice.uniform(0.2, 1) * min(small.size))
        x, y = dice.uniform(0, small.width), dice.uniform(0, small.height)
        stamp(small, faded(thing, dice.uniform(0.25, 1)), x, y)
    arrays, stretch = dice.arrays(), dice.one_of(1, 1, 6)
    for cells in 5, 17, 70:
        shape = cells, max(2, cells // stretch), 3 if cells < 50 and dice.chance(0.6) else 1
        noise = arrays.integers(0, 256, shape, np.uint8).repeat(3 // shape[2], axis=2)
        layer = Image.fromarray(noise).resize(small.size, Resampling.BILINEAR)
        small = Image.blend(small, layer, dice.uniform(0.02, 0.3))
    image.paste(small.resize(image.size, Resampling.BILINEAR))


def _space(image: Image.Image, dice: Dice, base: Color) -> None:
    """Stars, planets and floating shapes."""
    pen = ImageDraw.Draw(image, "RGBA")
    for _ in range(dice.randint(0, 80)):
        x, y = dice.uniform(0, image.width), dice.uniform(0, image.height)
        pen.ellipse(around(x, y, dice.uniform(0.4, 1.8)), (*WHITE, dice.randint(80, 255)))
    for _ in range(dice.randint(0, 14)):
        x, y = dice.uniform(0, image.width), dice.uniform(0, image.height)
        color = (*any_color(dice), dice.randint(25, 160))
        pen.polygon(placed(outline(dice), x, y, dice.log_uniform(4, 90)), color)


def ground(image: Image.Image, dice: Dice, top: int, unit: float) -> None:
    """Layers of soil, planks or bricks for a stack to stand on."""
    pen, color = ImageDraw.Draw(image), any_color(dice)
    while top < image.height:
        height = max(2, round(unit * dice.one_of(0.15, 0.3, 0.5, 1, 3)))
        color = dice.one_of(shade(color, dice.uniform(-0.4, 0.3)), any_color(dice))
        pen.rectangle((0, top, image.width, top + height), color)
        if dice.chance(0.5):
            step, slant = unit * dice.log_uniform(0.3, 2.5), dice.one_of(0, 0, height)
            joint, width = shade(color, dice.uniform(-0.7, 0.3)), dice.one_of(1, 2, round(step / 2))
            for x in np.arange(-dice.random() * step, image.width, step):
                pen.line((x, top + 1, x + slant, top + height), joint, width)
        top += height
