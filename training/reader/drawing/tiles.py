"""A game's set of tiles: one sprite for each kind."""

from dataclasses import dataclass
from itertools import combinations

import numpy as np
from PIL import Image, ImageDraw, ImageFilter
from PIL.Image import Resampling

from training.reader.drawing import art, emblems, palettes
from training.reader.drawing.dice import Dice
from training.reader.drawing.emblems import MIDDLE, SIDE
from training.reader.drawing.palettes import BLACK, GRAY, WHITE, Color, shade
from training.reader.drawing.shapes import around, color_at, outline, placed, rounded, stamp, write

_SPRITE = SIDE // 2  # pixels of a finished sprite
_DOWN, _ACROSS = (np.mgrid[:_SPRITE, :_SPRITE].astype(np.float32) + 0.5) / _SPRITE
# Two kinds must differ by this many levels over the whole tile, or by that many in a detail.
_LEAST_OVERALL, _LEAST_DETAIL = 17, 55
_LEAST_TEXTURE = 10  # levels of standard deviation
_FORMS = {"square": 26, "rounded": 28, "ball": 20, "shape": 11, "emoji": 9, "glyph": 5}


@dataclass(frozen=True)
class TileSet:
    sprites: list[Image.Image]
    colors: list[Color]  # the mean of each sprite
    is_flat: bool = False  # plain cells of color
    is_text: bool = False  # characters, as in a terminal
    is_crates: bool = False
    # The same sprites with a gray body, if their emblems still tell the kinds apart.
    blanks: list[Image.Image] | None = None

    @property
    def is_detailed(self) -> bool:
        """Whether each tile would show even before a background of its own color."""
        spreads = (np.asarray(sprite.convert("L"))[6:-6, 6:-6].std() for sprite in self.sprites)
        return all(spread > _LEAST_TEXTURE for spread in spreads)


@dataclass(frozen=True)
class _Style:
    """What all kinds of a game share."""

    seed: int
    form: str
    emblem: emblems.Painter
    has_own_shapes: bool
    has_own_emblems: bool
    neutral: Color | None  # the body of every tile, if only the emblem has the kind's color
    gain: np.ndarray  # light and shadow, as a factor for each pixel
    gloss: np.ndarray  # the share of white in each pixel


def tile_set(dice: Dice, count: int) -> TileSet:
    """Tiles that a player could tell apart."""
    if dice.chance(0.17):
        colors = palettes.tile_colors(dice, count)
        sprites = [Image.new("RGBA", (_SPRITE, _SPRITE), color) for color in colors]
        return TileSet(sprites, colors, is_flat=True)
    while True:
        style = _style(dice)
        is_crates = style.emblem is emblems.crate
        colors = palettes.tile_colors(dice, count, is_earthy=is_crates and dice.chance(0.75))
        is_telling = style.has_own_emblems and style.emblem in emblems.TELLING
        if is_telling or style.form == "glyph" or (style.form == "shape" and style.has_own_shapes):
            colors = _with_twins(dice, colors)
        seeds = [dice.new_seed() for _ in colors]
        if distinct := _distinct_sprites(dice, style, colors, seeds):
            sprites = distinct
            break
    blanks = None
    if is_telling and not style.neutral and dice.chance(0.2):
        blanks = [_sprite(style, (215, 215, 215), seed) for seed in seeds]
        blanks = blanks if all(_differ(*pair) for pair in combinations(blanks, 2)) else None
    means = [color_at(sprite.reduce(_SPRITE), 0, 0) for sprite in sprites]
    return TileSet(sprites, means, False, style.form == "glyph", is_crates, blanks)


def _with_twins(dice: Dice, colors: list[Color]) -> list[Color]:
    """Often two kinds, or all, have about one color and differ in their drawing."""
    twins = dice.weighted({1: 3.5, 2: 3.5, len(colors): 3})
    spread = dice.one_of(0, 0, 0.12, 0.25)
    return [shade(colors[0], dice.uniform(-spread, spread)) for _ in range(twins)] + colors[twins:]


def _distinct_sprites(
    dice: Dice, style: _Style, colors: list[Color], seeds: list[int]
) -> list[Image.Image] | None:
    """A sprite for each color. A seed that gives a double is replaced in `seeds`."""
    sprites: list[Image.Image] = []
    for kind, color in enumerate(colors):
        for _ in range(3):
            sprite = _sprite(style, color, seeds[kind])
            if all(_differ(sprite, other) for other in sprites):
                break
            seeds[kind] = dice.new_seed()
        else:
            return None
        sprites.append(sprite)
    return sprites


def _differ(first: Image.Image, second: Image.Image) -> bool:
    a, b = (np.asarray(each.convert("RGBa").reduce(5), np.int16) for each in (first, second))
    gaps = np.abs(a - b).max(axis=2)
    return gaps.mean() > _LEAST_OVERALL or (gaps > _LEAST_DETAIL).sum() >= 4


def _style(dice: Dice) -> _Style:
    form, emblem = dice.weighted(_FORMS), dice.weighted(emblems.PAINTERS)
    if emblem is emblems.crate:
        form = dice.one_of("square", "square", "rounded")
    elif form in ("emoji", "glyph") or (form == "shape" and dice.chance(0.5)):
        emblem = emblems.plain
    has_own_emblems = dice.chance(0.92 if emblem in (emblems.crate, emblems.letter) else 0.55)
    can_be_neutral = emblem not in (emblems.plain, emblems.crate, emblems.facets, emblems.studs)
    neutral = palettes.any_color(dice) if can_be_neutral and dice.chance(0.17) else None
    light = _light(dice, form)
    return _Style(dice.new_seed(), form, emblem, dice.chance(0.7), has_own_emblems, neutral, *light)


def _light(dice: Dice, form: str) -> tuple[np.ndarray, np.ndarray]:
    """Shading and gloss. The light is nearly always above, which shows which way is up."""
    gain, gloss = np.ones_like(_DOWN), np.zeros_like(_DOWN)
    if form in ("emoji", "glyph"):
        return gain[..., None], gloss[..., None]
    if dice.chance(0.4):
        gain += dice.uniform(-0.8, 0.2) * (_DOWN - 0.4)
        gain += dice.one_of(0, dice.uniform(-0.5, 0.2)) * (_ACROSS - 0.5)
    if dice.chance(0.7 if form == "ball" else 0.25):
        far = np.hypot(_ACROSS - dice.uniform(0.28, 0.62), _DOWN - dice.uniform(0.22, 0.5))
        gain *= np.clip(1.12 - dice.uniform(0, 2.6) * far**2, 0.15, 2)
        gloss += dice.random() * np.exp(-((far / dice.uniform(0.07, 0.3)) ** 2))
    if dice.chance(0.22):  # a highlight with a hard edge
        x, y = dice.one_of(0.5, 0.3, 0.25), dice.uniform(0.15, 0.3)
        oval = np.hypot(
            (_ACROSS - x) / dice.uniform(0.06, x), (_DOWN - y) / dice.uniform(0.05, 0.22)
        )
        gloss += dice.uniform(0.15, 0.8) * np.clip(5 * (1 - oval), 0, 1)
    if dice.chance(0.12):
        grain = dice.arrays().normal(1, dice.uniform(0.04, 0.15), (dice.one_of(8, 20),) * 2)
        gain *= np.kron(grain, np.ones((_SPRITE // len(grain),) * 2))
    quarters = dice.weighted({0: 30, 1: 1, 2: 1, 3: 1})
    return np.rot90(gain, quarters)[..., None], np.rot90(gloss, quarters).clip(0, 1)[..., None]


def _sprite(style: _Style, color: Color, seed: int) -> Image.Image:
    game, own = Dice(style.seed), Dice(seed)
    image = Image.new("RGBA", (SIDE, SIDE))
    if style.form == "glyph":
        letters = game.one_of(emblems.LETTERS, emblems.LETTERS, art.SYMBOLS)
        font = art.SYMBOL_FONT if letters == art.SYMBOLS else game.choice(art.LATIN_FONTS)
        image.paste((*color, 0), (0, 0, SIDE, SIDE))
        mask = art.glyph((own if style.has_own_shapes else game).choice(letters), font, 66)
        write(image, mask, MIDDLE, MIDDLE, color)
        return image.reduce(2)
    if style.form == "emoji":
        return _emoji_sprite(game, own if style.has_own_shapes else None, color)

    body = style.neutral or color
    inks = shade(body, 0.55), shade(body, 0.3), shade(body, -0.3), shade(body, -0.55), WHITE, BLACK
    ink = game.choice(inks)
    _body(image, style, game, own if style.has_own_shapes else Dice(style.seed + 1), body)
    if style.emblem is not emblems.plain:
        painted = image.copy()
        detail = Dice(seed + 1 if style.has_own_emblems else style.seed + 2)
        style.emblem(painted, Dice(style.seed + 3), detail, body, color if style.neutral else ink)
        image.paste(painted, mask=image.getchannel("A"))
        if style.emblem is emblems.crate:
            ImageDraw.Draw(image).rectangle((0, 0, SIDE, SIDE), None, shade(body, -0.7), 2)
    return _lit(image.reduce(2), style, game)


def _emoji_sprite(game: Dice, own: Dice | None, color: Color) -> Image.Image:
    """An emoji of the kind's own, or the game's one emoji in the kind's color."""
    image = Image.new("RGBA", (_SPRITE, _SPRITE))
    side, is_dyed = _SPRITE * game.uniform(0.72, 1), game.chance(0.2)
    stamp(image, art.emoji(own or game, side), _SPRITE / 2, _SPRITE / 2)
    if own and not is_dyed:
        return image
    pixels = np.asarray(image, np.float32)
    pixels[..., :3] = (pixels[..., :3].mean(axis=2, keepdims=True) + 40) / 210 * np.array(color)
    return Image.fromarray(pixels.clip(0, 255).astype(np.uint8))


def _body(image: Image.Image, style: _Style, game: Dice, own: Dice, color: Color) -> None:
    pen = ImageDraw.Draw(image)
    is_crate = style.emblem is emblems.crate
    gap = game.one_of(0, 0, 1) if is_crate else game.one_of(0, 0, 1, 1, 2, 3, 4, 6, 8, 12)
    box = gap, gap, SIDE - 1 - gap, SIDE - 1 - gap
    dark, pale = shade(color, -game.uniform(0.2, 0.7)), shade(color, game.uniform(0.25, 0.75))
    rim = game.one_of(None, None, None, None, dark, dark, pale, BLACK, WHITE, GRAY)
    thickness = game.one_of(1, 2, 2, 3, 4, 6, 9)
    if style.form in ("ball", "shape") and game.chance(0.15):  # on a plate of its own
        rounded(pen, (1, 1, SIDE - 2, SIDE - 2), game.one_of(0, 10), game.one_of(pale, dark, GRAY))
    if style.form == "ball":
        squash = game.one_of(0, 0, 0, 0, 5)
        pen.ellipse((gap, gap + squash, box[2], box[3] - squash), color, rim, thickness)
    elif style.form == "shape":
        corners = placed(outline(own), MIDDLE, MIDDLE, MIDDLE - gap / 2)
        pen.polygon(corners, color)
        if rim:
            pen.line([*corners, corners[0]], rim, min(thickness, 4))
    elif style.form == "rounded":
        radius, foot = game.randint(4, 8 if is_crate else 26), game.one_of(0, 0, 0, 4, 9, -9)
        rounded(pen, box, radius, dark if foot > 0 else pale)
        face = gap, gap - min(foot, 0), box[2], box[3] - max(foot, 0)
        rounded(pen, face, radius, color, rim, thickness)
    elif game.chance(0.4):  # a bevel
        pen.rectangle(box, dark)
        pen.polygon([box[:2], (box[2], box[1]), (box[0], box[3])], pale)
        pen.rectangle(around(MIDDLE - 0.5, MIDDLE - 0.5, MIDDLE - gap - game.randint(3, 18)), color)
    else:
        pen.rectangle(box, color, rim, thickness)


def _lit(image: Image.Image, style: _Style, game: Dice) -> Image.Image:
    pixels = np.asarray(image, np.float32)
    colors = pixels[..., :3] * style.gain
    if game.chance(0.25):  # rounded edges, lit from the top left
        padded = image.getchannel("A").crop((-4, -4, _SPRITE + 4, _SPRITE + 4))
        height = np.asarray(padded.filter(ImageFilter.BoxBlur(game.uniform(1, 3))), np.float32)
        slope = (
            height[5:-3, 4:-4] - height[3:-5, 4:-4] + (height[4:-4, 5:-3] - height[4:-4, 3:-5]) / 2
        )
        colors += game.uniform(0.4, 1.3) * slope[..., None]
    pixels[..., :3] = colors + (255 - colors) * style.gloss
    if game.chance(0.06):
        pixels[..., 3] *= game.uniform(0.7, 0.95)
    image = Image.fromarray(pixels.clip(0, 255).astype(np.uint8))
    if game.chance(0.07):  # an old game, enlarged
        coarse = image.resize((game.randint(8, 16),) * 2, Resampling.BILINEAR)
        image = coarse.resize(image.size, Resampling.NEAREST)
    return image
