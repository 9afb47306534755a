"""Colors: for tiles, and for all that is around them."""

import colorsys
from collections.abc import Callable, Sequence

from training.reader.drawing.dice import Dice

Color = tuple[int, ...]  # red, green, blue and perhaps alpha

BLACK, GRAY, WHITE = (0, 0, 0), (128, 128, 128), (255, 255, 255)
_NAMED = (
    *((255, 0, 0), (0, 255, 0), (0, 0, 255), (255, 255, 0), (0, 255, 255), (255, 0, 255)),
    *((0, 128, 0), (255, 165, 0), (128, 0, 128), (139, 69, 19), (255, 175, 175), (0, 0, 128)),
    *((128, 0, 0), (0, 128, 128), (128, 128, 0), (192, 192, 192), (20, 20, 20), GRAY, WHITE),
)


def hsv(hue: float, saturation: float, value: float) -> Color:
    levels = colorsys.hsv_to_rgb(hue % 1, min(1, saturation), min(1, value))
    return tuple(round(255 * level) for level in levels)


def mix(first: Color, second: Color, share: float) -> Color:
    return tuple(round(a + (b - a) * share) for a, b in zip(first, second, strict=True))


def shade(color: Color, amount: float) -> Color:
    """Lighter for an amount up to 1, darker for one down to -1."""
    return mix(color, WHITE if amount > 0 else BLACK, abs(amount))


def contrast(first: Color, second: Color) -> int:
    return max(abs(a - b) for a, b in zip(first, second, strict=True))


def any_color(dice: Dice) -> Color:
    """A color for a background or a control: mostly dark, pale or gray."""
    match dice.randrange(9):
        case 0:
            return BLACK
        case 1:
            return WHITE
        case 2:
            return (dice.randrange(256),) * 3
        case 3:
            return (dice.randrange(190, 256),) * 3
        case 4 | 5:
            return hsv(dice.random(), dice.uniform(0, 0.9), dice.uniform(0.05, 0.35))
        case 6:
            return hsv(dice.random(), dice.uniform(0, 0.3), dice.uniform(0.75, 1))
    return hsv(dice.random(), dice.random(), dice.uniform(0.2, 1))


def unlike(dice: Dice, others: Sequence[Color], least: float) -> Color:
    """A color with at least this contrast to each of the others, or the nearest to that."""
    while True:
        color = any_color(dice)
        if all(contrast(color, other) >= least for other in others):
            return color
        least *= 0.97


def tile_colors(dice: Dice, count: int, is_earthy: bool = False) -> list[Color]:
    """A color for each kind of tile. Earthy ones are mostly those of wood."""
    saturation, value, hue = dice.uniform(0.3, 1.1), dice.uniform(0.55, 1.05), dice.random()

    def named() -> Color:
        return dice.choice(_NAMED)

    def any_at_all() -> Color:
        return hsv(dice.random(), dice.random(), dice.uniform(0.2, 1))

    def matching() -> Color:
        if dice.chance(0.1):
            return any_at_all()
        vividness = saturation * dice.uniform(0.75, 1.2)
        return hsv(dice.random(), vividness, value * dice.uniform(0.8, 1.15))

    def one_family() -> Color:
        return hsv(hue + dice.uniform(0, 0.18), dice.uniform(0.3, 1), dice.uniform(0.35, 1))

    def earthy() -> Color:
        if dice.chance(0.35):
            return hsv(dice.random(), dice.uniform(0, 0.7), dice.uniform(0.4, 0.85))
        return hsv(dice.uniform(0.02, 0.14), dice.uniform(0.35, 0.8), dice.uniform(0.35, 0.9))

    source: Callable[[], Color] = dice.weighted(
        {named: 3, matching: 12, any_at_all: 2, one_family: 2}
    )
    least: float = dice.one_of(26, 40, 55, 55, 70)
    colors: list[Color] = []
    while len(colors) < count:
        color = earthy() if is_earthy else source()
        if all(contrast(color, other) >= least for other in colors):
            colors.append(color)
        else:
            least *= 0.995
    return colors
