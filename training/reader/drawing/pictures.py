"""One whole picture from a seed: a screen, and what then happens to it."""

from tilefall.vision.geometry import pitch
from training.reader.drawing import camera, decoys, mishaps, screens, wear
from training.reader.drawing.dice import Dice
from training.reader.drawing.truth import Drawing


def draw(seed: int | str) -> Drawing:
    dice = Dice(seed)
    if dice.chance(0.05):
        drawing = decoys.decoy(dice)
    else:
        drawing = screens.screen(dice)
        if dice.chance(0.11):
            mishaps.cut(drawing, dice)
        elif dice.chance(0.1):
            mishaps.crop_closely(drawing, dice)
        if dice.chance(0.08):
            mishaps.turn(drawing, dice)
    if dice.chance(0.1):
        camera.photograph(drawing, dice)
    if dice.chance(0.015):
        mishaps.turn_gray(drawing)
    drawing.image = wear.worn(drawing.image, dice, min(pitch(drawing.lattice)))
    return drawing
