"""Which way is up. A full board looks much the same any way up, but the text around it does not."""

import math

import numpy as np

from tilefall.vision.geometry import scaling
from tilefall.vision.image import Image
from tilefall.vision.networks import Networks
from tilefall.vision.signals import Mishap

_AREA = 480**2  # pixels; a larger picture is shrunk to this
_MULTIPLE = 16  # the sides of the compass's input are multiples of this


def turn_evidence(picture: Image, networks: Networks) -> dict[Mishap, float]:
    """What the whole picture adds to the log odds of being turned: about 0 if nothing shows."""
    step = max(1, math.sqrt(picture.width * picture.height / _AREA))
    width, height = (_MULTIPLE * math.ceil(side / step / _MULTIPLE) for side in picture.size)
    upright, left, over, right = networks.orient(
        picture.resampled(scaling(step, step), width, height)
    )
    sideways = np.logaddexp(left, right) - math.log(2)
    return {Mishap.SIDEWAYS: sideways - upright, Mishap.UPSIDE_DOWN: over - upright}
