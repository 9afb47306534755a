"""A letter for each color, which tilefall draws in about that color."""

import colorsys
import string

import numpy as np

# A letter's hue in degrees, its saturation and its value.
_TINTS = {
    "r": (0, 0.8, 0.85), "o": (30, 0.8, 0.95), "y": (54, 0.8, 0.9), "g": (125, 0.7, 0.7),
    "t": (185, 0.7, 0.85), "b": (218, 0.75, 0.85), "p": (278, 0.65, 0.8), "m": (325, 0.5, 0.95),
    "n": (25, 0.6, 0.5), "w": (0, 0, 0.95), "s": (0, 0, 0.55), "k": (0, 0, 0.08),
}  # fmt: skip
_SPARE = [c for c in string.ascii_lowercase[::-1] + string.digits if c not in _TINTS]
MAX_COLORS = len(_TINTS) + len(_SPARE)
_LEAST_WEIGHT = 25  # of a gray pixel, where a pure hue has 255 more


def _place(hue: float, saturation: float, value: float) -> np.ndarray:
    """A point in a space where hue counts most, once a color has any."""
    radius, angle = min(1, 3.5 * saturation * value), np.radians(hue)
    return np.array([radius * np.cos(angle), radius * np.sin(angle), 0.3 * saturation, 0.7 * value])


def _eye_colors(patches: np.ndarray, labels: np.ndarray) -> np.ndarray:
    """The color that a person would call each kind by.

    The pixels that count are in the tile's middle, are vivid, and differ between the kinds. So a
    plate or a background that all kinds share does not, and neither does a gem's white shine.
    """
    looks = np.array([patches[labels == kind].mean(axis=0) for kind in range(labels.max() + 1)])
    bell = np.hanning(looks.shape[1] + 2)[1:-1]
    vividness = np.ptp(looks, axis=3) + _LEAST_WEIGHT
    contrast = looks.std(axis=0).max(axis=2) + 1
    weights = (np.outer(bell, bell) * vividness * contrast)[..., None]
    return (looks * weights).sum(axis=(1, 2)) / weights.sum(axis=(1, 2))


def letters(patches: np.ndarray, labels: np.ndarray) -> list[str]:
    """A different letter for each kind, from its tiles' pixels. The best matches choose first."""
    colors = _eye_colors(patches, labels)
    wishes = []
    for number, color in enumerate(colors):
        hue, saturation, value = colorsys.rgb_to_hsv(*color / 255)
        place = _place(360 * hue, saturation, value)
        wishes += [(np.linalg.norm(place - _place(*t)), number, c) for c, t in _TINTS.items()]
    chosen: dict[int, str] = {}
    for _, number, letter in sorted(wishes):
        if number not in chosen and letter not in chosen.values():
            chosen[number] = letter
    spare = iter(_SPARE)
    return [chosen.get(number) or next(spare) for number in range(len(colors))]
