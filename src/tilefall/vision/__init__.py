"""Read a board from a picture of it."""

from tilefall.vision.decode import is_picture
from tilefall.vision.reader import read_picture
from tilefall.vision.values import Box, Hints, Notice, Reading

__all__ = ["Box", "Hints", "Notice", "Reading", "is_picture", "read_picture"]
