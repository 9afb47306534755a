"""How each color looks, the same in the terminal, in pictures and on the play page."""

import colorsys
import itertools
import math
import string
import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass

Polygon = tuple[tuple[float, float], ...]


@dataclass(frozen=True)
class Style:
    """A color's look. Both `shape` and `letter` tell it from the others without its `fill`."""

    fill: str
    shape: Polygon  # within -1..1, y down; empty once the shapes run out: draw the letter
    letter: str

    @property
    def ink(self) -> str:
        """A color that stands out on the fill."""
        red, green, blue = bytes.fromhex(self.fill[1:])
        is_light = 0.3 * red + 0.59 * green + 0.11 * blue > 150
        return mix(self.fill, "#000000", 0.7) if is_light else mix(self.fill, "#ffffff", 0.9)

    @property
    def edge(self) -> str:
        """The tile's outline, which also sets a black tile off from the dark board."""
        return mix(self.fill, "#ffffff", 0.25)


Palette = dict[str, Style]


def mix(a: str, b: str, share: float) -> str:
    """The color `share` of the way from `a` to `b`."""
    pairs = zip(bytes.fromhex(a[1:]), bytes.fromhex(b[1:]), strict=True)
    return "#" + bytes(round(p + (q - p) * share) for p, q in pairs).hex()


def _ring(corners: int, *radii: float, turn: float = 0, down: float = 0) -> Polygon:
    """A regular polygon or, with two radii taken in turn, a star."""
    angles = (math.radians(turn + 360 * k / corners) for k in range(corners))
    return tuple(
        (round(r * math.sin(a), 2), round(down - r * math.cos(a), 2))
        for a, r in zip(angles, itertools.cycle(radii))
    )


def _quarters(*points: tuple[float, float]) -> Polygon:
    """`points`, then the same turned by one, two and three right angles."""
    turned = (complex(*point) * 1j**k for k in range(4) for point in points)
    return tuple((z.real, z.imag) for z in turned)


# In the order they are handed out. Neighbors differ in lightness as well as in hue.
_SWATCHES: dict[str, tuple[str, Polygon]] = {
    "red": ("#e5484d", _ring(24, 0.8)),
    "blue": ("#3b7cf0", _ring(4, 0.98, turn=45)),
    "yellow": ("#f9cf3a", _ring(10, 1.05, 0.48, down=0.08)),
    "green": ("#2fa866", _ring(3, 1.05, down=0.22)),
    "purple": ("#9d5ce0", _ring(4, 1.0)),
    "orange": ("#fb923c", _quarters((-0.3, -0.9), (0.3, -0.9), (0.3, -0.3))),
    "cyan": ("#4fd6e8", _ring(3, 1.05, turn=180, down=-0.22)),
    "pink": ("#f9a1cd", _quarters((0, -0.4), (0.5, -0.9), (0.9, -0.5))),
    "brown": ("#93603a", ((-0.9, -0.33), (0.9, -0.33), (0.9, 0.33), (-0.9, 0.33))),
    "white": ("#eef0f4", ((-0.8, -0.85), (0.8, -0.85), (-0.8, 0.85), (0.8, 0.85))),
    "gray": ("#7d8594", ((-0.33, -0.9), (0.33, -0.9), (0.33, 0.9), (-0.33, 0.9))),
    "black": ("#0c0c10", _ring(8, 1.05, 0.36)),
}
_WORDS = {word: word for word in _SWATCHES} | {
    "grey": "gray", "silver": "gray", "violet": "purple", "indigo": "purple", "magenta": "pink",
    "gold": "yellow", "lime": "green", "teal": "cyan", "aqua": "cyan", "turquoise": "cyan",
    "navy": "blue", "红": "red", "蓝": "blue", "黄": "yellow", "绿": "green", "紫": "purple",
    # Unicode's names call these two black and white.
    "❤": "red", "⭐": "yellow",
}  # fmt: skip
# A one-character name has a favorite swatch, so it looks the same from board to board.
_FAVORITES = (
    {word[0]: word for word in ("red", "green", "blue", "yellow", "orange", "purple", "white")}
    | {"v": "purple", "k": "black", "t": "cyan", "m": "pink", "n": "brown", "s": "gray"}
    | dict(zip("abcdef", _SWATCHES, strict=False))
    | dict(zip("123456789", _SWATCHES, strict=False))
    | {"0": "purple"}
)


def _named(color: str) -> str | None:
    """The swatch that a color word or an emoji such as LARGE RED CIRCLE names."""
    words = [color.lower(), color[0], *unicodedata.name(color[0], "").lower().split()]
    return next((_WORDS[word] for word in words if word in _WORDS), None)


def _letters(colors: list[str]) -> dict[str, str]:
    """A different narrow character for each color: its own name, unless that is "." for empty."""
    letters = {c: c for c in colors if len(c) == 1 and "!" <= c <= "~" and c != "."}
    taken = set(letters.values())
    spare = itertools.chain(string.ascii_uppercase, map(str, itertools.count()))
    for color in colors:
        if color not in letters:
            word = color if color.isascii() else _named(color) or ""
            candidates = itertools.chain(filter(str.isalnum, word.upper()), spare)
            letters[color] = next(letter for letter in candidates if letter not in taken)
            taken.add(letters[color])
    return letters


def palette(colors: Iterable[str]) -> Palette:
    """A different style for each of `colors`. Keep the first board's palette for a whole game."""
    colors = sorted(colors)
    free = dict(_SWATCHES)
    looks = {}

    # Colors that name a swatch choose first, and then letters and digits with a favorite.
    preferences = [(color, _named(color)) for color in colors]
    by_lower_case = {color.lower(): color for color in colors}
    for character, favorite in _FAVORITES.items():
        if character in by_lower_case:
            preferences.append((by_lower_case[character], favorite))
    for color, swatch in preferences:
        if color not in looks and swatch in free:
            looks[color] = free.pop(swatch)

    # The others take what is left, and after that hues spread by the golden angle.
    for number, color in enumerate(colors):
        if color in looks:
            continue
        if free:
            fill, shape = free.pop(next(iter(free)))
        else:
            rgb = colorsys.hls_to_rgb(number * 0.382 % 1, (0.35, 0.7)[number % 2], 0.5)
            fill, shape = "#" + bytes(round(255 * part) for part in rgb).hex(), ()
        if word := _named(color):  # a second red is still red
            fill = mix(_SWATCHES[word][0], "#202020", 0.4)
        looks[color] = fill, shape
    letters = _letters(colors)
    return {color: Style(*looks[color], letters[color]) for color in colors}
