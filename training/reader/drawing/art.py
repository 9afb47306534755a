"""The only art that is not drawn by code: letters and emoji from Debian's font packages."""

from functools import cache, lru_cache
from pathlib import Path

import numpy as np
from PIL import Image, ImageDraw, ImageFont
from PIL.Image import Resampling

from training.reader.drawing.dice import Dice

_FOLDER = Path("/usr/share/fonts")
_EMOJI_FONT = "truetype/noto/NotoColorEmoji.ttf"
_CHINESE_FONT = "truetype/wqy/wqy-microhei.ttc"
LATIN_FONTS = (
    "truetype/dejavu/DejaVuSans.ttf",
    "truetype/dejavu/DejaVuSans-Bold.ttf",
    "truetype/dejavu/DejaVuSansMono.ttf",
    "truetype/dejavu/DejaVuSansMono-Bold.ttf",
    "truetype/dejavu/DejaVuSerif-Bold.ttf",
    "truetype/liberation/LiberationMono-Regular.ttf",
    "truetype/liberation/LiberationSans-Regular.ttf",
    "truetype/liberation/LiberationSans-Bold.ttf",
    "truetype/liberation/LiberationSans-BoldItalic.ttf",
    "truetype/liberation/LiberationSansNarrow-Bold.ttf",
    "truetype/liberation/LiberationSerif-Regular.ttf",
    "truetype/liberation/LiberationSerif-Bold.ttf",
    "truetype/play/Play-Bold.ttf",
    "truetype/quicksand/Quicksand-Medium.ttf",
    "truetype/terminus/TerminusTTF-4.46.0.ttf",
    "opentype/bebas-neue/BebasNeue-Bold.otf",
    "opentype/comic-neue/ComicNeue-Bold.otf",
    "opentype/league-spartan/LeagueSpartan-Black.otf",
    "opentype/lobster/lobster.otf",
)
PACKAGES = (
    *("fonts-dejavu-core", "fonts-liberation", "fonts-play", "fonts-quicksand", "fonts-terminus"),
    *("fonts-bebas-neue", "fonts-comic-neue", "fonts-league-spartan", "fonts-lobster"),
    *("fonts-noto-color-emoji", "fonts-wqy-microhei"),
)
_CYRILLIC_FONTS = LATIN_FONTS[:13]
SYMBOL_FONT = LATIN_FONTS[1]
SYMBOLS = "★☆♥♦♣♠●○■□▲▼◆◇✚✖✿❀☀☂☾♪♫⚡☘✈⚓⚙☯☢❄✦✪♛♞☺"
CONTROLS = "←→↶↷⟳☰✕✓⚙▶◀■?+★♥⌂♪⋮"
_EMOJI_BLOCKS = (
    range(0x1F300, 0x1F550),
    range(0x1F600, 0x1F640),
    range(0x1F680, 0x1F6C0),
    range(0x1F7E0, 0x1F7EC),
    range(0x1F940, 0x1F9B0),
    range(0x1F9C0, 0x1FAD7),
)
_EMOJI_POINTS, _EMOJI_SIDE = 109, 136  # the one size that the font has
_LEAST_INK = 0.3  # the share of its square that an emoji must cover to serve as a tile
_WORDS = (
    "Score Level Time Moves Best Target Stage Undo Redo Menu Game File Edit View Help Options "
    "Pause Restart Hint Play Quit Settings Points Tiles Left Bonus Next New High Total Sound Back "
    "the and you tap click group to of clear blocks remaining selected Punkte Spiel Niveau Poeng"
)
_RUSSIAN_WORDS = "Очки Уровень Игра Ходы Счёт Рекорд Новая Меню Время Назад Помощь Цель"
_PHRASES = 12_000
_TEXT_POINTS = 28


def is_installed() -> bool:
    return all((_FOLDER / name).exists() for name in (*LATIN_FONTS, _EMOJI_FONT, _CHINESE_FONT))


@cache
def _font(name: str, points: int) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(_FOLDER / name, points, layout_engine=ImageFont.Layout.BASIC)


@cache
def _emoji(code: int) -> Image.Image | None:
    image = Image.new("RGBA", (_EMOJI_SIDE, _EMOJI_SIDE))
    font = _font(_EMOJI_FONT, _EMOJI_POINTS)
    ImageDraw.Draw(image).text((0, 0), chr(code), font=font, embedded_color=True)
    if np.asarray(image)[..., 3].mean() < 255 * _LEAST_INK:
        return None
    return image.crop(image.getbbox()).resize((64, 64), Resampling.BILINEAR)


def emoji(dice: Dice, side: float) -> Image.Image:
    while True:
        block = dice.choices(_EMOJI_BLOCKS, list(map(len, _EMOJI_BLOCKS)))[0]
        if image := _emoji(dice.choice(block)):
            return image.resize((max(1, round(side)),) * 2, Resampling.BILINEAR)


@lru_cache(maxsize=2 * _PHRASES)
def _rendered(text: str, font_name: str, points: int) -> Image.Image:
    font = _font(font_name, points)
    left, top, right, bottom = map(int, font.getbbox(text))
    mask = Image.new("L", (max(1, right - left), max(1, bottom - top)))
    ImageDraw.Draw(mask).text((-left, -top), text, 255, font)
    return mask


def _scaled(mask: Image.Image, factor: float) -> Image.Image:
    size = max(1, round(mask.width * factor)), max(1, round(mask.height * factor))
    return mask.resize(size, Resampling.BILINEAR)


def glyph(text: str, font_name: str, side: float) -> Image.Image:
    """The mask of a short text that fills a square."""
    mask = _rendered(text, font_name, 64)
    return _scaled(mask, side / max(mask.size))


@cache
def _phrase(number: int) -> tuple[str, str]:
    """A text and its font. There are only so many, since rendering costs more than scaling."""
    dice = Dice(number)
    if dice.chance(0.12):
        letters = (chr(dice.randrange(0x4E00, 0x7000)) for _ in range(dice.randint(1, 6)))
        return "".join(letters), _CHINESE_FONT
    words, fonts = dice.sample(_WORDS.split(), 2), LATIN_FONTS
    if dice.chance(0.07):
        words, fonts = dice.sample(_RUSSIAN_WORDS.split(), 2), _CYRILLIC_FONTS
    elif dice.chance(0.5):  # made-up words, so that no network can learn the list by heart
        letters = _WORDS.replace(" ", "").lower()
        words = ["".join(dice.choices(letters, k=dice.randint(2, 8))).title() for _ in words]
    word, other = words
    count = int(dice.log_uniform(1, 99999))
    clock = f"{dice.randrange(24)}:{dice.randrange(60):02}"
    texts = word, word, word.upper(), word.lower(), f"{word} {other}", f"{word} {other}".upper()
    numbers = f"{word}: {count}", f"{word.upper()} {count}", f"{count}", dice.one_of(clock, "0")
    return dice.one_of(*texts, *numbers), dice.choice(fonts)


def phrase(dice: Dice, height: float) -> Image.Image:
    """The mask of a few words, or of a number, for a line of this height."""
    text, font_name = _phrase(dice.randrange(_PHRASES))
    return _scaled(_rendered(text, font_name, _TEXT_POINTS), height / _TEXT_POINTS)


def number(dice: Dice, height: float) -> Image.Image:
    """The mask of some points scored."""
    text = dice.one_of("", "", "+") + str(dice.randint(2, 16) ** 2 * dice.one_of(1, 5))
    return _scaled(_rendered(text, dice.choice(LATIN_FONTS), _TEXT_POINTS), height / _TEXT_POINTS)
