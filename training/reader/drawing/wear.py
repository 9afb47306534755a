"""What happens to pixels on their way: dimming, uneven light, blur and compression."""

import io

import numpy as np
from PIL import Image, ImageFilter
from PIL.Image import Dither, Resampling

from training.reader.drawing.dice import Dice
from training.reader.drawing.palettes import BLACK, WHITE, any_color


def worn(image: Image.Image, dice: Dice, unit: float) -> Image.Image:
    """`unit` is a cell's size. The smaller it is, the less wear a picture can take."""
    if dice.chance(0.07):  # a paused game, or a night filter
        veil = Image.new("RGB", image.size, dice.one_of(BLACK, BLACK, WHITE, any_color(dice)))
        image = Image.blend(image, veil, dice.uniform(0.2, 0.62))
    elif dice.chance(0.1):
        levels = dice.arrays().integers(0, 256, (dice.randint(2, 3),) * 2, np.uint8)
        light = Image.fromarray(levels).resize(image.size, Resampling.BILINEAR).convert("RGB")
        image = Image.blend(image, light, dice.uniform(0.05, 0.25))
    if dice.chance(0.1):
        image = image.filter(ImageFilter.BoxBlur(dice.uniform(0.1, unit / 22)))
    if dice.chance(0.015):
        image = image.convert("P", dither=dice.one_of(Dither.NONE, Dither.FLOYDSTEINBERG)).convert(
            "RGB"
        )
    if dice.chance(0.4):
        file = io.BytesIO()
        quality = dice.randint(30 if unit > 16 else 50, 95)
        image.save(file, "JPEG", quality=quality, subsampling=dice.one_of(0, 2, 2))
        image = Image.open(file).convert("RGB")
    return image
