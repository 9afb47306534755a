"""How each color looks on the page."""

from dataclasses import asdict

from tilefall.render.palette import Style, palette
from tilefall.web.requests import Json

# A color with one of these names looks the same on every board.
COLOR_WORDS = (
    "red", "blue", "yellow", "green", "purple", "orange", "cyan", "pink",
    "brown", "white", "gray", "black",
)  # fmt: skip
_WORD_FOR_FILL = {style.fill: word for word, style in palette(COLOR_WORDS).items()}


def styles_json(colors: tuple[str, ...]) -> list[Json]:
    """Each color's look. Its `name` is the word for what is seen, such as "red" for "a"."""
    styles = palette(colors)
    return [_style_json(color, styles[color]) for color in colors]


def _style_json(color: str, style: Style) -> Json:
    name = _WORD_FOR_FILL.get(style.fill, f"color {style.letter}")
    return asdict(style) | {"color": color, "name": name, "ink": style.ink, "edge": style.edge}
