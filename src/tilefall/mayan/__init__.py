"""The Mayan family: move a tile one cell, let the tiles fall, and remove runs of three or more."""
