"""From a file's bytes to an upright RGB picture, or a refusal."""

import io
import struct
import warnings

import numpy as np
from PIL import Image, ImageOps

from tilefall.errors import InputError
from tilefall.vision.signature import is_picture

MAX_PIXELS = 50_000_000  # an 8K screen has 33 million
_TOO_LARGE = f"the picture is too large: the limit is {MAX_PIXELS // 10**6} million pixels"
_BACKING = (128, 128, 128)  # what shows through transparent pixels
_DAMAGE = (OSError, SyntaxError, ValueError, EOFError, struct.error)


def decode(content: bytes) -> Image.Image:
    if not is_picture(content):
        raise InputError("this is not a PNG, JPEG or WebP picture")
    try:
        with warnings.catch_warnings(action="ignore"):  # of sizes and of odd metadata
            image = Image.open(io.BytesIO(content), formats=("PNG", "JPEG", "WEBP"))
            if image.width * image.height > MAX_PIXELS:  # only the header has been read
                raise Image.DecompressionBombError
            ImageOps.exif_transpose(image, in_place=True)
            return _as_rgb(image)
    except Image.DecompressionBombError:
        raise InputError(_TOO_LARGE) from None
    except _DAMAGE:
        raise InputError("the picture is damaged or cut short") from None


def _as_rgb(image: Image.Image) -> Image.Image:
    if image.mode.startswith("I"):  # 16-bit gray, which `convert` would clip to white
        image = Image.fromarray((np.asarray(image) >> 8).astype(np.uint8))
    if not image.has_transparency_data:
        return image.convert("RGB")
    image = image.convert("RGBA")
    backing = Image.new("RGB", image.size, _BACKING)
    backing.paste(image, mask=image)
    return backing
